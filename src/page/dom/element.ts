import { Element } from 'domhandler';
import type { Token } from 'parse5';

type Attribs = Element['attribs'];

/**
 * An element that keeps its attributes as the parser listed them, and makes `attribs` only if that is asked for.
 * Objects of thousands of shapes are slow both to make and to read, and the renderer needs none of them.
 */
export class ListedElement extends Element {
  declare table: Attribs | undefined;

  constructor(
    name: string,
    namespace: string,
    readonly list: Token.Attribute[],
  ) {
    super(name, undefined as unknown as Attribs, []);
    this.namespace = namespace;
  }

  override get attributes(): Token.Attribute[] {
    return this.table ? super.attributes : this.list;
  }
}

// TypeScript does not let a class replace a property with an accessor.
Object.defineProperty(ListedElement.prototype, 'attribs', {
  get(this: ListedElement): Attribs {
    if (this.table) return this.table;
    const table: Attribs = Object.create(null);
    for (const { name, value } of this.list) table[name] = value;
    this.table = table;
    return table;
  },
  set(this: ListedElement, table: Attribs | undefined) {
    this.table = table;
  },
});

/** The same as `element.attribs[name]`, and much quicker on the way through a whole page. */
export function attributeOf(element: Element, name: string): string | undefined {
  if (!(element instanceof ListedElement) || element.table) return element.attribs[name];
  const { list } = element;
  for (let index = 0; index < list.length; index++) if (list[index]?.name === name) return list[index]?.value;
  return undefined;
}
