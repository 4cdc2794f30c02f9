import { dirname, resolve } from 'node:path';
import type { GraphQLError } from 'graphql';
import { parse } from 'graphql/language/parser.js';
import type { LookupTables, Watch } from '../model.js';
import type { DataRecord } from '../record.js';
import type { Reporter } from '../reporter.js';
import { listOf } from '../shapes/parts.js';
import type { WrittenWatch } from '../shapes/watch.js';
import { parseSpan } from '../spans.js';
import { checkExpression, checkTexts } from './expressions.js';
import { fingerprintOf } from './known-definitions.js';
import { checkAddress, hostsWrittenIn } from './request.js';

const DEFAULT_EVERY = 3_600_000;

export function resolveWatch(
  written: WrittenWatch,
  name: string,
  file: string,
  reporter: Reporter,
  tables: LookupTables,
): Watch {
  const { description, query, each, keep = 'changes', when, enabled = true } = written;
  const secrets = listOf(written.secrets);
  const notify = listOf(written.notify);
  const variables = listOf(written.variables ?? {}) as DataRecord[];
  const every = parseSpan(written.every ?? '') ?? DEFAULT_EVERY;
  checkQuery(query, reporter.at('query'));
  checkExpression(when, { names: ['old', 'new', 'variables', 'changes'], tables }, reporter.at('when'));
  if (every === 0) reporter.at('every').report('"every" must be longer than 0.');
  if (each !== undefined && variables.length !== 1) {
    reporter.at('variables').report('With "each", "variables" is one map, which every row shares.', 'key');
  }
  for (const [index, { webhook, secret }] of notify.entries()) {
    const at = Array.isArray(written.notify) ? reporter.at('notify', index) : reporter.at('notify');
    checkAddress(webhook, { names: [], secrets, tables, strict: true }, at.at('webhook'));
    checkTexts(secret, { names: [], secrets, tables, strict: true }, at.at('secret'));
  }
  return {
    ...{ name, description, query, variables, every, keep, when, secrets, notify, enabled, file },
    each: each === undefined ? undefined : resolve(dirname(file), each),
    hosts: hostsWrittenIn(notify.map(({ webhook }) => webhook)),
    fingerprint: fingerprintOf(written),
  };
}

/** Only its syntax: whether it fits the schema shows once there is one. */
function checkQuery(query: string, reporter: Reporter): void {
  try {
    const operations = parse(query).definitions.filter((definition) => 'operation' in definition);
    if (operations.length !== 1 || operations[0]?.operation !== 'query')
      reporter.report('A watch runs exactly one query.');
  } catch (error) {
    const { message, positions } = error as GraphQLError;
    reporter.report(`The query is not valid GraphQL: ${message.replace('Syntax Error: ', '')}`, positions?.[0]);
  }
}
