import { isRecord, type Json } from '../definition/record.js';
import { defineValueType, foundAt, readAsText, single, withoutOverlaps } from './define.js';
import { isBare, isWhole } from './number.js';
import { findNumerals, type Numeral, near, numberIn } from './numerals.js';
import { allMatches, matchAt } from './patterns.js';
import type { FoundValue, ValueContext } from './value-type.js';

export type Rating = { value: number; outOf: number | null };

const STARS = String.raw`\s?-?(?:stars?|sterne?n?|étoiles?|estrellas?|stelle|sterren|★|⭐)(?!\p{L})`;
const OUT_OF = new RegExp(
  String.raw`(?:${STARS})?\s?(?:/|out of|of|von|sur|de|su|van|uit|av|af|z|из)\s?(\d{1,3})(?:[.,]0)?(?![\d/])(?:${STARS})?`,
  'iuy',
);
const STARS_AFTER = new RegExp(STARS, 'iuy');
const GLYPHS = /((?:[★⭐]\ufe0f? ?){1,10})(½?)((?: ?☆){0,9})/gu;
const SCALES = [3, 4, 5, 6, 7, 10, 20, 30, 100];

export const rating = defineValueType<Rating>({
  name: 'Rating',
  description: 'A score on a scale.',
  example: '4.5/5',
  output: {
    kind: 'object',
    parts: {
      value: { scalar: 'Float', description: 'The score.' },
      outOf: { scalar: 'Float', description: 'The best possible score; null when the page does not tell.' },
    },
  },
  distinctness: 0.6,
  find,
  from,
  equal(a, b, within) {
    if (!a.outOf || !b.outOf || a.outOf === b.outOf) return near(a.value, b.value, within);
    // Across scales, a tolerance is in points of the smaller one.
    const scale = Math.min(a.outOf, b.outOf);
    return near((a.value / a.outOf) * scale, (b.value / b.outOf) * scale, within ?? 0.05);
  },
  key: (value) => shareOf(value).toFixed(3),
  compare: (a, b) => shareOf(a) - shareOf(b),
  print: ({ value, outOf }) => (outOf ? `${value}/${outOf}` : String(value)),
});

function find(text: string, { locale }: ValueContext): FoundValue<Rating>[] {
  const drawn = allMatches(GLYPHS, text).map((match) => {
    const [, full = '', half, empty = ''] = match;
    const value = full.replace(/[^★⭐]/gu, '').length + (half ? 0.5 : 0);
    const outOf = empty ? Math.ceil(value) + empty.replaceAll(' ', '').length : null;
    // Sites often draw five stars and colour some of them.
    return foundAt(match, { value, outOf }, empty ? 0.9 : 0.5);
  });
  return withoutOverlaps([...drawn, ...findNumerals(text, locale).flatMap((numeral) => scoreAt(text, numeral) ?? [])]);
}

function scoreAt(text: string, numeral: Numeral): FoundValue<Rating> | undefined {
  const { value, start, end } = numeral;
  if (value < 0 || value > 100 || text[start - 1] === '/') return undefined;
  const scale = matchAt(OUT_OF, text, end);
  if (scale) {
    const outOf = Number(scale[1]);
    if (value > outOf || !SCALES.includes(outOf)) return undefined;
    return {
      value: { value, outOf },
      start,
      end: end + scale[0].length,
      fit: /^[^/]{6}/.test(scale[0]) || !Number.isInteger(value) ? 1 : 0.7,
    };
  }
  const stars = matchAt(STARS_AFTER, text, end);
  if (stars && value <= 10) return { value: { value, outOf: null }, start, end: end + stars[0].length, fit: 0.9 };
  if (text[end] === '%') return { value: { value, outOf: 100 }, start, end: end + 1, fit: 0.4 };
  if (!isBare(text, numeral) || (value > 10 && !isWhole(text, numeral))) return undefined;
  return {
    value: { value, outOf: null },
    start,
    end,
    fit: 0.25 + (isWhole(text, numeral) ? 0.15 : 0) + (Number.isInteger(value) ? 0 : 0.15),
  };
}

function from(data: Json, context: ValueContext): Rating | null {
  const item = single(data);
  const score = isRecord(item) ? (item.ratingValue ?? item) : item;
  const value = typeof score === 'string' && score.includes('/') ? null : numberIn(score, context.locale);
  if (value === null) return readAsText(find, score, context);
  const outOf = (isRecord(item) && numberIn(item.outOf ?? item.bestRating, context.locale)) || null;
  return value >= 0 && value <= (outOf ?? value) ? { value, outOf } : null;
}

/** Only for sorting and joining, a score with no scale is taken to be on the smallest usual one that holds it. */
function shareOf({ value, outOf }: Rating): number {
  return value / (outOf ?? [5, 10].find((scale) => value <= scale) ?? 100);
}
