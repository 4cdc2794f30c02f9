import { realpathSync } from 'node:fs';
import { join, sep } from 'node:path';
import { failuresOf } from '../../authoring/check/examples.js';
import { placed } from '../../catalog/index.js';
import type { SiteTemplate } from '../../definition/model.js';
import type { Parts } from '../../parts.js';
import { UsageError } from '../../support/errors.js';
import { didYouMean } from '../../support/suggest.js';
import type { CommonFlags } from '../flags.js';
import { loadedMistakes } from '../mistakes.js';
import { withSemole } from '../open.js';

interface CheckFlags extends CommonFlags {
  all?: boolean;
}

export async function check(sites: string[], flags: CheckFlags): Promise<void> {
  // Examples are replayed in stores of their own, so a check neither opens nor changes the real one.
  await withSemole({ ...flags, store: ':memory:' }, {}, async ({ parts }) => {
    const { types, templates, watches, notes } = parts.catalog;
    const chosen = chosenTemplates(parts, sites, flags.all ?? false);
    for (const note of notes) console.error(note);
    const mistakes = await loadedMistakes(parts, chosen);
    if (mistakes.length > 0) throw new UsageError(mistakes.join('\n'), 'BAD_DEFINITION');

    let failed = 0;
    for (const template of chosen) failed += await replayExamples(template, parts);
    const total = chosen.flatMap(({ examples }) => examples).length;
    const valid = `${count(types.size, 'type')}, ${count(templates.length, 'template')} and ${count(watches.length, 'watch', 'watches')}`;
    const outcome = failed > 0 ? `${failed} of ${count(total, 'example')} failed` : `${count(total, 'example')} passed`;
    console.log(`${valid} are valid. ${outcome}.`);
    if (failed > 0) process.exitCode = 1;
  });
}

/** Prints a line for each example, and returns how many failed. */
async function replayExamples(template: SiteTemplate, parts: Parts): Promise<number> {
  let failed = 0;
  for (const [index, example] of template.examples.entries()) {
    const failures = await failuresOf(template, example, parts);
    const title = `${templateNameOf(template)}, example ${index + 1}`;
    if (failures.length === 0) {
      console.log(`ok  ${title}`);
      continue;
    }
    failed += 1;
    console.log(await placed(parts.dir, template.file ?? '', ['examples', index], `${title} failed:`));
    for (const failure of failures) console.log(`    ${failure}`);
  }
  return failed;
}

/** Those that are named; otherwise the user's own, or all. */
export function chosenTemplates({ catalog: { templates }, dir }: Parts, sites: string[], all: boolean): SiteTemplate[] {
  const isNamed = (template: SiteTemplate, name: string) =>
    template.site === name || templateNameOf(template).toLowerCase() === name.toLowerCase();
  const unknown = sites.find((name) => !templates.some((template) => isNamed(template, name)));
  if (unknown !== undefined) {
    const known = templates.flatMap((template) => [template.site, templateNameOf(template)]);
    throw new UsageError(`There is no site "${unknown}".${didYouMean(unknown, known)}`);
  }
  if (sites.length > 0) return templates.filter((template) => sites.some((name) => isNamed(template, name)));
  const own = [dir, realpathSync(dir)].map((root) => join(root, 'site-templates') + sep);
  return templates.filter(({ file }) => all || own.some((folder) => file?.startsWith(folder)));
}

export const templateNameOf = ({ type, site }: SiteTemplate): string => `${type.name}/${site}`;

const count = (number: number, one: string, many = `${one}s`): string => `${number} ${number === 1 ? one : many}`;
