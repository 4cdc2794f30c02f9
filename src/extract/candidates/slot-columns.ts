// The columns that one slot offers a field: its members whole, each part that they can be cut into, or their typed values.
import type { ValueField } from '../../definition/model.js';
import { once, oncePer, type PageContext, takesAnyText, valueKindOf } from '../../locate/context.js';
import { type Part, partsOf } from '../../locate/slots/parts.js';
import { type Slot, sampleIndexes, slotsOf } from '../../locate/slots/slots.js';
import { cutsOf, keepsStart } from '../../locate/text/cuts.js';
import { valuesIn } from '../../locate/text/line-values.js';
import { wantsProse } from '../../locate/text/meaning.js';
import { isStruck, type PrintedOver, readData, readSpan } from '../../locate/text/read-value.js';
import { overlaps, type Span, textOf } from '../../locate/text/span.js';
import { PLACEHOLDER } from '../../locate/text/wording.js';
import { splitItems } from '../labels/read-list.js';
import { wordlessAddress } from '../labels/wordless.js';
import { type Candidate, candidateOf, printedAs } from './candidate.js';
import { type Column, columnOf } from './columns.js';
import { listInSpans } from './labelled.js';
import { itemOf } from './series.js';

/** In boxes and in characters: the most that one member may hold. */
const LARGEST_MEMBER = 30;
const LARGEST_PASSAGE = 400;
const LONGEST_TEXT = 400;
const MOST_TEXT_LINES = 4;
const MANY_SLOTS = 250;
/** A pair is slight when the page is so many times as long as the range that it takes up. */
const SLIGHT = 40;

/** The slots that could hold a field. Of those that hold the same texts, the innermost says most about them. */
export function slotsFor({ is }: ValueField, context: PageContext): Slot[] {
  const tag = is === 'Url' ? 'a' : is === 'Image' ? 'img' : undefined;
  return tag ? ownSlots(context).filter(({ members }) => members[0]?.tag === tag) : innermostSlots(context);
}

export function columnsIn(slot: Slot, field: ValueField, context: PageContext): Column[] {
  const known = columnsLike(field, context);
  const columns = known.get(slot) ?? read(slot, field, context);
  known.set(slot, columns);
  return columns;
}

/** Fields that read alike have the same columns. */
const columnsOfSort = oncePer((_: string) => new Map<Slot, Column[]>());
const columnsLike = oncePer((field: ValueField, context) =>
  columnsOfSort(
    `${valueKindOf(field)} ${field.unit} ${field.list} ${takesAnyText(field) && wantsProse(field, context)}`,
    context,
  ),
);

function read(slot: Slot, field: ValueField, context: PageContext): Column[] {
  const { members } = slot;
  const readers =
    field.is === 'Url' || field.is === 'Image'
      ? addressReaders(field, context)
      : (takesAnyText(field) ? textReaders : typedReaders)(field, members, context);
  return readers.flatMap(
    ([cut, read]) => columnOf(members, slot, cut, (at) => read(members[at] as Part), context) ?? [],
  );
}

/** On a page of very many slots, those in its menus and footer are left out, and so are pairs that hold next to nothing. */
const ownSlots = once((context): Slot[] => {
  const [slots, parts] = [slotsOf(context), partsOf(context)];
  const inMargin = (part: Part) => ['navigation', 'footer'].includes(parts.boxAt(part.from).region);
  const isSlight = ([first, second, third]: Part[]) =>
    !third && ((second as Part).to - (first as Part).from) * SLIGHT < (parts.all[0] as Part).to;
  return slots.length <= MANY_SLOTS
    ? slots
    : slots.filter(
        ({ members }) => !isSlight(members) && !(inMargin(members[0] as Part) && inMargin(members.at(-1) as Part)),
      );
});

const innermostSlots = once((context): Slot[] => {
  const byText = new Map<number, Slot>();
  for (const slot of ownSlots(context)) {
    let key = 0;
    for (const { from, to } of slot.members)
      if (to > from) key = (((key * 1009 + from) % 8_999_999_993) * 1013 + to) % 8_999_999_993;
    const known = byText.get(key);
    if (key > 0 && (!known || (known.members[0] as Part).depth < (slot.members[0] as Part).depth))
      byText.set(key, slot);
  }
  return [...byText.values()].filter((slot) => !skipsUnlinked(slot));
});

/** It is the links of a list in which some items have the same text with no link. The slot around them has all. */
function skipsUnlinked({ members }: Slot): boolean {
  const holder = members[0]?.parent;
  const item = holder?.parent;
  if (!holder || !item?.parent || holder.cell) return false;
  const isWrapped = ({ tag, parent, from, to }: Part) =>
    tag === 'a' && parent?.look === holder.look && parent.from === from && parent.to === to;
  if (item.children.length < 2 || !members.every(isWrapped)) return false;
  const at = item.children.indexOf(holder);
  return item.parent.children.some(({ look, children }) => {
    const text = children[at];
    const isAlike = look === item.look && children.length === item.children.length && text?.look === holder.look;
    return isAlike && text.to > text.from && text.children.every(({ tag }) => tag === '#text');
  });
}

type Readers = [cut: string, read: (member: Part) => Candidate | undefined][];

