import type { Query } from '../definition/model.js';
import { type DataRecord, own } from '../definition/record.js';
import { SemoleError } from '../support/errors.js';
import type { ValueType, ValueTypes } from '../values/value-type.js';

/**
 * Checks a query's arguments by their value types, and writes each in its normal form, so that `ba 032` and `BA32`
 * are one question. Text stays as given, since it may be a password, and so does any value with parts.
 */
export function normaliseArguments(query: Query, given: DataRecord, values: ValueTypes, now: Date): DataRecord {
  const args: DataRecord = {};
  for (const { name, is, required } of query.args) {
    const value = own(given, name) ?? null;
    if (value === null) {
      if (required) throw badInput(`The query "${query.name}" needs the argument "${name}".`);
      continue;
    }
    const type = values.get(is);
    const normal = is === 'Text' && typeof value === 'string' ? value : type?.from(value, { locale: 'en-US', now });
    if (normal === null || normal === undefined) {
      const wanted = nameWithExample(type ?? { name: is });
      throw badInput(
        `The argument "${name}" of "${query.name}" takes ${wanted}, and ${JSON.stringify(value)} is not one.`,
      );
    }
    args[name] = typeof normal === 'object' ? value : normal;
  }
  return args;
}

/** What a caller should have given: `a FlightNumber, such as "LH400"`. */
export const nameWithExample = ({ name, example }: Pick<ValueType, 'name' | 'example'>): string =>
  `${/^[AEIO]/.test(name) ? 'an' : 'a'} ${name}${example ? `, such as "${example}"` : ''}`;

export const badInput = (message: string): SemoleError => new SemoleError('BAD_USER_INPUT', message);
