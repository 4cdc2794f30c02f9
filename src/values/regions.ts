import { memo } from '../support/memo.js';
import { conventionsOf } from './conventions.js';
import { fold } from './fold.js';

const OTHER_NAMES: Record<string, string> = {
  US: 'usa,u s a,u s,united states of america',
  GB: 'uk,great britain,england,scotland,wales,northern ireland',
  CZ: 'czech republic,ceska republika,cesko',
  DE: 'deutschland',
  AT: 'osterreich',
  CH: 'schweiz,suisse',
  ES: 'espana',
  IT: 'italia',
  NL: 'the netherlands,nederland,holland',
  TR: 'turkey',
  HK: 'hong kong',
};
/** Codes that Intl still knows, for countries that are gone or have another. */
const FORMER = new Set('AN BU CS DD DY FX HV NH RH SU TP UK VD YD YU ZR EU EZ UN QO ZZ XA XB'.split(' '));
const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];

/** The states and provinces that addresses in the US, Canada and Australia end with. */
const STATE_CODES =
  'AL AK AZ AR CA CO CT DE DC FL GA HI ID IL IN IA KS KY LA ME MD MA MI MN MS MO MT NE NV NH NJ NM NY NC ND OH OK OR PA PR RI SC SD TN TX UT VT VA WA WV WI WY AB BC MB NB NL NS ON PE QC SK YT NSW VIC QLD TAS ACT SA NT';
const STATE_NAMES =
  'Alabama,Alaska,Arizona,Arkansas,California,Colorado,Connecticut,Delaware,Florida,Georgia,Hawaii,Idaho,Illinois,Indiana,Iowa,Kansas,Kentucky,Louisiana,Maine,Maryland,Massachusetts,Michigan,Minnesota,Mississippi,Missouri,Montana,Nebraska,Nevada,New Hampshire,New Jersey,New Mexico,New York,North Carolina,North Dakota,Ohio,Oklahoma,Oregon,Pennsylvania,Rhode Island,South Carolina,South Dakota,Tennessee,Texas,Utah,Vermont,Virginia,Washington,West Virginia,Wisconsin,Wyoming,Alberta,British Columbia,Manitoba,Nova Scotia,Ontario,Quebec,Saskatchewan';

/** The source of a pattern for a state's code or name. */
export const STATE = [...STATE_CODES.split(' '), ...STATE_NAMES.split(',')].join('|');

/** The ISO alpha-2 code for a country's name, in English or the locale's language. */
export function countryNamed(name: string, locale: string): string | undefined {
  const folded = fold(name);
  return countriesIn('en').get(folded) ?? countriesIn(conventionsOf(locale).language).get(folded);
}

const countriesIn = memo((language) => {
  const names = new Intl.DisplayNames([language, 'en'], { type: 'region', fallback: 'none' });
  const countries = new Map<string, string>();
  for (const code of LETTERS.flatMap((first) => LETTERS.map((second) => first + second))) {
    const name = FORMER.has(code) ? undefined : names.of(code);
    if (name) for (const each of [fold(name), ...(OTHER_NAMES[code]?.split(',') ?? [])]) countries.set(each, code);
  }
  return countries;
});
