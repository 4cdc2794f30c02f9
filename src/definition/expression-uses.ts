import { compile } from './expression.js';
import type { Expression } from './model.js';

/** What an expression refers to, read from its syntax. */
export interface Uses {
  /** The paths that start in the scope, as far as they are plain names: `[['place', 'country']]`. */
  paths: string[][];
  /** It takes the scope as a whole (`$$`, `*`), so it may use any name. */
  everything: boolean;
  /** The `$names` that it does not define itself. */
  variables: string[];
  /** The tables that it names outright. */
  tables: string[];
  /** Every plain name in it, at any depth, and every string. */
  names: string[];
  texts: string[];
  /** It builds objects of its own. */
  builds: boolean;
  /** The keys of those that take one name's value as it is: `{ "weight": Gewicht }`. */
  copies: [key: string, name: string][];
}

/** The parts of JSONata's syntax tree that matter here. */
interface Node {
  type?: string;
  value?: unknown;
  steps?: Node[];
  procedure?: Node;
  arguments?: Node[];
  lhs?: Node;
  focus?: string;
  index?: string;
}

/** These parts of a node are evaluated against each of its items, not against the scope. */
const PER_ITEM = new Set(['predicate', 'stages', 'group', 'terms', 'pattern', 'update', 'delete']);

/** Which of `names` an expression may read from its scope. */
export function namesUsed(source: Expression, names: string[]): string[] {
  const { paths, everything } = usesOf(source);
  return everything ? names : names.filter((name) => paths.some(([first]) => first === name));
}

const known = new WeakMap<object, Uses>();

export function usesOf(source: Expression): Uses {
  const expression = compile(source);
  const uses = known.get(expression) ?? usesIn(expression.ast() as Node);
  known.set(expression, uses);
  return uses;
}

function usesIn(root: Node): Uses {
  const uses: Uses = {
    paths: [],
    everything: false,
    variables: [],
    tables: [],
    names: [],
    texts: [],
    builds: false,
    copies: [],
  };
  const defined = new Set<unknown>(['', '$']);

  function visit(node: Node, inScope: boolean): void {
    for (const name of namesDefinedBy(node)) defined.add(name);
    if (node.type === 'variable') uses.variables.push(String(node.value));
    if (node.type === 'name') uses.names.push(String(node.value));
    if (node.type === 'string') uses.texts.push(String(node.value));
    if (node.type === 'unary' && node.value === '{') {
      uses.builds = true;
      for (const [key, { steps = [] }] of node.lhs as [Node, Node][]) {
        if (steps.length === 1 && steps[0]?.type === 'name')
          uses.copies.push([String(key.value), String(steps[0].value)]);
      }
    }
    if (isScope(node, inScope) || node.type === 'parent') uses.everything = true;
    if (inScope && (node.type === 'wildcard' || node.type === 'descendant')) uses.everything = true;
    const [table] = node.procedure?.value === 'table' ? (node.arguments ?? []) : [];
    if (table?.type === 'string') uses.tables.push(String(table.value));
    if (node.steps) visitSteps(node.steps, inScope);
    for (const [key, value] of Object.entries(node)) {
      if (key === 'steps' || key === 'value' || typeof value !== 'object' || value === null) continue;
      visit(value, inScope && !PER_ITEM.has(key));
    }
  }

  function visitSteps(all: Node[], inScope: boolean): void {
    const rooted = all[0] && isScope(all[0], inScope) && all[1]?.type === 'name' && !('stages' in all[0]);
    const steps = rooted ? all.slice(1) : all;
    let fromScope = rooted || inScope;
    for (const [position, step] of steps.entries()) {
      if (fromScope && step.type === 'name') uses.paths.push(leadingNames(steps.slice(position)));
      visit(step, fromScope);
      // After `list@$item` the path carries on from where it was.
      fromScope &&= step.focus !== undefined;
    }
  }

  visit(root, true);
  return { ...uses, variables: [...new Set(uses.variables)].filter((name) => !defined.has(name)) };
}

const isScope = (node: Node, inScope: boolean): boolean =>
  node.type === 'variable' && (node.value === '$' || (node.value === '' && inScope));

function namesDefinedBy(node: Node): unknown[] {
  if (node.type === 'bind') return [node.lhs?.value];
  if (node.type === 'lambda') return (node.arguments ?? []).map(({ value }) => value);
  return node.type === 'index' ? [node.value] : [node.focus, node.index];
}

function leadingNames(steps: Node[]): string[] {
  const end = steps.findIndex(({ type }) => type !== 'name');
  return steps.slice(0, end < 0 ? undefined : end).map(({ value }) => String(value));
}
