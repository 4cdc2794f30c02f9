// Content that is sent in one place and shown in another, with no need for any of the page's own logic.
import type { ChildNode, Element, ParentNode } from 'domhandler';
import { attributeOf } from './element.js';
import { firstChildOf, isElement, ownText } from './nodes.js';
import type { DocumentSurvey } from './survey.js';

/** React's calls that fill a boundary (`C`) or a gap (`S`) with what it streamed later. */
const STREAMED = /\$R([CRS])\("([^"]{1,40})","([^"]{1,40})"/g;
/** In nodes: what is shown while a part loads is never longer. */
const LONGEST_FALLBACK = 200;

const hosts = new WeakMap<Element, Element>();

/** The element to which a style sheet is confined, when the sheet is in that element's shadow tree. */
export const shadowHostOf = (sheet: Element): Element | undefined => hosts.get(sheet);

/** Moves streamed content and declarative shadow trees to where a browser shows them. True when anything moved. */
export function putInPlace({ templates, scripts, ids }: DocumentSurvey): boolean {
  let moved = false;
  for (const template of templates) moved = openShadowTree(template) || moved;
  if (!templates.some((template) => /[BP]:[\da-f]+$/.test(attributeOf(template, 'id') ?? ''))) return moved;
  const fills = new Map<ChildNode, Fill>();
  const sources = new Set<ParentNode>();
  for (const script of scripts) {
    for (const [, call, first = '', second = ''] of ownText(script).matchAll(STREAMED)) {
      const [place, source] = (call === 'S' ? [second, first] : [first, second]).map((id) => ids.get(id));
      if (place?.name !== 'template' || !source || fills.has(place) || sources.has(source) || isWithin(place, source))
        continue;
      fills.set(place, { source, last: call === 'S' ? place : endOfBoundary(place) });
      sources.add(source);
    }
  }
  for (const parent of new Set([...fills.keys()].map(({ parent }) => parent)))
    if (parent && !sources.has(parent)) setChildren(parent, filled(parent, fills));
  for (const source of sources) source.children = [];
  return moved || fills.size > 0;
}

/** The children of `source` take the place of a template and of its siblings up to `last`. */
interface Fill {
  source: Element;
  last: ChildNode;
}

function filled(parent: ParentNode, fills: Map<ChildNode, Fill>): ChildNode[] {
  const children: ChildNode[] = [];
  const pending = [firstChildOf(parent)];
  while (pending.length > 0) {
    const node = pending.pop();
    if (!node) continue;
    const fill = fills.get(node);
    if (fill) pending.push(fill.last.next, firstChildOf(fill.source));
    else {
      children.push(node);
      pending.push(node.next);
    }
  }
  return children;
}

export function isWithin(node: ChildNode, outer: ParentNode): boolean {
  for (let parent = node.parent; parent; parent = parent.parent) if (parent === outer) return true;
  return false;
}

/** What is shown while a boundary loads runs up to the comment that closes it. */
function endOfBoundary(start: Element): ChildNode {
  let depth = 0;
  for (let node = start.next, seen = 0; node && seen < LONGEST_FALLBACK; node = node.next, seen++) {
    if (node.type !== 'comment') continue;
    if (node.data === '/$' && depth-- === 0) return node.prev ?? start;
    if (node.data.startsWith('$')) depth++;
  }
  return start;
}

/** The host's own children are shown in the tree's slots, and nowhere else. */
function openShadowTree(template: Element): boolean {
  const host = template.parent;
  // The last is how Chromium writes it in a page saved as a single file.
  const mode = ['shadowrootmode', 'shadowroot', 'shadowmode'].some((name) => attributeOf(template, name));
  const [fragment] = template.children;
  if (!mode || !host || !isElement(host) || fragment?.type !== 'root') return false;
  const slotted = new Map<string, ChildNode[]>();
  for (const child of host.children) {
    const name = (isElement(child) && attributeOf(child, 'slot')) || '';
    if (child !== template) slotted.get(name)?.push(child) ?? slotted.set(name, [child]);
  }
  // Scripts and the like are not shown, but their data is still the page's.
  const data = () =>
    [...slotted.values()].flat().filter((child) => isElement(child) && /^(?:script|meta|style)$/.test(child.name));
  setChildren(host, fragment.children);
  template.children = [];
  const inside = host.children.filter(isElement);
  const inner: Element[] = [];
  for (const element of inside) {
    for (const child of element.children) if (isElement(child)) inside.push(child);
    if (element.name === 'style') hosts.set(element, host);
    else if (element.name === 'template') inner.push(element);
    else if (element.name === 'slot') {
      const name = attributeOf(element, 'name') ?? '';
      const content = slotted.get(name);
      if (content?.some((child) => child.type !== 'text' || child.data.trim())) setChildren(element, content);
      slotted.delete(name);
    }
  }
  setChildren(host, [...host.children, ...data()]);
  for (const each of inner) openShadowTree(each);
  return true;
}

function setChildren(parent: ParentNode, children: ChildNode[]): void {
  parent.children = children;
  for (const [index, child] of children.entries()) {
    child.parent = parent;
    child.prev = children[index - 1] ?? null;
    child.next = children[index + 1] ?? null;
  }
}
