import { type AnyNode, isTag, isText } from 'domhandler';
import { SemoleError } from '../support/errors.js';
import {
  type ConditionTerm,
  isTagOrTextStep,
  type Path,
  type PathStep,
  type TagStep,
  type TextStep,
  withoutCaseAndSpaces,
} from './syntax.js';
import { collapse, type FlowRange, flowRangeOf, looseRange, textIn, textRangesIn, trimmedRange } from './text.js';
import { patternMatchesOf, tokensOf } from './tokens.js';
import * as tree from './tree.js';

/** One thing that a path selects. */
export interface PathItem {
  /** The element that it is, or whose text or attribute it was taken from. */
  node: AnyNode;
  /** Trimmed, with spaces collapsed. */
  text: string;
  /** Where the text stands: `rangesOf` turns it into text nodes and offsets. */
  flowRange: FlowRange;
  attribute?: string;
  /** What the path's `[?]` found. */
  position?: number;
}

export interface EvaluateOptions {
  /** How much work may be done, in nodes visited. */
  budget?: number;
}

/** About a second of backtracking; a sound path visits each of a page's nodes a few times. */
const BUDGET = 5_000_000;
/** So many characters cost as much to search as one node does to visit. */
const CHARACTERS_PER_NODE = 16;

/**
 * Evaluates a path from a document or an element, under which a leading `/` then looks.
 * An iterated path gives any number of items, and any other at most one.
 */
export function evaluateOnTree(path: Path, context: AnyNode, { budget = BUDGET }: EvaluateOptions = {}): PathItem[] {
  return new Evaluation(budget).from(path, { node: context }).map(({ node, flowRange, attribute, position }) => {
    const whole = flowRange ?? flowRangeOf(node);
    return { node, text: collapse(textIn(whole)), flowRange: whole, attribute, position };
  });
}

/** A node, or with `flowRange` some text of it. */
interface Place {
  node: AnyNode;
  flowRange?: FlowRange;
  attribute?: string;
  position?: number;
}

class Evaluation {
  #left: number;
  /** A condition or an index that starts at the root has one result, wherever it is asked from. */
  readonly #absolute = new Map<Path, Place[]>();

  constructor(readonly budget: number) {
    this.#left = budget;
  }

  from(path: Path, context: Place, at = 0): Place[] {
    const step = path.steps[at];
    if (!step) return [context];
    const candidates = this.#candidates(step, context, at === 0 && path.absolute);
    const onward = (place: Place) => this.from(path, place, at + 1);
    const { index } = step;
    if (index?.kind === 'each') return [...candidates].flatMap(onward);
    if (index?.kind === 'at' || index?.kind === 'path') {
      const position = index.kind === 'at' ? index.at : this.#inner(index.path, context)[0]?.position;
      const place = position === undefined ? undefined : nth(candidates, position);
      return place ? onward(place) : [];
    }
    let position = 0;
    for (const place of candidates) {
      const found = onward(place);
      if (found.length > 0) return index ? found.map((result) => ({ ...result, position })) : found;
      position += 1;
    }
    return [];
  }

