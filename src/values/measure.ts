import { isRecord, type Json } from '../definition/record.js';
import { lazy } from '../support/memo.js';
import { defineValueType, readAsText, scalarOf, single, withoutOverlaps } from './define.js';
import { openingCount, withHalf } from './halves.js';
import { WORD_END } from './languages.js';
import { isBare, isWhole } from './number.js';
import { clean, findNumerals, type Numeral, near, numberIn } from './numerals.js';
import { matchAt } from './patterns.js';
import { withScale } from './scales.js';
import { type Spelling, type Unit, unitReader } from './units.js';
import type { FoundValue, ValueContext, ValueType } from './value-type.js';

export type Measure = { value: number; unit: string | null };

export interface MeasureDefinition {
  name: string;
  description: string;
  example: string;
  defaultUnit: string;
  /** Each unit's size in any one common unit. */
  sizes: Record<string, number>;
  /** What a unit reads at the common unit's zero, where that is not 0. */
  zeros?: Record<string, number>;
  /** Of two that match at one place, the earlier wins. */
  spellings: Spelling[];
  /** Pairs of units that add up when one follows the other: `5 ft 11 in`. */
  compounds?: [string, string][];
  /** Forms that are not a number and a unit. They win over those that are. */
  findOther?(text: string, context: ValueContext): FoundValue<Measure>[];
  /** Its units are whole multiples of each other, so nobody rounds in converting. */
  exact?: boolean;
  /** Inside a longer text, a bare number is never one, since its label ("time") is too common a word. */
  needsUnit?: boolean;
  /** A scale word may stand before the unit: `1.2 million km`. */
  scaled?: boolean;
  /** A pattern for the words after the unit that make it negative: "below zero". */
  negativeAfter?: string;
  possible?(measure: Measure): boolean;
}

/** The share of a measure that rounding may explain: 3 mph may be 4 km/h, but 1 kg is not 600 g. */
const MOST_ROUNDING = 0.2;
/** As in the model `X5m`. */
const IN_A_CODE = /(?<=(?:^|[^\p{L}\d])\p{Lu}{1,3})/uy;
const RANGE = /^\s?(?:[-–—/~]|to|bis|à|a|tot|till?)\s?$/i;
const COMPOUND_GAP = /^[.,]?\s?(?:(?:and|und|et|y|e|en|och|og|i|a|ja|és|și|ve|dan|и|і|και|&|\+)\s|[وו]\s?-?)?$/i;
/** In characters: a count in words is read only where it is the whole text. */
const LONGEST_WORDED = 24;

