// Lists are found column first: each field ranks whole columns, the best make rows, and the rest line up with those.

import { type PageContext, valueTypeOf } from '../../locate/context.js';
import { type Part, partsOf } from '../../locate/slots/parts.js';
import { type Slot, sampleIndexes } from '../../locate/slots/slots.js';
import { selectAll } from '../../locate/text/select.js';
import { addressed } from '../candidates/addressed.js';
import { type Column, cellOf, cellsOf, labelledColumns } from '../candidates/columns.js';
import { align, type Cell, type Row, rowAt, rowsAround } from '../candidates/rows.js';
import { columnsIn, slotsFor } from '../candidates/slot-columns.js';
import type { Target } from '../candidates/target.js';
import { featureRowsOf } from '../features/feature.js';
import { cellFeatures, columnFeatures, listFeatures, slotFeatures } from '../features/index.js';
import { type Aligned, type Listing, type Ranked, supportOf } from '../features/listing.js';
import { type AnswerGroup, groupAnswers, rank } from './choose.js';

/** For each field, so many slots are read. */
const MOST_SLOTS = 10;
/** For each field, so many columns are lined up, and the first few of them are tried as the one that makes the rows. */
const MOST_COLUMNS = 7;
const MOST_ANCHORS = 3;
const LEAST_SLOT = 0.0015;
const LEAST_CHANCE = 0.003;
const LEAST_ANCHOR = 0.03;
/** From this share of a field's chance in columns that line up, no more are sought. */
const ENOUGH = 0.3;
/** Two lists, or two columns, are one when they agree on this share of their rows. */
const SAME = 0.9;

/** The columns of the slots that look likeliest at a glance. */
function likelyColumns(target: Target, isWanted: (members: Part[]) => boolean, context: PageContext): Column[] {
  const slots = slotsFor(target.field, context).filter(({ members }) => isWanted(members));
  const options = slots.map((slot) => ({ slot, members: slot.members, target, context }));
  const ranked = rank('slot', target.path, slotFeatures, options, context)
    .map((chance, at) => ({ chance, slot: slots[at] as Slot }))
    .filter(({ chance }) => chance >= LEAST_SLOT)
    .sort((a, b) => b.chance - a.chance);
  const columns = new Map<unknown, Column>();
  let count = 0;
  for (const { slot } of ranked.slice(0, MOST_SLOTS * 4)) {
    const before = columns.size;
    for (const column of columnsIn(slot, target.field, context)) {
      const places = column.sample.map(({ spans: [span], text }) => `${span?.box.index} ${span?.start} ${text.length}`);
      const key = column.sample[0]?.locator === 'link' ? column : `${slot.members.length} ${places}`;
      // Of the slots that hold the same values, the innermost says most about them.
      if ((columns.get(key)?.members[0]?.depth ?? -1) < (slot.members[0] as Part).depth) columns.set(key, column);
    }
    if (columns.size > before && ++count === MOST_SLOTS) break;
  }
  return [...columns.values()];
}

/** A field's likeliest columns, of those whose members are wanted. */
export function rankColumns(
  target: Target,
  context: PageContext,
  isWanted: (members: Part[]) => boolean = () => true,
): Ranked[] {
  const all = [
    ...labelledColumns(target, context).filter(({ members }) => isWanted(members)),
    ...likelyColumns(target, isWanted, context),
  ];
  const options = all.map((column) => ({ column, slot: column.slot, members: column.members, target, context }));
  const rows = featureRowsOf(columnFeatures, options);
  const chances = context.model.rank({
    ranker: 'column',
    path: target.path,
    features: columnFeatures.features,
    options,
    rows,
  });
  return options
    .map(({ column }, at) => ({ target, column, chance: chances[at] as number, features: rows[at] as Float32Array }))
    .filter(({ chance }) => chance >= LEAST_CHANCE)
    .sort((a, b) => b.chance - a.chance)
    .slice(0, MOST_COLUMNS);
}

/** The ways to read the page as a list, the likeliest first. */
export function findListings(
  columns: Map<Target, Ranked[]>,
  path: string,
  context: PageContext,
): AnswerGroup<Listing>[] {
  const listings: Listing[] = [];
  const anchors = [...columns.values()]
    .flatMap((ranked) => ranked.slice(0, MOST_ANCHORS))
    .filter(({ chance }) => chance >= LEAST_ANCHOR);
  for (const anchor of anchors.sort((a, b) => b.chance - a.chance)) {
    // A label with nothing beside it still marks an item.
    const cells = cellsOf(anchor.column, context).filter(
      ({ candidate }) => candidate.value !== null || candidate.labelled,
    );
    const rows = cells.length > 1 ? rowsAround(cells, partsOf(context)) : [];
    const isNew = listings.every(
      (other) => other.rows.length !== rows.length || other.rows.some((row, at) => row.from !== rows[at]?.from),
    );
    if (rows.length > 0 && isNew) listings.push(lineUp(anchor, rows, columns, context));
  }
  const chances = rank(
    'list',
    path,
    listFeatures,
    listings.map((listing) => ({ listing, all: listings, context })),
    context,
  );
  return groupAnswers(listings, chances, haveSameRows);
}

