import type { Field, RecordField, ValueField } from '../../definition/model.js';
import { isLacking, isOnPage, oncePer, type PageContext, valueKindOf, valueTypeOf } from '../../locate/context.js';
import { type RecordLabel, recordLabelsOf, signOver } from '../labels/signs.js';
import type { Candidate } from './candidate.js';

/** A field, in the record that it is sought for. */
export interface Target {
  field: ValueField;
  /** Dotted from the type, with `*` for the items of a list. */
  path: string;
  /** The names of the single records that lead to it from the page's record, or from its item. */
  via: string[];
  /** The value fields of its record, itself among them. */
  siblings: ValueField[];
  /** The single record that holds it, and that record's twins, itself among them: a seller and a buyer. */
  record?: RecordField;
  twins: RecordField[];
  /** The list whose items hold it. A list query has none, though its fields are `inItem`. */
  list?: RecordField;
  inItem: boolean;
}

/** Where some fields stand in a type. */
export type Position = Pick<Target, 'path' | 'list' | 'inItem'>;

/** The value fields of a record, and of the single records inside it. */
export function targetsOf(
  fields: Field[],
  { path, list, inItem }: Position,
  via: string[] = [],
  record?: RecordField,
  twins: RecordField[] = [],
): Target[] {
  const onPage = fields.filter(isOnPage).filter((field) => !isLacking(field));
  const siblings = onPage.filter((field) => field.kind === 'value');
  return onPage.flatMap((field) => {
    if (field.kind === 'value') return { field, path: path + field.name, via, siblings, record, twins, list, inItem };
    const inner = { path: `${path}${field.name}.`, list, inItem };
    return field.list ? [] : targetsOf(field.fields, inner, [...via, field.name], field, twinsOf(field, onPage));
  });
}

/** The single records among `fields` that look for the same labels as `record`, itself included, in order. */
function twinsOf(record: RecordField, fields: Field[]): RecordField[] {
  const labelsOf = (field: RecordField) => field.fields.filter(isOnPage).flatMap(({ labels }) => labels);
  const own = new Set(labelsOf(record));
  return fields
    .filter((other) => other.kind === 'record')
    .filter((other) => other === record || (!other.list && labelsOf(other).some((label) => own.has(label))));
}

/** Whether a record's own label also labels this field: its heading, or the first of a kind that its form tells. */
export function isLedByRecord({ field, siblings }: Target, context: PageContext): boolean {
  const isDistinct = field.match ? !field.match.startsWith('^') : valueTypeOf(field, context).distinctness >= 0.5;
  return field.heading || (isDistinct && siblings.find((other) => valueKindOf(other) === valueKindOf(field)) === field);
}

/** The signs of a target's record and of that record's twins, or else of its list. */
export const signsFor = oncePer(({ record, twins, list }: Target, context): RecordLabel[] =>
  (twins.length > 1 ? twins : [record ?? list ?? []].flat())
    .flatMap((each) => recordLabelsOf(each, context))
    .sort((a, b) => a.box.index - b.box.index || a.label.words.start - b.label.words.start),
);

/** The one of those that governs a candidate. */
export function signOf(
  target: Target,
  { spans, labelled, label }: Candidate,
  context: PageContext,
): RecordLabel | undefined {
  const [signs, span] = [signsFor(target, context), spans[0] ?? label?.span];
  return span && signs.length > 0 ? signOver(span, labelled?.label.span, signs, context) : undefined;
}
