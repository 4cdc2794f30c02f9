// The candidates for a field of a list's items are whole columns.
import type { ValueField } from '../../definition/model.js';
import { oncePer, type PageContext, takesAnyText } from '../../locate/context.js';
import { type Part, partsOf } from '../../locate/slots/parts.js';
import { type Slot, sampleIndexes } from '../../locate/slots/slots.js';
import { meaningsOfText } from '../../locate/text/glossary.js';
import { mayHold, valuesIn } from '../../locate/text/line-values.js';
import { isStruck, readText } from '../../locate/text/read-value.js';
import { textOf } from '../../locate/text/span.js';
import type { Box } from '../../page/page.js';
import { append } from '../../support/lists.js';
import { headerOver } from '../labels/headers.js';
import { knownLabelsIn } from '../labels/matches.js';
import { type Candidate, printedAs } from './candidate.js';
import { isPlainlyLabelled, labelled, labelledAsRecord } from './labelled.js';
import { type Cell, tableCellOf } from './rows.js';
import { isLedByRecord, signOf, type Target } from './target.js';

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

export function columnOf(
  members: Part[],
  slot: Slot | undefined,
  cut: string,
  read: Column['read'],
  context: PageContext,
): Column | undefined {
  const sampled = sampleIndexes(members.length);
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
export function labelledColumns(target: Target, context: PageContext): Column[] {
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
  // With no element for each item, the days or dates in one block may head them.
  for (const box of field.heading && !takesAnyText(field) ? context.page.boxes : [])
    for (const printed of box.region === 'main' && (mayHold(field, box) || /\d/.test(box.text))
      ? valuesIn(field, box, context)
      : [])
      append(groups, `block ${box.group.index}`, printedAs('heading', printed));
  const seen = new Set<string>();
  // Of two groups with the same values, the one that also knows where the blanks are is kept.
  return [...groups.values()]
    .sort((a, b) => b.length - a.length)
    .flatMap((candidates) => {
      if (!candidates[0]?.labelled && candidates.length < 3) return [];
      const cells = candidates
        .map((candidate) => cellOf(candidate, undefined, context))
        .sort((a, b) => a.position - b.position);
      const distinct = cells.filter(({ position }, at) => position !== cells[at - 1]?.position);
      const given = distinct.filter(({ candidate }) => candidate.value !== null);
      const key = `${given.length} ${given.slice(0, 3).map(({ position, candidate }) => position + candidate.text)} ${given.at(-1)?.position}`;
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
export function cellOf(candidate: Candidate, member: Part | undefined, context: PageContext): Cell {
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
    return column.slot && isHeaderOrLabel(candidate, at === 0, context) ? [] : cellOf(candidate, member, context);
  }),
);

/** Whether a text is a header's, or one of the type's labels, and so no value. */
export function isHeaderOrLabel({ spans: [span], value }: Candidate, isFirst: boolean, context: PageContext): boolean {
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

/** Under "Weight (kg)", a bare number is in kilograms. */
export function underHeader(candidate: Candidate, field: ValueField, header: Box[], context: PageContext): Candidate {
  const note = /[([]([^()[\]]+)[)\]]/.exec(header.map(({ text }) => text).join(' '))?.[1];
  const [noted] =
    note && !takesAnyText(field) && /^[-−+]?[\d.,\s]+$/.test(candidate.text)
      ? readText(field, `${candidate.text} ${note}`, context)
      : [];
  return noted && noted.end > candidate.text.length && !field.list ? { ...candidate, value: noted.value } : candidate;
}
