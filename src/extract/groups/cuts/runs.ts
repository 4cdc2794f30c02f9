import type { Group } from '../../../page/page.js';
import type { Context } from '../../context.js';
import { type Block, blocksIn } from '../../labels/blocks.js';
import { listing as weights } from '../../weights/groups.js';
import { append } from '../append.js';
import { isFilled } from '../rows.js';
import { stretchOf, within } from '../scope.js';
import type { Want } from '../worth.js';
import { type Cutter, type Piece, shapeOf } from './cut.js';

/** A block, and the wants that start in it. */
interface Step extends Block {
  shape: string;
  wants: Want[];
}

/** The most kinds of block in one group that are each tried as the opening of a record. */
const MOST_OPENINGS = 8;

/** Records with no wrapper: runs of blocks, each opened by a block of one look, by one field, or by a field's return. */
export const runs: Cutter = (groups, wants, context) =>
  groups.flatMap((group) => {
    const steps = stepsIn(group, wants, context);
    if (steps.length < 3 || areRecordsAlready(steps)) return [];
    const ways = [byRule(steps), byOrder(steps), ...byShape(steps), ...byField(steps), byReturn(steps)].map((starts) =>
      withRules(starts, steps),
    );
    return [...new Map(ways.map((starts) => [starts.join(), starts])).values()]
      .filter(
        (starts) =>
          starts.length > 1 && starts.length < steps.length && isInPhase(starts, steps) && !joinsRecords(starts, steps),
      )
      .map((starts) => runsFrom(starts, steps));
  });

/** Several records on one line: "Mon 9 to 5; Tue 9 to 1". Each starts where one field comes round again. */
export const inLine: Cutter = (groups, wants, context) =>
  groups
    .flatMap((group) => blocksIn(group, context).filter((block) => !block.group))
    .flatMap((line) => {
      const stretch = stretchOf(line);
      return wants
        .map(({ openings }) => within(openings, { stretches: [stretch] }))
        .filter((openings) => openings.length > 1)
        .map((openings) =>
          openings.map(({ place }, at) => ({
            stretches: [{ from: place, to: openings[at + 1]?.place ?? stretch.to }],
            shape: 'in line',
          })),
        );
    });

function stepsIn(group: Group, wants: Want[], context: Context): Step[] {
  const blocks = blocksIn(group, context);
  if (blocks.length < 3) return [];
  const present = wants.filter(
    (want) => !want.inner && within(want.openings, { stretches: [stretchOf(group)] }).length > 0,
  );
  return blocks.filter(isFilled).map((block) => {
    const scope = { stretches: [stretchOf(block)] };
    const own = present.filter(({ openings }) => within(openings, scope).length > 0);
    return { ...block, shape: shapeOf(block), wants: own };
  });
}

/** Blocks are not joined when one holds all that they hold together, or when most have a heading and a value of their own. */
function areRecordsAlready(steps: Step[]): boolean {
  const all = new Set(steps.flatMap(({ wants }) => wants));
  const isSingle = ({ room }: Want) => room === 1;
  const isWhole = ({ wants }: Step) => all.size > 1 && wants.length === all.size && wants.every(isSingle);
  const isBetween = ({ wants }: Step, index: number) => wants.length === 0 && index > 0 && index < steps.length - 1;
  if (steps.some(isWhole) && !steps.some(isBetween)) return true;
  const standsAlone = ({ wants }: Step) =>
    wants.some((want) => want.field.heading && isSingle(want)) && wants.some(({ field }) => !field.heading);
  return steps.filter(standsAlone).length * 2 > steps.length;
}

function byRule(steps: Step[]): number[] {
  const first = steps.findIndex(({ wants }) => wants.length > 0);
  return steps.flatMap((step, index) => (index === first || (index > first && step.first?.ruled) ? index : []));
}

function byShape(steps: Step[]): number[][] {
  const starts = new Map<string, number[]>();
  for (const [index, { shape }] of steps.entries()) append(starts, shape, index);
  return [...starts.values()].filter((list) => list.length > 1).slice(0, MOST_OPENINGS);
}

/** Where twin records each have the field, it may be every second one that opens a record. */
function byField(steps: Step[]): number[][] {
  const starts = new Map<Want, number[]>();
  for (const [index, { wants }] of steps.entries()) for (const want of wants) append(starts, want, index);
  return [...starts].flatMap(([{ room }, list]) => [list, list.filter((_, index) => index % room === 0)]);
}

