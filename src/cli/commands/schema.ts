import { printSchema } from 'graphql';
import { loadSchema, type SchemaFlags } from '../open.js';

export async function schema(flags: SchemaFlags): Promise<void> {
  console.log(printSchema(await loadSchema(flags)));
}
