// Texts and lists that say the same in another order, or say part of it: "Lee, Ann" and "Ann Lee; Bo Roe".
import type { RecordField, ValueField } from '../definition/model.js';
import type { Json } from '../definition/record.js';
import { fold, words } from '../values/fold.js';
import { isNegation, withoutFillers } from '../values/small-words.js';
import type { ValueTypes } from '../values/value-type.js';

/**
 * Sources leave things out far oftener than they make them up, so a fuller value wins with a small share of the weight
 * of those that it contains. But one stray source among many must not decide. One more word needs the larger share,
 * since it may change the sense of the rest.
 */
const LEAST_SUPPORT = { items: 0.15, word: 0.3 };
/** Longer texts are only ever equal or not, and longer lists are compared by whole items. */
const MOST_CHARACTERS = 600;
const SEPARATOR = /[;|&\n、，；]|(?<!\d)[,/]|[,/](?!\d)|\sand\s|\bet al\b/i;

/** A value, and the weight of those who give exactly that. */
interface Weighted {
  value: Json;
  weight: number;
}

/** How the values that were given for one field contain each other. */
export interface Overlap {
  /** Whether the weight of `contributor` counts for `recipient`. */
  supports(contributor: Weighted, recipient: Weighted): boolean;
  /** `same` for the same words in any order, and `part` when either has all that the other says. */
  between(a: Weighted, b: Weighted): 'same' | 'part' | undefined;
  /** Not counting initials. */
  wordsIn(value: Weighted): number;
}

/** What a value says: its words, or the items of a list that is not of texts. */
interface Content {
  words: Set<string>;
  initials: string[];
  /** The words that are a whole item. */
  items: Set<string>;
  /** Whether a word may be a shortened one. */
  isText: boolean;
  /** What must keep its order: the numbers of a text, and every word of a sentence. */
  numbers: string[];
  sentence?: string[];
}

const NONE: Overlap = { supports: () => false, between: () => undefined, wordsIn: () => 0 };

export function overlapsOf(field: ValueField | RecordField, given: Weighted[], values: ValueTypes): Overlap {
  const isText = field.kind === 'value' && field.is === 'Text' && !field.values;
  const textOf = ({ value }: Weighted) => [value].flat().join('; ');
  const asText = isText && (!field.list || given.every((one) => textOf(one).length <= MOST_CHARACTERS));
  if (!asText && !field.list) return NONE;
  const contents = new Map(
    given.map((one) => [one, asText ? contentOfText(textOf(one)) : contentOfList(field, one.value, values)]),
  );
  const of = (one: Weighted) => contents.get(one) ?? contentOfText('');
  const contained = new Map(
    given.map((whole) => [whole, new Set(given.filter((part) => contains(of(whole), of(part))))]),
  );
  const holds = (whole: Weighted, part: Weighted) => contained.get(whole)?.has(part) ?? false;
  const weightOf = (some: Iterable<Weighted>) => [...some].reduce((sum, { weight }) => sum + weight, 0);

  function isBacked(whole: Weighted, part: Weighted): boolean {
    const added = [...of(whole).words].filter((word) => !hasWord(of(part), word));
    const isOneWord = added.length === 1 && !added.some((word) => of(whole).items.has(word));
    const needed = LEAST_SUPPORT[isOneWord ? 'word' : 'items'] * weightOf(contained.get(whole) ?? []);
    // Half of the words will do, since many sources give only surnames.
    const backed = added.filter((word) => weightOf(given.filter((one) => hasWord(of(one), word))) >= needed);
    return backed.length * 2 >= added.length;
  }

  return {
    supports(contributor, recipient) {
      if (holds(recipient, contributor)) return isBacked(recipient, contributor);
      return holds(contributor, recipient) && !isBacked(contributor, recipient);
    },
    between(a, b) {
      if (!holds(a, b) && !holds(b, a)) return undefined;
      const [ours, theirs] = [a, b].map((one) => [...of(one).words, ...of(one).initials].sort().join());
      return ours === theirs ? 'same' : 'part';
    },
    wordsIn: (one) => of(one).words.size,
  };
}

