// Questions about a type's fields that several layers ask.
import type { Field, RecordField, ValueField } from './model.js';

/** The text that a record is known by: its heading, else its name or title, else the first that it requires. */
export function namingFieldOf(fields: Field[]): ValueField | undefined {
  const texts = fields.filter(
    (field): field is ValueField =>
      field.kind === 'value' && field.is === 'Text' && !field.list && !field.values && !field.compute && !field.follow,
  );
  return (
    texts.find(({ heading }) => heading) ??
    texts.find(({ name }) => /^(?:name|title|headline)$/.test(name)) ??
    texts.find(({ required }) => required)
  );
}

/** The field that holds the address of a record's own page: one called `url` or `link`, or else the only `Url`. */
export function linkFieldOf(fields: Field[]): ValueField | undefined {
  const urls = fields.filter(
    (field): field is ValueField => field.kind === 'value' && field.is === 'Url' && !field.list,
  );
  return urls.find(({ name }) => /^(?:url|link)$/.test(name)) ?? (urls.length === 1 ? urls[0] : undefined);
}

/** A record's heading first, if it has one. */
export const inOrderOfNaming = (fields: Field[]): Field[] =>
  fields.toSorted((a, b) => Number('heading' in b && b.heading) - Number('heading' in a && a.heading));

/** Whether a field's own keys say where in a page's markup it stands. */
export const isAddressed = (field: ValueField | RecordField): boolean =>
  field.path.length + field.css.length > 0 ||
  (field.kind === 'value' && field.clues !== undefined) ||
  (field.slot?.css ?? field.slot?.stated) !== undefined;

/** Whether a template says that of a list's items, or of any of their fields. */
export function pointsAtPage(
  fields: Field[],
  items: { css?: string | string[]; path?: string | string[] } = {},
): boolean {
  return (
    Boolean(items.css?.length || items.path?.length) ||
    fields.some(
      (field) =>
        field.kind !== 'ask' && (isAddressed(field) || (field.kind === 'record' && pointsAtPage(field.fields))),
    )
  );
}

export type ComputedField = (ValueField | RecordField) & { compute: string };

export const isComputed = (field: Field): field is ComputedField => field.kind !== 'ask' && field.compute !== undefined;

export const hasComputed = (fields: Field[]): boolean =>
  fields.some((field) => isComputed(field) || (field.kind === 'record' && hasComputed(field.fields)));

/** One entry of a set of `identity`, such as `name`, `city?` or `~title`. */
export interface IdentityTerm {
  /** A dotted path, or `_site`. */
  path: string;
  /** Written with `~`: the values need only be alike. */
  alike: boolean;
  /** Written with `?`: the values must agree only where both records have one. */
  optional: boolean;
}

export function identityTerm(written: string): IdentityTerm {
  return { path: written.replace(/^~|\?$/g, ''), alike: written.startsWith('~'), optional: written.endsWith('?') };
}
