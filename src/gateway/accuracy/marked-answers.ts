// The marks that are kept for one type. Any two lists of them can be joined, so processes never undo each other's writes.
import { type MarkedThing, shortHash } from './marks.js';
import { Tally, TrackRecord, type WeightedMarks } from './tally.js';

/** Only the latest so many things are kept. */
const MOST_THINGS = 200;
const DAY = 86_400_000;
/** In days: a mark's weight halves in the first, and it is dropped after the second. */
const HALF_LIFE = 30;
const LIFE = 180;

/** The marks from the latest answer to one query. */
export interface MarkedAnswer {
  /** A hash of the query and its arguments. */
  asked: string;
  at: number;
  things: MarkedThing[];
}

export const dayOf = (time: number): number => Math.floor(time / DAY);

/** Latest first, with each query and each thing once: asking again replaces marks, and never adds to them. */
export function mergeMarkedAnswers(ours: MarkedAnswer[], theirs: MarkedAnswer[]): MarkedAnswer[] {
  const [asked, keys] = [new Set<string>(), new Set<string>()];
  const isNew = (seen: Set<string>, key: string) => seen.size < MOST_THINGS && seen.size < seen.add(key).size;
  return [...ours, ...theirs]
    .sort((a, b) => b.at - a.at)
    .flatMap((entry) => {
      const things = isNew(asked, entry.asked) ? entry.things.filter(({ key }) => isNew(keys, key)) : [];
      if (things.length === 0) return [];
      return things.length === entry.things.length ? entry : { ...entry, things };
    });
}

const checksums = new WeakMap<MarkedAnswer, number>();

/** Equal for entries that say the same and are equally old in days. */
export function checksumOf(entry: MarkedAnswer): number {
  let checksum = checksums.get(entry);
  if (checksum === undefined) {
    const text = JSON.stringify([entry.asked, dayOf(entry.at), entry.things]);
    checksum = Buffer.from(shortHash(text), 'base64url').readUInt32BE();
    checksums.set(entry, checksum);
  }
  return checksum;
}

/** The entries, added up as of one day. */
export class MarkSummary {
  readonly all: TrackRecord | undefined;
  readonly #entries: Map<string, MarkedAnswer>;
  readonly #checksums: Set<number>;
  readonly #tally: Tally;
  readonly #without = new Map<string, TrackRecord | undefined>();

  constructor(
    private readonly entries: MarkedAnswer[],
    readonly day: number,
  ) {
    const alive = entries.filter(({ at }) => day - dayOf(at) <= LIFE);
    this.#entries = new Map(alive.map((entry) => [entry.asked, entry]));
    this.#checksums = new Set(entries.map(checksumOf));
    this.#tally = new Tally(alive.flatMap((entry) => this.#aged(entry)));
    this.all = alive.length > 0 ? new TrackRecord(this.#versionWithout(), this.#tally) : undefined;
  }

  /** For answering a query. Its own earlier marks are left out, so that no answer confirms itself. */
  without(asked: string): TrackRecord | undefined {
    const own = this.#entries.get(asked);
    if (!own) return this.all;
    if (this.#entries.size > 1 && !this.#without.has(asked)) {
      this.#without.set(asked, new TrackRecord(this.#versionWithout(own), this.#tally, new Tally(this.#aged(own))));
    }
    return this.#without.get(asked);
  }

  /** The things that later entries have new marks for, as a share of those here. */
  shareNewIn(later: MarkedAnswer[]): number {
    const count = (entries: MarkedAnswer[]) => entries.reduce((sum, { things }) => sum + things.length, 0);
    return count(later.filter((entry) => !this.#checksums.has(checksumOf(entry)))) / Math.max(1, count(this.entries));
  }

  #aged({ at, things }: MarkedAnswer): WeightedMarks[] {
    const weight = 2 ** (-Math.max(0, this.day - dayOf(at)) / HALF_LIFE);
    return things.map((thing) => ({ ...thing, weight }));
  }

  #versionWithout(own?: MarkedAnswer): string {
    const others = [...this.#entries.values()].filter((entry) => entry !== own);
    return `${this.day} ${others.reduce((sum, entry) => sum + checksumOf(entry), 0)}`;
  }
}
