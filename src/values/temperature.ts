import { defineMeasure } from './measure.js';

const DEGREES = '(?:[°º˚]|deg(?:rees?)?\\.?|grad(?:os|i|er|en)?|degrés?)';

export const temperature = defineMeasure({
  name: 'Temperature',
  description: 'A temperature.',
  defaultUnit: 'C',
  sizes: { C: 1, F: 5 / 9 },
  zeros: { F: 32 },
  spellings: [
    {
      unit: 'C',
      printed: `${DEGREES}\\s?[cс]|℃|(?:${DEGREES}\\s?)?(?:celsius|centigrade)`,
      coded: 'cel|degrees?_c(?:elsius)?',
    },
    { unit: 'F', printed: `${DEGREES}\\s?f|℉|(?:${DEGREES}\\s?)?fahrenheit`, coded: 'fah|degrees?_f(?:ahrenheit)?' },
    { unit: 'C', printed: 'c(?!\\d)', fit: 0.9 },
    { unit: 'F', printed: 'f(?!\\d)', fit: 0.9 },
    { unit: 'C', printed: 'kelvins?|(?<=\\d{3} )k', coded: 'k|kel', convert: (kelvin) => kelvin - 273.15 },
    { unit: null, printed: `(?:${DEGREES} )?below zero`, convert: (degrees) => 0 - degrees },
    { unit: null, printed: DEGREES, fit: 0.8 },
  ],
});
