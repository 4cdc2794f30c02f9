import { Document, Element } from 'domhandler';
import type { Reporter } from '../definition/reporter.js';
import { selectAll } from '../locate/text/select.js';
import { PathSyntaxError, parsePath } from '../lpath/index.js';
import { messageOf } from '../support/errors.js';

/** Checks a selector with the very engine that will run it. */
export function checkSelector(language: 'css' | 'path', selector: string, reporter: Reporter): void {
  try {
    if (language === 'path') parsePath(selector);
    else if (selector.trim() === '') reporter.report('The CSS selector is empty.');
    else selectAll(selector, new Document([new Element('p', {})]));
  } catch (error) {
    if (error instanceof PathSyntaxError) reporter.report(`The path is not valid: ${error.problem}.`, error.position);
    else reporter.report(`${messageOf(error).trim().replace(/\.$/, '')}.`);
  }
}
