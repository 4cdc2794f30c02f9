// What a field's `merge` does in place of the vote.

import type { Field, RecordField, ValueField } from '../definition/model.js';
import type { DataRecord, Json, Reading } from '../definition/record.js';
import type { ValueType, ValueTypes } from '../values/value-type.js';
import { agreeOn } from './equality.js';
import { freshest, type Voter } from './vote.js';

/** One source's record, or a record inside it, that has a value for the field. */
interface Contributor {
  voter: Voter;
  reading: Reading;
  data: DataRecord;
}

/** Fetches this close together are as new as each other, or the order of replies would decide. */
const SAME_FETCH = 60_000;

/** The contributors that a field's rule leaves in the running, best first. The vote settles a tie between them. */
export function contenders<T extends Contributor>(
  field: ValueField | RecordField,
  contributors: T[],
  values: ValueTypes,
): T[] {
  if (field.merge === 'newest') return newest(freshest(contributors));
  const type = field.kind === 'value' && values.get(field.is);
  if (!type || (field.merge !== 'least' && field.merge !== 'greatest')) return contributors;
  const given = ({ data }: Contributor) => data[field.name] ?? null;
  const sign = field.merge === 'least' ? 1 : -1;
  const rivals = comparable(freshest(contributors), given, type);
  const best = rivals.map(given).reduce((a, b) => (sign * type.compare(b, a) < 0 ? b : a));
  return rivals.filter((contributor) => type.compare(given(contributor), best) === 0);
}

/** Who agrees with the contributor that a rule chose, and who does not. */
export function sidesOf<T extends Contributor>(field: ValueField, chosen: T, contributors: T[], values: ValueTypes) {
  const others = freshest(contributors).filter((contributor) => contributor !== chosen);
  // Every source has a part in a joined list.
  const agrees = ({ data }: T) =>
    field.merge === 'all' || agreeOn(field, chosen.data[field.name] ?? null, data[field.name] ?? null, values);
  const agreeing: [T, ...T[]] = [chosen, ...others.filter(agrees)];
  return { agreeing, dissenting: others.filter((contributor) => !agrees(contributor)) };
}

/** For `merge: all`: every contributor's values, each once, those of the best contributor first. */
export function allValues(field: ValueField, contributors: Contributor[], values: ValueTypes): Json[] {
  const type = values.get(field.is);
  const keyOf = (value: Json) => (field.within === undefined && type ? type.key(value) : '');
  const all = freshest(contributors).flatMap(({ data }) => data[field.name] ?? []);
  return groupEqual(all, keyOf, (a, b) => agreeOn(field, a, b, values)).map(([first]) => first);
}

/** For `merge: all` on records with no identity: items of different sources are one when they say the same. */
export function allItems<T extends Contributor>(field: RecordField, items: T[], values: ValueTypes): T[][] {
  const texts = field.fields.filter((inner) => inner.kind === 'value' && inner.is === 'Text' && !inner.list);
  const text = values.get('Text');
  const keyOf = ({ data }: T) => texts.map(({ name }) => data[name] && text?.key(data[name])).join('\n');
  return groupEqual(items, keyOf, (a, b) => a.reading !== b.reading && agreeOn(field, a.data, b.data, values));
}

/**
 * Whether a rule, and not the vote, decides the value at a dotted path without list indexes. Sources are expected to
 * differ there, as shops do in price, so a difference says nothing against any of them.
 */
export function isRuled(fields: Field[], path: string): boolean {
  const [name, ...rest] = path.split('.');
  const field = fields.find((candidate) => candidate.name === name);
  if (!field || field.kind === 'ask') return false;
  return field.merge !== undefined || (field.kind === 'record' && isRuled(field.fields, rest.join('.')));
}

function newest<T extends Contributor>(contributors: T[]): T[] {
  const timeOf = ({ reading, voter }: T) => reading.asOf ?? voter.asOf ?? 0;
  const latest = contributors.reduce((time, contributor) => Math.max(time, timeOf(contributor)), -Infinity);
  return contributors.filter(
    (contributor) => latest - timeOf(contributor) <= (contributor.reading.asOf ? 0 : SAME_FETCH),
  );
}

/** Of amounts that cannot all be compared, those in the currency that has the most support. */
function comparable<T extends Contributor>(contributors: T[], given: (contributor: T) => Json, type: ValueType): T[] {
  const support = new Map<string, number>();
  for (const contributor of contributors) {
    const group = type.group?.(given(contributor));
    if (group !== undefined) support.set(group, (support.get(group) ?? 0) + contributor.voter.score);
  }
  const [chosen] = [...support].sort((a, b) => b[1] - a[1])[0] ?? [];
  return contributors.filter((contributor) => (type.group?.(given(contributor)) ?? chosen) === chosen);
}

function groupEqual<T>(items: T[], keyOf: (item: T) => string, equal: (a: T, b: T) => boolean): [T, ...T[]][] {
  const groups: [T, ...T[]][] = [];
  const byKey = new Map<string, [T, ...T[]][]>();
  for (const item of items) {
    const key = keyOf(item);
    const known = byKey.get(key) ?? [];
    byKey.set(key, known);
    const group = known.find((members) => members.every((member) => equal(member, item)));
    if (group) group.push(item);
    else {
      const added: [T, ...T[]] = [item];
      known.push(added);
      groups.push(added);
    }
  }
  return groups;
}
