import { createRequire } from 'node:module';
import { lazy } from '../support/memo.js';
import { defineValueType, readAsText, scalarOf } from './define.js';
import { westernDigits } from './numerals.js';
import { allMatches, matchAt } from './patterns.js';
import type { FoundValue, ValueContext } from './value-type.js';

const library = lazy(
  () => createRequire(import.meta.url)('libphonenumber-js/min') as typeof import('libphonenumber-js/min'),
);

const DIGIT_GROUPS =
  /(?<![\p{Sc}\d#]|\d[.,:/-]|\p{Lu}(?=\d))(?:\(?\+ ?|\()?\d{1,15}(?:(?:[ \u00a0]?[-–‑./][ \u00a0]?|\)[ \u00a0.-]?\(?|[ \u00a0]?\(|[ \u00a0])\d{1,12}){0,8}/gu;
const NORTH_AMERICAN = /(?:\+?1[ .-]?)?(?:\([2-9]\d\d\) ?-?|[2-9]\d\d[ ./–-] ?)\d{3} ?[ .–-] ?\d{4}(?!\d)/y;
/** A postal code or a year that runs on into a number. */
const LEADING_CODE = /\d{4,5}(?:-\d{4})?(?: [-–/])? (?=\(\d{3}\) ?\d{3}-|\d{3}[-.]\d{3}[-.]\d{4})/y;
const OTHER_NUMBER =
  /^(?:\d{4}[-./]\d\d?[-./]\d\d?(?![-./\d])|\d\d?[-./] ?\d\d?[-./] ?(?:\d\d)?\d\d(?![-./\d])|\d{5}-\d{4}$|(?:19|20)\d\d ?[-–/] ?(?:19|20)\d\d$|\d+\.\d{1,2}(?:$| ?[-–] ?\d+\.\d\d$)|\d{1,3}\.\d{5,}$|[1-9]\d{0,2}(?:\.\d{3}){2,3}$|97[89][-\d]{10,14}$|(?:\d{1,3}\.){3}\d$|(?:\d\d? ){3}\d )/;

export const phone = defineValueType<string>({
  name: 'Phone',
  description: 'A telephone number: E.164 when the country is known, otherwise as printed.',
  example: '+1 617 555 0114',
  distinctness: 0.8,
  find,
  from: (data, context) =>
    readAsText(
      find,
      String(scalarOf(data) ?? '')
        .replace(/^(?:tel|callto):\/*/i, '')
        .replace(/%2B/i, '+')
        .replaceAll('%20', ' '),
      context,
    ),
  equal(a, b) {
    const [x, y] = [significant(a), significant(b)];
    if (a.startsWith('+') && b.startsWith('+')) return x === y;
    return x.endsWith(y) || y.endsWith(x);
  },
  key: (value) => significant(value).slice(-6),
});

function find(printed: string, context: ValueContext): FoundValue<string>[] {
  if (printed.length < 7) return [];
  const text = westernDigits(printed);
  const found: FoundValue<string>[] = [];
  for (const match of allMatches(DIGIT_GROUPS, text)) {
    if (match[0].length < 7) continue;
    for (const { start, end } of numbersIn(text, match.index, match.index + match[0].length)) {
      const number = text.slice(start, end);
      const fit =
        /^[\p{L}%°:]|^,\d/u.test(text.slice(end, end + 2)) && text[end] !== 'x' ? fitOf(number) / 2 : fitOf(number);
      if (fit > 0) found.push({ value: normalise(number, context), start, end, fit });
    }
  }
  return found;
}

/** Digits run on where numbers, or a number and a postal code, stand side by side. */
function numbersIn(text: string, from: number, to: number): { start: number; end: number }[] {
  const start = from + (matchAt(LEADING_CODE, text, from)?.[0].length ?? 0);
  const run = text.slice(start, to);
  const length =
    matchAt(NORTH_AMERICAN, text, start)?.[0].length ??
    (digitsOf(run).length > 15 ? run.search(/ [-–/] (?=(?:\D{0,3}\d){7})/) : -1);
  if (length <= 0 || length >= run.length) return [{ start, end: start + run.replace(/ ?\(\d+$/, '').length }];
  const next = run.slice(length).search(/[(\d]/);
  return [{ start, end: start + length }, ...numbersIn(text, start + length + next, to)];
}

function fitOf(number: string): number {
  const digits = digitsOf(number).length;
  if (digits < 7 || digits > 15) return 0;
  if (number.includes('+')) return 1;
  if (OTHER_NUMBER.test(number)) return 0;
  if (matchAt(NORTH_AMERICAN, number, 0)?.[0] === number) return 1;
  if (digits === number.length) return digits <= 12 ? 0.4 : 0.2;
  return digits >= 9 && /^[0(]/.test(number) ? 0.9 : 0.6;
}

function normalise(number: string, { country }: ValueContext): string {
  const international = /^\(?(?:\+|00[1-9])/.test(number);
  if (!international && !country) return number;
  const { parsePhoneNumberFromString: parse, isSupportedCountry } = library();
  if (international) {
    const parsed = parse(`+${digitsOf(number.replace('(0)', '')).replace(/^00/, '')}`);
    return parsed?.isPossible() ? parsed.number : number;
  }
  const parsed = country && isSupportedCountry(country) ? parse(digitsOf(number), country) : undefined;
  // A number that is not valid there is from elsewhere, or lacks its area code.
  return parsed?.isValid() ? parsed.number : number;
}

function significant(number: string): string {
  return digitsOf(number.replace('(0)', '')).replace(/^0+/, '');
}

function digitsOf(number: string): string {
  return number.replace(/\D/g, '');
}
