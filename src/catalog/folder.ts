import type { Dirent } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join, parse, relative, sep } from 'node:path';
import type { KeyPath } from '../definition/reporter.js';
import { messageOf, UsageError } from '../support/errors.js';
import { lazy } from '../support/memo.js';
import { type Located, YamlFile } from './yaml-file.js';

/** A folder that has `schema/`, `site-templates/` or `watches/` in it. */
export interface Folder {
  root: string;
  /** The user cannot mend what is in it. */
  shipped: boolean;
  /** Changes each file's text before it is read. */
  rewrite?(text: string): string;
  pending?: Pending;
}

/** Files that are read as if they had been written, by absolute path. Null stands for one that is to be removed. */
export type Pending = ReadonlyMap<string, string | Uint8Array | null>;

type Entry = Pick<Dirent, 'name' | 'isFile' | 'isDirectory'>;

export interface DefinitionFile {
  path: string;
  /** The path that messages show. */
  shown: string;
  /** Without its extension. */
  name: string;
  /** The folder that it lies in, below the directory that was read; empty when it lies there directly. */
  group: string;
  shipped: boolean;
  yaml: YamlFile;
}

/** The YAML files of one directory in several folders. A later folder's file replaces one of the same name. */
export async function readFiles(folders: Folder[], directory: string, nested = false) {
  const files = new Map<string, DefinitionFile>();
  const replaced = new Map<DefinitionFile, DefinitionFile>();
  for (const folder of folders) {
    const seen = new Map<string, DefinitionFile>();
    for (const file of await filesIn(folder, directory, '', nested)) {
      const key = `${file.group}/${file.name}`.toLowerCase();
      const [twin, earlier] = [seen.get(key), files.get(key)];
      if (twin) file.yaml.reporter.report(`${twin.shown} has the same name. Keep one of the two.`);
      else if (earlier) replaced.set(file, earlier);
      seen.set(key, file);
      files.set(key, file);
    }
  }
  return { files: [...files.values()], replaced };
}

/** A message about a place in a file that has loaded, in the form that mistakes have. */
export async function placed(
  root: string,
  file: string,
  path: KeyPath,
  message: string,
  offset?: number,
): Promise<string> {
  const { shown, yaml } = await load({ root, shipped: false }, relative(root, file), '');
  yaml.reporter.at(...path).report(message, offset);
  return yaml.mistakes.map((mistake) => formatMistake(shown, mistake)).join('\n');
}

export const formatMistake = (shown: string, { line, column, message }: Located): string =>
  `${shown}:${line}:${column}  ${message}`;

async function filesIn(folder: Folder, directory: string, group: string, nested: boolean): Promise<DefinitionFile[]> {
  const path = join(folder.root, directory, group);
  const entries = withPending(await entriesOf(path), path, folder.pending);
  const found = entries.map(async (entry) => {
    // Editors keep locks and backups under names like these.
    if (/^[.~#]/.test(entry.name)) return [];
    if (/\.ya?ml$/i.test(entry.name) && !entry.isDirectory())
      return [await load(folder, join(directory, group, entry.name), group)];
    return nested && !entry.isFile() && !entry.name.startsWith('_')
      ? filesIn(folder, directory, entry.name, false)
      : [];
  });
  return (await Promise.all(found)).flat();
}

function withPending(onDisk: Entry[], directory: string, pending: Pending = new Map()): Entry[] {
  const entries = new Map(onDisk.map((entry) => [entry.name, entry]));
  for (const [file, content] of pending) {
    if (!file.startsWith(directory + sep)) continue;
    const [name = ''] = relative(directory, file).split(sep);
    const isFile = dirname(file) === directory;
    if (content !== null) entries.set(name, { name, isFile: () => isFile, isDirectory: () => !isFile });
    else if (isFile) entries.delete(name);
  }
  return [...entries.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

async function entriesOf(directory: string): Promise<Dirent[]> {
  try {
    return await readdir(directory, { withFileTypes: true });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return [];
    throw new UsageError(`The folder "${directory}" cannot be read: ${messageOf(error)}`);
  }
}

async function load(
  { root, shipped, pending, rewrite = (text) => text }: Folder,
  inside: string,
  group: string,
): Promise<DefinitionFile> {
  const path = join(root, inside);
  const { name } = parse(path);
  const shown = shipped ? path : relative(root, path).replaceAll(sep, '/');
  const waiting = pending?.get(path);
  const bytes = typeof waiting === 'string' || waiting ? Promise.resolve(Buffer.from(waiting)) : readFile(path);
  const text = await bytes.then(decodeDefinition, (error: Error) => error);
  const json = typeof text === 'string' ? parsedAhead().get(text) : undefined;
  const yaml = new YamlFile(typeof text === 'string' ? rewrite(text) : '', json && JSON.parse(rewrite(json)));
  if (typeof text !== 'string') yaml.reporter.report(`The file cannot be read: ${text.message}`);
  if (name.startsWith('_'))
    yaml.reporter.report(`The file cannot be called "${name}": names that start with "_" are reserved.`);
  return { path, shown, name, group, shipped, yaml };
}

/** The data of each shipped file as JSON, by the file's whole text, so that one which was edited is parsed anew. */
const parsedAhead = lazy(() => new Map<string, string>(createRequire(import.meta.url)('#definitions')));

/** UTF-8 or UTF-16, as YAML allows, and otherwise what Windows editors save. */
export function decodeDefinition(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || second === 0) return new TextDecoder('utf-16le').decode(bytes);
  if ((first === 0xfe && second === 0xff) || first === 0) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    // Without `stream`, some versions of Node decode this as Latin-1.
    return new TextDecoder('windows-1252').decode(bytes, { stream: true });
  }
}
