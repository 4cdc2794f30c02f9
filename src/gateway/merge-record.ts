import type { Field, RecordField, ValueField } from '../definition/model.js';
import { type DataRecord, type Evidence, isRecord, type Json, type Reading } from '../definition/record.js';
import { sortRecords } from '../values/record-path.js';
import type { ValueTypes } from '../values/value-type.js';
import { noteParts } from './by-site.js';
import { isMissing, recordsAgree } from './equality.js';
import { explainJoins } from './gather.js';
import { asksLikeness, IdentityIndex } from './identity.js';
import { allItems, allValues, contenders, sidesOf } from './merge-rules.js';
import { Pairing, type Reason } from './pairing.js';
import { withoutIndexes } from './rank.js';
import { freshest, type Outcome, type Voter, vote } from './vote.js';

/** One source's record of a thing. */
export interface SourceRecord {
  voter: Voter;
  reading: Reading;
}

/** A source's record, or a record inside it: `prefix` is where that stands in that record's own evidence. */
interface Part extends SourceRecord {
  data: DataRecord;
  site: string;
  prefix: string;
  /** Why an item of a list was joined to one that is only alike. */
  reasons?: Reason[];
}

/** Merges records of one thing, which come best first, field by field. */
export function mergeRecord(fields: Field[], sourceRecords: SourceRecord[], values: ValueTypes): Reading {
  const parts = sourceRecords.map(({ voter, reading }) => ({
    voter,
    reading,
    data: reading.data,
    site: voter.site,
    prefix: '',
  }));
  return mergeParts(fields, parts, values);
}

function mergeParts(fields: Field[], parts: Part[], values: ValueTypes): Reading {
  const merged: Reading = { data: {}, evidence: [] };
  noteParts(merged.data, parts);
  for (const field of fields) {
    if (field.kind === 'ask' || field.hidden) continue;
    const contributors = parts.filter(({ data }) => !isMissing(data[field.name]));
    if (contributors.length === 0) explainNull(field, parts, merged);
    else if (field.kind === 'value') mergeValue(field, contributors, merged, values);
    else if (field.list) mergeList(field, contenders(field, contributors, values), merged, values);
    else {
      const inner = contenders(field, contributors, values).flatMap((part) => partsAt(part, field));
      merged.data[field.name] = adopt(merged, field.name, mergeParts(field.fields, inner, values));
    }
  }
  return merged;
}

function mergeValue(field: ValueField, contributors: Part[], merged: Reading, values: ValueTypes): void {
  const voted = voteOn(field, contenders(field, contributors, values), values);
  const {
    agreeing,
    partly = [],
    dissenting,
  }: Outcome<Part> = field.merge ? sidesOf(field, voted.agreeing[0], contributors, values) : voted;
  const [leader] = agreeing;
  const own = evidenceOf(leader, field.name);
  const said = (part: Part) => ({ site: part.site, value: given(part, field) });
  merged.data[field.name] = field.merge === 'all' ? allValues(field, contributors, values) : given(leader, field);
  merged.evidence.push({
    path: field.name,
    site: leader.voter.site,
    url: own?.url ?? leader.reading.url,
    locator: own?.locator ?? null,
    label: own?.label ?? null,
    text: own?.text ?? null,
    confidence: own?.confidence ?? null,
    reason: null,
    agreedBy: [...new Set(agreeing.map(({ voter }) => voter.site))],
    dissent: dissenting.map(said),
    ...(partly.length > 0 && { partly: partly.map(said) }),
  });
}

function mergeList(field: RecordField, contributors: Part[], merged: Reading, values: ValueTypes): void {
  const things =
    field.identity.length > 0
      ? alignItems(field, contributors, values)
      : field.merge === 'all'
        ? allItems(
            field,
            freshest(contributors).flatMap((part) => partsAt(part, field)),
            values,
          )
        : partsAt(voteOn(field, contributors, values).agreeing[0], field).map((item) => [item]);
  const items = things.map((parts) =>
    explainJoins(
      mergeParts(field.fields, parts, values),
      parts.flatMap(({ reasons = [] }) => reasons),
    ),
  );
  merged.data[field.name] = sortRecords(items, field.fields, field.order, values).map((item, index) =>
    adopt(merged, `${field.name}.${index}`, item),
  );
}

