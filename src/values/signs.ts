// The ways to print that a figure is negative.
import { UNSPACED, WORD_START } from './languages.js';
import { matchAt } from './patterns.js';

interface Place {
  start: number;
  end: number;
}

/** A dash after a letter, a digit or a unit joins a code or a range. */
const DASH = new RegExp(
  String.raw`(?<=(?:^|[^\p{L}\d°%\p{Sc}-]|(?<!\d ?)\p{Sc}|(?<!\d.{0,2})[${UNSPACED}])[-−–‐‑‒－﹣]|(?:^|: )—)(?<![\d°%] [-–])(?<!\d ?\p{Sc} [-–])`,
  'uy',
);
/** `Intl` has no words for it. */
const WORDS = `− sıfırın.altında m[ií]nus mínusz miinus moins menos meno eksi negative âm минус мінус μείον מינוס منفی سالب माइनस`;
const UNSPACED_WORDS = '零下 负 負 マイナス 氷点下 영하 마이너스 ติดลบ';
const WORD = new RegExp(
  String.raw`(?<=(?:^|[^\d ] ?)(${WORD_START}(?:${WORDS.replaceAll(' ', '|')}) |(?:${UNSPACED_WORDS.replaceAll(' ', '|')}) ?))`,
  'iy',
);
/** Elsewhere, and beside "max", it is the minimum. */
const DUTCH = /(?<=(?<!max.{0,20})\b(min ))(?=[\d,]+ ?(?:°|grad)(?!.{0,20}max))/iy;
/** Japanese accounts mark a loss with a triangle. */
const TRIANGLE = /(?<=([▲△] ?))/y;

const CURRENCY = String.raw`(?:[A-Z]{0,3}\p{Sc}|[A-Z]{3}|\p{L}{1,3}\.?(?<![gl]\.?))`;
const UNIT = `(?:${CURRENCY}|%|[°º] ?[CFС]?|[℃℉])`;
const FIGURE = String.raw`\d(?:[\d.,'’\s]{0,24}\d)?`;
/** A dash and a space are a bullet, unless nothing follows but the figure and its sign. */
const SPACED_DASH = new RegExp(
  String.raw`(?<=^|[:：] |^\p{Sc} ?)[-–—] (?:${CURRENCY} ?)?${FIGURE}(?: ?${UNIT})?$`,
  'uy',
);
/** `850.00-`, as statements print a debit. `12,-` and `¥1,000-` only say that there are no cents. */
const TRAILING_DASH = new RegExp(
  String.raw`(?<=\d[.,]\d+(?: ?${UNIT})?)(?<![¥￥] ?[\d,]+|円)(?:[-−–]| [-−]$)(?=(?: ?${UNIT})?(?:$|\)))`,
  'uy',
);
const DASH_AHEAD = / ?[-−–]/y;

/** Where a figure is with its minus, or undefined when it has none. The figure may include its currency. */
export function withMinus(text: string, { start, end }: Place, locale: string): Place | undefined {
  const before = start > 0 ? minusBefore(text, start, locale) : 0;
  if (before > 0) return { start: start - before, end };
  const dash = text.length - end < 10 && matchAt(DASH_AHEAD, text, end) ? matchAt(TRAILING_DASH, text, end) : null;
  return dash ? { start, end: end + dash[0].length } : undefined;
}

/** Whether the dash at this place is a minus that stands apart from its figure, as in `- 850,00 €`. */
export function isSpacedMinus(text: string, index: number): boolean {
  return matchAt(SPACED_DASH, text, index) !== null;
}

/** The length of the sign or word. */
function minusBefore(text: string, start: number, locale: string): number {
  const isSpaced = text[start - 1] === ' ';
  const last = text.charAt(start - (isSpaced ? 2 : 1));
  if (/[-−‐-—－﹣]/.test(last)) {
    if (!isSpaced) return matchAt(DASH, text, start) ? 1 : 0;
    if (isSpacedMinus(text, start - 2)) return 2;
  }
  if (locale.startsWith('ja') && /[▲△]/.test(last)) return matchAt(TRIANGLE, text, start)?.[1]?.length ?? 0;
  if (last === 'n' && locale.startsWith('nl')) return matchAt(DUTCH, text, start)?.[1]?.length ?? 0;
  return last > '@' ? (matchAt(WORD, text, start)?.[1]?.length ?? 0) : 0;
}
