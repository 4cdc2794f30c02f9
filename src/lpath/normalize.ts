import type { AnyNode } from 'domhandler';
import { evaluateOnTree, type PathItem } from './evaluate.js';
import { printPath } from './print.js';
import {
  type GateTerm,
  type Index,
  isTagOrTextStep,
  type Path,
  type PathStep,
  spellTag,
  withoutCaseAndSpaces,
} from './syntax.js';
import { textRangesIn } from './text.js';

/** One spelling for all the ways to write a path: it selects what the path does on every page. */
export function normalize(path: Path): Path {
  const spelled = path.steps.map((step, at) => {
    const last = at === path.steps.length - 1;
    return normalStep(step, at === 0 && path.absolute, last);
  });
  const steps = spelled.filter((step, at) => !addsNothing(step, spelled, at));
  return { absolute: path.absolute, steps };
}

export function equivalent(a: Path, b: Path): boolean {
  return printPath(normalize(a)) === printPath(normalize(b));
}

/** Whether two paths select the same items on one page: the same texts in the same places. */
export function equivalentOn(a: Path, b: Path, context: AnyNode): boolean {
  const [ours, theirs] = [evaluateOnTree(a, context), evaluateOnTree(b, context)];
  return ours.length === theirs.length && ours.every((item, at) => sameItem(item, theirs[at] as PathItem));
}

export function sameItem(a: PathItem, b: PathItem): boolean {
  if (a.text !== b.text || a.position !== b.position) return false;
  if (a.attribute || b.attribute || a.text === '') {
    return a.node === b.node && a.attribute?.toLowerCase() === b.attribute?.toLowerCase();
  }
  const [ours, theirs] = [startOf(a), startOf(b)];
  return ours.node === theirs.node && ours.offset === theirs.offset;
}

function startOf({ flowRange }: PathItem) {
  const piece = textRangesIn({ ...flowRange, end: flowRange.start + 1 })[0];
  return { node: piece?.node, offset: flowRange.start - (piece?.start ?? 0) };
}

function normalStep(step: PathStep, anyDepth: boolean, last: boolean): PathStep {
  if (step.kind === 'attribute') return { kind: 'attribute', name: step.name.toLowerCase() };
  const single = step.kind === 'string' || (step.kind === 'text' && step.name === 'TEXT' && isUnder(step.axis));
  const index = normalIndex(step.index, single || last);
  if (step.kind === 'pattern') return { kind: 'pattern', pattern: step.pattern, ...index };
  if (step.kind === 'string') {
    const contains = withoutCaseAndSpaces(step.contains ?? '');
    return { kind: 'string', ...(contains ? { contains } : {}), ...index };
  }
  const gate = normalGate(step.gate);
  const plain = step.axis === 'descendant' && gate.length === 0 && (anyDepth || step.kind === 'text');
  const axis = plain ? 'child' : step.axis;
  const terms = step.condition.map(({ negated, path }) => ({ negated, path: normalize(path) }));
  const condition = sortedSet(terms, ({ negated, path }) => `${negated} ${printPath(path)}`);
  if (step.kind === 'tag') return { kind: 'tag', name: spellTag(step.name), axis, gate, condition, ...index };
  if (step.name === 'TEXT' && axis === 'child' && condition.length === 0) return { kind: 'string', ...index };
  return { kind: 'text', name: step.name, axis, gate, condition, ...index };
}

const isUnder = (axis: string) => axis === 'child' || axis === 'descendant';

/** `[0]` says nothing where there is one candidate, or nothing after it that could fail. */
function normalIndex(index: Index | undefined, firstAlways: boolean): { index?: Index } {
  if (!index || (firstAlways && index.kind === 'at' && index.at === 0)) return {};
  return { index: index.kind === 'path' ? { kind: 'path', path: normalize(index.path) } : index };
}

function normalGate(gate: GateTerm[]): GateTerm[] {
  const terms = gate.map(({ tag, negated }) => ({ negated, tag: spellTag(tag) }));
  const allowed = new Set(terms.filter((term) => !term.negated).map((term) => term.tag));
  const telling = terms.filter(({ tag, negated }) => !negated || allowed.size === 0 || allowed.has(tag));
  return sortedSet(telling, ({ negated, tag }) => `${negated} ${tag}`);
}

/** A bare `STR()` adds nothing after a step that gives text, or before one that searches it. */
function addsNothing(step: PathStep, steps: PathStep[], at: number): boolean {
  const isBare = (other?: PathStep) => other?.kind === 'string' && !other.contains && !other.index;
  if (!isBare(step)) return false;
  const [before, after] = [steps[at - 1], steps.slice(at + 1).find((other) => !isBare(other))];
  if (before && before.kind !== 'tag' && before.kind !== 'attribute') return true;
  if (!after || after.kind === 'tag' || after.kind === 'attribute') return false;
  return !isTagOrTextStep(after) || after.axis === 'child';
}

function sortedSet<T>(items: T[], keyOf: (item: T) => string): T[] {
  const byKey = new Map(items.map((item) => [keyOf(item), item]));
  return [...byKey].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, item]) => item);
}
