import type { LookupTables, SemanticType } from '../../definition/model.js';
import type { Reading } from '../../definition/record.js';
import { withComputedFields } from '../../extract/records/computed-fields.js';
import type { Tools } from '../plugins.js';

export interface ComputeInput {
  readings: Reading[];
  type: SemanticType;
  now: Date;
  tables?: LookupTables;
  locale?: string;
  timezone?: string;
}

/** Works out the `compute` fields again, once fields from other pages have been filled in. */
export function compute(
  { readings, type, now, tables, locale = 'en-US', timezone }: ComputeInput,
  { values }: Tools,
): Promise<Reading[]> {
  return withComputedFields(readings, type.fields, { now, tables, values, valueContext: { locale, now, timezone } });
}
