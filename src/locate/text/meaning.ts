import type { MeaningKind, RecordField, SemanticType, ValueField } from '../../definition/model.js';
import { oncePerType, type PageContext } from '../context.js';
import { dictionaryOf } from './glossary.js';
import { NAMES_FORMER, NAMES_PROSE } from './wording.js';

/** What the glossary knows of a field, by its name and its labels. */
export interface FieldMeaning {
  /** Those of its name first. */
  ids: string[];
  kind: MeaningKind | undefined;
  isProse: boolean;
  /** The embedded properties that hold it, best first. */
  properties: string[];
  /** Its English words, and what authors call it in class names. */
  names: string[];
}

type Named = Pick<ValueField | RecordField, 'name' | 'labels'>;

const known = oncePerType(() => new WeakMap<object, FieldMeaning>());

export function meaningOf(field: Named, context: PageContext): FieldMeaning {
  const meaning = known(context).get(field) ?? lookUp(field, context);
  known(context).set(field, meaning);
  return meaning;
}

/** The same for a type, whose `properties` are the schema.org types that stand for it. */
export function meaningOfType(context: PageContext): FieldMeaning {
  return meaningOf(namedType(context), context);
}

const namedType = oncePerType(({ name }: SemanticType): Named => ({ name, labels: [] }));

function lookUp({ name, labels }: Named, context: PageContext): FieldMeaning {
  const dictionary = dictionaryOf(context);
  const words = splitName(name);
  const ids = [...new Set([words, ...labels].flatMap((label) => dictionary.meaningsOfLabel(label)))];
  // A "release year" or a "seller rating" is of the kind that its last word is.
  const kinds = [...ids, ...dictionary.meaningsOfLabel(words.split(' ').at(-1) ?? '')].map((id) =>
    dictionary.kindOf(id),
  );
  const meanings = ids.map((id) => dictionary.meaning(id));
  const kind = kinds.find((each) => each !== 'furniture' && each !== 'thing');
  return {
    ids,
    kind,
    isProse: kind === 'prose' || kind === 'steps' || (!kind && NAMES_PROSE.test(`${words} ${labels[0]}`)),
    properties: [...new Set(meanings.flatMap(({ properties = [] }) => properties))],
    names: [...ids.flatMap((id) => dictionary.wordsFor(id, 'en')), ...meanings.flatMap(({ names = [] }) => names)],
  };
}

/** Whether a field's value is a passage, or a list of them, and not a few words. */
export function wantsProse(field: ValueField, context: PageContext): boolean {
  return meaningOf(field, context).isProse;
}

/** Whether a field may hold the $90 of "from $90 to $65". */
export function takesFormerPrices(field: ValueField, context: PageContext): boolean {
  if (field.is !== 'Money') return false;
  return (
    field.list ||
    meaningOf(field, context).ids[0] === 'oldPrice' ||
    NAMES_FORMER.test(`${splitName(field.name)} ${field.labels[0]}`)
  );
}

/** Whether a field is a list whose items each have a line of their own, so that it is known by its look. */
export function isSeries(field: ValueField, context: PageContext): boolean {
  const { kind } = meaningOf(field, context);
  return (
    field.list && (field.looksLike !== undefined || ((kind === 'items' || kind === 'steps') && field.is === 'Text'))
  );
}

/** "lampHeight" is "lamp height". */
export function splitName(name: string): string {
  return name
    .replace(/\B\p{Lu}/gu, ' $&')
    .replaceAll('_', ' ')
    .toLowerCase();
}
