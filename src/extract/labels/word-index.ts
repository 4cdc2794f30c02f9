export interface Place {
  start: number;
  end: number;
}

export interface WordIndex {
  /** Where a phrase stands as whole words, whatever its case, accents, spacing and punctuation. In order. */
  find(phrase: string): Place[];
}

const NEWLINE = 10;

/**
 * Indexes a text's words by their first two letters, in one pass and without making a string of any.
 * No phrase is found across a newline. `breaks` are further offsets at which one word ends and another may start.
 */
export function indexWords(text: string, breaks: Iterable<number> = []): WordIndex {
  const letters = new Uint16Array(text.length + 1);
  const edges = new Uint8Array(text.length + 1);
  for (const offset of breaks) edges[offset] = 1;
  let previous = 0;
  for (let offset = 0; offset <= text.length; offset++) {
    const letter = offset < text.length ? foldLetter(text.charCodeAt(offset)) : 0;
    letters[offset] = letter;
    if (!continuesWord(previous, letter)) edges[offset] = 1;
    previous = letter;
  }

  const starts = new Map<number, number[]>();
  for (let offset = 0; offset < text.length; offset++) {
    if (!edges[offset] || !letters[offset]) continue;
    const key = keyOf(letters[offset] as number, edges[offset + 1] ? 0 : (letters[offset + 1] as number));
    const known = starts.get(key);
    if (known) known.push(offset);
    else starts.set(key, [offset]);
  }

  function endOf(wanted: number[], start: number): number {
    let offset = start;
    for (const letter of wanted) {
      const limit = offset + WIDEST_GAP;
      while (letters[offset] === 0 && offset < limit && text.charCodeAt(offset) !== NEWLINE) offset++;
      if (letters[offset++] !== letter) return -1;
    }
    return edges[offset] ? offset : -1;
  }

  return {
    find(phrase) {
      const wanted = lettersOf(phrase);
      const [first = 0, second] = wanted;
      const places: Place[] = [];
      for (const key of second ? [keyOf(first, second), keyOf(first, 0)] : [keyOf(first, 0)]) {
        for (const start of starts.get(key) ?? []) {
          const end = endOf(wanted, start);
          if (end >= 0) places.push({ start, end });
        }
      }
      return places.sort((a, b) => a.start - b.start);
    },
  };
}

/** The most spaces and punctuation marks between two words of a phrase. */
const WIDEST_GAP = 3;
/** From here up, scripts put no spaces between words, so every character may start one. */
const FIRST_UNSPACED = 0x2e80;

const keyOf = (first: number, second: number) => (first << 14) ^ second;
const isDigit = (letter: number) => letter >= 48 && letter <= 57;

function continuesWord(previous: number, letter: number): boolean {
  if (previous === 0 || letter === 0 || letter >= FIRST_UNSPACED || previous >= FIRST_UNSPACED) return false;
  return isDigit(previous) === isDigit(letter);
}

function lettersOf(phrase: string): number[] {
  const letters: number[] = [];
  for (let offset = 0; offset < phrase.length; offset++) {
    const letter = foldLetter(phrase.charCodeAt(offset));
    if (letter) letters.push(letter);
  }
  return letters;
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
