import type { ValueField } from '../../definition/model.js';
import type { Box } from '../../page/page.js';
import type { Candidate } from '../candidate.js';
import { type Context, takesAnyText } from '../context.js';
import { likenessOfName } from '../embedded/things.js';
import { knownLabelsIn } from '../labels/known-labels.js';
import { wholeBox } from '../span.js';
import { describesSubject } from '../standing.js';
import { subjectOf } from '../subject.js';
import { card as weights } from '../weights/subject.js';
import { OPENS_A_PART } from '../wording.js';
import { section } from './section.js';

/**
 * Where an article leads up to a card that holds the record, the card's title names the thing and the page's heading
 * only the article. The card is the block around the type's first list.
 */
export function card(field: ValueField, context: Context): Candidate[] {
  if (!field.heading || !takesAnyText(field) || field.list || !describesSubject(field, context)) return [];
  const list = context.type.fields.find((other): other is ValueField => other.kind === 'value' && other.list);
  const [found] = list?.looksLike ? section(list, context) : [];
  const first = found?.label?.span?.box ?? found?.spans[0]?.box;
  const subject = subjectOf(context)?.span?.box.index ?? -1;
  if (!first) return [];
  const title = context.page.boxes
    .slice(Math.max(subject + weights.leastArticle, first.index - weights.reach), first.index)
    .findLast((box) => isTitle(box, context) && opensBlockWith(box, first, subject));
  return title
    ? [{ value: title.text, text: title.text, locator: 'card', score: weights.best, spans: [wholeBox(title)] }]
    : [];
}

function isTitle(box: Box, context: Context): boolean {
  const names = `${box.group.hints} ${box.runs[0]?.hints}`;
  if (box.role === 'image' || !/\b(?:title|name)\b/.test(names) || box.runs[0]?.link !== undefined) return false;
  const isCaption = knownLabelsIn(box, context).some(({ field }) => field.kind === 'value' && field.list);
  return (
    !isCaption &&
    !OPENS_A_PART.test(box.text) &&
    (box.level > 0 ? box.level <= weights.lowestLevel : (box.runs[0]?.size ?? 0) > 16) &&
    likenessOfName(box.text, context) >= weights.alike
  );
}

/** The smallest block that holds both the title and the list begins about there, and leaves out the page's heading. */
function opensBlockWith(title: Box, item: Box, subject: number): boolean {
  let group = title.group;
  while (group.parent && group.end <= item.index) group = group.parent;
  return group.start > subject && title.index - group.start <= weights.mostBefore;
}
