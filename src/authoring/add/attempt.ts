// One way into a site, followed until it gives a template or fails.

import { mentions } from '../../data/naming.js';
import { type DataRecord, own } from '../../definition/record.js';
import { argumentTextsOf } from '../../source/best.js';
import type { SourceResult } from '../../source/source.js';
import { fold } from '../../values/fold.js';
import { recordPath } from '../../values/record-path.js';
import type { Case } from '../repair/mend.js';
import { withDetails } from './details.js';
import { StepFailure } from './failure.js';
import type { AddGoal } from './goals.js';
import { fetchNoResultPages, NONSENSE, noticeOf, saysTheSame, stayedAtSearch, withoutEcho } from './nothing.js';
import { askPeers, checkAgainstPeers, hasPeers, type PeerComparison } from './peers.js';
import { findThing, isNamedAfterSearch, type Results, type Search } from './results.js';
import { callOf, type InspectedPage, type NewSite, type TemplateDraft } from './site.js';
import { selfTaught, taughtByPeers, withColumnsFixed } from './teach.js';
import { conditionFor, type WayToAsk } from './ways.js';

export interface Attempted {
  draft: TemplateDraft;
  /** Undefined when no other source had anything to compare with. */
  comparison?: PeerComparison;
  warnings: string[];
}

/** So many of the site's other things are asked for by name. */
const OTHERS_ASKED = 2;

export async function attempt(site: NewSite, way: WayToAsk, goal: AddGoal): Promise<Attempted> {
  const search = await runSearch(site, way, goal);
  site.begin('find the results');
  const results: Results = goal.query.list ? { lists: [search.landed], things: [] } : await findThing(search);
  const asList = goal.query.list || results.best === 'row';
  let draft: TemplateDraft = { when: conditionFor(goal.query, way), ...way.draft, best: results.best };
  const example = (asList ? search.landed : results.things[0]) ?? search.landed;

  const cases = hasPeers(site, goal) ? await casesFor(search, draft, example, results) : [];
  site.begin('read the records');
  draft = await taughtByPeers(site, draft, cases);
  const taught = goal.query.list
    ? await withDetails(search, draft, cases)
    : { ...(await selfTaught(site, draft, results.things, cases)), cases };
  const { warnings } = taught;
  draft = {
    ...(asList ? await withColumnsFixed(search, taught.draft) : taught.draft),
    ...(goal.query.list && { next: 'auto' }),
  };

  const records = await site.read(example, asList, draft);
  const shownForNothing = await Promise.all(search.nothing.pages.map((page) => site.read(page, asList, draft)));
  if (!search.nothing.isKnown || shownForNothing.flat().length > 0)
    draft.notFound =
      (results.lists.length === 0 && stayedAtSearch(search.nothing, example)) ||
      (await noticeOf(search.nothing, [...results.lists, ...results.things], site));
  if (!asList && isNamedAfterSearch(records[0], search))
    throw new StepFailure(
      'find the results',
      `${example.page.url} lists results, but none leads to a page of its own.`,
    );
  checkHeeded(search, draft, records, shownForNothing[0] ?? []);
  const { result } = await site.run(draft, goal.query, goal.args);
  if (result.status !== 'OK') throw unread(search, example, result);

  const comparison = cases.length > 0 ? await checkAgainstPeers(site, goal, draft, taught.cases) : undefined;
  site.begin('try the template');
  if (!asList) warnings.push(...(await askForOthers(search, draft, results.things)));
  return { draft, comparison, warnings };
}

async function runSearch(site: NewSite, way: WayToAsk, goal: AddGoal): Promise<Search> {
  const { query, args } = goal;
  const step = way.sent.length > 0 ? 'run the search' : 'open the page';
  site.begin(step);
  const { seen: landed, result } = await site.run(way.draft, query, args);
  if (!landed) {
    const why =
      result.status === 'OK' ? 'data, not a page: write its template by hand' : `${result.status}: ${result.reason}`;
    throw new StepFailure(step, `${result.url ?? callOf(query, args)} gave ${why.replace(/\.?$/, '.')}`);
  }
  const search = { site, way, goal, landed, nothing: await fetchNoResultPages(site, way, goal) };
  const [main, ...others] = way.typed.filter((name) => name in args);
  if (main && search.nothing.pages.some((page) => saysTheSame(landed, page, args))) throw unheeded(search, main);
  for (const name of others.filter((other) => !own(query.matches, other))) {
    const { seen } = await site.run(way.draft, query, { ...args, [name]: NONSENSE[0] ?? '' });
    if (seen && saysTheSame(landed, seen, args)) throw unheeded(search, name);
  }
  return search;
}

function unheeded({ goal, landed }: Search, name: string): StepFailure {
  const same = `${landed.page.url} shows the same for the ${name} "${goal.args[name]}" as for nonsense.`;
  const causes = 'The site has no such thing, or ignores the argument, or needs its scripts to search.';
  return new StepFailure('find the results', `${same} ${causes}`);
}

