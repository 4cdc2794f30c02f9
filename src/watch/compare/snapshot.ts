import type { DataRecord, Evidence, Json } from '../../definition/record.js';

/** A query's answer, with all that is needed to judge the next one against it. It is stored, so it is plain data. */
export type Snapshot = ValueSnapshot | RecordSnapshot | ListSnapshot;

interface AnyNode {
  /** The sources that gave it, the leader first. */
  sites: string[];
  /** Why it is not to be believed. */
  doubt?: string;
  /** Present where one answer of the gateway starts. */
  sources?: SourceStates;
  /** On an answer that found nothing: an earlier one did find something. */
  wasFound?: boolean;
}

export interface SourceStates {
  /** Those that failed, or gave only a part or an old record, in the latest run. */
  down: string[];
  /** Those that have ever answered in full. */
  heard: string[];
}

/** A value, a list of plain values, or a null in place of anything. */
export interface ValueSnapshot extends AnyNode {
  kind: 'value';
  /** As the query selected it. */
  shown: Json;
  /** As its value type knows it. */
  typed?: { value: Json; is: string; within?: number; unit?: string };
  confidence?: number;
  /** A `merge` rule chose it, so it rightly changes when another source comes to the fore. */
  ruled?: boolean;
  dissent?: Evidence['dissent'];
  /** It tells of the run and not of the thing, as `_meta` does, so it is never compared. */
  incidental?: boolean;
}

export interface RecordSnapshot extends AnyNode {
  kind: 'record';
  fields: Record<string, Snapshot>;
  /** For an item of a list: the fields of its identity, whether or not they were selected. */
  identity?: DataRecord;
  /** The fields of its identity could not be read with certainty. */
  blurred?: boolean;
}

export interface ListSnapshot extends AnyNode {
  kind: 'list';
  items: RecordSnapshot[];
  /** The list goes on beyond the items that were asked for. */
  open?: boolean;
  /** Items that have left an open list, and may only have moved further down it. */
  beyond?: RecordSnapshot[];
}

/** The data in the shape of the query. */
export function snapshotData(node: Snapshot): Json {
  if (node.kind === 'value') return node.shown;
  if (node.kind === 'list') return node.items.map(snapshotData);
  return Object.fromEntries(Object.entries(node.fields).map(([key, field]) => [key, snapshotData(field)]));
}

/** No query in it found its thing. An empty list, or a record whose selected fields are null, is an answer. */
export function isNothing(node: Snapshot): boolean {
  if (node.kind === 'value') return node.shown === null || node.incidental === true;
  return node.kind === 'record' && !node.sources && Object.values(node.fields).every(isNothing);
}
