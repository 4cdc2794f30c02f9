import type { Field, SemanticType } from '../../definition/model.js';
import { type DataRecord, isRecord, type Json } from '../../definition/record.js';
import type { Merged } from '../../gateway/answer.js';
import { agreeOn, isMissing } from '../../gateway/equality.js';
import { alikePairs } from '../../gateway/gather.js';
import { type Identified, IdentityIndex } from '../../gateway/identity.js';
import type { ValueTypes } from '../../values/value-type.js';

/** What the other sources hold to be true. */
export interface Consensus {
  /** The values that two of them share, or that one gives and none disputes: enough to look for a lost field. */
  offered: DataRecord[];
  /** Only those that two share: it takes that to call a value wrong. */
  firm: DataRecord[];
}

/** How a source's records compare with the consensus: an entry for each value, by its path without indexes. */
export interface FieldComparison {
  right: string[];
  missing: string[];
  wrong: string[];
}

export function consensusOf(records: Merged[]): Consensus {
  const keeping = (isEnough: (agreeing: number, dissenting: number) => boolean) =>
    records.map(({ data, evidence }) => {
      const doubted = new Set(
        evidence.filter(({ agreedBy, dissent }) => !isEnough(agreedBy.length, dissent.length)).map(({ path }) => path),
      );
      return prune(data, '', doubted) as DataRecord;
    });
  return {
    offered: keeping((agreeing, dissenting) => agreeing > dissenting),
    firm: keeping((agreeing, dissenting) => agreeing > Math.max(1, dissenting)),
  };
}

function prune(value: Json, path: string, doubted: Set<string>): Json {
  if (doubted.has(path)) return null;
  const below = (inner: Json, key: string | number) => prune(inner, path === '' ? `${key}` : `${path}.${key}`, doubted);
  if (Array.isArray(value)) return value.map(below);
  return isRecord(value)
    ? Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, below(inner, key)]))
    : value;
}

export function compareWithConsensus(
  type: SemanticType,
  list: boolean,
  own: DataRecord[],
  { offered, firm }: Consensus,
  values: ValueTypes,
): FieldComparison {
  const comparison: FieldComparison = { right: [], missing: [], wrong: [] };

  function record(fields: Field[], ours: Json, theirs: Json, sure: Json, prefix: string): void {
    for (const field of fields) {
      if (field.kind === 'ask' || field.hidden || field.follow || field.compute) continue;
      const [a = null, b = null, c = null] = [ours, theirs, sure].map((data) =>
        isRecord(data) ? data[field.name] : null,
      );
      const path = prefix + field.name;
      if (isMissing(b)) continue;
      if (field.kind === 'record' && field.list) items(field, [a ?? []].flat(), [b].flat(), [c].flat(), `${path}.`);
      else if (field.kind === 'record') record(field.fields, a, b, c, `${path}.`);
      else if (isMissing(a)) comparison.missing.push(path);
      else if (agreeOn(field, a, b, values)) comparison.right.push(path);
      else if (!isMissing(c)) comparison.wrong.push(path);
    }
  }

  /** A source need not have every item; but one that shares none has lost them all. */
  function items(shape: Identified, ours: Json[], theirs: Json[], sure: Json[], prefix: string): void {
    const known = new IdentityIndex<Json>(shape, values);
    for (const data of ours.filter(isRecord)) known.add({ data, site: '' }, data);
    const alike = alikePairs(
      shape,
      [ours.filter(isRecord), theirs.filter(isRecord)],
      (data) => ({ data, site: '' }),
      values,
    );
    const paired = theirs.map((data, at) =>
      shape.identity.length > 0 && isRecord(data) ? (known.find({ data, site: '' }) ?? alike.get(data)) : ours[at],
    );
    for (const [at, item] of paired.entries()) {
      if (item || !paired.some(Boolean))
        record(shape.fields, item ?? null, theirs[at] ?? null, sure[at] ?? null, prefix);
    }
  }

  if (list) items(type, own, offered, firm, '');
  else record(type.fields, own[0] ?? null, offered[0] ?? null, firm[0] ?? null, '');
  return comparison;
}
