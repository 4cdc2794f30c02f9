import type { Json } from '../definition/record.js';
import { conventionsOf } from './conventions.js';
import { scalarOf } from './define.js';
import { allMatches, matchAt } from './patterns.js';
import { withMinus } from './signs.js';

/** A number as printed, with its sign. */
export interface Numeral {
  value: number;
  start: number;
  end: number;
}

const ANY_NUMERAL = /[\d¼-¾⅐-⅞٠-٩۰-۹०-९০-৯๐-๙０-９]/;
const HAS_OTHER_DIGIT = /[٠-٩۰-۹०-९০-৯๐-๙０-９]/;
const OTHER_DIGITS = /[٠-٩۰-۹०-९০-৯๐-๙０-９]|(?<=[０-９])[，．](?=[０-９])/g;
const DIGITS = /\d+(?:[.,٫٬]\d+|['’]\d{3}(?!\d))*|(?<![\p{L}\d.,)])[.,]\d+|[¼-¾⅐-⅞]/gu;
const SPACED_GROUPS = /[1-9]\d{0,2}((?:[ \u00a0\u2009\u202f]\d{3}(?!\d)){1,6})([.,]\d+)?/y;
const MONEY_AFTER = /\s?(?:\p{Sc}(?!\d)|kr\b|zł|Kč|руб|[A-Z]{3}\b)/uy;
const GLYPH_AFTER = /\s?([¼-¾⅐-⅞])/y;
const FRACTION_AFTER = /[ \u00a0-](\d)[/⁄](\d\d?)(?![\d/])/y;
const DENOMINATOR = /([/⁄])(\d\d?)(?![\d/])/y;

/**
 * Every number in a text. The locale is asked only about what is ambiguous: `4.125`, and a plain space in `4 125`.
 * `3/4` alone is as often a date or a score, so it is one number only with `fractions`.
 */
export function findNumerals(printed: string, locale: string, fractions = false): Numeral[] {
  if (!ANY_NUMERAL.test(printed)) return [];
  const text = westernDigits(printed);
  const { decimalComma } = conventionsOf(locale);
  const numerals: Numeral[] = [];
  for (const match of allMatches(DIGITS, text)) {
    if (match.index < (numerals.at(-1)?.end ?? 0)) continue;
    const digits = spacedDigits(text, match.index, decimalComma) ?? match[0];
    const value = parseDigits(digits, decimalComma);
    if (value === undefined) for (const item of listedNumbers(digits, match.index)) numerals.push(item);
    else if (Number.isFinite(value)) {
      const numeral = { value, start: match.index, end: match.index + digits.length };
      numerals.push(withSign(text, withFraction(text, numeral, fractions), locale));
    }
  }
  return numerals;
}

/** A number in structured data: itself, or a string that holds one number and nothing else. */
export function numberIn(data: Json | undefined, locale: string): number | null {
  const scalar = scalarOf(data);
  if (typeof scalar !== 'string') return typeof scalar === 'number' ? scalar : null;
  const text = scalar.trim().replace(/^\+/, '');
  if (/^-?\d+(?:\.\d+)?e[+-]?\d\d?$/i.test(text)) return Number(text);
  const [numeral] = findNumerals(text, locale, true);
  return numeral?.start === 0 && numeral.end === text.length ? numeral.value : null;
}

/** Drops the noise that binary arithmetic leaves in the last digits. */
export function clean(value: number): number {
  return Number(value.toPrecision(13));
}

/** Whether two numbers differ by no more than a tolerance. */
export function near(a: number, b: number, within = 0): boolean {
  return Math.abs(a - b) <= within + 1e-9;
}

/** The same text, of the same length, with the digits of other scripts as 0 to 9. */
export function westernDigits(text: string): string {
  if (!HAS_OTHER_DIGIT.test(text)) return text;
  return text.replace(OTHER_DIGITS, (digit) => {
    const code = digit.charCodeAt(0);
    if (digit === '，' || digit === '．') return digit.normalize('NFKC');
    // The Indic scripts have their zero at xxx6, the others at xxx0.
    return String((code & 15) - (code >= 0x966 && code <= 0x9ef ? 6 : 0));
  });
}

function spacedDigits(text: string, start: number, decimalComma: boolean): string | undefined {
  const match = matchAt(SPACED_GROUPS, text, start);
  if (!match || /[:/]/.test(text[start - 1] ?? '')) return undefined;
  const [digits, groups = '', decimals] = match;
  const sure = decimalComma || groups[0] !== ' ' || groups.length > 4 || decimals !== undefined || digits === text;
  return sure || matchAt(MONEY_AFTER, text, start + digits.length) ? digits : undefined;
}

/** Undefined when the separators make no number, as in `1.2.3`. */
function parseDigits(digits: string, decimalComma: boolean): number | undefined {
  if (/^\d+$/.test(digits)) return Number(digits);
  if (digits.length === 1) return glyphValue(digits);
  const parts = digits.split(/\D/);
  const marks = digits.replace(/\d/g, '');
  const decimals = isDecimalMark(parts, marks, decimalComma) ? parts.pop() : '';
  const [head = '', ...groups] = parts;
  if (groups.length > 0) {
    const grouped = groups.every(
      (group, index) => group.length === 3 || (group.length === 2 && index < groups.length - 1 && marks[0] === ','),
    );
    if (
      !grouped ||
      head.length > 3 ||
      head.startsWith('0') ||
      new Set(marks.slice(0, groups.length).replace(/\s/g, ' ')).size > 1
    )
      return undefined;
  }
  return Number(`${parts.join('')}.${decimals}`);
}

function isDecimalMark(parts: string[], marks: string, decimalComma: boolean): boolean {
  const mark = marks.at(-1) ?? '';
  if (!'.,٫'.includes(mark)) return false;
  if (marks.length > 1) return marks[0] !== mark;
  const [head = '', tail = ''] = parts;
  if (mark === '٫' || head === '' || head === '0') return true;
  if (tail.length === 3 && head.length <= 3) return (mark === ',') === decimalComma;
  return mark === '.' || decimalComma || tail.length < 3;
}

/** `1,2,3` is three numbers, while a version or a dotted date is none. */
function listedNumbers(digits: string, start: number): Numeral[] {
  return allMatches(/[^,]+/g, digits)
    .map(({ 0: item, index }) => ({ value: Number(item), start: start + index, end: start + index + item.length }))
    .filter(({ value }) => Number.isFinite(value));
}

function withFraction(text: string, numeral: Numeral, fractions: boolean): Numeral {
  const { value, start, end } = numeral;
  if (!Number.isInteger(value)) return numeral;
  const glyph = matchAt(GLYPH_AFTER, text, end);
  if (glyph) return { value: value + glyphValue(glyph[1] ?? ''), start, end: end + glyph[0].length };
  const mixed = matchAt(FRACTION_AFTER, text, end);
  if (mixed && isProper(Number(mixed[1]), Number(mixed[2]))) {
    return { value: value + Number(mixed[1]) / Number(mixed[2]), start, end: end + mixed[0].length };
  }
  const under = matchAt(DENOMINATOR, text, end);
  if (under && (fractions || under[1] === '⁄') && text[start - 1] !== '/' && isProper(value, Number(under[2]))) {
    return { value: value / Number(under[2]), start, end: end + under[0].length };
  }
  return numeral;
}

function isProper(numerator: number, denominator: number): boolean {
  return numerator > 0 && numerator < denominator && [2, 3, 4, 8, 16, 32].includes(denominator);
}

function glyphValue(glyph: string): number {
  const [numerator, denominator] = glyph.normalize('NFKD').split('⁄');
  return Number(numerator) / Number(denominator);
}

function withSign(text: string, numeral: Numeral, locale: string): Numeral {
  const place = withMinus(text, numeral, locale);
  return place ? { value: 0 - numeral.value, start: place.start, end: place.end } : numeral;
}

const SMALL = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');

/** The source of a pattern for the English words for 0 to 99. */
export const NUMBER_WORD = `(?:(?:${TENS.join('|')})(?:[- ](?:${SMALL.slice(1, 10).join('|')}))?|${SMALL.toReversed().join('|')})`;

/** The value of digits, of a match of `NUMBER_WORD`, or of "a". */
export function countOf(printed: string): number {
  if (/^\d/.test(printed)) return Number(printed);
  return printed
    .toLowerCase()
    .split(/[- ]/)
    .reduce(
      (sum, word) =>
        sum + (TENS.includes(word) ? 20 + 10 * TENS.indexOf(word) : SMALL.indexOf(word.replace(/^an?$/, 'one'))),
      0,
    );
}
