import type { ValueField } from '../../definition/model.js';
import { compiledAlone } from '../../support/compiled-alone.js';
import type { Span } from '../candidate.js';
import { type Context, takesAnyText } from '../context.js';
import { withStreet } from '../postal-address.js';
import { believed, type Printed, type PrintedOver, readData, readLines, readSpan, readText } from '../read-value.js';
import { faithIn } from '../side-amounts.js';
import { textOf } from '../span.js';
import { value as weights } from '../weights/labels.js';
import { LINKING, PLACEHOLDER } from '../wording.js';
import { isMarked, wordsOf } from './caption.js';
import type { Label } from './find-labels.js';
import { ownShare } from './paired.js';
import { readList } from './read-list.js';
import { readWords } from './read-words.js';
import type { Slot } from './slot.js';

/** A typed value is sought in this many lines, and characters of each. */
const MOST_LINES = 4;
const MOST_CHARACTERS = 240;
/** In "1950 (died 3 May 2020)", the figure is the value and the brackets hold something else. */
const OPENS_ASIDE = /^[\d.,]+ \(\p{Ll}[^)]*$/u;

export const readSlot = compiledAlone(
  (field: ValueField, whole: Slot, label: Label, context: Context): PrintedOver | undefined => {
    const slot = label.span.box.text.includes('/') ? ownShare(whole, label) : whole;
    const [first] = slot.spans;
    if (!first || (!field.values && slot.spans.length === 1 && isPlaceholder(field, textOf(first)))) return undefined;
    if (field.list) return readList(field, slot, label, context);
    if (takesAnyText(field)) return readWords(field, slot, label, context);
    if (slot.side === 'before' && slot.inline) return readLast(field, first, context);
    const found = fullest(readFirst(field, slot, label, context), field, slot, context);
    return found && withStreet(field, found, first, context);
  },
);

/** "Unknown (built 1990)" has no value. As text, "NA" is a code and "Null" a name. */
function isPlaceholder(field: ValueField, text: string): boolean {
  if (takesAnyText(field) && (text === 'NA' || text === 'Null')) return false;
  return PLACEHOLDER.test(text.endsWith(')') ? text.replace(/(?<=\p{L}) \(.*/u, '') : text);
}

/** The value that fits best and comes soonest. */
function readFirst(field: ValueField, slot: Slot, label: Label, context: Context): PrintedOver | undefined {
  let best: (PrintedOver & { rank: number }) | undefined;
  let passed = 0;
  for (const line of slot.spans.slice(0, MOST_LINES)) {
    const span = { box: line.box, start: line.start, end: Math.min(line.end, line.start + MOST_CHARACTERS) };
    for (const printed of readNoted(field, span, label, context)) {
      if (OPENS_ASIDE.test(span.box.text.slice(span.start, printed.span.start))) continue;
      const gap = passed + wordsBetween(span.box.text.slice(span.start, printed.span.start));
      const closeness =
        (label.close === 'colon' || !slot.inline ? weights.wordBetween : weights.wordBetweenUnmarked) ** gap;
      const rank = printed.fit * closeness * (field.is === 'Money' ? faithIn(printed.span, field, context) : 1);
      if (rank > (best?.rank ?? 0))
        best = {
          value: printed.value,
          spans: [printed.span],
          fit: believed(printed, field, context) * closeness,
          rank,
        };
    }
    passed += wordsOf(textOf(span)).length;
    if (best && best.rank >= weights.wordBetween ** passed) break;
  }
  return best;
}

function wordsBetween(text: string): number {
  return wordsOf(text).filter((word) => !LINKING.test(word)).length;
}

/** Under "Weight (kg)", a bare number is in kilograms. */
const readNoted = compiledAlone((field: ValueField, span: Span, label: Label, context: Context): Printed[] => {
  const text = textOf(span);
  // Beside a caption, as in data, an amount that is all in brackets is negative.
  const isNegative = field.is === 'Money' && isMarked(label) && /^\(\p{Sc}?[\d,.]+(?: ?\p{Sc})?\)$/u.test(text);
  const value = isNegative ? readData(field, text, context) : null;
  if (value !== null) return [{ value, span, fit: 1 }];
  const { note } = label;
  const [noted] = note && /^[-−+]?[\d.,\s]+$/.test(text) ? readText(field, `${text} ${note}`, context) : [];
  if (noted && noted.start === 0 && noted.end > text.length) return [{ value: noted.value, span, fit: noted.fit }];
  return readSpan(field, span, context);
});

/** The value that ends just before its label: "4 berths". Of a range it is the first, as it would be after the label. */
function readLast(field: ValueField, span: Span, context: Context): PrintedOver | undefined {
  const [last, previous] = readSpan(field, span, context).reverse();
  const { text } = span.box;
  const between = text.slice(last?.span.end, span.end);
  if (!last || /[,.)/]\s*$/.test(between)) return undefined;
  const printed =
    previous && /^\s?(?:[-–]|to)\s?$/.test(text.slice(previous.span.end, last.span.start)) ? previous : last;
  const fit = believed(printed, field, context) * weights.wordBetweenUnmarked ** wordsOf(between).length;
  return { value: printed.value, spans: [printed.span], fit };
}

/** A value that goes on over the next lines, as an address does, is read from them all. */
function fullest(
  found: PrintedOver | undefined,
  field: ValueField,
  slot: Slot,
  context: Context,
): PrintedOver | undefined {
  const lines = [...slot.spans, ...slot.more].slice(0, MOST_LINES + 1);
  if (lines.length < 2 || slot.side === 'before') return found;
  const [joined] = readLines(field, lines, context);
  if (!joined || joined.spans.length < 2 || !slot.spans.some(({ box }) => box === joined.spans[0]?.box)) return found;
  const last = joined.spans.at(-1) as Span;
  if (field.is !== 'Address' && last.end < last.box.text.length - 1) return found;
  return { value: joined.value, spans: joined.spans, fit: believed(joined, field, context) };
}
