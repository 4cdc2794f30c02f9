// Turning a list's rows, and the columns that were chosen for them, into its items.

import { type PageContext, takesAnyText, valueKindOf } from '../../locate/context.js';
import { type Part, partsOf } from '../../locate/slots/parts.js';
import { sampleIndexes } from '../../locate/slots/slots.js';
import { overlaps } from '../../locate/text/span.js';
import { TOTAL } from '../../locate/text/wording.js';
import { fold } from '../../support/fold.js';
import { append } from '../../support/lists.js';
import type { Candidate } from '../candidates/candidate.js';
import { underHeader } from '../candidates/columns.js';
import { isPlainlyLabelled, joinedCandidate } from '../candidates/labelled.js';
import { type Cell, commonest, type Row, rectOf, rowAt, tableCellOf } from '../candidates/rows.js';
import type { Target } from '../candidates/target.js';
import { labelInHeader } from '../features/header.js';
import { withLabel } from '../features/index.js';
import type { Aligned, Listing } from '../features/listing.js';
import { isCalled } from '../features/wording.js';
import {
  type AnswerGroup,
  areVariants,
  type Choice,
  confidenceOf,
  doubt,
  LEAST_CONFIDENCE,
  leads,
  withoutBest,
} from './choose.js';
import { rankAligned } from './listings.js';
import { byTitle, withoutBorrowed } from './titled.js';

export interface Item {
  row: Row;
  choices: Map<Target, Choice>;
}

/** A field's column, and those that it was chosen over. */
type Chosen = AnswerGroup<Aligned>[];

/** A wrong column is a wrong value in every row, so it must be a little more than likelier right than not. */
const LEAST_COLUMN = 0.55;

/** The items of a listing that has the chance `chance` of being the list. */
export function itemsOf(listing: Listing, chance: number, context: PageContext): Item[] {
  const chosen = new Map([...listing.columns.keys()].map((target) => [target, rankAligned(target, listing, context)]));
  for (const target of chosen.keys())
    while (isAnothers(target, chosen) || isPartOfAnother(target, chosen, context))
      chosen.set(target, withoutBest(chosen.get(target) as Chosen));
  const isGiven = (target: Target, answers: Chosen) =>
    needOnlyLead(target, answers)
      ? leads(answers, areVariantColumns)
      : (answers[0]?.chance ?? 0) * chance >= LEAST_COLUMN;
  const sure = new Map(
    [...chosen].map(([target, answers]) => [target, isGiven(target, answers) ? answers[0] : undefined]),
  );
  const choiceIn = (target: Target, cellsOf: (aligned: Aligned) => Cell[]): Choice => {
    const best = sure.get(target);
    const valueFrom = ({ leader }: AnswerGroup<Aligned>) => valueIn(cellsOf(leader), leader, context);
    if (best) {
      const candidate = valueFrom(best);
      if (candidate) return { candidate, confidence: confidenceOf(best.chance * chance) };
      return doubt(
        [],
        cellsOf(best.leader).map((cell) => asRead(cell.candidate, best.leader, context)),
      );
    }
    return doubt(
      (chosen.get(target) ?? []).flatMap((one) =>
        [valueFrom(one) ?? []].flat().map((leader) => ({ leader, chance: one.chance })),
      ),
      [],
    );
  };
  const itemOf = (row: Row, cellsOf: (aligned: Aligned) => Cell[]): Item => ({
    row,
    choices: new Map([...chosen.keys()].map((target) => [target, choiceIn(target, cellsOf)])),
  });
  const items = listing.rows.map((row, at) => itemOf(row, ({ cells }) => cells[at] ?? []));
  if (!listing.anchor) return items;
  const sample = sampleIndexes(items.length).map((at) => (items[at] as Item).choices);
  for (const target of chosen.keys())
    for (const [at, choice] of byTitle(target, listing.rows, sample, context).entries())
      items[at]?.choices.set(target, choice);
  withoutBorrowed(items.map(({ choices }) => choices));
  const columns = [...sure.values()].flatMap((best) => best?.leader ?? []);
  const more = rowsWithGaps(columns, listing.rows, context).map(({ row, cells }) =>
    itemOf(row, (aligned) => cells.get(aligned) ?? []),
  );
  const isAcross = columns.some(({ how }) => how === 'across');
  const orderOf = ({ row }: Item) => (isAcross ? rectOf(row.from, partsOf(context)).x : row.from);
  return withoutNonItems(
    more.length > 0 ? [...items, ...more].sort((a, b) => orderOf(a) - orderOf(b)) : items,
    context,
  );
}

/**
 * Doubt about the rows does not count against a column that the list stands or falls with, that has a label at each
 * value, or that is typed and in a list whose `identity` mends rows that were cut wrongly.
 */
