import { constants } from 'node:fs';
import { copyFile, mkdir, readFile, realpath, rename, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative, sep } from 'node:path';
import { createTwoFilesPatch } from 'diff';
import { Kind, parse } from 'graphql';
import { askAllSources, type QueryCall, questionsOf, type SourceSurvey } from '../../authoring/ask-sources.js';
import { casesOf, mend } from '../../authoring/repair/mend.js';
import { editTemplate } from '../../authoring/rewrite-yaml.js';
import { decodeDefinition } from '../../catalog/folder.js';
import type { SiteTemplate } from '../../definition/model.js';
import type { Relearned } from '../../learn/relearn.js';
import type { Parts } from '../../parts.js';
import { SemoleError, UsageError } from '../../support/errors.js';
import { PACKAGE_ROOT } from '../../support/package.js';
import type { CommonFlags } from '../flags.js';
import { withSemole } from '../open.js';
import { chosenTemplates, templateNameOf } from './check.js';

interface RepairFlags extends CommonFlags {
  repair?: boolean;
  write?: boolean;
  all?: boolean;
}

/** Each is put to every source of its query, so a repair stays a handful of requests to each. */
const MOST_QUESTIONS = 5;

/** `semole check --repair`. The diffs go to standard output, and all else to standard error. */
export async function repair(sites: string[], flags: RepairFlags): Promise<void> {
  if (!flags.repair) throw new UsageError('--write goes with --repair.');
  await withSemole(flags, {}, async ({ parts }) => {
    if (flags.demo) await askSamples(parts);
    const surveyed = new Map<string, SourceSurvey | undefined>();
    let changes = 0;
    const chosen = await templatesToCheck(sites, flags, parts);
    const withData = chosen.filter(({ data }) => data !== undefined);
    let allAgree = withData.length === 0;
    for (const template of withData)
      console.error(
        `${templateNameOf(template)}: not checked, since --repair cannot mend a template with "data". Edit it by hand.`,
      );
    for (const template of chosen.filter(({ data }) => data === undefined)) {
      const surveys: SourceSurvey[] = [];
      for (const question of await questionsFor(template, parts)) {
        const key = JSON.stringify(question);
        if (!surveyed.has(key)) surveyed.set(key, await askAllSources(question, parts).catch(skipQuestion));
        surveys.push(...[surveyed.get(key) ?? []].flat());
      }
      const { patch, agrees } = await report(template, surveys, parts);
      allAgree &&= agrees;
      if (patch) await propose(template, patch, flags.write ?? false, parts);
      changes += Number(patch !== undefined);
    }
    if (changes > 0) console.error(flags.write ? 'Next: semole check' : 'Add --write to apply.');
    else console.error(allAgree ? 'Nothing to repair.' : 'Nothing was repaired.');
  });
}

/** The sample sites move to a new port with every run, and so have no past: their example queries give them one. */
async function askSamples(parts: Parts): Promise<void> {
  const document = parse(await readFile(join(PACKAGE_ROOT, 'fixtures', 'demo', 'examples.graphql'), 'utf8'));
  for (const definition of document.definitions) {
    if (definition.kind === Kind.OPERATION_DEFINITION)
      await parts.execute(document, {}, { operationName: definition.name?.value });
  }
}

/** Those that are named; otherwise the user's own, and the shipped ones that have been in use. */
async function templatesToCheck(sites: string[], { all, demo }: RepairFlags, parts: Parts): Promise<SiteTemplate[]> {
  const chosen = chosenTemplates(parts, sites, Boolean(all || demo));
  const found: SiteTemplate[] = [];
  for (const template of parts.catalog.templates) {
    const inUse = sites.length === 0 && (await parts.gateway.healthOf(template)).recent.length > 0;
    const isServing = template.enabled && template.queries.length > 0;
    if (isServing && (inUse || chosen.includes(template))) found.push(template);
    else if (sites.length > 0 && chosen.includes(template)) {
      console.error(`${templateNameOf(template)}: only a template that is enabled and serves a query can be repaired.`);
    }
  }
  return found;
}

