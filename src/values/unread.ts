// What stands against a figure without having been read. It may change what the figure means.
import { isRecord, type Json } from '../definition/record.js';
import { UNSPACED } from './languages.js';
import { isBare } from './number.js';
import { matchAt } from './patterns.js';
import type { ValueType } from './value-type.js';

/** Bounds, changes, and dashes that were not taken for a minus. */
const SIGN_BEFORE = /(?<=[<>≤≥≈~±∓＜＞▲△▼▽↓√^] ?|(?:^|[\s(:])[-−‐-―]|\d[/⁄:^]|\d ?[×÷] ?)/uy;
const SIGN_AFTER = /[+＋‰‱^?](?!\p{L})|[-−–](?![\p{L}\d]| ?[\p{Sc}\d])|[⁰¹²³⁴-⁹]| ?[×÷] ?\d/uy;
const LETTER_BEFORE = new RegExp(String.raw`(?<=(?![${UNSPACED}])\p{L})(?=\d)`, 'uy');
/** Where words are never spaced, only those that tell a quantity count. */
const LETTERS_AFTER = new RegExp(
  String.raw`(?![${UNSPACED}])\p{L}+|[半多余餘割折成打厘毛角京강약]|以[上下]|未満|이[상하]`,
  'uy',
);
const WORD_AFTER = new RegExp(String.raw` (?![${UNSPACED}])(\p{L}[\p{L}\p{M}]*)`, 'uy');
/** Endings and units that leave a count as it is: `3rd`, `12pcs`, `16GB`. */
const PLAIN_ENDING =
  /^(?:st|nd|rd|th|er|re|e|ème|[ºª]|x|pcs?|pk|ct|pp|ea|stk|[kmgt]b|[km]?[gwv]|mah|[kmg]?hz|[kcm]m|ml|oz|lbs?|kcal|cal|hp|cc|px|min|h|hrs?|yrs?|ft|in|bd|br|ba)$/i;
/** What commonly follows an amount and leaves it as it is. */
const AFTER_AMOUNT =
  /^(?:each|ea|only|per|an?|for|from|to|and|or|at|in|on|with|plus|off|net|gross|total|now|was|sale|inc\p{L}*|ex\p{L}*|ink\p{L}*|vat|tax|obo|ono|p[acmpw]m?|\p{L}+ly|adults?|pro|par|por|pour|para|cada|c|de|al?|à|ttc|ht|iva|btw|за)$/iu;

/**
 * Whether the figure that a type read at `start` up to `end` has a word or a sign against it that was not read, as in
 * `$7 zillion`, `12.5Q` and `<5`.
 */
export function hasUnreadMark(type: ValueType, value: Json, text: string, start: number, end: number): boolean {
  const isMeasure = type.output.kind === 'measure';
  if (!isMeasure && !/^(?:Int|Number|Percent|Money)$/.test(type.name)) return false;
  if (matchAt(SIGN_BEFORE, text, start) || matchAt(LETTER_BEFORE, text, start)) return true;
  // After a unit or a currency, the figure has been read to its end.
  if (!/\p{Nd}/u.test(text.charAt(end - 1))) return /[半+]/.test(text.charAt(end));
  if (matchAt(SIGN_AFTER, text, end)) return true;
  const letters = matchAt(LETTERS_AFTER, text, end)?.[0];
  if (letters) return !PLAIN_ENDING.test(letters);
  // A count is followed by what it counts, but a bare measure by a unit and a small round amount by a scale.
  const word = matchAt(WORD_AFTER, text, end)?.[1];
  if (!word || AFTER_AMOUNT.test(word)) return false;
  if (isMeasure) return !/[\p{L}:]/u.test(text.slice(start, end)) && isBare(text, { value: 0, start, end });
  const isLast = /^\.?(?: ?\p{Sc}| [A-Z]{3})?$/u.test(text.slice(end + 1 + word.length));
  const isSmall = isRecord(value) && Math.abs(Number(value.amount)) < 1000;
  return isSmall && (isLast || !/[.,]\d\d$/.test(text.slice(start, end)));
}
