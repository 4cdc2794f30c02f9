import type { ValueField } from '../../definition/model.js';
import type { PageContext } from '../../locate/context.js';
import { wantsProse } from '../../locate/text/meaning.js';
import { readSpan } from '../../locate/text/read-value.js';
import { runAt, runsOf, type Span, textOf, trimmed } from '../../locate/text/span.js';
import { ACTION, INVITATION } from '../../locate/text/wording.js';
import type { Box, Run } from '../../page/page.js';
import { type Beside, isInline } from './beside.js';
import type { Label } from './find-labels.js';
import { knownLabelsAt } from './matches.js';

/** Below this fit, a typed field that shares a label takes no part of its text. */
const SHARED_FIT = 0.5;

/** The free text beside a label. Any words would do as a value, so the work is in telling where they end. */
export function wordsBeside(field: ValueField, place: Beside, label: Label, context: PageContext): Span[] {
  const lines = wantsProse(field, context)
    ? passage(place)
    : ownLines(place).map((line) => withoutExtras(afterStruck(line), place, label));
  return lines.map((line) => withoutSharedValue(field, line, label, context)).filter((line) => line.end > line.start);
}

function passage({ spans, more }: Beside): Span[] {
  const look = spans.at(-1)?.box.group.look;
  const end = more.findIndex(({ box }) => box.group.look !== look);
  return [...spans, ...more.slice(0, end < 0 ? undefined : end)].filter(
    (line) => line.box.level === 0 && line.box.role !== 'image' && !isAction(line),
  );
}

/** The lines that a break parts within one block are one value; a further block is something else. */
function ownLines({ spans }: Beside): Span[] {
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
export function withoutExtras(line: Span, place: Beside, label: Label): Span {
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
  const bar = isInline(place) ? box.text.slice(line.start, end).search(/\s[|•·]\s/) : -1;
  if (bar >= 0) end = line.start + bar;
  if (isInline(place) && label.close !== 'colon' && !label.bracketed) end = Math.min(end, nameEnd(line));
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
function withoutSharedValue(field: ValueField, line: Span, { words }: Label, context: PageContext): Span {
  for (const { span, field: other } of knownLabelsAt(
    { box: words.box, start: words.start, end: words.start + 1 },
    context,
  )) {
    if (other === field || other.kind !== 'value' || other.is === 'Text' || span.end !== words.end) continue;
    const shared = readSpan(other, line, context).findLast((printed) => printed.fit >= SHARED_FIT);
    const isSetOff = shared && /(?:\(|[,;] |\s[-–—] )$/.test(line.box.text.slice(line.start, shared.span.start));
    if (shared && isSetOff && shared.span.end >= line.end - 1)
      return trimmed({ box: line.box, start: line.start, end: shared.span.start });
  }
  return line;
}
