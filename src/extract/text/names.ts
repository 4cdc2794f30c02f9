// What a page's author called its elements: the words of their classes, ids and the like.
import { LRUCache } from 'lru-cache';
import type { RecordField, ValueField } from '../../definition/model.js';
import { append } from '../../support/append.js';
import { type Context, fieldsIn, oncePerType } from '../context.js';
import { meaningOf, splitName } from './meaning.js';
import { NOT_THE_VALUE_HINTS } from './wording.js';

/** A field that an element's name speaks of. */
export interface Naming {
  field: ValueField | RecordField;
  word: string;
  /** 3 for the field's name, 2 for one of its labels, 1 for a word from the glossary. */
  strength: number;
  /** The next word says that it is something else about the field: a "price label", an "author photo". */
  isAbout: boolean;
}

/** Shorter names count only as whole words. */
const SHORTEST_PART = 5;
const NONE: Naming[] = [];

export function namingsIn(hints: string, context: Context): Naming[] {
  if (hints === '') return NONE;
  const { pattern, byWord, known } = namesOf(context);
  let namings = known.get(hints);
  if (!namings) {
    namings = [...hints.matchAll(pattern)].flatMap(([, word = '', about]) =>
      (byWord.get(word.replaceAll(' ', '')) ?? NONE).map((naming) => ({ ...naming, isAbout: about !== undefined })),
    );
    known.set(hints, namings);
  }
  return namings;
}

/** How strongly an element's name says that it is this field's value: see `Naming.strength`. 0 when it does not. */
export function namingOf(field: Naming['field'], hints: string, context: Context): number {
  let best = 0;
  for (const naming of namingsIn(hints, context))
    if (naming.field === field && !naming.isAbout && naming.strength > best) best = naming.strength;
  return best;
}

function namesOf(context: Context) {
  const table = tables(context);
  table.names ??= compile(context);
  return table.names;
}

const tables = oncePerType((): { names?: ReturnType<typeof compile> } => ({}));

function compile(context: Context) {
  const byWord = new Map<string, Naming[]>();
  const sources = new Set<string>();
  for (const field of new Set(fieldsIn(context.type.fields))) {
    const ranks =
      field.labels.length > 0 ? [meaningOf(field, context).names, field.labels, [splitName(field.name)]] : [];
    for (const [rank, names] of ranks.entries()) {
      for (const name of names.filter((each) => /^[a-z\d -]{3,}$/i.test(each))) {
        const word = name.toLowerCase().replace(/(?<=.{3}[^s])s$/, '');
        append(byWord, word.replace(/[ -]/g, ''), { field, word, strength: rank + 1, isAbout: false });
        const source = word.replace(/[ -]/g, ' ?');
        sources.add(word.length < SHORTEST_PART ? `\\b${source}(?=s?\\b)` : source);
      }
    }
  }
  const longestFirst = [...sources, '\\0'].sort(
    (a, b) => b.replace(/\W|\\b/g, '').length - a.replace(/\W|\\b/g, '').length,
  );
  const pattern = new RegExp(`(${longestFirst.join('|')})(?=(s? (?:${NOT_THE_VALUE_HINTS})\\b)?)`, 'g');
  return { pattern, byWord, known: new LRUCache<string, Naming[]>({ max: 2000 }) };
}
