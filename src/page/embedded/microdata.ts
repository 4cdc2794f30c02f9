import type { Element } from 'domhandler';
import type { DataRecord, Json } from '../../definition/record.js';
import { attributeOf } from '../dom/element.js';
import { firstChildOf, isElement, isText } from '../dom/nodes.js';
import type { Embedded } from '../page.js';
import { isBlockTag } from '../style/tags.js';
import { bareName, isSafeName } from './names.js';

/** Microdata and RDFa Lite are one idea under two sets of attribute names. */
const MICRODATA = {
  name: 'microdata',
  scope: 'itemscope',
  type: 'itemtype',
  property: 'itemprop',
  id: 'itemid',
} as const;
const RDFA = { name: 'rdfa', scope: 'typeof', type: 'typeof', property: 'property', id: 'resource' } as const;
type Syntax = typeof MICRODATA | typeof RDFA;

const VALUE_ATTRIBUTES = new Map(
  Object.entries({
    a: 'href',
    area: 'href',
    link: 'href',
    img: 'src',
    audio: 'src',
    video: 'src',
    source: 'src',
    iframe: 'src',
    embed: 'src',
    object: 'data',
    data: 'value',
    meter: 'value',
    input: 'value',
    time: 'datetime',
  }),
);
/** On a link, only these properties mean its address: authors put the others there for its text. */
const WANTS_ADDRESS = /url|image|photo|logo|sameas|map|menu|availability|condition|status|mainentity|^item$|link/i;
const LONGEST_TEXT = 20_000;

/** The things marked up in attributes, in JSON-LD's shape. `scopes` are all the elements that open one. */
export function markedUpThings(
  scopes: Element[],
  elementWithId: (id: string) => Element | undefined,
): Embedded['things'] {
  const read = new Set<Element>();
  const things: Embedded['things'] = [];
  for (const scope of scopes) {
    if (read.has(scope)) continue;
    const syntax = 'itemscope' in scope.attribs ? MICRODATA : RDFA;
    things.push({ syntax: syntax.name, data: new ThingReader(syntax, read, elementWithId).thing(scope) });
  }
  return things;
}

class ThingReader {
  constructor(
    private readonly syntax: Syntax,
    private readonly read: Set<Element>,
    private readonly elementWithId: (id: string) => Element | undefined,
    private depth = 0,
  ) {}

  thing(scope: Element): DataRecord {
    this.read.add(scope);
    const { attribs } = scope;
    const properties = new Map<string, Json[]>([['@type', namesIn(attribs[this.syntax.type])]]);
    const id = attribs[this.syntax.id];
    if (id) properties.set('@id', [id]);
    const referred = (attribs.itemref?.split(/\s+/, MOST_REFERRED) ?? []).flatMap(
      (each) => this.elementWithId(each) ?? [],
    );
    this.depth++;
    if (this.depth <= DEEPEST)
      for (const child of [...scope.children, ...referred]) if (isElement(child)) this.#gather(child, properties);
    this.depth--;
    const thing: DataRecord = {};
    for (const [name, values] of properties) {
      if (values.length > 0 && isSafeName(name)) thing[name] = values.length > 1 ? values : (values[0] ?? null);
    }
    return thing;
  }

  #gather(element: Element, properties: Map<string, Json[]>): void {
    const opens = attributeOf(element, this.syntax.scope) !== undefined;
    const property = attributeOf(element, this.syntax.property);
    if (property && !(opens && this.read.has(element))) {
      const value = opens ? this.thing(element) : propertyValue(element, property);
      for (const name of namesIn(property)) {
        const values = properties.get(name);
        if (values) values.push(value);
        else properties.set(name, [value]);
      }
    }
    if (!opens)
      for (let child = firstChildOf(element); child; child = child.next)
        if (isElement(child)) this.#gather(child, properties);
  }
}

const DEEPEST = 12;
const MOST_REFERRED = 20;

const namesIn = (attribute = ''): string[] => attribute.split(/\s+/).map(bareName).filter(Boolean);

function propertyValue(element: Element, property: string): string {
  const { attribs, name } = element;
  if (attribs.content) return attribs.content.trim();
  const attribute = attribs[VALUE_ATTRIBUTES.get(name) ?? 'resource'];
  if (attribute && (name !== 'a' || WANTS_ADDRESS.test(property))) return attribute.trim();
  const text = textOf(element, '')
    .replace(/[^\S\n]+/g, ' ')
    .replace(/ ?\n[\n ]*/g, '\n')
    .trim();
  return text || (attribute ?? '');
}

/** Blocks end lines, so that a property which holds a whole list can still be split. */
function textOf(element: Element, before: string): string {
  let text = before;
  for (const child of element.children) {
    if (text.length > LONGEST_TEXT) break;
    if (isText(child)) text += child.data.replaceAll('\n', ' ');
    else if (child.type === 'tag') {
      const edge = child.name === 'br' || isBlockTag(child.name) ? '\n' : '';
      text = textOf(child, text + edge) + edge;
    }
  }
  return text;
}
