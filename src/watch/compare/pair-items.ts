import { identityTerm } from '../../definition/fields.js';
import type { DataRecord, Json } from '../../definition/record.js';
import { alikePairs } from '../../gateway/gather.js';
import { type Identified, IdentityIndex, type SiteRecord } from '../../gateway/identity.js';
import { recordPath } from '../../values/record-path.js';
import type { ValueTypes } from '../../values/value-type.js';
import { sameValue, withoutSessionIds } from './same-value.js';
import type { RecordSnapshot, Snapshot } from './snapshot.js';

/** Items with no identity are one thing when at least this share of their fields is the same. */
const ALIKE = 0.5;

/** For each item seen now, the known item that it is, if any. Their order does not matter. */
export function pairItems(
  known: RecordSnapshot[],
  seen: RecordSnapshot[],
  shape: Identified | undefined,
  values: ValueTypes,
): Map<RecordSnapshot, RecordSnapshot> {
  const pairs = new Map<RecordSnapshot, RecordSnapshot>();
  const free = new Set(known);
  const pairBy = (find: (item: RecordSnapshot) => RecordSnapshot | undefined) => {
    for (const item of seen) {
      const match = free.size > 0 && !pairs.has(item) ? find(item) : undefined;
      if (match && free.delete(match)) pairs.set(item, match);
    }
  };
  const contents = new Map([...known, ...seen].map((item) => [item, JSON.stringify(contentOf(item))]));
  const things = thingsOf(known, shape, values);
  const identified = (item: RecordSnapshot) => thingsOf([item], shape, values)?.find(siteRecordOf(item)) !== undefined;

  // Several items may share an identity, as the Mondays of a fortnight do, so the unchanged ones go first.
  pairBy((item) =>
    things?.find(siteRecordOf(item), (old) => free.has(old) && contents.get(old) === contents.get(item)),
  );
  pairBy((item) => things?.find(siteRecordOf(item), (old) => free.has(old)));
  // With `~`, an item's name changes a little when another source's spelling wins the vote.
  const alike = shape && alikePairs(shape, [known, seen], siteRecordOf, values);
  pairBy((item) => alike?.get(item));

  const byContent = new Map<string | undefined, RecordSnapshot[]>();
  for (const old of free) byContent.set(contents.get(old), [...(byContent.get(contents.get(old)) ?? []), old]);
  pairBy((item) => byContent.get(contents.get(item))?.shift());

  const nameless = new Set([...free].filter((old) => !identified(old)));
  for (const least of [1, ALIKE]) {
    pairBy((item) => {
      const candidates = identified(item) ? [...nameless].filter((old) => free.has(old)) : free;
      // An item whose identity could not be read is sooner a known one than a new one.
      return mostAlike(item, candidates, item.blurred && least < 1 ? Number.MIN_VALUE : least, values);
    });
  }
  return pairs;
}

const siteRecordOf = ({ identity = {}, sites }: RecordSnapshot): SiteRecord => ({
  data: withoutSessionIds(identity) as DataRecord,
  site: sites[0] ?? '',
});

function thingsOf(items: RecordSnapshot[], shape: Identified | undefined, values: ValueTypes) {
  if (!shape || shape.identity.length === 0) return undefined;
  const things = new IdentityIndex<RecordSnapshot>(shape, values);
  for (const item of items) things.add(siteRecordOf(item), item);
  return things;
}

function contentOf(node: Snapshot): Json {
  if (node.kind === 'value') return node.incidental ? null : withoutSessionIds(node.shown);
  return (node.kind === 'list' ? node.items : Object.values(node.fields)).map(contentOf);
}

function mostAlike(item: RecordSnapshot, candidates: Iterable<RecordSnapshot>, least: number, values: ValueTypes) {
  let best: { old: RecordSnapshot; share: number } | undefined;
  for (const old of candidates) {
    const verdicts = compareFields(old, item, values);
    const share = verdicts.length === 0 ? ALIKE : verdicts.filter(Boolean).length / verdicts.length;
    if (share >= least && share > (best?.share ?? 0)) best = { old, share };
  }
  return best?.old;
}

/** For each value that says something on either side and is in no doubt, whether it is the same. */
function compareFields(old: Snapshot | undefined, seen: Snapshot, values: ValueTypes): boolean[] {
  if (!old || old.doubt || seen.doubt) return [];
  if (old.kind === 'record' && seen.kind === 'record') {
    return Object.entries(seen.fields).flatMap(([key, field]) => compareFields(old.fields[key], field, values));
  }
  if (old.kind !== 'value' || seen.kind !== 'value' || seen.incidental) return [];
  return old.shown === null && seen.shown === null ? [] : [sameValue(old, seen, values)];
}

/** The values of an item's identity, by field. Undefined when it has none. */
export function keyOfItem(
  item: RecordSnapshot,
  shape: Identified | undefined,
  values: ValueTypes,
): DataRecord | undefined {
  if (!shape) return undefined;
  const entries = shape.identity.flat().flatMap((term) => {
    const { path } = identityTerm(term);
    const isList = Array.isArray(item.identity?.[path]);
    const found =
      path === '_site' ? item.sites.slice(0, 1) : recordPath(shape.fields, path, values).read(item.identity ?? {});
    return found.length === 0 ? [] : [[path, isList || found.length > 1 ? found : found[0]]];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
