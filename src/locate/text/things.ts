import { type DataRecord, isRecord, type Json } from '../../definition/record.js';
import { append } from '../../support/lists.js';
import { isOtherPrice } from '../../values/money.js';
import { once, type PageContext } from '../context.js';
import { textsAt } from './data.js';
import { meaningOfType } from './meaning.js';
import { likenessToSubject } from './subject.js';
import { asAddressed } from './variants.js';

/** One thing in a page's JSON-LD, microdata or RDFa. */
export interface EmbeddedThing {
  data: DataRecord;
  /** Its first `@type`. */
  kind: string;
  isMarkup: boolean;
  ofType: boolean;
  /** It is a property of another thing, and not what that thing is about. */
  isIncidental: boolean;
  /** From 0 to 1: how far its name is the page's subject's. Undefined when it has none. */
  likeness: number | undefined;
  /** Its `url` is the page's. */
  isHere: boolean;
  /** All the things of its kind on the page, itself among them. */
  peers: EmbeddedThing[];
}

/** One dotted property of a thing, with all of its values. */
export interface ThingProperty {
  thing: EmbeddedThing;
  path: string;
  values: Json[];
}

/** Properties that lead from a page, or from what is said on it, to the thing that it is about. */
const LEADS_TO_SUBJECT = /^(?:mainEntity|mainEntityOfPage|about|itemReviewed|itemOffered|object)$/i;
const DEEPEST_THING = 6;
/** `offers.priceSpecification.price` is as deep as a page's own facts go. */
const DEEPEST_PROPERTY = 3;
/** Of more things of one kind than this, the rest are not asked for the page's own values. */
const MOST_PEERS = 12;

export const thingsOn = once((context): EmbeddedThing[] => {
  const { type, page } = context;
  const own = type.schemaOrg.length > 0 ? type.schemaOrg : [type.name, ...meaningOfType(context).properties];
  const wanted = new Set(own.map((kind) => kind.toLowerCase()));
  const byKind = new Map<string, EmbeddedThing[]>();
  const things: EmbeddedThing[] = [];
  function visit(data: Json, isMarkup: boolean, isIncidental: boolean, depth: number): void {
    if (Array.isArray(data)) for (const item of data) visit(item, isMarkup, isIncidental, depth + 1);
    if (!isRecord(data) || depth > DEEPEST_THING) return;
    const kinds = textsAt(data, '@type');
    const ofType = kinds.some((kind) => wanted.has(kind.toLowerCase()));
    if (ofType || !isIncidental) {
      const [kind = 'Thing'] = kinds;
      const [name] = textsAt(data, 'name', 'headline', 'title');
      const likeness = name === undefined ? undefined : likenessToSubject(name, context);
      const peers = byKind.get(kind) ?? [];
      const thing = {
        data: asAddressed(data, page.url),
        kind,
        isMarkup,
        ofType,
        isIncidental,
        likeness,
        isHere: isHere(data, context),
        peers,
      };
      byKind.set(kind, peers);
      peers.push(thing);
      things.push(thing);
    }
    // What a thing of the type holds, such as its variants or related things, is read through it.
    if (ofType) return;
    for (const [name, value] of Object.entries(data))
      if (typeof value === 'object') visit(value, isMarkup, isIncidental || !LEADS_TO_SUBJECT.test(name), depth + 1);
  }
  for (const { data, syntax } of page.embedded.things) visit(data, syntax !== 'json-ld', false, 0);
  return things;
});

/** Every property of the page's things, those of one thing together. */
export const propertiesOn = once((context): ThingProperty[] =>
  thingsOn(context).flatMap((thing) => {
    if (!thing.likeness && !thing.peers.slice(0, MOST_PEERS).includes(thing)) return [];
    const found = new Map<string, Json[]>();
    function collect(value: Json, path: string, depth: number): void {
      if (Array.isArray(value)) for (const item of withoutOtherPrices(value)) collect(item, path, depth);
      else if (value !== null && value !== '') {
        if (path) append(found, path, value);
        if (isRecord(value) && depth < DEEPEST_PROPERTY)
          for (const key in value)
            if (key[0] !== '@') collect(value[key] as Json, path ? `${path}.${key}` : key, depth + 1);
      }
    }
    collect(thing.data, '', 0);
    return [...found].map(([path, values]) => ({ thing, path, values }));
  }),
);

/** A list price is not the price, where that is stated beside it. */
function withoutOtherPrices(items: Json[]): Json[] {
  return items.some(isOtherPrice) && !items.every(isOtherPrice) ? items.filter((item) => !isOtherPrice(item)) : items;
}

function isHere(data: DataRecord, { page: { url: here } }: PageContext): boolean {
  const pathOf = (url: string) => {
    const address = URL.parse(url, here);
    return address && address.pathname + address.search;
  };
  const own = here && pathOf(here);
  return (
    !!own && own !== '/' && textsAt(data, 'url', 'offers.url').some((url) => url[0] !== '#' && pathOf(url) === own)
  );
}
