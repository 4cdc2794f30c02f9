import { printSchema } from 'graphql';
import { loadSchema, type SchemaFlags } from '../load-schema.js';

export async function schema(flags: SchemaFlags): Promise<void> {
  console.log(printSchema(await loadSchema(flags)));
}
