import { WORD_END } from './languages.js';
import { matchAt } from './patterns.js';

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
