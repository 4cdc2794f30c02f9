// The JSONata that leads to a place in a page's state.
import { asStep } from '../definition/expression.js';
import { chainOf, type JsonNode } from '../locate/json/tree.js';

/** `{ "seller": { "name": … } }` from dotted names. */
export function objectOf(parts: [path: string, expression: string][], indent = ''): string {
  const names = new Set(parts.map(([path]) => path.split('.')[0] as string));
  const lines = [...names].map((name) => {
    const inner = parts
      .filter(([path]) => path.startsWith(`${name}.`))
      .map(([path, text]): [string, string] => [path.slice(name.length + 1), text]);
    const text =
      parts.find(([path]) => path === name)?.[1].replaceAll('\n', `\n${indent}  `) ?? objectOf(inner, `${indent}  `);
    return `${indent}  "${name}": ${text}`;
  });
  return `{\n${lines.join(',\n')}\n${indent}}`;
}

function keysBetween(at: JsonNode, from: JsonNode): (string | number)[] {
  const chain = chainOf(at);
  const end = chain.findIndex(({ data }) => data === from.data);
  return chain
    .slice(0, end < 0 ? undefined : end)
    .map(({ key }) => key)
    .reverse();
}

/** Without its indexes, a path goes through every item of a list. */
export const stepsTo = (at: JsonNode, from: JsonNode, withIndexes: boolean): string =>
  pathFrom(keysBetween(at, from), withIndexes, asStep);

const pathFrom = (keys: (string | number)[], withIndexes: boolean, step: (key: string) => string): string =>
  keys
    .map((key) => (typeof key === 'string' ? `.${step(key)}` : withIndexes ? `[${key}]` : ''))
    .join('')
    .replace(/^\./, '');

/** A key with an id or arguments in it differs from page to page, so only its start is asked for. */
function anyOfItsKind(key: string): string {
  const [, start] = /^([^\d({]*)(?:[({]|(?<![a-z_])\d|\d{3})/i.exec(key) ?? [];
  if (start === undefined) return asStep(key);
  const pattern = start.replace(/[^\w-]/g, '\\$&') + (key[start.length] === '(' ? '\\(' : '');
  return pattern === '' ? '*' : `$sift(function($v, $k) { $contains($k, /^${pattern}/) }).*`;
}

/** Paths to a record's object, the one that should hold on most other pages first. */
export function waysTo(anchor: JsonNode, needs: string[], root: JsonNode, isList: boolean): string[] {
  const [script = '', ...keys] = keysBetween(anchor, root);
  const filter = `[${needs.map((path) => `$exists(${path})`).join(' and ')}]`;
  // The place of a component in React's tree changes with every banner above it.
  const isTree = keys.includes('children') || typeof keys[0] === 'number';
  const own = isTree ? keys.slice(keys.lastIndexOf('children') + 1) : keys;
  const start = asStep(String(script)) + (isTree ? '.**' : '');
  const join = (head: string, rest: string) => (rest === '' || rest.startsWith('[') ? head + rest : `${head}.${rest}`);
  const general = join(start, pathFrom(own, false, anyOfItsKind));
  const isPlain =
    !isTree && !general.includes('*') && keys.slice(0, isList ? -1 : undefined).every((key) => typeof key === 'string');
  const parent =
    isList && typeof keys.at(-1) === 'string'
      ? [join(start, pathFrom(own.slice(0, -1), false, anyOfItsKind)), `*${filter}`].join('.')
      : undefined;
  const exact = join(asStep(String(script)), pathFrom(keys, true, anyOfItsKind));
  const isInList = keys.some((key) => typeof key === 'number') || general.includes('*');
  if (isList) return [isInList || !parent ? general + (isPlain ? '' : filter) : parent];
  return isPlain ? [general] : [general + filter, exact];
}
