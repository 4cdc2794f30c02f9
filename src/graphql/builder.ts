import SchemaBuilder from '@pothos/core';
import { GraphQLError } from 'graphql';
import type { Json } from '../definition/record.js';
import type { Operation } from './operation.js';

export interface ResolverContext {
  /** Absent when a caller executes the schema by other means. */
  operation?: Operation;
}

type Text = { Input: string; Output: string };

interface Types {
  Context: ResolverContext;
  Scalars: { Url: Text; Date: Text; JSON: { Input: Json; Output: Json } };
}

export type SchemaTypes = PothosSchemaTypes.ExtendDefaultTypes<Types>;
export type Builder = PothosSchemaTypes.SchemaBuilder<SchemaTypes>;

/** A builder that has the scalars and an empty `Query`. */
export function createBuilder(): Builder {
  const builder = new SchemaBuilder<Types>({});
  builder.queryType({ description: 'Ask for a kind of thing. Every site that has it is read, ranked and merged.' });
  builder.scalarType('Url', {
    description: 'An absolute address, such as `https://shop.example/kettle`.',
    serialize: (value) => value,
    parseValue: checked('an absolute address such as "https://shop.example/kettle"', (text) => URL.canParse(text)),
  });
  builder.scalarType('Date', {
    description: 'A day as `2010-06-23`, or `2010-06` or `2010` when no more is known.',
    serialize: (value) => value,
    parseValue: checked('a date such as "2010-06-23"', isDate),
  });
  builder.scalarType('JSON', {
    description: 'Any JSON value.',
    serialize: (value) => value,
    parseValue: (value) => value as Json,
  });
  return builder;
}

function checked(expected: string, accepts: (text: string) => boolean) {
  return (value: unknown): string => {
    if (typeof value === 'string' && accepts(value)) return value;
    throw new GraphQLError(`${JSON.stringify(value)} is not ${expected}.`, { extensions: { code: 'BAD_USER_INPUT' } });
  };
}

function isDate(text: string): boolean {
  return /^\d{4}(-\d\d){0,2}$/.test(text) && (new Date(text).toJSON()?.startsWith(text) ?? false);
}
