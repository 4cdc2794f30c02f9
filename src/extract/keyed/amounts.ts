// Amounts of money in a program's data, which are often counted in cents.
import type { ValueField } from '../../definition/model.js';
import { isRecord, type Json } from '../../definition/record.js';
import { once, type PageContext } from '../../locate/context.js';
import { PRICE_NOW, wordsOfKey } from '../../locate/json/key-words.js';
import { childrenOf, isObject, type JsonNode } from '../../locate/json/tree.js';
import { meaningOf } from '../../locate/text/meaning.js';
import { readStated } from '../candidates/in-data.js';

/** How an amount is to be read. */
export interface Amount {
  at: JsonNode;
  currency?: JsonNode;
  /** 100 for cents. */
  divisor: number;
  /** A whole number that nothing shows to be in cents, or not to be. */
  isDoubtful: boolean;
}

const HOLDS_AMOUNT =
  /^(?:centamount|(?:amount|value|price)(?:in)?(?:cent|minor)?|cent|gross|raw|regular(?:price)?|min(?:imum)?(?:variant)?(?:price|value)?|lowprice|formatted\w*|display\w*|text)$/;
const CURRENCY = /^(?:price|salary)?currency(?:code|iso|isocode)?$/;
const IN_CENTS = new Set(['cent', 'minor', 'pence', 'penny', 'subunit']);
const DIGITS = /^(?:fractiondigit|precision|decimal|decimalplace|exponent|scale|currencyminorunit)$/;
const PRINTED = new Set(['formatted', 'display', 'text', 'string', 'label', 'pretty']);
/** A widespread shop system writes these beside whole numbers, which are then cents. */
const KEYS_OF_CENTS = ['compare_at_price', 'price_varies'];
/** Only shops and tills count in cents. */
const IN_UNITS = ['salary', 'rent', 'deposit', 'estimatedValue'];
const DEEPEST = 4;

const keyOf = ({ key }: JsonNode): string => wordsOfKey(String(key)).join('');

/** The amount under a key: `19.99`, `"€19.99"`, `{ current: { centAmount: 1999, currencyCode: "EUR" } }`. */
export function amountAt(start: JsonNode, field: ValueField, context: PageContext): Amount | undefined {
  const at = figureIn(start, 0);
  if (!at) return undefined;
  const currency = currencyNear(at);
  const figure = String(at.data);
  const plain = { at, currency, divisor: 1, isDoubtful: false };
  if (!/^\d+$/.test(figure)) return plain;
  const siblings = at.parent ? childrenOf(at.parent) : [];
  const printed = printedBeside(at, siblings, Number(figure), field, context);
  if (printed) return { ...plain, at: printed };
  const digits = siblings.find((one) => DIGITS.test(keyOf(one)) && /^[0-6]$/.test(String(one.data)))?.data;
  const divisor = siblings.find(({ key, data }) => key === 'divisor' && Number(data) >= 1)?.data;
  if (digits !== undefined || divisor) return { ...plain, divisor: Number(divisor ?? 10 ** Number(digits)) };
  const cents = 10 ** digitsOf(currency?.data);
  const holder = at.parent?.data;
  const saysCents =
    [at, start].some(({ key }) => wordsOfKey(String(key)).some((word) => IN_CENTS.has(word))) ||
    (typeof at.data === 'number' && isRecord(holder) && KEYS_OF_CENTS.some((key) => key in holder));
  if (saysCents) return { ...plain, divisor: cents };
  if (cents === 1 || figure.length < 3) return plain;
  const shown = figuresShown(context);
  if (shown.has(Number(figure))) return plain;
  if (shown.has(Number(figure) / cents) && figure.length > 3) return { ...plain, divisor: cents };
  return { ...plain, isDoubtful: !IN_UNITS.includes(meaningOf(field, context).ids[0] ?? '') };
}

export function valueOfAmount({ at, currency, divisor }: Amount, field: ValueField, context: PageContext): Json {
  const amount = divisor === 1 ? at.data : Number(at.data) / divisor;
  return readStated(field, { amount, currency: currency?.data ?? statedCurrency(context) }, context);
}

