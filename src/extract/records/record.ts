// Reading a record, with the lists and the records inside it.
import type { AnyNode, Element } from 'domhandler';
import type { Field, RecordField } from '../../definition/model.js';
import { isOnPage, type PageContext } from '../../locate/context.js';
import { type Part, partsOf } from '../../locate/slots/parts.js';
import { selectGroups, type TemplateAddress } from '../../locate/text/select.js';
import type { Span } from '../../locate/text/span.js';
import { addressed } from '../candidates/addressed.js';
import { isHeaderOrLabel } from '../candidates/columns.js';
import { type Row, rowAt, tableCellOf } from '../candidates/rows.js';
import { type Position, type Target, targetsOf } from '../candidates/target.js';
import { withStateRows } from '../keyed/with-state.js';
import { type Choice, type Choices, choose, LEAST_CONFIDENCE, totalOf, UNRANKED } from './choose.js';
import { withOwnThings } from './embedded.js';
import { inHalves } from './halves.js';
import { type Item, itemsOf, withoutNonItems } from './items.js';
import { findListings, isAmong, lineUp, rankColumns, rowsBySelectors, withSecondLook } from './listings.js';
import { addNearValues } from './near.js';
import { choicesIn } from './reading.js';
import { addWeekday, joinHalves, withOtherListing } from './same-thing.js';
import { chooseTaught, withoutNeighbours } from './taught.js';
import { hasAllTitles } from './titled.js';
import { chooseValues, type RecordArea } from './values.js';

/** An item of a list, and where it stands. A list's only item has no row. */
export interface PlacedItem {
  choices: Choices;
  row?: Row;
}

/** Reads one record: its lists, and then from what they leave, its values and its nested records. */
export function readRecord(fields: Field[], area: RecordArea, position: Position, context: PageContext): Choices {
  const choices: Choices = new Map();
  const lists = listsIn(fields, position.path, []).map(({ list, path, via }) => {
    const items = readList(list.fields, list, area.from, { path: `${path}.*.`, list, inItem: true }, context);
    const shown = joinHalves(
      items.map((item) => item.choices),
      list,
      context,
    );
    const whole = () => withStateRows(withOwnThings(shown, list, context), list.fields, list, context, list);
    holderAt(via, choices).set(list.name, position.inItem ? shown : whole());
    return items;
  });
  const listed = boxesOf(lists.flat(), context) ?? area.listed;
  const targets = targetsOf(fields, position);
  const selected = new Map<RecordField | undefined, Element | undefined>();
  for (const { record } of targets)
    if (!selected.has(record)) selected.set(record, record && selectGroups(record, area.from)[0]);
  for (const node of new Set(selected.values())) {
    const own = targets.filter(({ record }) => selected.get(record) === node);
    fill(
      choices,
      chooseValues(own, { ...(node ? areaOf(node, context) : area), listed }, context),
      () => true,
      context,
    );
  }
  return choices;
}

/** Reads the items of a list: at an address if that selects any, or else as a reader sees them. */
export function readList(
  fields: Field[],
  address: TemplateAddress,
  from: AnyNode,
  position: Position,
  context: PageContext,
): PlacedItem[] {
  const nodes = selectGroups(address, from);
  const targets = targetsOf(fields, position);
  const given =
    nodes.length > 1 ? rowsOfNodes(nodes, context) : nodes.length === 0 ? rowsBySelectors(targets, context) : [];
  const [items, others = []] =
    given.length > 0 ? [itemsInRows(given, targets, context)] : nodes[0] ? [] : findItems(targets, position, context);
  if (!items) {
    const only = readRecord(fields, nodes[0] ? areaOf(nodes[0], context) : { from }, position, context);
    return isComplete(fields, only) && (nodes[0] || tellsOfList(fields, only, context)) ? [{ choices: only }] : [];
  }
  const parts = partsOf(context);
  const place = ({ row, choices: chosen }: Item): PlacedItem => {
    const isInRow = (span: Span) => parts.positionOf(span) >= row.from && parts.positionOf(span) < row.to;
    const choices = fill(new Map(), chosen, isInRow, context);
    addWeekday(fields, choices, context);
    return { choices, row };
  };
  const placed = items.map(place);
  for (const { list, path, via } of listsIn(fields, position.path, []))
    shareOut(list, via, placed, nodes.length > 0, { path: `${path}.*.`, list, inItem: true }, context);
  if (position.list && others.length > 0)
    withOtherListing(
      placed.map(({ choices }) => choices),
      others.map((item) => place(item).choices),
      position.list,
      context,
    );
  return placed.filter(({ choices }) => isComplete(fields, choices));
}