function contentOfText(text: string): Content {
  const pieces = (text.length > MOST_CHARACTERS ? [] : text.split(SEPARATOR)).map((piece) =>
    // A figure with its marks is one word, or "5" would be a part of "5.5".
    withoutFillers(piece.split(/\s+/).flatMap((chunk) => (/\d/.test(chunk) ? fold(chunk) : words(chunk)))),
  );
  const all = pieces.flat();
  // The letter that ends "Gate A" is no initial.
  const endsInLetter = pieces.length === 1 && !text.endsWith('.');
  const isInitial = (word: string, at: number) =>
    /^[a-zа-яα-ω]$/.test(word) && all.some(({ length }) => length > 1) && !(endsInLetter && at === all.length - 1);
  const full = all.filter((word, at) => !isInitial(word, at));
  return {
    words: new Set(full),
    initials: all.filter(isInitial),
    items: new Set(pieces.filter(({ length }) => length === 1).flat()),
    isText: true,
    numbers: full.filter((word) => /\d/.test(word)),
    sentence: pieces.length === 1 && full.length > 2 ? full : undefined,
  };
}

function contentOfList(field: ValueField | RecordField, list: Json, values: ValueTypes): Content {
  const type = field.kind === 'value' ? values.get(field.is) : undefined;
  const keyOf = (item: Json) => (type ? `${type.key(item)} ${type.group?.(item)}` : fold(JSON.stringify(item)));
  const keys = new Set([list].flat().map(keyOf));
  return { words: keys, initials: [], items: keys, isText: false, numbers: [] };
}

function contains(whole: Content, part: Content): boolean {
  if (whole === part) return true;
  const own = [...part.words].filter((word) => !whole.words.has(word));
  if (own.length === part.words.size) return false;
  if (!whole.isText) return own.length === 0;
  if (!own.every((word) => hasWord(whole, word) || whole.initials.includes(word[0] ?? ''))) return false;
  const added = [...whole.words].filter((word) => !hasWord(part, word));
  if ([...added, ...own].some(isNegation)) return false;
  // "Room 12" is not a part of "Room 12 14", nor "Toy Story" of "Toy Story 2".
  if (added.length > 0 && added.every((word) => /\d/.test(word) && !whole.items.has(word))) return false;
  // Middle initials come and go, but "A. Lee" is not "Bo Lee".
  if (hasOtherInitial(part, whole) && sharesOneWord(part, whole)) return false;
  const keepsOrder = !whole.sentence || !part.sentence || isInOrder(part.sentence, whole.sentence);
  return keepsOrder && isInOrder(part.numbers, whole.numbers);
}

/** The word itself, or a longer or shorter form of it: "Tim" and "Timothy". */
function hasWord({ words, isText }: Content, word: string): boolean {
  if (words.has(word)) return true;
  if (!isText || word.length < 3 || /\d/.test(word)) return false;
  return [...words].some(
    (other) => other.length >= 3 && !/\d/.test(other) && (other.startsWith(word) || word.startsWith(other)),
  );
}

const lettersOf = ({ words, initials }: Content): string[] => [...initials, ...[...words].map(([first = '']) => first)];

const hasOtherInitial = (part: Content, whole: Content): boolean =>
  part.initials.some((initial) => !lettersOf(whole).includes(initial));

/** Whether the two share only one word, so that an initial is all that is left to go by. */
const sharesOneWord = (part: Content, whole: Content): boolean =>
  [...part.words].filter((word) => hasWord(whole, word)).length < 2 && whole.words.size + whole.initials.length > 1;

/** Whether those of some words that are among others stand there in the same order. */
function isInOrder(some: string[], others: string[]): boolean {
  let from = 0;
  for (const word of some.filter((word) => others.includes(word))) {
    from = others.indexOf(word, from) + 1;
    if (from === 0) return false;
  }
  return true;
}
