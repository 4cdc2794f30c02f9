// Folded words that matter when texts are compared, in the languages that have Latin letters.

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(' '));

/** Articles and connectives, which one source prints and another leaves out. */
const FILLERS = setOf('the an and of by for at le la les et el los las il der die das und de het och og');

/** A last word is none: `il` in "Springfield, IL". */
export const isFiller = (word: string, at: number, words: string[]): boolean =>
  at < words.length - 1 && FILLERS.has(word);

export const withoutFillers = (words: string[]): string[] => words.filter((word, at) => !isFiller(word, at, words));

/** "Not in stock" has all the words of "In stock", and is not a fuller way to say it. */
export const isNegation = (word: string): boolean => NEGATIONS.has(word);

const NEGATIONS = setOf(
  'no not non never without except nicht kein keine ohne ne pas sans sin senza nao sem niet geen zonder inte ej ikke nie bez',
);
