import { defineMeasure } from './measure.js';

const GRAMS = 'gram(?:s|m|mes?|mi|os?)?';

export const mass = defineMeasure({
  name: 'Mass',
  description: 'A weight.',
  example: '2.5 kg',
  defaultUnit: 'KG',
  sizes: { G: 0.001, KG: 1, OZ: 0.028349523125, LB: 0.45359237 },
  spellings: [
    { unit: 'KG', printed: `kgs?|kilo${GRAMS}|kilos?|кг|公斤`, coded: 'kgm', intl: 'kilogram' },
    { unit: 'G', printed: `gr?|${GRAMS}|гр?`, coded: 'grm', intl: 'gram' },
    { unit: 'OZ', printed: 'oz|ounces?', coded: 'onz', intl: 'ounce' },
    { unit: 'LB', printed: 'lbs?|pounds?', coded: 'lbr' },
    { unit: 'G', printed: `mg|milli${GRAMS}`, coded: 'mgm', convert: (milligrams) => milligrams / 1000 },
    { unit: 'KG', printed: 'tonne[sn]?|t', coded: 'tne', convert: (tonnes) => tonnes * 1000, fit: 0.7 },
    { unit: 'LB', printed: 'stones?|(?<= )st', convert: (stones) => stones * 14, fit: 0.7 },
  ],
  scaled: true,
  compounds: [
    ['LB', 'OZ'],
    ['LB', 'LB'],
    ['KG', 'G'],
  ],
  possible: ({ value }) => value >= 0,
});
