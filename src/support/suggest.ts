import { suggestionList } from 'graphql/jsutils/suggestionList.js';

/** A sentence to append to an error, with a space before it; empty when no choice is close to the word. */
export function didYouMean(word: string, choices: Iterable<string>): string {
  const closest = suggestionList(word, [...choices]).find((choice) => choice !== word);
  return closest === undefined ? '' : ` Did you mean "${closest}"?`;
}