/** A record ends where the fields' usual order starts over, which holds even when its first field is missing. */
function byOrder(steps: Step[]): number[] {
  const ranks = new Map([...new Set(steps.flatMap(({ wants }) => wants))].map((want, rank) => [want, rank]));
  let last = Infinity;
  return steps.flatMap(({ wants }, index) => {
    if (wants.length === 0) return [];
    const own = wants.map((want) => ranks.get(want) ?? 0);
    const startsOver = Math.min(...own) <= last;
    last = Math.max(...own);
    return startsOver ? index : [];
  });
}

/** A record ends where a field that it has no more room for comes again. */
function byReturn(steps: Step[]): number[] {
  const starts: number[] = [];
  const counts = new Map<Want, number>();
  const isFull = (want: Want) => (counts.get(want) ?? 0) >= want.room;
  for (const [index, { wants }] of steps.entries()) {
    if (wants.length > 0 && (starts.length === 0 || wants.some(isFull))) {
      starts.push(index);
      counts.clear();
    }
    for (const want of wants) counts.set(want, (counts.get(want) ?? 0) + 1);
  }
  return starts;
}

/** Where rules part most of the records, each rule starts one. */
function withRules(starts: number[], steps: Step[]): number[] {
  const ruled = steps.flatMap(({ first }, index) => (first?.ruled && index > (starts[0] ?? 0) ? index : []));
  const known = new Set(starts);
  const agree = ruled.filter((index) => known.has(index)).length * 2 >= ruled.length;
  return agree ? [...new Set([...starts, ...ruled])].sort((a, b) => a - b) : starts;
}

/** Runs that leave out a first value, and then find its like at the end of each run, pair each with the wrong record. */
function isInPhase([first = 0, second = 0]: number[], steps: Step[]): boolean {
  const [lead, last] = [steps[first - 1], steps[second - 1]];
  const shared = lead?.wants.filter((want) => last?.wants.includes(want)).length ?? 0;
  return shared < (lead?.shape === last?.shape ? 1 : 2);
}

/** A run that labels two of its fields twice is two records, however well they fill each other's gaps. */
function joinsRecords(starts: number[], steps: Step[]): boolean {
  const ends = [...starts.slice(1), endOfLast(starts, steps)];
  return starts.some((start, index) => {
    const counts = new Map<Want, number>();
    for (const want of steps.slice(start, ends[index]).flatMap(({ wants }) => wants))
      counts.set(want, (counts.get(want) ?? 0) + 1);
    return [...counts].filter(([{ named, room }, count]) => named.length > 1 && count > room).length > 1;
  });
}

function runsFrom(starts: number[], steps: Step[]): Piece[] {
  const ends = [...starts.slice(1), endOfLast(starts, steps)];
  const lead = steps[(starts[0] ?? 0) - 1];
  return starts.map((start, index) => {
    const run = steps.slice(start, ends[index]);
    // What stands just before the first run also stands before the others, and so is no part of the one that it follows.
    if (run.length > 1 && lead?.shape !== run[0]?.shape && lead?.shape === run.at(-1)?.shape) run.pop();
    const [first, last] = [run[0], run.at(-1)] as [Step, Step];
    return {
      stretches: [stretchOf({ start: first.start, end: last.end })],
      shape: first.shape,
      evident: weights.loose,
    };
  });
}

/** Nothing closes the last run, so it goes on only while it is like those before it, or brings a field that it lacks. */
function endOfLast(starts: number[], steps: Step[]): number {
  const last = starts.at(-1) ?? 0;
  const longest = starts.reduce((most, start, index) => Math.max(most, start - (starts[index - 1] ?? start)), 1);
  const shapes = new Set(steps.slice(starts[0], last).map(({ shape }) => shape));
  const seen = new Set(steps[last]?.wants);
  let [end, awaitsValue] = [last + 1, false];
  for (const [offset, { shape, wants, first }] of steps.slice(end, last + 2 * longest + 2).entries()) {
    const index = last + 1 + offset;
    if (!shapes.has(shape) && first?.level) break;
    const isNew = wants.some((want) => want.room > 1 || !seen.has(want));
    const goesOn =
      index === end && shapes.has(shape) && (index - last < longest || (awaitsValue && wants.length === 0));
    if (isNew || goesOn) end = index + 1;
    awaitsValue = isNew;
    for (const want of wants) seen.add(want);
  }
  return end;
}
