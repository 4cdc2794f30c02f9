import type { ValueField } from '../../definition/model.js';
import { type Context, valueTypeOf } from '../context.js';
import { kindOf } from './bare.js';
import type { Mark } from './scope.js';

const GREATEST = /(?:^|\b)max(?:imum)?\b/i;
const LEAST = /(?:^|\b)min(?:imum)?\b/i;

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
  const [first] = marks;
  const pair = marks.filter((mark) => first && unitOf(mark) === unitOf(first));
  if (pair.length !== 2) return [];
  pair.sort((a, b) => valueTypeOf(field, context).compare(a.value, b.value));
  return pair.slice(end === 'least' ? 0 : 1).slice(0, 1);
}

/** A page may print each value twice, in two units. */
function unitOf({ value }: Mark): unknown {
  return typeof value === 'object' && value !== null && 'unit' in value ? value.unit : undefined;
}
