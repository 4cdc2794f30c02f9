import { isRecord, type Json } from '../definition/record.js';
import { isWithinField, nullAt } from './evidence.js';
import type { SourcedReading } from './records.js';

/** One record for several that could each be the answer: it keeps what they agree on, and the rest is `AMBIGUOUS`. */
export function agreedAmong(first: SourcedReading, others: SourcedReading[]): SourcedReading {
  const data = { ...first.data };
  let { evidence } = first;
  for (const [name, value] of Object.entries(first.data)) {
    const given = [value, ...others.map((other) => other.data[name] ?? null)];
    const distinct = new Map(given.map((each) => [JSON.stringify(each), each]));
    if (distinct.size === 1) continue;
    const rivals = [...distinct].map(([json, each]) => ({
      text: textsOfValue(each).join(' '),
      confidence: Math.round((1000 * given.filter((one) => JSON.stringify(one) === json).length) / given.length) / 1000,
    }));
    data[name] = null;
    evidence = [
      ...evidence.filter(({ path }) => !isWithinField(path, name)),
      { ...nullAt(name, 'AMBIGUOUS'), rivals: rivals.filter(({ text }) => text) },
    ];
  }
  return { ...first, data, evidence };
}

export function textsOfValue(value: Json): string[] {
  if (Array.isArray(value) || isRecord(value)) return Object.values(value).flatMap(textsOfValue);
  return value === null ? [] : [String(value)];
}
