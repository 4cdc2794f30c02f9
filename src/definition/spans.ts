import type { Rate } from './model.js';

const UNITS: [names: string, milliseconds: number][] = [
  ['ms', 1],
  ['s|sec|seconds?', 1000],
  ['m|min|minutes?', 60_000],
  ['h|hours?', 3_600_000],
  ['d|days?', 86_400_000],
  ['w|weeks?', 604_800_000],
];
const UNIT = UNITS.map(([names]) => names).join('|');
const NUMBER = String.raw`\d+(?:\.\d+)?`;

export const SPAN = new RegExp(`^(?:0|(${NUMBER}) ?(${UNIT}))$`);
export const RATE = new RegExp(`^(${NUMBER}) ?/ ?(${NUMBER})? ?(${UNIT})$`);

/** The milliseconds in `30s`, `10m`, `6h` or `7d`; undefined for any other text. */
export function parseSpan(text: string): number | undefined {
  const [whole, count = '0', unit = 'ms'] = SPAN.exec(text) ?? [];
  return whole === undefined ? undefined : Math.round(Number(count) * millisecondsIn(unit));
}

/** Reads `1/2s` or `600/min`; undefined for any other text, and for a rate of nothing. */
export function parseRate(text: string): Rate | undefined {
  const [, requests = '0', count = '1', unit = 'ms'] = RATE.exec(text) ?? [];
  const rate = { requests: Number(requests), per: Number(count) * millisecondsIn(unit) };
  return rate.requests > 0 && rate.per > 0 ? rate : undefined;
}

const millisecondsIn = (unit: string): number =>
  UNITS.find(([names]) => new RegExp(`^(?:${names})$`).test(unit))?.[1] ?? 1;
