// What a record is called, kept so that a later record can be known for another thing.
import type { SemanticType } from '../definition/model.js';
import type { DataRecord } from '../definition/record.js';
import type { ValueTypes } from '../values/value-type.js';
import { termsOf } from './identity.js';
import { foldedWordsOf } from './likeness/trigrams.js';

/** For each set of the type's identity, the text of each of its terms; empty where the record lacks it. */
export type IdentityTexts = string[][];

const LONGEST_NAME = 120;

/** A type with no identity is known by its heading. Terms with a tolerance, such as a latitude, name nothing. */
export function identityTextsOf(data: DataRecord, type: SemanticType, values: ValueTypes): IdentityTexts {
  const { fields, identity } = type;
  if (identity.length === 0) {
    const heading = fields.find((field) => field.kind === 'value' && field.heading);
    const text = heading && data[heading.name];
    return typeof text === 'string' ? [[text.slice(0, LONGEST_NAME)]] : [];
  }
  return termsOf(type, values).map((terms) =>
    terms
      .filter(({ key, path, optional }) => key && path !== '_site' && !optional)
      .map(({ text }) => text({ data, site: '' }).slice(0, LONGEST_NAME)),
  );
}

/** True only when some set can be compared, and none agrees. */
export function areOtherThings(old: IdentityTexts, now: IdentityTexts): boolean {
  const verdicts = old.flatMap((set, at) => {
    const other = now[at] ?? [];
    if (set.length === 0 || [...set, ...other].includes('')) return [];
    return set.every((text, term) => areAlike(text, other[term] ?? ''));
  });
  return verdicts.length > 0 && !verdicts.includes(true);
}

export const printNames = (names: IdentityTexts): string =>
  JSON.stringify([...new Set(names.flat())].filter(Boolean).join(', '));

/** Sites touch up their titles, so it is enough that most words of the shorter one stay. */
function areAlike(a: string, b: string): boolean {
  const [ours, theirs] = [new Set(foldedWordsOf(a)), new Set(foldedWordsOf(b))];
  const shared = [...ours].filter((word) => theirs.has(word)).length;
  return a === b || shared > Math.min(ours.size, theirs.size) / 2;
}
