import { defineValueType, foundAt, readAsText, scalarOf } from './define.js';
import { allMatches } from './patterns.js';
import type { FoundValue } from './value-type.js';

/** An ICAO or IATA airline code, up to four digits, and a suffix. */
const DESIGNATOR =
  /(?<![\p{L}\d]|\d[:.])([A-Z]{2,3}|[A-Z]\d|\d[A-Z])[ \u00a0-]?0{0,3}([1-9]\d{0,3})([A-Z]{0,2})(?![\p{L}\d]|[:.,/]\d)/gu;
const NO_AIRLINE = new Set(
  'JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC MON TUE WED THU FRI SAT SUN UTC GMT USD EUR GBP ISO FLT'.split(' '),
);
/** Aircraft and gates look like airlines with a digit: A320, B738, E190, B12. */
const AIRCRAFT_OR_GATE = /^(?:A[23]\d\d|B7\d\d|E[12]\d\d|[A-Z]\d\d)[A-Z]?$/;

export const flightNumber = defineValueType<string>({
  name: 'FlightNumber',
  description: "An airline's code and a number, without spaces or leading zeros, such as BA32.",
  example: 'LH400',
  distinctness: 0.7,
  find,
  from(data, context) {
    const text = String(scalarOf(data) ?? '')
      .replace(/\s+/g, ' ')
      .trim();
    return readAsText(find, text.length <= 10 ? text.toUpperCase() : text, context);
  },
});

function find(text: string): FoundValue<string>[] {
  return allMatches(DESIGNATOR, text).flatMap((match) => {
    const [printed, airline = '', number, suffix = ''] = match;
    if (NO_AIRLINE.has(airline) || (suffix.length === 2 && airline.length === 2)) return [];
    const fit = printed === text ? 1 : 0.85;
    return foundAt(match, airline + number + suffix, AIRCRAFT_OR_GATE.test(printed) ? 0.3 : fit);
  });
}
