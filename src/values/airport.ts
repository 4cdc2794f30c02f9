import { defineValueType, foundAt, readAsText, scalarOf } from './define.js';
import { allMatches, matchAt } from './patterns.js';
import type { FoundValue } from './value-type.js';

const CODE = /(?<![\p{L}\d])[A-Z]{3}(?![\p{L}\d])/gu;
/** Time zones and other abbreviations that stand beside airports. */
const OTHER_CODES = new Set(
  'UTC GMT EST EDT CST CDT MST MDT PST PDT HST CET BST JST KST HKT SGT MSK USA USD EUR GBP ETA ETD STA STD ATA ATD TBA TBD FAQ'.split(
    ' ',
  ),
);
/** Words, days and months, some of which are airports too. */
const WORDS = new Set(
  'THE AND FOR NOT ALL NEW VIA AIR OFF OUT YES NOW MAP MON TUE WED THU FRI SAT SUN JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC'.split(
    ' ',
  ),
);
/** As in `LOS ANGELES` and `SAN JOSE`. */
const NAME_GOES_ON = /(?<=\b(?:LOS|LAS|SAN|SAO|RIO|TEL|ABU|DES|DEL|NEW)) \p{Lu}{2}/uy;

export const airport = defineValueType<string>({
  name: 'Airport',
  description: "An airport's three-letter IATA code.",
  example: 'FRA',
  distinctness: 0.6,
  find,
  from(data, context) {
    const text = String(scalarOf(data) ?? '').trim();
    return typeof data !== 'boolean' && /^[a-z]{3}$/i.test(text) ? text.toUpperCase() : readAsText(find, text, context);
  },
});

function find(text: string): FoundValue<string>[] {
  return allMatches(CODE, text).flatMap((match) => {
    const [code] = match;
    if (OTHER_CODES.has(code) || matchAt(NAME_GOES_ON, text, match.index + 3)) return [];
    if (/[([]/.test(text[match.index - 1] ?? '')) return foundAt(match, code, 1);
    if (WORDS.has(code)) return code === text ? foundAt(match, code, 0.4) : [];
    return foundAt(match, code, code === text ? 0.9 : 0.7);
  });
}
