import { memo } from '../support/memo.js';
import { defineValueType, readAsText, scalarOf } from './define.js';
import { fold } from './fold.js';
import { allMatches, anyOf } from './patterns.js';
import type { FoundValue, ValueType } from './value-type.js';

type Members = Record<string, string[]>;

/** Scripts without spaces have a word in each character. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}\p{M}'’])+/gu;
const ASCII_WORD = /[a-z\d']+/gi;
const NEGATIONS = new Set('not no never isnt nicht kein non pas niet ikke inte ej nie nao не'.split(' '));
const readers = new WeakMap<Members, ValueType<string>>();

/**
 * The value type of a field with `values`. It finds each member by its words or its own name, whatever the case,
 * accents and spacing. The longest phrase wins, and a negated one ("not yet arrived") is no match.
 */
export function enumType(members: Members): ValueType<string> {
  let type = readers.get(members);
  if (!type) {
    type = readerOf(JSON.stringify(members));
    readers.set(members, type);
  }
  return type;
}

/** A worker is sent a new copy of the definition with each page. */
const readerOf = memo((members) => createEnumType(JSON.parse(members)));

function createEnumType(members: Members): ValueType<string> {
  const phrases = new Map<string, string>();
  for (const member of Object.keys(members)) phrases.set(compact(member), member);
  for (const [member, texts] of Object.entries(members)) for (const text of texts) phrases.set(compact(text), member);
  const beginnings = new Set(
    [...phrases.keys()].flatMap((phrase) => [...phrase].map((_, index) => phrase.slice(0, index + 1))),
  );

  // Most texts hold none of the phrases, and need not be taken apart into words.
  const anyPhrase = new RegExp(anyOf([...phrases.keys()].map((phrase) => phrase.replaceAll("'", ''))), 'i');

  function find(text: string): FoundValue<string>[] {
    const sign = text.length <= 4 ? phrases.get(text) : undefined;
    if (sign) return [{ value: sign, start: 0, end: text.length, fit: 1 }];
    const isAscii = !/[^ -~]/.test(text);
    if (!anyPhrase.test(isAscii ? text.replace(/[^a-z\d]+/gi, '') : compact(text))) return [];
    return phrasesIn(allMatches(isAscii ? ASCII_WORD : WORD, text), phrases, beginnings);
  }

  return defineValueType<string>({
    name: 'Enum',
    output: { kind: 'enum', members: Object.keys(members) },
    distinctness: 0.6,
    find,
    from(data, context) {
      // Vocabularies name a member by an address, such as https://schema.org/InStock.
      const text = String(scalarOf(data) ?? '').replace(/^(?:https?:\/\/\S*[/#]|schema:)/, '');
      return Object.hasOwn(members, text) ? text : readAsText(find, text, context);
    },
  });
}

function phrasesIn(matches: RegExpExecArray[], phrases: Map<string, string>, beginnings: Set<string>) {
  const words: string[] = [];
  for (const match of matches) words.push(compact(match[0]));
  const found: FoundValue<string>[] = [];
  for (let first = 0; first < words.length; first++) {
    let value: string | undefined;
    let last = first;
    for (let next = first, phrase = ''; next < words.length && beginnings.has(phrase + words[next]); next++) {
      phrase += words[next];
      if (!phrases.has(phrase)) continue;
      value = phrases.get(phrase);
      last = next;
    }
    if (!value || isNegated(words, first)) continue;
    const closing = matches[last] as RegExpExecArray;
    const fit = last - first + 1 === words.length ? 1 : 0.8;
    found.push({
      value,
      start: (matches[first] as RegExpExecArray).index,
      end: closing.index + closing[0].length,
      fit,
    });
    first = last;
  }
  return found;
}

function isNegated(words: string[], at: number): boolean {
  const before = words.slice(Math.max(0, at - 2), at);
  return NEGATIONS.has(before.at(before.at(-1) === 'yet' ? -2 : -1) ?? '');
}

function compact(text: string): string {
  if (/^[a-z\d]+$/i.test(text)) return text.toLowerCase();
  return fold(text).replaceAll(' ', '') || text;
}
