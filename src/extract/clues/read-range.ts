import type { Json } from '../../definition/record.js';
import { readSpan, readText } from '../read-value.js';
import type { Election } from './ballot.js';
import type { Range } from './sheet.js';

/** A field's value in a range of the sheet, and the part of the range that prints it. */
export function readRange(
  range: Range,
  { field, sheet, context }: Pick<Election, 'field' | 'sheet' | 'context'>,
): { value: Json; text: string; range: Range } | undefined {
  const [only, ...more] = sheet.spansOf(range);
  const plain = field.is === 'Text' && !field.match && !field.values;
  if (plain) return { value: sheet.textOf(range), text: sheet.textOf(range), range };
  const found =
    only && more.length === 0
      ? readSpan(field, only, context).map(({ span, ...read }) => ({ ...read, ...sheet.rangeOfSpan(span) }))
      : readText(field, sheet.textOf(range), context).map((read) => ({
          ...read,
          start: range.start + read.start,
          end: range.start + read.end,
        }));
  const [best] = found.sort((a, b) => b.fit - a.fit);
  return best && { value: best.value, text: sheet.textOf(best), range: { start: best.start, end: best.end } };
}
