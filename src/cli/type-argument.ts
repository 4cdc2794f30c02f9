// What a command takes for a type: a name, or the path of a schema's file. Only here is a type ever read from a path.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, extname, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Files, typeFile } from '../authoring/files.js';
import { withQueries } from '../authoring/new-type.js';
import { decodeDefinition, formatMistake } from '../catalog/folder.js';
import { type Catalog, definitionsOf, type ResolvedType, takeType, typeOf } from '../catalog/index.js';
import { type ConvertOptions, isSchema } from '../catalog/schemas/index.js';
import { isSchemaOrgName } from '../catalog/schemas/schema-org.js';
import { isSdl } from '../catalog/schemas/sdl.js';
import { isStandardSchema } from '../catalog/schemas/standard.js';
import { YamlFile } from '../catalog/yaml-file.js';
import { isRecord } from '../definition/record.js';
import type { Parts } from '../parts.js';
import { messageOf, UsageError } from '../support/errors.js';

/** In bytes. The largest OpenAPI documents are a few times smaller as JSON, and YAML parses slowly. */
const LARGEST_FILE = 2_000_000;
const MODULE = /^\.[cm]?[jt]s$/i;
const SDL = /^\.(?:graphqls?|gql|sdl)$/i;

/** No type's name has a dot or a slash. */
export const isSchemaArgument = (argument: string): boolean => /[./\\]/.test(argument);

export const takeArgument = (argument: string, catalog: Catalog): Promise<ResolvedType> =>
  using(argument, (given, options) => takeType(catalog, given, options));

interface NewTypes {
  files: Files;
  /** Of the first type. */
  name: string;
}

/** The YAML files for the types of a schema. `args` are further arguments of the queries that they are given. */
export function newTypesOf(
  argument: string,
  { catalog, dir }: Parts,
  all: boolean,
  args: string[] = [],
): Promise<NewTypes> {
  return using(argument, (given, options) => {
    const definitions = definitionsOf(catalog, given, { ...options, all }).map((definition, at) =>
      at === 0 ? withQueries(definition, args, catalog) : definition,
    );
    const note = `Made from ${isSchemaOrgName(argument) ? argument : JSON.stringify(basename(argument))}. Its value types and labels are guesses from the names.`;
    const files = new Map(definitions.flatMap((definition) => [...typeFile(dir, definition, note)]));
    return { files, name: definitions[0]?.type ?? '' };
  });
}

/** For a command that writes a template: loads a schema's type as if its file were written. One that is there stays. */
export async function typeForTemplate(argument: string, parts: Parts, args: string[]) {
  const made = await newTypesOf(argument, parts, false, args);
  const there = alreadyAmong(made.files);
  if (there) console.error(`${relative('.', there)} is already there, and is used in place of ${argument}.`);
  const files: Files = there ? new Map() : made.files;
  await parts.reload(files);
  return { type: typeOf(parts.catalog, made.name), files };
}

/** The first of some types' files that exists, with either of YAML's extensions. */
export const alreadyAmong = (files: Files): string | undefined =>
  [...files.keys()].flatMap((file) => [file, file.replace(/yaml$/, 'yml')]).find(existsSync);

async function using<T>(argument: string, use: (given: string | object, options: ConvertOptions) => T): Promise<T> {
  const isFile = isSchemaArgument(argument) && (!isSchemaOrgName(argument) || existsSync(argument));
  if (!isFile) return use(argument, {});
  const [, file = argument, pick] = (!existsSync(argument) && /^(.+)#(?:\/.*\/)?([^#/]+)$/.exec(argument)) || [];
  const given = await (MODULE.test(extname(file)) ? exportOf(file, pick) : contentOf(file));
  const name = basename(file).replace(/(?:[._-]schema)?\.[^.]*$/i, '');
  try {
    const isModule = MODULE.test(extname(file));
    const options = isModule ? { name: pick?.replace(/(?<=.)Schema$/, '') ?? name } : { name, pick };
    return use(given, { ...options, onNote: console.error });
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    const lines = error.message.split('\n').map((line) => `${file}: ${line.replace(/^schema(?:\.| {2})/, '')}`);
    throw new UsageError(
      lines.join('\n').replace('"FILE#', () => `"${file}#`),
      'BAD_DEFINITION',
    );
  }
}

async function contentOf(file: string): Promise<string | object> {
  if (/^https?:\/\//i.test(file)) throw new UsageError(`A schema is not fetched. Save "${file}", and name the file.`);
  const bytes = await readFile(file).catch((error) => {
    throw new UsageError(`The schema "${file}" cannot be read: ${messageOf(error)}`);
  });
  if (bytes.length > LARGEST_FILE)
    throw new UsageError(
      `The schema "${file}" is larger than ${LARGEST_FILE / 1e6} MB. Keep only the types that you want.`,
    );
  const text = decodeDefinition(bytes);
  if (SDL.test(extname(file))) {
    if (isSdl(text)) return text;
    throw new UsageError(`"${file}" defines no object type, such as "type Book { title: String }".`);
  }
  const data = /^\.json$/i.test(extname(file)) ? jsonOf(text, file) : yamlOf(text, file);
  if (isRecord(data) && ('fields' in data || isSchema(data))) return data;
  throw new UsageError(`"${file}" holds no schema. A JSON Schema is an object with "properties".`);
}

function jsonOf(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const before = text.slice(0, Number(/position (\d+)/.exec(messageOf(error))?.[1] ?? 0)).split('\n');
    const place = before[0] ? `:${before.length}:${(before.at(-1)?.length ?? 0) + 1}` : '';
    throw new UsageError(`${file}${place}  The file is not valid JSON: ${messageOf(error).replace(/\s+/g, ' ')}`);
  }
}

function yamlOf(text: string, file: string): unknown {
  const { written, mistakes } = new YamlFile(text);
  if (mistakes.length > 0) throw new UsageError(mistakes.map((mistake) => formatMistake(file, mistake)).join('\n'));
  return written?.data;
}

/** A module's schema: the export that is named, the default one, or the only one that is a Standard Schema. */
async function exportOf(file: string, name: string | undefined): Promise<object> {
  const exports: Record<string, unknown> = await import(pathToFileURL(resolve(file)).href).catch((error) => {
    throw new UsageError(`The module "${file}" cannot be loaded: ${messageOf(error)}`);
  });
  const schemas = Object.keys(exports).filter((key) => isStandardSchema(exports[key]));
  const [only, other] = schemas;
  const chosen = exports[name ?? (only && !other ? only : 'default')];
  if (isStandardSchema(chosen) || isRecord(chosen)) return chosen;
  const advice = only ? `Name one of ${schemas.join(', ')}, as in "${file}#${only}".` : 'Export a schema from it.';
  throw new UsageError(`"${file}" has no ${name ? `export "${name}"` : 'default export'} that is a schema. ${advice}`);
}
