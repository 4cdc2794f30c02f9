// A slot at a glance. A page has hundreds, so nothing here reads a value or cuts a text.
import type { ValueField } from '../../definition/model.js';
import { once, oncePer, type PageContext } from '../../locate/context.js';
import { commonPart, type Part, partAbove, partsOf } from '../../locate/slots/parts.js';
import { type Slot, sampleIndexes } from '../../locate/slots/slots.js';
import { namingOf } from '../../locate/text/names.js';
import { isBold, leadsAway } from '../../locate/text/span.js';
import type { Box } from '../../page/page.js';
import { mean } from '../../support/lists.js';
import { labelled } from '../candidates/labelled.js';
import type { Target } from '../candidates/target.js';
import { isWholeLabel } from '../labels/find-labels.js';
import { family, oneOf, pro, share } from './feature.js';

export interface SlotOption {
  /** None when labels gathered the members. */
  slot: Slot | undefined;
  members: Part[];
  target: Target;
  context: PageContext;
}

/** In boxes: no more of an item than this is looked at. */
export const LARGEST_ITEM = 40;

/** The item that one of a column's members stands in, as far as its neighbours tell. */
export interface MemberItem {
  member: Part;
  wrapper: Part;
  /** Its first box and the one after its last, with whatever follows it before the next. */
  start: number;
  end: number;
  first: Box;
  last: Box;
}

/** The items of the members that are looked at. */
export const itemsAround = oncePer((members: Part[], context): MemberItem[] => {
  const parts = partsOf(context);
  const boxOf = (position: number) => parts.boxAt(position).index;
  return sampleIndexes(members.length).map((at) => {
    const member = members[at] as Part;
    const [previous, next] = [members[at - 1], members[at + 1]];
    const depth =
      Math.max(previous ? commonPart(previous, member).depth : 0, next ? commonPart(next, member).depth : 0) + 1;
    const wrapper = members.length > 1 ? partAbove(member, depth) : (member.parent ?? member);
    const start = boxOf(wrapper.from);
    const neighbour = next ?? previous;
    const stride = neighbour ? Math.abs(boxOf(partAbove(neighbour, depth).from) - start) : 0;
    const end = Math.max(
      boxOf(wrapper.to - 1) + 1,
      Math.min(start + stride, boxOf((wrapper.parent ?? wrapper).to - 1) + 1),
    );
    const position = parts.positionOfPart(member);
    const [first, last] = [parts.boxAt(position), parts.boxAt(Math.max(position, member.to - 1))];
    return { member, wrapper, start, end, first, last };
  });
});

/** For each box, how many characters, links, pictures and headings come before it. */
export const totals = once(({ page: { boxes } }) => {
  const running = (measure: (box: Box) => number) => {
    const sums = new Uint32Array(boxes.length + 1);
    for (const box of boxes) sums[box.index + 1] = (sums[box.index] as number) + measure(box);
    return ({ start, end }: Pick<MemberItem, 'start' | 'end'>) => (sums[end] as number) - (sums[start] as number);
  };
  return {
    text: running(({ text, role }) => (role === 'image' ? 0 : text.length)),
    linked: running(({ text, runs, role }) => (role !== 'image' && runs.every(leadsAway) ? text.length : 0)),
    links: running(({ runs }) => Number(runs.some(leadsAway))),
    images: running(({ role }) => Number(role === 'image')),
    headings: running(({ level }) => Number(level > 0)),
    figures: running(({ text }) => Number(/\d/.test(text))),
  };
});

const countsOfLook = once((context) => {
  const counts = new Map<string, number>();
  for (const part of partsOf(context).all) counts.set(lookKey(part), (counts.get(lookKey(part)) ?? 0) + 1);
  return counts;
});

const tagsUnder = oncePer(({ children }: Part) => {
  const counts = new Map<string, number>();
  for (const { tag, from, to } of children) if (to > from) counts.set(tag, (counts.get(tag) ?? 0) + 1);
  return counts;
});

const lookKey = ({ look, classes, parent, depth }: Part) =>
  classes.length > 0 ? look : `${look} ${parent?.look} ${depth}`;

function factsOf({ slot, members, context }: SlotOption) {
  const items = itemsAround(members, context);
  const sums = totals(context);
  const parts = partsOf(context);
  const whole = {
    start: parts.boxAt((members[0] as Part).from).index,
    end: parts.boxAt((members.at(-1) as Part).to - 1).index + 1,
  };
  const item = items[0] as MemberItem;
  const pageText = sums.text({ start: 0, end: context.page.boxes.length });
  const [run, itemText] = [parts.runAt(item.member.from), mean(items, sums.text)];
  return { slot, members, items, item, sums, parts, whole, pageText, context, run, itemText };
}

