// Standard Schemas, such as Zod's: their JSON Schema, and their own checks and transforms.
import * as z from 'zod';
import { type DataRecord, isRecord } from '../../definition/record.js';
import type { Issue, StandardSchema } from '../../definition/standard-schema.js';
import { messageOf, UsageError } from '../../support/errors.js';
import { asUnreadable, type Result } from './fit.js';
import type { Shape } from './shape.js';

/** Marks a value that the schema wants as a JavaScript one, which JSON lacks. */
const NATIVE = 'x-native';
const NATIVES: Record<string, DataRecord> = {
  date: { type: 'string', format: 'date-time', [NATIVE]: 'date' },
  bigint: { type: 'integer', [NATIVE]: 'bigint' },
};
const UNREADABLE = ['set', 'map', 'symbol', 'function', 'promise', 'custom', 'nan', 'void', 'undefined', 'file'];

const ADVICE: Record<string, string> = {
  zod: 'It is from Zod 3. Import z from "zod/v4", which Zod 3.25 has too, or pass zodToJsonSchema(schema).',
  valibot: 'Wrap it in toStandardJsonSchema, from the package @valibot/to-json-schema.',
};

/** ArkType's schemas are functions. */
export const isStandardSchema = (given: unknown): given is StandardSchema =>
  (typeof given === 'function' || isRecord(given)) && '~standard' in given;

/** The JSON Schema of what goes into a schema, before its transforms. */
export function jsonSchemaOf(schema: StandardSchema): DataRecord {
  const { vendor, jsonSchema } = schema['~standard'];
  if (!jsonSchema && !('_zod' in schema)) {
    const advice = ADVICE[vendor] ?? 'Pass its JSON Schema, or use a version that has Standard JSON Schema.';
    throw new UsageError(`This ${vendor} schema gives no JSON Schema. ${advice}`, 'BAD_DEFINITION');
  }
  try {
    const target = 'draft-2020-12';
    if (!('_zod' in schema)) return jsonSchema?.input({ target }) as DataRecord;
    const options = { unrepresentable: 'any', override } as const;
    // Zod Mini, and Zod before 4.2, convert only by a function.
    const json =
      jsonSchema?.input({ target, libraryOptions: options }) ??
      z.toJSONSchema(schema as unknown as z.ZodType, { ...options, io: 'input' });
    return json as DataRecord;
  } catch (error) {
    throw new UsageError(`This ${vendor} schema gives no JSON Schema: ${messageOf(error)}`, 'BAD_DEFINITION');
  }
}

function override({ zodSchema, jsonSchema }: { zodSchema: z.core.$ZodType; jsonSchema: object }): void {
  const { type, format } = zodSchema._zod.def as { type: string; format?: string };
  // Zod leaves this format out, since its times have no offset.
  if (format === 'time') Object.assign(jsonSchema, { format });
  Object.assign(jsonSchema, UNREADABLE.includes(type) ? { type } : NATIVES[type]);
}

/** The schema of each record, where a schema is of an array of them. */
export function itemSchemaOf(schema: StandardSchema): StandardSchema {
  const { element } = partsOf(schema);
  if (element) return element;
  if ('_zod' in schema)
    throw new UsageError(
      'Records are read one by one. Put the transform on the item, not on the array.',
      'BAD_DEFINITION',
    );
  const validate = async (record: unknown) => {
    const { value, issues } = await schema['~standard'].validate([record]);
    return issues
      ? { issues: issues.map(({ message, path }) => ({ message, path: path?.slice(1) })) }
      : { value: [value].flat()[0] };
  };
  return { '~standard': { ...schema['~standard'], validate } };
}

/** Runs a record through its schema. A value that is missing, or that the schema refuses, is null, and the rest stay. */
export async function validated(schema: StandardSchema, shape: Shape, result: Result): Promise<Result> {
  if (!result.data) return result;
  const refused: Refusal[] = [];
  const data = await parsed(schema, await inputFor(schema, shape, result.data), [], refused);
  const isRefused = (path: string) => refused.some(({ at }) => `${path}.`.startsWith(`${at.join('.')}.`));
  const evidence = result.evidence.map((entry) => (isRefused(entry.path) ? asUnreadable(entry) : entry));
  if (data !== null) return { data: data as DataRecord, evidence };
  return { data, evidence, reason: `The schema refuses the page's record: ${refused.at(-1)?.why}` };
}

interface Refusal {
  at: PropertyKey[];
  why: string;
}

