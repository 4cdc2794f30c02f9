import { compiledAlone } from '../support/compiled-alone.js';

/** The match of a sticky pattern at one place in a text. It may look behind, so it also reads what comes before. */
export function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** Every match of a global pattern that cannot match nothing. Unlike `matchAll`, it does not copy the pattern. */
export const allMatches = compiledAlone((pattern: RegExp, text: string): RegExpExecArray[] => {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
});

/** The source of a pattern for any of some literal texts, the longest first. */
export function anyOf(texts: Iterable<string>): string {
  return [...new Set(texts)]
    .sort((a, b) => b.length - a.length)
    .map(escapePattern)
    .join('|');
}

function escapePattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}
