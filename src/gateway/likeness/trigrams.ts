import { words } from '../../values/fold.js';

/** A text's runs of three letters, each with its weight. The weights' squares add up to 1. */
export type Trigrams = Map<string, number>;

/** A long text is compared by its start. */
export const LONGEST = 1000;

/** The folded words of a name. A code such as `KX-TG43/B` is one word, since sources punctuate codes as they like. */
export function foldedWordsOf(text: string): string[] {
  return text
    .slice(0, LONGEST)
    .split(/\s+/)
    .flatMap((chunk) => (/\d/.test(chunk) ? words(chunk).join('') || [] : words(chunk)));
}

/**
 * How common each trigram and word is. Each source's list is counted alone: that many sources give one name does not
 * make its words common, but that one source has them in many names does.
 */
export class Rarity {
  readonly #counts = new Map<string, number>();
  #longestList = 1;

  /** Takes in one source's names, each as its words. */
  count(names: string[][]): void {
    const counts = new Map<string, number>();
    for (const name of new Map(names.map((name) => [name.join(' '), name])).values()) {
      for (const token of new Set([...trigramsOf(name), ...name.map(asToken)]))
        counts.set(token, (counts.get(token) ?? 0) + 1);
    }
    for (const [token, count] of counts) this.#counts.set(token, Math.max(count, this.#counts.get(token) ?? 0));
    this.#longestList = Math.max(this.#longestList, names.length);
  }

  /** Whether one source has the word in several names, and in more than one of a hundred. */
  isCommon(word: string): boolean {
    return (this.#counts.get(asToken(word)) ?? 0) > Math.max(1, this.#longestList / 100);
  }

  /** By TF-IDF: a trigram weighs more the oftener this name has it, and the fewer others do. */
  weigh(name: string[]): Trigrams {
    const weights: Trigrams = new Map();
    for (const trigram of trigramsOf(name)) {
      const rarity = Math.log((this.#longestList + 1) / (this.#counts.get(trigram) ?? 1));
      weights.set(trigram, (weights.get(trigram) ?? 0) + rarity);
    }
    const length = Math.hypot(...weights.values());
    for (const [trigram, weight] of weights) weights.set(trigram, weight / length);
    return weights;
  }
}

/** From 0, for texts that share no trigram, to 1. */
export function cosine(a: Trigrams, b: Trigrams): number {
  if (a.size > b.size) return cosine(b, a);
  let sum = 0;
  for (const [trigram, weight] of a) sum += weight * (b.get(trigram) ?? 0);
  return sum;
}

/** Each word is taken alone, with its edges, so that the order of words makes no difference. */
export function trigramsOf(name: string[]): string[] {
  const trigrams: string[] = [];
  for (const word of name) {
    const edged = ` ${word} `;
    for (let at = 0; at < word.length; at++) trigrams.push(edged.slice(at, at + 3));
  }
  return trigrams;
}

const asToken = (word: string): string => `=${word}`;
