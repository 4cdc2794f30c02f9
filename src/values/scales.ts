// Words that multiply a figure: `7 millones`, `2.1 Cr`, `1億2,500万`, `2 dozen`.

import { memo } from '../support/memo.js';
import { conventionsOf } from './conventions.js';
import { languagesOf } from './languages.js';
import { clean, findNumerals, type Numeral, westernDigits } from './numerals.js';
import { matchAt } from './patterns.js';

export interface ScaleOptions {
  locale: string;
  /** The figure is an amount of money, so that even one letter may be a scale. The words of its home count too. */
  currency?: { home?: string };
}

interface Scale {
  size: number;
  end: number;
}

/** Understood on a page of any language, after the page's own words. */
const COMMON: [size: number, words: string][] = [
  [12, 'dozens? doz dutzend douzaines? docenas? d[uú]zias? dozzin[ae] dozijn duss?in tuzin(?:y|ów|a)? tuc(?:et|ty|tů)'],
  [12, 'tucat tusinaa? düzine lusin duzin[aăi] дюжин[аыу]? दर्जन'],
  [100, 'hundred'],
  [1e3, 'thousands? tausend duizend tsd tys тыс тис ribu nghìn ngàn'],
  [1e5, 'lakhs? lacs?'],
  [1e6, 'mil[lijyh]{1,2}[oóõ]{1,2}(?:n(?:s|en|es|i|e|er)?|es) milhão mio mln млн juta triệu'],
  [1e7, 'crores?'],
  [1e9, 'billions? bn mil[lijy]{1,2}ard(?:s|en|[oi]|er)? mrd mld млрд tỉ'],
  [1e12, 'trillions? trn'],
];
const COMMON_WORD = new RegExp(`^(?:${COMMON.map(([, words]) => `(${words.replaceAll(' ', '|')})`).join('|')})$`);
/** As markets shorten them after an amount. */
const SHORT: Record<string, number> = {
  k: 1e3,
  m: 1e6,
  mm: 1e6,
  mn: 1e6,
  mil: 1e6,
  mill: 1e6,
  b: 1e9,
  bil: 1e9,
  t: 1e12,
  tn: 1e12,
};
/** Those of the scripts with no spaces, where one may follow another: `百万`. */
const CHARACTERS: Record<string, number> = {
  ...{ 十: 10, 百: 100, 千: 1e3, 万: 1e4, 萬: 1e4, 億: 1e8, 亿: 1e8, 兆: 1e12, ダース: 12 },
  ...{ 십: 10, 백: 100, 천: 1e3, 만: 1e4, 억: 1e8, 조: 1e12, 다스: 12 },
  ...{ ร้อย: 100, พัน: 1e3, หมื่น: 1e4, แสน: 1e5, ล้าน: 1e6, โหล: 12 },
};
/** Not in "kilogram" or "per cent", nor where a space parts a name from the figure. */
const CHARACTER =
  / ?(?:[万萬億亿兆만억]|ダース|다스|ร้อย|พัน(?!ธ)|หมื่น|แสน|ล้าน|โหล)|[十십백]|百(?!分)|千(?![克米瓦卡焦帕葉])|천|조(?= ?[원\d달])/y;
const WORD = /\s?(?:de (?=mi))?(\p{L}[\p{L}\p{M}]*)(?:(?<![\p{L}\p{M}]{6})[.॰](?![\p{L}\d]))?/uy;
const STARTS_WORD = /\s?[a-zA-Z\u00c0-\u1fff\u3041-\ud7a3]/y;
/** After an amount to the paisa, "Cr" is a statement's credit and no crore. */
const CREDITED = /(?<=\.00|,\d{3}\.\d\d)/y;
/** The figure of a further part, as in `1 tỷ 200 triệu`. */
const NEXT_FIGURE = /\s?(\d{1,4}(?:[.,]\d{1,3})?)(?![\d.,]?\d)/y;

/** Takes in the scale words after a figure, and the further parts that they lead to. */
export function withScale(text: string, numeral: Numeral, options: ScaleOptions): Numeral {
  const first = matchAt(STARTS_WORD, text, numeral.end) && scaleAt(text, numeral.end, numeral.value, options);
  if (!first) return numeral;
  const parts = [{ value: Math.abs(numeral.value) * first.size, size: first.size }];
  let { end } = first;
  while (first.size !== 12 && parts.length < 6) {
    const last = parts.at(-1)?.size ?? 0;
    const [printed = '', digits = ''] = matchAt(NEXT_FIGURE, westernDigits(text.slice(end, end + 12)), 0) ?? [];
    const figure = findNumerals(digits, options.locale)[0]?.value ?? 0;
    const scale = scaleAt(text, end + printed.length, figure, { ...options, currency: undefined });
    const isUnspaced = text.charCodeAt(end - 1) >= 0x3041;
    if (!scale) {
      const rest = restOf(printed, figure, last, isUnspaced);
      if (rest) parts.push({ value: rest, size: 1 });
      return sum(numeral, parts, rest ? end + printed.length : end);
    }
    // A larger word multiplies the smaller parts before it: `3千5百万`, `2 mil millones`.
    const smaller = parts.filter(({ size }) => size <= scale.size);
    const isNextValue = printed ? !isUnspaced || scale.size === last : false;
    if (smaller.length > 0 ? isNextValue || scale.size > 1e12 / last : !printed) break;
    const value = smaller.reduce((total, part) => total + part.value, figure) * scale.size;
    parts.splice(parts.length - smaller.length, smaller.length, { value, size: scale.size });
    end = scale.end;
  }
  return sum(numeral, parts, end);
}

