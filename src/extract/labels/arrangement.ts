// What the blocks around a label say about the side on which its value stands.

import type { PageContext } from '../../locate/context.js';
import { runAt } from '../../locate/text/span.js';
import type { Box } from '../../page/page.js';
import { blocksIn, type GroupBlock, gridOf, lineLengthOf, oppositeOf, siblingOf } from './blocks.js';
import { isHeader, isMarked } from './caption.js';
import type { Label } from './find-labels.js';
import { isCaption, likenessOf, type NeighbourKind } from './likeness.js';

/** A form of more boxes than this wraps a whole page. */
const LARGEST_FORM = 60;
const MOST_FILLERS = 3;
/** How many like blocks are counted on each side of a label. */
const LONGEST_RUN = 40;
/** The most blocks in a card whose first may be its title. */
const MOST_TITLED = 9;
/** How many rows or cells are looked at to judge all of them. */
const SAMPLE = 8;

/** Whether the label stands in a row of captions over a row of values. */
export function headsColumn(
  block: GroupBlock,
  along: NeighbourKind | undefined,
  across: NeighbourKind | undefined,
  label: Label,
  context: PageContext,
): boolean {
  // What follows the last caption of a grid's first line is already the next line.
  const width = block.parent.horizontal ? lineLengthOf(block.parent, context) : 0;
  const end = width > 2 && block.position < width ? width : Number.POSITIVE_INFINITY;
  if (!across || across === 'caption' || (along === 'value' && block.position + 1 !== end)) return false;
  const others = blocksIn(block.parent, context)
    .slice(Math.max(0, block.position - 3), Math.min(end, block.position + 4))
    .filter((other) => other !== block && !isFiller(other, context));
  const kinds = others.map((other) => likenessOf(other, label, context));
  const captions = kinds.filter((kind) => kind === 'caption').length;
  if (kinds.filter((kind) => kind === 'value').length > captions) return false;
  if (captions > 0) return true;
  if (!kinds.includes('unsure')) return block.group?.cell !== undefined && block.position > 0 && across === 'value';
  if (across === 'value' && oppositeOf(block, 1, context)?.group?.look !== block.group?.look) return true;
  // Nothing is emphasised: two columns are pairs, and more have their captions on top.
  return !oppositeOf(block, -1, context) && (others.length > 1 || (across === 'value' && !along));
}

/** Two blocks that look alike are a label and its value only where they make a pair. */
export function isPairedWith(
  block: GroupBlock,
  next: GroupBlock,
  along: NeighbourKind | undefined,
  label: Label,
  context: PageContext,
): boolean {
  const count = blocksIn(block.parent, context).length;
  if (!next.first || next.end - next.start > 1 || isCaption(next.first, label, context)) return false;
  if (runAt(label.span.box, label.span.start).link !== undefined || next.first.runs.length > 1) return false;
  if (along === 'caption') return count === 2 && block.parent.horizontal;
  if (count > 2 && block.group?.hints && !block.parent.horizontal) return false;
  return block.group?.kind !== 'item' && (block.position % 2 === 0 || count % 2 === 1 || !block.parent.horizontal);
}

/** A figure over its caption, as on a tile. It is sure when the captions around it follow their values too. */
export function valueBefore(
  block: GroupBlock,
  label: Label,
  context: PageContext,
): { block: GroupBlock; isSure: boolean } | undefined {
  if (label.close === 'colon' || block.group?.kind === 'term') return undefined;
  const blocks = blocksIn(block.parent, context);
  const previous = blocks[block.position - 1];
  const above = block.group?.cell && !oppositeOf(block, 1, context) ? oppositeOf(block, -1, context) : undefined;
  const isValue = (other?: GroupBlock) =>
    other?.first &&
    other.end - other.start <= 3 &&
    !isIcon(other.first) &&
    likenessOf(other, label, context) === 'value';
  if (above && isValue(above) && !blocks.slice(0, SAMPLE).some(isValue)) return { block: above, isSure: true };
  if (!previous || !isValue(previous)) return undefined;
  if (isInRunOfPairs(block, label, context)) return undefined;
  const last = blocks.at(-1);
  const endsInCaption = last === block || likenessOf(last, label, context) !== 'value';
  // A card may have a title over its few pairs.
  const isTitled = blocks.length <= MOST_TITLED && likenessOf(blocks[0], label, context) !== 'caption';
  const skipped = isTitled ? blocks.length % 2 : 0;
  const isEven = (blocks.length - skipped) % 2 === 0 && (block.position - skipped) % 2 === 1;
  const alternates = block.position - 2 < skipped || !isValue(blocks[block.position - 2]);
  const opensWithValue = blocks.length <= 3 || (isEven && alternates && isValue(blocks[skipped]));
  return { block: previous, isSure: endsInCaption && Boolean(opensWithValue) && label.span.box.role !== 'heading' };
}

/** Whether the like blocks around a label go caption, value, caption, value from first to last. */
function isInRunOfPairs(block: GroupBlock, label: Label, context: PageContext): boolean {
  const reach = (direction: number) => {
    let steps = 0;
    while (steps < LONGEST_RUN && siblingOf(block, (steps + 1) * direction, context)?.group?.look === block.group?.look)
      steps += 1;
    return steps;
  };
  const [back, on] = block.group ? [reach(-1), reach(1)] : [0, 0];
  if (back === 0 || back % 2 === 1 || on % 2 === 0) return false;
  const isValueAt = (step: number) => likenessOf(siblingOf(block, step, context), label, context) === 'value';
  return !isValueAt(-back) && isValueAt(1 - back) && isValueAt(on);
}

/** The words of a label that follow a caption, and end its row, are that caption's value. */
export function isValueOfAnother(block: GroupBlock, label: Label, context: PageContext): boolean {
  const previous = siblingOf(block, -1, context)?.first;
  return !isMarked(label) && previous !== undefined && (isHeader(previous) || /[:：]$/.test(previous.text));
}

/** In a small form, a label is followed by a control with no text, and the next block like it is the next row. */
export function isFormRow({ parent, group }: GroupBlock, next: GroupBlock): boolean {
  const form = [parent, parent.parent].find((outer) => outer?.kind === 'form');
  return (
    form !== undefined &&
    form.end - form.start <= LARGEST_FORM &&
    group?.look === next.group?.look &&
    next.first?.role !== 'control' &&
    !parent.horizontal
  );
}

/** The next block, past icons, a colon in a cell of its own, and columns that only make space. */
export function nextFilled(block: GroupBlock, context: PageContext): GroupBlock | undefined {
  let next = siblingOf(block, 1, context);
  for (let skipped = 0; next && skipped < MOST_FILLERS && isFiller(next, context); skipped++)
    next = siblingOf(next, 1, context);
  return next;
}

function isFiller(block: GroupBlock, context: PageContext): boolean {
  const { first, group } = block;
  if (!siblingOf(block, 1, context)) return false;
  if (first) return block.end - block.start === 1 && (isIcon(first) || /^[:：]$/.test(first.text));
  if (!group?.cell) return group?.kind !== 'definition' && blocksIn(block.parent, context).length <= 4;
  const { table, column } = group.cell;
  const sample = gridOf(table, context).slice(0, SAMPLE);
  return sample.every((cells) => !cells[column]?.first || cells[column].group?.cell?.columnSpan !== 1);
}

const isIcon = ({ role, text }: Box) => role === 'image' && !/\d/.test(text);
