import type { ValueField } from '../definition/model.js';
import type { Box } from '../page/page.js';
import type { Candidate } from './candidate.js';
import { type Context, takesAnyText } from './context.js';
import { textOf, wholeBox } from './span.js';
import { titleOf } from './title.js';
import { CONTINUES_A_NAME } from './wording.js';

/** Joins a name that is set on two lines, the second of which begins with "with" or "and", where the title has both. */
export function runOnHeading(field: ValueField, candidates: Candidate[], context: Context): Candidate[] {
  if (!field.heading || field.list || !takesAnyText(field)) return candidates;
  const { boxes } = context.page;
  const runsOn = (first: Box | undefined, second: Box | undefined) =>
    first &&
    second &&
    first.role !== 'image' &&
    CONTINUES_A_NAME.test(second.text) &&
    [first, second].every(({ text }) => titleOf(context).holds(text))
      ? [first, second].map(wholeBox)
      : undefined;
  return candidates.map((candidate) => {
    const box = candidate.locator === 'heading' ? candidate.spans[0]?.box : undefined;
    const spans = box && (runsOn(box, boxes[box.index + 1]) ?? runsOn(boxes[box.index - 1], box));
    const text = spans?.map(textOf).join(' ');
    return spans && text ? { ...candidate, value: text, text, spans } : candidate;
  });
}
