import type { RecordField } from '../../definition/model.js';
import type { Box, Group } from '../../page/page.js';
import { type Context, oncePer } from '../context.js';
import { type Block, blockOf, gridOf, outerBlock, siblingOf } from '../labels/blocks.js';
import { runAt } from '../span.js';
import { gathering as weights } from '../weights/groups.js';
import { append } from './append.js';
import { shapeOf } from './cuts/cut.js';
import { recordLabels } from './marks.js';
import { isFilled } from './rows.js';
import {
  boxCountOf,
  boxIndexAt,
  byPlace,
  holds,
  hullOf,
  type Mark,
  narrowed,
  narrowedBy,
  placeOf,
  type Scope,
  scaled,
  stretchOf,
  within,
} from './scope.js';
import { slotOf } from './slots.js';
import { type Want, type Worth, wantsOf, worthOf } from './worth.js';

/** The scope of a single nested record. Its fields gather in one place, and values from elsewhere count for less. */
export function gatheredScope(record: RecordField, scope: Scope, context: Context): Scope {
  const home = homeOf(record, scope, context);
  if (!home) return narrowedBy(scope, (marks) => marks.filter(({ label }) => label));
  return narrowedBy(scope, (marks) =>
    withoutSeries(
      firstRowFirst(marks, home)
        .map((mark) => scaled(mark, closeness(mark, home)))
        .filter(({ score }) => score > 0),
    ),
  );
}

/** Whether a record's label stands just before a scope or at its start, or is the author's name for it. */
export function isIntroduced(record: RecordField, scope: Scope, context: Context): boolean {
  const start = boxIndexAt(hullOf(scope).from);
  const opening = stretchOf({ start: start - (record.list ? weights.listLabelReach : 1), end: start + 2 });
  if (within(recordLabels(record, context), { stretches: [opening] }).length > 0) return true;
  const end = boxIndexAt(hullOf(scope).to);
  let group = context.page.boxes[start]?.group;
  while (group?.parent && group.end < end) group = group.parent;
  const words = hintPattern(record, context);
  return [group, ...(record.list ? [group?.parent, group?.parent?.parent] : [])].some(
    (around) => around && words.test(around.hints),
  );
}

const hintPattern = oncePer(({ labels, name }: RecordField) => {
  const words = [name, ...labels].filter((label) => /^[a-z ]{3,}$/i.test(label));
  return new RegExp(`(?:^| )(?:${[...words, '\\0'].join('|')})(?: |$)`, 'i');
});

/** The place that holds most of the record in the least room, with a preference for one that its label introduces. */
function homeOf(record: RecordField, scope: Scope, context: Context): Scope | undefined {
  const wants = withMarks(wantsOf(record.fields, context), (marks) => narrowed(within(marks, scope), scope));
  const firstRows = withMarks(wants, (marks) => firstRowFirst(marks));
  const sections = within(recordLabels(record, context), scope).flatMap(({ span }) => sectionsOf(span.box, context));
  let best: { home: Scope; score: number } | undefined;
  for (const home of [...sections, ...groupsAround(wants, scope)]) {
    const size = boxCountOf(home);
    const introduced = sections.includes(home) || isIntroduced(record, home, context);
    const worth = worthOf(home, introduced ? wants : firstRows);
    if (!introduced && !scope.peers && !isTelling(worth, home)) continue;
    const score =
      ((worth.named + (worth.total - worth.named) * weights.bareShare) *
        earliness(home) *
        (introduced ? weights.introduced : 1)) /
      (size + weights.leastSize) ** weights.compact;
    if (score > (best?.score ?? 0)) best = { home, score };
  }
  return best?.home;
}

/** A page says what it is about before it lists other things. */
function earliness(home: Scope): number {
  return 1 / (1 + boxIndexAt(hullOf(home).from) / weights.halfWayDown);
}

/** One plain value with no label does not make a record. */
function isTelling({ named, met }: Worth, home: Scope): boolean {
  const isLarge = ({ span }: Mark) => runAt(span.box, span.start).size >= weights.largePrint;
  return named > 0 || met.length > 1 || met.some(({ bare }) => within(bare, home).some(isLarge));
}

