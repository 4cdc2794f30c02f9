// The column of a table that is a field's by its title alone. The ranking doubts one that looks unlike its field, such
// as years for a text, and then gives nothing, or a column with another title.

import { type PageContext, takesAnyText } from '../../locate/context.js';
import { readLines } from '../../locate/text/read-value.js';
import { overlaps, wholeBox } from '../../locate/text/span.js';
import type { Group } from '../../page/page.js';
import { type Candidate, printedAs } from '../candidates/candidate.js';
import { commonest, type Row, tableCellOf } from '../candidates/rows.js';
import type { Target } from '../candidates/target.js';
import { boxesOf, type GroupBlock, gridOf } from '../labels/blocks.js';
import { findLabels, isWholeLabel, type Label } from '../labels/find-labels.js';
import type { Choice } from './choose.js';

/** Such a column is not ranked, and is given with this confidence. */
const TITLED = 0.7;
/** This share of its cells, at least, must each be one value of the field. */
const LEAST_READ = 0.8;
const MOST_LINES = 4;

const cellOf = ({ spans: [span] }: Candidate) => span?.box.group.cell;

/**
 * Each row's value in the only column whose title is the field's label; or, for the first field, in a first column
 * with no title, where the names of the rows usually are. `chosen` has what the ranking made of some rows.
 */
export function byTitle(target: Target, rows: Row[], chosen: Map<Target, Choice>[], context: PageContext): Choice[] {
  const { field, siblings } = target;
  const own = chosen.flatMap((choices) => choices.get(target) ?? []);
  const given = own.flatMap(({ candidate }) => candidate ?? []);
  if (field.list || field.clues || given.some((candidate) => candidate.label || !cellOf(candidate))) return [];
  const others = chosen.flatMap((choices) =>
    [...choices].flatMap(([other, { candidate }]) => (other !== target && candidate) || []),
  );
  const places = rows.map(({ anchor }) => tableCellOf(anchor?.part));
  const table = places[0]?.table;
  const isOneEach = new Set(places.map((place) => (place?.table === table ? place?.row : -1))).size === rows.length;
  if (!table || !isOneEach || !others.some(({ label }) => label)) return [];

  const { labels, hasCorner } = titlesOf(table, target, context);
  const [column, rival] = new Set(labels.map(({ span }) => span.box.group.cell?.column));
  // Words that the ranking leans to are likelier the names than whatever has no title.
  const hasWords = own.some((choice) => /\p{L}{2}/u.test((choice.candidate ?? choice.closest)?.text ?? ''));
  const isUnsure =
    given.length === 0 &&
    own.every((choice) => !choice.candidate && (!choice.closest || cellOf(choice.closest)?.column === 0));
  const at =
    column ?? (!hasCorner && siblings[0] === field && takesAnyText(field) && (isUnsure || !hasWords) ? 0 : undefined);
  if (at === undefined || rival !== undefined || [...others, ...given].some((one) => cellOf(one)?.column === at))
    return [];

  const [label] = labels;
  if (label && !isWholeLabel(label) && given.length > 0) return [];
  const values = places.map((place) => {
    const cell = place?.table === table ? gridOf(table, context)[place.row]?.[at] : undefined;
    const lines = cell ? boxesOf(cell, context, MOST_LINES).map(wholeBox) : [];
    const isText = lines.length > 0 && lines.every(({ box }) => box.role !== 'image' && box.role !== 'control');
    const [value, second] = isText ? readLines(field, lines, context) : [];
    return value && !second
      ? { ...printedAs(label ? 'label' : 'heading', value), label: label && { text: label.text, span: label.span } }
      : undefined;
  });
  const isCounting =
    !label && values.slice(0, 2).every((value, row) => Number.parseInt(value?.text ?? '', 10) === row + 1);
  if (isCounting || values.filter(Boolean).length < rows.length * LEAST_READ) return [];
  return values.map((candidate) => (candidate ? { candidate, confidence: TITLED } : { reason: 'ABSENT' }));
}

/** In a table, a blank cell does not take the value of the cell beside it, which is another field's. */
export function withoutBorrowed(chosen: Map<Target, Choice>[]): void {
  const columnOf = (choice: Choice | undefined) => choice?.candidate && cellOf(choice.candidate)?.column;
  for (const target of chosen[0]?.keys() ?? []) {
    const columns = chosen.map((choices) => columnOf(choices.get(target))).filter((column) => column !== undefined);
    const usual = commonest(columns);
    if (columns.filter((column) => column === usual).length < chosen.length * LEAST_READ) continue;
    for (const choices of chosen) {
      const own = choices.get(target);
      const [span] = own?.candidate?.spans ?? [];
      if (!span || columnOf(own) === usual) continue;
      const isShared = [...choices.values()].some(
        (other) => other !== own && other.candidate?.spans[0] && overlaps(span, other.candidate.spans[0]),
      );
      if (isShared && span.box.group.cell?.columnSpan === 1) choices.set(target, { reason: 'ABSENT' });
    }
  }
}

/** Whether rows are those of a table that has a title for each field. */
export function hasAllTitles(rows: Row[], targets: Target[], context: PageContext): boolean {
  const table = tableCellOf(rows[0]?.anchor?.part)?.table;
  return (
    table !== undefined &&
    targets.length > 1 &&
    targets.every((target) => titlesOf(table, target, context).labels.length > 0)
  );
}

/** The field's labels that are titles in the last row of a table's head, or else start one; and whether its first column has any. */
function titlesOf(table: Group, { field }: Target, context: PageContext): { labels: Label[]; hasCorner: boolean } {
  const grid = gridOf(table, context);
  const isTitles = (row: GroupBlock[]) => row.every(({ group, start, end }) => group?.cell?.header || start === end);
  const head = grid.slice(
    0,
    Math.max(
      0,
      grid.findIndex((row) => !isTitles(row)),
    ),
  );
  const inTitles = findLabels(field.labels, context).filter(({ span }) =>
    head.at(-1)?.some(({ group }) => group === span.box.group),
  );
  const whole = inTitles.filter(isWholeLabel);
  const labels =
    whole.length > 0 ? whole : inTitles.filter(({ span, form }) => span.start === 0 && form.origin === 'written');
  return { labels, hasCorner: head.length === 0 || head.some(([corner]) => corner?.start !== corner?.end) };
}
