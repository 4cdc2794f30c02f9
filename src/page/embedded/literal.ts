// The value that a piece of JavaScript spells out. It is parsed, and never run.
import { createRequire } from 'node:module';
import type { AnyNode, CallExpression, NewExpression } from 'acorn';
import type { DataRecord, Json } from '../../definition/record.js';
import { lazy } from '../../support/memo.js';
import { parseStrictly } from './loose-json.js';
import { isSafeName } from './names.js';
import { asTree } from './references.js';

type Names = Map<string, Json>;

/** Most pages have nothing but JSON, and never need it. */
const acorn = lazy((): typeof import('acorn') => createRequire(import.meta.url)('acorn'));

/**
 * The value of the expression that a text starts with. What only running it would tell, such as a variable, is null.
 * Undefined for a program: anything with a function in it, but for one that only fills its arguments into data.
 */
export function literalAt(text: string): Json | undefined {
  const parser = acorn();
  try {
    return asTree(evaluated(parser.parseExpressionAt(text, 0, { ecmaVersion: 'latest' }), new Map()));
  } catch {
    return undefined;
  }
}

function evaluated(node: AnyNode | null | undefined, names: Names): Json {
  switch (node?.type) {
    case 'Literal':
      return node.regex ? null : (node.bigint ?? (node.value as Json));
    case 'TemplateLiteral':
      return node.expressions.length === 0 ? (node.quasis[0]?.value.cooked ?? null) : null;
    case 'Identifier':
      return names.get(node.name) ?? null;
    case 'ArrayExpression':
      return node.elements.map((element) => evaluated(element, names));
    case 'ObjectExpression': {
      const object: DataRecord = {};
      for (const property of node.properties)
        if (property.type === 'Property')
          put(object, keyOf(property.key, property.computed, names), evaluated(property.value, names));
      return object;
    }
    case 'UnaryExpression': {
      const value = evaluated(node.argument, names);
      if (typeof value !== 'number') return null;
      return node.operator === '!' ? !value : node.operator === '-' ? -value : null;
    }
    case 'MemberExpression': {
      const [holder, key] = [evaluated(node.object, names), keyOf(node.property, node.computed, names)];
      return typeof holder === 'object' && holder && Object.hasOwn(holder, key) ? Reflect.get(holder, key) : null;
    }
    case 'SequenceExpression':
      return evaluated(node.expressions[0], names);
    case 'CallExpression':
    case 'NewExpression':
      return called(node, names);
    case 'FunctionExpression':
    case 'ArrowFunctionExpression':
      throw new Error('It is a program.');
    default:
      return null;
  }
}

function keyOf(key: AnyNode, computed: boolean, names: Names): string {
  const value = !computed && key.type === 'Identifier' ? key.name : evaluated(key, names);
  return typeof value === 'object' ? '' : String(value);
}

/** A list grows only at its end, so that no index can make it huge. */
function put(holder: Json, key: string, value: Json): void {
  const fits = Array.isArray(holder) ? /^\d+$/.test(key) && Number(key) <= holder.length : isSafeName(key);
  if (typeof holder === 'object' && holder && fits) Reflect.set(holder, key, value);
}

/** What serialisers wrap a value in, by the last word of its name. */
const WRAPPERS = new Map<string, (value: Json) => Json>([
  ['parse', (text) => (typeof text === 'string' ? (parseStrictly(text) ?? null) : null)],
  ['decodeURIComponent', (text) => (typeof text === 'string' ? decodeURIComponent(text) : null)],
  ['atob', (text) => (typeof text === 'string' ? Buffer.from(text, 'base64').toString() : null)],
  ['Date', (time) => (typeof time === 'number' ? new Date(time).toJSON() : time)],
  ['Set', (items) => items],
  ['Array', () => []],
  ['create', () => ({})],
]);

/** Nuxt 2 and SvelteKit write `(function (a, b) { a.x = b; return { y: a } })({}, 5)`, to say each value once. */
function called({ callee, arguments: given }: CallExpression | NewExpression, outer: Names): Json {
  const values = given.map((argument) => evaluated(argument, outer));
  if (callee.type !== 'FunctionExpression') {
    const name = callee.type === 'MemberExpression' ? callee.property : callee;
    return (name.type === 'Identifier' ? WRAPPERS.get(name.name)?.(values[0] ?? null) : null) ?? null;
  }
  const names: Names = new Map(
    callee.params.map((parameter, at) => [parameter.type === 'Identifier' ? parameter.name : '', values[at] ?? null]),
  );
  for (const statement of callee.body.body) {
    if (statement.type === 'ReturnStatement') return evaluated(statement.argument, names);
    const step = statement.type === 'ExpressionStatement' ? statement.expression : undefined;
    if (step?.type !== 'AssignmentExpression' || step.operator !== '=' || step.left.type !== 'MemberExpression') break;
    const { object, property, computed } = step.left;
    put(evaluated(object, names), keyOf(property, computed, names), evaluated(step.right, names));
  }
  throw new Error('It is a program.');
}
