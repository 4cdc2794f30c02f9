import type { Field, RecordField, SemanticType, ValueField } from '../definition/model.js';
import type { Page } from '../page/page.js';
import { enumType } from '../values/enum.js';
import type { ValueContext, ValueType, ValueTypes } from '../values/value-type.js';
import type { Model } from './ranker.js';

/** One extraction: a page, the type that is sought on it, and how its values are read. */
export interface PageContext {
  page: Page;
  type: SemanticType;
  values: ValueTypes;
  valueContext: ValueContext;
  /** A record is sought in every repeated group, so the page has no one subject. */
  list: boolean;
  model: Model;
  /** What `once` has built. */
  indexes: Map<unknown, unknown>;
}

/**
 * Makes an index that is built on first use, once for each extraction.
 *
 *     const headings = once(({ page }) => page.boxes.filter((box) => box.level > 0));
 */
export function once<T>(build: (context: PageContext) => T): (context: PageContext) => T {
  return (context) => {
    const known = context.indexes.get(build);
    if (known !== undefined || context.indexes.has(build)) return known as T;
    const built = build(context);
    context.indexes.set(build, built);
    return built;
  };
}

/** Like `once`, for a result that also depends on a key, such as a field or a box. */
export function oncePer<K, T>(build: (key: K, context: PageContext) => T): (key: K, context: PageContext) => T {
  return (key, context) => {
    const table = (context.indexes.get(build) as Map<K, T> | undefined) ?? new Map<K, T>();
    if (table.size === 0) context.indexes.set(build, table);
    const known = table.get(key);
    if (known !== undefined || table.has(key)) return known as T;
    const built = build(key, context);
    table.set(key, built);
    return built;
  };
}

/**
 * Like `once`, for what depends on the type alone, and so serves every page that is read as that type. An equal copy
 * of the type has its own, since what is built may hold the fields themselves.
 */
export function oncePerType<T extends object>(build: (type: SemanticType) => T): (context: PageContext) => T {
  const built = new WeakMap<SemanticType, T>();
  return ({ type }) => {
    const known = built.get(type) ?? build(type);
    built.set(type, known);
    return known;
  };
}

/** Like `oncePer`, for a result that depends on two keys. */
export function oncePerPair<A, B, T>(
  build: (a: A, b: B, context: PageContext) => T,
): (a: A, b: B, context: PageContext) => T {
  const tables = oncePer((_: A) => new Map<B, T>());
  return (a, b, context) => {
    const table = tables(a, context);
    if (!table.has(b)) table.set(b, build(a, b, context));
    return table.get(b) as T;
  };
}

export function valueTypeOf(field: ValueField, { values }: PageContext): ValueType {
  if (field.values) return enumType(field.values);
  const type = values.get(field.is);
  if (!type) throw new Error(`The field "${field.name}" is a "${field.is}", which is not a value type.`);
  return type;
}

/** Whether any words at all are a value of this field, so that only their place tells. */
export function takesAnyText(field: ValueField): boolean {
  return field.is === 'Text' && !field.match && !field.values;
}

/** Whether a field is read from this page, and not computed, followed or asked for. */
export function isOnPage<F extends Field>(field: F): field is Exclude<F, { kind: 'ask' }> {
  return field.kind !== 'ask' && !field.compute && !field.follow && !isOnlyPart(field);
}

const isOnlyPart = (field: ValueField | RecordField) =>
  field.kind === 'value' && field.readAs?.sibling !== undefined && field.labels.length === 0;

/** The fields that are read from this page, those of nested records among them. */
export function fieldsIn(fields: Field[]): (ValueField | RecordField)[] {
  return fields
    .filter(isOnPage)
    .flatMap((field) => (field.kind === 'record' ? [field, ...fieldsIn(field.fields)] : [field]));
}

/** Fields of one kind cannot be told apart by their values. */
export const valueKindOf = ({ is, match, values, name }: ValueField): string =>
  values ? name : `${is} ${match ?? ''}`;

/** Whether a template says that its site lacks a field. */
export const isLacking = (field: Field): boolean => field.kind === 'value' && field.absent === true;
