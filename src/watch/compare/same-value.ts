import { isRecord, type Json } from '../../definition/record.js';
import { withoutSessionId } from '../../support/session-ids.js';
import type { ValueTypes } from '../../values/value-type.js';
import type { ValueSnapshot } from './snapshot.js';

/** Whether two readings of a field mean the same. A field's `within` allows for two sources, never for one over time. */
export function sameValue(old: ValueSnapshot, seen: ValueSnapshot, values: ValueTypes): boolean {
  if (sameJson(old.shown, seen.shown)) return true;
  if (!old.typed || !seen.typed) return sameItems(old.shown, seen.shown, sameJson);
  if (old.sites[0] !== seen.sites[0]) return equalsWithin(seen, old.typed.value, values, 1);
  return equalsWithin(seen, old.typed.value, values) && symbolsOf(old) === symbolsOf(seen);
}

/** Texts are equal whatever their punctuation, but a page that turns `A+` into `A`, or `-5` into `5`, has changed. */
function symbolsOf({ typed }: ValueSnapshot): string {
  const text = typed?.is === 'Text' ? [withoutSessionIds(typed.value)].flat().join(' ') : '';
  return (text.match(/[\p{Sc}\p{Sm}#%]|(?<!\S)-(?=\d)/gu) ?? []).sort().join('');
}

/** Whether a node's typed value equals another value of the same field, within so many times its tolerance. */
export function equalsWithin({ typed }: ValueSnapshot, other: Json, values: ValueTypes, tolerances = 0): boolean {
  const type = typed && values.get(typed.is);
  if (!type) return false;
  const within = tolerances > 0 && typed.within !== undefined ? tolerances * typed.within : undefined;
  return sameItems(typed.value, other, (a, b) => sameJson(a, b) || type.equal(a, b, within, typed.unit));
}

/** The order of a list does not count, but how often each item occurs does. */
function sameItems(ours: Json, theirs: Json, equal: (a: Json, b: Json) => boolean): boolean {
  const [a, b] = [withoutSessionIds(ours), withoutSessionIds(theirs)];
  if (!Array.isArray(a) && !Array.isArray(b)) return equal(a, b);
  if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) return false;
  const left = [...b];
  return a.every((item) => {
    const at = left.findIndex((other) => equal(item, other));
    return at >= 0 && left.splice(at, 1);
  });
}

export const sameJson = (a: Json | undefined, b: Json | undefined): boolean => JSON.stringify(a) === JSON.stringify(b);

/** How many parts a value has that are not null. */
export const countParts = ({ typed }: ValueSnapshot): number =>
  isRecord(typed?.value) ? Object.values(typed.value).filter((part) => part !== null).length : 1;

/** A value as it is compared over time: each address in it lacks the session's id, which is new with every visit. */
export function withoutSessionIds(value: Json): Json {
  if (typeof value === 'string') return /^https?:\/\/\S+$/.test(value) ? withoutSessionId(value) : value;
  if (Array.isArray(value)) return value.map(withoutSessionIds);
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, withoutSessionIds(part)]));
}
