import type { Element } from 'domhandler';
import type { Box, Group, Page } from '../../page/page.js';
import { firstWhere } from '../../support/search.js';
import type { Candidate, Span } from '../candidate.js';

/** From one place in reading order up to another. A place is a box and an offset in it, as one number. */
export interface Stretch {
  from: number;
  to: number;
}

export interface Placed {
  place: number;
}

/** A candidate that is printed on the page, with the place where its value starts. */
export interface Mark extends Candidate, Placed {
  span: Span;
  /** Its label is its record's, and not its own. */
  isLed?: boolean;
}

/** The part of a page that one record is read from. */
export interface Scope {
  /** In reading order. A table's column has one for each cell. */
  stretches: Stretch[];
  /** Drops or marks down those of a field's marks that a neighbouring record has a better claim to. */
  narrow?(marks: Mark[]): Mark[];
  /** The items of the list that this record is in, or is inside an item of. */
  peers?: Scope[];
  /** Where the fields' own `path` and `css` start, when a selector chose the item. */
  node?: Element;
}

/** More characters than any box holds. */
const STRIDE = 2 ** 28;

export const placeOf = ({ box, start }: Span): number => box.index * STRIDE + start;

/** The stretch of a group, or of any other run of whole boxes. */
export const stretchOf = ({ start, end }: Pick<Group, 'start' | 'end'>): Stretch => ({
  from: start * STRIDE,
  to: end * STRIDE,
});

export const boxIndexAt = (place: number): number => Math.floor(place / STRIDE);

/** From the start of a scope to its end, with whatever lies between its stretches. */
export function hullOf({ stretches }: Scope): Stretch {
  return { from: stretches[0]?.from ?? 0, to: stretches.at(-1)?.to ?? 0 };
}

export function boxCountOf({ stretches }: Scope): number {
  return stretches.reduce((sum, { from, to }) => sum + boxIndexAt(to - 1) + 1 - boxIndexAt(from), 0);
}

export function holds({ stretches }: Scope, place: number): boolean {
  return stretches.some(({ from, to }) => from <= place && place < to);
}

/** Each box's share of a scope, in reading order. */
export function spansIn({ stretches }: Scope, boxes: Box[]): Span[] {
  return stretches.flatMap(({ from, to }) =>
    boxes.slice(boxIndexAt(from), boxIndexAt(to - 1) + 1).map((box) => {
      const origin = box.index * STRIDE;
      return { box, start: Math.max(0, from - origin), end: Math.min(box.text.length, to - origin) };
    }),
  );
}

/** The candidates that are printed on the page, in reading order. */
export function toMarks(candidates: readonly Candidate[]): Mark[] {
  const marks: Mark[] = [];
  for (const candidate of candidates) {
    const span = candidate.spans[0] ?? candidate.label?.span;
    if (span) marks.push({ ...candidate, span, place: placeOf(span) });
  }
  return marks.sort(byPlace);
}

export const byPlace = (a: Placed, b: Placed): number => a.place - b.place;

export function scaled<T extends Candidate>(candidate: T, factor: number): T {
  return factor === 1 ? candidate : { ...candidate, score: candidate.score * factor };
}

/** Those of a list in reading order that lie in a scope. */
export function within<T extends Placed>(sorted: readonly T[], { stretches }: Scope): T[] {
  const found: T[] = [];
  for (const { from, to } of stretches) {
    for (let index = firstFrom(sorted, from); (sorted[index]?.place ?? to) < to; index++)
      found.push(sorted[index] as T);
  }
  return found;
}

/** The index of the first entry that is at or after a place. */
export function firstFrom(sorted: readonly Placed[], place: number): number {
  return firstWhere(sorted.length, (at) => (sorted[at] as Placed).place >= place);
}

/** Finds which of many scopes holds a place, without looking at each of them. */
export function finderOf(scopes: Scope[]): (place: number) => Scope | undefined {
  const parts = scopes
    .flatMap((scope) => scope.stretches.map(({ from, to }) => ({ place: from, to, scope })))
    .sort(byPlace);
  return (place) => {
    const part = parts[firstFrom(parts, place + 1) - 1];
    return part && place < part.to ? part.scope : undefined;
  };
}

/** The groups that lie wholly in a scope, parents first. */
export function groupsIn({ stretches }: Scope, { boxes }: Page): Group[] {
  const groups: Group[] = [];
  for (const { from, to } of stretches) {
    const [start, end] = [Math.ceil(from / STRIDE), boxIndexAt(to)];
    let around = boxes[start]?.group;
    while (around?.parent && around.end < end) around = around.parent;
    const visit = (group: Group) => {
      if (group.start >= end || group.end <= start) return;
      if (group.start >= start && group.end <= end) groups.push(group);
      const { children } = group;
      for (let index = childAt(children, start); (children[index]?.start ?? end) < end; index++)
        visit(children[index] as Group);
    };
    if (around) visit(around);
  }
  return groups;
}

/** The index of the first child that ends after a box. */
function childAt(children: Group[], box: number): number {
  return firstWhere(children.length, (at) => (children[at] as Group).end > box);
}

export const narrowed = (marks: Mark[], { narrow }: Scope): Mark[] => narrow?.(marks) ?? marks;

/** A scope that also narrows its marks in another way. */
export function narrowedBy(scope: Scope, narrow: (marks: Mark[]) => Mark[]): Scope {
  return { ...scope, narrow: (marks) => narrow(narrowed(marks, scope)) };
}
