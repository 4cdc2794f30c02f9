import { suggestionList } from 'graphql/jsutils/suggestionList.js';

/** A sentence to append to an error, with a space before it; empty when no choice is close to the word. */
export function didYouMean(word: string, choices: Iterable<string>): string {
  const meant = closest(word, choices);
  return meant === undefined ? '' : ` Did you mean "${meant}"?`;
}

/** The choice that the word is most likely a misspelling of. */
export function closest(word: string, choices: Iterable<string>): string | undefined {
  return suggestionList(word, [...choices]).find((choice) => choice !== word);
}
