// Candidates that a page states for programs: in its embedded things, its <meta> values, its title and its address.
import type { ValueField } from '../../definition/model.js';
import { type DataRecord, isRecord, type Json } from '../../definition/record.js';
import { once, type PageContext, takesAnyText } from '../../locate/context.js';
import { plainName, textsAt, valuesAt } from '../../locate/text/data.js';
import { meaningOf } from '../../locate/text/meaning.js';
import { readText } from '../../locate/text/read-value.js';
import { propertiesOn, type ThingProperty } from '../../locate/text/things.js';
import { titleOf } from '../../locate/text/title.js';
import { append } from '../../support/lists.js';
import { type Candidate, candidateOf, type Stated } from './candidate.js';
import { inData } from './in-data.js';
import type { Target } from './target.js';

const NAMING_PROPERTIES = ['name', 'headline', 'title'];

type WantedProperty = Pick<Stated, 'by' | 'rank'> & { path: string };

export function stated(target: Target, context: PageContext): Candidate[] {
  if (target.inItem) return [];
  const wanted = propertiesFor(target.field, context);
  const own = target.record ? [] : [...inTitle(target.field, context), ...inAddress(target.field, context)];
  return [...inThings(target, wanted, context), ...inMeta(target, wanted, context), ...own];
}

/** The properties that could hold a field, in lower case. */
function propertiesFor(field: ValueField, context: PageContext): WantedProperty[] {
  const { properties } = meaningOf(field, context);
  const lists = {
    asked: field.schemaOrg,
    glossary: field.heading && takesAnyText(field) ? NAMING_PROPERTIES : properties,
    name: [field.name, ...field.labels].map(plainName),
  };
  const wanted = new Map<string, WantedProperty>();
  for (const [by, paths] of Object.entries(lists) as [Stated['by'], string[]][])
    for (const [rank, path] of paths.map((each) => each.toLowerCase()).entries())
      if (!wanted.has(path)) wanted.set(path, { path, by, rank });
  return [...wanted.values()];
}

function inThings({ field, record }: Target, wanted: WantedProperty[], context: PageContext): Candidate[] {
  const { byPath, byLastName, captioned } = propertyIndex(context);
  const found = new Map<ThingProperty, WantedProperty>();
  const add = (properties: ThingProperty[] | undefined, one: WantedProperty) => {
    for (const property of properties ?? []) if (!found.has(property)) found.set(property, one);
  };
  for (const one of wanted)
    for (const prefix of record?.schemaOrg.map((path) => `${path.toLowerCase()}.`) ?? [''])
      add(byPath.get(prefix + one.path), one);
  // A nested record may only gather properties that the thing has itself. A name would be the thing's own, though.
  for (const one of field.heading || field.schemaOrg.includes('name') ? [] : wanted)
    add((record ? byPath : byLastName).get(one.path), { ...one, by: 'name' });
  for (const label of field.labels) add(captioned.get(label.toLowerCase()), { path: label, by: 'asked', rank: 0 });
  return [...found].flatMap(([{ thing, path, values }, { by, rank }]) =>
    inData(
      field,
      values,
      'schemaOrg',
      path,
      { source: 'thing', thing, by, rank, depth: path.split('.').length },
      context,
    ),
  );
}

const propertyIndex = once((context) => {
  const [byPath, byLastName, captioned] = [0, 1, 2].map(() => new Map<string, ThingProperty[]>()) as [
    Index,
    Index,
    Index,
  ];
  for (const property of propertiesOn(context)) {
    const path = property.path.toLowerCase();
    append(byPath, path, property);
    append(byLastName, path.slice(path.lastIndexOf('.') + 1), property);
    // schema.org's `additionalProperty` holds what its vocabulary has no word for, each under a caption.
    for (const value of path === 'additionalproperty' ? property.values.filter(isRecord) : []) {
      const { name: _, ...rest } = value;
      const [caption = ''] = textsAt(value, 'name');
      if (valuesAt(value, 'value').length > 0)
        append(captioned, caption.toLowerCase(), { ...property, path: caption, values: [rest] });
    }
  }
  return { byPath, byLastName, captioned };
});

type Index = Map<string, ThingProperty[]>;

/** Open Graph's words for schema.org's properties. */
const OPEN_GRAPH = new Map(
  Object.entries({
    phonenumber: 'telephone',
    publishedtime: 'datepublished',
    modifiedtime: 'datemodified',
    streetaddress: 'street',
    locality: 'city',
    countryname: 'country',
  }),
);
/** An address comes in parts, each under its own name. */
const ADDRESS_PARTS = ['street', 'city', 'region', 'postalCode', 'country'];
/** These speak of the site, or of its apps and players. */
const OTHER_NAMESPACES = /^(?:al|fb|twitter|msapplication|og:(?:image|video|audio))[:-]/;

