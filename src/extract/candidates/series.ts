// Lists whose items each have an element or a line of their own.
import type { ValueField } from '../../definition/model.js';
import { once, oncePer, type PageContext, takesAnyText } from '../../locate/context.js';
import { type Part, partsOf } from '../../locate/slots/parts.js';
import { type Slot, slotsOf } from '../../locate/slots/slots.js';
import { isSeries, meaningOf } from '../../locate/text/meaning.js';
import { namingOf } from '../../locate/text/names.js';
import { readText } from '../../locate/text/read-value.js';
import { isBold, type Span, textOf } from '../../locate/text/span.js';
import { ENDS_A_SECTION, OPENS_A_PART } from '../../locate/text/wording.js';
import type { Box } from '../../page/page.js';
import { firstIndex } from '../../support/lists.js';
import { findLabels, isWholeLabel, type Label } from '../labels/find-labels.js';
import { type Candidate, candidateOf } from './candidate.js';
import type { Target } from './target.js';

/** The boxes `start` up to `end`, in which a list is sought. It begins within `lead` boxes of the start. */
export interface Section {
  start: number;
  end: number;
  lead: number;
  heading?: Label;
}

/** One member of a slot, with the words that it says. */
export interface SeriesItem {
  part: Part;
  spans: Span[];
  text: string;
}

/** In characters. */
const LONGEST_HEADING = 70;
const LONGEST_ITEM = 3000;
/** In boxes: how far under its heading a list may start, how large an item and a section may be. */
const LEAD = 20;
const SHORT_LEAD = 2;
const LARGEST_ITEM = 24;
const LARGEST_SECTION = 600;
const MOST_SECTIONS = 4;
const MOST_LISTS = 7;
const BULLET = /^(?:[•·▪▫■□▢◻☐✓✔●○◦*]|[-–](?=\s))\s*/u;

export function seriesCandidates({ field }: Target, context: PageContext): Candidate[] {
  if (!field.list) return [];
  const { kind, isProse } = meaningOf(field, context);
  // Names and categories come straight after their label.
  const lead = kind === 'person' || kind === 'organisation' || kind === 'category' ? SHORT_LEAD : LEAD;
  const lists = [...underHeadings(field, context), ...named(field, context)].flatMap((section) =>
    slotsInSection({ ...section, lead }, context).map((list) => ({ ...list, heading: section.heading })),
  );
  if (isSeries(field, context))
    lists.push(...byLook(field, isProse, context).map((list) => ({ ...list, heading: undefined })));
  const candidates = new Map<string, Candidate>();
  for (const { slot, items, heading } of lists)
    for (const candidate of readings(field, slot, items, heading, context))
      if (!candidates.has(candidate.text)) candidates.set(candidate.text, candidate);
  return [...candidates.values()];
}

/** For the first and the fullest slots of a section, those of their members that lie in it. */
export function slotsInSection(
  { start, end, lead }: Section,
  context: PageContext,
): { slot: Slot; items: SeriesItem[] }[] {
  const parts = partsOf(context);
  const { boxes } = context.page;
  if (start >= end) return [];
  const positionOf = (index: number) => parts.extentOf(boxes[Math.min(index, end) - 1] as Box)[1];
  const [from, reach, to] = [parts.extentOf(boxes[start] as Box)[0], positionOf(start + lead), positionOf(end)];
  const found = new Map<string, { slot: Slot; inside: Part[]; length: number }>();
  for (const slot of slotsWithLoneItems(context)) {
    const { members } = slot;
    if ((members.at(-1) as Part).from < from || (members[0] as Part).from >= reach) continue;
    const first = firstIndex(members, (part) => part.from >= from);
    if ((members[first] as Part).from >= reach) continue;
    const inside = members.slice(
      first,
      firstIndex(members, (part) => part.to > to),
    );
    if ((inside.length < 2 && inside[0]?.tag !== 'li') || inside.some((part) => parts.lengthOf(part) > LONGEST_ITEM))
      continue;
    const length = inside.reduce((sum, part) => sum + parts.lengthOf(part), 0);
    const key = `${inside[0]?.from} ${inside.length} ${length}`;
    if (!found.has(key)) found.set(key, { slot, inside, length });
  }
  // A section has dozens of slots, most of them scraps of its few full ones.
  const all = [...found.values()];
  const earliest = all.toSorted(
    (a, b) => (a.inside[0] as Part).from - (b.inside[0] as Part).from || b.length - a.length,
  );
  const marked = earliest.filter(({ inside }) => inside[0]?.tag === 'li');
  const fullest = all.toSorted((a, b) => b.length - a.length).slice(0, MOST_LISTS);
  return [...new Set([...marked.slice(0, 2), ...earliest.slice(0, 3), ...fullest])]
    .map(({ slot, inside }) => ({ slot, items: itemsOf(inside, context) }))
    .filter(({ items }) => items.length > 0);
}

