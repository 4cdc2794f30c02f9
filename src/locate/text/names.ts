// What a page's author called its elements: the words of their classes, ids and the like.
import type { RecordField, ValueField } from '../../definition/model.js';
import { append } from '../../support/lists.js';
import { fieldsIn, once, oncePerType, type PageContext } from '../context.js';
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

export function namingsIn(hints: string, context: PageContext): Naming[] {
  if (hints === '') return NONE;
  const { pattern, byWord, openings, known } = namesOf(context);
  let namings = known.get(hints);
  if (namings) return namings;
  namings = NONE;
  for (let at = 0; at < hints.length - 2; at++) {
    if (!openings[openingAt(hints, at)]) continue;
    pattern.lastIndex = at;
    const [, word, about] = pattern.exec(hints) ?? [];
    if (word === undefined) continue;
    const own = byWord.get(word.replaceAll(' ', '')) ?? NONE;
    namings = [...namings, ...own.map((naming) => ({ ...naming, isAbout: about !== undefined }))];
    at += word.length - 1;
  }
  known.set(hints, namings);
  return namings;
}

/** A number for three characters. Few places open as any name does, and only those are worth the pattern's time. */
const openingAt = (text: string, at: number) =>
  ((text.charCodeAt(at) & 31) << 10) | ((text.charCodeAt(at + 1) & 31) << 5) | (text.charCodeAt(at + 2) & 31);

/** How strongly an element's name says that it is this field's value: see `Naming.strength`. 0 when it does not. */
export function namingOf(field: Naming['field'], hints: string, context: PageContext): number {
  let best = 0;
  for (const naming of namingsIn(hints, context))
    if (naming.field === field && !naming.isAbout && naming.strength > best) best = naming.strength;
  return best;
}

const namesOf = once((context) => {
  const table = tables(context);
  table.names ??= compile(context);
  return { ...table.names, known: new Map<string, Naming[]>() };
});

const tables = oncePerType((): { names?: ReturnType<typeof compile> } => ({}));

function compile(context: PageContext) {
  const byWord = new Map<string, Naming[]>();
  const sources = new Set<string>();
  const openings = new Uint8Array(1 << 15);
  for (const field of new Set(fieldsIn(context.type.fields))) {
    const ranks =
      field.labels.length > 0 ? [meaningOf(field, context).names, field.labels, [splitName(field.name)]] : [];
    for (const [rank, names] of ranks.entries()) {
      for (const name of names.filter((each) => /^[a-z\d -]{3,}$/i.test(each))) {
        const word = name.toLowerCase().replace(/(?<=.{3}[^s])s$/, '');
        append(byWord, word.replace(/[ -]/g, ''), { field, word, strength: rank + 1, isAbout: false });
        for (const gap of ['', ' ']) openings[openingAt(word.replace(/[ -]/g, gap), 0)] = 1;
        const source = word.replace(/[ -]/g, ' ?');
        sources.add(word.length < SHORTEST_PART ? `\\b${source}(?=s?\\b)` : source);
      }
    }
  }
  const longestFirst = [...sources, '\\0'].sort(
    (a, b) => b.replace(/\W|\\b/g, '').length - a.replace(/\W|\\b/g, '').length,
  );
  const pattern = new RegExp(`(${longestFirst.join('|')})(?=(s? (?:${NOT_THE_VALUE_HINTS})\\b)?)`, 'y');
  return { pattern, byWord, openings };
}
