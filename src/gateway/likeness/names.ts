import { differInNumber, type Numbered, numbersOf } from './numbers.js';
import { cosine, foldedWordsOf, LONGEST, Rarity, type Trigrams } from './trigrams.js';
import { differInWording } from './wording.js';

/** The least likeness at which two names may be those of one thing. */
const ALIKE = 0.45;

interface Name {
  words: string[];
  trigrams?: Trigrams;
  numbered?: Numbered;
}

/** The texts that several sources give in one field, and how alike any two of them are. */
export class NameLikeness {
  readonly #rarity = new Rarity();
  readonly #names = new Map<string, Name>();

  /** `lists` has the texts of each source. */
  constructor(lists: string[][]) {
    for (const texts of lists) this.#rarity.count(texts.map((text) => this.#nameOf(text).words));
  }

  /** From 0.45 to 1, or 0 for names that are not alike, or that differ in a way that names two things. */
  likeness(a: string, b: string): number {
    const likeness = cosine(this.#trigramsOf(a), this.#trigramsOf(b));
    if (likeness < ALIKE) return 0;
    const [ours, theirs] = [this.#nameOf(a), this.#nameOf(b)];
    ours.numbered ??= numbersOf(a.slice(0, LONGEST));
    theirs.numbered ??= numbersOf(b.slice(0, LONGEST));
    const differ =
      differInNumber(ours.numbered, theirs.numbered) ||
      differInWording(ours.words, theirs.words, (word) => this.#rarity.isCommon(word));
    return differ ? 0 : Math.min(1, likeness);
  }

  /** What to look a name up by. Among very many names no trigram is rare, but words and pairs of words still are. */
  tokensOf(text: string): string[] {
    const { words } = this.#nameOf(text);
    return [
      ...this.#trigramsOf(text).keys(),
      ...words.flatMap((word, at) => [`=${word}`, `=${word} ${words[at + 1]}`]),
    ];
  }

  #trigramsOf(text: string): Trigrams {
    const name = this.#nameOf(text);
    name.trigrams ??= this.#rarity.weigh(name.words);
    return name.trigrams;
  }

  #nameOf(text: string): Name {
    const name = this.#names.get(text) ?? { words: foldedWordsOf(text) };
    this.#names.set(text, name);
    return name;
  }
}
