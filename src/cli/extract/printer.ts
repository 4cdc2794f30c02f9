import type { SemanticType } from '../../definition/model.js';
import type { Evidence, NullReason } from '../../definition/record.js';
import type { Extracted } from '../../semole.js';
import { csvLine } from '../../support/csv.js';
import type { ValueTypes } from '../../values/value-type.js';
import { columnsOf, outputCellOf } from '../output/columns.js';
import { send } from '../output/lines.js';

export interface OutputFlags {
  format: 'json' | 'csv';
  explain?: boolean;
  withSource?: boolean;
}

const REASONS: Record<NullReason, string> = {
  ABSENT: 'not on the page',
  UNREADABLE: 'what stands there is not such a value',
  AMBIGUOUS: 'no candidate is sure enough',
};
const WIDEST_CELL = 50;

/**
 * Prints each page's record as a line of JSON or CSV. Evidence is a table on standard error for a person, and
 * `_meta` in the line, as in GraphQL, for a program that reads JSON.
 */
export function createPrinter(type: SemanticType, values: ValueTypes, { format, explain, withSource }: OutputFlags) {
  const columns = columnsOf(type.fields, values);
  const asTable = explain && (format === 'csv' || process.stdout.isTTY);
  if (format === 'csv') process.stdout.write(csvLine([...columns.map(({ name }) => name), '_source']));

  function lineOf(source: string, { data, evidence, reason }: Extracted): string {
    if (format === 'csv') return data ? csvLine([...columns.map((column) => outputCellOf(data, column)), source]) : '';
    const _meta = explain && !asTable ? { reason, evidence } : undefined;
    return data || _meta ? `${JSON.stringify({ ...data, _source: withSource ? source : undefined, _meta })}\n` : '';
  }

  return async (source: string, extracted: Extracted): Promise<void> => {
    await send(process.stdout, lineOf(source, extracted));
    if (asTable) console.error(`\n${source}\n${tableOf(extracted.evidence)}\n`);
  };
}

function tableOf(evidence: Evidence[]): string {
  const header = ['field', 'locator', 'label', 'text', 'confidence'];
  const rows = evidence.flatMap(({ path, locator, label, text, confidence, reason, rivals = [] }) => [
    [
      path,
      ...[locator, label, text].map((cell) => shortened(cell ?? '')),
      reason ? `null, ${reason}: ${REASONS[reason]}` : (confidence?.toFixed(2) ?? ''),
    ],
    ...rivals.map((rival) => ['', 'rival', '', shortened(rival.text), rival.confidence.toFixed(2)]),
  ]);
  const widths = header.map((name, at) =>
    rows.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), name.length),
  );
  return [header, ...rows]
    .map((row) =>
      row
        .map((cell, at) => cell.padEnd(widths[at] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

/** A page's text must not steer the terminal. */
function shortened(text: string): string {
  const line = text.replace(/[\p{Cc}\s]+/gu, ' ');
  return line.length > WIDEST_CELL ? `${line.slice(0, WIDEST_CELL - 1)}…` : line;
}
