// How a link's address differs from the page's own: `/news` to `/news/page/2`, or `?start=20` to `?start=40`.
import { unescape as percentDecode } from 'node:querystring';

/** An address as its words, and its numbers by the word before each. */
export interface AddressParts {
  words: Set<string>;
  numbers: Map<string, number>;
  date?: string;
}

export interface AddressStep {
  /** The number that most likely counts the pages. `from` is undefined when the page's own address lacks it. */
  counter?: { key: string; from?: number; to: number };
  /** How many other numbers changed or came. */
  otherNumbers: number;
  /** The link lacks a page number that the page's own address has, as a link to the first page does. */
  dropsCounter: boolean;
  /** It leads to another day or month, of which there is no last. */
  changesDate: boolean;
  addedWords: number;
  droppedWords: number;
}

export const PAGE_KEY = /pag|^(?:p|pg|pn|pno|cp|seite|sida|side|sivu|strona|strana|sayfa|oldal|halaman|trang)\d*$/;
export const OFFSET_KEY = /start|offset|skip|^(?:from|first|begin|st|o)\d*$/;
/** These count something else. */
export const OTHER_KEY = /limit|size|per|count|rows|sort|order|year|month|day|date|id\d*$|cat/;
export const CURSOR = /cursor|after|token|continu|before|until|max|next/;

/** Session ids and hashes, whose digits count nothing. */
const RANDOM = /(?<![a-z\d])(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{20,}/g;
const DATE = /(?<!\d)(?:19|20)\d\d([-_/])[01]\d(?:\1[0-3]\d)?(?![-\dt])/;
const LONGEST_ADDRESS = 600;

export function addressPartsOf({ pathname, search }: URL): AddressParts {
  const text = percentDecode((pathname + search).slice(0, LONGEST_ADDRESS))
    .toLowerCase()
    .replace(RANDOM, '')
    .replace(/\.(?:s?html?|php|aspx?|jsp)\b/, '')
    .replace(/(per|page)[_-](?=page|size|n[ou])/g, '$1');
  const parts: AddressParts = { words: new Set(), numbers: new Map(), date: DATE.exec(text)?.[0] };
  let [word, run] = ['', 0];
  for (const token of text.match(/\p{L}+|\d+/gu) ?? []) {
    if (Number.isNaN(Number(token))) {
      [word, run] = [token, 0];
      parts.words.add(token);
      continue;
    }
    while (parts.numbers.has(`${word}${run || ''}`)) run += 1;
    parts.numbers.set(`${word}${run || ''}`, Number(token));
  }
  return parts;
}

const promiseOf = (key: string): number =>
  OTHER_KEY.test(key) ? -1 : Number(PAGE_KEY.test(key) || OFFSET_KEY.test(key));

export function stepBetween(own: AddressParts, link: AddressParts): AddressStep {
  const changed = [...link.numbers]
    .filter(([key, to]) => own.numbers.get(key) !== to)
    .map(([key, to]) => ({ key, from: own.numbers.get(key), to }));
  const counter = changed.toSorted((a, b) => promiseOf(a.key) - promiseOf(b.key)).at(-1);
  const onlyIn = (a: AddressParts, b: AddressParts) =>
    [...a.words].filter((word) => !b.words.has(word) && promiseOf(word) < 1 && word !== 'index').length;
  return {
    counter,
    otherNumbers: Math.max(0, changed.length - 1),
    dropsCounter: [...own.numbers].some(([key, from]) => from > 1 && promiseOf(key) > 0 && !link.numbers.has(key)),
    changesDate: link.date !== undefined && link.date !== own.date,
    addedWords: onlyIn(link, own),
    droppedWords: onlyIn(own, link),
  };
}
