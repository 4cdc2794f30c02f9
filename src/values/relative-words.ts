// A language's words for dates that are told from now.

import { memo } from '../support/memo.js';
import { UNSPACED, WORD_END, WORD_START } from './languages.js';
import { NUMBER_WORD } from './numerals.js';
import { anyOf } from './patterns.js';

export const TIME_UNITS = ['second', 'minute', 'hour', 'day', 'week', 'month', 'year'] as const;
export type TimeUnit = (typeof TIME_UNITS)[number];
export type TimeStep = { count: number; unit: TimeUnit };

/** Keys are in lower case. A direction is -1 for the past and 1 for the future. */
interface Words {
  /** Those with no figure: "yesterday". */
  phrases: Map<string, TimeStep>;
  units: Map<string, TimeUnit>;
  /** The direction that a word before the figure tells, and one after the unit. 0 for a word that needs the other. */
  before: Map<string, number>;
  after: Map<string, number>;
  /** Units that tell it by their ending, as the Hungarian "napja" does. */
  inflected: Map<string, number>;
}

export interface Vocabulary extends Words {
  /** Matches a phrase, or the words before, one to three counts with their units, and the words after. */
  pattern: RegExp;
  /** Matches one count and its unit. */
  part: RegExp;
}

const ENGLISH_UNITS = 's sec second,m min minute,h hr hour,d day,w wk week,mo mth month,y yr year'.split(',');
/** The words for one, which Intl always prints as a digit. */
const ONE = 'eine[mr]|un[ae]?|uma?|een|e[nt]t?';
const AND = 'and|und|et|y|e|en|och|og|i|a|ja|és|și|ve|dan|và|и|і|και|و|ו-?|और|และ|零|と';
/** Everyday words for the past that Intl does not print. One that starts with a space stands after the unit. */
const PAST: Record<string, string[]> = {
  ar: ['منذ', ' مضت'],
  es: [' atrás'],
  fa: [' قبل'],
  hi: [' पूर्व'],
  id: [' yg lalu'],
  ms: [' yang lalu', ' lepas', ' yang lepas'],
  nl: [' terug'],
  pt: [' atrás', 'faz'],
  ru: [' тому назад'],
  th: [' ก่อน'],
  tr: [' evvel'],
  uk: [' назад'],
  vi: ['cách đây'],
  zh: [' 以前', ' 之前'],
};
/** And for a day. */
const OTHER_DAYS: Record<string, string[]> = {
  el: ['μέρα', 'μέρες'],
  nb: ['dag', 'dager'],
  no: ['dag', 'dager'],
  he: ['יום'],
  ar: ['يوم', 'ايام'],
};

export const plain = (phrase: string) =>
  phrase
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/\s/g, ' ')
    .replace(/\p{Cf}/gu, '')
    .trim();
const bare = (word: string) => word.trim().replace(/\.$/, '');

export const vocabularyOf = memo((language): Vocabulary => {
  const words = language === 'en' ? english() : fromIntl(language);
  const source = (map: Map<string, unknown>) => anyOf(map.keys()).replaceAll("'", "['’]") || '(?!)';
  const count = language === 'en' ? `\\d{1,4}|an?(?= )|${NUMBER_WORD}` : `\\d{1,4}|(?:${ONE})(?= )`;
  const part = (open: string) => `${open}${count})\\+? ?${open}${source(words.units)})\\.?`;
  const parts = `${part('(?:')}(?:,? ?(?:(?:${AND}) ?)?${part('(?:')}){0,2}`;
  const [start, end] = language === 'en' ? ['\\b', "(?![\\w'’])"] : [`(?<!\\d)${WORD_START}`, WORD_END];
  // With no spaces, a figure marks where the phrase starts, and anything may follow it.
  const isUnspaced = new RegExp(`[${UNSPACED}]`).test([...words.after.keys()].join());
  const counted = `(?:(${source(words.before)}) ?)?(${parts})(?: ?(${source(words.after)}))?`;
  const pattern = isUnspaced
    ? `(?<![\\d${UNSPACED}])(${source(words.phrases)})(?![${UNSPACED}])|(?<!\\d)${counted}`
    : `${start}(?:(${source(words.phrases)})|${counted})${end}`;
  return { ...words, pattern: new RegExp(pattern, 'gi'), part: new RegExp(part('('), 'gi') };
});

