// The objects in a page's state, each with what its place says of it.

import { namingFieldOf } from '../../definition/fields.js';
import type { Field } from '../../definition/model.js';
import type { DataRecord, Json } from '../../definition/record.js';
import { fieldsIn, isOnPage, oncePer, type PageContext } from '../../locate/context.js';
import {
  ASIDE,
  ASIDE_ALONE,
  OTHERS_SECTION,
  PARTS,
  SETTINGS,
  WRAPPERS,
  wordsOfKey,
} from '../../locate/json/key-words.js';
import { childrenOf, isObject, type JsonNode, jsonRootOf } from '../../locate/json/tree.js';
import { meaningOfType } from '../../locate/text/meaning.js';
import { append } from '../../support/lists.js';
import type { Choices } from '../records/choose.js';
import { choicesIn } from '../records/reading.js';
import { kindsOfWord, typeWordsOf } from './names.js';
import { hasValue, isComplete } from './record.js';

export interface StateObject extends JsonNode<DataRecord> {
  /** The last telling word of its own type's name, and of the nearest key that has one: "product". */
  called: string[];
  /** The objects that stand in the same place and have much the same keys, itself among them. */
  peers: StateObject[];
  /** The nearest object around it. */
  holder?: StateObject;
}

const MOST_VISITED = 400_000;
const DEEPEST = 200;
/** Peers share this part of their keys, and one place has at most so many sorts of them. */
const ALIKE = 0.4;
const MOST_SORTS = 30;
const TYPE_KEYS = ['__typename', '@type', '_type', 'type'];
/** A normalised cache holds everything that was ever asked for. Only this entry says what is what. */
const CACHE_ROOTS = ['ROOT_QUERY', 'client:root'];

/** Every object but those in menus, settings, translations and lists of other things, in order. */
export const objectsIn = oncePer((state: Json, context): StateObject[] => {
  const objects: StateObject[] = [];
  const places = new Map<string, StateObject[][]>();
  const own = new Set(
    [context.type, ...fieldsIn(context.type.fields).filter(({ kind }) => kind === 'record')].flatMap(({ name }) =>
      wordsOfKey(name),
    ),
  );
  // A menu that has prices lists goods, and not pages.
  if (fieldsIn(context.type.fields).some((field) => field.kind === 'value' && field.is === 'Money')) own.add('menu');
  let visited = 0;

  function visit(at: JsonNode, place: string, word: string, holder: StateObject | undefined, depth: number): void {
    if (depth > DEEPEST || visited++ > MOST_VISITED) return;
    const held = isObject(at) ? hold(at, place, word, holder) : undefined;
    const children = childrenOf(at).filter(({ data }) => typeof data === 'object');
    const root = children.find(({ key }) => CACHE_ROOTS.includes(String(key)));
    const isTable = isKeyedById(children);
    const holdsOthers = held && isSectionOfOthers(held.data);
    for (const child of root ? [root] : children) {
      const words = typeof child.key === 'number' || isTable ? undefined : wordsOfKey(child.key);
      if ((words && isAside(words, own, depth === 0)) || (holdsOthers && Array.isArray(child.data))) continue;
      // A card's props are not its list's.
      const inherited = child.key === 'children' ? '' : word;
      visit(child, `${place}.${words ? child.key : '*'}`, tellingWord(words) ?? inherited, held ?? holder, depth + 1);
    }
  }

  function hold(at: JsonNode<DataRecord>, place: string, word: string, holder: StateObject | undefined): StateObject {
    const named = TYPE_KEYS.map((key) => at.data[key]).find((name) => typeof name === 'string');
    const sorts = places.get(`${place} ${at.data.__typename ?? ''}`) ?? [];
    const peers = sorts.find(([first]) => first && areAlike(first.data, at.data)) ?? [];
    if (peers.length === 0 && sorts.length < MOST_SORTS) append(places, `${place} ${at.data.__typename ?? ''}`, peers);
    const called = [tellingWord(named ? wordsOfKey(named) : []) ?? '', word].filter(Boolean);
    const held = { ...at, called, peers, holder };
    peers.push(held);
    objects.push(held);
    return held;
  }

  visit(jsonRootOf(state), '', '', undefined, 0);
  return objects;
});

const tellingWord = (words: string[] = []): string | undefined =>
  words.findLast((word) => !WRAPPERS.has(word) && !/\d|^(?:by|id|slug|handle|all|get)$/.test(word));

/** A script's variable may be called a configuration and hold the whole page. */
function isAside(words: string[], own: Set<string>, isScript: boolean): boolean {
  const [last = ''] = words.slice(-1);
  if (words.some((word) => ASIDE.has(word) && !own.has(word))) return true;
  return (
    !own.has(last) &&
    ((words.length === 1 && ASIDE_ALONE.has(last)) || (SETTINGS.has(last) && (!isScript || words.length === 1)))
  );
}

