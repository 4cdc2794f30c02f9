// The one detector of repetition. A slot is a place that repeats down a page: the parts that one selector would find.
import { append } from '../../support/lists.js';
import { once, type PageContext } from '../context.js';
import { type Part, type PartTree, partsOf } from './parts.js';

export interface Slot {
  /** In reading order. None holds another. */
  members: Part[];
  /** The last step of the way to them: every child with one tag, those of one `look`, the `nth`, or each one's `next` sibling. */
  step: 'tag' | 'look' | 'nth' | 'next';
  /** How many parts of that tag the step chose them from. */
  among: number;
}

/** Each part of a page is in about this many slots at most, which keeps the search linear. */
const EFFORT = 60;
const MOST_NTH = 8;
const MOST_CELLS = 40;
const MOST_CLASSES = 3;
const LONGEST_RUN = 6;

/** Every slot on the page, those of outer parts first. */
export const slotsOf = once((context: PageContext): Slot[] => new Search(partsOf(context)).slots);

/** The indexes of the few members that are looked at to judge a slot. The first is the likeliest to be a header, or otherwise odd. */
export function sampleIndexes(count: number): number[] {
  return count <= 4 ? [0, 1, 2, 3].slice(0, count) : [1, count >> 1, Math.min((count * 3) >> 2, count - 2), count - 1];
}

class Search {
  readonly slots: Slot[] = [];
  readonly #seen = new Set<number>();
  readonly #lines = new Map<Part, Part[]>();
  readonly #next = new Map<Part, Part>();
  /** For each slot, how many steps to a next sibling led to it. */
  readonly #runs: number[] = [];
  #effort: number;

  constructor(private readonly parts: PartTree) {
    this.#effort = parts.all.length * EFFORT;
    const byLook = new Map<string, Part[]>();
    for (const part of parts.all) {
      for (let at = 1; at < part.children.length; at++)
        this.#next.set(part.children[at - 1] as Part, part.children[at] as Part);
      if (part.children.length > 1 || part.tag === 'pre') this.#enter([part]);
      const isNamed = part.classes.length > 0 || /^(?:h\d|time|article|li|blockquote)$/.test(part.tag);
      const last = isNamed ? byLook.get(part.look)?.at(-1) : undefined;
      if (isNamed && (!last || last.to <= part.from)) append(byLook, part.look, part);
    }
    for (const alike of byLook.values()) this.#add(alike, 'look', alike.length);
    for (let at = 0; at < this.slots.length && this.#effort > 0; at++) {
      const { members } = this.slots[at] as Slot;
      this.#enter(members);
      this.#follow(members, this.#runs[at] as number);
    }
  }

  #add(members: Part[], step: Slot['step'], among: number, run = 0): void {
    if (members.length < 2) return;
    let key = members.length;
    for (const { id } of members) key = (key * 1_000_003 + id) % 8_999_999_993;
    if (this.#seen.has(key)) return;
    this.#seen.add(key);
    this.#effort -= members.length;
    this.slots.push({ members, step, among });
    this.#runs.push(run);
  }

  /** The slots among the children of some parents. */
  #enter(parents: Part[]): void {
    const byTag = new Map<string, Part[]>();
    for (const parent of parents) {
      if (parent.tag[0] === '#') continue;
      for (const child of parent.children) append(byTag, child.tag, child);
      if (parent.children.length > 1) for (const line of this.#linesOf(parent)) append(byTag, line.tag, line);
    }
    for (const all of byTag.values()) {
      if (all.length < 2) continue;
      for (const [at, alike] of [all, ...alikeAmong(all)].entries()) {
        this.#add(alike, at === 0 ? 'tag' : 'look', all.length);
        if (parents.length > 1 || alike[0]?.cell)
          for (const nth of byPosition(alike, parents.length)) this.#add(nth, 'nth', all.length);
      }
    }
  }

  /** With no wrapper, a record's parts follow each other. */
  #follow(members: Part[], run: number): void {
    const [first, second] = members as [Part, Part];
    const isSpaced = first.parent === second.parent && this.#next.get(first) !== second;
    if (run >= LONGEST_RUN || !isSpaced) return;
    const byTag = new Map<string, Part[]>();
    for (const [at, member] of members.entries()) {
      const next = this.#next.get(member);
      if (next && next !== members[at + 1]) append(byTag, next.tag, next);
    }
    for (const alike of byTag.values())
      if (alike.length * 2 > members.length) this.#add(alike, 'next', members.length, run + 1);
  }

  #linesOf(part: Part): Part[] {
    const lines = this.#lines.get(part) ?? this.parts.linesOf(part);
    this.#lines.set(part, lines);
    return lines;
  }
}

/** Those of some parts that have one look, one class, or the same tags inside. */
function alikeAmong(all: Part[]): Part[][] {
  const [first] = all as [Part];
  const groups = new Map<string, Part[]>();
  const byClass = new Map<string, Part[]>();
  if (all.some(({ look }) => look !== first.look)) {
    for (const part of all) {
      append(groups, part.look, part);
      for (const name of part.classes) append(byClass, name, part);
    }
  }
  if (all.length > 3 && all.some((part) => !isBuiltLike(part, first)))
    for (const part of all)
      append(groups, `${part.look} ${part.tag === 'tr' ? part.children.length : part.children[0]?.tag}`, part);
  const shared = [...byClass.values()]
    .filter(({ length }) => length > 1 && length < all.length)
    .sort((a, b) => b.length - a.length);
  return [...groups.values(), ...shared.slice(0, MOST_CLASSES)].filter(
    ({ length }) => length > 1 && length < all.length,
  );
}

const isBuiltLike = (a: Part, b: Part) =>
  a.tag === 'tr' ? a.children.length === b.children.length : a.children[0]?.tag === b.children[0]?.tag;

/** The first child of each parent, the second, and so on, and the last. Cells go by their column, and lines of columns by their row too. */
function byPosition(parts: Part[], parents: number): Part[][] {
  const groups = new Map<number, Part[]>();
  const last: Part[] = [];
  let rank = 0;
  for (const [at, part] of parts.entries()) {
    const { cell, parent, tag } = part;
    rank = parts[at - 1]?.parent === parent ? rank + 1 : 0;
    if (cell && tag === '#line') append(groups, -1 - cell.row, part);
    if (cell ? cell.column < MOST_CELLS : rank < MOST_NTH) append(groups, cell?.column ?? rank, part);
    if (parts[at + 1]?.parent !== parent) last.push(part);
  }
  // The nth rows of two long tables are nothing alike.
  return parts.length > last.length * MOST_CELLS && parents > 1 ? [] : [...groups.values(), last];
}
