// The candidates for a field of a list's items are whole columns.
import type { ValueField } from '../../definition/model.js';
import type { Box } from '../../page/page.js';
import { append } from '../../support/append.js';
import { type Context, kindOf, once, oncePer, takesAnyText } from '../context.js';
import { headerOver } from '../labels/headers.js';
import { knownLabelsIn } from '../labels/matches.js';
import { splitItems } from '../labels/read-list.js';
import { wordlessAddress } from '../labels/wordless.js';
import { type Part, partsOf } from '../slots/parts.js';
import { type Cell, tableCellOf } from '../slots/rows.js';
import { type Slot, slotsOf } from '../slots/slots.js';
import { cutsOf, keepsStart } from '../text/cuts.js';
import { meaningsOfText } from '../text/glossary.js';
import { wantsProse } from '../text/meaning.js';
import { isStruck, type PrintedOver, readData, readSpan, readText } from '../text/read-value.js';
import { overlaps, type Span, textOf } from '../text/span.js';
import { PLACEHOLDER } from '../text/wording.js';
import { type Candidate, candidateOf, printedAs } from './candidate.js';
import { isPlainlyLabelled, labelled, labelledAsRecord, listOf } from './labelled.js';
import { itemOf } from './series.js';
import type { Target } from './target.js';
import { isLedByRecord, signOf } from './target.js';
import { valuesIn } from './unlabelled.js';

/** Something that could be a field's value in each item of a list. Only a few of its members are read until it is chosen. */
export interface Column {
  members: Part[];
  /** The slot that it is read from; none when labels gathered it. */
  slot: Slot | undefined;
  /** Which part of each member is the value: see `cutsOf`, or the `first`, `second` or `last` value of the field's type. */
  cut: string;
  /** The members that were looked at, by their indexes, and the values in those that have one. */
  sampled: number[];
  sample: Candidate[];
  header: Box[];
  read(member: number): Candidate | undefined;
}

/** So many members of a column are looked at to rank it. */
const SAMPLE = 4;
/** In boxes and in characters: the most that one member may hold. */
const LARGEST_MEMBER = 30;
const LARGEST_PASSAGE = 400;
const LONGEST_TEXT = 400;
const MOST_TEXT_LINES = 4;

export function columnsOf(target: Target, context: Context): Column[] {
  const { field } = target;
  const sort = `${kindOf(field)} ${field.unit} ${field.list} ${takesAnyText(field) && wantsProse(field, context)}`;
  const known = slotColumns(context);
  if (!known.has(sort)) known.set(sort, inSlots(field, context));
  return [...byLabels(target, context), ...(known.get(sort) as Column[])];
}

/** Fields that read alike have the same columns. */
const slotColumns = once(() => new Map<string, Column[]>());

function sampleOf(count: number): number[] {
  // The first member is the likeliest to be a header, or otherwise odd.
  const picks = count <= SAMPLE ? [0, 1, 2, 3] : [1, count >> 1, (count * 3) >> 2, count - 1];
  return [...new Set(picks.filter((at) => at < count))];
}

function columnOf(
  members: Part[],
  slot: Slot | undefined,
  cut: string,
  read: Column['read'],
  context: Context,
): Column | undefined {
  const sampled = sampleOf(members.length);
  const sample = sampled
    .map(read)
    .filter((candidate): candidate is Candidate => candidate !== undefined && candidate.value !== null);
  if (sample.length === 0 || (slot && sample.length * 2 < Math.min(sampled.length, 3))) return undefined;
  const boxAt = (part: Part) => partsOf(context).boxAt(partsOf(context).positionOfPart(part));
  const [first, last] = [sample[0]?.spans[0]?.box, sample.at(-1)?.spans[0]?.box];
  const [from, to] = [members[sampled[0] as number], members[sampled.at(-1) as number]] as [Part, Part];
  const header = slot ? headerOver(first ?? boxAt(from), last !== first && last ? last : boxAt(to), context) : [];
  return { members, slot, cut, sampled, sample, header, read };
}

/** The values beside one wording of the field's label, and beside all its plain ones. Twin records have their own. */
function byLabels(target: Target, context: Context): Column[] {
  const { field, record, twins } = target;
  const all = [
    ...labelled(field, context),
    ...(record && isLedByRecord(target, context) ? labelledAsRecord(record, field, context) : []),
  ];
  const groups = new Map<string, Candidate[]>();
  for (const candidate of all) {
    const { label, place, order, isOfRecord, fellows } = candidate.labelled as NonNullable<Candidate['labelled']>;
    const [span] = candidate.spans;
    const isFormer = (other: Candidate) =>
      other.labelled?.place === place && other.spans[0] !== undefined && isStruck(other.spans[0]);
    const rank =
      order -
      (order > 0 && fellows.length < 8 ? fellows.slice(0, fellows.indexOf(candidate)).filter(isFormer).length : 0);
    if (
      (span && isStruck(span)) ||
      (field.list && place.where === 'below' && candidate.spans.at(-1)?.box.group.cell !== span?.box.group.cell)
    )
      continue;
    const owner = twins.length > 1 ? signOf(target, candidate, context)?.record.name : '';
    append(
      groups,
      `${owner} ${label.text.toLowerCase()} ${place.where === 'likeNext' ? 'next' : place.where} ${rank}`,
      candidate,
    );
    if (rank === 0 && !isOfRecord && (isPlainlyLabelled(candidate) || order > 0)) append(groups, `${owner}`, candidate);
  }
  const seen = new Set<string>();
  return [...groups.values()].flatMap((candidates) => {
    const cells = candidates
      .map((candidate) => cellOf(candidate, undefined, context))
      .sort((a, b) => a.position - b.position);
    const distinct = cells.filter(({ position }, at) => position !== cells[at - 1]?.position);
    const key = `${distinct.length} ${distinct.slice(0, 3).map(({ position, candidate }) => position + candidate.text)} ${distinct.at(-1)?.position}`;
    if (seen.has(key)) return [];
    seen.add(key);
    return (
      columnOf(
        distinct.map(({ part }) => part),
        undefined,
        'whole',
        (at) => distinct[at]?.candidate,
        context,
      ) ?? []
    );
  });
}

