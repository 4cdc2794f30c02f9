import * as z from 'zod';
import { SPAN } from '../spans.js';

const EXTENSIONS = { patternProperties: { '^x-': {} } };

export const isExtension = (key: unknown): boolean => typeof key === 'string' && key.startsWith('x-');

/** A map with fixed keys. The message of an unknown key lists the known ones, for `validate` to suggest from. */
export function keys<Shape extends z.ZodRawShape>(shape: Shape) {
  const error = (issue: { code?: string }) =>
    issue.code === 'unrecognized_keys' ? Object.keys(shape).join(' ') : undefined;
  return z.strictObject(shape, { error }).meta(EXTENSIONS);
}

/** A map whose keys are names that the user chooses. */
export function named<Value extends z.ZodType>(value: Value) {
  const name = z.string().refine((key) => !isExtension(key));
  return z.record(name, value).meta(EXTENSIONS);
}

export const oneOrMany = <Item extends z.ZodType>(item: Item) => z.union([item, z.array(item)]);

export function listOf<T>(written: T | T[] | undefined): T[] {
  if (written === undefined) return [];
  return Array.isArray(written) ? written : [written];
}

/** Text that people often write as a bare number or boolean. `validate` takes it as it was typed. */
export const looseText = z.string().meta({ type: ['string', 'number', 'boolean'] });

export const texts = z.record(z.string(), looseText);

export const span = z.string().regex(SPAN, 'a span of time, such as 30s, 10m, 6h or 7d');

export const flag = (description: string) => z.boolean().optional().describe(description);

export const optionalText = (description: string) => z.string().optional().describe(description);

export const secretNames = oneOrMany(z.string().regex(/^[A-Za-z_]\w*$/, 'the name of an environment variable'));

export const anything = z.unknown();
