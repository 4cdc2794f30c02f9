import { isJoined } from './number.js';
import type { Numeral } from './numerals.js';
import { matchAt } from './patterns.js';

const MARKED_BEFORE = /(?<=[\p{Sc}#]\s?|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)\.? )/iuy;
const MARKED_AFTER =
  /\p{L}|\s?(?:[%°º℃℉\p{Sc}"″]|(?:[ap]\.?m|mph|km|kph|kmh|kts?|knots?|m|[cm]m|in|inch(?:es)?|ft|feet|mi|miles?|[hk]?pa|mbar|k?g|lbs?|(?:fl\.? )?oz|[kmgt]b|ml|sq|h|hrs?|hours?|mins?|minutes?|days?|years?|percent|[cf]|jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)(?![\p{L}\d]))/iuy;

/** A number with no unit or sign of any kind, which a label may therefore declare to be a measure or an amount. */
export function isBare(text: string, numeral: Numeral): boolean {
  return (
    !matchAt(MARKED_AFTER, text, numeral.end) &&
    !matchAt(MARKED_BEFORE, text, numeral.start) &&
    !isJoined(text, numeral)
  );
}

export function isWhole(text: string, { start, end }: { start: number; end: number }): boolean {
  return start === 0 && end === text.length;
}
