import { type AnyNode, type ChildNode, type Element, hasChildren, isTag, type ParentNode } from 'domhandler';
import type { GateTerm } from './syntax.js';

// The tree as paths see it. No walk here recurses, since a page may be deeper than the call stack.

const TRANSPARENT = new Set(['thead', 'tbody', 'tfoot']);

export const tagOf = (element: Element): string => element.name.toLowerCase();

export const isTransparent = (element: Element): boolean => TRANSPARENT.has(tagOf(element));

/** Whether an element answers to a lower-case name. A transparent one answers only to its own, and never to `*`. */
export const answersTo = (element: Element, name: string): boolean =>
  name === '*' ? !isTransparent(element) : tagOf(element) === name;

/** Tells whether a walk may go into an element. */
export type Gate = (element: Element) => boolean;

export const OPEN: Gate = () => true;

export function gateOf(terms: GateTerm[]): Gate {
  if (terms.length === 0) return OPEN;
  const tags = (negated: boolean) =>
    new Set(terms.filter((term) => term.negated === negated).map((term) => term.tag.toLowerCase()));
  const [allowed, barred] = [tags(false), tags(true)];
  return (element) => {
    const tag = tagOf(element);
    return TRANSPARENT.has(tag) || (!barred.has(tag) && (allowed.size === 0 || allowed.has(tag)));
  };
}

/** The elements under a node, depth first. One that the gate bars is listed, but not entered. */
export function* descendants(root: AnyNode, gate: Gate = OPEN): Generator<Element> {
  const stack = hasChildren(root) ? [root.children.values()] : [];
  while (stack.length > 0) {
    const node = stack.at(-1)?.next().value;
    if (!node) stack.pop();
    else if (isTag(node)) {
      yield node;
      if (gate(node)) stack.push(node.children.values());
    }
  }
}

export const children = (parent: AnyNode): Generator<Element> => descendants(parent, isTransparent);

/** Nearest first. */
export function* ancestors(node: AnyNode): Generator<Element> {
  for (let parent = node.parent; parent; parent = parent.parent) if (isTag(parent)) yield parent;
}

/** The nodes that make up the rest of the document: later siblings, then those of each ancestor. */
export function* rest(node: AnyNode): Generator<ChildNode> {
  for (let from: AnyNode | null = node; from; from = from.parent) {
    for (let next = from.next; next; next = next.next) yield next;
  }
}

export function* following(node: AnyNode, gate: Gate): Generator<Element> {
  yield* descendants(node, gate);
  for (const next of rest(node)) {
    if (!isTag(next)) continue;
    yield next;
    if (gate(next)) yield* descendants(next, gate);
  }
}

export function parentOf(node: AnyNode): Element | undefined {
  for (const parent of ancestors(node)) if (!isTransparent(parent)) return parent;
  return undefined;
}

export function rootOf(node: AnyNode): AnyNode {
  let root = node;
  while (root.parent) root = root.parent;
  return root;
}

export function contains(outer: AnyNode, inner: AnyNode): boolean {
  for (let node: AnyNode | null = inner; node; node = node.parent) if (node === outer) return true;
  return false;
}

/** The innermost node that is, or holds, every one of them. */
export function commonAncestor(nodes: AnyNode[]): ParentNode | undefined {
  let common: AnyNode | null | undefined = nodes[0];
  for (const node of nodes) while (common && !(hasChildren(common) && contains(common, node))) common = common.parent;
  return common && hasChildren(common) ? common : undefined;
}

/** An attribute as written; its name may be in any case. */
export function attributeOf({ attribs }: Element, name: string): string | undefined {
  if (Object.hasOwn(attribs, name)) return attribs[name];
  const lower = name.toLowerCase();
  return Object.entries(attribs).find(([key]) => key.toLowerCase() === lower)?.[1];
}
