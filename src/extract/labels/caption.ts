import type { Span } from '../../locate/text/span.js';
import { runAt } from '../../locate/text/span.js';
import type { Box } from '../../page/page.js';

/** The words around a label's own, up to where a reader sees them end. */
export interface Caption {
  span: Span;
  /** Closed by a colon; by the end of the line, of its element or of a separated part; or open, running on into other text. */
  close: 'colon' | 'edge' | 'open';
  /** It stands alone in brackets, and so names what comes before it: "Ann Lee (Author)". */
  bracketed: boolean;
  /** The words that it has beyond the label's. */
  before: string[];
  after: string[];
  /** What it adds in brackets, which is often a unit. */
  note?: string;
  /** Where the text after it starts. */
  next: number;
}

/** No caption is longer than this, in characters on each side of the label, and in words. */
const REACH = 48;
const MOST_WORDS = 3;

const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}'’]*/gu;
/** Everything up to the last separator, or to the last number with its unit. */
const EARLIER_PART = /^.*(?:[|•·;,:：()[\]/»›>–—!?]|\s-\s|\p{Ll}{4}\.\s|\d\S*(?:\s\p{Ll}{1,4}\.?(?=\s\p{Lu}|\s$))?)/su;
const TO_COLON =
  /^((?:\)|[\p{L}\p{M}\s.'’&/#*†®-]|(?<=-)\d+)*?)\s*(?:[([]([^()[\]]*)[)\]])?[\s*†]*(?:[:：](?!\/\/)|\.{3,}(?=\s|$)|\.{4,}|(?:(?<=\S)\s?\?|=)(?=\s|$))/u;
const TO_EDGE = /^(\)?[\p{L}\p{M}\s.'’&/#*†®-]*?)\s*(?:[([]([^()[\]]*)[)\]])?[\s*†)←-⇿▲-▿⬆⬇⬍]*$/u;
const SEPARATOR = /^\.?\s*(?:[|•·;,/)–—]|-\s|\.{2,}|…)/u;

/** The arrows that show how a column is sorted. */
export const SORT_ARROWS = /^[\s←-⇿▲-▿⬆⬇⬍]+$/u;

/** The ways to read the words around a label: "Engine type" may be a caption, or a label and its value. */
export function captionsAround(label: Span): Caption[] {
  const { box } = label;
  const { start, before } = openingOf(label);
  const caption = (close: Caption['close'], end: number, next: number, extra = '', note?: string): Caption => ({
    span: { box, start, end },
    close,
    bracketed: close === 'edge' && box.text[start - 1] === '(' && box.text[label.end] === ')' && start > 1,
    before,
    after: wordsOf(extra.replace(/\/.*/, '')),
    note,
    next,
  });

  const mark = raisedMarkAfter(label);
  const rest = '*'.repeat(mark) + box.text.slice(label.end + mark, label.end + REACH);
  if (/^-\p{Ll}/u.test(rest) && box.text[label.start - 1] === '-') return [];
  const runEnd = runAt(box, label.end + mark - 1).end;
  const [marked, extra = '', note] = TO_COLON.exec(rest) ?? [];
  const staysInRun = extra.trim() === '' || label.end + extra.length <= runEnd;
  if (marked && staysInRun && wordsOf(extra).length <= MOST_WORDS + Number(extra.includes('/'))) {
    return [caption('colon', label.end + extra.length, label.end + marked.length, extra, note)];
  }

  const open = caption('open', label.end, label.end);
  // "Keeper - Ann Lee" is a pair, unless the line is a link or a heading with a longer name.
  const isPlainLine = label.start === 0 && box.level === 0 && box.runs[0]?.link === undefined;
  if (isPlainLine && /^ - \S/.test(rest)) return [caption('edge', label.end, label.end)];
  const toEdge = runEnd - label.end <= REACH ? TO_EDGE.exec(rest.slice(0, runEnd - label.end)) : null;
  if (!toEdge) return [SEPARATOR.test(rest) ? caption('edge', label.end, label.end) : open];
  const edge = caption('edge', label.end + (toEdge[1]?.length ?? 0), runEnd, toEdge[1], toEdge[2]);
  if (edge.after.length === 0) {
    if (!edge.note || !/\d/.test(edge.note)) return [edge];
    // The number in "Reviews (12)" is the value, while "Tax (20%)" at the start of a row heads what is beside it.
    const { cell, parent, kind } = box.group;
    const headsRow = kind === 'term' || (cell?.column === 0 && (parent?.children.length ?? 0) > 1);
    return headsRow && !/^[\d.,\s]+$/.test(edge.note) ? [edge] : [open];
  }
  return edge.after.length <= MOST_WORDS ? [edge, open] : [open];
}

/** Whether a line begins with a caption that a colon closes. */
export function opensWithCaption({ text }: Box): boolean {
  return /^[^\p{L}\d]{0,3}\p{L}[^:：]{0,40}(?<!\d\d?(?=:\d))(?:[:：](?!\/\/)|\.{4})/u.test(text);
}

/** Whether the markup makes a line a caption: a table's header, or a term. */
export function isHeader({ group }: Box): boolean {
  return group.kind === 'term' || group.cell?.header === true;
}

/** Whether a colon or the markup says that these words are a caption. */
export function isMarked({ close, span }: Caption): boolean {
  return close === 'colon' || (close === 'edge' && isHeader(span.box));
}

export function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** The length of the raised number of a note, straight after a label. */
function raisedMarkAfter({ box, end }: Span): number {
  const run = runAt(box, end);
  return run.raised && run.start === end && /^\d\d?\s?$/.test(box.text.slice(end, run.end)) ? run.end - end : 0;
}

function openingOf({ box, start }: Span): { start: number; before: string[] } {
  if (start === 0) return { start, before: [] };
  const from = Math.max(runAt(box, start).start, start - REACH);
  const lead = box.text.slice(from, start);
  const earlier = EARLIER_PART.exec(lead)?.[0] ?? '';
  // In "Team: Rovers Position:" the words after the first colon are a value.
  if (/[:：]$/.test(earlier) || /[:：]\s*$/.test(box.text.slice(Math.max(0, from - 2), from + earlier.length))) {
    if (/^\p{Lu}/u.test(box.text.slice(start, start + 1))) return { start, before: [] };
  }
  const words = lead.slice(earlier.length);
  const first = words.search(/[\p{L}\p{N}]/u);
  return first < 0 ? { start, before: [] } : { start: from + earlier.length + first, before: wordsOf(words) };
}
