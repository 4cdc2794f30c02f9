import { type DataRecord, isRecord, type Json } from '../../definition/record.js';
import { isMissing } from '../../gateway/equality.js';
import type { WatchChange } from '../../store/watch-store.js';
import type { ValueTypes } from '../../values/value-type.js';
import { dissentFrom, doubtOfLoss, doubtOfValue, isCorrection, isFromNewSources } from './doubt.js';
import type { Observation } from './observe.js';
import { keyOfItem, pairItems } from './pair-items.js';
import { countParts, sameJson, sameValue } from './same-value.js';
import {
  type ListSnapshot,
  type RecordSnapshot,
  type Snapshot,
  type SourceStates,
  snapshotData,
  type ValueSnapshot,
} from './snapshot.js';

/** How many items that have left an open list are remembered, so that their return is not news. */
const MOST_BEYOND = 500;

export interface SnapshotComparison {
  /** What is known now: what was seen, with what was known before wherever that is in doubt. */
  known: Snapshot;
  changes: WatchChange[];
  /** Something was learnt that is no change: a baseline, in whole or in part. */
  learnt: boolean;
  /** What could not be confirmed, each as `path (why)`. */
  doubts: string[];
}

/** Where a comparison stands. Its `sources` are those down now, and those heard before this run. */
interface Place {
  path: string;
  sources: SourceStates;
  /** What names the item that it is in. It is worked out only for a change. */
  key?(): DataRecord | undefined;
}

export function compareSnapshots(
  old: Snapshot | undefined,
  observation: Observation,
  values: ValueTypes,
): SnapshotComparison {
  const comparer = new Comparer(observation.shapes, values);
  const known = comparer.node(old, observation.snapshot, { path: '', sources: { down: [], heard: [] } });
  return { known, changes: comparer.changes, learnt: comparer.learnt, doubts: comparer.doubts };
}

/** Each method returns what is known of its node from now on. */
class Comparer {
  readonly changes: WatchChange[] = [];
  readonly doubts: string[] = [];
  learnt = false;

  constructor(
    private readonly shapes: Observation['shapes'],
    private readonly values: ValueTypes,
  ) {}

  node(old: Snapshot | undefined, seen: Snapshot, place: Place): Snapshot {
    if (!seen.sources) return this.#inAnswer(old, seen, place);
    const { down } = seen.sources;
    const heard = old?.sources?.heard ?? [];
    const known = this.#inAnswer(old, seen, { ...place, sources: { down, heard } });
    return { ...known, sources: { down, heard: [...new Set([...heard, ...seen.sources.heard])] } };
  }

