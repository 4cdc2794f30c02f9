import { type DataRecord, isRecord, type Json } from '../../definition/record.js';
import type { Context } from '../../locate/context.js';

/** The page's own time stamp in RFC 3339, from the type's `asOf` field. One with no zone is taken to be in UTC. */
export function timeStampOf(data: DataRecord, { type }: Context): string | undefined {
  const value = type.asOf?.split('.').reduce<Json | undefined>(stepInto, data);
  if (!isRecord(value)) return typeof value === 'string' ? inUtc(value, null) : undefined;
  if (typeof value.instant === 'string') return value.instant;
  return typeof value.date === 'string' ? inUtc(value.date, value.time) : undefined;
}

function stepInto(value: Json | undefined, name: string): Json | undefined {
  if (Array.isArray(value)) return /^\d+$/.test(name) ? value[Number(name)] : stepInto(value[0], name);
  return isRecord(value) ? value[name] : undefined;
}

function inUtc(date: string, time: Json | undefined): string | undefined {
  return /^\d{4}-\d\d-\d\d$/.test(date) ? `${date}T${time ?? '00:00'}:00Z` : undefined;
}
