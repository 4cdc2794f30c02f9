import type { Field, ValueField } from './model.js';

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
