import { type AnyNode, type Element, isTag } from 'domhandler';
import { SemoleError } from '../support/errors.js';
import { evaluateOnTree } from './evaluate.js';
import { generate } from './generate.js';
import { sameItem } from './normalize.js';
import { printIndex, printPath, printStep } from './print.js';
import { type GateTerm, isIterated, isTagOrTextStep, type Path, type PathStep, spellTag } from './syntax.js';
import { commonAncestor, isTransparent, parentOf } from './tree.js';

/** Tags that change how text looks, and not what it is. */
const ORNAMENTS = new Set('B I U S EM STRONG FONT SMALL BIG TT MARK NOBR SPAN'.split(' '));

/**
 * Makes one iterated path from the paths of examples, by the paper's rules: a differing index becomes `%DELTA%`,
 * ornamental tags are dropped for a descent, differing conditions are joined, and differing tags become a gate.
 * Given the page, it returns the narrowest such path that selects every example there.
 */
export function generalize(examples: Path[], page?: AnyNode): Path {
  const wanted = page ? examples.flatMap((example) => selectedBy(example, page)) : [];
  for (const path of proposals(examples, page !== undefined)) {
    const items = page ? evaluateOnTree(path, page) : [];
    if (wanted.every((example) => items.some((item) => sameItem(item, example)))) return path;
  }
  const listed = examples.map(printPath).join(' and ');
  throw new SemoleError('NO_COMMON_PATH', `The examples have too little in common for one path: ${listed}.`);
}

/** An iterated path for two or more elements, and for the others like them. */
export function generalizeElements(elements: Element[], page: AnyNode): Path {
  const common = commonAncestor(elements);
  const top = common && isTag(common) && isTransparent(common) ? parentOf(common) : common;
  return generalize(
    elements.map((element) => generate(element, top && isTag(top) ? top : undefined)),
    page,
  );
}

function selectedBy(example: Path, page: AnyNode) {
  const items = evaluateOnTree(example, page);
  if (items.length > 0) return items;
  throw new SemoleError('NO_COMMON_PATH', `The example ${printPath(example)} selects nothing on the page.`);
}

/** The examples' steps at one place. `skipped` holds what each example passes through just before, where they differ. */
interface Column {
  steps: PathStep[];
  skipped?: PathStep[][];
}

/** Narrowest first. Those that are only guesses are offered when they can be `checked` on a page. */
function* proposals(examples: Path[], checked: boolean): Generator<Path> {
  const absolute = examples[0]?.absolute ?? false;
  if (examples.length === 0 || examples.some((path) => path.absolute !== absolute)) return;
  const columns = align(examples.map((path) => path.steps));
  if (!columns) return;
  const differing = columns.flatMap((column, at) => (differs(column.steps, indexKey) ? [at] : []));
  const [first, last] = [differing[0], differing.at(-1)];
  const iterated = columns.findIndex(({ steps }) => steps.some((step) => step.index?.kind === 'each'));
  const build = (from: Column[], delta: number, gated: boolean): Path => ({
    absolute,
    steps: from.map((column, at) => merge(column, at === delta, gated)),
  });
  for (const gated of [true, false]) {
    if (first === undefined || last === undefined) {
      const odd = columns.findIndex(({ steps, skipped }) => skipped || differs(steps, printStep));
      const tag = columns.findLastIndex((column, at) => (odd < 0 || at <= odd) && column.steps[0]?.kind === 'tag');
      yield build(columns, iterated >= 0 ? iterated : odd < 0 ? -1 : tag, gated);
    } else {
      if (first === last || checked) yield build(columns, first, gated);
      if (first !== last) yield build(descend(columns, first, last), first, gated);
    }
  }
  // The widest reading: every element like the examples' own, under the steps that they share.
  const leaf = columns.findLastIndex(({ steps }) => steps[0]?.kind === 'tag');
  if (!checked || examples.some(isIterated)) return;
  for (let from = Math.min(first ?? leaf, leaf); from >= 0; from--)
    yield build(descend(columns, from, leaf), from, false);
}