/** A list may have one item, if it is marked as one. */
const slotsWithLoneItems = once((context): Slot[] => [
  ...slotsOf(context),
  ...partsOf(context)
    .all.filter(({ tag, parent }) => tag === 'li' && parent?.children.length === 1)
    .map((part): Slot => ({ members: [part], step: 'tag', among: 1 })),
]);

function itemsOf(members: Part[], context: PageContext): SeriesItem[] {
  const items = members.map((part) => itemOf(part, context));
  return items.some(({ text }) => text.length > LONGEST_ITEM)
    ? []
    : items.filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
}

/** An item's words are not its pictures' or its buttons', unless it has no others. */
export const itemOf = oncePer((part: Part, context): SeriesItem => {
  const all = partsOf(context).spansOf(part, LARGEST_ITEM * 10);
  const spans =
    all.length < 2 ? all : [isWords, isShown].reduce((kept, test) => (kept.some(test) ? kept.filter(test) : kept), all);
  return { part, spans, text: spans.map(textOf).join(' ').replace(BULLET, '') };
});

const isWords = ({ box }: Span) => box.role !== 'image' && box.role !== 'control';
const isShown = ({ box }: Span) => !box.folded;

/** Under each of the field's labels, up to the next list's; and up to the next heading as high, where that comes sooner. */
function underHeadings(field: ValueField, context: PageContext): Section[] {
  const labels = headingsOf(field, context).toSorted(
    (a, b) => Number(isWholeLabel(b)) - Number(isWholeLabel(a)) || b.span.box.level - a.span.box.level,
  );
  const others = context.type.fields.flatMap((other) =>
    other !== field && other.kind === 'value' && other.list ? headingsOf(other, context) : [],
  );
  const stops = new Set(
    others.filter((label) => isWholeLabel(label) || label.span.box.level > 0).map(({ span }) => span.box),
  );
  return labels
    .slice(0, MOST_SECTIONS)
    .flatMap((heading) => sectionsUnder(heading.span.box, stops, context).map((section) => ({ ...section, heading })));
}

export function sectionsUnder({ index, level }: Box, stops: Set<Box>, { page }: PageContext): Section[] {
  // Tabs put their captions together, before the first one's content.
  const after = page.boxes.slice(index + 3, index + LARGEST_SECTION);
  const last = after.find((box) => stops.has(box) || (box.level > 0 && ENDS_A_SECTION.test(box.text)))?.index;
  const peer = after.find((box) => box.level > 0 && box.level <= (level || 6))?.index;
  const end = last ?? Math.min(page.boxes.length, index + LARGEST_SECTION);
  return [end, ...(peer && peer < end ? [peer] : [])].map((stop) => ({ start: index + 1, end: stop, lead: LEAD }));
}

const headingsOf = oncePer(({ labels }: ValueField, context): Label[] =>
  findLabels(labels, context).filter(({ span: { box }, words, inProse }, at, all) => {
    if (box.text.length > LONGEST_HEADING || box.role === 'image' || all[at - 1]?.words.box === box) return false;
    return box.level > 0 || (!inProse && !/[:：]./.test(box.text) && (words.start < 4 || isBold(box.runs[0])));
  }),
);

/** The outermost groups that their author called by the field's name. */
function named(field: ValueField, context: PageContext): Section[] {
  const sections: Section[] = [];
  for (const { hints, start, end } of context.page.groups) {
    const last = sections.at(-1);
    if (end === start || start < (last?.end ?? 0) || end - start > LARGEST_SECTION || !namingOf(field, hints, context))
      continue;
    if (last && start - last.end <= 2) last.end = end;
    else sections.push({ start, end, lead: LEAD });
  }
  return sections
    .filter(({ start, end }) => end - start > 1 && context.page.boxes[start]?.region !== 'navigation')
    .slice(0, MOST_SECTIONS);
}

