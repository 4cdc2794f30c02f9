import type { ValueField } from '../definition/model.js';
import type { Box, Group } from '../page/page.js';
import { compiledAlone } from '../support/compiled-alone.js';
import type { Context } from './context.js';
import { type Printed, readText } from './read-value.js';
import { wholeBox } from './span.js';

const PART = /^(?:[^\d\s]{1,4} ?)?(?:\d[\d.,' ]{0,12}|[.,]\d\d)?(?: ?[^\d\s]{1,4})?$/;
const MOST_PARTS = 4;

/**
 * The amount that a block draws in pieces, each in a box of its own: the sign, the whole units and the cents.
 * Undefined unless this box is the first such piece.
 */
export const splitAmountAt = compiledAlone(
  (box: Box, field: ValueField, context: Context): (Printed & { boxes: Box[] }) | undefined => {
    let group: Group = box.group;
    while (group.parent && group.end - group.start === 1) group = group.parent;
    if (group.start !== box.index || group.end - group.start > MOST_PARTS || !PART.test(box.text)) return undefined;
    const boxes = context.page.boxes.slice(group.start, group.end);
    if (boxes.length < 2 || !boxes.every(({ text }) => PART.test(text))) return undefined;
    const joined = boxes
      .map(({ text }) => text)
      .join('\n')
      .replace(/(?<=\d)\n?[.,]?\n[.,]?(?=\d\d(?![\d.,%]))/, '٫')
      .replaceAll('\n', ' ');
    const [found, other] = readText(field, joined, context);
    const digits = boxes.find(({ text }) => /\d/.test(text));
    const isWhole = found && !other && found.start === 0 && found.end >= joined.replace(/[*¹²]+$/, '').trimEnd().length;
    return isWhole && digits ? { value: found.value, fit: found.fit, span: wholeBox(digits), boxes } : undefined;
  },
);

/** The same, for any of its pieces. */
export function splitAmountAround(box: Box, field: ValueField, context: Context): ReturnType<typeof splitAmountAt> {
  for (const first of context.page.boxes.slice(Math.max(0, box.index - MOST_PARTS + 1), box.index + 1)) {
    const split = splitAmountAt(first, field, context);
    if (split?.boxes.includes(box)) return split;
  }
  return undefined;
}
