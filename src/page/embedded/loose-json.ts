import { jsonrepair } from 'jsonrepair';
import type { Json } from '../../definition/record.js';

/** Repair is slow, and some faults take it time that grows with the square of the length. */
const LONGEST_REPAIRED = 200_000;

export function parseStrictly(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Reads JSON as people and templates write it: with comments, stray commas, bare names or a missing end. */
export function parseLoosely(text: string): Json | undefined {
  const strict = parseStrictly(text);
  if (strict !== undefined || text.length > LONGEST_REPAIRED) return strict;
  try {
    return JSON.parse(jsonrepair(text));
  } catch {
    return undefined;
  }
}

/** Where the object or array that opens at `start` ends; -1 when it never does. */
export function endOfValue(text: string, start: number): number {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '"' || character === "'") at = endOfString(text, at) - 1;
    else if (character === '{' || character === '[') depth++;
    else if ((character === '}' || character === ']') && --depth === 0) return at + 1;
  }
  return -1;
}

/** Where the string whose quote is at `start` ends. */
export function endOfString(text: string, start: number): number {
  const quote = text[start] ?? '"';
  for (let at = text.indexOf(quote, start + 1); at >= 0; at = text.indexOf(quote, at + 1)) {
    let backslashes = 0;
    while (text[at - backslashes - 1] === '\\') backslashes++;
    if (backslashes % 2 === 0) return at + 1;
  }
  return text.length;
}
