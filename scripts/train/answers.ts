// Which options of the reader's questions a case's checks make right.
import type { Candidate } from '../../dist/extract/candidates/candidate.js';
import { type Column, cellsOf } from '../../dist/extract/candidates/columns.js';
import { columnsIn } from '../../dist/extract/candidates/slot-columns.js';
import type { CandidateOption } from '../../dist/extract/features/feature.js';
import type { Aligned, CellOption, Listing } from '../../dist/extract/features/listing.js';
import type { ColumnOption } from '../../dist/extract/features/repetition.js';
import type { SlotOption } from '../../dist/extract/features/slot.js';
import type { RankerQuestion } from '../../dist/locate/ranker.js';
import type { Slot } from '../../dist/locate/slots/slots.js';
import { type Case, type Check, lettersOf, rowKey, sharedShare, valueAt, verdictOn } from './case.js';

/** One check, as it bears on one field. */
interface Truth {
  check: Check;
  /** The path from the field's value to what is checked: `amount`. */
  rest: string;
  /** For a field of a list's items: what each item has, when the check says so. */
  items?: unknown[];
  /** For a `rows` check of several columns: the path of the field that tells the rows apart, and what it has in each. */
  key?: { path: string; items: unknown[] };
}

/** For each option, whether it is right; undefined when the case does not tell. */
export function answersTo({ ranker, path, options }: RankerQuestion, { expect, list }: Case): boolean[] | undefined {
  if (ranker === 'page') {
    const isStranger = expect['']?.absent === true;
    return isStranger || Object.values(expect).some(({ absent }) => !absent) ? [!isStranger] : undefined;
  }
  const checks = list && expect['']?.absent ? { '*': { absent: true as const } } : expect;
  if (ranker === 'list')
    return rightListings(
      (options as { listing: Listing }[]).map(({ listing }) => listing),
      checks,
    );
  const truths = truthsOf(path, checks);
  const [truth] = truths;
  if (!truth) return undefined;
  if (truth.check.absent) return options.map(() => false);
  if (ranker === 'cell')
    return fullest(
      (options as CellOption[]).map(({ aligned, listing }) =>
        isAlignedRight(aligned, listing, truth) ? aligned.coverage : 0,
      ),
      (options as CellOption[]).map(({ aligned }) => aligned.column),
    );
  if (ranker === 'column') return rightColumns(options as ColumnOption[], truth);
  if (ranker === 'slot') return rightSlots(options as SlotOption[], truth);
  // A taught list is asked about row by row, and the question does not say which.
  if (ranker === 'taught' && truth.items && truth.items.length > 1)
    return (options as CandidateOption[]).map(({ candidate }) => truth.items?.includes(candidate.value) === true);
  return rightValues(
    (options as CandidateOption[]).map(({ candidate }) => candidate),
    truths,
  );
}

/** A check passes a column that lacks a few rows, but where another has them, that one is the answer. */
function fullest(shares: number[], columns: Column[]): boolean[] {
  // A picture's text often repeats a name, and as often does not.
  const worths = shares.map((share, at) =>
    columns[at].sample[0]?.spans[0]?.box.role === 'image' ? share * 0.9 : share,
  );
  const most = Math.max(...worths);
  return worths.map((worth) => worth > 0 && worth > most - 0.002);
}

function truthsOf(path: string, expect: Case['expect']): Truth[] {
  const restOf = (checked: string) =>
    `${checked}.`.startsWith(`${path}.`) ? checked.slice(path.length + 1) : undefined;
  return Object.entries(expect).flatMap(([written, check]): Truth[] => {
    const at = written.split('#')[0] as string;
    if (check.rows) {
      const { columns, values } = check.rows;
      const paths = columns.map((column) => `${at ? `${at}.` : ''}*.${column}`);
      return paths.flatMap((own, column) => {
        const key = column > 0 ? { path: paths[0] as string, items: values.map(([first]) => first) } : undefined;
        return restOf(own) === undefined
          ? []
          : { check, rest: restOf(own) as string, items: values.map((row) => row[column]), key };
      });
    }
    if (check.absent && at !== '' && path.startsWith(`${at}.`)) return [{ check, rest: '' }];
    // A check of a list's first item alone is taken to say that it has one.
    const rest = restOf(at.replace(/(?<=^|\.)0(?=\.)/, '*'));
    if (rest === undefined) return [];
    const items = at.includes('*') ? ((check.equals ?? check.series) as unknown[] | undefined) : undefined;
    return [{ check, rest, items: at.split('*').length > 2 ? items?.flat() : items }];
  });
}

function rightValues(candidates: Candidate[], truths: Truth[]): boolean[] | undefined {
  if (truths.some(({ items }) => items && items.length !== 1)) return undefined;
  const isRight = ({ value }: Candidate) =>
    truths.every(({ check, rest, items }) => {
      const part = valueAt(value, rest);
      return check.rows ? rowKey([part]) === rowKey(items ?? []) : verdictOn(items ? [part] : part, check) === 'right';
    });
  const right = candidates.map(isRight);
  // A check of a list's first item passes any tail, but a list with nothing else in it is the better one.
  const accepted = truths[0]?.check.text?.map(lettersOf);
  const clean = candidates.map(
    ({ value }, at) => right[at] && [value].flat().every((item) => accepted?.includes(lettersOf(item))),
  );
  return clean.includes(true) ? clean : right;
}

const keyOf = (value: unknown) =>
  typeof value === 'object' && value !== null ? JSON.stringify(value) : rowKey([value]);