/** A blank stands where its label does. */
export function cellOf(candidate: Candidate, member: Part | undefined, context: Context): Cell {
  const parts = partsOf(context);
  const spans = candidate.spans.length > 0 ? candidate.spans : [candidate.label?.span ?? []].flat();
  if (spans[0]) return { candidate, position: parts.positionOf(spans[0]), part: parts.holderOf(spans) };
  return { candidate, position: parts.positionOfPart(member as Part), part: member as Part };
}

/** All of a column's members, but for those that only caption it. */
export const cellsOf = oncePer((column: Column, context): Cell[] =>
  column.members.flatMap((member, at) => {
    const candidate = column.read(at);
    if (!candidate || (!column.slot && candidate.spans.length === 0 && candidate.labelled?.place.where === 'below'))
      return [];
    return column.slot && isCaption(candidate, at === 0, context) ? [] : cellOf(candidate, member, context);
  }),
);

/** Whether a text is a header's, or one of the type's labels, and so no value. */
export function isCaption({ spans: [span], value }: Candidate, isFirst: boolean, context: Context): boolean {
  if (!span) return false;
  const { box } = span;
  const cell = tableCellOf(partsOf(context).holderOf([span]));
  if (cell?.header && (value === null || (typeof value === 'string' && value === textOf(span)))) {
    const row = cell.table.children[cell.row];
    if (row?.children.every((other) => other.cell?.header || other.start === other.end)) return true;
  }
  if (/\d/.test(box.text) || (value !== null && value !== box.text)) return false;
  if (knownLabelsIn(box, context).some((label) => label.span.end - label.span.start >= box.text.length - 1))
    return true;
  return isFirst && cell !== undefined && meaningsOfText(box.text, context).length > 0;
}

function inSlots(field: ValueField, context: Context): Column[] {
  const isAddress = field.is === 'Url' || field.is === 'Image';
  const seen = new Set<string>();
  const columns: Column[] = [];
  // Of slots that hold the same values, the innermost says most about them.
  for (const slot of isAddress ? slotsOf(context) : innermostSlots(context)) {
    const { members } = slot;
    if (isAddress && members[0]?.tag !== (field.is === 'Url' ? 'a' : 'img')) continue;
    const readers = isAddress
      ? addressReaders(field, context)
      : takesAnyText(field)
        ? textReaders(field, members, context)
        : typedReaders(field, members, context);
    for (const [cut, read] of readers) {
      const column = columnOf(members, slot, cut, (at) => read(members[at] as Part), context);
      const key =
        column &&
        `${members.length} ${column.sample.map(({ spans: [span], text }) => `${span?.box.index} ${span?.start} ${text.length}`)}`;
      if (key && (!seen.has(key) || isAddress)) columns.push(column);
      if (key) seen.add(key);
    }
  }
  return columns;
}

const innermostSlots = once((context): Slot[] => {
  const byText = new Map<number, Slot>();
  for (const slot of slotsOf(context)) {
    let key = 0;
    for (const { from, to } of slot.members)
      if (to > from) key = (((key * 1009 + from) % 8_999_999_993) * 1013 + to) % 8_999_999_993;
    const known = byText.get(key);
    if (key > 0 && (!known || (known.members[0] as Part).depth < (slot.members[0] as Part).depth))
      byText.set(key, slot);
  }
  const sizeOf = ({ members: [first] }: Slot) => (first as Part).to - (first as Part).from;
  return [...byText.values()].sort((a, b) => sizeOf(a) - sizeOf(b));
});

type Readers = [cut: string, read: (member: Part) => Candidate | undefined][];

function linesIn({ from, to }: Part, context: Context): number {
  return to > from ? partsOf(context).boxAt(to - 1).index - partsOf(context).boxAt(from).index + 1 : 0;
}

function addressReaders(field: ValueField, context: Context): Readers {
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

function textReaders(field: ValueField, members: Part[], context: Context): Readers {
  const isProse = wantsProse(field, context);
  const sample = sampleOf(members.length).map((at) => members[at] as Part);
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
        return [listOf(field, spans.length === 1 ? splitItems(spans[0] as Span) : spans, context) ?? []]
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

function typedReaders(field: ValueField, members: Part[], context: Context): Readers {
  const sample = sampleOf(members.length).map((at) => members[at] as Part);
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
function valuesOf(field: ValueField, member: Part, context: Context): PrintedOver[] {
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

/** Under "Weight (kg)", a bare number is in kilograms. */
export function underHeader(candidate: Candidate, field: ValueField, header: Box[], context: Context): Candidate {
  const note = /[([]([^()[\]]+)[)\]]/.exec(header.map(({ text }) => text).join(' '))?.[1];
  const [noted] =
    note && !takesAnyText(field) && /^[-−+]?[\d.,\s]+$/.test(candidate.text)
      ? readText(field, `${candidate.text} ${note}`, context)
      : [];
  return noted && noted.end > candidate.text.length && !field.list ? { ...candidate, value: noted.value } : candidate;
}
