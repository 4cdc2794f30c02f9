import type { Box } from '../../page/page.js';
import { compiledAlone } from '../../support/compiled-alone.js';
import type { Span } from '../candidate.js';
import type { Context } from '../context.js';
import { isBold, textOf, trimmed, wholeBox } from '../span.js';
import { place as weights } from '../weights/labels.js';
import { headsColumn, isFormRow, isPairedWith, isValueOfAnother, nextFilled, valueBefore } from './arrangement.js';
import {
  type Block,
  blockOf,
  blocksIn,
  boxesOf,
  gridOf,
  oppositeOf,
  outerBlock,
  placedBeside,
  siblingOf,
} from './blocks.js';
import { isMarked } from './caption.js';
import type { Label } from './find-labels.js';
import { textAfter, textBefore } from './in-line.js';
import { isCaption, likenessOf } from './likeness.js';
import type { Slot } from './slot.js';

/** The most lines that one value is read from, and that are read on past its own block. */
const MOST_LINES = 60;
const MOST_RUN_ON = 12;
/** How many further lines a value that breaks has, and how many characters in each. */
const MOST_BROKEN = 3;
const LONGEST_BROKEN = 30;

/** Every place where a reader would look for a label's value: on its line, to its right, below it or above it. */
export const slotsBeside = compiledAlone((label: Label, context: Context): Slot[] => {
  const { box } = label.span;
  const after = textAfter(label, context);
  const before = label.close === 'colon' ? undefined : textBefore(label);
  const slots: Slot[] = before ? [{ spans: [before], more: [], side: 'before', inline: true, weight: 1 }] : [];
  if (!after) return endsCaptionLine(label) ? [...slots, ...slotsAround(blockOf(box, context), label, context)] : slots;
  if (label.bracketed && !/^\d/.test(textOf(after))) return slots;
  const more = after.end === box.text.length ? linesAfter(box, label, context) : [];
  const lines = endsOwnBlock(label, more) ? [after, ...more.splice(0)] : [after];
  return [...slots, { spans: after.end > after.start ? lines : [], more, side: 'after', inline: true, weight: 1 }];
});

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

function slotsAround(block: Block, label: Label, context: Context): Slot[] {
  const next = placedBeside(block, context) ?? nextFilled(block, context);
  if (!next && isValueOfAnother(block, label, context)) return [];
  const opposite = oppositeOf(block, 1, context);
  const [along, across] = [likenessOf(next, label, context), likenessOf(opposite, label, context)];
  const earlier = valueBefore(block, label, context);

  if (headsColumn(block, along, across, label, context)) return column(block, label, context);
  if (earlier?.isSure) return [slotOf(earlier.block, label, context, weights.above, 'before')];
  const slots = earlier ? [slotOf(earlier.block, label, context, weights.maybeAbove, 'before')] : [];
  if (!next) return [...slots, ...outside(block, label, context)];
  if (isFormRow(block, next)) return slots;
  if (along === 'value' || isPairedWith(block, next, along, label, context)) {
    return [...slots, ...row(block, next, along === 'value' ? 1 : weights.unsure, label, context)];
  }
  return [
    ...slots,
    { spans: [], more: [], side: 'after', inline: false, weight: isMarked(label) ? 1 : weights.unmarkedBlank },
  ];
}

/** The cells to the right of a row's header, or the one block after any other label. */
function row(block: Block, next: Block, weight: number, label: Label, context: Context): Slot[] {
  const slots = [slotOf(next, label, context, weight)];
  if (!block.parent.horizontal || block.position > 1) return slots;
  for (let cell = siblingOf(next, 1, context); cell; cell = siblingOf(cell, 1, context)) {
    const likeness = likenessOf(cell, label, context);
    if (likeness === 'caption' || likeness === 'unsure') return slots.slice(0, 1);
    slots.push({ ...slotOf(cell, label, context, weight), rank: slots.length });
  }
  return slots;
}

function column(header: Block, label: Label, context: Context): Slot[] {
  const slots: Slot[] = [];
  let previous: Block | undefined;
  for (const cell of cellsBelow(header, context)) {
    const isBanner = (cell.group?.cell?.columnSpan ?? 1) > 1 && blocksIn(cell.parent, context).length === 1;
    if (cell === previous || isBanner) continue;
    if (slots.length > 0 && likenessOf(cell, label, context) === 'caption') break;
    slots.push({ ...slotOf(cell, label, context, weights.below), more: [] });
    previous = cell;
  }
  return slots;
}

function* cellsBelow(header: Block, context: Context): Generator<Block> {
  const place = header.group?.cell;
  if (place) {
    const rows = gridOf(place.table, context);
    for (let row = place.row + place.rowSpan; row < rows.length; row++) {
      const cell = rows[row]?.[place.column];
      if (cell) yield cell;
    }
  } else {
    for (let cell = oppositeOf(header, 1, context); cell; cell = oppositeOf(cell, 1, context)) yield cell;
  }
}

/** A label that ends its group may still head the next one, unless that is another row of the same kind. */
function outside(block: Block, label: Label, context: Context): Slot[] {
  const outer = outerBlock(block, context);
  const next = outer && siblingOf(outer, 1, context);
  if (!outer || !next || outer.end - outer.start > 3 || next.group?.look === outer.group?.look) return [];
  return likenessOf(next, label, context) === 'value' ? [slotOf(next, label, context, weights.outside)] : [];
}

const slotOf = compiledAlone(
  (block: Block, label: Label, context: Context, weight: number, side: Slot['side'] = 'after'): Slot => {
    const boxes = boxesOf(block, context, MOST_LINES);
    const end = boxes.findIndex((box, index) => index > 0 && box !== block.first && isCaption(box, label, context));
    const own = end < 0 ? boxes : boxes.slice(0, end);
    const last = own.at(-1);
    const runsOn = last && end < 0 && side === 'after' && !block.group?.cell;
    return {
      spans: own.map(lineOf),
      more: runsOn ? blocksAfter(block, label, context) : [],
      side,
      inline: false,
      weight,
    };
  },
);

function linesAfter(box: Box, label: Label, context: Context): Span[] {
  const block = blockOf(box, context);
  return block.group ? [] : blocksAfter(block, label, context);
}

/** The lines that follow a value in the same way as it stands, up to the next caption. */
function blocksAfter(block: Block, label: Label, context: Context): Span[] {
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