const isSectionOfOthers = (object: DataRecord): boolean =>
  [...TYPE_KEYS, 'component', 'title', 'heading'].some((key) => {
    const text = object[key];
    return typeof text === 'string' && text.length < 40 && OTHERS_SECTION.test(text);
  });

/** `{ "17": { … }, "18": { … } }` is a list. */
function isKeyedById(children: JsonNode[]): boolean {
  const isId = ({ key, data }: JsonNode) =>
    typeof key === 'string' && (/\d/.test(key) || ['id', 'slug'].some((name) => (data as DataRecord)[name] === key));
  return children.length > 1 && children.every((child) => isObject(child) && isId(child));
}

function areAlike(a: DataRecord, b: DataRecord): boolean {
  const [keys, others] = [Object.keys(a), Object.keys(b)];
  const shared = others.filter((key) => key in a).length;
  return shared >= ALIKE * (keys.length + others.length - shared);
}

/** What an object's name in the program says of it: that it is what is sought, a thing of another type, or a part. */
export function sortOf(
  { called }: StateObject,
  context: PageContext,
  names = typeWordsOf(context),
): 'sought' | 'thing' | 'part' | undefined {
  if (called.some((word) => names.has(word))) return 'sought';
  const kinds = called.flatMap((word) => kindsOfWord(word, context));
  if (kinds.includes('thing')) return 'thing';
  return called.some((word) => PARTS.has(word)) ? 'part' : undefined;
}

/** Any object may have these, whatever it is. */
const COMMON =
  /^(?:id|type|kind|status|language|category|section|tag|keyword|description|summary|excerpt|snippet|content|body|text|value|name|title|date|time)$|\b(?:updated|modified|publish\w*|created)\b/;
/** Shares of a type's telling fields. */
const [SOME, MOST] = [1 / 3, 0.6];

/** The fields that say more of a thing than its name, its address and its picture. */
export function descriptiveFields(fields: Field[]): Field[] {
  const naming = namingFieldOf(fields);
  return fields
    .filter(isOnPage)
    .filter((field) => field !== naming && (field.kind === 'record' || !/^(?:Url|Image)$/.test(field.is)));
}

/**
 * Whether a record that was read from an object is one of the type. The less that its place says so, the more of the
 * type's fields it must have.
 */
export function fits(record: Choices, fields: Field[], sort: ReturnType<typeof sortOf>, context: PageContext): boolean {
  const has = ({ name }: Field) => hasValue(record.get(name));
  const naming = namingFieldOf(fields);
  const needsAny = fields === context.type.fields ? context.type.needsAny : [];
  const hasPath = (path: string) => hasValue(record.get(path.split('.')[0] ?? ''));
  if (!isComplete(record, fields) || (naming && !has(naming))) return false;
  if (needsAny.length > 0 && !needsAny.some((set) => set.every(hasPath))) return false;
  const count = fields.filter(has).length;
  const telling = descriptiveFields(fields);
  if (sort === 'sought') return count >= Math.min(2, fields.length);
  if (telling.length === 0) return sort === undefined && count === fields.filter(isOnPage).length;
  const sourceOf = ({ name }: Field) => choicesIn(record.get(name)).find(({ candidate }) => candidate);
  const keyOf = (field: Field) =>
    sourceOf(field)
      ?.candidate?.label?.text.replace(/\.\d+$/, '')
      .split('.')
      .at(-1) ?? '';
  const given = telling.filter(has);
  const share = new Set(given.map((field) => sourceOf(field)?.candidate?.label?.text)).size / telling.length;
  const hasOwn = given.some((field) => !COMMON.test(wordsOfKey(keyOf(field)).join(' ')));
  // The glossary knows that a Job is no "product". Of a Kettle, it cannot say.
  const isKnown = meaningOfType(context).ids.length > 0 || context.type.schemaOrg.length > 0;
  if (sort === 'part' || (sort === 'thing' && isKnown))
    return hasOwn && share >= MOST && (sort === 'thing' || given.length >= 2);
  const [first] = telling as [Field];
  if (count < Math.min(2, fields.length)) return false;
  if (hasOwn) return !isKnown || needsAny.length > 0 || has(first) || share >= SOME;
  const isAllCommon = telling.every(({ name }) => COMMON.test(wordsOfKey(name).join(' ')));
  return (
    share >= 0.5 && (isAllCommon || (has(first) && wordsOfKey(keyOf(first)).includes(wordsOfKey(first.name).join())))
  );
}
