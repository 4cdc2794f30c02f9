import { type AnyNode, type Element, isTag } from 'domhandler';
import { isName } from './parse.js';
import { isTextName, type Path, type PathStep, spellTag, type TagStep } from './syntax.js';
import { flowRangeOf, isHtmlElement } from './text.js';
import { ancestors, answersTo, children, descendants, parentOf, rootOf, tagOf } from './tree.js';

const bare = (): Pick<TagStep, 'axis' | 'gate' | 'condition'> => ({ axis: 'child', gate: [], condition: [] });

/** `TEXT/STR()`, the ending of the paths that the paper's wizard makes. */
const textSteps = (): PathStep[] => [{ kind: 'text', name: 'TEXT', ...bare() }, { kind: 'string' }];

/**
 * The path of an element's text, by indexes: `/TABLE[2]/TR[1]/TD[2]/TEXT/STR()`. It starts at `top`, which is by
 * default the nearest table, else the body or the root. For an element with no text, it selects the element itself.
 */
export function generate(element: Element, top: Element = topOf(element)): Path {
  const { start, end } = flowRangeOf(element);
  const steps = [stepTo(top, descendants(rootOf(top))), ...stepsBetween(top, element)];
  return { absolute: true, steps: start < end ? [...steps, ...textSteps()] : steps };
}

/** The steps that lead down from a node to an element under it. */
export function stepsBetween(top: AnyNode, element: Element): TagStep[] {
  const steps: TagStep[] = [];
  for (let node: Element | undefined = element; node && node !== top; ) {
    const parent: AnyNode = node.parent === top ? top : (parentOf(node) ?? top);
    steps.push(stepTo(node, children(parent)));
    node = isTag(parent) ? parent : undefined;
  }
  return steps.reverse();
}

/** A step for an element's tag, with no condition or index. */
export function tagStep(element: Element): TagStep {
  const asWritten = !isHtmlElement(element) && !isTextName(element.name) && !/^(STR|RE)$/.test(element.name);
  const name = asWritten ? element.name : spellTag(element.name);
  return { kind: 'tag', name: isName(name) ? name : '*', ...bare() };
}

/** An only candidate needs no index. */
function stepTo(element: Element, among: Iterable<Element>): TagStep {
  const step = tagStep(element);
  const alike = [...among].filter((other) => answersTo(other, step.name.toLowerCase()));
  return alike.length > 1 ? { ...step, index: { kind: 'at', at: alike.indexOf(element) } } : step;
}

function topOf(element: Element): Element {
  const line = [element, ...ancestors(element)];
  return line.find((node) => ['table', 'body'].includes(tagOf(node))) ?? line.at(-1) ?? element;
}
