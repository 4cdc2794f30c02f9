import {
  type GraphQLArgument,
  type GraphQLType,
  getNamedType,
  getNullableType,
  isEnumType,
  isInputObjectType,
  isListType,
  isRequiredArgument,
} from 'graphql';
import type { Argument } from '../definition/model.js';
import { type DataRecord, type Json, own } from '../definition/record.js';
import { badInput } from '../gateway/arguments.js';
import { didYouMean } from '../support/suggest.js';

export interface JsonSchema {
  type?: string | string[];
  items?: JsonSchema;
  [keyword: string]: unknown;
}

/** One argument of a call. */
export interface Parameter {
  name: string;
  description?: string;
  schema: JsonSchema;
  required?: boolean;
  /** It says what is asked for, unlike `timeout` or `first`. */
  isSubject?: boolean;
  /** For one that is not passed to the query: its usual name. */
  option?: string;
}

export const option = (name: string, schema: JsonSchema, description: string): Parameter => ({
  name,
  option: name,
  schema,
  description,
});

export const OPTIONS = {
  fields: option(
    'fields',
    { type: 'array', items: { type: 'string' } },
    'Only these fields, dotted. The default, "*", is all that cost no further request.',
  ),
  evidence: option('evidence', { type: 'boolean' }, "Add each value's printed text, label and confidence."),
};

const SCALARS: Record<string, JsonSchema> = {
  String: { type: 'string' },
  Int: { type: 'integer' },
  Float: { type: 'number' },
  Boolean: { type: 'boolean' },
  Url: { type: 'string' },
  Date: { type: 'string' },
};

/** The JSON Schema of a scalar or an enum. That of any other type allows anything. */
export function leafSchemaOf(type: GraphQLType): JsonSchema {
  const named = getNamedType(type);
  if (isEnumType(named)) return { type: 'string', enum: named.getValues().map(({ name }) => name) };
  return own(SCALARS, named.name) ?? {};
}

const COMMON = ['sites', 'timeout', 'maxAge', 'first', 'after'];

/** `declared` are the arguments in the type's file, where that is known. */
export function parameterOf(argument: GraphQLArgument, declared?: Argument[]): Parameter {
  const { name, type, defaultValue } = argument;
  const isInput = isInputObjectType(getNamedType(type));
  const item = isInput || getNamedType(type).name === 'JSON' ? { type: 'object' } : leafSchemaOf(type);
  const isList = isListType(getNullableType(type));
  const written = declared?.find((other) => other.name === name);
  const example = isList ? '[{"price":{"amount":"ASC"}}]' : '{"price":{"amount":{"lte":10}},"title":{"contains":"a"}}';
  const description = written?.description ?? argument.description ?? undefined;
  return {
    name,
    description: isInput ? `${description} Such as ${example}.` : description,
    schema: {
      ...(isList ? { type: 'array', items: item } : item),
      ...(defaultValue !== undefined && { default: defaultValue }),
    },
    required: isRequiredArgument(argument),
    isSubject: declared ? written !== undefined : !isInput && !COMMON.includes(name),
  };
}

/** Checks the names and kinds of a call's arguments, and parts those for the query from our own options. */
export function checkArguments(call: string, parameters: Parameter[], given: DataRecord) {
  const names = parameters.map(({ name }) => name);
  const unknown = Object.keys(given).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw badInput(
      `"${call}" has no argument "${unknown}".${didYouMean(unknown, names)} It takes: ${names.join(', ')}.`,
    );
  }
  const variables: DataRecord = {};
  const options: DataRecord = {};
  for (const { name, schema, required, option } of parameters) {
    const value = own(given, name) ?? null;
    // A form, or an agent, fills in with empty text what it means to leave out.
    if (value !== null && value !== '') (option ? options : variables)[option ?? name] = convert(value, schema, name);
    else if (required) throw badInput(`"${call}" needs the argument "${name}".`);
  }
  return { variables, options };
}

const KINDS: Record<string, [words: string, fits: (value: unknown) => boolean]> = {
  integer: ['a whole number', Number.isInteger],
  number: ['a number', Number.isFinite],
  boolean: ['true or false', (value) => typeof value === 'boolean'],
  object: ['a JSON object', (value) => typeof value === 'object' && value !== null && !Array.isArray(value)],
};

/** Every value of an address is text, and agents often send text for a number, or the reverse. */
function convert(value: Json, { type, items = {} }: JsonSchema, name: string): Json {
  const refuse = (words: string) =>
    badInput(`The argument "${name}" takes ${words}, and ${JSON.stringify(value).slice(0, 200)} is not.`);
  if (type === 'array') {
    const listed = (item: Json) => {
      if (typeof item !== 'string') return item;
      if (/^\s*[[{]/.test(item) || items.type === 'object') return fromJson(item);
      return item.split(',').flatMap((part) => part.trim() || []);
    };
    return [value]
      .flat()
      .flatMap(listed)
      .map((item) => convert(item, items, name));
  }
  if (type === 'string') {
    if (typeof value === 'object') throw refuse('one text');
    return String(value);
  }
  const [words, fits] = own(KINDS, String(type)) ?? [];
  const converted = typeof value === 'string' ? fromJson(value) : value;
  if (words && !fits?.(converted)) throw refuse(words);
  return converted;
}

/** Text that is not JSON stays text. */
function fromJson(text: string): Json {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
