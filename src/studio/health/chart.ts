// The points of one number of a watch, from its history.
import type { DataRecord } from '../../definition/record.js';
import type { Parts } from '../../parts.js';
import type { KeptAnswer } from '../../store/watch-store.js';
import type { Snapshot } from '../../watch/compare/snapshot.js';
import { targetKey } from '../../watch/targets/target-key.js';
import { printArguments } from './notes.js';
import type { Chart, ChartChoice } from './protocol.js';
import { identitiesIn, seriesOf } from './series.js';

/** A chart is of the latest answers, up to so many, or to so many characters of JSON. */
const MOST = { answers: 1000, characters: 2_000_000 };
const PAGE = 100;
/** How many choices a list offers. */
const OFFERED = 1000;

/** Undefined when the version that the browser has still holds, and null when there is nothing to chart. */
export async function chartOf(
  choice: ChartChoice,
  present: Map<string, DataRecord>,
  parts: Parts,
): Promise<Chart | null | undefined> {
  const { watch } = choice;
  const { history, watches } = parts.store;
  const [last] = (await history.page({ watch, first: 1 })).items;
  if (!last) return null;
  // A watch that cannot run now still has its past.
  const targets = present.size > 0 ? present : new Map([[targetKey(last.variables), last.variables]]);
  const offered: [string, DataRecord][] = [...targets].slice(0, OFFERED);
  const target = choice.target !== undefined && targets.has(choice.target) ? choice.target : (offered[0]?.[0] ?? '');

  const { endCursor } = await history.page({ watch, target, first: 1 });
  const versionWith = (series?: string) => JSON.stringify([targetKey({ offered }), target, endCursor, series]);
  if (choice.version === versionWith(choice.series)) return undefined;

  const answers = await latestAnswers(watch, target, parts);
  const memory = (await watches.recall<Snapshot>(watch, target))?.memory;
  const all = seriesOf(
    answers.map(({ data }) => data),
    memory ? identitiesIn(memory) : new Map(),
  );
  const names = [...all.keys()].slice(0, OFFERED);
  const series = choice.series !== undefined && all.has(choice.series) ? choice.series : (names[0] ?? '');
  return {
    version: versionWith(series),
    targets: offered.map(([key, variables]) => ({ key, label: printArguments(variables) })),
    target,
    names: series === '' || names.includes(series) ? names : [...names, series],
    series,
    times: answers.map(({ at }) => Date.parse(at)),
    values: answers.map((_, at) => all.get(series)?.get(at) ?? null),
  };
}

/** Oldest first. */
async function latestAnswers(watch: string, target: string, { store }: Parts): Promise<KeptAnswer[]> {
  const answers: KeptAnswer[] = [];
  let [characters, after]: [number, string | undefined] = [0, undefined];
  while (answers.length < MOST.answers && characters < MOST.characters) {
    // Pages start small, since one answer may be large.
    const first = Math.min(answers.length + 2, PAGE, MOST.answers - answers.length);
    const { items, hasNextPage, endCursor } = await store.history.page({ watch, target, first, after });
    answers.push(...items);
    characters += JSON.stringify(items).length;
    if (!hasNextPage || endCursor === null) break;
    after = endCursor;
  }
  return answers.reverse();
}
