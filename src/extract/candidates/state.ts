import type { ValueField } from '../../definition/model.js';
import { type DataRecord, isRecord, type Json } from '../../definition/record.js';
import { type Context, once, oncePer } from '../context.js';
import { plainName } from '../text/data.js';
import { readData, readText } from '../text/read-value.js';
import { likenessToSubject, subjectOf } from '../text/subject.js';
import type { Candidate } from './candidate.js';
import { inData } from './in-data.js';
import type { Target } from './target.js';

const NAMING_KEYS = ['name', 'title', 'displayName', 'headline', 'Name', 'Title'];
/** Where an amount is an object of several, these keys hold the one that counts. */
const PRESENT_VALUE = /^(?:current|now|final|sale|selling|actual|gross|formatted|display|raw)/;
const MOST_VISITED = 100_000;
const DEEPEST = 30;
const LONGEST_CHECKED = 300;
/** A page of no more lines than this is a shell that its scripts fill. */
const SHELL = 80;
/** How like the subject's an object's name must be, how many objects are asked, and how well a text must fit its type. */
const ALIKE = 0.7;
const MOST_OBJECTS = 3;
const LEAST_FIT = 0.35;

/**
 * What the state of the page's own application, embedded in its scripts, says of its subject. Parsing that is costly,
 * so it is asked only for a field that nothing else gives, and that the record needs or the page cannot show.
 */
export function inState({ field, record, inItem }: Target, context: Context): Candidate[] {
  const isNeeded = field.required || context.type.needsAny.some(([only, other]) => only === field.name && !other);
  if (record || inItem || (!isNeeded && context.page.boxes.length > SHELL)) return [];
  return ownObjects(context).flatMap(({ object, isNamed }, rank) => {
    const [key, data] = entryFor(field, object, context) ?? [];
    if (key === undefined || data === undefined) return [];
    return inData(
      field,
      [data].flat(),
      'state',
      key,
      { source: 'state', by: isNamed ? 'asked' : 'name', rank, depth: 1 },
      context,
    );
  });
}

/** The objects that have the subject's name, or stand under the type's, and among them those that have most of its fields. */
const ownObjects = once((context) => {
  const { type } = context;
  const kinds = new Set([type.name, ...type.schemaOrg].map((kind) => kind.toLowerCase()));
  const found: { object: DataRecord; isNamed: boolean }[] = [];
  let visited = 0;
  function visit(data: Json, key: string, depth: number): void {
    if (typeof data !== 'object' || data === null || depth > DEEPEST || visited++ > MOST_VISITED) return;
    if (isRecord(data)) {
      const isNamed = likenessToSubject(nameOf(data) ?? '', context) >= ALIKE;
      if (isNamed || kinds.has(key.toLowerCase())) found.push({ object: data, isNamed });
    }
    // What is in a list, at any depth, is one of many: only its name can show that it is the subject.
    const isListed = Array.isArray(data) ? data.length > 1 : key === '[]';
    if (Array.isArray(data)) for (const item of data) visit(item, isListed ? '[]' : '0', depth + 1);
    else for (const inner in data) visit(data[inner] as Json, isListed ? '[]' : inner, depth + 1);
  }
  for (const data of context.page.embedded.state(wordOfSubject(context))) visit(data, '', 0);
  const fields = type.fields.filter((field) => field.kind === 'value');
  const best = found
    .map((each) => ({ ...each, count: fields.filter((field) => entryFor(field, each.object, context)).length }))
    .filter(({ count }) => count >= 2)
    .sort((a, b) => Number(b.isNamed) - Number(a.isNamed) || b.count - a.count);
  return best.filter(({ isNamed }) => isNamed === best[0]?.isNamed).slice(0, MOST_OBJECTS);
});

function nameOf(object: DataRecord): string | undefined {
  for (const key of NAMING_KEYS) if (typeof object[key] === 'string') return object[key];
  return undefined;
}

/** A word that any script about the subject must hold. A shell's title may name only the site, so there it is none. */
function wordOfSubject(context: Context): string | undefined {
  if (context.page.boxes.length <= SHELL) return undefined;
  // Scripts may escape any other character.
  const words = subjectOf(context)?.text.match(/[A-Za-z\d]{4,}/g) ?? [];
  return words.sort((a, b) => b.length - a.length)[0];
}

/** The key in an object that names a field, and the data there. */
function entryFor(field: ValueField, object: DataRecord, context: Context): [string, Json] | undefined {
  const keys = keysOf(object, context);
  for (const name of namesOf(field, context)) {
    const key = keys.get(name) ?? '';
    const data = object[key] ?? null;
    if (data === null || data === '' || !hasItsForm(field, data, context)) continue;
    if (!(field.values && typeof data === 'boolean'))
      return [key, field.is === 'Money' ? amountOf(data, object) : data];
  }
  return field.values ? flagFor(field, object, context) : undefined;
}

const keysOf = oncePer((object: DataRecord) => new Map(Object.keys(object).map((key) => [plainName(key), key])));

/** A script's keys mean whatever its author liked, so any text under `location` is not yet an address. */
function hasItsForm(field: ValueField, data: Json, context: Context): boolean {
  if (typeof data !== 'string' || field.values || field.is === 'Url' || field.is === 'Image') return true;
  return readText(field, data.slice(0, LONGEST_CHECKED), context).some(({ fit }) => fit >= LEAST_FIT);
}

const namesOf = oncePer(({ name, schemaOrg, labels, heading }: ValueField, { type }): string[] => {
  const names = [
    name,
    ...schemaOrg.map((path) => path.split(/[.:]/).at(-1) ?? ''),
    ...labels,
    ...(heading ? NAMING_KEYS : []),
  ];
  return [...new Set([...names, type.name + name].map(plainName))].filter(Boolean);
});

/** An amount with the currency that stands beside it. */
function amountOf(data: Json, beside: DataRecord): Json {
  const currency = beside.currency ?? beside.currencyCode ?? beside.priceCurrency ?? null;
  if (!isRecord(data)) return Array.isArray(data) ? data : { amount: data, currency };
  const present = Object.keys(data).find((key) => PRESENT_VALUE.test(key));
  const inner = data.amount ?? data.value ?? data.price ?? data[present ?? ''] ?? null;
  return inner === null ? data : amountOf(inner, { currency, ...data });
}

/** `onLoan: true` names a member by its key. In an enum of two, `false` names the other. */
function flagFor(field: ValueField, object: DataRecord, context: Context): [string, Json] | undefined {
  const members = Object.keys(field.values ?? {});
  for (const [key, flag] of Object.entries(object)) {
    const member = typeof flag === 'boolean' ? readData(field, key.replace(/^is_?/, ''), context) : null;
    if (member && (flag || members.length === 2))
      return [key, flag ? member : (members.find((other) => other !== member) ?? null)];
  }
  return undefined;
}
