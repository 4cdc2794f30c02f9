import { compile } from 'css-select';
import type { Spot } from '../definition/spot.js';
import { PathSyntaxError, parsePath } from '../lpath/index.js';
import { messageOf } from '../support/errors.js';

export function checkSelector(language: 'css' | 'path', selector: string, spot: Spot): void {
  try {
    if (language === 'path') parsePath(selector);
    else if (selector.trim() === '') spot.report('The CSS selector is empty.');
    else compile(selector);
  } catch (error) {
    if (error instanceof PathSyntaxError) spot.report(`The path is not valid: ${error.problem}.`, error.position);
    else spot.report(`The CSS selector "${selector}" is not valid: ${messageOf(error).trim().replace(/\.$/, '')}.`);
  }
}