/** What the source was asked lately, and its examples; failing those, what the other sources of its queries were. */
async function questionsFor(template: SiteTemplate, { catalog, gateway }: Parts): Promise<QueryCall[]> {
  const askedOf = async (source: SiteTemplate): Promise<QueryCall[]> => [
    ...(await gateway.healthOf(source)).recent.map(({ query, args }) => ({ query, args })),
    ...questionsOf(source),
  ];
  const own = await askedOf(template);
  const peers = catalog.templates.filter((other) => other.type.name === template.type.name);
  const all = own.length > 0 ? own : (await Promise.all(peers.map(askedOf))).flat();
  const served = all.filter(({ query }) => template.queries.includes(query));
  return [...new Map(served.map((question) => [JSON.stringify(question), question])).values()].slice(0, MOST_QUESTIONS);
}

/** Arguments that were kept from before the type changed may no longer fit it. */
function skipQuestion(error: unknown): undefined {
  if (!(error instanceof SemoleError)) throw error;
  console.error(error.message);
}

async function report(
  template: SiteTemplate,
  surveys: SourceSurvey[],
  parts: Parts,
): Promise<{ patch?: Relearned; agrees: boolean }> {
  const { compared, patch, mended, dissenting, lacking } = await mend(template, casesOf(template, surveys), parts);
  const own = surveys.flatMap(({ runs }) => runs.filter(({ job }) => job.template === template));
  const failure = own.find(({ reads }) => reads.length === 0)?.result;
  const whyNot =
    surveys.length === 0
      ? 'it has no example and has not been queried lately, so there is nothing to ask it'
      : own.length === 0
        ? 'it is suspended'
        : failure
          ? `it gave no page (${failure.status}: ${failure.reason})`
          : 'no other source gave a record to compare with';
  const { fields: gave } = await parts.gateway.healthOf(template);
  const lost = lacking.filter((path) => gave[path]?.found);
  const findings = [
    compared === 0 && whyNot,
    mended.length > 0 && `found ${mended.join(', ')} again`,
    dissenting.length > 0 &&
      `differs from the others in ${dissenting.join(', ')}, and its page does not have their values`,
    lost.length > 0 && `has lost ${lost.join(', ')}, and its page does not have the others' values`,
  ].filter(Boolean);
  console.error(`${templateNameOf(template)}: ${findings.join('; ') || 'agrees with the other sources'}.`);
  return { patch, agrees: findings.length === 0 };
}

/** Prints the diff. A shipped template is never changed: its copy in the user's folder replaces it. */
async function propose(template: SiteTemplate, patch: Relearned, write: boolean, parts: Parts): Promise<void> {
  const file = template.file ?? '';
  const isOwn = chosenTemplates(parts, [], false).includes(template);
  const target = isOwn ? file : join(parts.dir, 'site-templates', basename(dirname(file)), basename(file));
  const before = decodeDefinition(await readFile(file));
  const after = editTemplate(before, patch);
  const shown = relative(parts.dir, target).replaceAll(sep, '/');
  process.stdout.write(createTwoFilesPatch(shown, shown, before, after).replace(/^.*?(?=^--- )/ms, ''));
  if (!write) return;
  if (!isOwn) await copyExamples(template, dirname(file), dirname(target));
  // Renamed into place, so that a server which reloads it never reads half a file.
  const real = await realpath(target).catch(() => target);
  await writeFile(`${real}.new`, after);
  await rename(`${real}.new`, real);
  console.error(`Wrote ${shown}`);
}

async function copyExamples({ examples }: SiteTemplate, from: string, to: string): Promise<void> {
  await mkdir(to, { recursive: true });
  for (const file of new Set(
    examples.flatMap(({ replies, har }) => har ?? Object.values(replies).map((reply) => reply.file)),
  )) {
    const copy = join(to, relative(from, file));
    await mkdir(dirname(copy), { recursive: true });
    await copyFile(file, copy, constants.COPYFILE_EXCL).catch((error) => {
      if (error.code !== 'EEXIST') throw error;
    });
  }
}