function linesIn({ from, to }: Part, context: PageContext): number {
  return to > from ? partsOf(context).boxAt(to - 1).index - partsOf(context).boxAt(from).index + 1 : 0;
}

function addressReaders(field: ValueField, context: PageContext): Readers {
  function read(member: Part): Candidate | undefined {
    const written = wordlessAddress(member.node);
    const value =
      written === undefined || /^(?:#|javascript:)/.test(written) ? null : readData(field, written, context);
    const { spans, text } = itemOf(member, context);
    return value === null
      ? undefined
      : candidateOf({
          value: field.list ? [value] : value,
          text: text || (written ?? ''),
          spans: spans.slice(0, 1),
          locator: 'link',
        });
  }
  return [['whole', read]];
}

function textReaders(field: ValueField, members: Part[], context: PageContext): Readers {
  const isProse = wantsProse(field, context);
  const sample = sampleIndexes(members.length).map((at) => members[at] as Part);
  const most = isProse ? LARGEST_PASSAGE : field.list ? LARGEST_MEMBER : MOST_TEXT_LINES;
  const isSmall = (member: Part) =>
    linesIn(member, context) <= most && (isProse || itemOf(member, context).text.length <= LONGEST_TEXT);
  if (sample.filter(isSmall).length * 2 <= sample.length) return [];
  const counts = new Map<string, number>();
  for (const member of isProse || field.list ? [] : sample)
    for (const cut of cutsIn(member, context).keys()) counts.set(cut, (counts.get(cut) ?? 0) + 1);
  const cuts = [...counts].filter(([, count]) => count > 1 && count * 4 >= sample.length * 3).map(([cut]) => cut);
  return ['whole', ...cuts].map((cut) => [
    cut,
    (member) => {
      const whole = itemOf(member, context);
      const part = cut === 'whole' ? undefined : cutsIn(member, context).get(cut);
      if (whole.text === '' || (!part && cut !== 'whole' && !keepsStart(cut))) return undefined;
      const [spans, text] = part ? [[part], textOf(part)] : [whole.spans, whole.text];
      if (field.list)
        return [listInSpans(field, spans.length === 1 ? splitItems(spans[0] as Span) : spans, context) ?? []]
          .flat()
          .map((list) => printedAs('prominent', list))[0];
      const isBlank = text.length < 20 && PLACEHOLDER.test(text) && !field.heading && text !== 'NA' && text !== 'Na';
      return isBlank
        ? undefined
        : candidateOf({ value: text, text, spans, locator: field.heading ? 'heading' : 'prominent' });
    },
  ]);
}

const NO_CUTS = new Map<string, Span>();

const cutsIn = oncePer((member: Part, context): Map<string, Span> => {
  const { spans } = itemOf(member, context);
  return spans.length === 1 ? cutsOf(spans[0] as Span) : NO_CUTS;
});

function typedReaders(field: ValueField, members: Part[], context: PageContext): Readers {
  const sample = sampleIndexes(members.length).map((at) => members[at] as Part);
  if (sample.some((member) => linesIn(member, context) > LARGEST_MEMBER)) return [];
  const counts = sample.map((member) => valuesOf(field, member, context).length);
  if (counts.every((count) => count === 0)) return [];
  const reader = (at: number) => (member: Part) => {
    const values = valuesOf(field, member, context);
    const found = field.list
      ? values[0] && {
          value: values.map(({ value }) => value),
          spans: values.flatMap(({ spans }) => spans),
          fit: values[0].fit,
        }
      : values.at(at);
    if (found) return printedAs('distinct', found);
    const { spans, text } = itemOf(member, context);
    return spans.length === 1 && !PLACEHOLDER.test(text)
      ? candidateOf({ value: null, text, spans, locator: 'distinct' })
      : undefined;
  };
  const most = field.list ? 1 : Math.max(...counts);
  return [
    ['first', reader(0)],
    ['last', reader(-1)],
    ['second', reader(1)],
  ].slice(0, most) as Readers;
}

/** The values of a field's type in a member, but for those that are struck out or in a lesser form than its others. */
function valuesOf(field: ValueField, member: Part, context: PageContext): PrintedOver[] {
  const known = valuesByMember(field, context);
  let values = known.get(member);
  if (!values) {
    const spans = partsOf(context).spansOf(member, LARGEST_MEMBER);
    const all = spans.flatMap((span) => {
      const inLine = valuesIn(field, span.box, context);
      if (span.start === 0 && span.end === span.box.text.length) return inLine;
      const own = inLine.filter(({ spans: [first] }) => overlaps(first as Span, span));
      return own.length > 0 || !/\d/.test(textOf(span))
        ? own
        : readSpan(field, span, context).map((one) => ({ ...one, spans: [one.span] }));
    });
    const current = all.filter(
      (one, at) =>
        !isStruck(one.spans[0] as Span) && !all[at - 1]?.spans.slice(1).some(({ box }) => box === one.spans[0]?.box),
    );
    const isBare = ({ fit }: PrintedOver) => fit < 0.6;
    values =
      current.every(isBare) || (spans.length === 1 && field.is === 'Temperature')
        ? current
        : current.filter((one) => !isBare(one));
    known.set(member, values);
  }
  return values;
}

const valuesByMember = oncePer((_: ValueField) => new Map<Part, PrintedOver[]>());
