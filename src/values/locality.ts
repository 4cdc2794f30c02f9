import { matchAt } from './patterns.js';
import { countryNamed, STATE } from './regions.js';

/** What follows the street in an address. */
export type Locality = {
  city: string | null;
  region: string | null;
  postalCode: string | null;
  country: string | null;
};

const GAP = /(?:\s?[,·•|–-]\s?|\s)?/y;
const SUITE =
  /(?:(?:Suite|Ste|Apt|Unit|Floor|Fl|Room|Level|Shop)\b\.? ?#?|# ?)[\dA-Z][\w-]{0,5}\b|\d\d?(?:st|nd|rd|th) (?:Floor|Fl)\b\.?|\([^()\d]{2,60}\)/iy;
const POSTAL_CODE =
  /(?:[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d|\d{5}-\d{3,4}|\d{4}-\d{3}|\d{3}-\d{4}|\d\d-\d{3}|\d{4} ?[A-Z]{2}(?= \p{Lu}|$)|\d{3} \d\d(?! \d)|(?:[A-Z]{1,2}-)?\d{4,6})(?![\p{L}\d]|[-./:]\d)/uy;
const REGION = new RegExp(`(?:${STATE}|D\\.C\\.|N\\.Y\\.)(?![\\p{L}'’])|(?<=- )[A-Z]{2}\\b|\\(([A-Z]{2})\\)`, 'uy');
const NOT_A_PLACE =
  '(?!(?:Tel|Tél|Tele(?:phone|fon|fono)|Teléfono|Phone|Ph|Fax|E-?mail|Call|Open|Hours|Map|Get|View|Directions|Website|Web|Price|Cuisine|Copyright|All|We|Our|It)\\b|\\p{L}{1,20}:)';
const WORD = `${NOT_A_PLACE}(?:(?:St|Ft|Mt|Ste)\\.|\\p{Lu}[\\p{L}'’-]{1,30})(?![\\p{L}\\d])`;
/** A district's number may follow, as in `Praha 1` and `Dublin 2`. */
const PLACE = new RegExp(
  `${WORD}(?: (?:(?:am|an der|upon|on|de|del|di|do|la|sur|en|nad|of) )?(?!(?:${STATE})(?:,? [A-Z]?\\d|(?<=[A-Z])\\b))${WORD}){0,3}(?: \\d\\d?(?=,|\\.?$|\\. ))?`,
  'uy',
);
const MOST_PARTS = 7;

/** Reads the town, region, postal code and country that start at a place in a text, in whatever order they come. */
export function readLocality(text: string, from: number, locale: string): Locality & { end: number } {
  const locality: Locality = { city: null, region: null, postalCode: null, country: null };
  const places: string[] = [];
  let [end, placesBeforeCode] = [from, 0];
  for (let count = 0; count < MOST_PARTS && !locality.country; count++) {
    const at = end + (matchAt(GAP, text, end)?.[0].length ?? 0);
    const code = locality.postalCode ? null : matchAt(POSTAL_CODE, text, at);
    const region = places.length > 0 && !locality.region ? matchAt(REGION, text, at) : null;
    const suite = places.length === 0 ? matchAt(SUITE, text, at) : null;
    const part = suite ?? code ?? region ?? matchAt(PLACE, text, at);
    if (!part) break;
    if (part === code) [locality.postalCode, placesBeforeCode] = [part[0], places.length];
    else if (part === region) locality.region = part[1] ?? part[0];
    else if (part !== suite) {
      locality.country = (places.length > 0 && countryNamed(part[0], locale)) || null;
      const complete =
        locality.postalCode !== null && (locality.region !== null || placesBeforeCode > 0) && places.length > 0;
      if (!locality.country && (complete || locality.region)) break;
      if (!locality.country) places.push(part[0]);
    }
    end = at + part[0].length;
  }
  // The town follows its postal code, or else is the last place before its state or code.
  const townFirst = locality.region === null && placesBeforeCode === 0;
  locality.city = (townFirst ? places[0] : places.at(-1)) ?? null;
  return { ...locality, end };
}
