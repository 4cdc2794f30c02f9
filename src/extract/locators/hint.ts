import type { ValueField } from '../../definition/model.js';
import type { Group, Run } from '../../page/page.js';
import type { Candidate, Span } from '../candidate.js';
import { type Context, once, takesAnyText } from '../context.js';
import { opensWithCaption } from '../labels/caption.js';
import { knownLabelsIn } from '../labels/known-labels.js';
import { splitItems } from '../labels/read-list.js';
import { wantsProse } from '../labels/read-words.js';
import { readSpan } from '../read-value.js';
import { runAt, textOf, trimmed, wholeBox } from '../span.js';
import { describesSubject, standingOf } from '../standing.js';
import { hint as weights } from '../weights.js';
import { ACTION, PLACEHOLDER, SAYS_NOTHING_HINT } from '../wording.js';
import { hasBlankLabel } from './label.js';

interface Named {
  hints: string;
  span: Span;
}

/** Offers what the page's author called by the field's name or one of its labels. A reader cannot see that, so it counts for little. */
export function hint(field: ValueField, context: Context): Candidate[] {
  if (field.labels.length === 0 || field.heading || hasBlankLabel(field, context)) return [];
  const candidates: Candidate[] = [];
  const seen = new Set<Span>();
  for (const name of namesOf(field)) {
    for (const { hints, span } of namedByLastWord(context).get(name.slice(name.lastIndexOf(' ') + 1)) ?? []) {
      if (seen.has(span) || !` ${hints}`.endsWith(` ${name}`)) continue;
      seen.add(span);
      const found = read(field, span, context);
      if (!found) continue;
      const score = weights.best * found.fit * standingOf(span.box, context, field) ** 2;
      candidates.push({
        value: found.value,
        text: textOf(span),
        locator: 'hint',
        score,
        spans: [span],
        label: { text: name },
      });
    }
  }
  const isRepeated =
    describesSubject(field, context) && new Set(candidates.map(({ text }) => text)).size >= weights.repeats;
  return isRepeated
    ? candidates.map((candidate) => ({ ...candidate, score: candidate.score * weights.repeated }))
    : candidates;
}

function namesOf({ name, labels }: ValueField): Set<string> {
  const names = [name.replace(/\B\p{Lu}/gu, ' $&'), ...labels].map((words) => words.toLowerCase());
  return new Set(names.filter((words) => words.length > 2));
}

function read(
  field: ValueField,
  span: Span,
  context: Context,
): (Pick<Candidate, 'value'> & { fit: number }) | undefined {
  if (!takesAnyText(field)) {
    const printed = readSpan(field, span, context);
    const [first] = printed.toSorted((a, b) => b.fit - a.fit);
    return first && { value: field.list ? printed.map(({ value }) => value) : first.value, fit: Math.sqrt(first.fit) };
  }
  if (!isPlainValue(field, span, context)) return undefined;
  const values = (field.list ? splitItems(span) : [span])
    .flatMap((item) => readSpan(field, item, context))
    .map(({ value }) => value);
  return values[0] === undefined ? undefined : { value: field.list ? values : values[0], fit: 1 };
}

/** Not a caption, a button or a link that does something, and as long as the field would have it. */
function isPlainValue(field: ValueField, span: Span, context: Context): boolean {
  const { box } = span;
  const text = textOf(span);
  if (box.role === 'control' || box.role === 'image' || PLACEHOLDER.test(text) || /[:：]$/.test(text)) return false;
  if (wantsProse(field) !== text.length > weights.longestText) return false;
  if (runAt(box, span.start).link !== undefined && ACTION.test(text)) return false;
  const isLabelled = knownLabelsIn(box, context).some(
    (known) => known.field === field && known.span.start >= span.start && known.span.start < span.end,
  );
  return wantsProse(field) || !(isLabelled || (span.start === 0 && opensWithCaption(box)));
}

/** The named lines and stretches of lines, by each word that may end a name. */
const namedByLastWord = once(({ page }) => {
  const byWord = new Map<string, Named[]>();
  function add(hints: string, span: Span): void {
    const words = hints.split(' ');
    for (const [index, word] of words.entries()) {
      // In "price label" or "author photo" the last word says what the element is.
      if (SAYS_NOTHING_HINT.has(words[index + 1] ?? '')) continue;
      const named = { hints: `${words[index - 2] ?? ''} ${words[index - 1] ?? ''} ${word}`, span };
      const known = byWord.get(word);
      if (known) known.push(named);
      else byWord.set(word, [named]);
    }
  }
  for (const box of page.boxes) {
    if (box.region === 'navigation' || box.region === 'footer') continue;
    const whole = wholeBox(box);
    for (let group: Group | undefined = box.group; group && group.end - group.start === 1; group = group.parent) {
      if (group.hints) add(group.hints, whole);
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