/** The items of the likeliest list; and where the list has an `identity`, those of another that may list the same things. */
function findItems(targets: Target[], { path, list }: Position, context: PageContext): [Item[]?, Item[]?] {
  const columns = new Map(targets.map((target) => [target, rankColumns(target, context)]));
  const listings = findListings(columns, path, context);
  const [best, ...rest] = listings;
  if (!best || best.chance + totalOf(rest) < LEAST_CONFIDENCE) return [];
  // Of tables that look alike, the one that has a title for every field is meant.
  const titled = listings.find(({ leader }) => hasAllTitles(leader.rows, targets, context));
  const tableOf = ({ leader }: typeof best) => tableCellOf(leader.rows[0]?.anchor?.part)?.table;
  if (titled && tableOf(best) && tableOf(titled) !== tableOf(best) && !list?.identity.length)
    return [itemsOf(withSecondLook(titled.leader, context), best.chance + titled.chance, context)];
  const { rows } = best.leader;
  const isApart = (other: Row[]) =>
    (other[0] as Row).from >= (rows.at(-1) as Row).to || (other.at(-1) as Row).to <= (rows[0] as Row).from;
  const second = list?.identity.length ? rest.find(({ leader }) => isApart(leader.rows)) : undefined;
  const halves = inHalves(best.leader, columns, context);
  const chance = best.chance + (halves ? totalOf(rest) : (second?.chance ?? 0));
  return [
    itemsOf(halves ?? withSecondLook(best.leader, context), chance, context),
    second && itemsOf(second.leader, chance, context),
  ];
}

/** The items in rows that a template gave. A field's own address starts at each, and the other fields are found by column. */
function itemsInRows(rows: Row[], targets: Target[], context: PageContext): Item[] {
  const pointed = rows.map(({ wrapper }) =>
    withoutNeighbours(new Map(targets.map((target) => [target, wrapper && pointedAt(target, wrapper.node, context)]))),
  );
  const open = targets.filter((target) => pointed.every((choices) => !choices.get(target)?.candidate));
  const hasAny = (members: Part[]) => isAmong(members, rows, context);
  const columns = open.map((target) => [target, rankColumns(target, context, hasAny)] as const);
  const items = itemsOf(lineUp(undefined, rows, new Map(columns), context), 1, context).map(({ row, choices }, at) => ({
    row,
    choices: new Map(
      targets.map((target): [Target, Choice] => [
        target,
        choices.get(target) ?? pointed[at]?.get(target) ?? { reason: 'ABSENT' },
      ]),
    ),
  }));
  const isHeader = ({ choices }: Item) => {
    const read = [...choices.values()].flatMap((choice) => choice.candidate ?? choice.closest ?? []);
    return read.length > 0 && read.every((candidate) => isHeaderOrLabel(candidate, false, context));
  };
  return withoutNonItems(
    items.filter((item) => !isHeader(item)),
    context,
  );
}

function pointedAt(target: Target, node: Element, context: PageContext): Choice | undefined {
  const { field } = target;
  if (field.clues) return chooseTaught(target, node, [], [], context);
  const found = addressed(field, node, context);
  const candidate = found.find(({ value }) => value !== null);
  return candidate ? { candidate, confidence: UNRANKED } : found[0] && choose([], found);
}

function rowsOfNodes(nodes: Element[], context: PageContext): Row[] {
  const parts = partsOf(context);
  let cursor = 0;
  return nodes.map((node) => {
    // An element that prints nothing may still hold what a path points at.
    const wrapper = parts.of(node) ?? {
      ...(parts.all[0] as NonNullable<Row['wrapper']>),
      node,
      from: cursor,
      to: cursor,
    };
    cursor = wrapper.to;
    return { from: wrapper.from, end: wrapper.to, to: wrapper.to, wrapper, anchor: undefined };
  });
}

function areaOf(node: Element, context: PageContext): RecordArea {
  const parts = partsOf(context);
  const { from = 0, to = 0 } = parts.of(node) ?? {};
  return {
    from: node,
    boxes: to > from ? { start: parts.boxAt(from).index, end: parts.boxAt(to - 1).index + 1 } : { start: 0, end: 0 },
  };
}