  #inAnswer(old: Snapshot | undefined, seen: Snapshot, place: Place): Snapshot {
    if (seen.kind === 'value' && seen.incidental) return seen;
    if (seen.doubt) return old && !old.doubt ? this.#hold(old, seen.doubt, place) : seen;
    if (!old || old.doubt || wasRedefined(old, seen)) return this.#learn(seen);
    if (old.kind === 'record' && seen.kind === 'record') return this.#record(old, seen, place);
    if (old.kind === 'list' && seen.kind === 'list') return this.#list(old, seen, place);
    if (isMissing(snapshotData(seen))) return isMissing(snapshotData(old)) ? seen : this.#lose(old, seen, place);
    if (old.kind === 'value' && seen.kind === 'value') return this.#value(old, seen, place);
    return this.#replace(old, seen, place);
  }

  #record(old: RecordSnapshot, seen: RecordSnapshot, place: Place): RecordSnapshot {
    const fields = Object.entries(seen.fields).map(([key, field]) => [
      key,
      this.node(old.fields[key], field, below(place, key)),
    ]);
    // A source that is down takes its part of the identity with it.
    const keepsIdentity = seen.blurred || doubtOfLoss(old, place.sources);
    const { identity, blurred } = keepsIdentity ? old : seen;
    return { ...seen, identity, blurred, fields: Object.fromEntries(fields), sites: supporters(old, seen, place) };
  }

  #value(old: ValueSnapshot, seen: ValueSnapshot, place: Place): ValueSnapshot {
    const kept = sameValue(old, seen, this.values) ? confirmed(old, seen, place) : this.#differing(old, seen, place);
    return { ...kept, dissent: dissentFrom(kept, old, seen) };
  }

  #differing(old: ValueSnapshot, seen: ValueSnapshot, place: Place): ValueSnapshot {
    const doubt = doubtOfValue(old, seen, place.sources, this.values);
    if (doubt) return this.#hold(old, doubt, place);
    return isCorrection(old, seen, place.sources, this.values) ? this.#learn(seen) : this.#replace(old, seen, place);
  }

  #list(old: ListSnapshot, seen: ListSnapshot, place: Place): Snapshot {
    if (this.shapes.get(seen)?.identity.length) return this.#items(old, seen, place);
    // A list with no identity comes whole from one source, and cannot be compared with another's.
    const doubt = doubtOfLoss(old, place.sources);
    if (doubt) return this.#hold(old, doubt, place);
    const [before, now] = [old.sites[0], seen.sites[0]];
    const switched = before && now && before !== now && !sameJson(snapshotData(old), snapshotData(seen));
    return switched ? this.#learn(seen) : this.#items(old, seen, place);
  }

  #items(old: ListSnapshot, seen: ListSnapshot, place: Place): ListSnapshot {
    const pairs = pairItems([...old.items, ...(old.beyond ?? [])], seen.items, this.shapes.get(seen), this.values);
    const paired = new Set(pairs.values());
    const left = old.items.filter((item) => !paired.has(item));
    const placeOf = (item: RecordSnapshot, index: number): Place => ({
      ...below(place, index),
      key: () => within(place, keyOfItem(item, this.shapes.get(seen), this.values)),
    });
    const held = seen.open ? [] : left.filter((item) => this.#mayRemain(item, placeOf(item, old.items.indexOf(item))));
    const lastKnown = seen.items.findLastIndex((item) => pairs.has(item));
    const items: RecordSnapshot[] = [];
    for (const [index, item] of seen.items.entries()) {
      const match = pairs.get(item);
      const at = placeOf(item, items.length);
      if (match) items.push(this.#item(match, item, at));
      else if (item.doubt || item.blurred) this.doubts.push(`${at.path} (${item.doubt ?? 'its identity is unclear'})`);
      // What follows all the known items of an open list was there before, further down.
      else if (old.open && lastKnown >= 0 && index > lastKnown) items.push(this.#learn(item));
      else items.push(this.#replace(undefined, item, at));
    }
    const beyond = seen.open ? [...left, ...(old.beyond ?? [])].filter((item) => !paired.has(item)) : [];
    const sites = supporters(old, seen, place);
    return { ...seen, sites, items: [...items, ...held], beyond: beyond.slice(0, MOST_BEYOND) };
  }

  #item(old: RecordSnapshot, seen: RecordSnapshot, place: Place): RecordSnapshot {
    if (seen.doubt) return this.#hold(old, seen.doubt, place);
    return old.doubt ? this.#learn(seen) : this.#record(old, seen, place);
  }

  /** Reports an item as removed, unless that is in doubt. */
  #mayRemain(item: RecordSnapshot, place: Place): boolean {
    return !item.doubt && this.#lose(item, { kind: 'value', sites: [], shown: null }, place) === item;
  }

  #lose(old: Snapshot, seen: Snapshot, place: Place): Snapshot {
    const doubt = doubtOfLoss(old, place.sources);
    return doubt ? this.#hold(old, doubt, place) : this.#replace(old, seen, place);
  }

  #replace<T extends Snapshot>(old: Snapshot | undefined, seen: T, { path, sources, key }: Place): T {
    if (isFromNewSources(seen, sources)) return this.#learn(seen);
    const named = key?.();
    for (const change of differences(path, old ? snapshotData(old) : null, snapshotData(seen)))
      this.changes.push(named ? { ...change, key: named } : change);
    return seen;
  }

  #learn<T extends Snapshot>(seen: T): T {
    this.learnt = true;
    return seen;
  }

  #hold<T extends Snapshot>(old: T, why: string, { path }: Place): T {
    this.doubts.push(`${path} (${why})`);
    return old;
  }
}

const below = (place: Place, step: string | number): Place => ({
  ...place,
  path: place.path ? `${place.path}.${step}` : String(step),
});

/** An item inside another has the outer one's key too, and its own fields then follow the name of its list. */
function within(list: Place, own: DataRecord | undefined): DataRecord | undefined {
  const outer = list.key?.();
  if (!outer || !own) return outer ?? own;
  const name = list.path.split('.').at(-1);
  return { ...outer, ...Object.fromEntries(Object.entries(own).map(([field, value]) => [`${name}.${field}`, value])) };
}

/** A source that is down has not taken back its word. */
const supporters = (old: Snapshot, seen: Snapshot, { sources }: Place): string[] => [
  ...new Set([...seen.sites, ...old.sites.filter((site) => sources.down.includes(site))]),
];

/** Small differences between sources must not add up, nor a value lose the parts that tell it from the next one. */
function confirmed(old: ValueSnapshot, seen: ValueSnapshot, place: Place): ValueSnapshot {
  const sites = supporters(old, seen, place);
  const nearly = old.sites[0] !== seen.sites[0] && !sameJson(old.shown, seen.shown);
  if (!nearly && countParts(seen) >= countParts(old)) return { ...seen, sites };
  // A source that is near the new leader need not be near the old one.
  const near = sites.filter((site) => old.sites.includes(site) || site === seen.sites[0]);
  return { ...old, sites: [...new Set([...old.sites.slice(0, 1), ...near])] };
}

/** The field's type was edited between two runs. */
function wasRedefined(old: Snapshot, seen: Snapshot): boolean {
  if (old.kind !== 'value' || seen.kind !== 'value' || !old.typed || !seen.typed) return false;
  return old.typed.is !== seen.typed.is || Array.isArray(old.shown) !== Array.isArray(seen.shown);
}

/** A value with parts changes in the parts that differ. */
function differences(path: string, old: Json, seen: Json): WatchChange[] {
  if (!isRecord(old) || !isRecord(seen)) return sameJson(old, seen) ? [] : [{ path, old, new: seen }];
  return Object.entries(seen).flatMap(([part, value]) => differences(`${path}.${part}`, old[part] ?? null, value));
}