/** A value type of `{ value, unit }`, which keeps the unit that was printed. */
export function defineMeasure(definition: MeasureDefinition): ValueType<Measure> {
  const { name, description, defaultUnit, sizes, zeros = {}, possible = () => true } = definition;
  const units = lazy(() => unitReader(definition.spellings));
  const negativeAfter = lazy(() => new RegExp(` ?(?:${definition.negativeAfter})${WORD_END}`, 'iuy'));

  function convert(value: number, from: string, to: string): number {
    if (from === to) return value;
    return clean(
      ((value - (zeros[from] ?? 0)) * (sizes[from] ?? Number.NaN)) / (sizes[to] ?? Number.NaN) + (zeros[to] ?? 0),
    );
  }
  const inUnit = ({ value, unit }: Measure, to = defaultUnit) => convert(value, unit ?? to, to);
  const assumed = ({ unit }: ValueContext) => (unit && Object.hasOwn(sizes, unit) ? unit : null);

  function find(text: string, context: ValueContext): FoundValue<Measure>[] {
    const numerals = findNumerals(text, context.locale, true);
    const found: FoundValue<Measure>[] = [];
    const worded = numerals.length === 0 && text.length <= LONGEST_WORDED ? openingCount(text) : undefined;
    const counted = worded && withUnit(text, worded, context);
    if (counted && counted.end >= text.length - 1 && counted.end - worded.end > 1 && !counted.spelling.fit)
      found.push({ value: measureOf(counted.value, counted.spelling, context), start: 0, end: counted.end, fit: 0.8 });
    for (const [index, numeral] of numerals.entries()) {
      if (numeral.start < (found.at(-1)?.end ?? 0) || matchAt(IN_A_CODE, text, numeral.start)) continue;
      const own = withUnit(text, numeral, context);
      const spelling = own?.spelling ?? sharedSpelling(text, numeral, numerals[index + 1], context);
      if (spelling) {
        const value = measureOf((own ?? numeral).value, spelling, context);
        const fit = (spelling.fit ?? 1) * (own ? 1 : 0.6);
        addUp(found, { value, start: numeral.start, end: own?.end ?? numeral.end, fit }, text, context);
      } else if (isBare(text, numeral) && (!definition.needsUnit || assumed(context) || isWhole(text, numeral))) {
        const fit = (isWhole(text, numeral) ? 0.5 : 0.3) + (assumed(context) ? 0.1 : 0);
        found.push({ ...numeral, value: { value: numeral.value, unit: assumed(context) }, fit });
      }
    }
    const others = definition.findOther?.(text, context) ?? [];
    return withoutOverlaps([...others, ...found]).filter(({ value }) => possible(value));
  }

  /** A figure with its unit, and with the words on either side of the unit that change it. */
  function withUnit(text: string, printed: Numeral, { locale }: ValueContext): (Numeral & Unit) | undefined {
    let numeral = withHalf(text, printed);
    let unit = units().after(text, numeral.end, locale);
    if (!unit && definition.scaled) {
      numeral = withScale(text, numeral, { locale });
      unit = numeral === printed ? undefined : units().after(text, numeral.end, locale);
    }
    if (!unit) return undefined;
    const { value, start, end } = withHalf(text, { value: numeral.value, start: numeral.start, end: unit.end });
    const below = definition.negativeAfter ? matchAt(negativeAfter(), text, end)?.[0] : undefined;
    return {
      value: below ? 0 - Math.abs(value) : value,
      start,
      end: end + (below?.length ?? 0),
      spelling: unit.spelling,
    };
  }

  /** In `5 to 10 mph`, the first number has the unit of the second. */
  function sharedSpelling(text: string, numeral: Numeral, next: Numeral | undefined, { locale }: ValueContext) {
    return next && RANGE.test(text.slice(numeral.end, next.start))
      ? units().after(text, next.end, locale)?.spelling
      : undefined;
  }

  function measureOf(value: number, spelling: Spelling, context: ValueContext): Measure {
    return {
      value: spelling.convert ? clean(spelling.convert(value, context)) : value,
      unit: spelling.unit ?? assumed(context),
    };
  }

  function addUp(
    found: FoundValue<Measure>[],
    part: FoundValue<Measure>,
    text: string,
    { locale }: ValueContext,
  ): void {
    const last = found.at(-1);
    const { unit } = part.value;
    const follows = definition.compounds?.some(([large, small]) => large === last?.value.unit && small === unit);
    if (
      last &&
      unit &&
      follows &&
      inUnit(last.value, unit) > part.value.value &&
      COMPOUND_GAP.test(text.slice(afterRepeatedUnit(text, last.end, locale), part.start))
    ) {
      last.value = { value: clean(inUnit(last.value, unit) + part.value.value), unit };
      last.end = part.end;
      last.fit = 1;
    } else found.push(part);
  }

  /** Pages spell a unit out for screen readers, as in `1 hour hr`. */
  function afterRepeatedUnit(text: string, end: number, locale: string): number {
    return units().after(text, end, locale)?.end ?? end;
  }

  function from(data: Json, context: ValueContext): Measure | null {
    const item = single(data);
    const value = numberIn(item, context.locale);
    if (value === null) return readAsText(find, item, context);
    const written = isRecord(item) ? scalarOf(item.unit ?? item.unitCode ?? item.unitText ?? item.units) : null;
    const spelling = written ? units().named(String(written)) : { unit: null, printed: '' };
    const measure = spelling && measureOf(value, spelling, context);
    return measure && possible(measure) ? measure : null;
  }

  /** In different units, either may be the other one converted and rounded as it is printed. */
  function equal(a: Measure, b: Measure, within?: number, unit = defaultUnit): boolean {
    if (a.unit === null || b.unit === null) return near(a.value, b.value, within);
    if (near(inUnit(a, unit), inUnit(b, unit), within)) return true;
    if (a.unit === b.unit) return false;
    if (definition.exact) return near(inUnit(a), inUnit(b), 0.01);
    const slack = roundingOf(a.value) + (roundingOf(b.value) * (sizes[b.unit] ?? 0)) / (sizes[a.unit] ?? 1);
    const converted = inUnit(b, a.unit);
    const most = definition.zeros ? slack : MOST_ROUNDING * Math.max(Math.abs(a.value), Math.abs(converted));
    return near(a.value, converted, Math.min(slack, most));
  }

  return defineValueType<Measure>({
    name,
    description,
    example: definition.example,
    output: { kind: 'measure', units: Object.keys(sizes), defaultUnit, convert },
    distinctness: 0.6,
    find,
    from,
    equal,
    key: (measure) => inUnit(measure).toPrecision(6),
    compare: (a, b) => inUnit(a) - inUnit(b),
    group: ({ unit }) => (unit ? '' : 'no stated unit'),
    print: ({ value, unit }) => (unit ? `${value} ${unit}` : String(value)),
  });
}

/** Half of the last digit that a number was printed with. */
function roundingOf(value: number): number {
  return 0.5 / 10 ** (String(value).split('.')[1]?.length ?? 0);
}
