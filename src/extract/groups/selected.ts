import type { Element } from 'domhandler';
import { sheetWithPictures } from '../clues/sheet.js';
import type { Context } from '../context.js';
import { type Address, selectGroups } from '../select.js';
import { placeOf, type Scope } from './scope.js';

/** The items that a `path` or `css` selects in a scope. */
export function selectedItems(address: Address, scope: Scope, context: Context): Scope[] {
  return selectGroups(address, scope.node ?? context.page.document).map((node) => scopeOf(node, context));
}

function scopeOf(node: Element, context: Context): Scope {
  const sheet = sheetWithPictures(context);
  const range = sheet.rangeOf(node);
  const spans = range ? sheet.spansOf(range) : [];
  const [first, last] = [spans[0], spans.at(-1)];
  return {
    node,
    stretches: first && last ? [{ from: placeOf(first), to: placeOf({ ...last, start: last.end }) }] : [],
  };
}
