import type { Field } from '../definition/model.js';
import type { Box, Group, Region } from '../page/page.js';
import { type Context, once, oncePer } from './context.js';
import { blockOf, outerBlock, siblingOf } from './labels/blocks.js';
import { opensWithCaption } from './labels/caption.js';
import { findWords } from './labels/find-phrase.js';
import { isBold } from './span.js';
import { subjectOf } from './subject.js';
import { titleOf } from './title.js';
import { standing as weights } from './weights/subject.js';
import { COMMENTS_HINT, OTHER_THINGS, OTHER_THINGS_HINT } from './wording.js';

/**
 * From 0 to 1: how far a box belongs to what the page is about, and not to its menus, adverts or related items.
 * Given a field of a repeated group, it leaves out how near the box is to the page's subject.
 */
export function standingOf(box: Box, context: Context, field?: Field): number {
  return field && !describesSubject(field, context) ? standingOfPlace(box, context) : standingBySubject(box, context);
}

const standingOfPlace = oncePer(
  (box: Box, context): number =>
    Math.min(regionStanding(box, context), groupStanding(box.group, context)) * (box.folded ? weights.folded : 1),
);

const standingBySubject = oncePer((box: Box, context): number => {
  const most = otherThings(context)[box.index] ? weights.otherThings : 1;
  return Math.min(standingOfPlace(box, context), most) * nearness(box, context);
});

/** Whether a field is about the page's one subject, and not about each of many things on it. */
export function describesSubject(field: Field, { type, list }: Context): boolean {
  return !list && type.fields.includes(field);
}

/** Whether a box is in a header or footer that does not name the page's subject, and so speaks for the site. */
export function isSiteWide(box: Box, context: Context): boolean {
  return isMargin(box.region) && !marginsNamingSubject(context).has(box.region);
}

function regionStanding(box: Box, context: Context): number {
  if (isMargin(box.region) && !isSiteWide(box, context)) return weights.ownMargin;
  // Regions are partly guessed from names, and a menu has no captions.
  return weights.region[box.region === 'navigation' && opensWithCaption(box) ? 'aside' : box.region];
}

const isMargin = (region: Region) => region === 'header' || region === 'footer';

const marginsNamingSubject = once((context): Set<Region> => {
  const subject = subjectOf(context);
  if (!subject) return new Set();
  if (titleOf(context).isSiteName(subject.text)) return new Set(['header', 'footer']);
  return new Set(findWords(subject.text, context).map(({ box }) => box.region));
});

/** The lowest standing that the name of a group, or of one around it, gives. A group that holds the subject loses none. */
const groupStanding = oncePer((group: Group, context): number => {
  if (!group.parent || holdsSubject(group, context)) return 1;
  const isMostOfPage = group.end - group.start > context.page.boxes.length * weights.mostOfPage;
  return Math.min(isMostOfPage ? 1 : hintStanding(group.hints, context), groupStanding(group.parent, context));
});

const hintStanding = oncePer((hints: string): number => {
  if (OTHER_THINGS_HINT.test(hints)) return weights.otherThings;
  return COMMENTS_HINT.test(hints) ? weights.comments : 1;
});

function holdsSubject({ start, end }: Group, context: Context): boolean {
  const index = subjectOf(context)?.span?.box.index ?? -1;
  return start <= index && index < end;
}

/** Marks the boxes under a heading such as "You may also like". */
const otherThings = once((context): Uint8Array => {
  const { boxes } = context.page;
  const marks = new Uint8Array(boxes.length);
  for (const box of boxes) {
    const standsOut = box.level > 0 || (isBold(box.runs[0]) && box.runs[0]?.link === undefined);
    if (!standsOut || marks[box.index] || box.text.length > 80 || !OTHER_THINGS.test(box.text)) continue;
    if (box !== subjectOf(context)?.span?.box && !/[:：]./.test(box.text))
      marks.fill(1, box.index, isRunIn(box) ? box.index + 1 : sectionEnd(box, context));
  }
  return marks;
});

/** A bold word that a link follows on the same line heads only that line. */
const isRunIn = ({ level, runs }: Box) =>
  level === 0 && runs.some(({ link, weight }) => link !== undefined && weight < 600);

/** A heading governs the group that it opens, or else the next block and those like it, up to the next heading as high. */
function sectionEnd(heading: Box, context: Context): number {
  let block = blockOf(heading, context);
  if (block.parent.end - heading.index < 3) block = outerBlock(block, context) ?? block;
  let limit = block.position === 0 && heading.level > 0 ? block.parent.end : block.end;
  const first = siblingOf(block, 1, context);
  for (let next = first; next && next.group?.look === first?.group?.look; next = siblingOf(next, 1, context)) {
    limit = Math.max(limit, next.end);
  }
  const subject = subjectOf(context)?.span?.box;
  for (let index = heading.index + 1; index < limit; index++) {
    const box = context.page.boxes[index] as Box;
    const isPeer = box.level > 0 && box.level <= (heading.level || 6) && box.runs[0]?.link === undefined;
    if (box === subject || (isPeer && (box.group.look === heading.group.look || box.level < heading.level)))
      return index;
  }
  return limit;
}

/** What is said about a subject mostly follows its name closely. */
function nearness(box: Box, context: Context): number {
  const subject = subjectOf(context)?.span?.box;
  if (!subject) return 1;
  const distance = box.index - subject.index;
  const { loss, half } = distance < 0 ? weights.beforeSubject : weights.afterSubject;
  return 1 - (loss * Math.abs(distance)) / (Math.abs(distance) + half);
}
