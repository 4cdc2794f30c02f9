// Which of an object's keys name a field.
import type { MeaningKind, RecordField, ValueField } from '../../definition/model.js';
import { type DataRecord, isRecord, own } from '../../definition/record.js';
import { once, oncePer, type PageContext, takesAnyText, valueTypeOf } from '../../locate/context.js';
import {
  ASIDE,
  FILES,
  KEY_UNITS,
  LINK_KEYS,
  NAMING,
  PARTS,
  paddingOf,
  SYNONYMS,
  WRAPPERS,
  wordsOfKey,
} from '../../locate/json/key-words.js';
import { childrenOf, isObject, type JsonNode } from '../../locate/json/tree.js';
import { dictionaryOf, pageLanguagesOf } from '../../locate/text/glossary.js';
import { meaningOf, meaningOfType, splitName } from '../../locate/text/meaning.js';

export type KeyedField = ValueField | RecordField;

/** Something that an object says of itself, at any depth. */
export interface KeyedValue {
  at: JsonNode;
  /** The words of the keys that lead to it, with spaces between: all of them, and then ever fewer of the outer ones. */
  names: string[];
  depth: number;
}

/** Lower is better. The field's own name is 0, and each later source of names starts at the next ten. */
export const RANKS = { asked: 10, synonym: 20, glossary: 30 };
const PADDED = 1;
const NESTED = 2;
const DEEPEST = 4;
const MOST_ENTRIES = 1500;
/** A key with one of these meanings leads to another thing, or another amount, whose keys are not its holder's. */
const OTHER_KINDS: (MeaningKind | undefined)[] = ['person', 'organisation', 'otherAmount', 'link', 'category', 'thing'];

const OF_ANY_GROUP = /^(?:id|type|name|title|url|link|text|value|label|image|description|status|total)$/;

const OWN_PREFIXES = ['product', 'item', 'listing'];

const joined = (text: string): string => wordsOfKey(text).join('');

/** What programs may call a thing of the type, without spaces. */
export const typeWordsOf = once((context): Set<string> => {
  const { name, schemaOrg } = context.type;
  const { ids, names, properties } = meaningOfType(context);
  const synonyms = ids.flatMap((id) => own(SYNONYMS, id) ?? []);
  return new Set(
    [name, wordsOfKey(name).at(-1) ?? name, ...schemaOrg, ...names, ...properties, ...synonyms].map(joined),
  );
});

/** The glossary's kinds for a key's words. */
export const kindsOfWord = oncePer((word: string, context): (MeaningKind | undefined)[] => {
  const dictionary = dictionaryOf(context);
  return dictionary.meaningsOfLabel(word).map((id) => dictionary.kindOf(id));
});

export const isMeasure = (field: ValueField, context: PageContext): boolean =>
  'units' in valueTypeOf(field, context).output;

/** A "platform" is a game's console, and a railway's number. */
export function mayBeCode({ name }: ValueField, context: PageContext): boolean {
  const dictionary = dictionaryOf(context);
  return (dictionary.indexOf('en').get(joined(name)) ?? []).some((id) => dictionary.kindOf(id) === 'code');
}

const ranksOf = oncePer((field: KeyedField, context) => {
  const { ids, kind } = meaningOf(field, context);
  const dictionary = dictionaryOf(context);
  // A label such as "Now" has other meanings too.
  const ofName = dictionary.meaningsOfLabel(splitName(field.name));
  const meant = ofName.length > 0 ? ofName : ids.filter((id) => dictionary.kindOf(id) === kind);
  const properties = meant.flatMap((id) => dictionary.meaning(id).properties ?? []);
  const isHeading = field.kind === 'value' && field.heading && takesAnyText(field);
  const synonyms = meant.flatMap((id) => own(SYNONYMS, id) ?? []);
  const words = meant.flatMap((id) =>
    pageLanguagesOf(context).flatMap((language) => dictionary.wordsFor(id, language)),
  );
  const isLink = field.kind === 'value' && field.is === 'Url' && wordsOfKey(field.name).at(-1) === 'link';
  const tiers: [number, string[]][] = [
    [0, [field.name]],
    [RANKS.asked, [...field.schemaOrg, ...field.labels].filter((name) => !name.startsWith('/'))],
    [RANKS.synonym, [...(isHeading ? NAMING : []), ...synonyms, ...(isLink && meant.length === 0 ? LINK_KEYS : [])]],
    [RANKS.glossary, [...properties.filter((name) => !name.includes(':')), ...words]],
  ];
  const padding = paddingOf(field.kind === 'value' ? field.is : '');
  const ranks = new Map<string, number>();
  const add = (name: string, rank: number) => ranks.set(name, Math.min(rank, ranks.get(name) ?? rank));
  for (const [first, names] of tiers)
    for (const [at, name] of names.entries()) add(joined(name), first + Math.min(at, 50) / 100);
  // The field `publishedAt` is also the key `published`, and `authorName` the key `author`.
  const parts = wordsOfKey(field.name);
  if (parts.length > 1 && padding.after.has(parts.at(-1) ?? '')) {
    const bare = parts.slice(0, -1).join(' ');
    add(joined(bare), RANKS.asked);
    for (const id of dictionary.meaningsOfLabel(bare))
      for (const [at, name] of (own(SYNONYMS, id) ?? []).entries()) add(joined(name), RANKS.synonym + at / 100);
  }
  if (field.kind === 'value' && field.is === 'Url' && parts.some((word) => FILES.has(word)))
    add('enclosure', RANKS.synonym);
  const hasUnits = field.kind === 'value' && isMeasure(field, context);
  if (hasUnits) for (const word of [...KEY_UNITS, 'in']) padding.after.add(word);
  for (const word of typeWordsOf(context)) padding.before.add(word);
  return { ranks, padding, known: new Map<string, number>() };
});

