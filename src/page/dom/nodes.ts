import type { AnyNode, Element, Text } from 'domhandler';

// These compare `type` with a literal, which is much quicker than the enum that domhandler's own guards look up.
export const isElement = (node: AnyNode): node is Element =>
  node.type === 'tag' || node.type === 'script' || node.type === 'style';
export const isText = (node: AnyNode): node is Text => node.type === 'text';

/** The text directly inside an element, such as a script's source. */
export function ownText(element: Element): string {
  let text = '';
  for (const child of element.children) if (isText(child)) text += child.data;
  return text;
}

/** Whether any element below this one passes the test. It gives up after looking at `budget` of them. */
export function holds(element: Element, test: (descendant: Element) => boolean, budget: number): boolean {
  const found = element.children.filter(isElement);
  for (const descendant of found) {
    if (test(descendant)) return true;
    if (found.length >= budget) continue;
    for (const child of descendant.children) if (isElement(child)) found.push(child);
  }
  return false;
}
