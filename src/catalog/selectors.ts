import { Document, Element } from 'domhandler';
import type { Spot } from '../definition/spot.js';
import { selectAll } from '../locate/text/select.js';
import { PathSyntaxError, parsePath } from '../lpath/index.js';
import { messageOf } from '../support/errors.js';

/** Checks a selector with the very engine that will run it. */
export function checkSelector(language: 'css' | 'path', selector: string, spot: Spot): void {
  try {
    if (language === 'path') parsePath(selector);
    else if (selector.trim() === '') spot.report('The CSS selector is empty.');
    else selectAll(selector, new Document([new Element('p', {})]));
  } catch (error) {
    if (error instanceof PathSyntaxError) spot.report(`The path is not valid: ${error.problem}.`, error.position);
    else spot.report(`${messageOf(error).trim().replace(/\.$/, '')}.`);
  }
}