/** A list inside each item is read over the whole page, and its items then go to the rows that hold them. */
function shareOut(
  list: RecordField,
  via: string[],
  outer: PlacedItem[],
  hasNodes: boolean,
  position: Position,
  context: PageContext,
): void {
  const isAddressed = hasNodes && list.css.length + list.path.length > 0;
  const rows = outer.map(({ row }) => row as Row);
  const inner = outer.map(({ row }): PlacedItem[] =>
    isAddressed && row?.wrapper ? readList(list.fields, list, row.wrapper.node, position, context) : [],
  );
  for (const item of isAddressed ? [] : readList(list.fields, list, context.page.document, position, context)) {
    const span = choicesIn(item.choices).find(({ candidate }) => candidate?.spans[0])?.candidate?.spans[0];
    const at = span ? partsOf(context).positionOf(span) : (item.row?.from ?? -1);
    if (at < (rows[rowAt(rows, at)]?.to ?? -1)) inner[rowAt(rows, at)]?.push(item);
  }
  for (const [at, { choices }] of outer.entries())
    holderAt(via, choices).set(
      list.name,
      (inner[at] ?? []).map((item) => item.choices),
    );
}

/** The lists of a record, and of the single records inside it. */
export function listsIn(
  fields: Field[],
  prefix: string,
  via: string[],
): { list: RecordField; path: string; via: string[] }[] {
  return fields.filter(isOnPage).flatMap((field) => {
    if (field.kind === 'value') return [];
    const path = prefix + field.name;
    return field.list ? { list: field, path, via } : listsIn(field.fields, `${path}.`, [...via, field.name]);
  });
}

export function holderAt(via: string[], choices: Choices): Choices {
  return via.reduce((holder, name) => {
    if (!(holder.get(name) instanceof Map)) holder.set(name, new Map());
    return holder.get(name) as Choices;
  }, choices);
}

/** Puts each target's choice in its place in a record. */
function fill(
  choices: Choices,
  chosen: Map<Target, Choice>,
  isInRecord: (span: Span) => boolean,
  context: PageContext,
): Choices {
  for (const [{ via, field }, choice] of chosen) holderAt(via, choices).set(field.name, choice);
  for (const { via, field, siblings } of chosen.keys())
    if (field === siblings[0] && siblings.some(({ near }) => near))
      addNearValues(siblings, holderAt(via, choices), isInRecord, context);
  return choices;
}

/** See `OtherFields.listed`. */
function boxesOf(items: PlacedItem[], context: PageContext): Uint8Array | undefined {
  if (items.length === 0) return undefined;
  const listed = new Uint8Array(context.page.boxes.length);
  for (const { row } of items)
    if (row)
      listed.fill(1, partsOf(context).boxAt(row.from).index, partsOf(context).boxAt(Math.ceil(row.to) - 1).index + 1);
  for (const { candidate } of items.flatMap(({ choices }) => choicesIn(choices)))
    for (const { box } of candidate?.spans ?? []) listed[box.index] = 2;
  return listed;
}

const isGiven = (choices: Choices, name: string) => choicesIn(choices.get(name)).some(({ candidate }) => candidate);

function isComplete(fields: Field[], choices: Choices): boolean {
  const onPage = fields.filter(isOnPage);
  return (
    onPage.some(({ name }) => isGiven(choices, name)) &&
    onPage.every(({ name, required }) => !required || isGiven(choices, name))
  );
}

/** A heading alone is no list of one, and nor is a field that a record beside the list has too. */
function tellsOfList(fields: Field[], only: Choices, { type }: PageContext): boolean {
  const beside = type.fields.flatMap((other) =>
    other.kind === 'record' && !other.list && type.fields !== fields ? other.fields : [],
  );
  const telling = fields
    .filter(isOnPage)
    .filter(
      (field) =>
        field.kind === 'record' ||
        !(
          field.heading ||
          field.is === 'Url' ||
          field.is === 'Image' ||
          beside.some(({ name }) => name === field.name)
        ),
    );
  return telling.length > 0
    ? telling.some(({ name }) => isGiven(only, name))
    : fields.filter(isOnPage).every(({ name }) => isGiven(only, name));
}
