import type { Field, RecordField } from '../../definition/model.js';
import type { Box, Group, Rect } from '../../page/page.js';
import type { Span } from '../candidate.js';
import { type Context, isOnPage } from '../context.js';
import { twinning as weights } from '../weights.js';
import { partsOf } from './cuts/columns.js';
import { recordLabels } from './marks.js';
import { peerCover } from './offers.js';
import { boxIndexAt, firstFrom, hullOf, type Mark, narrowedBy, placeOf, type Scope, scaled, within } from './scope.js';

/** One place where the page names one of several twin records. */
interface Sign {
  twin: RecordField;
  span: Span;
  place: number;
}

/** The single records among `fields` that look for the same labels as `record`, itself included, in order. */
export function twinsOf(record: RecordField, fields: Field[]): RecordField[] {
  const labelsOf = (field: RecordField) =>
    field.fields.filter(isOnPage).flatMap(({ name, labels }) => [name, ...labels]);
  const own = new Set(labelsOf(record));
  return fields
    .filter(isOnPage)
    .filter((other) => other.kind === 'record')
    .filter((other) => other === record || (!other.list && labelsOf(other).some((label) => own.has(label))));
}

/** The scope of one of several twins, such as sender and recipient: it keeps the values that its own label governs. */
export function twinScope(record: RecordField, twins: RecordField[], scope: Scope, context: Context): Scope {
  const signs = signsOf(twins, scope, context);
  return narrowedBy(scope, (marks) => {
    const owners = marks.map((mark) => ownerOf(mark, signs, context));
    const places = placesInOrder(marks);
    const isShared = new Set(owners.filter((_, index) => places.includes(marks[index]?.place ?? -1))).size === 1;
    const isSpoken = marks.some((mark) => inCaption(mark, signs));
    if (places.length === twins.length && isShared && !isSpoken && (!owners[0] || !isParted(signs, twins, marks))) {
      return marks
        .filter(({ place }) => place === places[twins.indexOf(record)])
        .map((mark) => scaled(mark, weights.byOrder));
    }
    return marks.filter((_, index) => owners[index] === record);
  });
}

/** The places of the firmest marks. With no label to part them, one for each twin is read in the twins' order. */
function placesInOrder(marks: Mark[]): number[] {
  const best = marks.reduce((most, { score }) => Math.max(most, score), 0);
  const firm = marks.filter(({ score }) => score >= best * weights.sameTier);
  const isRepeat = (mark: Mark, index: number) =>
    firm[index - 1]?.span.box === mark.span.box && !mark.label && firm[index - 1]?.value === mark.value;
  return [...new Set(firm.filter((mark, index) => !isRepeat(mark, index)).map(({ place }) => place))];
}

/** Whether the twins' labels head separate stretches of the page, and do not stand together over all of the values. */
function isParted(signs: Sign[], twins: RecordField[], marks: Mark[]): boolean {
  const firsts = twins.flatMap((twin) => signs.find((sign) => sign.twin === twin) ?? []);
  if (firsts.length < twins.length) return false;
  const boxes = firsts.map(({ span }) => span.box.index);
  const first = marks[0]?.span.box.index ?? 0;
  return Math.max(...boxes) - Math.min(...boxes) > weights.together && Math.min(...boxes) <= first;
}

/** The twins' labels in a scope; or for an item of a list that has none, those in the list's header. */
function signsOf(twins: RecordField[], scope: Scope, context: Context): Sign[] {
  const signsBy = (select: (twin: RecordField) => { words: Span; place: number; score: number }[]) =>
    twins
      .flatMap((twin) => {
        const labels = select(twin);
        const best = labels.reduce((most, { score }) => Math.max(most, score), 0);
        return labels
          .filter(({ score }) => score >= best * weights.weakSign)
          .map(({ words, place }) => ({ twin, span: words, place }));
      })
      .sort((a, b) => a.place - b.place);
  const inside = signsBy((twin) => within(recordLabels(twin, context), scope));
  const { peers } = scope;
  if (new Set(inside.map(({ twin }) => twin)).size === twins.length || !peers) return inside;
  const { from, to } = hullOf(scope);
  const headers = signsBy((twin) => {
    const labels = recordLabels(twin, context);
    const last = firstFrom(labels, to);
    const first = scope.stretches.length > 1 ? Math.min(last, firstFrom(labels, from)) : last;
    return labels
      .slice(Math.max(0, first - weights.headerLabels), last)
      .filter(({ place }) => !peerCover(peers, context)(place));
  });
  return [...inside, ...headers].sort((a, b) => a.place - b.place);
}

