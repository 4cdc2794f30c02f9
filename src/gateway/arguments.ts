import type { Query } from '../definition/model.js';
import { type DataRecord, own } from '../definition/record.js';
import { SemoleError } from '../support/errors.js';
import type { ValueTypes } from '../values/value-type.js';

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
    const normal =
      is === 'Text' && typeof value === 'string' ? value : values.get(is)?.from(value, { locale: 'en-US', now });
    if (normal === null || normal === undefined) {
      throw badInput(
        `The argument "${name}" of "${query.name}" takes a ${is}, and ${JSON.stringify(value)} is not one.`,
      );
    }
    args[name] = typeof normal === 'object' ? value : normal;
  }
  return args;
}

export const badInput = (message: string): SemoleError => new SemoleError('BAD_USER_INPUT', message);
