import type { PageContext } from '../../locate/context.js';
import type { Span } from '../../locate/text/span.js';
import { isBold, runAt, runIndexAt, trimmed } from '../../locate/text/span.js';
import type { Box } from '../../page/page.js';
import { isSpacedMinus } from '../../values/signs.js';
import { captionsAround, SORT_ARROWS } from './caption.js';
import type { Label } from './find-labels.js';
import { sameStyle } from './likeness.js';
import { knownLabelsAt } from './matches.js';

/** No value that shares a line with its label is sought further off, in characters. */
const REACH = 2000;
const REACH_BACK = 40;

const LONGEST_CAPTION = 30;

const SHORT_CAPTION = new RegExp(`^\\s*\\p{Lu}.{0,${LONGEST_CAPTION}}$`, 'u');
const COLON = /(?<!\d(?=:\d))[:：](?!\/\/)/gu;
const LAST_PART = /^.*(?:[|•·;,–—(]|\s[-/]\s|\.\s|\d\S*\s(?:\p{Ll}+\s(?=\p{Lu}))?)/su;
const SEPARATORS = /^(?:[\s:：=)—]|(?<![\s:])–|–(?![\d\p{Sc}])|-(?=\s)|(?<!\s)\.(?!\d)|\.(?![\p{L}\d])|…)*/u;
const FIGURE = /^(?:[A-Z]{0,3}\p{Sc} ?|[A-Z]{3} ?|\p{L}{2}\.? ?)?\d/u;

/** The text after a label on its own line, up to the next caption. Undefined when the label ends the line. */
export function textAfter(label: Label, context: PageContext): Span | undefined {
  const { box } = label.span;
  const start = valueStart(box.text, label.next);
  if (start >= box.text.length || SORT_ARROWS.test(box.text.slice(start, start + REACH_BACK))) return undefined;
  let end = Math.min(box.text.length, start + REACH);
  for (const nextCaption of [nextColonCaption, nextStyledCaption, nextKnownCaption])
    end = nextCaption(label, start, end, context);
  return trimmed({ box, start, end });
}

/** Past the marks that part a label from its value. After a colon, a dash before a figure is its minus. */
function valueStart(text: string, from: number): number {
  const marks = SEPARATORS.exec(text.slice(from, from + REACH))?.[0] ?? '';
  const dash = marks.search(/[-–—] ?$/);
  if (dash < 0 || !/[:：] $/.test(text.slice(Math.max(0, from + dash - 2), from + dash))) return from + marks.length;
  const isMinus = marks.endsWith(' ') ? isSpacedMinus(text, from + dash) : FIGURE.test(text.slice(from + marks.length));
  return from + (isMinus ? dash : marks.length);
}

/** The text before a label on its own line, back to the last separator. */
export function textBefore({ words }: Label): Span | undefined {
  const from = Math.max(0, words.start - REACH_BACK);
  const lead = words.box.text.slice(from, words.start).replace(/[\s(]+$/, '');
  const start = from + (/^.*(?:[|•·;]|:(?!\d\d)|[,/](?:\s|$)|(?<!\d)\s[-–—]\s)/su.exec(lead)?.[0].length ?? 0);
  const span = trimmed({ box: words.box, start, end: Math.max(start, from + lead.length) });
  return span.end > span.start ? span : undefined;
}

/** Where the next caption with a colon starts, whether or not the type knows it. */
function nextColonCaption(label: Label, start: number, limit: number, context: PageContext): number {
  const { box } = label.span;
  for (const { index } of box.text.slice(start, limit).matchAll(COLON)) {
    const opening = captionStart(label, start, start + index, context);
    if (opening !== undefined) return opening;
  }
  return limit;
}

/** Where the caption that a colon closes starts, or undefined if the colon is part of the value that starts at `from`. */
function captionStart(label: Label, from: number, colon: number, context: PageContext): number | undefined {
  const { box } = label.span;
  const end = from + box.text.slice(from, colon).trimEnd().length;
  if (end === from) return undefined;
  const [run, own] = [runAt(box, end - 1), runAt(box, label.span.start)];
  const isSetOff = own.end <= from;
  const isStyledAsCaption =
    run.start >= from && run !== own && (isSetOff ? sameStyle(run, own) : run.weight > own.weight);
  const fillsElement =
    run.start > from &&
    run.end <= colon + 2 &&
    run.link === undefined &&
    SHORT_CAPTION.test(box.text.slice(run.start, end));
  if (isStyledAsCaption || fillsElement) return run.start;

  const known = knownLabelsAt({ box, start: from, end }, context).find(({ span }) => span.end === end);
  // Where captions are set off from values, a colon in a value's own style is part of the value.
  if (!known && isSetOff && !sameStyle(run, own)) return undefined;
  const start = Math.max(from, run.start);
  const words = box.text.slice(start, end);
  const part = LAST_PART.exec(words)?.[0].length;
  if (part !== undefined && words.length - part <= LONGEST_CAPTION) return start + part;
  if (known) return known.span.start;
  return start > from ? start : start + words.lastIndexOf(' ') + 1;
}

/** Where the label's own emphasis starts again, which is how captions with no colon are told. */
function nextStyledCaption({ span, close }: Label, start: number, limit: number): number {
  const { runs } = span.box;
  const own = runAt(span.box, span.start);
  const first = runIndexAt(span.box, start);
  if (own.end > start || (!isBold(own) && own.hints === '')) return limit;
  // Where captions have colons, emphasis without one is the value's own.
  if (close === 'colon' && own.hints === '') return limit;
  for (let index = first; index < runs.length; index++) {
    const run = runs[index];
    if (!run || run.start >= limit) break;
    const isWord = /^\s*\p{L}/u.test(span.box.text.slice(run.start, run.end));
    if (isWord && sameStyle(run, own) && (index > first || index < runs.length - 1)) return Math.max(start, run.start);
  }
  return limit;
}

/** Where another of the type's labels has a figure after it, or is set off, and so begins the next pair. */
function nextKnownCaption(label: Label, start: number, limit: number, context: PageContext): number {
  const { box } = label.span;
  const isNext = (span: Span) => {
    if (label.close === 'colon') return isSetApart(span, box);
    return /^\s*[:：]?\s*[-−+\p{Sc}]?\d/u.test(box.text.slice(span.end, span.end + 6)) || isSetApart(span, box);
  };
  return knownLabelsAt({ box, start, end: limit }, context).find(({ span }) => isNext(span))?.span.start ?? limit;
}

function isSetApart(span: Span, box: Box): boolean {
  const [caption] = captionsAround(span);
  const run = runAt(box, span.start);
  const opensPair = isBold(run) && run.start === span.start && run.end < box.text.length;
  return caption?.close === 'edge' && caption.after.length === 0 && opensPair;
}