function needOnlyLead({ field, list }: Target, [best]: Chosen): boolean {
  const isMended =
    list !== undefined && list.identity.length > 0 && (field.is !== 'Text' || field.values !== undefined);
  return field.required || isMended || best?.leader.column.sample.every(isPlainlyLabelled) === true;
}

function areVariantColumns(a: Aligned, b: Aligned): boolean {
  const at = a.values.findIndex((cell, row) => cell && b.values[row]);
  return at >= 0 && areVariants((a.values[at] as Cell).candidate, (b.values[at] as Cell).candidate);
}

function valueIn(cells: Cell[], aligned: Aligned, context: PageContext): Candidate | undefined {
  const valued = cells.map(({ candidate }) => candidate).filter(({ value }) => value !== null);
  const [first] = valued;
  return (
    first && asRead(aligned.target.field.list && valued.length > 1 ? joinedCandidate(valued) : first, aligned, context)
  );
}

/** A member of a slot, with the label or the header that it stands under. */
function asRead(member: Candidate, { column, target }: Aligned, context: PageContext): Candidate {
  const candidate = withLabel(underHeader(member, target.field, column.header, context), { target, context });
  const label = candidate.label ? undefined : labelInHeader(column, target.field, context);
  return label ? { ...candidate, locator: 'label', label: { text: label.text, span: label.span } } : candidate;
}

/** One column is not that of two fields of one type, and nor is an enum's or a typed value's wording a text beside it. */
function isAnothers(target: Target, chosen: Map<Target, Chosen>): boolean {
  const [own] = chosen.get(target) ?? [];
  return [...chosen].some(([other, [best]]) => {
    if (!own || !best || other === target) return false;
    const sharesLabel = other.field.labels.some((label) => target.field.labels.includes(label));
    const isItsChoice = other.field.values !== undefined && target.field.is === 'Text' && !sharesLabel;
    const isAlike = isItsChoice || valueKindOf(other.field) === valueKindOf(target.field);
    const isWording = takesAnyText(target.field) && !target.field.heading && other.field.heading && !isAlike;
    if (isAlike ? best.chance < own.chance : !isWording || best.chance < LEAST_CONFIDENCE) return false;
    const pairs = own.leader.values.flatMap((cell, at) =>
      cell ? [[cell.candidate, best.leader.values[at]?.candidate] as const] : [],
    );
    const same = pairs.filter(([ours, theirs]) => {
      const isSame = theirs && (isAlike ? ours.text === theirs.text : ours.text.length <= theirs.text.length * 2);
      return isSame && ours.spans[0] && theirs.spans[0] && overlaps(ours.spans[0], theirs.spans[0]);
    });
    return same.length > pairs.length * 0.7;
  });
}

/** With no label of its own, the 12 of "$12" is no count, and "Price: $12" or "by Ann Lee" is no other field's text. */
function isPartOfAnother(target: Target, chosen: Map<Target, Chosen>, context: PageContext): boolean {
  const { field } = target;
  const own = chosen.get(target)?.[0]?.leader;
  const isNumber = field.is === 'Int' || field.is === 'Number';
  if (!own || field.heading || !(isNumber || takesAnyText(field))) return false;
  const rows = sampleIndexes(own.values.length).filter((at) => own.values[at]);
  return [...chosen].some(([other, [best]]) => {
    if (other === target || !best || best.chance < LEAST_CONFIDENCE) return false;
    // A link takes up none of its own text.
    if (other.field.is === 'Url' || other.field.is === 'Image') return false;
    const isTyped = !['Text', 'Int', 'Number'].includes(other.field.is);
    const same = rows.filter((at) => {
      const [cell, otherCell] = [own.values[at] as Cell, best.leader.values[at]];
      const [span, otherSpan] = [cell.candidate.spans[0], otherCell?.candidate.spans[0]];
      if (!otherCell || !span || !otherSpan || !overlaps(span, otherSpan)) return false;
      const [ours, theirs] = [asRead(cell.candidate, own, context), asRead(otherCell.candidate, best.leader, context)];
      const isYear = other.field.is === 'Date' && /^\d{4}$/.test(ours.text);
      if (ours.label || isYear || !(isTyped || theirs.label)) return false;
      return isNumber ? isTyped : fold(ours.text.replace(theirs.text, '').replace(theirs.label?.text ?? '', '')) === '';
    });
    return same.length > rows.length * 0.7;
  });
}

