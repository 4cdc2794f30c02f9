import type { ValueField } from '../../definition/model.js';
import type { Json } from '../../definition/record.js';
import { type Context, valueTypeOf } from '../context.js';
import type { Mark } from './scope.js';

const GREATEST = /\bmax(?:imum)?\b/i;
const LEAST = /\bmin(?:imum)?\b/i;

/** Whether a field is the greater or the lesser of two fields of one kind, whose labels say "max" and "min". */
export function extremeOf(field: ValueField, siblings: ValueField[]): 'greatest' | 'least' | undefined {
  const says = (pattern: RegExp) => (other: ValueField) => other.labels.some((label) => pattern.test(label));
  const alike = siblings.filter((other) => kindOf(other) === kindOf(field));
  const [greatest, least] = [alike.find(says(GREATEST)), alike.find(says(LEAST))];
  if (!greatest || !least || greatest === least) return undefined;
  return field === greatest ? 'greatest' : field === least ? 'least' : undefined;
}

/** Of a pair of unlabelled values, as in "19 / 11", the one at the wanted end. One value alone could be either. */
export function pickExtreme(end: 'greatest' | 'least', field: ValueField, marks: Mark[], context: Context): Mark[] {
  const unit = marks.map(({ value }) => unitOf(value)).find(Boolean);
  const pair = marks.filter(({ value }) => (unitOf(value) ?? unit) === unit);
  if (pair.length !== 2) return [];
  pair.sort((a, b) => valueTypeOf(field, context).compare(a.value, b.value));
  return pair.slice(end === 'least' ? 0 : 1).slice(0, 1);
}

/** Fields of one kind cannot be told apart by their values. */
export const kindOf = ({ is, match, values, name }: ValueField): string => (values ? name : `${is} ${match ?? ''}`);

/** A page may print each value twice, in two units. */
export function unitOf(value: Json): unknown {
  return typeof value === 'object' && value !== null && 'unit' in value ? value.unit : undefined;
}
