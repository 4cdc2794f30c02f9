// "Pier 17" is not "Pier 19". But "Acme Kettle 1.7 l" may be "Acme 40248 Kettle": each says what the other leaves out.
import { fold } from '../../values/fold.js';
import { westernDigits } from '../../values/numerals.js';
import { withoutFillers } from '../../values/small-words.js';

/** A name as its numbers and the runs of letters between them. */
export interface Numbered {
  letters: string[];
  numbers: Numeral[];
  amounts: { value: string; unit: string }[];
}

interface Numeral {
  /** Without what leaves its value the same: `1,000` is `1000`, and `07.0` is `7`. */
  value: string;
  digits: string;
  before?: string;
  after?: string;
}

/** With this many digits, a number is a catalogue's, and no size, year or version. */
const CATALOGUE_DIGITS = 5;
/** A number and its unit as one word, such as `500ml`. */
const AMOUNT = /(?<![\p{L}\d.,-])(\d+(?:[.,]\d+)?)(\p{L}{2,4})(?![\p{L}\d])/gu;
const TOKEN = /(\d{1,3}(?:,\d{3})+(?!\d)|\d+(?:\.\d+|,\d\d?(?!\d))*)(?:(?:st|nd|rd|th)(?!\p{L}))?|[\p{L}\p{M}'’]+/giu;
const ROMAN = 'i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx'.split(' ');

export function numbersOf(text: string): Numbered {
  const tokens = [...westernDigits(text.normalize('NFKC')).matchAll(TOKEN)].map(([token, figure], at, all) => {
    if (figure) return { figure };
    const word = fold(token);
    // A lone I, V or X is sooner a word or an initial, unless it ends the name.
    const roman = at > 0 && (word.length > 1 || at === all.length - 1) ? ROMAN.indexOf(word) + 1 : 0;
    return roman > 0 ? { figure: String(roman) } : { word };
  });
  return {
    letters: withoutFillers(tokens.flatMap(({ word }) => word || [])),
    amounts: [...text.matchAll(AMOUNT)].map(([, figure = '', unit = '']) => ({
      value: plain(figure),
      unit: fold(unit),
    })),
    numbers: tokens.flatMap(({ figure }, at) => {
      if (!figure) return [];
      const value = plain(figure);
      return { value, digits: figure.replace(/\D/g, ''), before: tokens[at - 1]?.word, after: tokens[at + 1]?.word };
    }),
  };
}

const plain = (figure: string): string =>
  figure
    .replace(/,(?=\d{3})/g, '')
    .replace(',', '.')
    .replace(/^0+(?=\d)|(?:\.0+)+$/g, '');

/**
 * Whether each has a number that the other lacks, in the same role; or a short number is all that tells them apart,
 * as in "Toy Story" and "Toy Story 2".
 */
export function differInNumber(a: Numbered, b: Numbered): boolean {
  const [ours, theirs] = [lackedBy(b, a), lackedBy(a, b)];
  if (a.letters.join('') === b.letters.join('')) {
    const own = [...ours, ...theirs];
    if (own.length === 0) return isReordered(a, b);
    if (own.some(({ digits }) => digits.length < CATALOGUE_DIGITS)) return true;
  }
  return differInAmount(a, b) || ours.some((our) => theirs.some((their) => haveOneRole(our, their)));
}

/** "1GB, Mark 2" is not "2GB", although it has a 2 as well. */
function differInAmount(a: Numbered, b: Numbered): boolean {
  const ownOf = ({ amounts }: Numbered, other: Numbered) =>
    amounts.filter(({ value }) => !other.amounts.some((amount) => amount.value === value));
  const units = ownOf(a, b).map(({ unit }) => unit);
  return ownOf(b, a).some(({ unit }) => units.includes(unit));
}

/** Numbers beside the same word, or of the same form, as two years or two catalogue numbers are. */
function haveOneRole(a: Numeral, b: Numeral): boolean {
  const beside = (side: 'before' | 'after') => a[side] !== undefined && a[side] === b[side];
  const formOf = ({ value }: Numeral) => value.replace(/\d/g, '0');
  const isLong = ({ digits }: Numeral) => digits.length >= CATALOGUE_DIGITS;
  return (isLong(a) === isLong(b) && (beside('before') || beside('after'))) || formOf(a) === formOf(b);
}

/** The numbers of a name that another has neither alone, nor split or run together: `010-108-00` and `01010800`. */
function lackedBy(other: Numbered, name: Numbered): Numeral[] {
  const [ours, theirs] = [runsOf(name), runsOf(other)];
  const values = new Set(other.numbers.map(({ value }) => value));
  const known = new Set(theirs.map(({ digits }) => digits));
  const covered = new Set(ours.flatMap(({ digits, members }) => (known.has(digits) ? members : [])));
  return name.numbers.filter((number) => !values.has(number.value) && !covered.has(number));
}

/** Every few numbers in a row with no word between them, if together they are long enough not to match by chance. */
function runsOf({ numbers }: Numbered): { digits: string; members: Numeral[] }[] {
  return numbers.flatMap((_, start) => {
    const runs = [];
    let digits = '';
    for (const [at, number] of numbers.slice(start, start + 4).entries()) {
      if (at > 0 && number.before !== undefined) break;
      digits += number.digits;
      if (digits.length >= 4) runs.push({ digits, members: numbers.slice(start, start + at + 1) });
    }
    return runs;
  });
}

/** "Route 9 Exit 12" and "Route 12 Exit 9". */
function isReordered(a: Numbered, b: Numbered): boolean {
  return a.numbers.length === b.numbers.length && a.numbers.some(({ value }, at) => value !== b.numbers[at]?.value);
}
