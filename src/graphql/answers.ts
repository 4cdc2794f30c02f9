import type { DataRecord, Evidence } from '../definition/record.js';
import type { Answer, Merged } from '../gateway/answer.js';
import { badInput } from '../gateway/arguments.js';
import { alone, ownRecordsOf } from '../gateway/by-site.js';
import type { Meta } from './common-types.js';
import { LIMITS } from './limits.js';
import type { RootQueryContext } from './operation.js';

/** A record, or one inside it, as resolvers pass it down. */
export interface RecordNode {
  data: DataRecord;
  /** Where it stands in the merged record: `legs.0.`, or empty. */
  prefix: string;
  merged: Merged;
  answer: Answer;
  /** The arguments of the query that gave it. */
  args: DataRecord;
  queryContext: RootQueryContext;
}

/** One page of a list query's records. */
export interface ListNode {
  items: RecordNode[];
  hasNextPage: boolean;
  endCursor: string | null;
  answer: Answer;
}

/** An entry of `_bySite`. */
export interface SiteNode {
  site: string;
  url: string | null;
  record: RecordNode;
}

/** The part of a list that `first` and `after` ask for. */
export interface Window {
  start: number;
  end: number;
}

export function windowOf({ first, after }: { first?: number | null; after?: string | null }): Window {
  const size = first ?? LIMITS.defaultFirst;
  if (size < 0 || size > LIMITS.largestFirst) {
    throw badInput(`"first" is from 0 to ${LIMITS.largestFirst}, but is ${size}.`);
  }
  const position = after ? /^after:(\d{1,9})$/.exec(Buffer.from(after, 'base64url').toString())?.[1] : '0';
  if (position === undefined) throw badInput(`"after" takes a page's "endCursor", and "${after}" is not one.`);
  return { start: Number(position), end: Number(position) + size };
}

/** What a query's field resolves to. */
export function nodeOf(
  answer: Answer,
  queryContext: RootQueryContext,
  window: Window | undefined,
  args: DataRecord = {},
): RecordNode | ListNode | null {
  const node = (merged: Merged) => ({ data: merged.data, prefix: '', merged, answer, args, queryContext });
  if (!window) return answer.records[0] ? node(answer.records[0]) : null;
  const items = answer.records.slice(window.start, window.end).map(node);
  const endCursor = items.length > 0 ? Buffer.from(`after:${window.start + items.length}`).toString('base64url') : null;
  return { items, endCursor, hasNextPage: answer.hasNextPage || answer.records.length > window.end, answer };
}

export function bySiteOf(node: RecordNode): SiteNode[] {
  return ownRecordsOf(node.merged, node.data, node.prefix).map((own) => {
    const sources = node.answer.sources.filter(({ site }) => site === own.site);
    const record = {
      ...node,
      data: own.data,
      prefix: own.prefix,
      merged: alone(own),
      answer: { ...node.answer, sources },
    };
    return { site: own.site, url: own.reading.url ?? sources[0]?.url ?? null, record };
  });
}

export function recordMeta({ answer, merged, prefix }: RecordNode): Meta {
  return {
    sources: () => (answer.list ? answer.sources.filter(({ site }) => merged.sites.includes(site)) : answer.sources),
    evidence: () =>
      merged.evidence.flatMap((entry) =>
        entry.path.startsWith(prefix) ? at(entry.path.slice(prefix.length), entry) : [],
      ),
  };
}

export function listMeta({ answer, items }: ListNode): Meta {
  return {
    sources: () => answer.sources,
    evidence: () =>
      items.flatMap(({ merged }, index) => merged.evidence.map((entry) => at(`items.${index}.${entry.path}`, entry))),
  };
}

const at = (path: string, entry: Evidence): Evidence => ({ ...entry, path });
