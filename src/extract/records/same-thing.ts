import { identityTerm } from '../../definition/fields.js';
import type { Field, RecordField, ValueField } from '../../definition/model.js';
import type { Json } from '../../definition/record.js';
import { isOnPage, type PageContext, takesAnyText, valueTypeOf } from '../../locate/context.js';
import { readData } from '../../locate/text/read-value.js';
import type { Choices } from './choose.js';
import { choiceOf, choicesIn } from './reading.js';

/** The most items of other listings that one is compared with, so that long lists stay linear. */
const MOST_COMPARED = 60;

/**
 * Joins neighbours that the list's `identity` makes one thing, and that each tell another part of it: a day and its night.
 * Where one of a pair has no identity, it is enough that the list's other pairs are split in the same way.
 */
export function joinHalves(items: Choices[], list: RecordField, context: PageContext): Choices[] {
  const pairs = items.slice(1).map((second, index) => {
    const first = items[index] as Choices;
    const split = completes(second, first, list.fields, context)
      ? `${givenBy(first, list)} ${givenBy(second, list)}`
      : undefined;
    return { split, isSame: split !== undefined && isSameThing(first, second, list, context) };
  });
  const usual = new Set(pairs.filter(({ isSame }) => isSame).map(({ split }) => split));
  const joined: Choices[] = [];
  for (const [index, item] of items.entries()) {
    const last = joined.at(-1);
    if (last && last === items[index - 1] && usual.has(pairs[index - 1]?.split ?? '')) borrow(last, item, list.fields);
    else joined.push(item);
  }
  return joined;
}

/** The typed values that an item has, beside its identity. */
function givenBy(item: Choices, { fields, identity }: RecordField): string {
  const isIdentity = (name: string) => identity.flat().some((term) => identityTerm(term).path === name);
  const typed = fields.filter((field) => field.kind === 'value' && !takesAnyText(field) && !isIdentity(field.name));
  return typed.map(({ name }) => (choiceOf(item, name)?.candidate ? name : '')).join();
}

/** A page may list the same things twice, in brief and in full. Each item fills its gaps from the other listing. */
export function withOtherListing(items: Choices[], others: Choices[], list: RecordField, context: PageContext): void {
  const compared = others.slice(0, MOST_COMPARED);
  for (const item of items.slice(0, MOST_COMPARED)) {
    const [same, another] = compared.filter((other) => isSameThing(item, other, list, context));
    if (same && !another) borrow(item, same, list.fields);
  }
}

function isSameThing(a: Choices, b: Choices, { identity, fields }: RecordField, context: PageContext): boolean {
  return identity.some((set) => {
    const verdicts = set.map((term) => agreeAt(identityTerm(term).path.split('.'), a, b, fields, context));
    return verdicts.includes(true) && verdicts.every((verdict, index) => verdict ?? set[index]?.endsWith('?'));
  });
}

/** Undefined where either lacks the value. */
function agreeAt(
  [name = '', ...rest]: string[],
  a: Choices,
  b: Choices,
  fields: Field[],
  context: PageContext,
): boolean | undefined {
  const field = fields.find((other) => other.name === name);
  const [ours, theirs] = [a.get(name), b.get(name)];
  if (field?.kind === 'record' && ours instanceof Map && theirs instanceof Map)
    return agreeAt(rest, ours, theirs, field.fields, context);
  const [x, y] = [choiceOf(a, name)?.candidate, choiceOf(b, name)?.candidate];
  return field?.kind === 'value' && x && y ? areEqual(field, x.value, y.value, context) : undefined;
}

function areEqual(field: ValueField, a: Json, b: Json, context: PageContext): boolean {
  return field.list ? JSON.stringify(a) === JSON.stringify(b) : valueTypeOf(field, context).equal(a, b);
}

/** The second half has a value that the first lacks, and they differ in nothing but free text. */
function completes(second: Choices, first: Choices, fields: Field[], context: PageContext): boolean {
  const values = fields.filter(isOnPage).filter((field) => field.kind === 'value' && !takesAnyText(field));
  const adds = values.some(({ name }) => choiceOf(second, name)?.candidate && !choiceOf(first, name)?.candidate);
  return adds && values.every(({ name }) => agreeAt([name], first, second, fields, context) !== false);
}

/** Fills a record's gaps from another's values. */
export function borrow(record: Choices, lender: Choices, fields: Field[]): void {
  for (const field of fields.filter(isOnPage)) {
    const [own, lent] = [record.get(field.name), lender.get(field.name)];
    if (field.kind === 'record' && own instanceof Map && lent instanceof Map) borrow(own, lent, field.fields);
    else if (
      lent &&
      !choicesIn(own).some(({ candidate }) => candidate) &&
      choicesIn(lent).some(({ candidate }) => candidate)
    )
      record.set(field.name, lent);
  }
}

/** An item that is headed by a date is also headed by that date's weekday, so lists that print either one can be merged. */
export function addWeekday(fields: Field[], choices: Choices, context: PageContext): void {
  const headingOf = (is: string) =>
    fields.find(
      (field): field is ValueField => field.kind === 'value' && field.is === is && field.heading && !field.list,
    );
  const [weekday, date] = [headingOf('Weekday'), headingOf('Date')];
  if (!weekday || !date) return;
  const [day, dated] = [choiceOf(choices, weekday.name), choiceOf(choices, date.name)];
  const value = dated?.candidate ? readData(weekday, dated.candidate.value, context) : null;
  if (!dated?.candidate || value === null) return;
  if (!day?.candidate) choices.set(weekday.name, { ...dated, candidate: { ...dated.candidate, value } });
  // A date with no year, or a "Today" on an old page, was read from the wrong day.
  else if (!valueTypeOf(weekday, context).equal(value, day.candidate.value)) {
    choices.set(date.name, { reason: 'AMBIGUOUS', closest: dated.candidate });
  }
}
