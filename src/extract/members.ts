import type { Found } from '../values/value-type.js';
import { indexWords } from './labels/word-index.js';

/** The members of an enum that a text names, in order. Of two that overlap, the longer wording counts: "not in stock". */
export function findMembers(members: Record<string, string[]>, text: string): Found<string>[] {
  const index = indexWords(text);
  const named = Object.entries(members)
    .flatMap(([value, wordings]) =>
      [value, ...wordings].flatMap((wording) => index.find(wording).map((place) => ({ value, ...place, fit: 1 }))),
    )
    .sort((a, b) => a.start - b.start || b.end - a.end);
  const found: Found<string>[] = [];
  for (const member of named) {
    const last = found.at(-1);
    if (!last || member.start >= last.end) found.push(member);
    else if (member.end - member.start > last.end - last.start) found[found.length - 1] = member;
  }
  return found;
}
