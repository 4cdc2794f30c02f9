import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Field } from '../definition/model.js';

/** By the length of the results' JSON. */
const MEMORY_LIMIT = 8 * 1024 * 1024;

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

/** Keeps what was read from each page, by its checksum, so that a page that has not changed is not read again. */
export class ReadCache {
  readonly #results = new LRUCache<string, { json: string; from: number; until: number }>({ maxSize: MEMORY_LIMIT });

  /** `terms` is everything else that decides the result; `grain` is how finely that depends on the time. */
  async once<T extends { asOf?: string }>(
    page: { body: Uint8Array | string; terms: unknown; now: Date; grain: number },
    read: () => Promise<T>,
  ): Promise<T> {
    const key = createHash('sha256').update(JSON.stringify(page.terms)).update(page.body).digest('base64');
    const now = page.now.getTime();
    const kept = this.#results.get(key);
    if (kept && now >= kept.from && now < kept.until) return JSON.parse(kept.json);
    const result = await read();
    const grain = Math.min(page.grain, result.asOf ? MINUTE : DAY);
    const from = now - (now % grain);
    const json = JSON.stringify(result);
    this.#results.set(key, { json, from, until: from + grain }, { size: json.length + 200 });
    return result;
  }
}

/** The span of time, in milliseconds, within which the same page reads the same: "2 hours ago" moves by the minute. */
export function timeResolutionOf(fields: Field[], expression = ''): number {
  if (/\$(now|millis)\b/.test(expression)) return 1;
  const grains = fields.map((field) => {
    if (field.kind === 'ask') return DAY;
    const own = field.kind === 'value' && ['Date', 'Moment', 'Weekday'].includes(field.is) ? MINUTE : DAY;
    return Math.min(own, timeResolutionOf(field.kind === 'record' ? field.fields : [], field.compute));
  });
  return Math.min(DAY, ...grains);
}
