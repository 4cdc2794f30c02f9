// "Sam's Bookshop" and "Joe's Bookshop" have most of their letters in common, and are two places.
import { isFiller, withoutFillers } from '../../values/small-words.js';
import { trigramsOf } from './trigrams.js';

/** Whether two names, each as its words, share too little or put different words in one place. */
export function differInWording(first: string[], second: string[], isCommon: (word: string) => boolean): boolean {
  const [ours, theirs] = [lackedBy(second, first), lackedBy(first, second)];
  if (ours.length === 0 && theirs.length === 0) return false;
  const [a, b] = [withoutFillers(first), withoutFillers(second)];
  const shared = a.filter((word) => !ours.includes(word));
  if (shared.some(isCode)) return false;
  // "Frontier" may be short for "Frontier Bookshop", but "Bookshop" is not.
  if (ours.length === 0 || theirs.length === 0) return shared.length <= 1 && shared.every(isCommon);
  const startDifferently = ours[0] === a[0] && theirs[0] === b[0];
  const swapWords =
    a.length === b.length && a.every((word, at) => ours.includes(word) === theirs.includes(b[at] ?? ''));
  return shared.length <= 1 || startDifferently || swapWords;
}

/** A model number says more than any wording. A size, such as `1000ml`, is not one. */
const isCode = (word: string): boolean => word.length >= 6 && /\d/.test(word) && !/^\d{1,4}\D+$/.test(word);

/** The words of a name that another lacks, however they are spelled, shortened or spaced there. */
function lackedBy(other: string[], name: string[]): string[] {
  const unshared = withoutFillers(other).filter((word) => !name.includes(word));
  const [ours, theirs] = [joinedPairs(name), joinedPairs(other)];
  return name.filter(
    (word, at) =>
      !isFiller(word, at, name) &&
      !other.includes(word) &&
      !theirs.includes(word) &&
      !unshared.some((their) => their === ours[at] || their === ours[at - 1] || areAkin(word, their)),
  );
}

const joinedPairs = (name: string[]): string[] => name.slice(1).map((word, at) => name[at] + word);

/** One is short for the other, as `blvd` is for `boulevard`, or is misspelled. `women` is not a spelling of `men`. */
function areAkin(a: string, b: string): boolean {
  if (a.length > b.length) return areAkin(b, a);
  if (a[0] !== b[0] && b.endsWith(a)) return /\d/.test(a);
  if (a[0] === b[0] && (isWithin(a, b) || (a.length > 4 && [...a].sort().join() === [...b].sort().join()))) return true;
  const theirs = trigramsOf([b]);
  return trigramsOf([a]).filter((trigram) => theirs.includes(trigram)).length * 4 >= a.length + b.length;
}

function isWithin(letters: string, word: string): boolean {
  let from = 0;
  for (const letter of letters) {
    from = word.indexOf(letter, from) + 1;
    if (from === 0) return false;
  }
  return true;
}
