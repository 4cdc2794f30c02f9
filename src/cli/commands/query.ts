import { text } from 'node:stream/consumers';
import { isRecord } from '../../definition/record.js';
import { messageOf, UsageError } from '../../support/errors.js';
import type { CommonFlags } from '../flags.js';
import { withSemole } from '../open.js';

interface QueryFlags extends CommonFlags {
  variables?: string;
  operation?: string;
}

export async function query(document: string, flags: QueryFlags): Promise<void> {
  const variables = parseVariables(flags.variables ?? '{}');
  const source = document === '-' ? await text(process.stdin) : document;
  const result = await withSemole(flags, {}, (semole) =>
    semole.query(source, variables, { operationName: flags.operation }),
  );
  console.log(JSON.stringify(result, null, process.stdout.isTTY ? 2 : 0));
  // With no `data` at all, the query itself was wrong and nothing ran.
  if (result.errors) process.exitCode = result.data === undefined ? 2 : 1;
}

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
