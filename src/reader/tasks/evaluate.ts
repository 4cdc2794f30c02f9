import { expectedBy } from '../../data/csv/columns.js';
import { pageData } from '../../data/page-data.js';
import { parseReply } from '../../data/parse-reply.js';
import { type ExpressionVariables, evaluate as evaluateExpression } from '../../definition/expression.js';
import { namesUsed } from '../../definition/expression-uses.js';
import type { Expression, LookupTables } from '../../definition/model.js';
import type { Json } from '../../definition/record.js';
import { decode } from '../../page/index.js';
import type { PageInput } from '../../page/page.js';
import { SourceFailure } from '../../support/status.js';

export interface Evaluation {
  expression: Expression;
  scope: ExpressionVariables;
  /** What gives `response` and `reply`. */
  response?: PageInput & { status: number; headers: Record<string, string> };
  now: Date;
  tables: LookupTables;
}

/** Evaluates one of a template's expressions. A reply that is not data, nor a page that is asked for its own, leaves `reply` unset. */
export function evaluate(evaluation: Evaluation): Promise<Json | undefined> {
  const { expression, response } = evaluation;
  const used = namesUsed(expression, ['reply', 'response']);
  if (!response || !used.includes('reply')) return evaluateOver(undefined, evaluation);
  const parsed = parseReply(response, expectedBy(expression));
  // "It has no rows" would hold for a reply that broke off, too.
  if (parsed.format === 'broken' && response.status < 300 && !used.includes('response')) {
    throw new SourceFailure('NO_MATCH', parsed.problem);
  }
  return evaluateOver(pageData(response, parsed, expression) ?? parsed.value, evaluation);
}

/** The same, for a reply that is parsed already. */
export function evaluateOver(reply: Json | undefined, { expression, scope, response, now, tables }: Evaluation) {
  const names = { ...scope };
  const used = namesUsed(expression, ['reply', 'response']);
  if (response && used.includes('reply')) names.reply = reply;
  if (response && used.includes('response')) {
    const { status, url = null, headers } = response;
    names.response = { status, url, headers, text: decode(response) };
  }
  return evaluateExpression(expression, names, { now, tables });
}
