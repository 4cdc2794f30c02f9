// Brings the page up to date with as little change as can be, so that focus, scroll and selected text stay.

/** Elements that keep themselves up to date. */
const live = new WeakSet<Node>();

export function keepAlive<T extends Node>(node: T): T {
  live.add(node);
  return node;
}

/** Stands for a live element in a fresh tree, since the element itself would be taken off the page. */
const standIns = new WeakMap<Node, Node>();

export function standInFor(node: Node): Node {
  const standIn = new Comment();
  standIns.set(standIn, node);
  return standIn;
}

/** Makes `parent`'s children like `wanted`. Elements are paired by their `data-key`, and otherwise in order. */
export function patch(parent: Node, wanted: Node[]): void {
  const spare = Map.groupBy(
    [...parent.childNodes].filter((node) => !live.has(node)),
    kindOf,
  );
  const nodes = wanted.map((fresh) => {
    const own = standIns.get(fresh);
    if (own) return own;
    const old = spare.get(kindOf(fresh))?.shift() ?? fresh.cloneNode();
    update(old, fresh);
    return old;
  });
  const kept = new Set(nodes);
  for (const node of [...parent.childNodes]) if (!kept.has(node)) node.remove();
  // To move an element is to lose its focus, so the others move around the one that has it.
  const pinned = nodes.find((node) => node.contains(document.activeElement));
  let next: Node | null = null;
  for (const node of nodes.toReversed()) {
    if (node !== pinned && !isJustBefore(node, next, parent)) parent.insertBefore(node, next);
    next = node;
  }
}

const isJustBefore = (node: Node, next: Node | null, parent: Node) =>
  node.parentNode === parent && node.nextSibling === next;

const kindOf = (node: Node): string => `${node.nodeName} ${node instanceof HTMLElement ? node.dataset.key : ''}`;

function update(old: Node, fresh: Node): void {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  // Whether a `details` is open is for the user to say.
  for (const name of old.getAttributeNames())
    if (name !== 'open' && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  patch(old, [...fresh.childNodes]);
}

export function keyed<T extends HTMLElement>(key: string, element: T): T {
  element.dataset.key = key;
  return element;
}
