import type { PageContext } from '../../locate/context.js';
import { isBold, runAt } from '../../locate/text/span.js';
import type { Box, Run } from '../../page/page.js';
import { boxesOf, type GroupBlock } from './blocks.js';
import { isHeader, opensWithCaption } from './caption.js';
import type { Label } from './find-labels.js';
import { knownLabelsIn } from './matches.js';

/** What a label's neighbour is to a reader. `unsure` is a few plain words beside a plain label. */
export type NeighbourKind = 'caption' | 'value' | 'unsure' | 'empty';

/** Tells a value from another caption, whether or not the type knows that caption. */
export function likenessOf(
  block: GroupBlock | undefined,
  label: Label,
  context: PageContext,
): NeighbourKind | undefined {
  if (!block) return undefined;
  const box = block.first;
  if (!box) return 'empty';
  if (isCaption(box, label, context) || isAnotherPair(block, label, context)) return 'caption';
  if (!looksLike(box, label) || label.close === 'colon' || (hasFigure(box) && !hasFigure(label.span.box)))
    return 'value';
  return standsOut(runAt(label.span.box, label.span.start), label.span.box) ? 'caption' : 'unsure';
}

/** Whether a line is, or begins with, a caption by its own signs. */
export function isCaption(box: Box, label: Label, context: PageContext): boolean {
  if (/.[:：]$/.test(box.text) || hasSameMark(box, label)) return true;
  // A value may have the words of another field's label, but then not a caption's look.
  if (isWholeKnownLabel(box, context) && (looksLike(box, label) || isBold(box.runs[0]))) return true;
  if (opensWithCaption(box)) return !isValueSide(box, label);
  return isHeader(box) && box.group !== label.span.box.group && !/^\P{L}*\d/u.test(box.text);
}

export function sameStyle(a: Run, b: Run): boolean {
  return a.size === b.size && a.weight === b.weight && a.hints === b.hints && !a.link === !b.link;
}

function looksLike(box: Box, { span }: Label): boolean {
  const [a, b] = [box.group, span.box.group];
  const sameBlock = a === b || (a.look === b.look && a.kind === b.kind && a.cell?.header === b.cell?.header);
  return sameBlock && box.role === span.box.role && sameStyle(box.runs[0] as Run, runAt(span.box, span.start));
}

/** Figures, and words in sentences, are what values have and captions lack. */
function hasFigure({ text, runs }: Box): boolean {
  const opening = text.slice(0, runs[0]?.end);
  return opening.length > 40 || /^\P{L}*\d|\d{2}(?!\S*$)|\s\d+$/u.test(opening);
}

function standsOut(run: Run, box: Box): boolean {
  return isBold(run) || run.link !== undefined || box.role === 'heading' || run.hints !== '' || box.runs.length > 1;
}

/** A colon in the cell or definition that belongs to a label is part of the value: "Dune: Messiah". */
function isValueSide(box: Box, label: Label): boolean {
  if (box.runs.length > 1 || looksLike(box, label)) return false;
  const [own, labels] = [box.group, label.span.box.group];
  return (
    own.kind === 'definition' || (own !== labels && own.parent === labels.parent && own.parent?.horizontal === true)
  );
}

/** After "Height –", "Steps – 210" is the next pair. */
function hasSameMark(box: Box, { span }: Label): boolean {
  const mark = span.box.text.slice(span.end);
  return /^\s?[-–—=]$/.test(mark) && `${box.text} `.includes(`${mark} `);
}

/** A block like the label's own, in which a later line is styled as the label is: the next tile of a row. */
function isAnotherPair(block: GroupBlock, label: Label, context: PageContext): boolean {
  const { group } = label.span.box;
  if (!block.group || block.group.depth >= group.depth || block.end - block.start > 3) return false;
  return boxesOf(block, context, 3).some(
    (box) =>
      box !== block.first &&
      box.group.depth === group.depth &&
      looksLike(box, label) &&
      !looksLike(block.first ?? box, label),
  );
}

function isWholeKnownLabel(box: Box, context: PageContext): boolean {
  return knownLabelsIn(box, context).some(({ span }) => span.start === 0 && span.end >= box.text.length - 1);
}
