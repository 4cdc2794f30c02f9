import { isRecord, type Json } from '../definition/record.js';
import { compiledAlone } from '../support/compiled-alone.js';
import { isBare, isWhole } from './bare.js';
import { CURRENCY_SIGNS, currencyOf, isAlsoWord } from './currencies.js';
import { defineValueType, readAsText, scalarOf, single } from './define.js';
import { clean, findNumerals, type Numeral, near, numberIn, withScale } from './numerals.js';
import { anyOf, matchAt } from './patterns.js';
import type { Found, ValueContext } from './value-type.js';

export type Money = { amount: number; currency: string | null };

const SIGN = `${anyOf(CURRENCY_SIGNS)}|[a-z]{3}`;
const BEFORE = new RegExp(
  `(?<=((?:(?<![\\p{L}\\d] ?)[-−])?)(?:(?<!\\p{L})([a-z]{2,3}) ?(?=[$£¥]))?((?:(?<!\\p{L})|(?=\\p{Sc}))(?:${SIGN}))(\\.?\\s?))`,
  'iuy',
);
const AFTER = new RegExp(`(?:[.,:][-–—]{1,2})?\\s?(${SIGN})(?:(?<=\\p{Sc})|(?!\\p{L}))`, 'iuy');
const CODE_AFTER = /\s?\(?([A-Z]{3})\b\)?/y;
/** `12€99`, as French shops print it. */
const CENTS_AFTER = /(?<=\d€)\d\d(?![\d.,]\d|\d)|(?<=\d\s?€)\s?\d\d$/y;
/** `12,-`, a round amount in much of Europe. */
const DASH_AFTER = /[.,:][-–—]{1,2}(?!\d)/y;
const SHORT_SCALE = /(?:(m|mm)|bn?)(?![\p{L}\d])/iuy;
const MINOR_UNIT = /\s?(?:¢|cents?\b)|(p)\b/y;
const THOUSANDS_AFTER = / ?[-–] ?\p{Sc}?(\d{1,3})k\b/iuy;
/** `($45.00)` alone in a cell is how accounts write a negative amount. */
const IN_BRACKETS = /^\(([^\s\d()]{0,3} ?\d[\d.,' ]*[^\s\d()]{0,3})\)$/;
/** `$12. 99` and `12, 99 €`, where the cents have an element of their own. */
const PARTED_CENTS = /^(\p{Sc}\s?[\d,.]*\d[.,]|[\d,.]*\d[.,](?= \d\d\s?\p{Sc}$)) (\d\d(?:\s?\p{Sc})?)$/u;
/** `$5.00-`, as statements print a debit, and `− $5.00`, as receipts print a discount. */
const LOOSE_MINUS = /^(?:\p{Sc}?[\d,.]+[.,]\d\d[-−](?: ?\p{Sc})?|− \p{Sc}[\d,.]+)$/u;
const FREE = /^(?:free|gratis|gratuit|kostenlos|gratuito)$/i;

export const money = defineValueType<Money>({
  name: 'Money',
  description: 'An amount of money.',
  output: {
    kind: 'object',
    parts: {
      amount: { scalar: 'Float', description: 'How much, in whole units such as dollars.' },
      currency: { scalar: 'String', description: 'The ISO 4217 code; null when the page does not tell.' },
    },
  },
  distinctness: 0.6,
  find,
  from,
  equal: (a, b, within) =>
    near(a.amount, b.amount, within) && (!a.currency || !b.currency || a.currency === b.currency),
  key: ({ amount }) => String(amount),
  compare: (a, b) => a.amount - b.amount,
  print: ({ amount, currency }) => (currency ? `${amount} ${currency}` : String(amount)),
});

function find(text: string, context: ValueContext): Found<Money>[] {
  if (FREE.test(text))
    return [{ value: { amount: 0, currency: assumed(context) }, start: 0, end: text.length, fit: 0.4 }];
  const [, units, cents] = PARTED_CENTS.exec(text) ?? [];
  if (units) return find(units + cents, context).map((amount) => ({ ...amount, end: text.length }));
  if (LOOSE_MINUS.test(text))
    return find(`-${text.replace(/[-−] ?/, '')}`, context).map((amount) => ({ ...amount, end: text.length }));
  const found: Found<Money>[] = [];
  for (const printed of findNumerals(text, context.locale)) {
    const taken = found.at(-1)?.end ?? 0;
    if (printed.start < taken) continue;
    const numeral = withScaleOfRange(text, withScale(text, printed));
    const amount =
      signFirst(text, numeral, taken, context) ?? signLast(text, numeral, context) ?? unsigned(text, numeral, context);
    if (amount) found.push(amount);
  }
  return found.map((amount, index) => withSignOfRange(amount, found[index + 1], text));
}

/** In `$50-60k`, the first amount is in thousands too. */
function withScaleOfRange(text: string, low: Numeral): Numeral {
  const high = low.value < 1000 ? matchAt(THOUSANDS_AFTER, text, low.end) : null;
  return high && low.value < Number(high[1]) ? { ...low, value: clean(low.value * 1000) } : low;
}

/** In `10–20 €`, the first amount has the sign of the second. */
function withSignOfRange(low: Found<Money>, high: Found<Money> | undefined, text: string): Found<Money> {
  const isRange =
    high?.fit === 1 &&
    low.fit < 1 &&
    low.value.amount < high.value.amount &&
    /^ ?[-–] ?\d$/.test(text.slice(low.end, high.start + 1));
  return isRange ? { ...low, value: { ...low.value, currency: high.value.currency }, fit: 1 } : low;
}

const signFirst = compiledAlone(
  (text: string, numeral: Numeral, taken: number, context: ValueContext): Found<Money> | undefined => {
    const [, minus = '', prefix = '', sign = '', gap = ''] = matchAt(BEFORE, text, numeral.start) ?? [];
    let currency = sign ? currencyOf(sign, context) : undefined;
    let start = numeral.start - gap.length - sign.length - minus.length;
    if (currency === undefined || start < taken) return undefined;
    const named =
      prefix && prefix === prefix.toUpperCase() && (currencyOf(prefix, context) ?? currencyOf(prefix + sign, context));
    if (named) [currency, start] = [named, Math.max(taken, text.lastIndexOf(prefix, start))];
    let { value: amount, end } = numeral;
    const scale = matchAt(SHORT_SCALE, text, end);
    if (scale) [amount, end] = [clean(amount * (scale[1] ? 1e6 : 1e9)), end + scale[0].length];
    const code = matchAt(CODE_AFTER, text, end);
    const coded =
      code?.[1] && !isAlsoWord(code[1]) && /^[$¥]|^kr/i.test(sign) ? currencyOf(code[1], context) : undefined;
    if (code && coded) [currency, end] = [coded, end + code[0].length];
    return { value: { amount: minus ? 0 - amount : amount, currency }, start, end, fit: fitOf(sign) };
  },
);

const signLast = compiledAlone(
  (text: string, { value, start, end }: Numeral, context: ValueContext): Found<Money> | undefined => {
    const match = matchAt(AFTER, text, end);
    const currency = match?.[1] ? currencyOf(match[1], context) : undefined;
    if (!match?.[1] || currency === undefined) return undefined;
    const signEnd = end + match[0].length;
    const cents = Number.isInteger(value) ? matchAt(CENTS_AFTER, text, signEnd) : null;
    if (cents)
      return {
        value: { amount: Number(`${value}.${cents[0].trim()}`), currency },
        start,
        end: signEnd + cents[0].length,
        fit: 1,
      };
    // In `2 $5` and `2 USD 5.00`, the sign belongs to the amount after it.
    if (
      /^(?:\d|\s\d[\d,]*[.,]\d\d(?!\s?[^\s\d]))/.test(text.slice(signEnd, signEnd + 16)) &&
      (Number.isInteger(value) || /^[A-Z]{3}$/.test(match[1]))
    )
      return undefined;
    return { value: { amount: value, currency }, start, end: signEnd, fit: fitOf(match[1]) };
  },
);

const unsigned = compiledAlone((text: string, numeral: Numeral, context: ValueContext): Found<Money> | undefined => {
  const { value: amount, start, end } = numeral;
  const minor = matchAt(MINOR_UNIT, text, end);
  if (minor && amount < 100) {
    const currency = minor[1] ? 'GBP' : (currencyOf('$', context) ?? null);
    return { value: { amount: clean(amount / 100), currency }, start, end: end + minor[0].length, fit: 0.6 };
  }
  const value = { amount, currency: assumed(context) };
  const dash = matchAt(DASH_AFTER, text, end);
  if (dash) return { value, start, end: end + dash[0].length, fit: 0.8 };
  if (!isBare(text, numeral)) return undefined;
  const hasCents = /[.,]\d\d$/.test(text.slice(start, end));
  return { value, start, end, fit: 0.25 + (hasCents ? 0.15 : 0) + (isWhole(text, numeral) ? 0.15 : 0) };
});

function from(data: Json, context: ValueContext): Money | null {
  const item = single(data);
  const written = isRecord(item) ? scalarOf(item.currency ?? item.priceCurrency ?? item.currencyCode) : null;
  const sign = typeof written === 'string' ? written.trim() : '';
  const stated = sign ? (currencyOf(sign.toUpperCase(), context) ?? null) : null;
  const inner = isRecord(item)
    ? (item.amount ??
      item.price ??
      item.lowPrice ??
      item.value ??
      item.minValue ??
      item.priceSpecification ??
      item._text ??
      item['@value'] ??
      null)
    : item;
  const known = stated ? { ...context, unit: stated } : context;
  if (inner !== null && typeof inner === 'object') return from(inner, known);
  const credit = typeof inner === 'string' ? IN_BRACKETS.exec(inner.trim())?.[1] : undefined;
  const credited = credit === undefined ? null : from(credit, known);
  if (credited) return { ...credited, amount: 0 - Math.abs(credited.amount) };
  const amount = numberIn(inner, context.locale);
  return amount === null ? readAsText(find, inner, known) : { amount, currency: assumed(known) };
}

function fitOf(sign: string): number {
  return isAlsoWord(sign) ? 0.5 : 1;
}

function assumed({ unit }: ValueContext): string | null {
  return unit && /^[A-Z]{3}$/.test(unit) ? unit : null;
}
