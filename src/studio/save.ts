import { existsSync, lstatSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { dirname, join, relative, sep } from 'node:path';
import { expectationOf, readWith } from '../authoring/expectation.js';
import { type Files, templateFileOf, templateFiles } from '../authoring/files.js';
import { checkSiteName } from '../authoring/names.js';
import { type Asking, askingOf } from '../authoring/request.js';
import { writeFiles } from '../authoring/write.js';
import { queryOf } from '../graphql/examples.js';
import type { Parts } from '../parts.js';
import { UsageError } from '../support/errors.js';
import type { Study } from './study.js';

const FOLDERS = ['schema', 'site-templates'];

/** Writes a draft into the user's folder, and serves it at once. */
export async function save(studied: Study, replace: boolean, parts: Parts) {
  const { type, draft } = studied;
  const { files, asking } = await filesOf(studied, parts);
  for (const file of files.keys()) await checkInside(file, parts.dir);
  const isKnown = parts.catalog.templates.some((other) => other.type.name === type.name && other.site === draft.site);
  // Adding a field is meant to change the file of a type that exists.
  const isMeant = (file: string) => studied.typeFiles.has(file) && parts.catalog.types.has(type.name);
  const taken = [...files.keys()].find((file) => existsSync(file) && !isMeant(file));
  if (!replace && (taken || isKnown)) {
    const what = taken ? relative(parts.dir, taken) : `The site "${draft.site}"`;
    throw new UsageError(`${what} is already there.`, 'FILE_EXISTS');
  }
  await writeFiles(files, parts, true);
  await parts.reload();
  const args = asking.query ? asking.args : { url: asking.address ?? '' };
  const written = [...files.keys()].map((file) => relative(parts.dir, file));
  return { written, query: queryOf(type, asking.query?.name, args, parts.values) };
}

/** The type and the template as files, with the first page as the template's example. */
export async function filesOf(studied: Study, parts: Parts): Promise<{ files: Files; asking: Asking }> {
  const { draft, type, learned, lessons } = studied;
  const { site, list } = draft;
  const [lesson] = lessons;
  if (!lesson) throw new UsageError('Open a page first.');
  checkSiteName(site);
  const { input: page, texts } = lesson;
  // An address that was not edited may have its arguments found in it.
  const pattern = draft.url && draft.url !== page.url ? draft.url : undefined;
  const address = draft.url ? page.url : undefined;
  const asking = askingOf(type.queries, {
    pattern,
    address,
    args: {},
    texts,
    list,
  });

  const now = parts.clock();
  const records = await readWith({ template: learned, list }, type, { ...page, url: asking.address }, now, parts);
  const taught = [...texts.keys(), ...Object.keys(draft.paths)];
  const expect = expectationOf(
    records,
    taught.length > 0 ? taught : type.fields.map(({ name }) => name),
    list,
    'the first page',
  );
  const file = templateFileOf(parts.dir, type.name, site);
  const template = templateFiles(file, { type, site, template: learned, examples: [{ page, asking, expect }], now });
  return { files: new Map([...studied.typeFiles, ...template]), asking };
}

/** No name, and no link inside the definition folders, may lead a write out of them. */
async function checkInside(file: string, dir: string): Promise<void> {
  let nearest = file;
  while (!lstatSync(nearest, { throwIfNoEntry: false })) nearest = dirname(nearest);
  const real = join(await realpath(nearest).catch(() => sep), relative(nearest, file));
  const allowed = FOLDERS.map(async (folder) =>
    realpath(join(dir, folder)).catch(async () => join(await realpath(dir), folder)),
  );
  if ((await Promise.all(allowed)).some((folder) => real.startsWith(folder + sep))) return;
  throw new UsageError(
    `${relative(dir, file)} is outside ${FOLDERS.join('/ and ')}/, so nothing was written.`,
    'FORBIDDEN',
  );
}