function figureIn(at: JsonNode, depth: number): JsonNode | undefined {
  if (typeof at.data !== 'object') return typeof at.data === 'boolean' ? undefined : at;
  const children = childrenOf(at);
  // Several prices in a list are those of several things, or of several kinds.
  const ordered = !isObject(at)
    ? children.slice(0, Number(children.length === 1))
    : [PRICE_NOW, HOLDS_AMOUNT].flatMap((name) => children.filter((one) => name.test(keyOf(one)) && one.data !== 0));
  for (const child of depth < DEEPEST ? ordered : []) {
    const found = figureIn(child, depth + 1);
    if (found) return found;
  }
  return undefined;
}

/** Beside the amount, or else beside the nearest of its holders that has one. */
export function currencyNear({ parent }: JsonNode): JsonNode | undefined {
  if (!parent) return undefined;
  if (!currencies.has(parent)) currencies.set(parent, currencyIn(parent) ?? currencyNear(parent));
  return currencies.get(parent);
}

/** By holder, which all the rows of a list share. */
const currencies = new WeakMap<JsonNode, JsonNode | undefined>();

function currencyIn(holder: JsonNode): JsonNode | undefined {
  const named =
    isObject(holder) &&
    childrenOf(holder).find((one) => /currency/i.test(String(one.key)) && CURRENCY.test(keyOf(one)));
  const codes = named ? [named, ...childrenOf(named)] : [];
  return codes.find(({ data }) => typeof data === 'string' && /^\D{1,3}$/.test(data));
}

/** A sale price may be kept while there is no sale. */
export function isInForce({ data, parent }: JsonNode): boolean {
  return (parent ? childrenOf(parent) : []).every((other) => {
    const key = keyOf(other);
    return (
      !(/^(?:is)?onsale$/.test(key) && other.data === false) && !(key === 'price' && Number(other.data) < Number(data))
    );
  });
}

/** The same amount as the page would print it, which settles its scale and its currency. */
function printedBeside(at: JsonNode, siblings: JsonNode[], figure: number, field: ValueField, context: PageContext) {
  return siblings.find(({ key, data }) => {
    if (typeof data !== 'string' || key === at.key || !wordsOfKey(String(key)).some((word) => PRINTED.has(word)))
      return false;
    const money = readStated(field, data, context);
    return isRecord(money) && [1, 100].some((scale) => Math.round(Number(money.amount) * scale) === figure);
  });
}

const digitsByCurrency = new Map<string, number>();

function digitsOf(currency: Json | undefined): number {
  if (typeof currency !== 'string' || !/^[a-z]{3}$/i.test(currency)) return 2;
  const digits =
    digitsByCurrency.get(currency) ??
    new Intl.NumberFormat('en', { style: 'currency', currency }).resolvedOptions().maximumFractionDigits ??
    2;
  digitsByCurrency.set(currency, digits);
  return digits;
}

const statedCurrency = ({ page: { embedded } }: PageContext): Json =>
  (embedded.meta.get('product:price:currency') ?? embedded.meta.get('og:price:currency'))?.[0] ?? null;

/** The amounts that the page prints or states in `<meta>`: figures with cents, or next to a currency's sign. */
const figuresShown = once(({ page }): Set<number> => {
  const text = [page.title, ...page.boxes.map((box) => box.text), ...[...page.embedded.meta.values()].flat()].join(
    '\n',
  );
  const figures = text.matchAll(
    /(\p{Sc} ?)?(?<![\d.,])(\d{1,3}(?:[., ]\d{3}){1,3}|\d{1,12})(?:[.,](\d\d))?(?!\d)( ?\p{Sc})?/gu,
  );
  return new Set(
    [...figures].flatMap(([, before, whole = '', cents, after]) =>
      before || after || cents ? Number(`${whole.replace(/\D/g, '')}.${cents ?? 0}`) : [],
    ),
  );
});
