// A column as a whole: its members, the items that they stand in, and its header.
import type { ValueField } from '../../definition/model.js';
import type { Box } from '../../page/page.js';
import { fold } from '../../support/fold.js';
import type { Column } from '../candidates/columns.js';
import { labelled } from '../candidates/labelled.js';
import type { Target } from '../candidates/target.js';
import { valuesIn } from '../candidates/unlabelled.js';
import { type Context, fieldsIn, kindOf, once, oncePer, takesAnyText } from '../context.js';
import { wordsOf } from '../labels/caption.js';
import { findLabels, isWhole, type Label } from '../labels/find-labels.js';
import { knownLabelsIn } from '../labels/matches.js';
import { commonPart, type Part, partAbove, partsOf } from '../slots/parts.js';
import { dictionaryOf, meaningsOfText } from '../text/glossary.js';
import { meaningOf, meaningOfType } from '../text/meaning.js';
import { isBold, leadsAway, runAt } from '../text/span.js';
import { con, family, mean, oneOf, pro, share } from './feature.js';

export interface ColumnOffer {
  column: Column;
  target: Target;
  context: Context;
}

/** In boxes: no more of an item than this is looked at. */
const LARGEST_ITEM = 40;

/** The item that one of a column's members stands in, as far as its neighbours tell. */
interface Item {
  member: Part;
  wrapper: Part;
  /** Its first box and the one after its last, with whatever follows it before the next. */
  start: number;
  end: number;
  first: Box;
  last: Box;
}

const itemsAround = oncePer((members: Part[], context) => {
  const parts = partsOf(context);
  const known = new Map<number, Item>();
  return (at: number): Item => {
    if (known.has(at)) return known.get(at) as Item;
    const member = members[at] as Part;
    const [previous, next] = [members[at - 1], members[at + 1]];
    const depth = Math.max(...[previous, next].map((other) => (other ? commonPart(other, member).depth : 0))) + 1;
    const wrapper = members.length > 1 ? partAbove(member, depth) : (member.parent ?? member);
    const boxOf = (position: number) => parts.boxAt(position).index;
    const start = boxOf(wrapper.from);
    const stride = next
      ? boxOf(partAbove(next, depth).from) - start
      : previous
        ? start - boxOf(partAbove(previous, depth).from)
        : 0;
    const end = Math.max(
      boxOf(wrapper.to - 1) + 1,
      Math.min(start + stride, boxOf((wrapper.parent ?? wrapper).to - 1) + 1),
    );
    const position = parts.positionOfPart(member);
    const item = {
      member,
      wrapper,
      start,
      end,
      first: parts.boxAt(position),
      last: parts.boxAt(Math.max(position, member.to - 1)),
    };
    known.set(at, item);
    return item;
  };
});

const itemsOf = ({ members, sampled }: Column, context: Context): Item[] => sampled.map(itemsAround(members, context));

