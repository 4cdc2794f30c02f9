import { isRecord, type Json } from '../definition/record.js';
import { isWithin, nullAt } from './evidence.js';
import type { Sourced } from './records.js';

/** One record for several that could each be the answer: it keeps what they agree on, and the rest is `AMBIGUOUS`. */
export function agreedAmong(first: Sourced, others: Sourced[]): Sourced {
  const data = { ...first.data };
  let { evidence } = first;
  for (const [name, value] of Object.entries(first.data)) {
    const given = [value, ...others.map((other) => other.data[name] ?? null)];
    const distinct = new Map(given.map((each) => [JSON.stringify(each), each]));
    if (distinct.size === 1) continue;
    const rivals = [...distinct].map(([json, each]) => ({
      text: wordsOf(each).join(' '),
      confidence: Math.round((1000 * given.filter((one) => JSON.stringify(one) === json).length) / given.length) / 1000,
    }));
    data[name] = null;
    evidence = [
      ...evidence.filter(({ path }) => !isWithin(path, name)),
      { ...nullAt(name, 'AMBIGUOUS'), rivals: rivals.filter(({ text }) => text) },
    ];
  }
  return { ...first, data, evidence };
}

export function wordsOf(value: Json): string[] {
  if (Array.isArray(value) || isRecord(value)) return Object.values(value).flatMap(wordsOf);
  return value === null ? [] : [String(value)];
}
