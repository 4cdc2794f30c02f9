import { hash } from 'node:crypto';
import { type DataRecord, isRecord } from '../../definition/record.js';

/** The same for equal variables in any order, so that a target keeps its past when rows or columns move. */
export function targetKey(variables: DataRecord): string {
  const sorted = (_key: string, value: unknown) =>
    isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  return digest(JSON.stringify(variables, sorted));
}

export const digest = (text: string): string => hash('sha256', text).slice(0, 32);

export const nameTarget = (watch: string, variables: DataRecord): string =>
  Object.keys(variables).length > 0 ? `${watch} ${JSON.stringify(variables)}` : watch;
