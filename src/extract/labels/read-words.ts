import type { ValueField } from '../../definition/model.js';
import { isElement } from '../../page/dom/nodes.js';
import type { Box, Run } from '../../page/page.js';
import type { Span } from '../candidate.js';
import type { Context } from '../context.js';
import { oncePerField } from '../context.js';
import { type PrintedOver, readSpan, readText } from '../read-value.js';
import { runAt, runsOf, textOf, trimmed } from '../span.js';
import { words as weights } from '../weights/labels.js';
import { ACTION, INVITATION, LEADS_IN, NAMES_PROSE, PREPOSITION } from '../wording.js';
import { isHeader, isMarked, opensWithCaption, splitName } from './caption.js';
import type { Label } from './find-labels.js';
import { knownLabelsAt } from './known-labels.js';
import type { Slot } from './slot.js';

/** Reads free text beside a label. Any words would do as a value, so the work is in telling where they end. */
export function readWords(field: ValueField, slot: Slot, label: Label, context: Context): PrintedOver | undefined {
  const isProse = wantsProse(field);
  const lines = isProse ? passage(slot) : ownLines(slot).map((line) => withoutExtras(afterStruck(line), slot, label));
  const spans = lines
    .map((line) => withoutSharedValue(field, line, label, context))
    .filter((line) => line.end > line.start);
  const text = spans.map(textOf).join(' ');
  const [found] = readText(field, text, context);
  const [first] = spans;
  if (!found || !first) return undefined;
  const isSection = !isMarked(label) && slot.spans.length - lines.length >= 2;
  const form = isProse ? fullness(text, label) : brevity(text, label) * (isSection ? firstOfMany(first) : 1);
  const isNext = !isProse && !slot.inline && isNextParagraph(first, label, context);
  // A field that names its side has said that the words there are its value.
  const fit = field.side && slot.inline && !isAction(first) ? 1 : wordsFit(first, slot, label);
  return { value: found.value, spans, fit: form * fit * (isNext ? weights.nextParagraph : 1) };
}

/** How far a text is as long as a passage is. After a colon, any words will do. */
function fullness(text: string, { close }: Label): number {
  return text.length >= weights.shortPassage || (close === 'colon' && /\p{L}/u.test(text)) ? 1 : weights.tooShort;
}

/** Where each paragraph is a whole pair, the one after a lone caption is not its value; nor is the next heading. */
function isNextParagraph({ box }: Span, { span, close }: Label, { page }: Context): boolean {
  const { group, index, level } = span.box;
  if (close !== 'colon' || box.group === group || box.group.parent !== group.parent) return false;
  if (box.level > 0) return level === 0 && (group.parent?.children.length ?? 0) > 2 && !group.parent?.horizontal;
  const previous = page.boxes[index - 1];
  const isPair = previous?.group.look === group.look && opensWithCaption(previous) && !/[:：]$/.test(previous.text);
  return isPair && box.group.look === group.look && !group.parent?.horizontal;
}

/** How likely the words that start a slot are to be a value, and not the rest of a sentence or a link to elsewhere. */
export function wordsFit(span: Span, slot: Slot, label: Label): number {
  const text = textOf(span);
  const run = runAt(span.box, span.start);
  if (isAction(span)) return weights.action;
  if (span.box.role === 'control')
    return slot.side === 'after' && isFilledIn(run, label) ? weights.filledIn : weights.control;
  if (label.bracketed) return PREPOSITION.test(text) || isHeader(span.box) ? 0 : 1;
  if (slot.side === 'before' && slot.inline) return 0;
  if (slot.side === 'before') return run.size > runAt(label.span.box, label.span.start).size ? 1 : weights.above;
  if (label.close === 'colon') return 1;
  if (!slot.inline) return span.box.level > 0 && span.box.level <= label.span.box.level ? weights.nextHeading : 1;
  if (/^\s*[,;/|•·]/.test(span.box.text.slice(label.next, span.start + 1))) return weights.sentence;
  if (/^\p{Ll}+ \S/u.test(span.box.text.slice(span.start, span.start + 30)) && run.link === undefined)
    return weights.sentence;
  if (label.close === 'edge') return 1;
  return LEADS_IN.test(textOf(label.words)) || /^\S*\d/.test(text) ? weights.ledIn : weights.unmarked;
}

/** A text that was typed, or an option that was chosen; not a button's words, nor the prompt that a menu opens with. */
function isFilledIn({ node }: Run, label: Label): boolean {
  if (!isMarked(label) && runAt(label.span.box, label.span.start).node.name !== 'label') return false;
  if (node.name === 'select')
    return node.children
      .filter(isElement)
      .slice(1)
      .some(({ attribs }) => 'selected' in attribs);
  const { type = 'text', onfocus } = node.attribs;
  return node.name === 'textarea' || (node.name === 'input' && type === 'text' && onfocus === undefined);
}

function firstOfMany({ box, start }: Span): number {
  const isPair = box.group.kind === 'term' || box.group.parent?.horizontal === true;
  return isPair || runAt(box, start).link !== undefined ? weights.firstOfMenu : weights.firstOfMany;
}

export const wantsProse = oncePerField(
  ({ name, labels }: ValueField): boolean => NAMES_PROSE.test(labels[0] ?? '') || NAMES_PROSE.test(splitName(name)),
);

