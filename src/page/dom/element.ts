import { type ChildNode, DataNode, Element, type ParentNode } from 'domhandler';
import type { Token } from 'parse5';

// These are domhandler's nodes by their prototypes alone. Its constructors are shared by so many kinds of node that
// the engine cannot specialise them, and a page makes tens of thousands.

type Attribs = Element['attribs'];

/**
 * An element that keeps its attributes as the parser listed them, and makes `attribs` only if that is asked for.
 * Objects of thousands of shapes are slow both to make and to read, and the renderer needs none of them.
 */
class ListedElement {
  readonly type: string;
  parent: ParentNode | null = null;
  prev: ChildNode | null = null;
  next: ChildNode | null = null;
  children: ChildNode[] = [];
  table: Attribs | undefined;
  // The renderer asks these of every element, several times.
  classes: string | undefined;
  id: string | undefined;
  role: string | undefined;
  style: string | undefined;

  constructor(
    readonly name: string,
    readonly namespace: string,
    readonly list: Token.Attribute[],
  ) {
    this.type = name === 'script' || name === 'style' ? name : 'tag';
    for (let index = 0; index < list.length; index++) this.note(list[index] as Token.Attribute);
  }

  note({ name, value }: Token.Attribute): void {
    if (name === 'class') this.classes = value;
    else if (name === 'id') this.id = value;
    else if (name === 'role') this.role = value;
    else if (name === 'style') this.style = value;
  }

  get attribs(): Attribs {
    if (this.table) return this.table;
    const table: Attribs = Object.create(null);
    for (const { name, value } of this.list) table[name] = value;
    this.table = table;
    return table;
  }

  set attribs(table: Attribs) {
    this.table = table;
  }
}
Object.setPrototypeOf(ListedElement.prototype, Element.prototype);

/** Texts and comments share a shape, since code that meets more than four is slow. */
class Characters {
  parent: ParentNode | null = null;
  prev: ChildNode | null = null;
  next: ChildNode | null = null;

  constructor(
    readonly type: 'text' | 'comment',
    public data: string,
  ) {}

  get nodeType(): number {
    return this.type === 'text' ? 3 : 8;
  }
}
Object.setPrototypeOf(Characters.prototype, DataNode.prototype);

export const newElement = (name: string, namespace: string, attributes: Token.Attribute[]): Element =>
  new ListedElement(name, namespace, attributes) as unknown as Element;

export const newCharacters = <T extends DataNode>(type: 'text' | 'comment', data: string): T =>
  new Characters(type, data) as unknown as T;

/** Gives a parsed element one more attribute, unless it has one of that name. */
export function addAttribute(element: Element, attribute: Token.Attribute): void {
  if (!(element instanceof ListedElement) || attributeOf(element, attribute.name) !== undefined) return;
  element.list.push(attribute);
  element.note(attribute);
  element.table = undefined;
}

// Each of these gives what `attribs` held when the page was parsed, and is much quicker on the way through a whole page.

export const attributesOf = (element: Element): Token.Attribute[] => listed(element).list ?? element.attributes;

export function attributeOf(element: Element, name: string): string | undefined {
  const { list } = listed(element);
  if (!list) return element.attribs[name];
  for (let index = 0; index < list.length; index++) {
    const attribute = list[index] as Token.Attribute;
    if (attribute.name === name) return attribute.value;
  }
  return undefined;
}

export const classesOf = (element: Element) => (listed(element).list ? listed(element).classes : element.attribs.class);
export const idOf = (element: Element) => (listed(element).list ? listed(element).id : element.attribs.id);
export const roleOf = (element: Element) => (listed(element).list ? listed(element).role : element.attribs.role);
export const inlineStyleOf = (element: Element) =>
  listed(element).list ? listed(element).style : element.attribs.style;

/** The elements of XML and of a browser's snapshot have none of these parts. */
const listed = (element: Element) => element as unknown as Partial<ListedElement>;