function withMarks(wants: Want[], change: (marks: Mark[]) => Mark[]): Want[] {
  return wants.map((want) => ({ ...want, named: change(want.named), bare: change(want.bare) }));
}

function groupsAround(wants: Want[], scope: Scope): Scope[] {
  const { from, to } = hullOf(scope);
  const isInside = (group: Group) => stretchOf(group).from >= from && stretchOf(group).to <= to;
  const groups = new Set<Group>();
  for (const { span } of wants.flatMap(({ named, bare }) => [...named, ...bare])) {
    for (
      let group: Group | undefined = span.box.group;
      group && !groups.has(group) && isInside(group);
      group = group.parent
    ) {
      groups.add(group);
    }
  }
  return [...[...groups].map((group) => ({ stretches: [stretchOf(group)] })), { stretches: scope.stretches }];
}

/** What a caption may govern: the blocks after it up to the next of its rank, and in a table the column below it. */
function sectionsOf(caption: Box, context: Context): Scope[] {
  const own = blockOf(caption, context);
  const block = siblingOf(own, 1, context) ? own : (outerBlock(own, context) ?? own);
  const closes = (other: Block) =>
    other.first?.level
      ? other.first.level <= (caption.level || 6)
      : shapeOf(other) === shapeOf(block) &&
        isFilled(other) &&
        !/[\d:]/.test(other.first?.text ?? '') &&
        (caption.runs[0]?.weight ?? 0) >= 600;
  let last = block;
  for (
    let next = siblingOf(last, 1, context);
    next && !closes(next) && next.position - block.position < weights.longestSection;
    next = siblingOf(next, 1, context)
  )
    last = next;
  const sections = [[{ start: caption.index, end: last.end }]];
  const cell = own.group?.cell;
  if (cell?.row === 0)
    sections.push([...new Set(gridOf(cell.table, context).flatMap((row) => row[cell.column] ?? []))].filter(isFilled));
  return sections.map((blocks) => ({ stretches: blocks.map(stretchOf) }));
}

/** A label is believed anywhere, and a value with none only beside the rest of the record. */
function closeness(mark: Mark, home: Scope): number {
  if (holds(home, mark.place)) return 1;
  const { from, to } = hullOf(home);
  const distance = Math.max(0, boxIndexAt(from) - mark.span.box.index, mark.span.box.index - boxIndexAt(to) + 1);
  if (!mark.label) return distance <= weights.bareReach ? weights.bareBeside : 0;
  return weights.far + (weights.beside - weights.far) * (weights.halfDistance / (weights.halfDistance + distance));
}

/** Where one record is wanted and a header heads many cells, the one in the record's home, or else the first, is the likeliest. */
function firstRowFirst(marks: Mark[], home?: Scope): Mark[] {
  const columns = new Map<number, Mark[]>();
  for (const mark of marks) append(columns, mark.label?.span ? placeOf(mark.label.span) : -mark.place, mark);
  return [...columns.values()]
    .flatMap((column) => {
      const own = home ? column.filter(({ place }) => holds(home, place)) : [];
      const { group } = (own[0] ?? (column[0] as Mark)).span.box;
      const isSeries = column.length >= weights.series && own.length !== 1;
      return column.map((mark) =>
        scaled(mark, mark.span.box.group !== group ? weights.laterRow : isSeries ? weights.firstOfSeries : 1),
      );
    })
    .sort(byPlace);
}

/** Many values with no label, all set alike, are a table of their own and not one record's fact. */
function withoutSeries(marks: Mark[]): Mark[] {
  const bySlot = new Map<string, Mark[]>();
  for (const mark of marks) if (!mark.label) append(bySlot, slotOf(mark.span), mark);
  const isSeries = (own: Mark[] = []) => new Set(own.map(({ span }) => span.box.group)).size >= weights.series;
  const series = new Set([...bySlot.values()].filter(isSeries).flat());
  return marks.filter((mark) => !series.has(mark));
}
