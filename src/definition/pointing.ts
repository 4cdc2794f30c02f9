import type { Field, RecordField, ValueField } from './model.js';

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
