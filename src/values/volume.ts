import { conventionsOf } from './conventions.js';
import { defineMeasure } from './measure.js';
import type { ValueContext } from './value-type.js';

const LITRES = 'lit(?:er|re|ro|ri)[sn]?';
const CUBED = '(?:³|\\^?3(?![\\d.,]?\\d))';
const IMPERIAL_GALLON = 4.54609;

/** Gallons, quarts and pints are a fifth larger in Britain and Ireland. */
const isImperial = ({ country, locale }: ValueContext) =>
  /^(?:GB|IE)$/.test(country ?? conventionsOf(locale).region ?? '');
const gallons = (share: number) => (count: number, context: ValueContext) =>
  count * share * (isImperial(context) ? IMPERIAL_GALLON / 3.785411784 : 1);

export const volume = defineMeasure({
  name: 'Volume',
  description: 'A volume or capacity. FLOZ and GAL are those of the United States.',
  example: '750 ml',
  defaultUnit: 'L',
  sizes: { ML: 0.001, L: 1, CBM: 1000, FLOZ: 0.0295735295625, GAL: 3.785411784 },
  spellings: [
    { unit: 'ML', printed: `ml|mill?i${LITRES}|ccm?|cm${CUBED}|мл|㎖`, coded: 'mlt|cmq', intl: 'milliliter' },
    { unit: 'L', printed: `l|ℓ|ltrs?|lts?|${LITRES}|dm${CUBED}|л`, coded: 'dmq', intl: 'liter' },
    {
      unit: 'CBM',
      printed: `m${CUBED}|м${CUBED}|㎥|cbm|cubic met(?:er|re)s?|kubikmeter|m[eè]tres? cubes?|metros? cúbicos?|куб\\.? ?м|立方米`,
      coded: 'mtq',
    },
    { unit: 'FLOZ', printed: 'fl\\.? ?oz|fluid ounces?', coded: 'oza', intl: 'fluid-ounce' },
    { unit: 'FLOZ', printed: 'oz|ounces?', fit: 0.7 },
    { unit: 'GAL', printed: 'us gal(?:lon)?s?', coded: 'gll' },
    {
      unit: 'L',
      printed: '(?:imp(?:erial|\\.)?|uk) gal(?:lon)?s?',
      coded: 'gli',
      convert: (count) => count * IMPERIAL_GALLON,
    },
    { unit: 'GAL', printed: 'gal(?:lon)?s?', intl: 'gallon', convert: gallons(1) },
    { unit: 'GAL', printed: 'qts?|quarts?', convert: gallons(1 / 4) },
    { unit: 'GAL', printed: 'pints?|pt', convert: gallons(1 / 8), fit: 0.8 },
    { unit: 'ML', printed: `cl|[cz]enti${LITRES}`, coded: 'clt', convert: (centilitres) => centilitres * 10 },
    { unit: 'ML', printed: `dl|de[cz]i${LITRES}`, coded: 'dlt', convert: (decilitres) => decilitres * 100 },
    { unit: 'L', printed: `hl|he[ck]to${LITRES}`, coded: 'hlt', convert: (hectolitres) => hectolitres * 100 },
    {
      unit: 'L',
      printed: `ft${CUBED}|cu\\.? ?ft|cubic f(?:ee|oo)t`,
      coded: 'ftq',
      convert: (feet) => feet * 28.316846592,
    },
    { unit: 'FLOZ', printed: 'cups?', convert: (cups) => cups * 8, fit: 0.8 },
    { unit: 'ML', printed: 'tbsp|tablespoons?', convert: (spoons) => spoons * 15 },
    { unit: 'ML', printed: 'tsp|teaspoons?', convert: (spoons) => spoons * 5 },
  ],
  compounds: [['L', 'ML']],
  scaled: true,
  possible: ({ value }) => value >= 0,
});
