import { defineMeasure } from './measure.js';

export const pressure = defineMeasure({
  name: 'Pressure',
  description: 'A pressure.',
  example: '1013 hPa',
  defaultUnit: 'HPA',
  sizes: { HPA: 1, PA: 0.01, INHG: 33.863886, MMHG: 1.333224 },
  spellings: [
    { unit: 'HPA', printed: 'hpa|hectopascals?|mbars?|mb|millibars?|гпа', coded: 'a97|mbr' },
    { unit: 'PA', printed: 'pa|pascals?', coded: 'pal' },
    { unit: 'INHG', printed: '(?:in\\.?|inches|["″]) ?(?:hg|of mercury)', coded: 'in_hg' },
    { unit: 'MMHG', printed: 'mm ?hg|torr|мм(?: рт\\.? ?ст\\.?)?', coded: 'mm_hg' },
    { unit: 'HPA', printed: 'kpa|kilopascals?', convert: (kilopascals) => kilopascals * 10 },
    { unit: 'HPA', printed: 'bars?', convert: (bars) => bars * 1000, fit: 0.8 },
    { unit: 'HPA', printed: 'psi', convert: (psi) => psi * 68.94757 },
    { unit: 'HPA', printed: 'atm', convert: (atmospheres) => atmospheres * 1013.25 },
    { unit: 'INHG', printed: 'in|inch(?:es)?|["″]', fit: 0.8 },
    { unit: 'MMHG', printed: 'mm', fit: 0.6 },
  ],
  possible: ({ value }) => value >= 0,
});