/** The items that lack the field whose column made the rows: they have a labelled value, or two others. */
function rowsWithGaps(
  columns: Aligned[],
  rows: Row[],
  context: PageContext,
): { row: Row; cells: Map<Aligned, Cell[]> }[] {
  const found = new Map<number, Map<Aligned, Cell[]>>();
  const holders = new Set(rows.map(({ wrapper }) => wrapper?.parent));
  // An element that has given a value to one item is that item's second half, and no item of its own.
  const used = columns.flatMap(({ how, values }) => (how === 'after' || how === 'before' ? values : []));
  const halves = new Set(used.map((cell) => cell && wrapperOf(cell, holders)));
  for (const aligned of columns) {
    const isLabelled = aligned.column.slot === undefined && !aligned.target.field.list;
    // With no wrapper, a label that comes round again starts the next item.
    const again = isLabelled && aligned.how === 'after' ? aligned.cells.flatMap((cells) => cells.slice(1, 2)) : [];
    for (const cell of aligned.how === 'heading' ? [] : [...aligned.strays, ...again]) {
      const wrapper = wrapperOf(cell, holders);
      const isAcross = aligned.how === 'across';
      if (cell.candidate.value === null || (!isAcross && (!wrapper || halves.has(wrapper)))) continue;
      const start = aligned.how === 'inside' ? wrapper?.from : rows[rowAt(rows, cell.position)]?.to;
      const key = isAcross ? rectOf(cell.position, partsOf(context)).x : (start ?? 0);
      if (!found.has(key)) found.set(key, new Map());
      append(found.get(key) as Map<Aligned, Cell[]>, aligned, cell);
    }
  }
  return [...found.values()].flatMap((cells) => {
    const firsts = [...cells].map(([aligned, [first]]) => ({ aligned, cell: first as Cell }));
    const isLabelled = firsts.some(({ aligned, cell }) => asRead(cell.candidate, aligned, context).locator === 'label');
    const positions = firsts.map(({ cell }) => cell.position);
    const [from, end] = [Math.min(...positions), Math.max(...positions) + 0.001];
    const isAmongRows = firsts.some(({ aligned }) => aligned.how === 'across') || isNear(from, rows);
    return isAmongRows && (isLabelled || cells.size > 1)
      ? { row: { from, end, to: end, wrapper: undefined, anchor: firsts[0]?.cell }, cells }
      : [];
  });
}

/** The part around a cell that stands beside the list's own items. */
function wrapperOf({ part }: Cell, holders: Set<Part | undefined>): Part | undefined {
  let wrapper: Part | undefined = part;
  while (wrapper && !holders.has(wrapper.parent)) wrapper = wrapper.parent;
  return wrapper?.parent && wrapper;
}

function isNear(position: number, rows: Row[]): boolean {
  const [first, last] = [rows[0] as Row, rows.at(-1) as Row];
  const stride = (last.to - first.from) / rows.length;
  return position > first.from - stride * 2 && position < last.to + stride * 2;
}

/** Leaves out the line that sums a list up, a banner across a table, and an advert among the items. */
export function withoutNonItems(items: Item[], context: PageContext): Item[] {
  const parts = partsOf(context);
  const countOf = ({ choices }: Item) =>
    [...choices].filter(([{ field }, { candidate }]) => candidate && field.is !== 'Url' && field.is !== 'Image').length;
  const usual = <T>(trait: (item: Item) => T) => {
    const most = commonest(items.map(trait));
    return (item: Item) => trait(item) === most;
  };
  const firstLine = ({ row }: Item) => parts.boxAt(row.wrapper?.from ?? row.from);
  const isAdvert = ({ row }: Item) =>
    row.wrapper !== undefined &&
    isCalled(
      row.wrapper.classes
        .join(' ')
        .toLowerCase()
        .replace(/[^a-z]+/g, ' '),
      'advert',
    );
  const spanOf = ({ row }: Item) => tableCellOf(row.anchor?.part)?.columnSpan ?? 1;
  const [hasUsualLook, hasUsualSpan, hasUsualName] = [
    usual(({ row }) => row.wrapper?.look),
    usual(spanOf),
    usual(isAdvert),
  ];
  const usualCount = commonest(items.map(countOf));
  return items.filter((item) => {
    const cell = tableCellOf(item.row.anchor?.part);
    const opening = cell ? context.page.boxes[cell.table.children[cell.row]?.start ?? -1] : firstLine(item);
    if (opening && TOTAL.test(opening.text)) return false;
    const isBanner =
      cell !== undefined &&
      !hasUsualSpan(item) &&
      spanOf(item) > 1 &&
      cell.table.children[cell.row]?.children.length === 1;
    const isThin = countOf(item) <= 1 && usualCount > 1;
    return !(
      isBanner ||
      (isAdvert(item) && !hasUsualName(item)) ||
      (isThin && items.length > 2 && !hasUsualLook(item) && item.row.wrapper)
    );
  });
}
