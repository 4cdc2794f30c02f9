// Edits a record's evidence, whose entries are found by their dotted paths.
import type { Evidence, Reading } from '../definition/record.js';

/** The evidence of a value that is missing. */
export const nullAt = (path: string, reason: Evidence['reason']): Evidence => {
  const nothing = { site: null, locator: null, label: null, text: null, confidence: null };
  return { path, ...nothing, reason, agreedBy: [], dissent: [] };
};

/** Whether a path is that of the field, or of something inside it. */
export const isWithinField = (path: string, field: string): boolean => path === field || path.startsWith(`${field}.`);

/** Puts new entries in place of those for a path and everything inside it. */
export function replaceEvidence(record: Reading, path: string, entries: Evidence[]): void {
  record.evidence = [...record.evidence.filter((entry) => !isWithinField(entry.path, path)), ...entries];
}