function haveSameRows({ rows: a }: Listing, { rows: b }: Listing): boolean {
  if (Math.min(a.length, b.length) < Math.max(a.length, b.length) * SAME) return false;
  const [first, last] = [a[0] as Row, a.at(-1) as Row];
  const reach = last.to - first.from;
  const isNear = (ours: number, theirs: number) => Math.abs(ours - theirs) <= reach / Math.min(a.length, 8);
  const isAcross = (rows: Row[]) =>
    rows.every(
      ({ wrapper }) =>
        wrapper?.parent === rows[0]?.wrapper?.parent &&
        (wrapper?.cell ?? wrapper?.parent?.parent === first.wrapper?.parent?.parent),
    );
  return (
    (isNear(first.from, (b[0] as Row).from) && isNear(last.from, (b.at(-1) as Row).from)) ||
    (a.length === b.length && isAcross(a) && isAcross(b))
  );
}

/** A field that nothing much lines up for is sought again, among the slots of the list's own rows alone. */
export function withSecondLook(listing: Listing, context: PageContext): Listing {
  const { rows } = listing;
  const columns = supportOf(listing).map(({ target, worth }): [Target, Aligned[]] => {
    const own = listing.columns.get(target) ?? [];
    if (worth >= ENOUGH) return [target, own];
    const fitsRows = (members: Part[]) =>
      members.length <= rows.length * 1.2 && members.length * 2 >= rows.length && isAmong(members, rows, context);
    const lined = own.filter(({ coverage }) => coverage > 0);
    const more = rankColumns(target, context, fitsRows).filter(({ column }) =>
      lined.every((one) => one.column !== column),
    );
    const all = [
      ...lined,
      ...more.slice(0, MOST_ANCHORS).map((one) => alignedWith(rows, { ...one, chance: one.chance * ENOUGH }, context)),
    ];
    return [target, all];
  });
  return { ...listing, columns: new Map(columns) };
}

/** Whether some of a slot's members stand in rows. */
export function isAmong(members: Part[], rows: Row[], context: PageContext): boolean {
  return sampleIndexes(members.length).some((at) => {
    const position = partsOf(context).positionOfPart(members[at] as Part);
    return position < (rows[rowAt(rows, position)]?.to ?? -1);
  });
}

export function lineUp(
  anchor: Ranked | undefined,
  rows: Row[],
  columns: Map<Target, Ranked[]>,
  context: PageContext,
): Listing {
  const aligned = [...columns].map(([target, ranked]): [Target, Aligned[]] => [
    target,
    ranked.map((one) => alignedWith(rows, one, context)),
  ]);
  return { anchor, rows, columns: new Map(aligned) };
}

const hasValue = ({ candidate }: Cell) => candidate.value !== null;

function alignedWith(rows: Row[], ranked: Ranked, context: PageContext): Aligned {
  const all = cellsOf(ranked.column, context);
  const valued = all.filter(hasValue);
  const { is, list } = ranked.target.field;
  const box = valued[0]?.candidate.spans[0]?.box;
  const mayHead =
    valued.length < rows.length * SAME &&
    (is === 'Date' ||
      is === 'Weekday' ||
      (box !== undefined && (box.level > 0 || (box.group.cell?.columnSpan ?? 1) > 1)));
  const alignment =
    all.length > 0
      ? align(all, rows, mayHead, partsOf(context))
      : { cells: rows.map(() => []), strays: [], how: 'inside' as const };
  const values = alignment.cells.map((cells) => cells.find(hasValue));
  const used = new Set(list ? alignment.cells.flat().filter(hasValue) : values.filter(Boolean));
  return {
    ...ranked,
    ...alignment,
    values,
    coverage: values.filter(Boolean).length / rows.length,
    fit: used.size / (valued.length || 1),
  };
}

/** A field's columns as they line up with a list's rows, the likeliest first. */
export function rankAligned(target: Target, listing: Listing, context: PageContext): AnswerGroup<Aligned>[] {
  const columns = (listing.columns.get(target) ?? []).filter(({ coverage }) => coverage > 0);
  const chances = rank(
    'cell',
    target.path,
    cellFeatures,
    columns.map((aligned) => ({ aligned, listing, context })),
    context,
  );
  const { equal } = valueTypeOf(target.field, context);
  return groupAnswers(columns, chances, (a, b) => {
    const pairs = a.values
      .map((own, at) => [own?.candidate, b.values[at]?.candidate])
      .filter(([ours, theirs]) => ours ?? theirs);
    const same = pairs.filter(
      ([ours, theirs]) =>
        ours && theirs && (target.field.list ? ours.text === theirs.text : equal(ours.value, theirs.value)),
    );
    return same.length >= pairs.length * SAME;
  });
}

/** A field's selector is meant for each item, so where no selector gives the items, its matches show where they are. */
export function rowsBySelectors(targets: Target[], context: PageContext): Row[] {
  const columns = targets.map(({ field }) => {
    const parents = field.clues
      ? []
      : field.css.flatMap((selector) =>
          selectAll(selector, context.page.document).flatMap(({ parent }) => parent ?? []),
        );
    const found = [...new Set(parents)].flatMap((parent) => addressed(field, parent, context).slice(0, 1));
    return found
      .filter(({ spans }) => spans.length > 0)
      .map((candidate) => cellOf(candidate, undefined, context))
      .sort((a, b) => a.position - b.position);
  });
  const [longest = []] = columns.sort((a, b) => b.length - a.length);
  return longest.length > 1 ? rowsAround(longest, partsOf(context)) : [];
}
