import { defineMeasure } from './measure.js';

export const speed = defineMeasure({
  name: 'Speed',
  description: 'A speed.',
  example: '80 km/h',
  defaultUnit: 'KMH',
  sizes: { KMH: 1, MPH: 1.609344, MPS: 3.6, KN: 1.852 },
  spellings: [
    {
      unit: 'KMH',
      printed: 'km ?/ ?(?:hr?|[ut]|godz)|kmp?h|kph|kilomet(?:er|re)s? (?:per|an) hour|км/ч',
      coded: 'km[_ .]h-1',
      intl: 'kilometer-per-hour',
    },
    { unit: 'MPH', printed: 'mph|m\\.p\\.h\\.?|mi?p?/h(?<!m/h)|miles? (?:per|an) hour', coded: 'hm|mi[_ .]h-1' },
    {
      unit: 'MPS',
      printed: 'm ?/ ?s(?:e[ck])?|mps|met(?:er|re)s? per second|м/с',
      coded: 'ms|mts|m[_ .]?s-1',
      intl: 'meter-per-second',
    },
    { unit: 'KN', printed: 'kn|kts?|knots?|knoten|knop|n(?:œ|oe)uds?|nudos?|nodi', coded: 'knt' },
    { unit: 'MPS', printed: 'ft/s|fps', convert: (feet) => feet * 0.3048, fit: 0.6 },
  ],
  possible: ({ value }) => value >= 0,
});
