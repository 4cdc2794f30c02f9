import type { RecordField, ValueField } from '../../definition/model.js';
import type { Json } from '../../definition/record.js';
import type { Box, Group, Run } from '../../page/page.js';
import { compiledAlone } from '../../support/compiled-alone.js';
import { type Candidate, lowered, type Span } from '../candidate.js';
import { type Context, fieldsIn, once, oncePerField, oncePerType, takesAnyText } from '../context.js';
import { opensWithCaption, splitName } from '../labels/caption.js';
import { knownLabelsIn } from '../labels/known-labels.js';
import { splitItems } from '../labels/read-list.js';
import { isAction, wantsProse } from '../labels/read-words.js';
import { believed, readSpan } from '../read-value.js';
import { textOf, trimmed, wholeBox } from '../span.js';
import { describesSubject, standingOf } from '../standing.js';
import { hint as weights } from '../weights/unlabelled.js';
import { NOT_THE_VALUE_HINTS, PLACEHOLDER } from '../wording.js';
import { hasBlankLabel } from './label.js';

interface Named {
  name: string;
  /** Its first line, and how many it has. */
  span: Span;
  lines: number;
}

/** Offers what the page's author called by the field's name or one of its labels. A reader cannot see that, so it counts for little. */
export function hint(field: ValueField, context: Context): Candidate[] {
  if (field.labels.length === 0 || field.heading || hasBlankLabel(field, context)) return [];
  const candidates: Candidate[] = [];
  const seen = new Set<Box>();
  for (const named of namesOf(field).flatMap((name) => linesByName(context).get(name) ?? [])) {
    const found = seen.has(named.span.box) ? undefined : candidateIn(field, named, context);
    if (!found) continue;
    seen.add(named.span.box);
    if (describesSubject(field, context) && seen.size > weights.mostRead) break;
    candidates.push(found);
  }
  const isRepeated =
    describesSubject(field, context) && new Set(candidates.map(({ text }) => text)).size >= weights.repeats;
  return lowered(candidates, () => isRepeated, weights.repeated);
}

const candidateIn = compiledAlone(
  (field: ValueField, { name, span, lines }: Named, context: Context): Candidate | undefined => {
    const standing = standingOf(span.box, context, field);
    if (standing < weights.leastStanding) return undefined;
    for (const line of linesOf(field, span, lines, context)) {
      const found = read(field, line, context);
      if (!found) continue;
      const score = weights.best * believed(found, field, context) * standing ** 2;
      return {
        value: found.value,
        text: textOf(found.span),
        locator: 'hint',
        score,
        spans: [found.span],
        label: { text: name },
      };
    }
    return undefined;
  },
);

const namesOf = oncePerField(({ name, labels }: ValueField | RecordField): string[] => {
  const names = [splitName(name), ...labels.map((label) => label.toLowerCase())];
  return [...new Set(names.filter((words) => /^[a-z\d ]{3,}$/.test(words)))];
});

/** Finds any field's name in an element's, unless the next word says that it is a "price label" or an "author photo". */
const namePattern = oncePerType((type) => {
  const names = [...new Set(fieldsIn(type.fields).flatMap(namesOf))].sort((a, b) => b.length - a.length);
  return new RegExp(`\\b(?:${names.join('|')})\\b(?! (?:${NOT_THE_VALUE_HINTS})\\b)`, 'g');
});

/** Free text is the first part of the first line; a typed value may be on any. */
function linesOf(field: ValueField, span: Span, lines: number, { page }: Context): Span[] {
  if (!takesAnyText(field))
    return [span, ...page.boxes.slice(span.box.index + 1, span.box.index + lines).map(wholeBox)];
  const bar = field.list ? -1 : textOf(span).search(/\s[|•·/]\s/);
  return [bar > 0 ? { box: span.box, start: span.start, end: span.start + bar } : span];
}

const read = compiledAlone(
  (field: ValueField, span: Span, context: Context): { value: Json; span: Span; fit: number } | undefined => {
    if (takesAnyText(field) && !isPlainValue(field, span, context)) return undefined;
    const pieces = field.list && takesAnyText(field) ? splitItems(span) : [span];
    const printed = pieces.flatMap((piece) => readSpan(field, piece, context));
    const [best] = printed.toSorted((a, b) => b.fit - a.fit);
    if (!best) return undefined;
    return field.list ? { value: printed.map(({ value }) => value), span, fit: best.fit } : best;
  },
);

/** One line, or a few that only breaks part. */
function isFewLines({ start, end, children }: Group): boolean {
  return end - start === 1 || (end - start <= 3 && children.length === 0);
}

/** Not a caption, a button or a link that does something, and as long as the field would have it. */
function isPlainValue(field: ValueField, span: Span, context: Context): boolean {
  const { box } = span;
  const text = textOf(span);
  if (box.role === 'control' || box.role === 'image' || PLACEHOLDER.test(text) || /[:：]$/.test(text)) return false;
  if (wantsProse(field) !== text.length > weights.longestText) return false;
  if (isAction(span)) return false;
  const isLabelled = knownLabelsIn(box, context).some(
    (known) => known.field === field && known.span.start === span.start,
  );
  return wantsProse(field) || !(isLabelled || (span.start === 0 && opensWithCaption(box)));
}

/** The lines and stretches of lines that have a field's name, by that name. */
const linesByName = once((context) => {
  const byName = new Map<string, Named[]>();
  const pattern = namePattern(context);
  function add(hints: string, box: Box, start: number, end: number, lines: number): void {
    const names = hints.match(pattern);
    if (!names) return;
    for (const name of new Set(names)) {
      const named = { name, span: trimmed({ box, start, end }), lines };
      if (!byName.get(name)?.push(named)) byName.set(name, [named]);
    }
  }
  for (const box of context.page.boxes) {
    if (box.region === 'navigation' || box.region === 'footer') continue;
    for (
      let group: Group | undefined = box.group;
      group?.start === box.index && isFewLines(group);
      group = group.parent
    ) {
      if (group.hints) add(group.hints, box, 0, box.text.length, group.end - group.start);
    }
    for (let index = 0; index < box.runs.length; index++) {
      const { hints, start } = box.runs[index] as Run;
      while (box.runs[index + 1]?.hints === hints) index++;
      if (hints) add(hints, box, start, (box.runs[index] as Run).end, 1);
    }
  }
  return byName;
});
