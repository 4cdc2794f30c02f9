import type { Box, Run } from '../../page/page.js';
import { firstWhere } from '../../support/lists.js';
import { once, oncePer, type PageContext } from '../context.js';
import type { Span } from './span.js';
import { indexWords, lettersIn } from './word-index.js';

/** Every place where the page prints a phrase as whole words, or matches a `/pattern/`, in reading order. */
export const findPhrase = oncePer((phrase: string, context): Span[] => {
  if (isPattern(phrase)) return findPattern(new RegExp(phrase.slice(1, -1), 'giu'), context.page.boxes);
  return lettersIn(phrase) === 0 ? findSign(phrase, context.page.boxes) : findWords(phrase, context);
});

/** Like `findPhrase`, for words that come from the page and so are never a pattern. */
export function findWords(words: string, context: PageContext): Span[] {
  const { index, offsets } = pageWords(context);
  const spans: Span[] = [];
  for (const { start, end } of index.find(words)) {
    const line = firstWhere(offsets.length, (at) => (offsets[at] as number) > start) - 1;
    const offset = offsets[line] as number;
    spans.push({ box: context.page.boxes[line] as Box, start: start - offset, end: end - offset });
  }
  return spans;
}

export function isPattern(label: string): boolean {
  return label.length > 2 && label.startsWith('/') && label.endsWith('/');
}

/** A label of signs alone, such as `#`, is a whole line or all that comes before its colon. */
function findSign(sign: string, boxes: Box[]): Span[] {
  return boxes
    .filter(({ text }) => text === sign || text.startsWith(`${sign}:`))
    .map((box) => ({ box, start: 0, end: sign.length }));
}

function findPattern(pattern: RegExp, boxes: Box[]): Span[] {
  const spans: Span[] = [];
  for (const box of boxes) {
    if (box.text.search(pattern) < 0) continue;
    for (const { index, 0: text } of box.text.matchAll(pattern)) {
      if (text) spans.push({ box, start: index, end: index + text.length });
    }
  }
  return spans;
}

/** The page's lines as one text, and the offset of each in it. */
const pageText = once(({ page: { boxes } }) => {
  const texts: string[] = [];
  const offsets: number[] = [];
  const breaks: number[] = [];
  let length = 0;
  for (let index = 0; index < boxes.length; index++) {
    const { text, runs } = boxes[index] as Box;
    texts.push(text);
    offsets.push(length);
    // Style sheets often part two elements that the markup runs together.
    for (let at = 1; at < runs.length; at++) breaks.push(length + (runs[at] as Run).start);
    length += text.length + 1;
  }
  return { text: texts.join('\n'), offsets, breaks };
});

const pageWords = once((context) => {
  const { text, offsets, breaks } = pageText(context);
  return { index: indexWords(text, breaks), offsets };
});