type Facts = ReturnType<typeof factsOf>;

export const slot = family('slot', factsOf, {
  size: ({ members }) => members.length,
  ...oneOf<Facts>(['tag', 'look', 'nth', 'next'], ({ slot }) => slot?.step),
  chosen: ({ slot, members }) => slot && members.length / slot.among,
  /** Of the page's parts that look like its members, and like its items, the share that it has. */
  ofItsLook: pro(({ members, item, context }) =>
    Math.min(1, members.length / (countsOfLook(context).get(lookKey(item.member)) ?? 1)),
  ),
  ofItsItems: ({ members, item, context }) =>
    members.length / (countsOfLook(context).get(lookKey(item.wrapper)) ?? members.length),
  /** Of the siblings that have its item's tag, the share that it could fill. */
  ofSiblings: pro(({ members, item: { wrapper }, context }) =>
    Math.min(1, members.length / (tagsUnder(wrapper.parent ?? wrapper, context).get(wrapper.tag) ?? 1)),
  ),
  alike: ({ items, item }) => share(items, ({ member }) => member.look === item.member.look),
  itemsAlike: ({ items, item }) => share(items, ({ wrapper }) => wrapper.look === item.wrapper.look),
  oneParent: ({ items, item }) => share(items, ({ wrapper }) => wrapper.parent === item.wrapper.parent),
  /** How much of the page's text is in its items, and between its first member and its last. */
  shareOfPage: ({ itemText, members, pageText }) => Math.min(1, (itemText * members.length) / pageText),
  reach: ({ sums, whole, pageText }) => sums.text(whole) / pageText,
  inMain: ({ items }) => share(items, ({ first }) => first.region === 'main' && !first.folded),
  itemText: ({ itemText }) => itemText,
  itemLines: ({ items }) => mean(items, ({ start, end }) => end - start),
  itemLinked: ({ items, sums, itemText }) => mean(items, sums.linked) / itemText,
  itemImages: ({ items, sums }) => share(items, sums.images),
  itemFigures: ({ items, sums }) => share(items, sums.figures),
  inRows: ({ item }) => item.wrapper.tag === 'tr',
  depthInItem: ({ item }) => item.member.depth - item.wrapper.depth,
  shareOfItem: ({ items, parts, itemText }) => mean(items, ({ member }) => parts.lengthOf(member)) / itemText,
  linesBefore: ({ items }) => mean(items, ({ first, start }) => first.index - start),
  lines: ({ items }) => mean(items, ({ first, last }) => last.index - first.index),
  length: ({ items, parts }) => mean(items, ({ member }) => parts.lengthOf(member)),
  figures: ({ items, sums }) =>
    share(items, ({ first, last }) => sums.figures({ start: first.index, end: last.index + 1 })),
  varies: ({ items, item }) => share(items, ({ first }) => first.text !== item.first.text),
  heading: ({ item }) => item.first.level > 0,
  link: ({ run }) => run.link !== undefined,
  typeSize: ({ run }) => run.size + Number(isBold(run)),
});

/** For each box, how many before it hold a value beside one of a field's whole labels. */
export const labelledBoxes = oncePer((field: ValueField, context) => {
  const sums = new Uint32Array(context.page.boxes.length + 1);
  for (const { spans, value, labelled: beside } of labelled(field, context))
    if (spans[0] && value !== null && beside && isWholeLabel(beside.label)) sums[spans[0].box.index + 1] = 1;
  for (let at = 1; at < sums.length; at++) sums[at] = (sums[at] as number) + (sums[at - 1] as number);
  return sums;
});

/** What a slot has of one field's labels and names. */
export const slotOfField = family(
  'slot',
  ({ members, target: { field }, context }: SlotOption) => ({ field, context, items: itemsAround(members, context) }),
  {
    labelled: pro(({ field, items, context }) => {
      const sums = labelledBoxes(field, context);
      return share(items, ({ first, last }) => (sums[last.index + 1] as number) > (sums[first.index] as number));
    }),
    named: pro(({ field, items: [item], context }) => {
      const { member, first } = item as MemberItem;
      const hints = [partsOf(context).runAt(member.from).hints, first.group.hints, first.group.parent?.hints ?? ''];
      return hints.reduce((most, own) => Math.max(most, namingOf(field, own, context)), 0);
    }),
  },
);
