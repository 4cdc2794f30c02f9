import type { Field, RecordField } from '../../definition/model.js';
import { type Context, isOnPage, valueTypeOf } from '../context.js';
import { type Choices, choiceOf } from '../reading.js';
import type { Item } from './fence.js';

/** Joins neighbours that the list's `identity` makes one thing, and that each tell another part of it: a day and its night. */
export function joinHalves(items: Item[], list: RecordField, context: Context): Choices[] {
  const joined: Choices[] = [];
  for (const { choices: item } of items) {
    const last = joined.at(-1);
    if (last && isSameThing(last, item, list, context) && complement(last, item, list.fields, context))
      fill(last, item);
    else joined.push(item);
  }
  return joined;
}

function isSameThing(a: Choices, b: Choices, { identity, fields }: RecordField, context: Context): boolean {
  return identity.some((set) => {
    const verdicts = set.map((term) => agreeAt(term.replace('?', '').split('.'), a, b, fields, context));
    return verdicts.includes(true) && verdicts.every((verdict, index) => verdict ?? set[index]?.endsWith('?'));
  });
}

/** Undefined where either lacks the value. */
function agreeAt(
  [name = '', ...rest]: string[],
  a: Choices,
  b: Choices,
  fields: Field[],
  context: Context,
): boolean | undefined {
  const field = fields.find((other) => other.name === name);
  const [ours, theirs] = [a.get(name), b.get(name)];
  if (field?.kind === 'record' && ours instanceof Map && theirs instanceof Map)
    return agreeAt(rest, ours, theirs, field.fields, context);
  const [x, y] = [choiceOf(a, name)?.candidate, choiceOf(b, name)?.candidate];
  return field?.kind === 'value' && !field.list && x && y
    ? valueTypeOf(field, context).equal(x.value, y.value)
    : undefined;
}

/** The second has a value that the first lacks, and they differ in nothing but free text. */
function complement(a: Choices, b: Choices, fields: Field[], context: Context): boolean {
  const values = fields.filter(isOnPage).filter((field) => field.kind === 'value' && field.is !== 'Text');
  const adds = values.some(({ name }) => choiceOf(b, name)?.candidate && !choiceOf(a, name)?.candidate);
  return adds && values.every(({ name }) => agreeAt([name], a, b, fields, context) !== false);
}

function fill(first: Choices, second: Choices): void {
  for (const [name, choice] of second)
    if (choiceOf(second, name)?.candidate && !choiceOf(first, name)?.candidate) first.set(name, choice);
}