/** How well an entry's keys name a field; infinite when they do not. */
export function rankOf({ names, depth }: KeyedValue, field: KeyedField, context: PageContext): number {
  let best = Number.POSITIVE_INFINITY;
  for (const [at, name] of names.entries()) {
    const rank = rankOfName(name, field, context);
    // Without its group's name, a key must be the field's own word, and not one that any group has.
    if (at === 0 || (rank < RANKS.synonym && !OF_ANY_GROUP.test(name))) best = Math.min(best, rank + at * NESTED);
  }
  return best + depth / 10;
}

function rankOfName(name: string, field: KeyedField, context: PageContext): number {
  const { ranks, padding, known } = ranksOf(field, context);
  let best = known.get(name);
  if (best !== undefined) return best;
  best = Number.POSITIVE_INFINITY;
  const words = name.split(' ');
  for (let start = 0; start < words.length; start++) {
    for (let end = words.length; end > start; end--) {
      const rank = ranks.get(words.slice(start, end).join('')) ?? Number.POSITIVE_INFINITY;
      best = Math.min(best, rank + (words.length - end + start) * PADDED);
      if (!padding.after.has(words[end - 1] as string)) break;
    }
    if (!padding.before.has(words[start] as string)) break;
  }
  known.set(name, best);
  return best;
}

/** An object's own values, with those of the objects that only group them: `pricing.price`, but not `seller.rating`. */
export function entriesOf(object: JsonNode<DataRecord> & { called?: string[] }, context: PageContext): KeyedValue[] {
  const entries: KeyedValue[] = [];
  const holders = [{ holder: object as JsonNode, outer: [''], depth: 0 }];
  for (const { holder, outer, depth } of holders) {
    for (const [key, at] of keyed(holder)) {
      const words = wordsOfKey(key);
      if (words.length === 0 || entries.length >= MOST_ENTRIES) continue;
      // `productName` is the name, whatever the type is called.
      const isPrefixed =
        depth === 0 && words.length > 1 && [...OWN_PREFIXES, ...(object.called ?? [])].includes(words[0] ?? '');
      const names = [
        ...(isPrefixed ? [words.slice(1).join(' ')] : []),
        ...outer.map((prefix) => prefix + words.join(' ')),
      ];
      entries.push({ at, names, depth });
      const inner = depth < DEEPEST ? innerOf(at) : undefined;
      if (!inner || words.some((word) => ASIDE.has(word))) continue;
      const longer = names.map((name) => `${name} `);
      // `node`, `productInfo`, and for a Product, `product`.
      const isWrapper = words.every(
        (word) => WRAPPERS.has(word) || typeWordsOf(context).has(word) || object.called?.includes(word),
      );
      // A section with one item is not that item.
      if (isWrapper && depth === 0 && typeof inner.key === 'number') continue;
      const isGroup = !isWrapper && groups(inner, words, context);
      holders.push({
        holder: inner,
        outer: isWrapper ? outer : isGroup ? [...longer, ...outer] : longer,
        depth: depth + 1,
      });
    }
  }
  return entries;
}

function groups({ data }: JsonNode, words: string[], context: PageContext): boolean {
  if (Array.isArray(data)) return true;
  const kinds = [words.join(' '), ...words].flatMap((word) => kindsOfWord(word, context));
  if (kinds[0] === 'place') return true;
  const isOther = kinds.some((kind) => OTHER_KINDS.includes(kind)) || words.some((word) => PARTS.has(word));
  return (!isOther && !(isRecord(data) && objectNameOf(data))) || words.join() === 'variant';
}

/** The object under a key, the only one of a list, or a list of captioned values. */
function innerOf(at: JsonNode): JsonNode | undefined {
  if (!Array.isArray(at.data)) return isObject(at) ? at : undefined;
  const [first] = at.data;
  if (!isRecord(first)) return undefined;
  if (captionOf(first) !== undefined) return at;
  return at.data.length === 1 ? { data: first, key: 0, parent: at } : undefined;
}

/** In `[{ name: "Weight", value: "2 kg" }]`, each caption is a key. */
function keyed(holder: JsonNode): [string, JsonNode][] {
  const children = childrenOf(holder);
  if (isObject(holder)) return children.map((child) => [String(child.key), child]);
  return children.filter(isObject).flatMap((item): [string, JsonNode][] => {
    const caption = captionOf(item.data);
    return caption === undefined ? [] : [[caption, { data: item.data.value ?? null, key: 'value', parent: item }]];
  });
}

function captionOf({ name, label, key, value }: DataRecord): string | undefined {
  const caption = label ?? name ?? key;
  return value !== undefined && typeof caption === 'string' ? caption : undefined;
}

const NAMING_KEY = /^(?:(?:display|full|product|item)_?)?(?:name|title|headline)$/i;

/** What an object is called, where it says so plainly. */
export function objectNameOf(object: DataRecord): string | undefined {
  for (const key in object) {
    if (key.length > 15 || !NAMING_KEY.test(key)) continue;
    const given = object[key];
    const name = isRecord(given) ? (given.rendered ?? given.value ?? given.text) : given;
    if (typeof name === 'string' && name !== '') return name;
  }
  return undefined;
}
