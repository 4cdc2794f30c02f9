// Where on the page a candidate stands.

import { once, oncePer, type PageContext } from '../../locate/context.js';
import { findWords } from '../../locate/text/find-phrase.js';
import { isBold, leadsAway } from '../../locate/text/span.js';
import { likenessToSubject, subjectOf } from '../../locate/text/subject.js';
import { titleOf } from '../../locate/text/title.js';
import { OTHER_THINGS } from '../../locate/text/wording.js';
import type { Box, Group } from '../../page/page.js';
import { blockOf, outerBlock, siblingOf } from '../labels/blocks.js';
import { type CandidateOption, con, family, oneOf } from './feature.js';
import { isCalled } from './wording.js';

/** In characters: a line of running text. In boxes: the largest card. */
const PARAGRAPH = 120;
const LARGEST_CARD = 16;
/** A block that holds more of the page than this is its frame, whatever it is called. */
const MOST_OF_PAGE = 0.6;

function factsOf({ candidate, context }: CandidateOption) {
  const box = candidate.spans[0]?.box;
  return box && placeOf(box, context);
}

const placeOf = oncePer((box: Box, context) => {
  const subject = subjectOf(context) ?? box;
  let shared = box.group;
  while (shared.parent && !holds(shared, subject)) shared = shared.parent;
  const sums = runningSums(context);
  const between = (totals: Uint32Array) => (totals[box.index] as number) - (totals[subject.index] as number);
  return {
    box,
    subject,
    shared,
    count: context.page.boxes.length,
    setting: settingOf(box.group, context),
    headings: between(sums.headings),
    paragraphs: between(sums.paragraphs),
    paragraphsNext:
      (sums.paragraphs[Math.min(box.index + 8, sums.paragraphs.length - 1)] as number) -
      (sums.paragraphs[box.index] as number),
    underOthers: isUnderOthers(box, context),
    onCard: isOnOtherCard(box, subject, context),
    namesSubject: box.region !== 'main' && marginsNamingSubject(context).has(box.region),
    isFrontPage: titleOf(context).isFrontPage,
  };
});

type Facts = ReturnType<typeof placeOf>;

export const place = family('place', factsOf, {
  ...oneOf<Facts>(['header', 'navigation', 'aside', 'footer'], ({ box }) => box.region),
  /** A header or footer that names the page's subject speaks for it, and not for the site. */
  ownMargin: ({ namesSubject }) => namesSubject,
  folded: con(({ box }) => box.folded),
  subject: ({ box, subject }) => box === subject,
  afterSubject: ({ box, subject }) => Math.max(0, box.index - subject.index),
  beforeSubject: con(({ box, subject }) => Math.max(0, subject.index - box.index)),
  /** The size of the smallest block that holds the subject too. */
  sharedBlock: ({ shared }) => shared.end - shared.start,
  sharedShare: ({ shared, count }) => (shared.end - shared.start) / count,
  headingsBetween: ({ headings }) => Math.abs(headings),
  paragraphsBetween: ({ paragraphs }) => Math.abs(paragraphs),
  paragraphsNext: ({ paragraphsNext }) => paragraphsNext,
  down: ({ box, count }) => box.index / count,
  amongOthers: con(({ setting, underOthers }) => setting.others || underOthers),
  inComments: con(({ setting }) => setting.comments),
  inForm: ({ setting }) => setting.form,
  onOtherCard: con(({ onCard }) => onCard),
  frontPage: ({ isFrontPage }) => isFrontPage,
});

const holds = ({ start, end }: Group, { index }: Box) => start <= index && index < end;

/** For each box, how many headings and paragraphs come before it. */
const runningSums = once(({ page: { boxes } }) => {
  const [headings, paragraphs] = [new Uint32Array(boxes.length + 1), new Uint32Array(boxes.length + 1)];
  for (const { index, level, text } of boxes) {
    headings[index + 1] = (headings[index] as number) + Number(level > 0);
    paragraphs[index + 1] = (paragraphs[index] as number) + Number(text.length >= PARAGRAPH);
  }
  return { headings, paragraphs };
});

interface Setting {
  others: boolean;
  comments: boolean;
  form: boolean;
}

