import type { Field } from '../../definition/model.js';
import type { Context } from '../context.js';
import type { Choices } from '../reading.js';
import { readItems, readScope } from './record.js';
import { type Scope, stretchOf } from './scope.js';

/** Reads the one record that the page is about. */
export function readRecord(fields: Field[], context: Context): Choices {
  return readScope(fields, wholePage(context), context);
}

/** Reads a record from each repeated group. `empty` says that the page is a list with nothing in it. */
export function readList(
  fields: Field[],
  context: Context,
  _items?: { css?: string; path?: string },
): { records: Choices[]; empty: boolean } {
  const records = readItems({ fields }, wholePage(context), context).map(({ choices }) => choices);
  return { records, empty: false };
}

const wholePage = ({ page }: Context): Scope => ({ stretches: [stretchOf({ start: 0, end: page.boxes.length })] });
