import { defineMeasure } from './measure.js';

const METRES = 'm[eè]t(?:er|re|ro|ri)[sn]?';

export const length = defineMeasure({
  name: 'Length',
  description: 'A length, height or distance.',
  example: '12 km',
  defaultUnit: 'M',
  sizes: { MM: 0.001, CM: 0.01, M: 1, KM: 1000, IN: 0.0254, FT: 0.3048, MI: 1609.344 },
  spellings: [
    { unit: 'MM', printed: `mm|mill?[ií]${METRES}|мм`, coded: 'mmt', intl: 'millimeter' },
    { unit: 'CM', printed: `cm|[cz]ent[ií]${METRES}|см`, coded: 'cmt', intl: 'centimeter' },
    { unit: 'KM', printed: `kms?|kil[oó]${METRES}|км|千米`, coded: 'kmt', intl: 'kilometer' },
    { unit: 'M', printed: `m|${METRES}|м`, coded: 'mtr', intl: 'meter' },
    { unit: 'IN', printed: `inch(?:es)?|zoll|pouces?|pulgadas?|["″”]|''|in(?! \\p{L}{2})`, coded: 'inh', intl: 'inch' },
    { unit: 'IN', printed: 'in', fit: 0.5 },
    { unit: 'FT', printed: "ft|feet|foot|fuß|pieds?|['′’]", coded: 'fot', intl: 'foot' },
    { unit: 'MI', printed: 'mi|miles?(?! (?:per|an) hour)|meilen?|millas?', coded: 'smi', intl: 'mile' },
    { unit: 'FT', printed: 'yds?|yards?', coded: 'yrd', convert: (yards) => yards * 3 },
    { unit: 'KM', printed: 'nmi|nautical miles?', convert: (miles) => miles * 1.852 },
  ],
  scaled: true,
  compounds: [
    ['FT', 'IN'],
    ['M', 'CM'],
    ['KM', 'M'],
  ],
});
