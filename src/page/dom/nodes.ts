import type { AnyNode, ChildNode, Element, ParentNode, Text } from 'domhandler';

// These compare `type` with a literal, which is much quicker than the enum that domhandler's own guards look up.
export const isElement = (node: AnyNode): node is Element =>
  node.type === 'tag' || node.type === 'script' || node.type === 'style';
export const isText = (node: AnyNode): node is Text => node.type === 'text';

/** With `next`, the way through an element's children that is quickest both to run and to compile. */
export const firstChildOf = ({ children }: ParentNode): ChildNode | null =>
  children.length > 0 ? (children[0] as ChildNode) : null;

/** The text directly inside an element, such as a script's source. */
export function ownText(element: Element): string {
  let text = '';
  for (let child = firstChildOf(element); child; child = child.next) if (isText(child)) text += child.data;
  return text;
}

/** Whether any element below this one passes the test. It gives up after looking at `budget` of them. */
export function holds(element: Element, test: (descendant: Element) => boolean, budget: number): boolean {
  const found = element.children.filter(isElement);
  for (const descendant of found) {
    if (test(descendant)) return true;
    if (found.length >= budget) continue;
    for (let child = firstChildOf(descendant); child; child = child.next) if (isElement(child)) found.push(child);
  }
  return false;
}
