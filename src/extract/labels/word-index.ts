export interface Place {
  start: number;
  end: number;
}

export interface WordIndex {
  /** Where a phrase stands as whole words, whatever its case, accents, spacing and punctuation. In order. */
  find(phrase: string): Place[];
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
  const letters = new Uint16Array(text.length + 1);
  const edges = new Uint8Array(text.length + 1);
  for (const offset of breaks) edges[offset] = 1;
  // A hash table whose chains run through `following`. Offsets are kept one up, so that 0 ends a chain.
  const mask = 2 ** Math.ceil(Math.log2(text.length / 8 + 16)) - 1;
  const firsts = new Int32Array(mask + 1);
  const following = new Int32Array(text.length);

  for (let offset = text.length - 1, next = 0; offset >= -1; offset--) {
    const letter = offset < 0 ? 0 : foldLetter(text.charCodeAt(offset));
    const start = offset + 1;
    if (letter) letters[offset] = letter;
    if (!continuesWord(letter, next)) edges[start] = 1;
    if (next && edges[start]) {
      let key = next;
      for (let at = start + 1; at < start + KEY_LETTERS && !edges[at]; at++) key = hash(key, letters[at] as number);
      following[start] = firsts[key & mask] as number;
      firsts[key & mask] = start + 1;
    }
    next = letter;
  }

  /** Where a phrase that starts here ends, or -1. */
  function endOf(phrase: string, start: number): number {
    let offset = start;
    for (let index = 0; index < phrase.length; index++) {
      const letter = foldLetter(phrase.charCodeAt(index));
      if (letter === 0) continue;
      const limit = offset + WIDEST_GAP;
      while (letters[offset] === 0 && offset < limit && text.charCodeAt(offset) !== NEWLINE) offset++;
      if (letters[offset++] !== letter) return -1;
    }
    return edges[offset] ? offset : -1;
  }

  return {
    find(phrase) {
      const places: Place[] = [];
      const keys = keysOf(phrase, mask);
      for (const key of keys) {
        for (let start = (firsts[key] as number) - 1; start >= 0; start = (following[start] as number) - 1) {
          const end = endOf(phrase, start);
          if (end >= 0) places.push({ start, end });
        }
      }
      return places.length > 1 ? places.sort((a, b) => a.start - b.start) : places;
    },
  };
}

/** The page may part a phrase after its first letter or its second, as in "E-mail", so each of those has a key. */
function keysOf(phrase: string, mask: number): number[] {
  const keys: number[] = [];
  for (let index = 0, key = 0, count = 0; index < phrase.length && count < KEY_LETTERS; index++) {
    const letter = foldLetter(phrase.charCodeAt(index));
    if (letter === 0) continue;
    key = hash(key, letter);
    count += 1;
    if (!keys.includes(key & mask)) keys.push(key & mask);
  }
  return keys;
}

const hash = (key: number, letter: number) => (key * 131 + letter) | 0;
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
  if ((folded[code] as number) < 0) {
    const character = String.fromCharCode(code);
    const bare = code >= FIRST_UNSPACED && code < 0xff00 ? character : character.normalize('NFKD').toLowerCase();
    folded[code] = /[\p{L}\p{Nd}]/u.test(character) ? bare.charCodeAt(0) : 0;
  }
  return folded[code] as number;
}
