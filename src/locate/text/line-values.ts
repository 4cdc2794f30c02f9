// The typed values in each line, read once for all fields that read alike.
import type { ValueField } from '../../definition/model.js';
import type { Box } from '../../page/page.js';
import { oncePer, type PageContext, valueKindOf } from '../context.js';
import { takesFormerPrices } from './meaning.js';
import { inFull, inPieces } from './over-lines.js';
import { type PrintedOver, readSpan } from './read-value.js';
import { wholeBox } from './span.js';

/** In characters: a longer line is prose. */
const LONGEST_LINE = 300;

/** Every value that starts in a line, with the lines that it goes on over. */
export function valuesIn(field: ValueField, box: Box, context: PageContext): PrintedOver[] {
  const known = readingsLike(field, context);
  const values = known[box.index] ?? read(field, box, context);
  known[box.index] = values;
  return values;
}

const readingsOfKind = oncePer((_: string, { page }) => new Array<PrintedOver[] | undefined>(page.boxes.length));
const readingsLike = oncePer((field: ValueField, context) =>
  readingsOfKind(`${valueKindOf(field)} ${field.unit} ${takesFormerPrices(field, context)}`, context),
);

function read(field: ValueField, box: Box, context: PageContext): PrintedOver[] {
  const { is, match, values } = field;
  if (box.text.length > LONGEST_LINE && !match && is !== 'Url') return [];
  const pieces = match || values || is === 'Url' || is === 'Image' ? undefined : inPieces(field, box, context);
  const own = readSpan(field, wholeBox(box), context).map((printed) => inFull(field, printed, context));
  return pieces ? [pieces, ...own] : own;
}

/** The value types that are printed with no figure. */
const WORDED = new Set(['Weekday', 'Airport']);

/** A quick look, since most lines cannot hold a value of most types. */
export function mayHold({ is, match, values }: ValueField, { text, runs, region }: Box): boolean {
  if (is === 'Url') return /www\.|:\/\//.test(text);
  if (match || values || WORDED.has(is))
    return region !== 'navigation' && (match !== undefined || text.length <= LONGEST_LINE / 3);
  if (is === 'Email')
    return text.includes('@') || /\bat\b/.test(text) || runs.some(({ link }) => link?.startsWith('mailto:'));
  return /[\p{Nd}★]/u.test(text) || runs.some(({ node, link }) => node.name === 'time' || link?.startsWith('tel:'));
}
