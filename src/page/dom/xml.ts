import { type Document, DomHandler } from 'domhandler';
import { Parser } from 'htmlparser2';
import { checkLimit, PAGE_LIMITS } from '../limits.js';

/** Names keep their case. Entities that the document declares are never expanded. */
export function parseXml(text: string): Document {
  const handler = new LimitedHandler(null, { xmlMode: true });
  new Parser(handler, { xmlMode: true }).end(text);
  return handler.root;
}

class LimitedHandler extends DomHandler {
  #elements = 0;

  override onopentag(name: string, attribs: Record<string, string>): void {
    checkLimit(PAGE_LIMITS.elements, ++this.#elements);
    checkLimit(PAGE_LIMITS.depth, this.tagStack.length);
    checkLimit(PAGE_LIMITS.attributes, Object.keys(attribs).length);
    super.onopentag(name, attribs);
  }
}
