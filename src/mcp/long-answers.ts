import { randomBytes } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { type DataRecord, isRecord, type Json } from '../definition/record.js';
import { badInput } from '../gateway/arguments.js';
import { SemoleError } from '../support/errors.js';

/** The bytes of one reply. Clients drop those past about 25,000 tokens, and the densest text has one in 1.4 bytes. */
export const REPLY_BYTES = 32_000;
/** Kept free for `_more`. */
const NOTE_BYTES = 1000;
/** With less room than this left in a part, a long value starts in the next. */
const LEAST_ROOM = 200;
/** The characters of all the answers that wait to be read on, and for how many milliseconds each does. */
const KEPT = { maxSize: 32 * 2 ** 20, ttl: 15 * 60_000 };

/** Cuts long answers into parts, and keeps the later ones for their cursors. */
export class LongAnswers {
  readonly #parts = new LRUCache<string, string[]>({ ...KEPT, updateAgeOnGet: true });

  /** The answer as JSON, or its first part, whose `_more` says how to go on by the argument `cursor`. */
  first(answer: DataRecord, cursor: string): string {
    const whole = JSON.stringify(answer);
    if (Buffer.byteLength(whole) <= REPLY_BYTES) return whole;
    if (whole.length > KEPT.maxSize / 2) {
      throw new SemoleError('TOO_LARGE', `The answer is past the limit of ${KEPT.maxSize / 2 ** 21} MB. Ask for less.`);
    }
    const id = randomBytes(12).toString('base64url');
    const cuts: Cut[] = [];
    for (let left: Json | undefined = answer; left !== undefined; ) {
      const { head, rest, split }: Cut = cut(left, REPLY_BYTES - NOTE_BYTES);
      cuts.push({ head, split });
      left = rest;
    }
    const parts = cuts.map(({ head, split }, index) => {
      const _more = {
        cursor: `${id}.${index + 1}`,
        note: `Part ${index + 1} of ${cuts.length}. For the next, repeat the call with this "${cursor}".`,
        ...(split && { unfinished: split.join('.').slice(0, 200) }),
      };
      return JSON.stringify({ ...(head as DataRecord), ...(index < cuts.length - 1 && { _more }) });
    });
    this.#parts.set(id, parts, { size: parts.reduce((size, { length }) => size + length, 0) });
    return parts[0] as string;
  }

  next(cursor: string): string {
    const [id = '', index] = cursor.split('.');
    const part = this.#parts.get(id)?.[Number(index)];
    if (part) return part;
    throw badInput(
      `The cursor is not one from "_more", or is more than ${KEPT.ttl / 60_000} minutes old. Call again without it. A list's "endCursor" goes in "after".`,
    );
  }
}

interface Cut {
  /** Of the same shape as the whole. */
  head: Json;
  rest?: Json;
  /** The path, in `head`, of an item or a text that goes on in the next part. */
  split?: (string | number)[];
}

/** Takes as much of a value as fits. A list is cut between its items, and an item only if it is too long by itself. */
function cut(value: Json, room: number): Cut {
  if (typeof value === 'string') return cutText(value, room);
  if (Array.isArray(value)) return cutList(value, room);
  return isRecord(value) ? cutRecord(value, room) : { head: value };
}

function cutText(text: string, room: number): Cut {
  let end = Math.min(text.length, Math.max(room, 2));
  while (end > 2 && sizeOf(text.slice(0, end), room) > room) end = Math.max(2, Math.floor(end * 0.9));
  if (end === text.length) return { head: text };
  if (!text.slice(end - 1, end).isWellFormed() && text.slice(end - 1, end + 1).isWellFormed()) end -= 1;
  return { head: text.slice(0, end), rest: text.slice(end), split: [] };
}

function cutList(items: Json[], room: number): Cut {
  let count = 0;
  for (let left = room - 2; count < items.length; count++) {
    left -= sizeOf(items[count] as Json, left) + 1;
    if (left < 0) break;
  }
  if (count === items.length) return { head: items };
  if (count > 0) return { head: items.slice(0, count), rest: items.slice(count) };
  const { head, rest, split = [] } = cut(items[0] as Json, room - 2);
  if (rest !== undefined) return { head: [head], rest: items.with(0, rest), split: [0, ...split] };
  return { head: [head], rest: items.length > 1 ? items.slice(1) : undefined };
}

/** The short values go first, so that the first part has the sources. */
function cutRecord(record: DataRecord, room: number): Cut {
  const head: [string, Json][] = [];
  const long: [string, Json][] = [];
  let left = room - 2;
  for (const [key, value] of Object.entries(record)) {
    const size = sizeOf(key, left) + 2 + sizeOf(value, left / 2);
    if (size > left / 2) long.push([key, value]);
    else {
      head.push([key, value]);
      left -= size;
    }
  }
  let split: Cut['split'];
  const [key, value] = long[0] ?? [];
  if (key !== undefined && (left >= LEAST_ROOM || head.length === 0)) {
    const inner = cut(value as Json, left - sizeOf(key, left) - 2);
    head.push([key, inner.head]);
    if (inner.rest === undefined) long.shift();
    else long[0] = [key, inner.rest];
    split = inner.split && [key, ...inner.split];
  }
  return { head: Object.fromEntries(head), rest: long.length > 0 ? Object.fromEntries(long) : undefined, split };
}

/** The bytes of a value's JSON, or any number above `most`: counting stops there. */
function sizeOf(value: Json, most: number): number {
  if (typeof value === 'string' && value.length > most) return value.length + 2;
  if (typeof value !== 'object' || value === null) return Buffer.byteLength(JSON.stringify(value) ?? '');
  let size = 2;
  for (const [key, inner] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    if (size > most) break;
    size += (typeof key === 'string' ? sizeOf(key, most) + 2 : 1) + sizeOf(inner, most - size);
  }
  return size;
}
