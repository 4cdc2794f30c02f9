import { fromBytes } from './utf8.js';

/** A power of two, well above the number of tag and attribute names that pages use. */
const SLOTS = 4096;
const LONGEST_KEPT = 40;

const known: string[] = Array.from({ length: SLOTS }, () => '');

/**
 * The tag or attribute name at `start` up to `end`, in lower case. The same name is the very same string each time,
 * which makes no garbage, and makes every later comparison and look-up of it quick.
 */
export function nameAt(source: string, start: number, end: number): string {
  let hash = 0;
  for (let at = start; at < end; at++) hash = (hash * 31 + lowerCase(source.charCodeAt(at))) & 0xffffff;
  const slot = hash & (SLOTS - 1);
  const candidate = known[slot] ?? '';
  let same = candidate.length === end - start;
  for (let at = start; same && at < end; at++)
    same = candidate.charCodeAt(at - start) === lowerCase(source.charCodeAt(at));
  if (same) return candidate;
  const name = fromBytes(source.slice(start, end)).replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
  if (name.length <= LONGEST_KEPT && name.length === end - start) known[slot] = shared(name);
  return name;
}

const lowerCase = (code: number): number => (code >= 0x41 && code <= 0x5a ? code | 0x20 : code);

/** The engine keeps one copy of each property name, apart from the text that it was cut from. */
function shared(text: string): string {
  const holder: Record<string, true> = Object.create(null);
  holder[text] = true;
  return Object.keys(holder)[0] ?? text;
}
