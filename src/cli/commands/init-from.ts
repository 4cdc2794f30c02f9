import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { relative } from 'node:path';
import { writeFiles } from '../../authoring/write.js';
import { UsageError } from '../../support/errors.js';
import type { CommonFlags } from '../flags.js';
import { withSemole } from '../open.js';
import { alreadyAmong, isSchemaArgument, newTypesOf } from '../type-argument.js';

/** Writes the types of a schema into the folder: all of them, or none. */
export async function initFrom({ from, ...flags }: CommonFlags & { from: string }): Promise<void> {
  if (!isSchemaArgument(from) && !existsSync(from))
    throw new UsageError(`There is no file "${from}". For a type of schema.org, write "schema.org/${from}".`);
  await mkdir(flags.dir, { recursive: true });
  await withSemole(flags, { store: ':memory:' }, async ({ parts }) => {
    const { files, name } = await newTypesOf(isSchemaArgument(from) ? from : `./${from}`, parts, true);
    const taken = alreadyAmong(files);
    if (taken) throw new UsageError(`${relative(parts.dir, taken)} is already there, so nothing was written.`);
    const shipped = parts.catalog.types.has(name);
    await writeFiles(files, parts, false);
    for (const file of files.keys()) console.log(relative('.', file));
    if (shipped) console.error(`In this folder, your ${name} takes the place of the shipped one.`);
    console.error(`Next: semole extract ${name} PAGE${flags.dir === '.' ? '' : ` --dir ${flags.dir}`}`);
  });
}
