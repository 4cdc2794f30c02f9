import { compile, ExpressionError } from './expression.js';
import type { Expression, TextTemplate } from './model.js';
import type { Json } from './record.js';

/** Literal text, or a `{{ }}` whose expression starts `offset` characters into the text. */
export type TextPart = string | { expression: Expression; offset: number };

/** Gives an expression's value; the caller chooses the scope, and the thread. */
export type Evaluator = (expression: Expression) => Promise<Json | undefined> | Json | undefined;

/** Splits text at its `{{ }}`. No literal part is empty. Throws an `ExpressionError`. */
export function parseText(text: TextTemplate): TextPart[] {
  const parts: TextPart[] = [];
  let from = 0;
  for (let open = text.indexOf('{{'); open >= 0; open = text.indexOf('{{', from)) {
    // In `{{{ x }}}` the outer braces are literal, as a GraphQL or JSON body needs.
    while (text[open + 2] === '{') open += 1;
    const close = closingOf(text, open + 2);
    const inside = text.slice(open + 2, close);
    if (open > from) parts.push(text.slice(from, open));
    parts.push({ expression: inside.trim(), offset: close - inside.trimStart().length });
    from = close + 2;
  }
  if (from < text.length) parts.push(text.slice(from));
  return parts;
}

/** The expression of a text that is exactly one `{{ }}`. */
export function wholeExpression(text: TextTemplate): Expression | undefined {
  const [only, ...others] = parseText(text.trim());
  return typeof only === 'object' && others.length === 0 ? only.expression : undefined;
}

/** The expressions in a text, or in all the strings of a JSON value. */
export function expressionsIn(template: Json | undefined): Expression[] {
  if (typeof template === 'object' && template !== null) return Object.values(template).flatMap(expressionsIn);
  if (typeof template !== 'string') return [];
  return parseText(template).flatMap((part) => (typeof part === 'string' ? [] : part.expression));
}

/** Fills in a text, with no escaping. Exactly one `{{ }}` keeps its value's type; any missing value gives `undefined`. */
export async function fillText(text: TextTemplate, evaluator: Evaluator): Promise<Json | undefined> {
  const whole = wholeExpression(text);
  if (whole !== undefined) return (await evaluator(whole)) ?? undefined;
  let filled = '';
  for (const part of parseText(text)) {
    const value = typeof part === 'string' ? part : await evaluator(part.expression);
    if (value === undefined || value === null) return undefined;
    filled += typeof value === 'object' ? JSON.stringify(value) : value;
  }
  return filled;
}

/** Splits at a mark in the literal text, never at one inside `{{ }}`. */
export function splitParts(parts: TextPart[], mark: string): TextPart[][] {
  const groups: TextPart[][] = [[]];
  for (const part of parts) {
    const [first = '', ...rest] = typeof part === 'string' ? part.split(mark) : [part];
    groups.at(-1)?.push(first);
    groups.push(...rest.map((piece) => [piece]));
  }
  return groups;
}

/** An expression may itself hold `}}`, so it ends at the first one before which it parses. */
function closingOf(text: TextTemplate, start: number): number {
  let failure: ExpressionError | undefined;
  for (let close = text.indexOf('}}', start); close >= 0; close = text.indexOf('}}', close + 1)) {
    const inside = text.slice(start, close);
    if (inside.trim() === '') throw new ExpressionError('There is nothing between "{{" and "}}".', start - 2);
    try {
      compile(inside.trim());
      return close;
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      failure ??= new ExpressionError(error.message, close - inside.trimStart().length + error.offset);
    }
  }
  throw failure ?? new ExpressionError('"{{" is never closed by "}}".', start - 2);
}
