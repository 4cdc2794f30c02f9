import { isPlainPath, isTrue, lookUp, type ExpressionVariables as Names } from '../definition/expression.js';
import { namesUsed } from '../definition/expression-uses.js';
import type { Expression, LookupTables, TextTemplate } from '../definition/model.js';
import { isRecord, type Json } from '../definition/record.js';
import { fillText, parseText, wholeExpression } from '../definition/text-template.js';
import type { Reader } from '../reader/index.js';
import type { Evaluation } from '../reader/tasks/evaluate.js';
import type { ReadInput } from '../reader/tasks/read.js';
import { SourceFailure } from '../support/status.js';
import type { Reply } from '../web/exchange.js';
import { pageOf } from '../web/index.js';

/** What evaluating and reading need, with or without a network. */
export interface ReadContext {
  now: Date;
  tables: LookupTables;
  task: Reader['run'];
  onRead?(input: ReadInput): void;
}

export type Response = NonNullable<Evaluation['response']>;

export const responseOf = (reply: Reply): Response => ({
  ...pageOf(reply),
  status: reply.status,
  headers: reply.headers,
});

/** What a template's expressions see. Any that could run away, or that needs a reply parsed, is evaluated in a worker. */
export class Scope {
  constructor(
    readonly names: Names,
    private readonly readContext: ReadContext,
    private readonly response?: Response,
  ) {}

  with(names: Names): Scope {
    return new Scope({ ...this.names, ...names }, this.readContext, this.response);
  }

  /** Adds `reply` and `response`. */
  seeing(response: Response): Scope {
    return new Scope(this.names, this.readContext, response);
  }

  readonly evaluate = async (expression: Expression): Promise<Json | undefined> => {
    if (isPlainPath(expression) && !this.#needsReply(expression)) return lookUp(expression, this.names);
    return this.readContext.task('evaluate', this.evaluationOf(expression));
  };

  async holds(condition: Expression): Promise<boolean> {
    return isTrue(await this.evaluate(condition));
  }

  /** Text with its `{{ }}` filled in and nothing escaped; undefined when a value is missing. */
  async text(template: TextTemplate | undefined): Promise<string | undefined> {
    const value = template === undefined ? undefined : await fillText(template, this.evaluate);
    return value === undefined ? undefined : jsonAsText(value);
  }

  /** Like `text`, where a missing value skips the source. */
  async needed(template: TextTemplate): Promise<string> {
    return (await this.text(template)) ?? this.skipFor(template);
  }

  /** Fills in every string. An entry that is exactly one missing value is left out. */
  async json(template: Json): Promise<Json | undefined> {
    if (typeof template === 'string') {
      const value = await fillText(template, this.evaluate);
      return value === undefined && wholeExpression(template) === undefined ? this.skipFor(template) : value;
    }
    if (template === null || typeof template !== 'object') return template;
    const entries: [string, Json][] = [];
    for (const [key, item] of Object.entries(template)) {
      const value = await this.json(item);
      if (value !== undefined) entries.push([key, value]);
    }
    return isRecord(template) ? Object.fromEntries(entries) : entries.map(([, value]) => value);
  }

  /** Skips the source, naming the value of a text that is missing. */
  async skipFor(template: TextTemplate): Promise<never> {
    for (const part of parseText(template)) {
      if (typeof part !== 'string' && ((await this.evaluate(part.expression)) ?? null) === null)
        throw missing(part.expression);
    }
    throw missing(template);
  }

  /** Only what the expression uses, since it is all copied to the worker. */
  evaluationOf(expression: Expression): Evaluation {
    const { now, tables } = this.readContext;
    return {
      expression,
      scope: Object.fromEntries(namesUsed(expression, Object.keys(this.names)).map((name) => [name, this.names[name]])),
      response: this.#needsReply(expression) ? this.response : undefined,
      now,
      tables: expression.includes('$table') ? tables : {},
    };
  }

  #needsReply(expression: Expression): boolean {
    return this.response !== undefined && namesUsed(expression, ['reply', 'response']).length > 0;
  }
}

export const jsonAsText = (value: Json): string => (typeof value === 'object' ? JSON.stringify(value) : String(value));

export const missing = (expression: Expression): SourceFailure =>
  new SourceFailure('SKIPPED', `There is no value for "${expression.trim()}".`);