  #inner(path: Path, context: Place): Place[] {
    if (!path.absolute) return this.from(path, context);
    const found = this.#absolute.get(path) ?? this.from(path, { node: tree.rootOf(context.node) });
    this.#absolute.set(path, found);
    return found;
  }

  *#candidates(step: PathStep, context: Place, anyDepth: boolean): Generator<Place> {
    const holds = (place: Place) => (term: ConditionTerm) => this.#inner(term.path, place).length > 0 !== term.negated;
    for (const place of this.#list(step, context, anyDepth)) {
      this.#spend(1);
      if (!isTagOrTextStep(step) || step.condition.length === 0 || step.condition.some(holds(place))) yield place;
    }
  }

  *#list(step: PathStep, context: Place, anyDepth: boolean): Generator<Place> {
    if (step.kind === 'tag') return yield* this.#elements(step, context, anyDepth);
    if (step.kind === 'text') return yield* this.#tokens(step, context);
    if (step.kind === 'attribute') return yield* this.#attributes(step.name, context, anyDepth);
    const within = context.flowRange ?? flowRangeOf(context.node);
    if (step.kind === 'pattern') {
      for (const match of patternMatchesOf(new RegExp(step.pattern, 'dgiu'), this.#searched(within))) {
        const flowRange = trimmedRange(match);
        if (flowRange.start < flowRange.end) yield { ...context, flowRange };
      }
    } else if (within.start < within.end) {
      const found =
        !step.contains ||
        withoutCaseAndSpaces(textIn(this.#searched(within))).includes(withoutCaseAndSpaces(step.contains));
      if (found) yield { ...context, flowRange: within };
    }
  }

  *#elements(step: TagStep, context: Place, anyDepth: boolean): Generator<Place> {
    const name = step.name.toLowerCase();
    for (const node of elementsAlong(step, context, anyDepth)) {
      this.#spend(1);
      if (tree.answersTo(node, name)) yield { node };
    }
  }

  *#attributes(name: string, { node, flowRange }: Place, anyDepth: boolean): Generator<Place> {
    if (flowRange) return;
    for (const element of anyDepth ? tree.descendants(node) : [node]) {
      this.#spend(1);
      const value = isTag(element) ? tree.attributeOf(element, name) : undefined;
      if (value !== undefined) yield { node: element, attribute: name, flowRange: looseRange(value) };
    }
  }

  *#tokens(step: TextStep, context: Place): Generator<Place> {
    const gate = tree.gateOf(step.gate);
    for (const source of textsAlong(step, context, gate)) {
      const within = source.flowRange ?? flowRangeOf(source.node, gate);
      this.#spend(gate === tree.OPEN ? 1 : within.flow.ranges.size);
      for (const flowRange of tokensOf(step.name, step.name === 'TEXT' ? within : this.#searched(within))) {
        yield { ...source, flowRange };
      }
    }
  }

  #searched(flowRange: FlowRange): FlowRange {
    this.#spend((flowRange.end - flowRange.start) / CHARACTERS_PER_NODE);
    return flowRange;
  }

  #spend(work: number): void {
    this.#left -= work;
    if (this.#left >= 0) return;
    const advice = 'Give its steps indexes or conditions, so that it backtracks less.';
    throw new SemoleError('PATH_BUDGET', `The path went past its budget of ${this.budget} steps. ${advice}`);
  }
}

function* elementsAlong({ axis, gate }: TagStep, { node, flowRange, attribute }: Place, anyDepth: boolean) {
  // A text has no children, but it stands somewhere: in its first text node, or in the element that has the attribute.
  const start = (flowRange && textRangesIn(flowRange)[0]?.node) ?? node;
  if (axis === 'ancestor') {
    if (attribute && isTag(node)) yield node;
    yield* tree.ancestors(start);
  } else if (axis === 'following') {
    yield* tree.following((flowRange && textRangesIn(flowRange).at(-1)?.node) ?? node, tree.gateOf(gate));
  } else if (!flowRange) {
    yield* axis === 'descendant' || anyDepth ? tree.descendants(node, tree.gateOf(gate)) : tree.children(node);
  }
}

/** The texts that a word searches: the context's, and for `$` and `^` those of the nodes that lie that way. */
function* textsAlong({ axis }: TextStep, context: Place, gate: tree.Gate): Generator<Place> {
  if (axis === 'ancestor') {
    for (const node of tree.ancestors(context.node)) yield { node };
    return;
  }
  yield context;
  if (axis !== 'following') return;
  for (const node of tree.rest(context.node)) if (isTag(node) ? gate(node) : isText(node)) yield { node };
}

function nth<T>(items: Iterable<T>, position: number): T | undefined {
  if (position < 0) return [...items].at(position);
  let left = position;
  for (const item of items) if (left-- === 0) return item;
  return undefined;
}
