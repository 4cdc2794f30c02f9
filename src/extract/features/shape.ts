// What a candidate's text and value are like, wherever they stand.
import { isRecord } from '../../definition/record.js';
import { KIND_OF_PAGE, PAGE_SUFFIX, PLACEHOLDER } from '../../locate/text/wording.js';
import { type CandidateOption, con, family, pro } from './feature.js';

/** So much of a text tells its shape. */
const SAMPLE = 160;
const DAY = 86_400_000;

function factsOf({ candidate, context }: CandidateOption) {
  const { value, fit } = candidate;
  const count = Array.isArray(value) ? value.length : 1;
  const whole = Array.isArray(value) && typeof value[0] === 'string' ? value[0] : candidate.text;
  const text = whole.slice(0, SAMPLE);
  let [digits, capitals, letters, words, capitalised, wide] = [0, 0, 0, 0, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const opens = at === 0 || text.charCodeAt(at - 1) === 32;
    const isCapital = code < 128 ? code >= 65 && code <= 90 : code < 0x2000 && text[at] !== text[at]?.toLowerCase();
    if (code >= 48 && code <= 57) digits++;
    else if (isCapital || (code >= 97 && code <= 122) || (code >= 0xc0 && code < 0x2000)) letters++;
    else if (code >= 0x2e80) wide++;
    capitals += Number(isCapital);
    words += Number(opens);
    capitalised += Number(opens && isCapital);
  }
  const parts = isRecord(value) ? value : {};
  const figure = typeof value === 'number' ? value : (parts.amount ?? parts.value);
  const date = typeof value === 'string' && /^\d{4}(?:-\d\d){0,2}$/.test(value) ? value : parts.date;
  const age = typeof date === 'string' ? (context.valueContext.now.getTime() - Date.parse(date)) / DAY : undefined;
  const { length } = whole;
  return { text, length, count, fit, digits, capitals, letters, words, capitalised, wide, parts, figure, date, age };
}

export const shape = family('shape', factsOf, {
  fit: pro(({ fit }) => fit),
  length: ({ length, wide, text }) => length * (1 + (2 * wide) / text.length),
  words: ({ words }) => words,
  items: ({ count }) => count,
  digits: ({ digits, text }) => digits / text.length,
  letters: ({ letters, wide, text }) => (letters + wide) / text.length,
  capitals: ({ capitals, letters }) => capitals / letters,
  capitalised: ({ capitalised, words }) => capitalised / words,
  unspacedScript: ({ wide }) => wide > 0,
  opensWithFigure: ({ text }) => /^\P{L}{0,2}\p{N}/u.test(text),
  opensInLowerCase: ({ text }) => /^\p{Ll}/u.test(text),
  sentence: ({ text }) => /(?:\s\p{Ll}+){4}/u.test(text),
  endsSentence: ({ text }) => /[.!?…。]$/.test(text),
  endsInColon: con(({ text }) => /[:：]$/.test(text)),
  colon: ({ text }) => /\D[:：]/.test(text),
  bar: ({ text }) => /[|•·»]|\s[–—/-]\s/.test(text),
  comma: ({ text }) => text.includes(','),
  bracket: ({ text }) => text.includes('('),
  openBracket: con(({ text }) => text.includes('(') !== text.includes(')')),
  clock: ({ text }) => /\d:\d\d/.test(text),
  year: ({ text }) => /(?:19|20)\d\d/.test(text),
  webAddress: ({ text }) => /:\/\/|www\.|\w\.(?:com|org|net)\b/i.test(text),
  placeholder: con(
    ({ text }) => text.length < 30 && text !== 'NA' && text !== 'Na' && text !== 'Null' && PLACEHOLDER.test(text),
  ),
  kindOfPage: con(({ text }) => text.length < 30 && KIND_OF_PAGE.test(text)),
  pageWord: ({ text }) => text.length < SAMPLE && PAGE_SUFFIX.test(text.slice(-24)),
  magnitude: ({ figure }) => (typeof figure === 'number' ? Math.log10(Math.abs(figure) + 0.01) + 3 : 0),
  fraction: ({ figure }) => typeof figure === 'number' && !Number.isInteger(figure),
  /** How many of a value's parts the page gives: a currency, a scale, a unit, a day, a street. */
  parts: ({ parts, date }) =>
    Object.values(parts).filter((part) => part !== null).length + String(date ?? '').length / 10,
  time: ({ parts }) => typeof parts.time === 'string',
  today: ({ age }) => age !== undefined && Math.abs(age) < 2,
});
