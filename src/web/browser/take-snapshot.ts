import type { BrowserSnapshot, SnapshotNode, SnapshotRect } from '../../page/browser-renderer.js';

/**
 * The page as it is shown, as JSON: open shadow trees, frames of the same origin, generated text and typed values too.
 * It is sent to the browser as text, so it may use nothing outside itself.
 */
export function takeSnapshot(mostNodes: number): string {
  const properties =
    `display visibility font-size font-weight text-decoration-line vertical-align white-space float clear
    position flex-direction flex-wrap grid-template-columns margin padding`.split(/\s+/);
  const styles = new Map<string, number>();
  const nodes: SnapshotNode[] = [];
  const root = { x: scrollX, y: scrollY, parent: -1, inRow: false, unplaced: false };
  const waiting: [node: Node | string, place: typeof root][] = [[document.documentElement, root]];

  const read = {
    rect({ x, y, width, height }: DOMRect, place: typeof root): SnapshotRect | undefined {
      return place.unplaced || width + height === 0 ? undefined : [x + place.x, y + place.y, width, height];
    },

    text(node: Text, place: typeof root): void {
      const range = node.ownerDocument.createRange();
      range.selectNode(node);
      const rect = node.data.trim() ? read.rect(range.getBoundingClientRect(), place) : undefined;
      nodes.push({ parent: place.parent, text: node.data, rect });
    },

    element(element: Element, place: typeof root): void {
      const computed = getComputedStyle(element);
      const bounds = element.getBoundingClientRect();
      // Text for screen readers is clipped or moved away. It reads as part of its line, and has no place of its own.
      const isTiny = bounds.width <= 2 && bounds.height <= 2 && bounds.width > 0;
      const isClipped = computed.position === 'absolute' && (isTiny || bounds.right + place.x < 0);
      const isInline = computed.display === 'block' && (isClipped || place.inRow);
      const declarations = properties.map((name) => `${name}:${computed.getPropertyValue(name)}`);
      const style = declarations.join(';') + (isInline ? ';display:inline' : '');
      if (!styles.has(style)) styles.set(style, styles.size);

      const framed = element.localName === 'iframe' ? (element as HTMLIFrameElement).contentDocument?.body : undefined;
      const inner = {
        x: place.x + (framed ? bounds.x : 0),
        y: place.y + (framed ? bounds.y : 0),
        parent: nodes.length,
        inRow: /flex|grid/.test(computed.display),
        unplaced: place.unplaced || isClipped,
      };
      nodes.push({
        parent: place.parent,
        name: framed ? 'div' : element.localName,
        namespace: element.namespaceURI ?? '',
        attributes: read.attributes(element),
        style: styles.get(style) ?? 0,
        rect: isClipped ? undefined : read.rect(bounds, place),
      });
      const children = [
        read.generated(element, '::before'),
        ...read.children(framed ?? element),
        read.generated(element, '::after'),
      ];
      for (const child of children.reverse()) if (child) waiting.push([child, inner]);
    },

    attributes(element: Element): [string, string][] {
      const attributes = new Map([...element.attributes].map(({ name, value }) => [name, value]));
      if (element instanceof HTMLInputElement && element.type !== 'password' && element.value)
        attributes.set('value', element.value);
      if (element instanceof HTMLOptionElement) {
        if (element.selected) attributes.set('selected', '');
        else attributes.delete('selected');
      }
      return [...attributes];
    },

    children(element: Element): (Node | string)[] {
      if (element instanceof HTMLTextAreaElement) return [element.value];
      // Its rules are in the computed styles already.
      if (element instanceof HTMLStyleElement) return [];
      const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
      return assigned.length > 0 ? assigned : [...(element.shadowRoot ?? element).childNodes];
    },

    generated(element: Element, pseudo: string): string | undefined {
      const { content, display } = getComputedStyle(element, pseudo);
      const text = /^"((?:[^"\\]|\\")*)"$/.exec(content)?.[1]?.replaceAll('\\"', '"') ?? '';
      if (display === 'none' || !/[\p{L}\p{N}]{2}|[\p{Sc}:,%°]/u.test(text)) return undefined;
      return display === 'inline' ? text : ` ${text} `;
    },
  };

  for (let next = waiting.pop(); next && nodes.length <= mostNodes; next = waiting.pop()) {
    const [node, place] = next;
    if (typeof node === 'string') nodes.push({ parent: place.parent, text: node });
    else if (node.nodeType === Node.TEXT_NODE) read.text(node as Text, place);
    else if (node.nodeType === Node.ELEMENT_NODE) read.element(node as Element, place);
  }
  const snapshot: BrowserSnapshot = { nodes, styles: [...styles.keys()] };
  return JSON.stringify(snapshot);
}
