import type { ValueField } from '../../definition/model.js';
import type { Box } from '../../page/page.js';
import { compiledAlone } from '../../support/compiled-alone.js';
import { type Context, oncePer } from '../context.js';
import { findLabels } from '../labels/find-labels.js';
import { isBold } from '../span.js';
import { section as weights } from '../weights/unlabelled.js';
import { ENDS_A_SECTION, OPENS_A_PART } from '../wording.js';
import { type Item, itemAt, wordsIn } from './items.js';

/** An item with the words that it says. */
export interface Entry extends Item {
  boxes: Box[];
  text: string;
}

/** Where a list may be: from the box `start` up to `end` at most, under a heading of this level, if any. */
export interface Stretch {
  start: number;
  end: number;
  heading?: Box;
}

/** Alike entries that follow each other, through the sub-headings and notes that part them. */
export interface Series {
  entries: Entry[];
  /** How many characters of other text stand before it. */
  lead: number;
  /** Another list's caption stands before it too, as with tabs, so it may be that list. */
  contested: boolean;
}

const BULLET = /^(?:[•·▪▫■□▢◻☐✓✔●○◦*]|[-–](?=\s))\s*/u;

/** The series that begin in a stretch before its section ends. */
export function seriesIn(stretch: Stretch, field: ValueField, context: Context): Series[] {
  const { boxes } = context.page;
  const all: Series[] = [];
  /** The series that may still go on, by look, each with the number of other entries since its last. */
  const open = new Map<string, { series: Series; gap: number }>();
  let [lead, closed, contested] = [0, false, false];
  for (let index = stretch.start; index < stretch.end; ) {
    const item = itemAt(boxes[index] as Box, stretch.start, context);
    index = Math.max(index + 1, item.end);
    const entry = entryOf(item, context);
    const [first] = entry.boxes;
    if (!first) continue;
    if (endsList(entry, field, context)) {
      // Tabs put their captions together, before the first one's content.
      if (all.some(({ entries }) => entries.length > 1 && entries.some(isWordy)) || lead > weights.tabsLead) break;
      contested = true;
      continue;
    }
    const known = open.get(entry.look);
    if (isSubheading(entry, known?.series))
      closed ||=
        lead > 0 &&
        isPeer(first, stretch.heading) &&
        !OPENS_A_PART.test(entry.text) &&
        all.some(({ entries }) => entries.length > 1);
    else if (known && (!closed || goesOn(known.series, entry))) known.series.entries.push(entry);
    else if (!closed && lead < weights.longestLead) {
      const series = { entries: [entry], lead, contested };
      all.push(series);
      open.set(entry.look, { series, gap: 0 });
    }
    for (const [look, state] of open) {
      state.gap = state.series.entries.at(-1) === entry ? 0 : state.gap + 1;
      if (state.gap > weights.widestGap) open.delete(look);
    }
    lead += entry.text.length;
    if (open.size === 0 && (closed || lead >= weights.longestLead)) break;
  }
  return all;
}

export function isWordy({ text }: Entry): boolean {
  return /\p{L}{3}|\p{Lo}/u.test(text);
}

const entryOf = compiledAlone((item: Item, context: Context): Entry => {
  const boxes = wordsIn(item, context);
  return {
    start: item.start,
    end: item.end,
    look: item.look,
    group: item.group,
    marked: item.marked,
    boxes,
    text: boxes
      .map(({ text }) => text)
      .join(' ')
      .replace(BULLET, ''),
  };
});

/** The caption of another of the type's lists, or of what follows the lists on a page of any kind. */
const endsList = compiledAlone(
  ({ boxes: [first], text, marked }: Entry, field: ValueField, context: Context): boolean => {
    if (!first) return false;
    if (otherCaptions(field, context).has(first)) return true;
    return text.length < 40 && (first.level > 0 || !marked) && ENDS_A_SECTION.test(text);
  },
);

const otherCaptions = oncePer((field: ValueField, context): Set<Box> => {
  const others = context.type.fields.filter((other) => other !== field && other.kind !== 'ask' && other.list);
  const labels = others.flatMap((other) => (other.kind === 'ask' ? [] : findLabels(other.labels, context)));
  return new Set(
    labels
      .filter(({ span, score, close }) =>
        span.box.level > 0
          ? span.start < 12
          : span.start === 0 &&
            score > weights.wholeCaption &&
            (close === 'colon' || span.end === span.box.text.length),
      )
      .map(({ span }) => span.box),
  );
});

/** A line that names a part of the list: set as a heading, in bold or capitals where the items are not, or led by its words. */
const isSubheading = compiledAlone((entry: Entry, series: Series | undefined): boolean => {
  const { text, boxes, marked } = entry;
  if (text.length > weights.longestSubheading) return false;
  if (/[:：]$/.test(text) || (!marked && boxes.every(({ level }) => level > 0))) return true;
  if (/^\p{N}/u.test(text)) return false;
  if (OPENS_A_PART.test(text)) return true;
  const last = series?.entries.at(-1);
  return standsOut(entry) && (last ? !standsOut(last) : !marked);
});

function standsOut({ boxes, text }: Entry): boolean {
  const isAllBold = boxes.every((box) =>
    box.runs.every((run) => isBold(run) || box.text.slice(run.start, run.end).trim() === ''),
  );
  return isAllBold || (/\p{Lu}{4}/u.test(text) && !/\p{Ll}/u.test(text));
}

function isPeer({ level }: Box, heading: Box | undefined): boolean {
  return level > 0 && heading !== undefined && (heading.level === 0 || level <= heading.level);
}

/** Past a heading as high as the list's own, only entries that begin as most of the earlier ones do are more of it. */
function goesOn({ entries }: Series, entry: Entry): boolean {
  const last = entries.at(-1);
  if (last && last.group.parent === entry.group.parent && entry.marked) return true;
  const counted = ({ text }: Entry) => /^\p{N}/u.test(text);
  return counted(entry) && entries.slice(0, 8).filter(counted).length * 2 >= Math.min(8, entries.length);
}
