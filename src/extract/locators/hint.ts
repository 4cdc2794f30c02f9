import type { ValueField } from '../../definition/model.js';
import type { Json } from '../../definition/record.js';
import type { Group, Run } from '../../page/page.js';
import { type Candidate, lowered, type Span } from '../candidate.js';
import { type Context, once, takesAnyText } from '../context.js';
import { opensWithCaption } from '../labels/caption.js';
import { knownLabelsIn } from '../labels/known-labels.js';
import { splitItems } from '../labels/read-list.js';
import { isAction, wantsProse } from '../labels/read-words.js';
import { believed, readSpan } from '../read-value.js';
import { textOf, trimmed, wholeBox } from '../span.js';
import { describesSubject, standingOf } from '../standing.js';
import { hint as weights } from '../weights.js';
import { PLACEHOLDER, SAYS_NOTHING_HINT } from '../wording.js';
import { hasBlankLabel } from './label.js';

interface Named {
  hints: string;
  /** Its first line, and how many it has. */
  span: Span;
  lines: number;
}

/** Offers what the page's author called by the field's name or one of its labels. A reader cannot see that, so it counts for little. */
export function hint(field: ValueField, context: Context): Candidate[] {
  if (field.labels.length === 0 || field.heading || hasBlankLabel(field, context)) return [];
  const candidates: Candidate[] = [];
  const seen = new Set<Span>();
  for (const name of namesOf(field)) {
    for (const { hints, span, lines } of namedByLastWord(context).get(name.slice(name.lastIndexOf(' ') + 1)) ?? []) {
      if (seen.has(span) || !` ${hints}`.endsWith(` ${name}`)) continue;
      seen.add(span);
      const found = linesOf(field, span, lines, context)
        .map((line) => read(field, line, context))
        .find(Boolean);
      if (!found) continue;
      const score = weights.best * believed(found, field, context) * standingOf(span.box, context, field) ** 2;
      candidates.push({
        value: found.value,
        text: textOf(found.span),
        locator: 'hint',
        score,
        spans: [found.span],
        label: { text: name },
      });
    }
  }
  const isRepeated =
    describesSubject(field, context) && new Set(candidates.map(({ text }) => text)).size >= weights.repeats;
  return lowered(candidates, () => isRepeated, weights.repeated);
}

function namesOf({ name, labels }: ValueField): Set<string> {
  const names = [name.replace(/\B\p{Lu}/gu, ' $&'), ...labels].map((words) => words.toLowerCase());
  return new Set(names.filter((words) => words.length > 2));
}

/** Free text is the first part of the first line; a typed value may be on any. */
function linesOf(field: ValueField, span: Span, lines: number, { page }: Context): Span[] {
  if (!takesAnyText(field))
    return [span, ...page.boxes.slice(span.box.index + 1, span.box.index + lines).map(wholeBox)];
  const bar = field.list ? -1 : textOf(span).search(/\s[|•·/]\s/);
  return [bar > 0 ? { ...span, end: span.start + bar } : span];
}

function read(field: ValueField, span: Span, context: Context): { value: Json; span: Span; fit: number } | undefined {
  if (takesAnyText(field) && !isPlainValue(field, span, context)) return undefined;
  const pieces = field.list && takesAnyText(field) ? splitItems(span) : [span];
  const printed = pieces.flatMap((piece) => readSpan(field, piece, context));
  const [best] = printed.toSorted((a, b) => b.fit - a.fit);
  if (!best) return undefined;
  return field.list ? { value: printed.map(({ value }) => value), span, fit: best.fit } : best;
}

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

/** The named lines and stretches of lines, by each word that may end a name. */
const namedByLastWord = once(({ page }) => {
  const byWord = new Map<string, Named[]>();
  function add(hints: string, span: Span, lines = 1): void {
    const words = hints.split(' ');
    for (const [index, word] of words.entries()) {
      // In "price label" or "author photo" the last word says what the element is.
      if (SAYS_NOTHING_HINT.has(words[index + 1] ?? '')) continue;
      const named = { hints: `${words[index - 2] ?? ''} ${words[index - 1] ?? ''} ${word}`, span, lines };
      const known = byWord.get(word);
      if (known) known.push(named);
      else byWord.set(word, [named]);
    }
  }
  for (const box of page.boxes) {
    if (box.region === 'navigation' || box.region === 'footer') continue;
    const whole = wholeBox(box);
    for (
      let group: Group | undefined = box.group;
      group?.start === box.index && isFewLines(group);
      group = group.parent
    ) {
      if (group.hints) add(group.hints, whole, group.end - group.start);
    }
    for (let index = 0; index < box.runs.length; index++) {
      const { hints, start } = box.runs[index] as Run;
      if (!hints) continue;
      while (box.runs[index + 1]?.hints === hints) index++;
      add(hints, trimmed({ box, start, end: (box.runs[index] as Run).end }));
    }
  }
  return byWord;
});
