// A list's items may have pages of their own, which say what the list does not.

import { mentions } from '../../data/naming.js';
import { namingFieldOf } from '../../definition/fields.js';
import type { DataRecord } from '../../definition/record.js';
import { isMissing } from '../../gateway/equality.js';
import { argumentTextsOf } from '../../source/best.js';
import type { Case } from '../repair/mend.js';
import { compareWithPeers } from './peers.js';
import { bestColumn, type Search, THINGS_TAUGHT } from './results.js';
import type { InspectedPage, NewSite, TemplateDraft } from './site.js';
import { selfTaught, taughtByPeers } from './teach.js';

const NAMES_TAUGHT = 3;

/** Adds `details` and what those pages teach, if the records gain by it. The `cases` that come back include those pages. */
export async function withDetails(search: Search, given: TemplateDraft, ofList: Case[]) {
  const { site, goal, landed } = search;
  const plain = await withNamesFound(search, given);
  const wanted = site.type.fields.map(({ name }) => name);
  const run = (draft: TemplateDraft) => site.run(draft, goal.query, goal.args, { wanted, first: THINGS_TAUGHT });
  const unchanged = { draft: plain, warnings: [], cases: ofList };
  const { reads, result } = await run({ ...plain, details: true });
  const read = reads.flatMap(({ page, list }) => (list || !page.url ? [] : { ...page, url: page.url }));
  const things = [...new Map(read.map((page) => [page.url, { page }])).values()].slice(0, THINGS_TAUGHT);
  if (things.length === 0) return unchanged;

  const rows = await site.read(landed, true, { ...plain, details: true });
  const listed = wanted.filter((name) => rows.some((row) => !isMissing(row[name])));
  const cases = [...ofList, ...(await casesOfThings(site, things, listed, ofList[0]))];
  const mended = await taughtByPeers(site, { ...plain, details: true }, cases);
  // What points at a field in the list's rows would point at a stranger's value on an item's page.
  const fields = Object.fromEntries(Object.entries(mended.fields ?? {}).filter(([name]) => !listed.includes(name)));
  const taught = await selfTaught(site, mended, things, cases, { fields });
  const keepsList = valuesIn(await site.read(landed, true, taught.draft)) >= valuesIn(rows);
  const { draft, warnings } = keepsList ? taught : { draft: mended, warnings: [] };

  const onPages = await Promise.all(things.map((thing) => site.read(thing, false, draft)));
  const filled = [...result.readings.map(({ data }) => data), ...onPages.flat()];
  const isWhole = (name: string) => rows.length > 0 && rows.every((row) => !isMissing(row[name]));
  const gains = wanted.some((name) => !isWhole(name) && filled.some((one) => !isMissing(one[name])));
  // The template need not say where an item's page has what the list always gives.
  const needed = Object.entries(draft.fields ?? {}).filter(([path]) => !isWhole(path.split('.')[0] ?? ''));
  const short = { ...draft, fields: { ...mended.fields, ...Object.fromEntries(needed) } };
  const kept = gains ? { draft: short, warnings, cases } : unchanged;
  // What the other sources have settled is left as it is.
  return ofList.length > 0 ? kept : { ...kept, draft: await taughtByThings(site, kept.draft, landed, onPages.flat()) };
}

/**
 * A list may be misread, with a brand for each item's name, or not be read at all. The search shows which links are its
 * results, and their pages say what the items are.
 */
async function withNamesFound(search: Search, draft: TemplateDraft): Promise<TemplateDraft> {
  const { site, goal, landed } = search;
  const [asked, name] = [argumentTextsOf(goal.args), namingFieldOf(site.type.fields)?.name];
  const namesIn = (records: DataRecord[]) => records.map((record) => String(record[name ?? ''] ?? ''));
  const found = (records: DataRecord[]) => namesIn(records).filter((text) => asked.some((one) => mentions(text, one)));
  const rows = await site.read(landed, true, { ...draft, details: true });
  if (!name || asked.length === 0 || draft.items || found(rows).length > 0) return draft;
  const { column } = (await bestColumn(search, landed, asked)) ?? {};
  if (!column || (rows.length > 0 && column.level < 2)) return draft;
  const things: DataRecord[] = [];
  for (const url of column.urls.slice(0, NAMES_TAUGHT)) {
    const seen = await site.tryOpen(url);
    things.push(...(seen ? await site.read(seen, false) : []));
  }
  const consensus = { offered: things, firm: things };
  const taught = await taughtByPeers(site, draft, [{ read: site.inputFor(landed, true), consensus }]);
  const after = await site.read(landed, true, { ...taught, details: true });
  return after.length >= rows.length && (rows.length === 0 || found(after).length > 0) ? taught : draft;
}

/** An item's own page labels its values, and so shows which part of its row they are: "Ann Lee" in "by Ann Lee". */
async function taughtByThings(
  site: NewSite,
  draft: TemplateDraft,
  list: InspectedPage,
  things: DataRecord[],
): Promise<TemplateDraft> {
  const consensus = { offered: things, firm: things };
  const cases = [{ read: site.inputFor(list, true), consensus }];
  if ((await compareWithPeers(site, draft, cases)).wrong.length === 0) return draft;
  const taught = await taughtByPeers(site, draft, cases);
  const [before, after] = [await site.read(list, true, draft), await site.read(list, true, taught)];
  return after.length === before.length && valuesIn(after) >= valuesIn(before) ? taught : draft;
}

const valuesIn = (records: DataRecord[]): number =>
  records.flatMap(Object.values).filter((value) => !isMissing(value)).length;

/** Each item's page, with what the other sources add to the list about the one thing that it is named after. */
async function casesOfThings(
  site: NewSite,
  things: Pick<InspectedPage, 'page'>[],
  listed: string[],
  ofList: Case | undefined,
) {
  const name = namingFieldOf(site.type.fields)?.name ?? '';
  const { offered = [], firm = [] } = ofList?.consensus ?? {};
  const blank = Object.fromEntries(listed.map((field) => [field, null]));
  const cases: Case[] = [];
  for (const thing of offered.length > 0 ? things : []) {
    const { title } = await site.parts.reader.run('overview', thing);
    const [at] = offered
      .map((record, index) => ({ index, text: String(record[name] ?? '') }))
      .filter(({ text }) => mentions(title, text))
      .sort((a, b) => b.text.length - a.text.length)
      .map(({ index }) => index);
    const own = (records: DataRecord[]) => [{ ...records[at ?? 0], ...blank }];
    if (at !== undefined)
      cases.push({ read: site.inputFor(thing, false), consensus: { offered: own(offered), firm: own(firm) } });
  }
  return cases;
}
