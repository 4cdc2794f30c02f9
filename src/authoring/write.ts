// Nothing is written unless all of it can be, and the definitions still load with it.
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { access, constants, mkdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative } from 'node:path';
import type { Catalog, Pending } from '../catalog/index.js';
import type { Parts } from '../parts.js';
import { messageOf, SemoleError, UsageError } from '../support/errors.js';

/** The definitions as they would be. Throws if a server could not start with them. */
export function checkFiles(files: Pending, parts: Parts): Promise<Catalog> {
  return parts.catalogWith(files).catch((error) => {
    if (!(error instanceof UsageError)) throw error;
    throw new UsageError(`${error.message}\nThe definitions would not load, so nothing was written.`, error.code);
  });
}

/** Writes all of the files, or none. Without `force`, none may be there already. */
export async function writeFiles(files: Pending, parts: Parts, force: boolean): Promise<void> {
  const taken = [...files.keys()].find((file) => existsSync(file));
  if (taken && !force) throw alreadyThere(relative(parts.dir, taken));
  await checkFiles(files, parts);
  await writeAll(files, parts.dir);
}

/** Each new content waits beside its file under a hidden name, and each old one is kept so until all are in place. */
async function writeAll(files: Pending, dir: string): Promise<void> {
  const undo: (() => Promise<void>)[] = [];
  const staged: { file: string; fresh?: string; old?: string }[] = [];
  const beside = (file: string) => join(dirname(file), `.${basename(file)}.${randomUUID().slice(0, 8)}`);
  const move = async (from: string, to: string) => {
    await rename(from, to);
    undo.push(() => rename(to, from));
  };
  let current = '';
  try {
    for (const [name, content] of files) {
      current = name;
      const file = content === null ? name : await realpath(name).catch(() => name);
      const found = await stat(file).catch(() => undefined);
      if (found && !found.isFile()) throw new Error('it is not a file');
      if (found) await access(file, constants.W_OK);
      const entry = { file, fresh: content === null ? undefined : beside(file), old: found && beside(file) };
      staged.push(entry);
      if (content === null) continue;
      const made = await mkdir(dirname(file), { recursive: true });
      undo.push(() => rm(made ?? (entry.fresh as string), { recursive: true, force: true }));
      await writeFile(entry.fresh as string, content, { mode: found?.mode });
    }
    for (const { file, fresh, old } of staged) {
      current = file;
      if (old) await move(file, old);
      if (fresh) await move(fresh, file);
    }
  } catch (error) {
    for (const step of undo.reverse()) await step().catch(() => {});
    throw new SemoleError(
      'NOT_WRITTEN',
      `${relative(dir, current)} cannot be written, so nothing was: ${messageOf(error)}`,
    );
  }
  for (const { old } of staged) if (old) await rm(old);
}

export const alreadyThere = (what: string): UsageError =>
  new UsageError(
    `${what} is already there, so nothing was written. Replace it with --force, or choose another --site.`,
  );