/** For each box, how many characters, links, pictures and headings come before it. */
const totals = once(({ page: { boxes } }) => {
  const running = (measure: (box: Box) => number) => {
    const sums = new Uint32Array(boxes.length + 1);
    for (const box of boxes) sums[box.index + 1] = (sums[box.index] as number) + measure(box);
    return ({ start, end }: Pick<Item, 'start' | 'end'>) => (sums[end] as number) - (sums[start] as number);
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

const lookKey = ({ look, classes, parent, depth }: Part) =>
  classes.length > 0 ? look : `${look} ${parent?.look} ${depth}`;

function factsOf({ column, context }: ColumnOffer) {
  const { members, sample } = column;
  const items = itemsOf(column, context);
  const sums = totals(context);
  const { boxes } = context.page;
  const lines = items.map(({ start, end }) =>
    boxes.slice(start, Math.min(end, start + LARGEST_ITEM)).filter(({ role }) => role !== 'image'),
  );
  const pageText = sums.text({ start: 0, end: boxes.length });
  const parts = partsOf(context);
  const whole = {
    start: parts.boxAt((members[0] as Part).from).index,
    end: parts.boxAt((members.at(-1) as Part).to - 1).index + 1,
  };
  return { column, members, sample, items, sums, lines, pageText, whole, context, itemText: mean(items, sums.text) };
}

type Facts = ReturnType<typeof factsOf>;
const sizeOf = ({ runs }: Box) => runs.reduce((most, run) => Math.max(most, run.size + Number(isBold(run))), 0);

export const repetition = family('column', factsOf, {
  size: ({ members }) => members.length,
  byLabels: ({ column }) => column.slot === undefined,
  ...oneOf<Facts>(['tag', 'look', 'nth', 'next'], ({ column }) => column.slot?.step),
  ...oneOf<Facts>(['whole', 'first', 'last', 'second'], ({ column }) => column.cut),
  chosen: ({ column: { slot, members } }) => slot && members.length / slot.among,
  /** Of the page's parts that look like its members, and like its items, the share that it has. */
  ofItsLook: ({ members, items, context }) =>
    members.length / (countsOfLook(context).get(lookKey((items[0] as Item).member)) ?? members.length),
  ofItsItems: ({ members, items, context }) =>
    members.length / (countsOfLook(context).get(lookKey((items[0] as Item).wrapper)) ?? members.length),
  oneLook: ({ members }) => share(members.slice(0, 40), ({ look }) => look === members[members.length >> 1]?.look),
  oneDepth: ({ members }) => share(members.slice(0, 40), ({ depth }) => depth === members[members.length >> 1]?.depth),
  itemsAlike: ({ items }) => share(items, ({ wrapper }) => wrapper.look === items[0]?.wrapper.look),
  oneParent: ({ items }) => share(items, ({ wrapper }) => wrapper.parent === items[0]?.wrapper.parent),
  readable: pro(({ column, sample }) => sample.length / column.sampled.length),
  distinct: ({ sample }) =>
    new Set(sample.map(({ value }) => (typeof value === 'string' ? value : JSON.stringify(value)))).size /
    sample.length,
  evenLength: ({ sample }) =>
    Math.min(...sample.map(({ text }) => text.length)) / Math.max(...sample.map(({ text }) => text.length)),
  evenItems: ({ items }) =>
    Math.min(...items.map(({ start, end }) => end - start)) / Math.max(...items.map(({ start, end }) => end - start)),
  /** How much of the page's text is in its items, and between its first member and its last. */
  shareOfPage: ({ itemText, members, pageText }) => Math.min(1, (itemText * members.length) / pageText),
  reach: ({ sums, whole, pageText }) => sums.text(whole) / pageText,
  itemText: ({ itemText }) => itemText,
  itemLines: ({ items }) => mean(items, ({ start, end }) => end - start),
  itemLinks: ({ items, sums }) => mean(items, sums.links),
  itemLinked: ({ items, sums, itemText }) => mean(items, sums.linked) / itemText,
  itemImages: ({ items, sums }) => share(items, sums.images),
  itemHeadings: ({ items, sums }) => mean(items, sums.headings),
  itemFigures: ({ items, sums }) => share(items, sums.figures),
  inRows: ({ items }) => share(items, ({ wrapper }) => wrapper.tag === 'tr'),
  inListItems: ({ items }) => share(items, ({ wrapper }) => wrapper.tag === 'li' || wrapper.tag === 'article'),
  inCells: ({ items }) => share(items, ({ wrapper }) => wrapper.cell),
  inOneLine: ({ items }) => items.length > 1 && items[0]?.first === items[1]?.first,
  shareOfItem: ({ sample, itemText }) => Math.min(1, mean(sample, ({ text }) => text.length) / itemText),
  depthInItem: ({ items }) => mean(items, ({ member, wrapper }) => member.depth - wrapper.depth),
  children: ({ items }) => mean(items, ({ member }) => member.children.length),
  linesBefore: ({ items, lines }) =>
    mean(items, (item) => (lines[items.indexOf(item)] as Box[]).filter(({ index }) => index < item.first.index).length),
  linesAfter: ({ items }) => mean(items, ({ last, end }) => end - last.index - 1),
  textBefore: ({ items, sums }) =>
    mean(items, ({ start, first }) => sums.text({ start, end: Math.max(start, first.index) })),
  headingsBefore: ({ items, sums }) =>
    share(items, ({ start, first }) => sums.headings({ start, end: Math.max(start, first.index) })),
  afterHeading: ({ items, context }) =>
    share(items, ({ start, first }) => first.index > start && context.page.boxes[first.index - 1]?.level),
  largest: ({ items, lines }) =>
    share(items, (item) => lines[items.indexOf(item)]?.every((line) => sizeOf(line) <= sizeOf(item.first))),
  longest: ({ items, lines }) =>
    share(items, (item) =>
      lines[items.indexOf(item)]?.every(
        ({ text, index }) =>
          text.length <= item.first.text.length || (index >= item.first.index && index <= item.last.index),
      ),
    ),
  firstLink: ({ items, lines }) =>
    share(items, (item) => lines[items.indexOf(item)]?.find(({ runs }) => runs.some(leadsAway)) === item.first),
  /** Its link is also another line's or a picture's, and its words are, in the same item. */
  linkRepeated: ({ sample, items, context }) =>
    share(sample, ({ spans: [span] }) => {
      const link = span && runAt(span.box, span.start).link;
      return link && linesAround(span.box, items, context).some(({ runs }) => runs[0]?.link === link);
    }),
  textRepeated: ({ sample, items, context }) =>
    share(
      sample,
      ({ spans: [span], text }) => span && linesAround(span.box, items, context).some((line) => line.text === text),
    ),
  linksDiffer: ({ sample }) =>
    new Set(sample.map(({ spans: [span] }) => span && runAt(span.box, span.start).link)).size / sample.length,
  toDocuments: ({ sample }) =>
    share(sample, ({ value, locator }) => locator === 'link' && /\.(?:pdf|docx?|rtf)\b/i.test(String(value))),
  addressLength: ({ sample }) => mean(sample, ({ value, locator }) => (locator === 'link' ? String(value).length : 0)),
  ordered: ({ sample }) => {
    const keys = sample.map(({ value }) => JSON.stringify(value));
    return (
      keys.length > 2 &&
      [-1, 1].some((way) => keys.every((key, at) => at === 0 || key.localeCompare(keys[at - 1] as string) * way >= 0))
    );
  },
});

function linesAround(box: Box, items: Item[], { page }: Context): Box[] {
  const item = items.find(({ start, end }) => start <= box.index && box.index < end);
  return item
    ? page.boxes.slice(item.start, Math.min(item.end, item.start + LARGEST_ITEM)).filter((line) => line !== box)
    : [];
}

/** Whether a column's items also hold what the record's other fields need. */
function companyOf({ column, target, context }: ColumnOffer) {
  const items = itemsOf(column, context);
  const others = othersOf(target, context);
  const counts = (field: ValueField) => items.map((item) => countIn(field, item, context));
  const typed = others
    .filter((field) => !takesAnyText(field) && field.is !== 'Url' && field.is !== 'Image')
    .map(counts);
  const names = meaningOfType(context)
    .names.concat(context.type.name, target.list?.name ?? [])
    .map((name) => name.toLowerCase().replace(/s$/, ''));
  return {
    items,
    typed,
    others,
    names,
    context,
    own: takesAnyText(target.field) || target.field.is === 'Url' ? [] : counts(target.field),
  };
}

const othersOf = oncePer(({ field, list }: Target, { type }) => {
  const all = fieldsIn(list?.fields ?? type.fields).filter(
    (other) => other.kind === 'value' && other !== field,
  ) as ValueField[];
  return all.filter((other, at) => takesAnyText(other) || all.findIndex((one) => kindOf(one) === kindOf(other)) === at);
});

function countIn(field: ValueField, { start, end }: Item, context: Context): number {
  let count = 0;
  for (let index = start; index < Math.min(end, start + LARGEST_ITEM); index++) {
    const box = context.page.boxes[index] as Box;
    if (
      box.text.length < 200 &&
      (field.values || field.is === 'Weekday' || field.is === 'Airport' || /\d/.test(box.text))
    )
      for (const { fit } of valuesIn(field, box, context)) count += Number(fit >= 0.6);
  }
  return count;
}

const labelledBoxes = oncePer((field: ValueField, context) => {
  const sums = new Uint32Array(context.page.boxes.length + 1);
  for (const { spans, value, labelled: beside } of labelled(field, context))
    if (spans[0] && value !== null && beside && isWhole(beside.label)) sums[spans[0].box.index + 1] = 1;
  for (let at = 1; at < sums.length; at++) sums[at] = (sums[at] as number) + (sums[at - 1] as number);
  return sums;
});

export const itemCompany = family('item', companyOf, {
  typedFields: ({ typed }) => typed.length,
  holdsTyped: pro(({ typed }) => (typed.length > 0 ? mean(typed, (counts) => share(counts, Boolean)) : 0.5)),
  holdsOneEach: ({ typed }) => mean(typed, (counts) => share(counts, (count) => count === 1)),
  mostTyped: ({ typed }) => Math.max(0, ...typed.map((counts) => mean(counts, Number))),
  ownValues: ({ own }) => mean(own, Number),
  holdsLabelled: pro(({ others, items, context }) =>
    mean(others, (field) => {
      const sums = labelledBoxes(field, context);
      return share(items, ({ start, end }) => (sums[end] as number) > (sums[start] as number));
    }),
  ),
  calledAsType: pro(({ items: [item], names }) =>
    [item?.wrapper, item?.wrapper.parent, item?.member].some((part) =>
      names.some((name) => name.length > 2 && name !== 'item' && part?.look.toLowerCase().includes(name)),
    ),
  ),
});

const labelsByBox = oncePer((field: ValueField, context) => {
  const byBox = new Map<Box, Label>();
  for (const label of findLabels(field.labels, context))
    if (!byBox.has(label.span.box) || isWhole(label)) byBox.set(label.span.box, label);
  return byBox;
});

/** The field's label in a column's header. */
export const labelInHeader = ({ header }: Column, field: ValueField, context: Context): Label | undefined =>
  header.map((box) => labelsByBox(field, context).get(box)).findLast(Boolean);

function headerOf({ column, target: { field, record, twins }, context }: ColumnOffer) {
  const { header, sample } = column;
  const own = header.filter((box) => sample.every(({ spans }) => spans[0]?.box !== box));
  if (own.length === 0) return undefined;
  const words = wordsOf(fold(own.map(({ text }) => text).join(' ')));
  const meanings = own.flatMap(({ text }) => meaningsOfText(text, context));
  const known = own.flatMap((box) => knownLabelsIn(box, context));
  return {
    own,
    words,
    meanings,
    known,
    field,
    record,
    twins,
    context,
    label: labelInHeader(column, field, context),
    meaning: meaningOf(field, context),
  };
}

const isShortFor = (short: string, long: string) => short.length >= 3 && long.startsWith(short);

export const header = family('header', headerOf, {
  any: () => true,
  marked: ({ own }) => own.some(({ group }) => group.cell?.header || group.parent?.cell?.header),
  levels: ({ own }) => own.length,
  figures: ({ own }) => own.some(({ text }) => /\d/.test(text)),
  label: pro(({ label }) => label !== undefined),
  wholeLabel: pro(({ label }) => label && isWhole(label)),
  labelRank: con(({ label }) => label && label.form.rank + Number(label.form.origin !== 'written') * 3),
  addedWords: con(({ label }) => label && label.addedBefore + label.addedAfter),
  /** The share of a label's words that the header's levels have between them, in full or cut short. */
  words: pro(({ words, field }) =>
    Math.max(
      0,
      ...field.labels.map((label) =>
        share(wordsOf(fold(label)), (word) =>
          words.some((own) => own === word || isShortFor(own, word) || isShortFor(word, own)),
        ),
      ),
    ),
  ),
  ofKind: pro(
    ({ meanings, meaning, context }) =>
      meaning.kind && meanings.some((id) => dictionaryOf(context).kindOf(id) === meaning.kind),
  ),
  namesThing: ({ meanings, context }) =>
    meanings.some((id) => ['title', 'thing'].includes(dictionaryOf(context).kindOf(id) ?? '')),
  meansOther: con(({ meanings, meaning }) => meanings.length > 0 && !meanings.some((id) => meaning.ids.includes(id))),
  othersLabel: con(({ known, field }) => known.some((label) => label.field !== field && label.field.kind === 'value')),
  ownRecord: pro(({ known, record }) => known.some((label) => label.field === record)),
  twinRecord: con(({ known, record, twins }) =>
    known.some(({ field }) => field !== record && field.kind === 'record' && twins.includes(field)),
  ),
});