/** Lines the examples up by the steps that they start and end with. Whatever lies between is skipped. */
function align(paths: PathStep[][]): Column[] | undefined {
  const shortest = Math.min(...paths.map((steps) => steps.length));
  const longest = Math.max(...paths.map((steps) => steps.length));
  const column = (at: number) => paths.map((steps) => steps.at(at) as PathStep);
  let [head, tail] = [0, 0];
  while (head < shortest && !differs(column(head), nameKey)) head += 1;
  if (head === longest) return Array.from({ length: head }, (_, at) => ({ steps: column(at) }));
  while (head + tail < shortest && !differs(column(-tail - 1), nameKey)) tail += 1;
  const skipped = paths.map((steps) => steps.slice(head, steps.length - tail));
  if (skipped.flat().some((step) => step.kind !== 'tag' || step.axis === 'ancestor')) return undefined;
  const start = Array.from({ length: head }, (_, at) => ({ steps: column(at) }));
  const end: Column[] = Array.from({ length: tail }, (_, at) => ({ steps: column(at - tail) }));
  const next = end[0];
  const indexesDiffer = start.some(({ steps }) => differs(steps, indexKey));
  // With no index to iterate, the tags that differ are themselves the items.
  if (!indexesDiffer && skipped.every((steps) => steps.length > 0)) {
    const items = skipped.map((steps, at) => anyTag(steps[0] as PathStep, at));
    const below = skipped.map((steps) => steps.slice(1));
    if (next && below.some((steps) => steps.length > 0)) next.skipped = below;
    return head > 0 ? [...start, { steps: items }, ...end] : undefined;
  }
  if (next) next.skipped = skipped;
  return head > 0 || next?.steps[0]?.kind === 'tag' ? [...start, ...end] : undefined;
}

function anyTag(step: PathStep, position: number): PathStep {
  return step.kind === 'tag' ? { ...step, name: '*', index: { kind: 'at', at: position } } : step;
}

/** Replaces the columns from `from` up to `to` with a descent to the last of them. */
function descend(columns: Column[], from: number, to: number): Column[] {
  const target = columns[to];
  if (!target || from === to) return columns;
  const passed = (example: number) =>
    columns.slice(from, to + 1).flatMap((column) => {
      const own = column === target ? [] : [column.steps[example] as PathStep];
      return [...(column.skipped?.[example] ?? []), ...own];
    });
  const skipped = target.steps.map((_, example) => passed(example));
  return [...columns.slice(0, from), { steps: target.steps, skipped }, ...columns.slice(to + 1)];
}

function merge({ steps, skipped }: Column, iterate: boolean, gated: boolean): PathStep {
  const first = steps[0] as PathStep;
  if (first.kind === 'attribute') return first;
  const kept = differs(steps, indexKey) || (skipped && first.kind === 'tag') ? undefined : first.index;
  const { index: _, ...step } = first;
  const index = iterate ? { index: { kind: 'each' as const } } : kept ? { index: kept } : {};
  if (step.kind === 'pattern') return { ...step, ...index };
  if (step.kind === 'string') {
    const same = !differs(steps, (other) => printStep({ ...other, index: undefined }));
    return { ...(same ? step : { kind: 'string' }), ...index };
  }
  const named = steps.filter(isTagOrTextStep);
  const terms = named.some((other) => other.condition.length === 0) ? [] : named.flatMap((other) => other.condition);
  const condition = distinct(terms, ({ negated, path }) => `${negated} ${printPath(path)}`);
  const axes = new Set(named.map((other) => other.axis));
  const axis = axes.has('following') ? 'following' : skipped || axes.size > 1 ? 'descendant' : step.axis;
  return { ...step, axis, gate: gated ? gateFor(named, skipped) : [], condition, ...index };
}

/** Lets through what the examples pass through. Ornaments alone, or an example that passes nothing, need no gate. */
function gateFor(steps: Extract<PathStep, { gate: GateTerm[] }>[], skipped?: PathStep[][]): GateTerm[] {
  const own = steps.flatMap((step) => step.gate);
  if (!skipped) {
    if (!differs(steps, (step) => JSON.stringify(step.gate))) return steps[0]?.gate ?? [];
    const allAllow = steps.every(({ gate }) => gate.length > 0) && own.every((term) => !term.negated);
    return allAllow ? distinct(own, (term) => spellTag(term.tag)) : [];
  }
  const passed = skipped.flat().filter(isTagOrTextStep);
  const descends = steps.every((step) => step.axis === 'descendant');
  if (own.length > 0 || skipped.some((between) => between.length === 0)) return [];
  if (passed.some((step) => step.name === '*' || step.axis !== 'child')) return [];
  if (!descends && passed.every((step) => ORNAMENTS.has(spellTag(step.name)))) return [];
  return distinct(passed, (step) => spellTag(step.name)).map((step) => ({ tag: step.name, negated: false }));
}

function nameKey(step: PathStep): string {
  if (isTagOrTextStep(step)) return `${step.axis === 'ancestor'} ${step.kind} ${spellTag(step.name)}`;
  return step.kind === 'string' ? step.kind : printStep({ ...step, index: undefined });
}

/** No index and `[0]` both mean the first. */
const indexKey = (step: PathStep) => (step.index ? printIndex(step.index) : '0');

const differs = <T>(items: T[], keyOf: (item: T) => string) => new Set(items.map(keyOf)).size > 1;

const distinct = <T>(items: T[], keyOf: (item: T) => string) => [
  ...new Map(items.map((item) => [keyOf(item), item])).values(),
];
