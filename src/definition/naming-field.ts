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

/** The field that holds the address of a record's own page: one called `url` or `link`, or else the only `Url`. */
export function linkFieldOf(fields: Field[]): ValueField | undefined {
  const urls = fields.filter(
    (field): field is ValueField => field.kind === 'value' && field.is === 'Url' && !field.list,
  );
  return urls.find(({ name }) => /^(?:url|link)$/.test(name)) ?? (urls.length === 1 ? urls[0] : undefined);
}
