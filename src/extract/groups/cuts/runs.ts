import { type Block, blocksIn } from '../../labels/blocks.js';
import { stretchOf, within } from '../scope.js';
import type { Want } from '../worth.js';
import { append, type Cutter, isFilled, type Piece, shapeOf } from './cut.js';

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
    const blocks = blocksIn(group, context).filter(isFilled);
    if (blocks.length < 3) return [];
    const steps = blocks.map((block) => ({ ...block, shape: shapeOf(block), wants: wantsIn(block, wants) }));
    const ways = [...byShape(steps), ...byField(steps), byReturn(steps)];
    return [...new Map(ways.map((starts) => [starts.join(), starts])).values()]
      .filter((starts) => starts.length > 1 && starts.length < steps.length)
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

function wantsIn(block: Block, wants: Want[]): Want[] {
  const scope = { stretches: [stretchOf(block)] };
  return wants.filter((want) => !want.inner && within(want.openings, scope).length > 0);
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

/** A record ends where a field that it has no more room for comes again, which holds even when its first field is missing. */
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

function runsFrom(starts: number[], steps: Step[]): Piece[] {
  const ends = [...starts.slice(1), endOfLast(starts, steps)];
  return starts.map((start, index) => {
    const [first, last] = [steps[start], steps[(ends[index] as number) - 1]] as [Step, Step];
    return { stretches: [stretchOf({ start: first.start, end: last.end })], shape: first.shape };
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