async function parsed(schema: StandardSchema, value: unknown, at: PropertyKey[], refused: Refusal[]): Promise<unknown> {
  const { value: output, issues } = await schema['~standard'].validate(value);
  if (!issues) return output;
  const faults = issues.map(({ message, path }) => ({ message, keys: keysOf(path) }));
  const { shape: fields, element: item } = partsOf(schema);
  // A fault with no path is one of the whole, such as a check that compares two fields.
  const isInParts = faults.every(({ keys }) => keys.length > 0);
  if (isInParts && isRecord(value) && fields) {
    const record: Record<string, unknown> = {};
    for (const [key, field] of Object.entries(fields)) {
      const isBlamed = faults.some(({ keys }) => keys.length === 1 && keys[0] === key);
      const part = await parsed(field, value[key], [...at, key], refused);
      if (isBlamed) refused.push({ at: [...at, key], why: '' });
      if (isBlamed || part !== undefined) record[key] = isBlamed ? null : part;
    }
    return record;
  }
  if (isInParts && Array.isArray(value) && item) {
    const items = await Promise.all(value.map((each, index) => parsed(item, each, [...at, index], refused)));
    return items.filter((each) => each !== null);
  }
  if (isInParts && !hasTransforms(schema)) {
    for (const { keys, message } of faults) refused.push({ at: [...at, ...keys], why: message });
    return faults.reduce((rest, { keys }) => withNull(rest, keys), value);
  }
  refused.push({
    at,
    why: faults.map(({ keys, message }) => [keys.join('.'), message].filter(Boolean).join(': ')).join('; '),
  });
  return null;
}

/** The parts of a Zod object or array, under any optional, nullable or default. Standard Schema itself shows none. */
function partsOf(schema: StandardSchema): { shape?: Record<string, StandardSchema>; element?: StandardSchema } {
  const parts = (schema as { _zod?: { def: { innerType?: StandardSchema } } })._zod?.def ?? {};
  return parts.innerType ? partsOf(parts.innerType) : (parts as object);
}

/** Where none of its parts can be run alone, what was read will do only if the schema would have left it as it is. */
function hasTransforms({ '~standard': { jsonSchema } }: StandardSchema): boolean {
  const ignoringExtra = (key: string, value: unknown) => (key === 'additionalProperties' ? undefined : value);
  try {
    const sides = [jsonSchema?.input, jsonSchema?.output].map((side) => side?.({ target: 'draft-2020-12' }));
    return !jsonSchema || JSON.stringify(sides[0], ignoringExtra) !== JSON.stringify(sides[1], ignoringExtra);
  } catch {
    return true;
  }
}

function withNull(value: unknown, [key, ...rest]: PropertyKey[]): unknown {
  if (key === undefined || typeof value !== 'object' || value === null) return null;
  const inner = withNull((value as Record<PropertyKey, unknown>)[key], rest);
  return Array.isArray(value) ? value.with(Number(key), inner) : { ...value, [key]: inner };
}

const keysOf = (path: Issue['path'] = []) => [...path].map((step) => (typeof step === 'object' ? step.key : step));

/** Other libraries than Zod show that they want a Date only by refusing its text. */
async function inputFor(schema: StandardSchema, shape: Shape, record: DataRecord): Promise<unknown> {
  if ('_zod' in schema) return withNatives(shape, record, []);
  const { issues = [] } = await schema['~standard'].validate(withNatives(shape, record, [], new Set()));
  return withNatives(shape, record, [], new Set(issues.map(({ path }) => keysOf(path).join('.'))));
}

/** `refused` is given for those libraries, whose defaults are put in here since their fields cannot be run one by one. */
function withNatives(shape: Shape, value: unknown, at: (string | number)[], refused?: Set<string>): unknown {
  const { items, properties, keywords } = shape;
  if (Array.isArray(value) && items)
    return value.map((item, index) => withNatives(items, item, [...at, index], refused));
  if (isRecord(value)) {
    const entries = [...properties].flatMap(([key, inner]) => {
      const given = Object.hasOwn(value, key) ? value[key] : refused && inner.keywords.default;
      return given === undefined ? [] : [[key, withNatives(inner, given, [...at, key], refused)]];
    });
    return Object.fromEntries(entries);
  }
  if (typeof value === 'number') return keywords[NATIVE] === 'bigint' ? BigInt(value) : value;
  if (typeof value !== 'string') return value;
  const mayBeDate = (keywords.format === 'date-time' || !keywords.type) && /^\d{4}-\d\d-\d\d/.test(value);
  if (keywords[NATIVE] === 'date' || (mayBeDate && refused?.has(at.join('.')))) return new Date(value);
  // Zod takes an offset only when asked to, which its pattern then shows, and a time of day never has one.
  if (keywords.format === 'time') return value.replace(/Z$/, '');
  const takesOffset = typeof keywords.pattern !== 'string' || keywords.pattern.includes('[+-]');
  return keywords.format === 'date-time' && !takesOffset ? new Date(value).toISOString().replace('.000', '') : value;
}
