export interface Match {
  start: number;
  end: number;
}

export interface WordIndex {
  /** Where a phrase stands as whole words, whatever its case, accents, spacing and punctuation. In order. */
  find(phrase: string): Match[];
}

interface Words {
  /** For each character, its folded letter, `NEWLINE`, or 0 for a space or punctuation. */
  letters: Uint16Array;
  /** 1 at the offsets where a word may start or end. */
  edges: Uint8Array;
  /** A hash table of the words' starts, whose chains run through `following`. Offsets are kept one up, so that 0 ends a chain. */
  firsts: Int32Array;
  following: Int32Array;
}

const NEWLINE = 10;
/** The most spaces and punctuation marks between two words of a phrase. */
const WIDEST_GAP = 3;
/** From here up, scripts put no spaces between words, so every character may start one. */
const FIRST_UNSPACED = 0x2e80;
/** Words are filed by this many of their first letters. */
const KEY_LETTERS = 3;

/**
 * Indexes a text's words by their first letters, in one pass and without making a string of any.
 * No phrase is found across a newline. `breaks` are further offsets at which one word ends and another may start.
 */
export function indexWords(text: string, breaks: Iterable<number> = []): WordIndex {
  const letters = new Uint16Array(text.length + WIDEST_GAP + 1);
  const edges = new Uint8Array(text.length + 1);
  for (const offset of breaks) edges[offset] = 1;
  const firsts = new Int32Array(2 ** Math.ceil(Math.log2(text.length / 8 + 16)));
  const words = { letters, edges, firsts, following: new Int32Array(text.length) };
  file(text, words);
  return { find: (phrase) => placesOf(lettersOf(phrase), words) };
}

function file(text: string, { letters, edges, firsts, following }: Words): void {
  const mask = firsts.length - 1;
  // The text is read backwards, so these are the first letters from each offset on, whatever parts them.
  let first = 0;
  let second = 0;
  let third = 0;
  for (let start = text.length, next = 0; start >= 0; start--) {
    const code = start > 0 ? text.charCodeAt(start - 1) : NEWLINE;
    const letter = foldLetter(code);
    if (!continuesWord(letter, next)) edges[start] = 1;
    if (next && edges[start]) {
      const key = keyOf(first, second, third) & mask;
      following[start] = firsts[key] as number;
      firsts[key] = start + 1;
    }
    if (start > 0) letters[start - 1] = code === NEWLINE ? NEWLINE : letter;
    if (letter) {
      third = second;
      second = first;
      first = letter;
    }
    next = letter;
  }
}

function placesOf(phrase: number[], words: Words): Match[] {
  if (phrase.length === 0) return [];
  if (phrase.length < KEY_LETTERS) return placesOfShort(phrase, words);
  const { firsts, following } = words;
  const key = keyOf(phrase[0] as number, phrase[1] as number, phrase[2] as number) & (firsts.length - 1);
  const places: Match[] = [];
  for (let start = (firsts[key] as number) - 1; start >= 0; start = (following[start] as number) - 1) {
    const end = endOf(phrase, start, words);
    if (end >= 0) places.push({ start, end });
  }
  return places;
}

/** A phrase that is too short for a key is sought wherever its first letter is. */
function placesOfShort(phrase: number[], words: Words): Match[] {
  const { letters, edges } = words;
  const first = phrase[0] as number;
  const places: Match[] = [];
  for (let start = letters.indexOf(first); start >= 0; start = letters.indexOf(first, start + 1)) {
    const end = edges[start] ? endOf(phrase, start, words) : -1;
    if (end >= 0) places.push({ start, end });
  }
  return places;
}

/** Where a phrase that starts here ends, or -1. */
function endOf(phrase: number[], start: number, { letters, edges }: Words): number {
  let offset = start;
  for (let index = 0; index < phrase.length; index++) {
    const limit = offset + WIDEST_GAP;
    while (offset < limit && letters[offset] === 0) offset++;
    if (letters[offset++] !== phrase[index]) return -1;
  }
  return edges[offset] ? offset : -1;
}

function lettersOf(phrase: string): number[] {
  const letters: number[] = [];
  for (let index = 0; index < phrase.length; index++) {
    const letter = foldLetter(phrase.charCodeAt(index));
    if (letter) letters.push(letter);
  }
  return letters;
}

const keyOf = (first: number, second: number, third: number) => (first * 31 + second) * 31 + third;
const isDigit = (letter: number) => letter >= 48 && letter <= 57;

function continuesWord(previous: number, letter: number): boolean {
  if (previous === 0 || letter === 0 || letter >= FIRST_UNSPACED || previous >= FIRST_UNSPACED) return false;
  return isDigit(previous) === isDigit(letter);
}

/** How many letters and digits a text has. */
export function lettersIn(text: string): number {
  let count = 0;
  for (let index = 0; index < text.length; index++) if (foldLetter(text.charCodeAt(index))) count += 1;
  return count;
}

const folded = new Int32Array(0x10000).fill(-1);

/** A character in lower case and without its accent, or 0 for a space or punctuation. */
function foldLetter(code: number): number {
  const known = folded[code] as number;
  return known < 0 ? learnLetter(code) : known;
}

function learnLetter(code: number): number {
  const character = String.fromCharCode(code);
  const bare = code >= FIRST_UNSPACED && code < 0xff00 ? character : character.normalize('NFKD').toLowerCase();
  folded[code] = /[\p{L}\p{Nd}]/u.test(character) ? bare.charCodeAt(0) : 0;
  return folded[code] as number;
}
