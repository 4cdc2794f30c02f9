import { escapeRegExp } from '../support/regexp.js';
import { WORD_END } from './languages.js';

/** The match of a sticky pattern at one place in a text. It may look behind, so it also reads what comes before. */
export function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** Every match of a global pattern that cannot match nothing. Unlike `matchAll`, it does not copy the pattern. */
export function allMatches(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}

/** The source of a pattern for any of some literal texts, the longest first. */
export const anyOf = (texts: Iterable<string>): string => longestFirst(texts).join('|');

/**
 * The same, for use in a lookbehind. V8 sorts bare alternatives by their first character, which is harmless forwards,
 * but backwards lets `$` win over `R$`. It leaves groups in their order.
 */
export const anyOfBehind = (texts: Iterable<string>): string =>
  longestFirst(texts)
    .map((text) => `(?:${text})`)
    .join('|');

const longestFirst = (texts: Iterable<string>): string[] =>
  [...new Set(texts)].sort((a, b) => b.length - a.length).map(escapeRegExp);

const END = new RegExp(WORD_END, 'uy');

/**
 * Finds which of some phrases, given in lower case, stands at a place in a text. Each language has its own, and a
 * pattern for each would cost more to compile than it saves.
 */
export class Phrases<T> {
  readonly #byInitial = new Map<string, [string, T][]>();

  constructor(entries: Iterable<readonly [string, T]>) {
    for (const [phrase, meaning] of [...new Map(entries)].sort(([a], [b]) => b.length - a.length))
      this.#byInitial.set(phrase.charAt(0), [...(this.#byInitial.get(phrase.charAt(0)) ?? []), [phrase, meaning]]);
  }

  /** The longest that starts here, or after one space, and ends where a word does. */
  at(text: string, index: number): { meaning: T; end: number } | undefined {
    const start = text[index] === ' ' || text[index] === '\xa0' ? index + 1 : index;
    const alike = text.charCodeAt(start) > 64 ? this.#byInitial.get(text.charAt(start).toLowerCase()) : undefined;
    if (!alike) return undefined;
    for (const [phrase, meaning] of alike) {
      const end = start + phrase.length;
      if (text.slice(start, end).toLowerCase() === phrase && matchAt(END, text, end)) return { meaning, end };
    }
    return undefined;
  }
}