function sum({ value, start }: Numeral, parts: { value: number }[], end: number): Numeral {
  return { value: clean(Math.sign(value) * parts.reduce((total, part) => total + part.value, 0)), start, end };
}

/** What a last figure with no scale adds: `1万2000`; and `1万5` or `2tr500`, where it stands for the next places. */
function restOf(printed: string, figure: number, size: number, isUnspaced: boolean): number {
  const isJoined = /^\d+$/.test(printed);
  if (isJoined && (!isUnspaced || printed.length === 1)) return (figure * size) / 10 ** printed.length;
  return isUnspaced && figure < size && (isJoined || figure >= 100) ? figure : 0;
}

function scaleAt(text: string, index: number, figure: number, options: ScaleOptions): Scale | undefined {
  const character = matchAt(CHARACTER, text, index)?.[0];
  if (character) return { size: CHARACTERS[character.trim()] ?? 1, end: index + character.length };
  const [printed, word] = matchAt(WORD, text, index) ?? [];
  if (!printed || !word || word.length > 18) return undefined;
  const end = index + printed.length;
  if (/^cr$/i.test(word) && matchAt(CREDITED, text, index)) return undefined;
  const isJoined = printed.startsWith(word) || (!!options.currency && /^(?:\p{Sc}|$)/u.test(text.charAt(end)));
  const size = word.length > 2 ? sizeOfWord(printed, word, options) : sizeOfLetters(word, isJoined, figure, options);
  // `$5 dozen` is the price of one, and `4K60` is a name.
  if (!size || (options.currency && size === 12) || (word.length === 1 && /\d/.test(text.charAt(end))))
    return undefined;
  return { size, end };
}

function sizeOfWord(printed: string, word: string, options: ScaleOptions): number | undefined {
  const lower = word.toLowerCase();
  // The German "Bio." is a word as well.
  if (lower === 'bio' && !printed.endsWith('.') && !options.currency) return undefined;
  const own = ownSize(lower, options) ?? (printed.endsWith('.') ? ownSize(`${lower}.`, options) : undefined);
  if (own) return own;
  const common = COMMON_WORD.exec(lower);
  return common ? COMMON[common.slice(1).findIndex(Boolean)]?.[0] : options.currency && shortSize(lower);
}

/** One or two letters are as often a unit, a size or a seat, unless they follow an amount. */
function sizeOfLetters(word: string, isJoined: boolean, figure: number, options: ScaleOptions): number | undefined {
  const lower = word.toLowerCase();
  if (lower === 'bn' || (lower === 'k' && isJoined)) return SHORT[lower] ?? 1e9;
  // German accounts write T€ for thousands.
  if (word === 'T' && options.currency && options.locale.startsWith('de')) return 1e3;
  const isRound = Number.isInteger(figure);
  const own = word.length === 2 || word !== lower ? ownSize(lower, options) : undefined;
  if (options.currency) return own ?? (isJoined || word !== lower || word.length === 2 ? shortSize(lower) : undefined);
  if (word.length === 2) return own;
  if (word === 'M' && (isJoined || !isRound)) return own ?? (isJoined ? 1e6 : undefined);
  return word === 'B' && !isRound ? (own ?? (isJoined ? 1e9 : undefined)) : undefined;
}

const shortSize = (word: string) => (Object.hasOwn(SHORT, word) ? SHORT[word] : undefined);

function ownSize(word: string, { locale, currency }: ScaleOptions): number | undefined {
  for (const tag of currency?.home ? [locale, currency.home] : [locale]) {
    const { region } = conventionsOf(tag);
    const indian = region === 'IN' || region === 'PK' || region === 'BD' || region === 'NP' ? ['en-IN'] : [];
    for (const language of [...languagesOf(word, tag), ...indian]) {
      const size = scalesOf(language).get(word);
      if (size) return size;
    }
  }
  return undefined;
}

/** A language's words in lower case, from the compact numbers that Intl prints. */
const scalesOf = memo((language) => {
  const scales = new Map<string, number>();
  for (const compactDisplay of ['long', 'short'] as const) {
    const format = new Intl.NumberFormat([language, 'en'], {
      notation: 'compact',
      compactDisplay,
      numberingSystem: 'latn',
    });
    // These counts bring out each plural form.
    for (const number of [1e3, 1e5, 1e6, 1e7, 1e9, 1e12].flatMap((size) => [size, 1.5 * size, 2 * size, 5 * size])) {
      const [, figure, word] =
        /^([\d.,]+)\s?([\p{L}\p{M}]+)[.॰]?$/u.exec(format.format(number).replace(/\p{Cf}/gu, '')) ?? [];
      if (figure && word) scales.set(word.toLowerCase(), Math.round(number / Number(figure.replace(',', '.'))));
    }
  }
  // A word may be cut short anywhere, with a dot: "εκατ."
  const cuts = [...scales].flatMap(([word, size]) =>
    [3, 4, 5].map((length) => [`${word.slice(0, length)}.`, size] as const),
  );
  for (const [cut, size] of cuts)
    if (cuts.every(([other, own]) => other !== cut || own === size)) scales.set(cut, size);
  return language === 'en-IN' ? scales.set('arab', 1e9).set('kharab', 1e11) : scales;
});
