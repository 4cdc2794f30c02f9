// The rows of a list. Learning may take one table of several, so its rows are checked against the page's like places.
import type { SemanticType } from '../definition/model.js';
import type { DataRecord, Json } from '../definition/record.js';
import { parsePath, printPath } from '../lpath/index.js';
import { fold } from '../support/fold.js';
import { leavesOf } from './draft-type.js';
import type { Draft, Preview } from './protocol.js';
import { readStudiedPage, type StudiedPage, type StudioContext, taughtTextsOf } from './read-page.js';

/** A header may look like a row, so this many like places may go unread. */
const HEADERS = 1;

/** A list's rows, and the fields that are read by a plain path from each. */
export interface DraftRows {
  items: Json;
  paths: Draft['paths'];
}

/** The saved rows if they hold all that was taught; else the learned ones, or wider ones that read more and lose nothing. */
export async function chooseRows(
  saved: Json | undefined,
  learned: Json,
  templateWith: (rows: DraftRows) => DataRecord,
  type: SemanticType,
  pages: StudiedPage[],
  studio: StudioContext,
): Promise<DraftRows> {
  const valuesBy = async (rows: DraftRows) => {
    const reads = await Promise.all(pages.map((page) => readStudiedPage(page, templateWith(rows), type, true, studio)));
    return reads.flatMap(({ evidence }) =>
      evidence.flatMap(({ field, text, confidence }) => (confidence === null ? [] : `${field} ${fold(text ?? '')}`)),
    );
  };
  const taught = pages.flatMap((page) =>
    [...taughtTextsOf(page)].flatMap(([path, texts]) => texts.map((text) => `${path} ${fold(text)}`)),
  );
  const hitsIn = (values: string[]) => taught.filter((value) => values.includes(value)).length;
  let best: DraftRows = { items: learned, paths: {} };
  let values = await valuesBy(best);
  const kept = saved && { items: saved, paths: {} };
  if (kept && hitsIn(await valuesBy(kept)) >= hitsIn(values)) return kept;

  for (const page of pages) {
    for (const byPaths of [false, true]) {
      const missed = await missedRows(page, templateWith(best), type, studio);
      if (!missed) break;
      const paths = Object.entries(byPaths ? missed.paths : {}).map(([field, path]) => [
        field,
        rowsAndRest(path)?.rest,
      ]);
      const wider = { items: { path: missed.rows }, paths: Object.fromEntries(paths) };
      const more = await valuesBy(wider);
      const all = new Set(more);
      const isBetter = hitsIn(more) > hitsIn(values) || values.every((value) => all.has(value));
      if (isBetter && more.length > values.length) [best, values] = [wider, more];
    }
  }
  return best;
}

/** The places like those that were taught on a page, when there are more of them than values that a template reads. */
export async function missedRows(
  page: StudiedPage,
  template: DataRecord,
  type: SemanticType,
  studio: StudioContext,
): Promise<Preview['missed']> {
  const lessons = new Map(Object.entries({ ...page.recalled, ...page.lessons }));
  const pins = leavesOf(type.fields).flatMap(({ path, many }) => {
    const [pin] = lessons.get(path) ?? [];
    return !many && typeof pin === 'object' ? { field: path, pin } : [];
  });
  if (pins.length === 0) return undefined;
  const input = { page: page.input, pins: pins.map(({ pin }) => pin) };
  const likes = await studio.pages.remember(['likes', page.id, input.pins], () =>
    studio.parts.reader.run('likes', input),
  );
  const { evidence } = await readStudiedPage(page, template, type, true, studio);
  const columns = pins.flatMap(({ field }, at) => {
    const read = evidence.filter((entry) => entry.field === field && entry.confidence !== null).length;
    return likes[at] ? { field, read, ...likes[at] } : [];
  });
  // A value may have likes within its own record, so the column with the fewest says what the rows are.
  const [fewest] = columns.toSorted((a, b) => a.count - b.count);
  const rows = fewest && rowsAndRest(fewest.path)?.rows;
  const own = columns.filter(({ path }) => rowsAndRest(path)?.rows === rows);
  const short = own.find(({ read, count }) => read < count - HEADERS);
  if (!rows || !short) return undefined;
  const { field, read, count } = short;
  return { field, read, count, rows, paths: Object.fromEntries(own.map((column) => [column.field, column.path])) };
}

/** In a list, an iterated path says two things: what the rows are, and where the value is in each. */
export function rowsAndRest(path: string): { rows: string; rest: string } | undefined {
  const { absolute, steps } = parsePath(path);
  const end = steps.findIndex((step) => step.kind === 'tag' && step.index?.kind === 'each') + 1;
  if (end === 0) return undefined;
  const rest = end < steps.length ? printPath({ absolute: false, steps: steps.slice(end) }) : 'TEXT';
  return { rows: printPath({ absolute, steps: steps.slice(0, end) }), rest };
}
