import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { parseDocument } from 'yaml';
import { type Files, typeFile } from '../authoring/files.js';
import { newType } from '../authoring/new-type.js';
import { decodeDefinition, readFiles } from '../catalog/folder.js';
import { typeOf } from '../catalog/index.js';
import type { SemanticType } from '../definition/model.js';
import { isRecord } from '../definition/record.js';
import { type GuessedFields, guessValueType } from '../learn/guess-type.js';
import type { Parts } from '../parts.js';
import { UsageError } from '../support/errors.js';
import { PACKAGE_ROOT } from '../support/package.js';
import type { Draft } from './protocol.js';

interface Shown {
  texts: Map<string, string[]>;
}

/** The draft's type, with the fields that were added, and its file if that is new or changes. */
export async function draftType(
  draft: Draft,
  lessons: Shown[],
  parts: Parts,
): Promise<{ type: SemanticType; files: Files } | undefined> {
  const { catalog, dir } = parts;
  const known = catalog.types.get(draft.type);
  // After a save, the added fields are the type's own.
  const added = draft.added.filter(({ name }) => !known?.fields.some((field) => field.name === name));
  if (added.length === 0) return known && { type: known, files: new Map() };

  const fields: GuessedFields = {};
  for (const { name, list, is } of added) {
    const examples = lessons.flatMap(({ texts }) => texts.get(name) ?? []);
    const guessed = is ?? guessValueType(examples, parts.values);
    fields[name] = list ? { is: guessed, list } : guessed;
  }
  if (!known) {
    const definition = newType(draft.type, fields, { list: draft.list, url: draft.url || undefined }, catalog);
    return { type: typeOf(catalog, definition), files: typeFile(dir, definition) };
  }

  // The file keeps its comments. A shipped one is copied to the user's folder, where it replaces the original.
  const source = await fileOfType(known.name, dir);
  const document = parseDocument(decodeDefinition(await readFile(source)));
  for (const [name, field] of Object.entries(fields)) document.setIn(['fields', name], field);
  const files: Files = new Map([[join(dir, 'schema', basename(source)), document.toString({ lineWidth: 120 })]]);
  return { type: typeOf(catalog, document.toJS()), files };
}

async function fileOfType(name: string, dir: string): Promise<string> {
  const folders = [PACKAGE_ROOT, dir].map((root) => ({ root, shipped: root !== dir }));
  const { files } = await readFiles(folders, 'schema');
  const file = files.findLast(({ yaml: { written } }) => isRecord(written?.data) && written.data.type === name);
  if (!file) throw new UsageError(`The file of the type "${name}" is gone, or has a mistake.`);
  return file.path;
}