const PLAIN: Setting = { others: false, comments: false, form: false };

/** What the names of a group, and of those around it, say that it is part of. */
const settingOf = oncePer((group: Group, context): Setting => {
  const subject = subjectOf(context);
  if (
    !group.parent ||
    (subject && holds(group, subject)) ||
    group.end - group.start > context.page.boxes.length * MOST_OF_PAGE
  )
    return PLAIN;
  const outer = settingOf(group.parent, context);
  const { hints, kind } = group;
  if (hints === '' && kind !== 'form') return outer;
  return {
    others: outer.others || isCalled(hints, 'others'),
    comments: outer.comments || isCalled(hints, 'comments'),
    form: outer.form || kind === 'form',
  };
});

/** Whether a box is in a header or footer that does not name the page's subject, and so speaks for the site. */
export function isSiteWide({ region }: Box, context: PageContext): boolean {
  return (region === 'header' || region === 'footer') && !marginsNamingSubject(context).has(region);
}

const marginsNamingSubject = once((context): Set<Box['region']> => {
  const { text = '' } = subjectOf(context) ?? {};
  if (titleOf(context).isSiteName(text)) return new Set(['header', 'footer']);
  return new Set(findWords(text, context).map(({ box }) => box.region));
});

export const isUnderOthers = ({ index }: Box, context: PageContext): boolean => otherThings(context)[index] === 1;

/** Marks the boxes under a heading such as "You may also like". */
const otherThings = once((context): Uint8Array => {
  const { boxes } = context.page;
  const marks = new Uint8Array(boxes.length);
  for (const box of boxes) {
    const standsOut = box.level > 0 || (isBold(box.runs[0]) && box.runs[0]?.link === undefined);
    if (!standsOut || marks[box.index] || box.text.length > 80 || !OTHER_THINGS.test(box.text)) continue;
    // A bold word that a link follows on the same line heads only that line.
    const isRunIn = box.level === 0 && box.runs.some((run) => run.link !== undefined && !isBold(run));
    if (box !== subjectOf(context) && !/[:：]./.test(box.text))
      marks.fill(1, box.index, isRunIn ? box.index + 1 : sectionEnd(box, context));
  }
  return marks;
});

/** A heading governs the group that it opens, or else the next block and those like it, up to the next heading as high. */
function sectionEnd(heading: Box, context: PageContext): number {
  let block = blockOf(heading, context);
  if (block.parent.end - heading.index < 3) block = outerBlock(block, context) ?? block;
  let limit = block.position === 0 && heading.level > 0 ? block.parent.end : block.end;
  const first = siblingOf(block, 1, context);
  for (let next = first; next && next.group?.look === first?.group?.look; next = siblingOf(next, 1, context))
    limit = Math.max(limit, next.end);
  for (let index = heading.index + 1; index < limit; index++) {
    const box = context.page.boxes[index] as Box;
    const isPeer = box.level > 0 && box.level <= (heading.level || 6) && box.runs[0]?.link === undefined;
    if (box === subjectOf(context) || (isPeer && (box.group.look === heading.group.look || box.level < heading.level)))
      return index;
  }
  return limit;
}

/** Whether a box is on the card of another thing: a small block with a picture and a name that lead to another page. */
function isOnOtherCard(box: Box, subject: Box, context: PageContext): boolean {
  for (
    let group: Group | undefined = box.group;
    group && group.end - group.start <= LARGEST_CARD;
    group = group.parent
  ) {
    if (holds(group, subject)) return false;
    if (group.end - group.start > 1 && isCard(group, context)) return true;
  }
  return false;
}

const isCard = oncePer(({ start, end, kind }: Group, context): boolean => {
  const linked = context.page.boxes.slice(start, end).filter(({ runs }) => runs.every(leadsAway));
  const pictured = new Set(linked.filter(({ role }) => role === 'image').map(({ runs }) => runs[0]?.link));
  return linked.some(({ role, text, runs, level }) => {
    if (role === 'image' || role === 'control' || !/\p{L}{3}/u.test(text)) return false;
    return (
      (pictured.has(runs[0]?.link) || level > 0 || (kind === 'item' && text.length >= 25)) &&
      likenessToSubject(text, context) < 1
    );
  });
});
