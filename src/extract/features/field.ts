// What is sought. These are the same for all of a field's candidates, and let the other features count differently.
import { MEANING_KINDS, type ValueField } from '../../definition/model.js';
import { type PageContext, takesAnyText, valueKindOf, valueTypeOf } from '../../locate/context.js';
import { meaningOf } from '../../locate/text/meaning.js';
import { NAMES_SITE } from '../../locate/text/wording.js';
import type { Target } from '../candidates/target.js';
import { family, oneOf } from './feature.js';

const VALUE_TYPES = ['Money', 'Date', 'Moment', 'Weekday', 'Duration', 'Rating', 'Phone', 'Address', 'Url', 'Image'];

/** 1 for the greater of two fields of one kind whose labels say "max" and "min", -1 for the lesser, and otherwise 0. */
export function extremeOf({ field, siblings }: Pick<Target, 'field' | 'siblings'>): number {
  const alike = siblings.filter((other) => valueKindOf(other) === valueKindOf(field));
  if (alike.length < 2) return 0;
  const saying = (pattern: RegExp) => alike.find(({ labels }) => labels.some((label) => pattern.test(label)));
  const [greatest, least] = [saying(/\b(?:max(?:imum)?|high)\b/i), saying(/\b(?:min(?:imum)?|low)\b/i)];
  return greatest && least && greatest !== least ? Number(field === greatest) - Number(field === least) : 0;
}

function factsOf({ target, context }: { target: Target; context: PageContext }) {
  const { field, siblings } = target;
  const alike = siblings.filter(
    (other) => valueKindOf(other) === valueKindOf(field) && other.heading === field.heading,
  );
  return { ...target, alike, meaning: meaningOf(field, context), type: valueTypeOf(field, context) };
}

type Facts = ReturnType<typeof factsOf>;
const names = ({ name, labels }: ValueField) => [name, ...labels].join(' ').toLowerCase().replace('-', '');

export const field = family('field', factsOf, {
  ...oneOf<Facts>(VALUE_TYPES, ({ field }) => field.is),
  ...oneOf<Facts>(MEANING_KINDS.slice(0, -2), ({ meaning }) => meaning.kind),
  freeText: ({ field }) => takesAnyText(field),
  number: ({ field }) => field.is === 'Int' || field.is === 'Number',
  measure: ({ type }) => type.output.kind === 'measure',
  enum: ({ field }) => field.values !== undefined,
  pattern: ({ field }) => field.match !== undefined,
  distinctness: ({ type }) => type.distinctness,
  list: ({ field }) => field.list,
  heading: ({ field }) => field.heading,
  wantsProse: ({ meaning }) => meaning.isProse,
  unknown: ({ meaning }) => meaning.ids.length === 0,
  unlabelled: ({ field }) => field.labels.length === 0,
  nested: ({ record }) => record !== undefined,
  twin: ({ twins }) => twins.length > 1,
  inItem: ({ inItem }) => inItem,
  extreme: extremeOf,
  site: ({ field }) => NAMES_SITE.test(field.labels[0] ?? ''),
  /** Of several fields of one type, a value with no label is the first's, or that of the one called after the type. */
  alike: ({ alike }) => Math.min(alike.length, 3),
  firstAlike: ({ alike, field }) => alike[0] === field,
  namedAsType: ({ field }) => names(field).includes(field.is.toLowerCase()),
});
