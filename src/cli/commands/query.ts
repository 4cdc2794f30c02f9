import { text } from 'node:stream/consumers';
import { parse } from 'graphql';
import { isRecord, type Json } from '../../definition/record.js';
import { LIMITS } from '../../graphql/limits.js';
import type { PlacedAnswer } from '../../graphql/operation.js';
import type { QueryResult } from '../../graphql/result.js';
import type { Observer } from '../../parts.js';
import { csvLine } from '../../support/csv.js';
import { messageOf, UsageError } from '../../support/errors.js';
import { isFailure } from '../../support/status.js';
import type { CommonFlags } from '../flags.js';
import { withSemole } from '../open.js';
import { outputCellOf } from '../output/columns.js';
import { send } from '../output/lines.js';
import { ProgressLine } from '../progress.js';
import { type ResultTable, resultTableOf } from '../rows.js';

interface QueryFlags extends CommonFlags {
  variables?: string;
  operation?: string;
  format: 'json' | 'jsonl' | 'csv';
  strict?: boolean;
}

export async function query(document: string, flags: QueryFlags): Promise<void> {
  const { operation: operationName, format, strict } = flags;
  const variables = parseVariables(flags.variables ?? '{}');
  const source = document === '-' ? await text(process.stdin) : document;
  const progress = await ProgressLine.open();
  const { answers, schema, ...result } = await withSemole(flags, { observer: showing(progress) }, async (semole) => ({
    ...(await semole.parts.execute(source, variables, { operationName })),
    schema: semole.schema,
  })).finally(() => progress.clear());

  if (format === 'json') console.log(JSON.stringify(result, null, process.stdout.isTTY ? 2 : 0));
  else if (result.data) await print(resultTableOf(schema, parse(source), operationName, result.data as Json), format);

  // Rows have no place for what the whole response would tell.
  const untold = format === 'json' ? [] : [...errorsOf(result), ...endedByDefault(answers, source)];
  const gaps = gapsIn(result, answers, format !== 'json' || strict === true);
  const warnings = (result.extensions?.warnings ?? []).map(
    ({ path, message }) => `Warning: ${nameOf(path)}: ${message}`,
  );
  // A reason may quote a page, which must not steer the terminal.
  for (const line of new Set([...untold, ...gaps, ...warnings])) console.error(line.replace(/\p{Cc}+/gu, ' '));

  // With no `data` at all, the query itself was wrong and nothing ran.
  if (result.errors) process.exitCode = result.data === undefined ? 2 : 1;
  else if (strict && gaps.length > 0) process.exitCode = 1;
}

function showing(progress: ProgressLine): Observer {
  let [requests, records] = [0, 0];
  const show = (site: string) =>
    progress.show(
      `${requests} ${requests === 1 ? 'request' : 'requests'}${records ? `, ${records} read` : ''}: ${site}`,
    );
  return {
    onWeb(event, site) {
      if (event === 'request' || event === 'cacheHit') requests += 1;
      show(site);
    },
    onSource({ template }, { readings }) {
      records += readings.length;
      show(template.site);
    },
  };
}

async function print({ columns, rows }: ResultTable, format: 'jsonl' | 'csv'): Promise<void> {
  if (format === 'csv') await send(process.stdout, csvLine(columns.map(({ name }) => name)));
  for (const row of rows) {
    const line =
      format === 'csv' ? csvLine(columns.map((column) => outputCellOf(row, column))) : `${JSON.stringify(row)}\n`;
    await send(process.stdout, line);
  }
}

/** Without indexes, so that what befalls every item of a list is said once. */
const nameOf = (path: readonly (string | number)[]): string =>
  path.filter((step) => typeof step === 'string').join('.');

const errorsOf = ({ errors = [] }: QueryResult): string[] =>
  errors.map(({ path, message }) => `Error: ${path ? `${nameOf(path)}: ` : ''}${message}`);

/** The sources that were cut short, and perhaps those that gave nothing. An error has named its own already. */
function gapsIn({ extensions, errors = [] }: QueryResult, answers: PlacedAnswer[], withFailures: boolean): string[] {
  const failed = new Set(errors.map(({ path }) => path?.join('.')));
  const lists = new Set(answers.flatMap(({ path, answer }) => (answer.list ? path.join('.') : [])));
  return (extensions?.sources ?? []).flatMap(({ path, site, status, reason, partial }) => {
    if (partial) return `Warning: ${nameOf(path)} is partial, since "${site}" was cut short. ${reason}`;
    // A limit that a source meets before its first row cuts the list short all the same.
    const metLimit = lists.has(path.join('.')) && (status === 'TIMEOUT' || status === 'TOO_LARGE');
    if (!(withFailures || metLimit) || !isFailure(status) || failed.has(path.join('.'))) return [];
    return `Warning: ${nameOf(path)} has nothing from "${site}", which failed with ${status}. ${reason}${status === 'TIMEOUT' ? ` Raise the query's "timeout".` : ''}`;
  });
}

/** A query that never mentions `first` or `after` may not know that its list has an end. */
const endedByDefault = (answers: PlacedAnswer[], source: string): string[] =>
  (/\b(first|after)\s*:/.test(source) ? [] : answers)
    .filter(
      ({ path, answer }) => path.length === 1 && (answer.hasNextPage || answer.records.length > LIMITS.defaultFirst),
    )
    .map(
      ({ path }) =>
        `Note: ${nameOf(path)} has more than these ${LIMITS.defaultFirst} records. To get more, give it "first".`,
    );

function parseVariables(json: string): Record<string, unknown> {
  let variables: unknown;
  try {
    variables = JSON.parse(json);
  } catch (error) {
    throw new UsageError(`--variables is not JSON: ${messageOf(error)}`);
  }
  if (!isRecord(variables)) throw new UsageError(`--variables takes a JSON object, such as '{"name": "Ada"}'.`);
  return variables;
}