/** Records that nonsense gives too, or that have nothing to do with the argument, would be wrong answers. */
function checkHeeded(search: Search, draft: TemplateDraft, records: DataRecord[], forNothing: DataRecord[]): void {
  const { way, goal } = search;
  const main = way.typed.find((name) => name in goal.args);
  if (!main || records.length === 0 || forNothing.length === 0) return;
  const keysOf = (all: DataRecord[]) =>
    new Set(
      all.map((record) =>
        argumentTextsOf(record)
          .map((text) => withoutEcho(text, goal.args))
          .join('\n'),
      ),
    );
  const [ours, theirs] = [keysOf(records), keysOf(forNothing)];
  const shared = [...ours].filter((key) => theirs.has(key)).length;
  const mentioning = records.filter((record) => mentions(argumentTextsOf(record).join(' '), String(goal.args[main])));
  const isAbout = mentioning[0] === records[0] || mentioning.length * 2 >= records.length;
  const isSame = shared > 0.8 * Math.max(ours.size, theirs.size);
  // A site may fall back on all that it has, and the example may happen to find the same.
  if (draft.notFound ? isSame && !isAbout : isSame || !isAbout) throw unheeded(search, main);
}

function unread({ goal }: Search, { page }: InspectedPage, { status, reason }: SourceResult): StepFailure {
  const call = callOf(goal.query, goal.args);
  if (status === 'NOT_FOUND' || status === 'MISMATCH')
    return new StepFailure('find the results', `${page.url} has nothing for ${call}. ${reason} Try another --arg.`);
  const advice = 'Give the type\'s fields the site\'s labels, or show the values to "semole learn".';
  return new StepFailure(
    'read the records',
    `${page.url} gave ${status}. ${reason} ${status === 'NO_MATCH' ? advice : ''}`.trim(),
  );
}

/** The example, and the other sources' own examples or else the site's other things. */
async function casesFor(
  search: Search,
  draft: TemplateDraft,
  example: InspectedPage,
  { things, best }: Results,
): Promise<Case[]> {
  const { site, goal } = search;
  const list = goal.query.list || best === 'row';
  const cases: Case[] = [];
  const add = async (args: DataRecord, find: () => Promise<InspectedPage | undefined>) => {
    const consensus = await askPeers(site, goal, args);
    const seen = consensus && (await find());
    if (consensus && seen) cases.push({ read: site.inputFor(seen, list), consensus });
  };
  await add(goal.args, async () => example);
  for (const args of goal.others) {
    await add(args, async () => {
      const { seen, result } = await site.run(draft, goal.query, args);
      // What the site shows for a thing that it lacks is no evidence against it.
      const isEmpty = seen && search.nothing.pages.some((page) => saysTheSame(seen, page, args));
      const isAbout =
        seen && argumentTextsOf(args).some((text) => mentions(seen.texts.map((one) => one.text).join(' '), text));
      return isAbout && !isEmpty && result.status !== 'NOT_FOUND' && result.status !== 'MISMATCH' ? seen : undefined;
    });
  }
  if (cases.length < 2)
    for (const { args, thing } of await questionsAbout(search, draft, things)) await add(args, async () => thing);
  return cases;
}

/** The arguments that should find the site's other things: what their records have where the example's has its own. */
async function questionsAbout({ site, goal }: Search, draft: TemplateDraft, [first, ...others]: InspectedPage[]) {
  const { fields } = site.type;
  const printed = (record: DataRecord | undefined, path: string) => {
    const place = recordPath(fields, path, site.parts.values);
    const [value] = place.read(record ?? null);
    return value === undefined ? undefined : place.type.print(value);
  };
  const [example] = first ? await site.read(first, false, draft) : [];
  const plain = fields.flatMap((field) => (field.kind === 'value' && !field.list ? field.name : []));
  const paths = Object.entries(goal.args).map(([name, value]) => {
    const places = [...(own(goal.query.matches, name) ?? []), ...plain];
    return [name, places.find((path) => fold(printed(example, path) ?? '') === fold(String(value)))] as const;
  });
  const questions: { args: DataRecord; thing: InspectedPage }[] = [];
  for (const thing of paths.length > 0 ? others.slice(0, OTHERS_ASKED) : []) {
    const [record] = await site.read(thing, false, draft);
    const args = Object.fromEntries(paths.map(([name, path]) => [name, (path && printed(record, path)) ?? null]));
    const isNew = Object.entries(args).some(([name, value]) => fold(String(value)) !== fold(String(goal.args[name])));
    if (isNew && !Object.values(args).includes(null)) questions.push({ args, thing });
  }
  return questions;
}

/** A template that finds only its example is no source. Gives warnings. */
async function askForOthers(search: Search, draft: TemplateDraft, things: InspectedPage[]): Promise<string[]> {
  const { site, goal } = search;
  const missed: string[] = [];
  const questions = await questionsAbout(search, draft, things);
  for (const { args, thing } of questions) {
    const { result } = await site.run(draft, goal.query, args);
    const said = result.readings.flatMap(({ data }) => argumentTextsOf(data)).join(' ');
    const call = callOf(goal.query, args);
    if (result.status !== 'OK') missed.push(`${call} gives ${result.status}, though the site has ${thing.page.url}.`);
    else if (!argumentTextsOf(args).some((text) => mentions(said, text)))
      throw new StepFailure('try the template', `${call} gives another thing, from ${result.url}.`);
  }
  if (missed.length > 0 && missed.length === questions.length)
    throw new StepFailure('try the template', `It finds only its example. ${missed[0]}`);
  return missed;
}
