import { isRecord, type Json } from '../definition/record.js';
import { CURRENCY_SIGNS, currencyNamedAt, currencyOf, decimalsOf, isAlsoWord, localeOfCurrency } from './currencies.js';
import { defineValueType, readAsText, scalarOf, single } from './define.js';
import { WORD_END, WORD_START } from './languages.js';
import { isBare, isWhole } from './number.js';
import { clean, findNumerals, type Numeral, near, numberIn } from './numerals.js';
import { anyOf, anyOfBehind, matchAt } from './patterns.js';
import { isFormerPrice } from './price-changes.js';
import { withScale } from './scales.js';
import { withMinus } from './signs.js';
import type { FoundValue, ValueContext } from './value-type.js';

export type Money = { amount: number; currency: string | null };

const CODE = '[a-z]{3}';
const BEFORE = new RegExp(
  `(?<=(?:(?<!\\p{L})([a-z]{2,3}) ?(?=[$£¥]))?((?:${WORD_START}|(?=\\p{Sc}))(?:${anyOfBehind(CURRENCY_SIGNS)}|${CODE}))(\\.?\\s?))`,
  'iuy',
);
const AFTER = new RegExp(
  `(?:[.,:][-–—]{1,2})?\\s?(?:de |d['’]|di |of )?(${anyOf(CURRENCY_SIGNS)}|${CODE})(?:(?<=\\p{Sc})|${WORD_END})`,
  'iuy',
);
/** A dash between a currency's letters and the figure, as in `CHF-45.10`. `USD-45` may be a code. */
const INNER_MINUS = /(?<=\p{L}[-−])(?=[\d.,'’]+[.,]\d\d(?!\d))/uy;
const WORD_THEN_SIGN = / ?\p{L}{1,12}\.?(?= ?(?:\p{Sc}|[A-Z]{2,3}\b|zł|Kč|Ft|kr|đ))/uy;
/** Thousands or millions, as reports join them to a currency: `TEUR`, `mkr`. */
const SCALED_CODE = /\s?([kKtTmM])(kr|EUR|USD|CHF|SEK|NOK|DKK|PLN)(?!\p{L})/uy;
const THREE_DECIMALS = /(?<![\d.,])([1-9]\d{0,2})([.,])(\d{3})$/;
const CODE_AFTER = /\s?\(?([A-Z]{3})\b\)?/y;
/** `12€99`, as French shops print it. */
const CENTS_AFTER = /(?<=\d€)\d\d(?![\d.,]\d|\d)|(?<=\d\s?€)\s?\d\d$/y;
/** `12,-`, a round amount in much of Europe. */
const DASH_AFTER = /[.,:][-–—]{1,2}(?!\d)/y;
const MINOR_UNIT = /\s?(?:¢|cents?\b)|(p)\b/y;
const RANGE_END = / ?(?:[-–~〜～]|to|a|à|bis) ?\p{Sc}?(?=\d)/uy;
/** `($45.00)` alone in a cell is how accounts write a negative amount. */
const IN_BRACKETS = /^\(([^\s\d()]{0,3} ?\d[\d.,' ]*[^\s\d()]{0,3})\)$/;
/** `$12. 99` and `12, 99 €`, where the cents have an element of their own. */
const PARTED_CENTS = /^(\p{Sc}\s?[\d,.]*\d[.,]|[\d,.]*\d[.,](?= \d\d\s?\p{Sc}$)) (\d\d(?:\s?\p{Sc})?)$/u;
/** What schema.org calls the prices that are not the one to pay. */
const OTHER_PRICE = /(?:List|Strikethrough|Invoice|MinimumAdvertised|Regular)Price$|M?SRP$/i;
const FREE = /^(?:free|gratis|gratuit|kostenlos|gratuito)$/i;

export const money = defineValueType<Money>({
  name: 'Money',
  description: 'An amount of money.',
  example: '19.99 EUR',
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
  // "Free" names no currency, and needs none.
  group: ({ amount, currency }) => currency ?? (amount === 0 ? undefined : 'no stated currency'),
  print: ({ amount, currency }) => (currency ? `${amount} ${currency}` : String(amount)),
});

function find(text: string, context: ValueContext): FoundValue<Money>[] {
  if (FREE.test(text))
    return [{ value: { amount: 0, currency: assumed(context) }, start: 0, end: text.length, fit: 0.4 }];
  const [, units, cents] = PARTED_CENTS.exec(text) ?? [];
  if (units) return find(units + cents, context).map((amount) => ({ ...amount, end: text.length }));
  const found: FoundValue<Money>[] = [];
  const numerals = findNumerals(text, context.locale);
  for (const [index, numeral] of numerals.entries()) {
    const taken = found.at(-1)?.end ?? 0;
    if (numeral.start < taken) continue;
    const figure = { text, numeral, next: numerals[index + 1], context };
    const amount = signFirst(figure, taken) ?? signLast(figure) ?? unsigned(figure);
    if (amount) found.push(withOuterMinus(text, amount, taken, context));
  }
  if (found.length < 2) return found;
  return found.map((amount, index) =>
    asFormer(withSignOfRange(amount, found[index + 1], text), found[index + 1], text),
  );
}

/** A figure in its text, and the one after it. */
interface Figure {
  text: string;
  numeral: Numeral;
  next: Numeral | undefined;
  context: ValueContext;
}

/** A minus may stand outside the currency: `-$45.10`, `45,10 €-`. */
function withOuterMinus(
  text: string,
  found: FoundValue<Money>,
  taken: number,
  { locale }: ValueContext,
): FoundValue<Money> {
  const { amount, currency } = found.value;
  const place = amount > 0 ? withMinus(text, found, locale) : undefined;
  // After another amount, the dash is that of a range.
  if (!place || (taken > 0 && place.start <= taken + 1)) return found;
  return { value: { amount: 0 - amount, currency }, start: place.start, end: place.end, fit: found.fit };
}

function asFormer(first: FoundValue<Money>, second: FoundValue<Money> | undefined, text: string): FoundValue<Money> {
  if (!second || Math.max(first.fit, second.fit) < 1 || second.fit < 0.4) return first;
  const [before, between] = [
    text.slice(Math.max(0, first.start - 24), first.start),
    text.slice(first.end, second.start),
  ];
  return isFormerPrice(before, between, first.value.amount, second.value.amount)
    ? { ...first, fit: Math.min(first.fit, second.fit - 0.05), isFormer: true }
    : first;
}

/** The figure with its scale. In `$50-60k`, the first amount has that of the second. */
function scaled({ text, numeral, next, context: { locale } }: Figure, currency: string | null | undefined): Numeral {
  const options = {
    locale,
    currency: currency === undefined ? undefined : { home: currency ? localeOfCurrency(currency) : undefined },
  };
  const own = withScale(text, numeral, options);
  const gap = own === numeral && next && numeral.value < next.value ? matchAt(RANGE_END, text, numeral.end) : null;
  if (!next || !gap || numeral.end + gap[0].length !== next.start) return own;
  const scale = withScale(text, next, options).value / next.value;
  return scale >= 1000 ? { ...numeral, value: clean(numeral.value * scale) } : own;
}

/**
 * Three digits after a mark are thousands, whatever the locale says, unless the amount could be that fine: `Rp 365.000`
 * and `612.750 €`, but not `1.859 €` for a litre, a share at `$12.345`, or dinars.
 */
function inThousands(text: string, { value, start, end }: Numeral, currency: string | null, signEnd: number): number {
  const [, head, mark, tail] =
    Math.abs(value) < 1000 && end - start > 4 ? (THREE_DECIMALS.exec(text.slice(start, end)) ?? []) : [];
  if (!head || !tail) return value;
  const decimals = currency ? decimalsOf(currency) : 2;
  const isRate = /^ ?\//.test(text.slice(signEnd, signEnd + 2));
  const isShare = mark === '.' && /^(?:USD|GBP|CAD|AUD)$/.test(currency ?? 'USD');
  const isForeign = mark === ',' && /^(?:USD|GBP)$/.test(currency ?? 'USD');
  const isLikely = tail.endsWith('00') || (!isRate && (isForeign || (head.length > 1 && !isShare)));
  return decimals === 0 || (decimals === 2 && isLikely) ? Math.sign(value) * Number(head + tail) : value;
}

/** In `10–20 €`, the first amount has the sign of the second. */
function withSignOfRange(low: FoundValue<Money>, high: FoundValue<Money> | undefined, text: string): FoundValue<Money> {
  const isRange =
    high?.fit === 1 &&
    low.fit < 1 &&
    low.value.amount < high.value.amount &&
    /^ ?[-–] ?\d$/.test(text.slice(low.end, high.start + 1));
  return isRange ? { ...low, value: { ...low.value, currency: high.value.currency }, fit: 1 } : low;
}

function signFirst(figure: Figure, taken: number): FoundValue<Money> | undefined {
  const { text, numeral, context } = figure;
  const minus = text[numeral.start - 1] !== ' ' && matchAt(INNER_MINUS, text, numeral.start) ? 1 : 0;
  const [, prefix = '', sign = '', gap = ''] = matchAt(BEFORE, text, numeral.start - minus) ?? [];
  let currency = sign ? currencyOf(sign, context) : undefined;
  let start = numeral.start - minus - gap.length - sign.length;
  if (currency === undefined || start < taken) return undefined;
  const named =
    prefix && prefix === prefix.toUpperCase() && (currencyOf(prefix, context) ?? currencyOf(prefix + sign, context));
  if (named) [currency, start] = [named, Math.max(taken, text.lastIndexOf(prefix, start))];
  const whole = scaled(figure, currency);
  let { end } = whole;
  // In Japan, a dash closes an amount.
  if (/[¥￥]/.test(sign) && text[end] === '-' && end + 1 === text.length) end++;
  const code = matchAt(CODE_AFTER, text, end);
  const coded = code?.[1] && !isAlsoWord(code[1]) && /^[$¥]|^kr/i.test(sign) ? currencyOf(code[1], context) : undefined;
  if (code && coded) [currency, end] = [coded, end + code[0].length];
  const amount = whole === numeral ? inThousands(text, numeral, currency, end) : whole.value;
  return { value: { amount: minus ? 0 - amount : amount, currency }, start, end, fit: fitOf(sign) };
}

/** The currency that is printed at this place. */
function signAt(text: string, index: number, context: ValueContext) {
  const [fused, letter = '', code = ''] = matchAt(SCALED_CODE, text, index) ?? [];
  const scale = /m/i.test(letter) ? 1e6 : 1e3;
  if (fused) return { sign: code, currency: currencyOf(code, context) ?? null, end: index + fused.length, scale };
  const match = matchAt(AFTER, text, index);
  const currency = match?.[1] ? currencyOf(match[1], context) : undefined;
  if (match?.[1] && currency !== undefined) return { sign: match[1], currency, end: index + match[0].length, scale: 1 };
  const named = /\p{L}/u.test(text.slice(index, index + 2)) ? currencyNamedAt(text, index, context) : undefined;
  return named && { sign: '', scale: 1, ...named };
}

/** The scale may be a word of the currency's home, which is not known until the currency is: `2,5 jt IDR`. */
function signAfterScale(figure: Figure) {
  const { text, numeral, context } = figure;
  const { end } = scaled(figure, null);
  if (end > numeral.end) return signAt(text, end, context);
  const word = matchAt(WORD_THEN_SIGN, text, end)?.[0];
  const found = word ? signAt(text, end + word.length, context) : undefined;
  return found && scaled(figure, found.currency).end > end ? found : undefined;
}

function signLast(figure: Figure): FoundValue<Money> | undefined {
  const { text, numeral, context } = figure;
  const next = signAt(text, numeral.end, context);
  const found = next ?? signAfterScale(figure);
  if (!found) return undefined;
  const { sign, currency, end: signEnd } = found;
  const { start } = numeral;
  const isPlain = next?.scale === 1;
  const value = isPlain
    ? inThousands(text, numeral, currency, signEnd)
    : clean(next ? numeral.value * next.scale : scaled(figure, currency).value);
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
    (Number.isInteger(value) || /^[A-Z]{3}$/.test(sign))
  )
    return undefined;
  return { value: { amount: value, currency }, start, end: signEnd, fit: fitOf(sign) };
}

function unsigned(figure: Figure): FoundValue<Money> | undefined {
  const { text, context } = figure;
  const numeral = scaled(figure, assumed(context) ?? undefined);
  const { value: amount, start, end } = numeral;
  const minor = matchAt(MINOR_UNIT, text, end);
  if (minor && amount < 100) {
    const currency = minor[1] ? 'GBP' : (currencyOf('$', context) ?? null);
    return { value: { amount: clean(amount / 100), currency }, start, end: end + minor[0].length, fit: 0.6 };
  }
  const currency = assumed(context);
  const isPlain = currency && numeral === figure.numeral && decimalsOf(currency) === 0;
  const value = { amount: isPlain ? inThousands(text, numeral, currency, end) : amount, currency };
  const dash = matchAt(DASH_AFTER, text, end);
  if (dash) return { value, start, end: end + dash[0].length, fit: 0.8 };
  if (!isBare(text, numeral)) return undefined;
  const hasCents = /[.,]\d\d$/.test(text.slice(start, end));
  return { value, start, end, fit: 0.25 + (hasCents ? 0.15 : 0) + (isWhole(text, numeral) ? 0.15 : 0) };
}

function from(data: Json, context: ValueContext): Money | null {
  const item = single(Array.isArray(data) ? (data.find((one) => !isOtherPrice(one)) ?? data) : data);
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

/** Whether a price specification is a list price, or one for members alone. */
export function isOtherPrice(data: Json): boolean {
  return isRecord(data) && (OTHER_PRICE.test(String(scalarOf(data.priceType) ?? '')) || 'validForMemberTier' in data);
}

function fitOf(sign: string): number {
  return isAlsoWord(sign) ? 0.5 : 1;
}

function assumed({ unit }: ValueContext): string | null {
  return unit && /^[A-Z]{3}$/.test(unit) ? unit : null;
}
