// The template's `fields` and `items`: first from the other sources' values, then from the site's own pages.
import { isDeepStrictEqual } from 'node:util';
import { parse } from 'yaml';
import type { Relearned } from '../../learn/relearn.js';
import { toYaml } from '../../learn/yaml-text.js';
import { learnPages } from '../../source/learn-pages.js';
import { SemoleError } from '../../support/errors.js';
import { type Case, mend } from '../repair/mend.js';
import { editTemplate } from '../rewrite-yaml.js';
import { compareWithPeers, pairable } from './peers.js';
import { type Search, widerSearches } from './results.js';
import type { InspectedPage, NewSite, TemplateDraft } from './site.js';

/** A column that is read with less confidence than this may be another one on the next page of results. */
const SURE = 0.9;

const withKeys = (draft: TemplateDraft, { fields, items }: Relearned): TemplateDraft =>
  items || Object.keys(fields).length > 0
    ? parse(editTemplate(toYaml(draft), { fields, ...(items && { items }) }))
    : draft;

export async function taughtByPeers(site: NewSite, draft: TemplateDraft, cases: Case[]): Promise<TemplateDraft> {
  if (cases.length === 0) return draft;
  // One source's word is enough to move a field, when it holds for several things.
  const things = cases.flatMap(({ consensus }) => consensus.offered).length;
  const trusted = cases.map(({ read, consensus }) => ({
    read,
    consensus: things > 1 ? { ...consensus, firm: consensus.offered } : consensus,
  }));
  const { patch } = await mend(pairable(site, draft), trusted, site.parts);
  return patch ? withKeys(draft, patch) : draft;
}

/** What the site's `things` teach is kept unless the other sources show it to be worse. They are read by `reading`. */
export async function selfTaught(
  site: NewSite,
  draft: TemplateDraft,
  things: Pick<InspectedPage, 'page'>[],
  cases: Case[],
  reading = draft,
): Promise<{ draft: TemplateDraft; warnings: string[] }> {
  const untaught = { draft, warnings: [] };
  if (things.length < 2) return untaught;
  const examples = things.map(({ page }) => ({ ...page, page: page.body }));
  const terms = { reader: site.parts.reader, now: site.now };
  const learned = await learnPages(site.templateOf(reading).type, examples, terms).catch((error) => {
    // Pages that cannot teach are read one at a time.
    if (!(error instanceof SemoleError)) throw error;
  });
  if (!learned) return untaught;
  const taught = withKeys(draft, learned.template);
  const [before, after] = [await compareWithPeers(site, draft, cases), await compareWithPeers(site, taught, cases)];
  return after.right.length < before.right.length ? untaught : { draft: taught, warnings: learned.warnings };
}

/** Writes down where a list's doubtful values were read, so that every search is read as the example was. */
export async function withColumnsFixed(search: Search, draft: TemplateDraft): Promise<TemplateDraft> {
  const { site, landed } = search;
  const readings = await site.readings(landed, true, draft);
  const unsure = readings.flatMap(({ evidence }) => evidence.filter(({ confidence }) => (confidence ?? 1) < SURE));
  const doubtful = new Set(unsure.map(({ path }) => path.split('.')[0]));
  if (draft.items || readings.length < 2 || doubtful.size === 0) return draft;
  const agreed = readings.map(({ data }) => data);
  const read = site.inputFor(landed, true, draft);
  const learned = await site.parts.reader.run('relearn', { type: read.type, pages: [{ read, agreed, broken: [] }] });
  const fields = Object.entries(learned.fields).filter(([path]) => doubtful.has(path.split('.')[0]));
  const fixed = withKeys(draft, { ...learned, fields: Object.fromEntries(fields) });
  if (!isDeepStrictEqual(await site.read(landed, true, fixed), agreed)) return draft;
  // What was learned from a few rows must lose none on another page.
  for await (const [page] of widerSearches(search, () => false)) {
    const { length } = await site.read(page, true, draft);
    if (length > 0) return (await site.read(page, true, fixed)).length >= length ? fixed : draft;
  }
  return fixed;
}