function ownerOf(mark: Mark, signs: Sign[], context: Context): RecordField | undefined {
  const spoken = inCaption(mark, signs);
  if (spoken) return spoken.twin;
  const near = nearestSigns(mark.span.box, signs);
  const before = near.filter(({ place }) => place < mark.place);
  const last = before.at(-1);
  const rival = last && near.findLast(({ twin, span }) => twin !== last.twin && isBeside(span.box, last.span.box));
  if (last && rival && last.span.box !== mark.span.box)
    return [last, rival].find((sign, index, both) => isUnder(mark.span.box, sign, both[1 - index] as Sign, context))
      ?.twin;
  if (last) return last.twin;
  const [only, ...others] = new Set(near.map(({ twin }) => twin));
  return others.length === 0 && near.length < signs.length ? only : undefined;
}

/** "Sender's phone" names the twin and the field in one caption. */
function inCaption({ label }: Mark, signs: Sign[]): Sign | undefined {
  const caption = label?.span;
  if (!caption) return undefined;
  const from = placeOf(caption);
  return signs.find(
    ({ span, place }) =>
      place + span.end - span.start >= from - 1 &&
      place <= from + caption.end - caption.start + 1 &&
      boxIndexAt(place) === caption.box.index,
  );
}

/** The signs in the smallest group around a box that has any. */
function nearestSigns(box: Box, signs: Sign[]): Sign[] {
  for (let group: Group | undefined = box.group; group; group = group.parent) {
    const { start, end } = group;
    const inside = signs.filter(({ span }) => span.box.index >= start && span.box.index < end);
    if (inside.length > 0) return inside;
  }
  return [];
}

/** Whether two labels head neighbouring columns. */
function isBeside(a: Box, b: Box): boolean {
  if (a === b) return false;
  const { row, cells } = rowOf(a, b);
  const [left, right] = cells.map((cell) => cell.rect) as [Rect, Rect];
  return (
    (row.horizontal && left.x !== right.x) ||
    (cells.every((cell) => 'start' in cell && cell.end - cell.start === 1) && Math.abs(a.index - b.index) <= 2)
  );
}

function isUnder(box: Box, sign: Sign, rival: Sign, context: Context): boolean {
  const { row, cells } = rowOf(sign.span.box, rival.span.box);
  const [own] = cells;
  const column = 'cell' in own ? own.cell : undefined;
  for (let group: Group | undefined = box.group; group && column; group = group.parent) {
    if (group.cell?.table === column.table)
      return (
        group.cell.column >= column.column &&
        group.cell.column + group.cell.columnSpan <= column.column + column.columnSpan
      );
  }
  const parts = partsOf(row, context);
  const indexOf = (blocks: typeof parts, { index }: Box) =>
    blocks.findIndex(({ start, end }) => start <= index && index < end);
  for (
    let group: Group | undefined = box.group;
    group && group !== row && group.depth >= row.depth - 1;
    group = group.parent
  ) {
    const others = partsOf(group, context);
    if (others.length === parts.length && group.depth <= row.depth)
      return indexOf(others, box) === indexOf(parts, sign.span.box);
  }
  return row.horizontal && box.rect.x >= own.rect.x && box.rect.x < own.rect.x + own.rect.width;
}

/** The smallest group around two boxes, and its part that holds each. */
function rowOf(a: Box, b: Box): { row: Group; cells: [Group | Box, Group | Box] } {
  let row = a.group;
  while (row.parent && (b.index < row.start || b.index >= row.end)) row = row.parent;
  const cellOf = (box: Box) => {
    let cell: Group | undefined = box.group;
    while (cell && cell.parent !== row) cell = cell.parent;
    return cell ?? box;
  };
  return { row, cells: [cellOf(a), cellOf(b)] };
}
