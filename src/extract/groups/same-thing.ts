import type { Field, RecordField, ValueField } from '../../definition/model.js';
import type { Json } from '../../definition/record.js';
import type { Choice } from '../choose.js';
import { type Context, isOnPage, takesAnyText, valueTypeOf } from '../context.js';
import { type Choices, choiceOf } from '../reading.js';
import { lending as weights } from '../weights/groups.js';

/** The most items of other listings that one is compared with, so that long lists stay linear. */
const MOST_COMPARED = 60;

/**
 * Joins neighbours that the list's `identity` makes one thing, and that each tell another part of it: a day and its night.
 * Where one of a pair has no identity, it is enough that the list's other pairs are split in the same way.
 */
export function joinHalves(items: Choices[], list: RecordField, context: Context): Choices[] {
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
    if (last && last === items[index - 1] && usual.has(pairs[index - 1]?.split ?? ''))
      borrow(last, [item], list.fields, context);
    else joined.push(item);
  }
  return joined;
}

/** The typed values that an item has, beside its identity. */
function givenBy(item: Choices, { fields, identity }: RecordField): string {
  const isIdentity = (name: string) => identity.flat().some((term) => term.replace('?', '') === name);
  const typed = fields.filter((field) => field.kind === 'value' && !takesAnyText(field) && !isIdentity(field.name));
  return typed.map(({ name }) => (choiceOf(item, name)?.candidate ? name : '')).join();
}

/** A page may list the same things twice, in brief and in full. Each item fills its gaps from its other listings. */
export function withOtherListings(items: Choices[], others: Choices[], list: RecordField, context: Context): Choices[] {
  const compared = others.slice(0, MOST_COMPARED);
  for (const item of items) {
    const isOnlyOne = () =>
      items.slice(0, MOST_COMPARED).every((peer) => peer === item || !isSameThing(item, peer, list, context));
    const same = compared.filter((other) => isSameThing(item, other, list, context));
    if (same.length > 0 && isOnlyOne()) borrow(item, same, list.fields, context);
  }
  return items;
}

export function listsTheSame(items: Choices[], others: Choices[], list: RecordField, context: Context): boolean {
  const compared = others.slice(0, MOST_COMPARED);
  return items
    .slice(0, MOST_COMPARED)
    .some((item) => compared.some((other) => isSameThing(item, other, list, context)));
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
  return field?.kind === 'value' && x && y ? areEqual(field, x.value, y.value, context) : undefined;
}

function areEqual(field: ValueField, a: Json, b: Json, context: Context): boolean {
  return field.list ? JSON.stringify(a) === JSON.stringify(b) : valueTypeOf(field, context).equal(a, b);
}

/** The second half has a value that the first lacks, and they differ in nothing but free text. */
function completes(second: Choices, first: Choices, fields: Field[], context: Context): boolean {
  const values = fields.filter(isOnPage).filter((field) => field.kind === 'value' && !takesAnyText(field));
  const adds = values.some(({ name }) => choiceOf(second, name)?.candidate && !choiceOf(first, name)?.candidate);
  return adds && values.every(({ name }) => agreeAt([name], first, second, fields, context) !== false);
}

/** Takes what nearly all the lenders agree on, where a record has nothing, or has only a guess against several of them. */
function borrow(record: Choices, lenders: Choices[], fields: Field[], context: Context): void {
  for (const field of fields.filter(isOnPage)) {
    const own = record.get(field.name);
    if (field.kind === 'record') {
      const inner = lenders.map((lender) => lender.get(field.name)).filter((choices) => choices instanceof Map);
      if (own instanceof Map) borrow(own, inner, field.fields, context);
      continue;
    }
    const given = lenders
      .map((lender) => choiceOf(lender, field.name))
      .filter((choice) => choice?.candidate !== undefined);
    const agreeing = given
      .map((one) => given.filter(({ candidate }) => areEqual(field, candidate.value, one.candidate.value, context)))
      .find(({ length }) => length >= given.length * weights.agreed);
    const [first, second] = agreeing ?? [];
    const had = choiceOf(record, field.name);
    if (first && (!had?.candidate || (second && isGuess(had)))) {
      record.set(field.name, { ...first, confidence: first.confidence * weights.borrowed });
    }
  }
}

/** A value that had no label of its own. */
const isGuess = (choice: Choice) => !choice.candidate?.label || 'isLed' in choice.candidate;
