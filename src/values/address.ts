import { type DataRecord, isRecord, type Json } from '../definition/record.js';
import { defineValueType, scalarOf, single, withoutOverlaps } from './define.js';
import { fold, tidy } from './fold.js';
import { type Locality, readLocality } from './locality.js';
import { allMatches } from './patterns.js';
import { countryNamed, STATE } from './regions.js';
import { findStreets, streetParts } from './streets.js';
import type { FoundValue, ValueContext } from './value-type.js';

export type Address = { text: string; street: string | null } & Locality;

const TOWN_AND_STATE = new RegExp(
  `(?<![\\p{L}.])(?:\\p{Lu}[\\p{L}'’.-]{1,30} ){0,2}\\p{Lu}[\\p{L}'’-]{1,30}, ?(?:${STATE})(?!\\p{L})`,
  'gu',
);
/** Under a label, a short text with a name and a number is an address in a form that is not known here. */
const UNKNOWN_FORM = /^(?=.*\p{L}{3})(?=.*(?:\d|, ))[^:@$€£%!?]{6,120}$/u;
const NO_PARTS = { street: null, city: null, region: null, postalCode: null, country: null };
const part = (description: string) => ({ scalar: 'String', description }) as const;

export const address = defineValueType<Address>({
  name: 'Address',
  description: 'A postal address.',
  example: '41 Tanner Street, Boston, MA 02110',
  output: {
    kind: 'object',
    parts: {
      text: part('The whole address, as printed.'),
      street: part('The street and house number.'),
      city: part('The town.'),
      region: part('The state or province.'),
      postalCode: part('The postal code.'),
      country: part('The ISO alpha-2 code.'),
    },
  },
  distinctness: 0.8,
  find,
  from,
  equal(a, b) {
    if (!a.street || !b.street) return fold(a.text) === fold(b.text);
    const [x, y] = [streetParts(a.street), streetParts(b.street)];
    // Where houses have two numbers, as in `731/35`, many sources give one.
    const [fewer = [], more = []] = [x.numbers, y.numbers].sort((p, q) => p.length - q.length);
    const sameHouse = fewer.length > 0 ? fewer.every((number) => more.includes(number)) : more.length === 0;
    return x.name === y.name && sameHouse && (!x.kind || !y.kind || x.kind === y.kind);
  },
  key: ({ street, text }) => (street ? streetParts(street).name : fold(text)),
  print: ({ text }) => text,
});

function find(text: string, { locale }: ValueContext): FoundValue<Address>[] {
  const found: FoundValue<Address>[] = [];
  const add = (start: number, streetEnd: number, least: number) => {
    const { end, ...locality } = readLocality(text, streetEnd, locale);
    const value = { text: text.slice(start, end), street: text.slice(start, streetEnd) || null, ...locality };
    const fit = least + (locality.city ? 0.1 : 0) + (locality.postalCode ? 0.2 : 0);
    found.push({ value, start, end, fit: Math.min(1, fit) });
  };
  if (/\d|^One /.test(text)) for (const { start, end, fit } of findStreets(text)) add(start, end, fit);
  if (text.includes(',')) for (const { index } of allMatches(TOWN_AND_STATE, text)) add(index, index, 0.3);
  if (found.length > 0 || !UNKNOWN_FORM.test(text)) return withoutOverlaps(found);
  return [{ value: guessParts(text, locale), start: 0, end: text.length, fit: 0.3 }];
}

/** The first part is the street if it has a house number. */
function guessParts(text: string, locale: string): Address {
  const [first = ''] = text.split(',', 1);
  const street = /\p{L}{2}/u.test(first) && /(?<!\d)\d{1,3}(?!\d)|^\d+ .* /.test(first) ? first : null;
  const { end, ...locality } = readLocality(text, street?.length ?? 0, locale);
  const sure = end === text.length && (street ?? locality.postalCode ?? locality.country) !== null;
  return { text, ...NO_PARTS, street, ...(sure && locality) };
}

function from(data: Json, context: ValueContext): Address | null {
  const item = single(data);
  if (isRecord(item)) return fromParts(item, context);
  const text = typeof item === 'string' ? tidy(item.trim().replace(/,?[ \t]*\n\s*/g, ', ')) : '';
  if (!/\p{L}/u.test(text)) return null;
  const cased = text === text.toLowerCase() ? capitalised(text) : text;
  return { ...(find(cased, context)[0]?.value ?? guessParts(text, context.locale)), text };
}

/** People type an argument in lower case, and the forms of addresses rest on capitals. */
function capitalised(text: string): string {
  return text.replace(/(?<![\p{L}\d'’])\p{L}|(?<=, \p{L})\p{L}(?= \d{5}|$)/gu, (letter) => letter.toUpperCase());
}

/** From a record's own parts, or those of schema.org's PostalAddress. */
function fromParts(data: DataRecord, context: ValueContext): Address | null {
  const read = (...names: string[]) =>
    names.map((name) => tidy(String(scalarOf(data[name]) ?? ''))).find(Boolean) ?? null;
  const street = Array.isArray(data.streetAddress)
    ? data.streetAddress.map(scalarOf).join(', ')
    : read('street', 'streetAddress');
  const [city, region] = [read('city', 'addressLocality'), read('region', 'addressRegion')];
  const [postalCode, country] = [read('postalCode', 'postcode'), read('country', 'addressCountry')];
  const whole = [street, city, [region, postalCode].filter(Boolean).join(' '), country].filter(Boolean).join(', ');
  const text = read('text') ?? whole;
  if (!text) return from(data.address ?? scalarOf(data), context);
  // Sources often put the whole address where the street belongs.
  const parsed = street && city ? null : from(read('text') ?? street, context);
  return {
    text,
    street: (street?.includes(',') && parsed?.street) || street || (parsed?.street ?? null),
    city: city ?? parsed?.city ?? null,
    region: region ?? parsed?.region ?? null,
    postalCode: postalCode ?? parsed?.postalCode ?? null,
    country: (country ? countryCode(country, context.locale) : parsed?.country) ?? null,
  };
}

function countryCode(written: string, locale: string): string | undefined {
  return /^(?!uk)[a-z]{2}$/i.test(written) ? written.toUpperCase() : countryNamed(written, locale);
}
