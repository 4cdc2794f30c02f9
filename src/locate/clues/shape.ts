/** A shape tells how a text starts; past so many tokens it says only that there is more. */
const MOST_TOKENS = 10;
const MOST_DIGITS = 16;
/** What parts one fact from the next. A shape shows it even past its end. */
export const BAR = / [|•·] /;
const TOKEN = /\p{N}+|[\p{L}\p{M}]+(?:['’]\p{Ll}+)?|\S/gu;

/**
 * A text with its content taken out: `#` for each digit, and `Aa`, `AA` or `a` for each word.
 * "$9,970" is `$#,###`, and "Reed Skiff II" is `Aa Aa AA`.
 */
export function shapeOf(text: string): string {
  let shape = '';
  let [count, end] = [0, 0];
  for (const match of text.trim().matchAll(TOKEN)) {
    if (count++ === MOST_TOKENS) return `${shape}${BAR.exec(text.slice(end))?.[0].trimEnd() ?? ''}…`;
    shape += (match.index > end ? ' ' : '') + classOf(match[0]);
    end = match.index + match[0].length;
  }
  return shape;
}

function classOf(token: string): string {
  if (/^\p{N}/u.test(token)) return '#'.repeat(Math.min(token.length, MOST_DIGITS));
  if (!/^\p{L}/u.test(token)) return token;
  if (!/^\p{Lu}/u.test(token)) return 'a';
  return token.length > 1 && token === token.toUpperCase() ? 'AA' : 'Aa';
}

/** Whether a shape has digits or signs, and so says more than that the value is some words. */
export const hasDigitsOrSigns = (shape: string): boolean => /[#@\p{Sc}%]/u.test(shape);

/** Whether a shape is mostly digits and signs, as a price, a date or a code is, and a title with a number is not. */
export function isFormal(shape: string): boolean {
  const tokens = tokensOf(shape);
  return hasDigitsOrSigns(shape) && !shape.endsWith('…') && tokens.filter(isWord).length <= (tokens.length * 2) / 3;
}

/** From 0 to 1: how like the nearest of some shapes a text is. */
export function shapeLikeness(text: string, shapes: string[]): number {
  const own = tokensOf(shapeOf(text));
  return Math.max(0, ...shapes.map((shape) => similarity(own, tokensOf(shape))));
}

const tokensOf = (shape: string): string[] => shape.match(/#+|Aa|AA|\S/gu) ?? [];

const isWord = (token: string) => token === 'a' || token === 'Aa' || token === 'AA';

/** A name may have a word more or less, while a price without its sign is another thing. */
const costOfGap = (token: string) => (isWord(token) ? 0.35 : /[#\p{Sc}@%…]/u.test(token) ? 1 : 0.5);

function costOfSwap(a: string, b: string): number {
  if (a === b) return 0;
  if (isWord(a) && isWord(b)) return 0.25;
  if (a.startsWith('#') && b.startsWith('#')) return Math.min(1, Math.abs(a.length - b.length) * 0.15);
  return /\p{Sc}/u.test(a) && /\p{Sc}/u.test(b) ? 0.2 : Math.max(costOfGap(a), costOfGap(b), 0.7) * 1.4;
}

/** By edit distance over tokens. */
function similarity(a: string[], b: string[]): number {
  let row = [0];
  for (const token of b) row.push((row.at(-1) ?? 0) + costOfGap(token));
  for (const ours of a) {
    const next = [(row[0] ?? 0) + costOfGap(ours)];
    for (const [at, theirs] of b.entries()) {
      const swapped = (row[at] ?? 0) + costOfSwap(ours, theirs);
      next.push(Math.min(swapped, (row[at + 1] ?? 0) + costOfGap(ours), (next[at] ?? 0) + costOfGap(theirs)));
    }
    row = next;
  }
  return Math.max(0, 1 - (row.at(-1) ?? 0) / Math.max(a.length, b.length, 1));
}
