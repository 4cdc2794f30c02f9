import type { ValueField } from '../../definition/model.js';
import type { DataRecord, Json } from '../../definition/record.js';
import type { Candidate } from '../candidate.js';
import { type Context, once, oncePerField } from '../context.js';
import { plainName } from '../embedded/properties.js';
import { offersOf } from '../embedded/read-property.js';
import { describesSubject } from '../standing.js';
import { titleOf } from '../title.js';
import { embedded as weights } from '../weights/unprinted.js';

/** Open Graph's words for schema.org's properties. */
const OPEN_GRAPH: Record<string, string> = {
  name: 'title',
  headline: 'title',
  telephone: 'phonenumber',
  datepublished: 'publishedtime',
  datemodified: 'modifiedtime',
  streetaddress: 'street',
  locality: 'city',
  countryname: 'country',
};
/** Values that Open Graph gives in parts, each under its own name. */
const PARTS: Record<string, string[]> = { Address: ['street', 'city', 'region', 'postalCode', 'country'] };
/** These speak of the site, or of its apps and players. */
const OTHER_NAMESPACES = /^(?:al|fb|twitter|msapplication|og:(?:image|video|audio)):/;

/** Offers Open Graph's and other `<meta>` values: by their whole name, or by their last for any property of the field. */
export function meta(field: ValueField, context: Context): Candidate[] {
  if (context.list || context.page.embedded.meta.size === 0) return [];
  const isOwn = describesSubject(field, context);
  const offers = (data: Json[] | undefined, text: string, trust: number) =>
    offersOf(field, data ?? [], context).map((offer) => ({
      ...offer,
      score: offer.score * trust,
      locator: 'openGraph',
      label: { text },
    }));
  for (const property of field.schemaOrg) {
    const written = property.includes(':') ? metaValues(context).byWholeName.get(property.toLowerCase()) : undefined;
    const found = offers(written, property, weights.namedMeta);
    if (found.length > 0) return found;
  }
  if (!isOwn) return [];
  for (const name of namesOf(field)) {
    const isTitle = name === 'title';
    // Titles come wrapped in the site's name, and the heading locator has weighed them already.
    const data = isTitle
      ? titleParts(field, context)
      : (metaValues(context).byLastName.get(name) ?? partsOf(field, context));
    const found = offers(data, name, isTitle ? weights.titleMeta : weights.meta);
    if (found.length > 0) return found;
  }
  return [];
}

const namesOf = oncePerField(
  ({ name, schemaOrg }: ValueField) =>
    new Set([name, ...schemaOrg].map((property) => wordFor(property.split(/[.:]/).at(-1) ?? ''))),
);

function titleParts(field: ValueField, context: Context): string[] {
  const title =
    context.page.embedded.meta.has('og:title') && !field.heading ? titleOf(context).parts.at(-1)?.[0] : undefined;
  return title ? [title] : [];
}

function partsOf(field: ValueField, context: Context): Json[] {
  const { byLastName } = metaValues(context);
  const parts = (PARTS[field.is] ?? []).map((part) => [part, byLastName.get(part.toLowerCase())?.[0] ?? null] as const);
  return parts[0]?.[1] ? [Object.fromEntries(parts)] : [];
}

const metaValues = once(({ page }) => {
  const { meta } = page.embedded;
  const [byWholeName, byLastName] = [new Map<string, Json[]>(meta), new Map<string, Json[]>()];
  for (const [name, texts] of meta) {
    // An amount and its currency are one value, as are a measure and its units.
    const whole = /^(.+:.+):(?:amount|value)$/.exec(name)?.[1];
    const sign = (part: string) => meta.get(`${whole}:${part}`)?.[0] ?? null;
    const values: Json[] = whole
      ? texts.map((value): DataRecord => ({ value, currency: sign('currency'), unit: sign('units') }))
      : texts;
    if (whole) byWholeName.set(whole, values).set(name, values);
    const last = wordFor((whole ?? name).split(':').at(-1) ?? '');
    if (name.includes(':') && !OTHER_NAMESPACES.test(name) && !byLastName.has(last)) byLastName.set(last, values);
  }
  return { byWholeName, byLastName };
});

function wordFor(property: string): string {
  const name = plainName(property);
  return Object.hasOwn(OPEN_GRAPH, name) ? (OPEN_GRAPH[name] ?? name) : name;
}