/** Whole slots in the page's own matter, whose first items look as the field's do. */
export function byLook(
  field: ValueField,
  isProse: boolean,
  context: PageContext,
): { slot: Slot; items: SeriesItem[] }[] {
  const parts = partsOf(context);
  const pattern = new RegExp(field.looksLike ?? (isProse ? '^.{40}' : '^\\P{L}{0,3}\\p{N}\\P{L}*\\p{L}'), 'iu');
  return slotsOf(context).flatMap((slot) => {
    const { members, step } = slot;
    const [first] = members as [Part];
    const isListed = first.tag === 'li' || (!isProse && /^(?:tr|p|div|#line|label)$/.test(first.tag));
    if (
      !isListed ||
      step === 'nth' ||
      step === 'next' ||
      members.length > LARGEST_SECTION / 10 ||
      parts.boxAt(first.from).region !== 'main'
    )
      return [];
    const sample = members.slice(0, 6);
    if (sample.some(({ from, to }) => parts.boxAt(to - 1).index - parts.boxAt(from).index > LARGEST_ITEM / 3))
      return [];
    const alike = sample.filter((part) => pattern.test(itemOf(part, context).text)).length;
    return alike > 1 && alike * 3 >= sample.length ? { slot, items: itemsOf(members, context) } : [];
  });
}

/** A list with all of its items, and without those that may only head a part of it. */
export function readings(
  field: ValueField,
  slot: Slot,
  all: SeriesItem[],
  heading: Label | undefined,
  context: PageContext,
): Candidate[] {
  const areUsually = (test: (item: SeriesItem) => boolean) => all.filter(test).length * 2 > all.length;
  const signs = [endsInColon, isHeading, isEmphasised].filter((sign) => !areUsually(sign));
  const plain = all.filter((item) => item.text.length > LONGEST_HEADING || !signs.some((sign) => sign(item)));
  const unworded = plain.filter(({ text }) => text.length > LONGEST_HEADING / 2 || !OPENS_A_PART.test(text));
  const lists = [all, plain, unworded].filter(
    (items, at, each) => items.length > 0 && items.length !== each[at - 1]?.length,
  );
  return lists.flatMap((items) => {
    const texts = withoutNumbering(
      items.map(({ text }) => text),
      meaningOf(field, context).isProse,
    );
    const value = takesAnyText(field)
      ? texts
      : texts.flatMap((text) => readText(field, text, context).map((found) => found.value));
    if (value.length === 0) return [];
    const { tag, parent } = (items[0] as SeriesItem).part;
    const subheadings = all.length - Math.max(items.length, plain.length);
    const series = {
      heading,
      subheadings,
      byWords: all.length - subheadings - items.length,
      outside: slot.members.length - all.length,
      tag,
      holder: parent?.tag ?? '',
      texts,
    };
    const label = heading && { text: heading.text, span: heading.span };
    return candidateOf({
      value,
      text: texts.join(', '),
      spans: items.flatMap(({ spans }) => spans),
      locator: 'section',
      label,
      series,
    });
  });
}

const endsInColon = ({ text }: SeriesItem) => /[:：]$/.test(text);
const isHeading = ({ spans }: SeriesItem) => spans.every(({ box }) => box.level > 0 || box.group.cell?.header);
const isEmphasised = ({ spans, text }: SeriesItem) =>
  text.length <= LONGEST_HEADING &&
  !/^\p{N}/u.test(text) &&
  (spans.every(({ box }) => box.runs.every(isBold)) || (/\p{Lu}{4}/u.test(text) && !/\p{Ll}/u.test(text)));

/** "1." and "Step 2" count the items where they run on by one. A bare number may be a quantity, except before a passage. */
function withoutNumbering(texts: string[], isProse: boolean): string[] {
  const pattern = isProse ? /^(?:\p{L}{3,8} ?)?(\d{1,3})(?:[.):]\s*(?=\D)|\s+(?=\S))/u : /^(\d{1,3})[.)]\s+(?=\S)/;
  const numbered = texts.map((text) => pattern.exec(text));
  const runsOn = (match: RegExpExecArray | null, at: number) =>
    match && (match[1] === '1' || at === 0 || Number(match[1]) === Number(numbered[at - 1]?.[1]) + 1);
  return texts.length > 1 && numbered.every(runsOn)
    ? texts.map((text, at) => text.slice(numbered[at]?.[0].length))
    : texts;
}
