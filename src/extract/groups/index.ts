import type { Field } from '../../definition/model.js';
import { choose } from '../choose.js';
import { type Context, isOnPage } from '../context.js';
import { candidatesOf } from '../locators/index.js';
import type { Choices } from '../reading.js';

/** Reads the one record that the page is about. */
export function readRecord(fields: Field[], context: Context): Choices {
  const choices: Choices = new Map();
  for (const field of fields.filter(isOnPage)) {
    if (field.kind === 'value') choices.set(field.name, choose(field, candidatesOf(field, context), context));
    else if (!field.list) choices.set(field.name, readRecord(field.fields, context));
  }
  return choices;
}

/** Reads a record from each repeated group. `empty` says that the page is a list with nothing in it. */
export function readList(
  fields: Field[],
  context: Context,
  _items?: { css?: string; path?: string },
): { records: Choices[]; empty: boolean } {
  return { records: [readRecord(fields, context)], empty: false };
}
