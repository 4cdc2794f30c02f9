import { type Span, textOf, trimmed } from './span.js';
import { PAGE_SUFFIX } from './wording.js';

/** What parts one fact from the next within a line, by name. */
const MARKS = Object.entries({
  bar: /\s?[|•·»›｜]\s?|\s[–—/~-]+\s|—/g,
  colon: /(?<!\d)[:：](?!\/\/)|[:：]\s/g,
  comma: /[,;]\s|[，、]/g,
  bracket: /\s?[([（【]|[)\]）】]/g,
});
const ANY_MARK = /[|•·»›｜–—/~:：,;，、([（【-]/;

/** Patterns whose first group is what is left of a text, by name. */
const TRIMS = Object.entries({
  afterFigures: /^[^\p{L}]*\d(?:\s?[ap]\.?m\.?|h\d*)?[\s.):–—-]+(\p{L}.*)$/diu,
  beforeFigures: /^(.*?\p{L}\P{N}*?)\s[([#]?\d.*$/du,
  afterNumberSign: /^(?:N[or]\.?|#|№) ?(\S*\d.*)$/du,
  openingCode: /^(\S*\d\S*)\s/d,
  afterCode: /^\S*\d\S*\s(.+)$/d,
  betweenFigures: /^\S*\d\S*\s(\D+)\s\d/d,
  afterWord: /^(?:\p{Ll}+|\p{L}{2,3}) (\p{Lu}.*)$/du,
  afterSmallWords: /^\p{L}+(?: \p{Ll}+){1,3} (\p{Lu}.*)$/du,
  beforeSmallWords: /^(\p{Lu}.*?) (?:by|on|in|at|von|par|de|for) /du,
});

/** In characters: a longer text is prose, and is not cut. */
const LONGEST_CUT = 220;

/** The parts of a text that could be a value by themselves. A name means the same cut of any text: `bar last`. */
export function cutsOf(span: Span): Map<string, Span> {
  const cuts = new Map<string, Span>();
  if (span.end - span.start > LONGEST_CUT) return cuts;
  const text = textOf(span);
  function add(name: string, start: number, end: number): void {
    const cut = trimmed({ box: span.box, start: span.start + start, end: span.start + end });
    if (cut.end > cut.start && cut.end - cut.start < text.length) cuts.set(name, cut);
  }
  for (const [name, mark] of ANY_MARK.test(text) ? MARKS : []) {
    const found = [...text.matchAll(mark)];
    if (found.length === 0) continue;
    const starts = [0, ...found.map((match) => match.index + match[0].length)];
    const ends = [...found.map(({ index }) => index), text.length];
    for (const [at, start] of starts.slice(0, 4).entries()) add(`${name} ${at}`, start, ends[at] as number);
    add(`${name} last`, starts.at(-1) as number, text.length);
    if (name === 'bracket') continue;
    add(`${name} rest`, starts[1] as number, text.length);
    add(`${name} most`, 0, ends.at(-2) as number);
  }
  for (const [name, pattern] of text.includes(' ') ? TRIMS : []) {
    const [start, end] = pattern.exec(text)?.indices?.[1] ?? [0, 0];
    if (end > start) add(name, start, end);
  }
  add('beforePageWord', 0, PAGE_SUFFIX.exec(text)?.index ?? 0);
  return cuts;
}

/** Whether a cut keeps the start of a text, and so leaves a text that lacks its mark whole. */
export const keepsStart = (cut: string): boolean => / (?:0|most)$|^before/.test(cut);