function inMeta({ field, record }: Target, wanted: WantedProperty[], context: PageContext): Candidate[] {
  const { byName, byLastName } = metaIndex(context);
  const found = new Map<Json[], WantedProperty>();
  for (const one of wanted) {
    const whole = one.path.includes(':') || !record ? byName.get(one.path) : undefined;
    if (whole && !found.has(whole)) found.set(whole, one);
  }
  // Titles come wrapped in the site's name, and are offered in their parts.
  for (const one of record || field.heading ? [] : wanted) {
    const path = plainName(one.path.split(/[.:]/).at(-1) ?? '');
    for (const values of byLastName.get(path) ?? [])
      if (!found.has(values)) found.set(values, { ...one, path, by: 'name' });
  }
  const parts = ADDRESS_PARTS.map((part) => [part, byLastName.get(part.toLowerCase())?.[0]?.[0] ?? null] as const);
  if (field.is === 'Address' && parts[0]?.[1])
    found.set([Object.fromEntries(parts)], { path: 'address', by: 'name', rank: 0 });
  return [...found].flatMap(([values, { path, by, rank }]) =>
    inData(field, values, 'openGraph', path, { source: 'meta', by, rank, depth: 1 }, context),
  );
}

const metaIndex = once(({ page }) => {
  const { meta } = page.embedded;
  const [byName, byLastName] = [new Map<string, Json[]>(meta), new Map<string, Json[][]>()];
  for (const [name, texts] of meta) {
    // An amount and its currency are one value, as are a measure and its units.
    const whole = /^(.+:.+):(?:amount|value)$/.exec(name)?.[1];
    const sign = (part: string) => meta.get(`${whole}:${part}`)?.[0] ?? null;
    const values: Json[] = whole
      ? texts.map((value): DataRecord => ({ value, currency: sign('currency'), unit: sign('units') }))
      : texts;
    if (whole) byName.set(whole, values).set(name, values);
    const last = plainName((whole ?? name).split(/[:.]/).at(-1) ?? '');
    if (!OTHER_NAMESPACES.test(name)) append(byLastName, OPEN_GRAPH.get(last) ?? last, values);
  }
  return { byName, byLastName };
});

function inText(field: ValueField, texts: string[], source: 'title' | 'address', context: PageContext): Candidate[] {
  return texts.flatMap((text, order) => {
    const [found] = readText(field, text, context);
    if (!found) return [];
    const stated: Stated = { source, by: 'name', rank: 0, depth: 1, order, count: texts.length };
    const value = field.list ? [found.value] : found.value;
    const locator = source === 'title' ? 'heading' : 'url';
    return candidateOf({ value, text: text.slice(found.start, found.end), fit: found.fit, locator, stated });
  });
}

/** A title names the page's thing, and may name who made it or whose site this is. */
function inTitle(field: ValueField, context: PageContext): Candidate[] {
  const { parts, site, wholes } = titleOf(context);
  const { kind } = meaningOf(field, context);
  const names = context.page.embedded.meta.get('og:site_name') ?? [];
  const isNamed =
    takesAnyText(field) && (kind === 'person' || kind === 'organisation' || field.schemaOrg.includes('name'));
  const texts =
    field.heading || isNamed ? [...parts.flat(), ...(field.heading ? wholes : []), site ?? [], names].flat() : [];
  return inText(field, [...new Set(texts)], 'title', context);
}

/** A run of letters and digits with enough digits to be a key, and no word. `p` or `id` before a number only says so. */
const CODE = /(?<![a-z\d])(?:p|id|sku|item)?(\d{5,20}|(?=(?:[a-z]*\d){2})(?=\d*[a-z])[a-z\d]{7,24})(?![a-z\d])/gi;
const KEY_PARAMETER = /(?:^|_|[a-z](?=Id|ID|Sku))(?:id|sku|pid|item|code)$|^p$/i;
const DATE = /(?<!\d)((?:19|20)\d\d)([/-]?)([01]\d)\2([0-3]\d)(?!\d)/g;

/** The date in the page's address, or its keys for a field that has schema.org's `identifier` among its properties. */
function inAddress(field: ValueField, context: PageContext): Candidate[] {
  const address = titleOf(context).address;
  if (address && field.is === 'Date')
    return inText(
      field,
      [...address.pathname.matchAll(DATE)].map(([, year, , month, day]) => `${year}-${month}-${day}`),
      'address',
      context,
    );
  if (!address || !field.schemaOrg.includes('identifier')) return [];
  const keyed = [...address.searchParams].filter(([name]) => KEY_PARAMETER.test(name) && !name.startsWith('utm'));
  const codes = [address.pathname.replace(/%[\da-f]{2}/gi, ' '), ...keyed.map(([, value]) => value)].flatMap((part) =>
    [...part.matchAll(CODE)].map(([, code = '']) => code),
  );
  return inText(field, codes.reverse(), 'address', context);
}
