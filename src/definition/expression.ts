import jsonata from 'jsonata';
import { LRUCache } from 'lru-cache';
import { SemoleError } from '../support/errors.js';
import { SourceFailure } from '../support/status.js';
import { addedFunctions, type Environment } from './expression-functions.js';
import type { Expression } from './model.js';
import { isRecord, type Json } from './record.js';

/** The names that an expression sees. */
export type ExpressionVariables = Record<string, Json | undefined>;

/** JSONata checks these between steps. A runaway pattern is one step, which only a worker's time limit stops. */
const LIMITS = { timeout: 5000, stack: 20_000, sequence: 1_000_000 };

const PLAIN_PATH = /^\s*[A-Za-z_]\w*(\.[A-Za-z_]\w*)*\s*$/;
const KEYWORD = /\b(true|false|null|and|or|in)\b/;

const compiled = new LRUCache<Expression, jsonata.Expression>({ max: 2000 });

/**
 * Evaluates JSONata. Null properties are removed from the scope first, and nothing gives `undefined`.
 * A failure is a `TEMPLATE_ERROR`.
 *
 * @example
 * await evaluate('reply.hits[0].name', { reply }, { now, tables });
 */
export async function evaluate(
  source: Expression,
  scope: ExpressionVariables,
  environment: Environment,
): Promise<Json | undefined> {
  if (isPlainPath(source)) return lookUp(source, scope);
  try {
    return toJson(await compile(source).evaluate(withoutNulls(scope), addedFunctions(environment)));
  } catch (error) {
    throw new SourceFailure('TEMPLATE_ERROR', `The expression "${excerpt(source)}" failed: ${reasonOf(error)}`);
  }
}

/** Such an expression cannot run away, so it need not be sent to a worker. */
export const isPlainPath = (source: Expression): boolean => PLAIN_PATH.test(source) && !KEYWORD.test(source);

/** A key as one step of a path. */
export const asStep = (key: string): string => (/^[A-Za-z_]\w*$/.test(key) && !KEYWORD.test(key) ? key : `\`${key}\``);

/** What `evaluate` gives for a plain dotted path, at once. */
export function lookUp(path: Expression, scope: ExpressionVariables): Json | undefined {
  let value = scope as Json | undefined;
  for (const step of path.trim().split('.')) value = child(value, step);
  return value === undefined ? undefined : withoutNulls(value);
}

/** Whether a condition's value counts as true, by JSONata's rules. */
export function isTrue(value: Json | undefined): boolean {
  if (Array.isArray(value)) return value.some(isTrue);
  return isRecord(value) ? Object.keys(value).length > 0 : Boolean(value);
}

/** Bad syntax, at `offset` characters into the expression. */
export class ExpressionError extends SemoleError {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super('BAD_EXPRESSION', message);
  }
}

/** Parses an expression, once. Throws an `ExpressionError`. */
export function compile(source: Expression): jsonata.Expression {
  let expression = compiled.get(source);
  if (!expression) {
    try {
      expression = jsonata(source, LIMITS);
    } catch (error) {
      throw new ExpressionError(reasonOf(error), Math.max(0, ((error as jsonata.JsonataError).position ?? 1) - 1));
    }
    compiled.set(source, expression);
  }
  return expression;
}

function child(value: Json | undefined, key: string): Json | undefined {
  if (!Array.isArray(value))
    return isRecord(value) && Object.hasOwn(value, key) ? (value[key] ?? undefined) : undefined;
  const found = value.map((item) => child(item, key)).filter((item) => item !== undefined);
  return found.length > 1 ? found.flat() : found[0];
}

/** Nulls in a list stay, so that parallel lists keep in step. */
function withoutNulls(value: Json | ExpressionVariables): Json {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (value === null || typeof value !== 'object') return value;
  return copyOf<Json | undefined>(value, (item) =>
    item === null || item === undefined ? undefined : withoutNulls(item),
  );
}

/** A plain loop, since a reply may hold a million values. What `change` gives nothing for is left out. */
function copyOf<T>(record: Record<string, T>, change: (item: T) => Json | undefined): Json {
  const copy: Record<string, Json> = {};
  for (const key of Object.keys(record)) {
    const value = change(record[key] as T);
    if (value === undefined) continue;
    if (key !== '__proto__') copy[key] = value;
    else Object.defineProperty(copy, key, { value, enumerable: true, writable: true, configurable: true });
  }
  return copy;
}

/** JSONata's results carry marks of its own, and may hold functions, which cannot leave a worker. */
function toJson(value: unknown): Json | undefined {
  if (Array.isArray(value)) return Array.from(value, (item) => toJson(item) ?? null);
  if (typeof value === 'number') return Number.isFinite(value) ? value : undefined;
  if (typeof value === 'function' || (isRecord(value) && (value._jsonata_lambda || value._jsonata_function))) {
    throw new Error('It gives a function, not a value');
  }
  if (!isRecord(value)) return value as Json | undefined;
  return copyOf(value, (item) => toJson(item) ?? null);
}

/** JSONata throws plain objects. */
function reasonOf(error: unknown): string {
  const message = String(isRecord(error) ? error.message : error);
  return message.endsWith('.') || message.endsWith('?') ? message : `${message}.`;
}

function excerpt(source: Expression): string {
  const line = source.trim().replace(/\s+/g, ' ');
  return line.length > 60 ? `${line.slice(0, 59)}…` : line;
}
