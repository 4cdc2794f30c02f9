import { lazy } from '../support/memo.js';
import type { FoundValue, ValueContext } from './value-type.js';

/** One way to print a date. */
export interface DateForm {
  /** Compiled when first needed. */
  pattern(): RegExp;
  /** What any match holds. Most forms are rare and costly to compile, and this is neither. */
  needs: RegExp;
  /** The date and its fit, or nothing when the match is no date; and whether the year was left to be guessed. */
  read(parts: (string | undefined)[], context: ValueContext, text: string): DateReading;
}

export type DateReading = [date: string | undefined, fit: number, lacksYear?: boolean];

export const form = (source: string, read: DateForm['read'], needs = /\d/): DateForm => ({
  pattern: lazy(() => new RegExp(source, 'giu')),
  read,
  needs,
});

/** Undefined when the calendar has no such day. */
export function dateOf(year: string | undefined, month: string | number | undefined, day?: string): string | undefined {
  if (!(Number(month) >= 1 && Number(month) <= 12)) return undefined;
  const [y, m, d] = [Number(year), Number(month), Number(day ?? 1)];
  if (!(d >= 1 && (d <= 28 || Date.UTC(y, m - 1, d) < Date.UTC(y, m, 1)))) return undefined;
  const yearAndMonth = `${String(y).padStart(4, '0')}-${String(m).padStart(2, '0')}`;
  return day === undefined ? yearAndMonth : `${yearAndMonth}-${String(d).padStart(2, '0')}`;
}

export type FoundDate = FoundValue<string> & { epoch?: number; lacksYear?: boolean };
