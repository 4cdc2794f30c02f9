const SMALL = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');

/** The source of a pattern for the English words for 0 to 99. */
export const NUMBER_WORD = `(?:(?:${TENS.join('|')})(?:[- ](?:${SMALL.slice(1, 10).join('|')}))?|${SMALL.toReversed().join('|')})`;

/** The value of digits, of a match of `NUMBER_WORD`, or of "a". */
export function countOf(printed: string): number {
  if (/^\d/.test(printed)) return Number(printed);
  return printed
    .toLowerCase()
    .split(/[- ]/)
    .reduce(
      (sum, word) =>
        sum + (TENS.includes(word) ? 20 + 10 * TENS.indexOf(word) : SMALL.indexOf(word.replace(/^an?$/, 'one'))),
      0,
    );
}
