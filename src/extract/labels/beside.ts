import type { PageContext } from '../../locate/context.js';
import type { Span } from '../../locate/text/span.js';
import { isBold, textOf, trimmed, wholeBox } from '../../locate/text/span.js';
import type { Box } from '../../page/page.js';
import { headsColumn, isFormRow, isPairedWith, isValueOfAnother, nextFilled, valueBefore } from './arrangement.js';
import {
  blockOf,
  blocksIn,
  boxesOf,
  type GroupBlock,
  gridOf,
  lineLengthOf,
  oppositeOf,
  outerBlock,
  placedBeside,
  siblingOf,
} from './blocks.js';
import type { Label } from './find-labels.js';
import { textAfter, textBefore } from './in-line.js';
import { isCaption, likenessOf } from './likeness.js';

/** A place beside a label where its value may stand. */
export interface Beside {
  /** The lines of text, nearest first. None when the place is blank. */
  spans: Span[];
  /** Further lines that run on with no caption of their own, as the rest of an address or a list does. */
  more: Span[];
  /**
   * On the label's line, `after` or `before` it. In the `next` block, or in a `likeNext` one that could be a label too.
   * `below` a header. `above` a caption, or `maybeAbove` where the layout only allows that. `outside` the label's block.
   */
  where: 'after' | 'before' | 'next' | 'likeNext' | 'below' | 'above' | 'maybeAbove' | 'outside';
  /** Its place in the row or column of cells that one header heads. */
  rank: number;
}

export const isInline = ({ where }: Beside): boolean => where === 'after' || where === 'before';

export const sideOf = ({ where }: Beside): 'before' | 'after' =>
  where === 'before' || where === 'above' || where === 'maybeAbove' ? 'before' : 'after';

/** The most lines that one value is read from, and that are read on past its own block. */
const MOST_LINES = 60;
const MOST_RUN_ON = 12;
/** How many further lines a value that breaks has, and how many characters in each. */
const MOST_BROKEN = 3;
const LONGEST_BROKEN = 30;

/** Every place where a reader would look for a label's value: on its line, to its right, below it or above it. */
export function placesBeside(label: Label, context: PageContext): Beside[] {
  const { box } = label.span;
  const after = textAfter(label, context);
  const before = label.close === 'colon' ? undefined : textBefore(label);
  const places: Beside[] = before ? [{ spans: [before], more: [], where: 'before', rank: 0 }] : [];
  if (!after)
    return endsCaptionLine(label) ? [...places, ...placesAround(blockOf(box, context), label, context)] : places;
  if (label.bracketed && !/^\d/.test(textOf(after))) return places;
  const more = after.end === box.text.length ? linesAfter(box, label, context) : [];
  const lines = endsOwnBlock(label, more) ? [after, ...more.splice(0)] : [after];
  return [...places, { spans: after.end > after.start ? lines : [], more, where: 'after', rank: 0 }];
}

/** A block that opens with a caption in its own style, and has only a few short lines after, is one pair. */
function endsOwnBlock({ span, close }: Label, more: Span[]): boolean {
  const { group, index, runs } = span.box;
  if (close !== 'colon' || span.start > 0 || more.length === 0 || more.length > MOST_BROKEN) return false;
  if (!group.parent || group.start !== index || group.end !== index + 1 + more.length) return false;
  const isShort = ({ box }: Span) => box.text.length <= LONGEST_BROKEN && box.runs.length === 1 && !isBold(box.runs[0]);
  return isBold(runs[0]) && !isBold(runs.at(-1)) && more.every(isShort);
}

/** A caption may have more parts than the label's: "Steps (down)", "High / Low". */
function endsCaptionLine({ span, close }: Label): boolean {
  const lead = span.box.text.slice(0, span.start);
  return close === 'colon' || lead === '' || (lead.length <= 30 && !/[\d:：|•]/.test(lead));
}

function placesAround(block: GroupBlock, label: Label, context: PageContext): Beside[] {
  const next = placedBeside(block, context) ?? nextFilled(block, context);
  if (!next && isValueOfAnother(block, label, context)) return [];
  const opposite = oppositeOf(block, 1, context);
  const [along, across] = [likenessOf(next, label, context), likenessOf(opposite, label, context)];
  const earlier = valueBefore(block, label, context);

  if (isInStackedHeader(block, context) || headsColumn(block, along, across, label, context))
    return column(block, label, context);
  if (earlier?.isSure) return [placeOf(earlier.block, label, context, 'above')];
  const places = earlier ? [placeOf(earlier.block, label, context, 'maybeAbove')] : [];
  if (!next) return [...places, ...outside(block, label, context)];
  if (isFormRow(block, next)) return places;
  if (along === 'value' || isPairedWith(block, next, along, label, context)) {
    return [...places, ...row(block, next, along === 'value' ? 'next' : 'likeNext', label, context)];
  }
  return [...places, { spans: [], more: [], where: 'next', rank: 0 }];
}