/** How far a text is as short, and as unlike a sentence, as a name is. */
export function brevity(text: string, label: Label): number {
  const marked = isMarked(label);
  const longest = marked ? weights.longestMarked : weights.longestUnmarked;
  if (text.length > longest)
    return Math.max(marked ? weights.tooLongMarked : 0, weights.wordyUnmarked * (longest / text.length) ** 2);
  if (marked) return /(?:\s\p{Ll}+){6}/u.test(text) ? weights.wordy : 1;
  const isSentence = /(?:\s\p{Ll}+){4}|(?:\s\p{Ll}+){2}[.!]$/u.test(text);
  if (!isSentence) return 1;
  return label.span.box.level > 0 ? weights.wordyUnmarked : weights.wordy;
}

function passage({ spans, more }: Slot): Span[] {
  const look = spans.at(-1)?.box.group.look;
  const end = more.findIndex(({ box }) => box.group.look !== look);
  return [...spans, ...more.slice(0, end < 0 ? undefined : end)].filter(
    (line) => line.box.level === 0 && line.box.role !== 'image' && !isAction(line),
  );
}

/** The lines that a break parts within one block are one value; a further block is something else. */
function ownLines({ spans }: Slot): Span[] {
  const lines = spans.length > 1 ? spans.filter(({ box }) => box.role !== 'image') : spans;
  const [first] = lines;
  if (!first) return spans.slice(0, 1);
  const opening = runAt(first.box, first.start);
  const end = lines.findIndex((line) => {
    const { box, start } = line;
    const run = runAt(box, start);
    return (
      (box.group !== first.box.group && !(lines.length === 2 && shareCell(box, first.box))) ||
      run.size !== opening.size ||
      run.weight !== opening.weight ||
      !run.link !== !opening.link ||
      (box !== first.box && isAction(line))
    );
  });
  return end < 0 ? lines : lines.slice(0, end);
}

/** Whether two lines are paragraphs of one kind, and all that a cell or a definition holds. */
function shareCell({ group: a }: Box, { group: b }: Box): boolean {
  const { parent } = a;
  if (!parent || parent !== b.parent || a.look !== b.look || a.kind !== 'block') return false;
  return (parent.kind === 'cell' || parent.kind === 'definition') && parent.end - parent.start === 2;
}

/** A link or button that does something: "See all". */
export function isAction(span: Span): boolean {
  const text = textOf(span);
  const first = span.start + Math.max(0, text.search(/\p{L}/u));
  return runAt(span.box, first).link === undefined ? INVITATION.test(text) : ACTION.test(text);
}

/** After a linked value, an element with another name is the next thing on the line. */
function isOtherElement(run: Run, first: Run | undefined): boolean {
  return first?.link !== undefined && run.link !== first.link && run.hints !== '' && run.hints !== first.hints;
}

/** A line up to where something else starts: a bar, a link that does something, small print, or the rest of a sentence. */
export function withoutExtras(line: Span, slot: Slot, label: Label): Span {
  const { box } = line;
  const runs = runsOf(line).filter((run) =>
    /[\p{L}\d]/u.test(box.text.slice(Math.max(run.start, line.start), run.end)),
  );
  const [first] = runs;
  const extra = runs.find(
    (run) =>
      run !== first &&
      ((run.size < (first?.size ?? 0) && !run.raised && !continuesWord(run, box.text)) ||
        (run.link !== undefined && isAction({ box, ...run })) ||
        isOtherElement(run, first)),
  );
  let end = extra ? box.text.slice(0, extra.start).replace(/[\s([]+$/, '').length : line.end;
  const bar = slot.inline ? box.text.slice(line.start, end).search(/\s[|•·]\s/) : -1;
  if (bar >= 0) end = line.start + bar;
  if (slot.inline && label.close !== 'colon' && !label.bracketed) end = Math.min(end, nameEnd(line));
  return trimmed({ box, start: line.start, end: Math.max(line.start, end) });
}

/** A subscript, small capitals, or the rest of a word with a large initial. */
function continuesWord({ node, start }: Run, text: string): boolean {
  return node.name === 'sub' || text.slice(start - 1, start + 1).search(/^(?:\p{Lu}\p{L}|\p{Ll}{2})/u) === 0;
}

/** A line without the struck-out words that it opens with. */
function afterStruck(line: Span): Span {
  const kept = runsOf(line).find(({ struck }) => !struck);
  return kept && kept.start > line.start ? trimmed({ box: line.box, start: kept.start, end: line.end }) : line;
}

/** With no colon, a value in a sentence is its link or element, or runs until small words take over: "by Ann Lee on Monday". */
function nameEnd(line: Span): number {
  const run = runAt(line.box, line.start);
  if (run.link !== undefined || (run.hints !== '' && run.start >= line.start - 1)) return run.end;
  const rest = /\s(?:on|in|at|for|from|is|was|has|with|[-–—/])\s|\s\(|(?<=\p{Ll}{3})[.!?](?:\s|$)/u.exec(textOf(line));
  return rest ? line.start + rest.index : line.end;
}

/** Where a typed field shares the label, its value is not part of the text: "Quay Press (May 2010)". */
function withoutSharedValue(field: ValueField, line: Span, { words }: Label, context: Context): Span {
  for (const { span, field: other } of knownLabelsAt(
    { box: words.box, start: words.start, end: words.start + 1 },
    context,
  )) {
    if (other === field || other.kind !== 'value' || other.is === 'Text' || span.end !== words.end) continue;
    const shared = readSpan(other, line, context).findLast((printed) => printed.fit >= weights.sharedFit);
    const isSetOff = shared && /(?:\(|[,;] |\s[-–—] )$/.test(line.box.text.slice(line.start, shared.span.start));
    if (shared && isSetOff && shared.span.end >= line.end - 1)
      return trimmed({ box: line.box, start: line.start, end: shared.span.start });
  }
  return line;
}