/** Gathers the sources' items by identity, keeping each source's order. A stale source fills gaps, but adds no item. */
function alignItems(field: RecordField, contributors: Part[], values: ValueTypes): Part[][] {
  const known = new IdentityIndex<Part[]>(field, values);
  const mayAdd = new Set(freshest(contributors));
  const inTurn = [...mayAdd, ...contributors.filter((part) => !mayAdd.has(part))];
  const lists = new Map(inTurn.map((contributor) => [contributor, partsAt(contributor, field)]));
  const pairing = asksLikeness(field) ? new Pairing<Part>(field, [...lists.values()], values) : undefined;
  let aligned: Part[][] = [];
  for (const [contributor, items] of lists) {
    const pairs = pairing?.pair(items);
    const byFirst = new Map(aligned.map((thing) => [thing[0], thing]));
    const placed = new Set(aligned);
    const before = new Map<Part[], Part[][]>();
    const added: Part[][] = [];
    for (const item of items) {
      // Two items of one list are one thing only when they repeat each other: a fortnight has two Mondays.
      const fits = (part: Part) =>
        part.reading !== item.reading || recordsAgree(field.fields, part.data, item.data, values);
      const pair = pairs?.get(item);
      item.reasons = pair?.reasons;
      const thing = pair?.reasons.length ? byFirst.get(pair.known) : known.find(item, (parts) => parts.every(fits));
      if (thing) {
        thing.push(item);
        if (placed.delete(thing)) before.set(thing, added.splice(0));
      } else if (mayAdd.has(contributor)) {
        const parts = [item];
        known.add(item, parts);
        pairing?.add(item);
        added.push(parts);
      }
    }
    aligned = [...aligned.flatMap((thing) => [...(before.get(thing) ?? []), thing]), ...added];
  }
  return aligned;
}

/** The most telling reason that any source has: that it saw something, but could not read or choose. */
function explainNull(field: ValueField | RecordField, parts: Part[], merged: Reading): void {
  merged.data[field.name] = parts.some(({ data }) => Array.isArray(data[field.name])) ? [] : null;
  const explain = (path: string, always: boolean) => {
    const reasons = parts.map((part) => ({
      site: part.voter.site,
      url: part.reading.url,
      own: evidenceOf(part, path),
    }));
    const {
      site = null,
      url,
      own,
    } = reasons.find(({ own }) => own?.reason && own.reason !== 'ABSENT') ?? reasons.find(({ own }) => own) ?? {};
    if (!own && !always) return;
    const { locator = null, label = null, text = null, reason, rivals } = own ?? {};
    const blank = { confidence: null, agreedBy: [], dissent: [] };
    merged.evidence.push({
      path,
      site,
      url: own?.url ?? url,
      locator,
      label,
      text,
      reason: reason ?? 'ABSENT',
      ...(rivals && { rivals }),
      ...blank,
    });
  };
  const explainAll = (inner: Field, path: string) => {
    if (inner.kind === 'ask' || inner.hidden) return;
    explain(path, !inner.follow);
    if (inner.kind !== 'record' || inner.list || inner.follow) return;
    for (const child of inner.fields) explainAll(child, `${path}.${child.name}`);
  };
  explainAll(field, field.name);
}

function voteOn(field: ValueField | RecordField, contributors: Part[], values: ValueTypes) {
  return vote(field, withoutIndexes((contributors[0]?.prefix ?? '') + field.name), contributors, values);
}

const given = (part: Part, field: Field): Json => part.data[field.name] ?? null;

/** The record, or the records of the list, that a part holds in a field. */
function partsAt({ voter, reading, data, site, prefix }: Part, { name }: RecordField): Part[] {
  const value = data[name];
  if (isRecord(value)) return [{ voter, reading, data: value, site, prefix: `${prefix}${name}.` }];
  return (Array.isArray(value) ? value : []).flatMap((item, index) =>
    isRecord(item) ? [{ voter, reading, data: item, site, prefix: `${prefix}${name}.${index}.` }] : [],
  );
}

/** Moves an inner record's evidence under its path in the outer one. */
function adopt(outer: Reading, path: string, inner: Reading): DataRecord {
  for (const entry of inner.evidence) {
    entry.path = `${path}.${entry.path}`;
    outer.evidence.push(entry);
  }
  return inner.data;
}

const evidenceByPath = new WeakMap<Reading, Map<string, Evidence>>();

function evidenceOf({ reading, prefix }: Part, path: string): Evidence | undefined {
  let byPath = evidenceByPath.get(reading);
  if (!byPath) {
    byPath = new Map(reading.evidence.map((entry) => [entry.path, entry]));
    evidenceByPath.set(reading, byPath);
  }
  return byPath.get(prefix + path);
}
