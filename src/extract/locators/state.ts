import type { ValueField } from '../../definition/model.js';
import { type DataRecord, isRecord, type Json } from '../../definition/record.js';
import type { Candidate } from '../candidate.js';
import { type Context, once, oncePer } from '../context.js';
import { plainName } from '../embedded/properties.js';
import { offersOf } from '../embedded/read-property.js';
import { likenessOfName } from '../embedded/things.js';
import { readData, readText } from '../read-value.js';
import { describesSubject } from '../standing.js';
import { subjectOf } from '../subject.js';
import { state as weights } from '../weights/unprinted.js';

const NAMING_KEYS = ['name', 'title', 'displayName', 'headline', 'Name', 'Title'];
/** Where an amount is an object of several, these keys hold the one that counts. */
const PRESENT_VALUE = /^(?:current|now|final|sale|selling|actual|gross|formatted|display|raw)/;
const MOST_VISITED = 100_000;
const DEEPEST = 30;
const LONGEST_CHECKED = 300;

/**
 * Offers what the state of the page's own application, embedded in its scripts, says of its subject. Parsing that is
 * costly, so it is done only for a field that nothing else gives, and that the record needs or the page cannot show.
 */
export function state(field: ValueField, others: readonly Candidate[], context: Context): Candidate[] {
  if (!describesSubject(field, context) || others.some(({ score, value }) => value !== null && score >= weights.enough))
    return [];
  const isNeeded = field.required || context.type.needsAny.some(([only, other]) => only === field.name && !other);
  if (!isNeeded && context.page.boxes.length > weights.shell) return [];
  return ownObjects(context).flatMap(({ object, score }) => {
    const [text, data] = entryFor(field, object, context) ?? [];
    if (text === undefined || data === undefined) return [];
    // Shops often keep amounts in cents.
    const doubt =
      field.is === 'Money' && isRecord(data) && /^\d{4,}$/.test(String(data.amount)) ? weights.maybeCents : 1;
    return offersOf(field, [data].flat(), context).map((offer) => ({
      ...offer,
      score: offer.score * score * doubt,
      locator: 'state',
      label: { text },
    }));
  });
}

/** The objects that have the subject's name, or stand under the type's, and among them those that have most of its fields. */
const ownObjects = once((context): { object: DataRecord; score: number }[] => {
  const { type } = context;
  const kinds = new Set([type.name, ...type.schemaOrg].map((kind) => kind.toLowerCase()));
  const found: { object: DataRecord; score: number }[] = [];
  let visited = 0;
  function visit(data: Json, key: string, depth: number): void {
    if (typeof data !== 'object' || data === null || depth > DEEPEST || visited++ > MOST_VISITED) return;
    if (isRecord(data)) {
      const name = nameOf(data);
      if (name && likenessOfName(name, context) >= weights.alike) found.push({ object: data, score: weights.named });
      else if (kinds.has(key.toLowerCase())) found.push({ object: data, score: weights.keyed });
    }
    // What is in a list, at any depth, is one of many: only its name can show that it is the subject.
    const isListed = Array.isArray(data) ? data.length > 1 : key === '[]';
    if (Array.isArray(data)) for (const item of data) visit(item, isListed ? '[]' : '0', depth + 1);
    else for (const inner in data) visit(data[inner] as Json, isListed ? '[]' : inner, depth + 1);
  }
  for (const data of context.page.embedded.state(wordOfSubject(context))) visit(data, '', 0);
  const fields = type.fields.filter((field) => field.kind === 'value');
  const counted = found.map((each) => ({
    ...each,
    count: fields.filter((field) => entryFor(field, each.object, context)).length,
  }));
  const best = counted.filter(({ count }) => count >= 2).sort((a, b) => b.score - a.score || b.count - a.count);
  return best.filter(({ score }) => score === best[0]?.score).slice(0, weights.mostObjects);
});

function nameOf(object: DataRecord): string | undefined {
  for (const key of NAMING_KEYS) if (typeof object[key] === 'string') return object[key];
  return undefined;
}

/** A word that any script about the subject must hold. A shell's title may name only the site, so there it is none. */
function wordOfSubject(context: Context): string | undefined {
  if (context.page.boxes.length <= weights.shell) return undefined;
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
  return readText(field, data.slice(0, LONGEST_CHECKED), context).some(({ fit }) => fit >= weights.leastFit);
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
