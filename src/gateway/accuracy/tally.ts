import { type MarkedThing, NO_MARK, RIGHT } from './marks.js';

/** A source starts as if it had been right this often, so that its first few marks move it only so far. */
export const ASSUMED = { accuracy: 0.8, marks: 3 };
/** Copies hardly ever differ, so one difference outweighs so many shared errors. */
const DIFFERENCE = 2;

/** Marks, and what is left of their weight at their age. */
export interface WeightedMarks extends MarkedThing {
  weight: number;
}

/** Weighted counts of the times that something held, and did not. */
interface Counts {
  yes: number;
  no: number;
}

const NOTHING: Counts = { yes: 0, no: 0 };

/** Adds up marks, by source, by field and by pair of sources. */
export class Tally {
  /** By source and path. The empty path stands for all fields. */
  readonly #right = new Map<string, Map<string, Counts>>();
  readonly #erring = new Map<string, WeightedMarks[]>();
  readonly #shared = new Map<string, Counts>();

  constructor(things: WeightedMarks[]) {
    for (const thing of things) {
      for (const [id, row] of Object.entries(thing.marks)) this.#count(id, row, thing);
    }
  }

  /** How often a source was right and wrong, on one field or on all. */
  right(id: string, path: string): Counts {
    return this.#right.get(id)?.get(path) ?? NOTHING;
  }

  /** Of the things on which either of two sources erred, on how many they shared an error, and on how many they differed. */
  sharedErrors(a: string, b: string): Counts {
    const pair = a < b ? a + b : b + a;
    let counts = this.#shared.get(pair);
    if (counts) return counts;
    counts = { yes: 0, no: 0 };
    for (const { marks, weight } of new Set([...(this.#erring.get(a) ?? []), ...(this.#erring.get(b) ?? [])])) {
      const [ours = '', theirs = ''] = [marks[a], marks[b]];
      let [shares, differs] = [false, false];
      for (let at = 0; at < Math.min(ours.length, theirs.length); at++) {
        if (ours[at] === NO_MARK || theirs[at] === NO_MARK) continue;
        if (ours[at] !== theirs[at]) differs = true;
        else if (ours[at] !== RIGHT) shares = true;
      }
      if (shares) counts.yes += weight;
      if (differs) counts.no += weight;
    }
    this.#shared.set(pair, counts);
    return counts;
  }

  #count(id: string, row: string, thing: WeightedMarks): void {
    const byPath = this.#right.get(id) ?? new Map<string, Counts>();
    this.#right.set(id, byPath);
    let erred = false;
    for (const [at, path] of thing.paths.entries()) {
      if (row[at] === NO_MARK) continue;
      erred ||= row[at] !== RIGHT;
      for (const key of [path, '']) {
        const counts = byPath.get(key) ?? { yes: 0, no: 0 };
        counts[row[at] === RIGHT ? 'yes' : 'no'] += thing.weight;
        byPath.set(key, counts);
      }
    }
    if (erred) this.#erring.set(id, [...(this.#erring.get(id) ?? []), thing]);
  }
}

/** What the sources of a type have earned. */
export class TrackRecord {
  /**
   * @param version equal for track records that hold the same marks
   * @param leftOut those of `all` that do not count here
   */
  constructor(
    readonly version: string,
    private readonly all: Tally,
    private readonly leftOut?: Tally,
  ) {}

  /** From 0 to 1, on one field or on all. It is null without marks. */
  accuracy(id: string, path = ''): number | null {
    const { yes, no } = this.#counts((tally) => tally.right(id, path));
    if (yes + no === 0) return null;
    return Math.round((1000 * (yes + ASSUMED.accuracy * ASSUMED.marks)) / (yes + no + ASSUMED.marks)) / 1000;
  }

  /** From 0 to 1: how surely two sources have their values from one place. Agreeing on what is right shows nothing. */
  copying(a: string, b: string): number {
    const { yes, no } = this.#counts((tally) => tally.sharedErrors(a, b));
    // Any two may share one error. A second makes it two chances in three, and a tenth all but sure.
    const repeated = Math.max(0, yes - 1);
    return repeated / (repeated + DIFFERENCE * no + 0.5);
  }

  #counts(read: (tally: Tally) => Counts): Counts {
    const all = read(this.all);
    if (!this.leftOut) return all;
    const own = read(this.leftOut);
    const rest = (key: keyof Counts) => (all[key] - own[key] > 1e-9 ? all[key] - own[key] : 0);
    return { yes: rest('yes'), no: rest('no') };
  }
}
