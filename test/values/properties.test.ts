import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { contextOf, from, values } from './read.js';

const RUNS = { seed: 7, numRuns: 200 };
const LOCALES = ['en-US', 'en-IN', 'de', 'de-CH', 'fr', 'sv', 'es', 'pl', 'pt-BR', 'ru', 'ar-EG', 'fa', 'ja'];
const PIECES = [
  ...'0159 .,:/-+$€%°(½',
  '12',
  '2024',
  '000',
  ' May ',
  ' St',
  'Mill ',
  'h',
  ' min',
  'km',
  'kg',
  ' pm',
  'F',
  'BA',
  'LAX',
  ' ago',
  'a@b.example',
  'http://',
  '617-555-0142',
  'Boston, MA',
  ' hPa',
  ' mph',
  'Fri',
  'yes',
  '★',
];
const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 14, size: 'max' }).map((pieces) => pieces.join(''));
const contexts = fc.constantFrom(...LOCALES).map((locale) => contextOf({ locale }));

describe.each([...values])('%s', (_, type) => {
  it('finds values in order, inside the text, each equal to itself when read again as data', () => {
    fc.assert(
      fc.property(texts, contexts, (text, context) => {
        let last = 0;
        for (const { value, start, end, fit } of type.find(text, context)) {
          expect(last <= start && start < end && end <= text.length && fit > 0 && fit <= 1).toBe(true);
          expect(JSON.parse(JSON.stringify(value))).toEqual(value);
          expect(type.equal(value, type.from(value, context))).toBe(true);
          expect(type.compare(value, value)).toBe(0);
          last = end;
        }
      }),
      RUNS,
    );
  });

  it('takes any data without throwing, and agrees in both directions or neither', () => {
    const data = fc.oneof(fc.jsonValue(), texts);
    fc.assert(
      fc.property(data, data, (x, y) => {
        const [a, b] = [type.from(x, contextOf()), type.from(y, contextOf())];
        if (a !== null && b !== null) expect(type.equal(a, b)).toBe(type.equal(b, a));
      }),
      RUNS,
    );
  });
});

it('reads back any number that a locale prints', () => {
  fc.assert(
    fc.property(fc.integer({ min: -1e9, max: 1e9 }), fc.constantFrom(...LOCALES), (thousandths, locale) => {
      const printed = (thousandths / 1000).toLocaleString(locale);
      expect(from('Number', printed, { locale })).toBe(thousandths / 1000);
    }),
    RUNS,
  );
});

it('reads back any date that a locale prints', () => {
  const dates = fc.date({ min: new Date('1950-01-01'), max: new Date('2040-01-01'), noInvalidDate: true });
  const locales = fc.constantFrom(...'en-US en-GB de fr es it pt nl sv da fi pl cs ru tr hu ja ko'.split(' '));
  const months = fc.constantFrom('long', 'short', '2-digit');
  fc.assert(
    fc.property(dates, locales, months, (date, locale, month) => {
      const printed = date.toLocaleDateString(locale, { day: 'numeric', month, year: 'numeric', timeZone: 'UTC' });
      expect(from('Date', printed, { locale }), printed).toBe(date.toISOString().slice(0, 10));
    }),
    RUNS,
  );
});