const hasValue = (value: unknown) => value !== null && value !== undefined && value !== '';
const withoutRepeats = (keys: string[]) => keys.filter((key, at) => key !== keys[at - 1]);

/** A column is right by its values alone, since its rows are not known yet. */
function rightColumns(
  options: Pick<ColumnOption, 'column' | 'context'>[],
  { check, rest, items }: Truth,
): boolean[] | undefined {
  if (!items) return undefined;
  const wanted = items.filter(hasValue).flat().map(keyOf);
  const known = new Set(wanted);
  const recalls: number[] = [];
  const shares = options.map(({ column, context }, at) => {
    const isLikely = column.sample.some(({ value }) =>
      [valueAt(value, rest)].flat().some((one) => known.has(keyOf(one))),
    );
    if (!isLikely && !check.series) return 0;
    const values = cellsOf(column, context).flatMap(({ candidate }) => valueAt(candidate.value, rest) ?? []);
    if (check.series) return Number(verdictOn(values, check) === 'right');
    const keys = values.map(keyOf);
    recalls[at] = new Set(keys.filter((key) => known.has(key))).size / known.size;
    if (keys.length > wanted.length * 1.3 + 1 && !isSame(withoutRepeats(keys), withoutRepeats(wanted))) return 0;
    return sharedShare(keys, wanted) * (check.rows || isSame(withoutRepeats(keys), withoutRepeats(wanted)) ? 1 : 0.8);
  });
  // A column with a few more members may still be right once it is lined up.
  const least = shares.some((share) => share >= 0.9) ? 0.9 : 0.7;
  return fullest(
    shares.map((share, at) => (share >= least ? (recalls[at] ?? 1) : 0)),
    options.map(({ column }) => column),
  );
}

function rightSlots(options: SlotOption[], truth: Truth): boolean[] | undefined {
  const columns = options.flatMap(({ slot, target, context }) =>
    columnsIn(slot as Slot, target.field, context).map((column) => ({ column, context })),
  );
  const right = rightColumns(columns, truth);
  const slots = new Set(columns.filter((_, at) => right?.[at]).map(({ column }) => column.slot));
  return right && options.map(({ slot }) => slots.has(slot));
}

const isSame = (a: string[], b: string[]) => a.length === b.length && a.every((key, at) => key === b[at]);

function valuesOf({ cells, values, target }: Aligned, rest: string): unknown[] {
  if (!target.field.list) return values.map((cell) => valueAt(cell?.candidate.value, rest));
  return cells.map((own) => (own.length > 0 ? own.flatMap(({ candidate }) => candidate.value ?? []) : null));
}

function isAlignedRight(aligned: Aligned, listing: Listing, { check, rest, items, key }: Truth): boolean {
  if (!items) return false;
  const values = valuesOf(aligned, rest);
  if (check.series) return verdictOn(values, check) === 'right';
  if (!check.rows) {
    const [ours, theirs] = [values, items].map((all) => all.map((value) => (hasValue(value) ? keyOf(value) : '')));
    // Halves of one thing are joined later, and a row that lacks the first column's value is added later.
    const [given, wanted] = [ours, theirs].map((keys) => withoutRepeats(keys.filter(Boolean)));
    if (ours.length === theirs.length) return isSame(ours, theirs);
    if (ours.length > theirs.length && aligned.target.list?.identity.length) return isSame(given, wanted);
    if (Math.abs(ours.length - theirs.length) > 1 || aligned.how === 'before') return false;
    return (
      isSame(given, wanted) ||
      (aligned.strays.length === 1 && wanted.some((_, at) => isSame(given, wanted.toSpliced(at, 1))))
    );
  }
  if (
    Math.abs(values.length - items.length) > Math.max(2, items.length * 0.25) &&
    values.length > new Set(items.map(keyOf)).size * 1.25
  )
    return false;
  if (!key) return sharedShare(values.map(keyOf), items.map(keyOf)) >= 0.9;
  const wanted = items.map((item, at) => rowKey([key.items[at], item]));
  return [...listing.columns].some(([{ path }, columns]) => {
    if (!`${key.path}.`.startsWith(`${path}.`)) return false;
    return columns.some((other) => {
      const keys = valuesOf(other, key.path.slice(path.length + 1));
      return (
        sharedShare(
          values.map((value, at) => rowKey([keys[at], value])),
          wanted,
        ) >= 0.9
      );
    });
  });
}

/** The right listings are those in which the most fields can be right. */
function rightListings(listings: Listing[], expect: Case['expect']): boolean[] | undefined {
  const targets = [...(listings[0]?.columns.keys() ?? [])].flatMap((target) =>
    truthsOf(target.path, expect)
      .slice(0, 1)
      .map((truth) => ({ target, truth })),
  );
  if (targets.length === 0) return undefined;
  const counts = listings.map((listing) =>
    targets.reduce((sum, { target, truth }) => {
      const isRight =
        (truth.items?.length ?? 0) > 1 &&
        listing.columns.get(target)?.some((aligned) => isAlignedRight(aligned, listing, truth));
      return sum + (isRight ? 1 - Math.abs(listing.rows.length - (truth.items?.length ?? 0)) / 1e4 : 0);
    }, 0),
  );
  const most = Math.max(...counts);
  // Where a long list is wanted and no listing has it, the ranker has nothing to learn but to give up.
  return counts.map((count) => count > 0 && count === most);
}
