import { relative } from 'node:path';
import { type Added, addSource } from '../../authoring/add/index.js';
import { callOf } from '../../authoring/add/site.js';
import { writeFiles } from '../../authoring/write.js';
import type { CommonFlags } from '../flags.js';
import { withSemole } from '../open.js';
import { ProgressLine } from '../progress.js';
import { isSchemaArgument, typeForTemplate } from '../type-argument.js';
import { argumentsOfFlags } from './learn.js';

interface AddFlags extends CommonFlags {
  arg?: string[];
  query?: string;
  site?: string;
  force?: boolean;
  dryRun?: boolean;
}

/** The template goes to standard output, and all else to standard error. */
export async function add(type: string, url: string, flags: AddFlags): Promise<void> {
  const { query, site, force = false, dryRun = false } = flags;
  const options = { args: argumentsOfFlags(flags), query, site, replace: force || dryRun };
  await withSemole(flags, { store: ':memory:' }, async ({ parts }) => {
    const made = isSchemaArgument(type) ? await typeForTemplate(type, parts, Object.keys(options.args)) : undefined;
    const progress = await ProgressLine.open();
    const onProgress = (step: string, doing: string) => progress.show(`${step}... ${doing}`);
    const added = await addSource(made?.type.name ?? type, url, { ...options, onProgress }, parts).finally(() =>
      progress.clear(),
    );
    for (const line of reportOf(added)) console.error(line.replace(/\p{Cc}+/gu, ' '));
    const files = new Map([...(made?.files ?? []), ...added.files]);
    if (!dryRun) await writeFiles(files, parts, force);
    process.stdout.write(added.text);
    for (const file of files.keys()) console.error(`${dryRun ? 'Would write' : 'Wrote'} ${relative('.', file)}`);
  });
}

function reportOf({ query, args, records, comparison, warnings }: Added): string[] {
  const lines = [`${callOf(query, args)} gives:`, ...records.map((record) => `  ${JSON.stringify(record)}`)];
  const { agreeing = 0, differing = [] } = comparison ?? {};
  if (agreeing > 0)
    lines.push(`It agrees with the other sources on ${agreeing} ${agreeing === 1 ? 'value' : 'values'}.`);
  else lines.push('No other source has the same things, so check these values yourself.');
  if (differing.length > 0) lines.push(`It differs from them in ${differing.join(', ')}.`);
  return [...lines, ...warnings];
}
