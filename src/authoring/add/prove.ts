// The finished template is run as a query would run it, and that run is replayed as `semole check` would.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Example, SiteTemplate } from '../../definition/model.js';
import { isMissing } from '../../gateway/equality.js';
import { failuresOf } from '../check/examples.js';
import { expectationOf } from '../expectation.js';
import { tryOut } from '../trial.js';
import { StepFailure } from './failure.js';
import type { AddGoal } from './goals.js';
import type { NewSite, TemplateDraft } from './site.js';

const RECORDS_SHOWN = 3;
/** A longer value would make the template long. In characters of JSON. */
const LONGEST_EXPECTED = 160;
const KEY_ORDER = ['when', 'url', 'form', 'steps', 'best', 'notFound', 'next', 'details', 'items', 'fields'] as const;

export async function prove(site: NewSite, { query, args }: AddGoal, draft: TemplateDraft) {
  site.begin('try the template');
  const template = site.templateOf(draft, query);
  const wanted = site.type.fields.flatMap((field) => (field.kind === 'ask' || field.hidden ? [] : field.name));
  const trial = { query: query.name, args, env: {}, now: site.now, first: RECORDS_SHOWN, wanted };
  const { answer, har: recording } = await tryOut(template, trial, site.parts);
  const [source] = answer.sources;
  if (source?.status !== 'OK') throw new StepFailure('try the template', `${source?.status}: ${source?.reason}`);

  const records = answer.records.slice(0, RECORDS_SHOWN).map(({ data }) => data);
  const lacking = wanted.filter((name) => records.every((record) => isMissing(record[name])));
  const needed = site.type.fields.find(
    (field) => field.kind !== 'ask' && field.required && lacking.includes(field.name),
  );
  if (needed)
    throw new StepFailure('read the records', `No record from ${source.url} has the required "${needed.name}".`);
  const isShort = (name: string) =>
    records.every((record) => JSON.stringify(record[name] ?? null).length <= LONGEST_EXPECTED);
  const expect = expectationOf(records.slice(0, 1), wanted.filter(isShort), query.list, site.url);
  const now = site.now.toISOString().replace(/\.\d+/, '');
  const failures = await replay(
    template,
    { query: query.name, args, now, replies: {}, secrets: {}, expect },
    recording,
    site,
  );
  if (failures.length > 0)
    throw new StepFailure('try the template', `Its example does not replay: ${failures.join(' ')}`);

  return {
    draft: Object.fromEntries(
      KEY_ORDER.filter((key) => !isDeepStrictEqual(draft[key], {})).map((key) => [key, draft[key]]),
    ),
    example: { args: Object.keys(args).length > 0 ? args : undefined, now, expect },
    recording,
    records,
    warnings: [
      ...(source.partial ? [`The answer was cut short: ${source.reason}`] : []),
      ...(lacking.length > 0 ? [`The example has no ${lacking.join(', ')}.`] : []),
    ],
  };
}

async function replay(
  template: SiteTemplate,
  example: Example,
  recording: string,
  { parts }: NewSite,
): Promise<string[]> {
  const folder = await mkdtemp(join(tmpdir(), 'semole-'));
  const har = join(folder, 'example.har');
  try {
    await writeFile(har, recording);
    return await failuresOf(
      template,
      { ...example, har },
      { ...parts, catalog: { ...parts.catalog, templates: [template] } },
    );
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