function english(): Words {
  const days = {
    yesterday: -1,
    today: 0,
    tonight: 0,
    tomorrow: 1,
    'day before yesterday': -2,
    'day after tomorrow': 2,
  };
  const now =
    'just now,just posted,just added,just listed,just published,moment ago,moments ago,a few moments ago,a few seconds ago,a few minutes ago';
  return {
    phrases: new Map<string, TimeStep>([
      ...Object.entries(days).map(([phrase, count]): [string, TimeStep] => [phrase, { count, unit: 'day' }]),
      ...now.split(',').map((phrase): [string, TimeStep] => [phrase, { count: 0, unit: 'second' }]),
    ]),
    units: new Map(
      TIME_UNITS.flatMap((unit, at) =>
        (ENGLISH_UNITS[at] ?? '')
          .split(' ')
          .flatMap((name) => [[name, unit], ...(name.length > 1 ? [[`${name}s`, unit]] : [])] as [string, TimeUnit][]),
      ),
    ),
    before: new Map([['in', 1]]),
    after: new Map([
      ['ago', -1],
      ['from now', 1],
    ]),
    inflected: new Map(),
  };
}

function fromIntl(language: string): Words {
  const words: Words = {
    phrases: new Map(),
    units: new Map(),
    before: new Map(),
    after: new Map(),
    inflected: new Map(),
  };
  const inWords = new Intl.RelativeTimeFormat([language, 'en'], { numeric: 'auto' });
  for (const count of [-2, -1, 0, 1, 2]) {
    const phrase = plain(inWords.format(count, 'day'));
    if (!/\p{Nd}/u.test(phrase)) words.phrases.set(phrase, { count, unit: 'day' });
  }
  for (const style of ['long', 'short', 'narrow'] as const) {
    const format = new Intl.RelativeTimeFormat([`${language}-u-nu-latn`, 'en'], { style });
    for (const direction of [-1, 1]) {
      // These counts bring out each plural form.
      const counts = style === 'narrow' ? [5] : [1, 2, 5, 21];
      const steps = TIME_UNITS.flatMap((unit) => counts.map((count) => ({ count: count * direction, unit })));
      addPhrases(
        words,
        steps.map((step) => ({ step, phrase: plain(format.format(step.count, step.unit)) })),
        direction,
      );
    }
  }
  for (const word of PAST[language.slice(0, 2)] ?? [])
    words[word.startsWith(' ') ? 'after' : 'before'].set(word.trim(), -1);
  for (const [short, unit] of [
    ['min', 'minute'],
    ['h', 'hour'],
  ] as const)
    if (!words.units.has(short)) words.units.set(short, unit);
  for (const name of OTHER_DAYS[language] ?? []) words.units.set(name, 'day');
  // Arabic tells one or two with no figure.
  for (const [phrase, step] of [...words.phrases])
    if (phrase.startsWith('قبل ')) words.phrases.set(phrase.replace('قبل', 'منذ'), step);
  return words;
}

/** Takes the phrases of one style and direction apart: what they all end in is no part of the unit's name. */
function addPhrases(words: Words, printed: { step: TimeStep; phrase: string }[], direction: number): void {
  const parted = printed.flatMap(({ step, phrase }) => {
    const [, before, rest] = /^(\D*)\d+(\D+)$/.exec(phrase) ?? [];
    if (!/\d/.test(phrase)) words.phrases.set(phrase, step);
    return before === undefined || !rest ? [] : { unit: step.unit, before: before.trim(), rest };
  });
  const after = sharedEnd(parted.filter(({ before }) => !/[-+−]/.test(before)).map(({ rest }) => rest.trim()));
  for (const { unit, before, rest } of parted) {
    const isSigned = /[-+−]/.test(before);
    const name = bare(isSigned ? rest : rest.slice(0, rest.trimEnd().length - after.length));
    if (!words.units.has(name)) words.units.set(name, unit);
    if (isSigned) continue;
    // Pages drop the small words: "yang lalu" is also "lalu", and "πριν από" also "πριν".
    if (after) for (const form of [after, after.split(' ').at(-1) ?? '']) words.after.set(bare(form), direction);
    if (before && !words.before.get(before)) words.before.set(before, after ? 0 : direction);
    if (!after && /^\S{4,} /.test(before)) words.before.set(before.split(' ')[0] ?? '', direction);
    if (!before && !after) words.inflected.set(name, direction);
  }
}

/** The whole words that all texts end in; in a script with no spaces, the characters. */
function sharedEnd([first = '', ...others]: string[]): string {
  const isUnspaced = new RegExp(`[${UNSPACED}]$`).test(first);
  for (let at = 1; at < first.length; at++) {
    const end = first.slice(at);
    if ((isUnspaced || first[at] === ' ') && others.every((other) => other.endsWith(end))) return end.trim();
  }
  return '';
}
