// A column as a whole: its members and the items that they stand in.
import type { ValueField } from '../../definition/model.js';
import { fieldsIn, oncePer, type PageContext, takesAnyText, valueKindOf } from '../../locate/context.js';
import { valuesIn } from '../../locate/text/line-values.js';
import { meaningOfType } from '../../locate/text/meaning.js';
import { isBold, leadsAway, overlaps, runAt } from '../../locate/text/span.js';
import type { Box } from '../../page/page.js';
import { mean } from '../../support/lists.js';
import type { Column } from '../candidates/columns.js';
import type { Target } from '../candidates/target.js';
import { con, family, oneOf, pro, share } from './feature.js';
import { itemsAround, LARGEST_ITEM, labelledBoxes, type MemberItem, type SlotOption, totals } from './slot.js';

export interface ColumnOption extends SlotOption {
  column: Column;
}

function factsOf({ column, context }: ColumnOption) {
  const { members, sample } = column;
  const items = itemsAround(column.members, context);
  const sums = totals(context);
  const { boxes } = context.page;
  const lines = items.map(({ start, end }) =>
    boxes.slice(start, Math.min(end, start + LARGEST_ITEM)).filter(({ role }) => role !== 'image'),
  );
  return { column, members, sample, items, sums, lines, context, itemText: mean(items, sums.text) };
}

type Facts = ReturnType<typeof factsOf>;
const sizeOf = ({ runs }: Box) => runs.reduce((most, run) => Math.max(most, run.size + Number(isBold(run))), 0);

export const repetition = family('column', factsOf, {
  byLabels: ({ column }) => column.slot === undefined,
  ...oneOf<Facts>(['whole', 'first', 'last', 'second'], ({ column }) => column.cut),
  oneLook: ({ members }) => share(members.slice(0, 40), ({ look }) => look === members[members.length >> 1]?.look),
  oneDepth: ({ members }) => share(members.slice(0, 40), ({ depth }) => depth === members[members.length >> 1]?.depth),
  readable: pro(({ column, sample }) => sample.length / column.sampled.length),
  distinct: ({ sample }) =>
    new Set(sample.map(({ value }) => (typeof value === 'string' ? value : JSON.stringify(value)))).size /
    sample.length,
  evenLength: ({ sample }) =>
    Math.min(...sample.map(({ text }) => text.length)) / Math.max(...sample.map(({ text }) => text.length)),
  evenItems: ({ items }) =>
    Math.min(...items.map(({ start, end }) => end - start)) / Math.max(...items.map(({ start, end }) => end - start)),
  itemLinks: ({ items, sums }) => mean(items, sums.links),
  itemHeadings: ({ items, sums }) => mean(items, sums.headings),
  inListItems: ({ items }) => share(items, ({ wrapper }) => wrapper.tag === 'li' || wrapper.tag === 'article'),
  inCells: ({ items }) => share(items, ({ wrapper }) => wrapper.cell),
  shareOfItem: ({ sample, itemText }) => Math.min(1, mean(sample, ({ text }) => text.length) / itemText),
  children: ({ items }) => mean(items, ({ member }) => member.children.length),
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
  /** No line of words comes before it in its item, and no higher heading is in that. */
  firstWords: ({ items, lines }) =>
    share(
      items,
      (item) =>
        lines[items.indexOf(item)]?.find(({ text }) => /^\D*\p{L}{3}|\p{L}{3}\D{12}/u.test(text)) === item.first,
    ),
  outranked: ({ items, lines }) =>
    share(items, (item) =>
      lines[items.indexOf(item)]?.some(({ level }) => level > 0 && level < (item.first.level || 7)),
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
});

function linesAround(box: Box, items: MemberItem[], { page }: PageContext): Box[] {
  const item = items.find(({ start, end }) => start <= box.index && box.index < end);
  return item
    ? page.boxes.slice(item.start, Math.min(item.end, item.start + LARGEST_ITEM)).filter((line) => line !== box)
    : [];
}

/** Whether a column's items also hold what the record's other fields need. */
function itemFieldFacts({ column, target, context }: ColumnOption) {
  const items = itemsAround(column.members, context);
  const others = othersOf(target, context);
  const counts = (field: ValueField) => items.map((item) => countIn(field, item, context));
  const typed = others
    .filter((field) => !takesAnyText(field) && field.is !== 'Url' && field.is !== 'Image')
    .map(counts);
  const names = meaningOfType(context)
    .names.concat(context.type.name, target.list?.name ?? [])
    .map((name) => name.toLowerCase().replace(/s$/, ''));
  const isText = takesAnyText(target.field);
  const own = isText || target.field.is === 'Url' ? [] : counts(target.field);
  return { column, isText, items, typed, others, names, context, own };
}

const othersOf = oncePer(({ field, list }: Target, { type }) => {
  const all = fieldsIn(list?.fields ?? type.fields).filter(
    (other) => other.kind === 'value' && other !== field,
  ) as ValueField[];
  return all.filter(
    (other, at) => takesAnyText(other) || all.findIndex((one) => valueKindOf(one) === valueKindOf(other)) === at,
  );
});

function countIn(field: ValueField, { start, end }: MemberItem, context: PageContext): number {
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

export const itemFields = family('item', itemFieldFacts, {
  typedFields: ({ typed }) => typed.length,
  holdsTyped: pro(({ typed }) => (typed.length > 0 ? mean(typed, (counts) => share(counts, Boolean)) : 0.5)),
  holdsOneEach: ({ typed }) => mean(typed, (counts) => share(counts, (count) => count === 1)),
  mostTyped: ({ typed }) => Math.max(0, ...typed.map((counts) => mean(counts, Number))),
  /** Its texts are little but another field's typed values: the dates, say, and not the names. */
  isTyped: con(
    ({ column, isText, others, context }) =>
      isText &&
      share(
        column.sample,
        ({ spans: [span], text }) =>
          span &&
          text.length <= LARGEST_ITEM &&
          /\d/.test(text) &&
          others.some(
            (field) =>
              field.is !== 'Text' &&
              field.is !== 'Url' &&
              field.is !== 'Image' &&
              valuesIn(field, span.box, context).some(
                ({ spans: [own], fit }) =>
                  own && fit >= 0.8 && overlaps(own, span) && (own.end - own.start) * 2 > text.length,
              ),
          ),
      ),
  ),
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
