import { isRecord, type Json } from '../definition/record.js';
import type { GraphqlOutput } from '../values/value-type.js';

export type UnitConverter = Extract<GraphqlOutput, { kind: 'measure' }>;

/** A measure, or a list of them, as numbers in one unit. Null when any unit is unknown. */
export function inUnit(measured: Json, measure: UnitConverter, unit: string): number | number[] | null {
  if (Array.isArray(measured)) {
    const numbers = measured.map((item) => inUnit(item, measure, unit));
    return numbers.every((number) => typeof number === 'number') ? numbers : null;
  }
  if (!isRecord(measured) || typeof measured.value !== 'number' || typeof measured.unit !== 'string') return null;
  if (measured.unit === unit) return measured.value;
  const converted = measure.convert(measured.value, measured.unit, unit);
  // Far finer than any page prints, and free of the noise of binary fractions.
  return Number(Math.abs(converted) < 1 ? converted.toFixed(9) : converted.toFixed(4));
}