/** The cells to the right of a row's header, or the one block after any other label. */
function row(
  block: GroupBlock,
  next: GroupBlock,
  where: Beside['where'],
  label: Label,
  context: PageContext,
): Beside[] {
  const places = [placeOf(next, label, context, where)];
  const width = (block.parent.horizontal && lineLengthOf(block.parent, context)) || Number.POSITIVE_INFINITY;
  if (!block.parent.horizontal || block.position % width > 1) return places;
  for (let cell = siblingOf(next, 1, context); cell && cell.position % width > 0; cell = siblingOf(cell, 1, context)) {
    const likeness = likenessOf(cell, label, context);
    if (likeness === 'caption' || likeness === 'unsure') return places.slice(0, 1);
    places.push({ ...placeOf(cell, label, context, where), rank: places.length });
  }
  return places;
}

function column(header: GroupBlock, label: Label, context: PageContext): Beside[] {
  const places: Beside[] = [];
  let previous: GroupBlock | undefined;
  for (const cell of cellsBelow(header, context)) {
    const isBanner = (cell.group?.cell?.columnSpan ?? 1) > 1 && blocksIn(cell.parent, context).length === 1;
    if (cell === previous || isBanner) continue;
    if (places.length > 0 && likenessOf(cell, label, context) === 'caption') break;
    places.push({ ...placeOf(cell, label, context, 'below'), more: [], rank: places.length });
    previous = cell;
  }
  return places;
}

function* cellsBelow(header: GroupBlock, context: PageContext): Generator<GroupBlock> {
  const place = header.group?.cell;
  if (place) {
    const rows = gridOf(place.table, context);
    // Under a header of several rows with no spans, each record has as many rows.
    const height = plainHeaderRows(rows);
    const step = place.row < height && (rows.length - height) % height === 0 ? height : 1;
    for (let row = place.row + Math.max(step, place.rowSpan); row < rows.length; row += step) {
      const cell = rows[row]?.[place.column];
      if (cell) yield cell;
    }
  } else {
    for (let cell = oppositeOf(header, 1, context); cell; cell = oppositeOf(cell, 1, context)) yield cell;
  }
}

/** The upper caption of a header whose records each take as many rows as it does. */
function isInStackedHeader({ group }: GroupBlock, context: PageContext): boolean {
  const rows = group?.cell?.header ? gridOf(group.cell.table, context) : [];
  const height = plainHeaderRows(rows);
  return (group?.cell?.row ?? height) < height - 1 && rows.length % height === 0;
}

function plainHeaderRows(rows: GroupBlock[][]): number {
  const isPlain = ({ group }: GroupBlock) => group?.cell?.header && group.cell.columnSpan * group.cell.rowSpan === 1;
  return Math.max(
    1,
    rows.findIndex((cells) => cells.length === 0 || !cells.every(isPlain)),
  );
}

/** A label that ends its group may still head the next one, unless that is another row of the same kind. */
function outside(block: GroupBlock, label: Label, context: PageContext): Beside[] {
  const outer = outerBlock(block, context);
  const next = outer && siblingOf(outer, 1, context);
  if (!outer || !next || outer.end - outer.start > 3 || next.group?.look === outer.group?.look) return [];
  return likenessOf(next, label, context) === 'value' ? [placeOf(next, label, context, 'outside')] : [];
}

function placeOf(block: GroupBlock, label: Label, context: PageContext, where: Beside['where']): Beside {
  const boxes = boxesOf(block, context, MOST_LINES);
  const end = boxes.findIndex((box, index) => index > 0 && box !== block.first && isCaption(box, label, context));
  const own = end < 0 ? boxes : boxes.slice(0, end);
  const last = own.at(-1);
  const runsOn = last && end < 0 && where !== 'above' && where !== 'maybeAbove' && !block.group?.cell;
  return {
    spans: own.map(lineOf),
    more: runsOn ? blocksAfter(block, label, context) : [],
    where,
    rank: 0,
  };
}

function linesAfter(box: Box, label: Label, context: PageContext): Span[] {
  const block = blockOf(box, context);
  return block.group ? [] : blocksAfter(block, label, context);
}

/** The lines that follow a value in the same way as it stands, up to the next caption. */
function blocksAfter(block: GroupBlock, label: Label, context: PageContext): Span[] {
  const lines: Span[] = [];
  for (let step = 1; step <= MOST_RUN_ON; step++) {
    const next = siblingOf(block, step, context);
    if (!next?.first || next.end - next.start > 1) break;
    if (likenessOf(next, label, context) === 'caption') break;
    lines.push(lineOf(next.first));
  }
  return lines;
}

/** A line without the colon that some pages put on the value's side. */
function lineOf(box: Box): Span {
  return /^[:：]/.test(box.text) ? trimmed({ box, start: 1, end: box.text.length }) : wholeBox(box);
}
