// Saved files as the start of a draft.
import { readFile } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { contentTypeOf } from '../authoring/files.js';
import { dataOf } from '../authoring/rewrite-yaml.js';
import { decodeDefinition, readFiles } from '../catalog/folder.js';
import { templateOf, typeOf } from '../catalog/index.js';
import type { SemanticType, SiteTemplate } from '../definition/model.js';
import { type DataRecord, isRecord, type Json } from '../definition/record.js';
import type { Parts } from '../parts.js';
import { messageOf, SemoleError, UsageError } from '../support/errors.js';
import { PACKAGE_ROOT } from '../support/package.js';
import { EMPTY_DRAFT } from './client/draft.js';
import { pageOfExample } from './draft-examples.js';
import { fieldsOn } from './fields-on.js';
import { hashOf } from './pages.js';
import type { Draft, DraftPage, Lessons, OpenPage, SavedFile } from './protocol.js';
import type { StudiedPage, StudioContext } from './read-page.js';

/** So many of a list's values are enough to learn it again. */
const RECALLED_ITEMS = 2;

/** Earlier versions gave a page from a file an address such as `https://yard.invalid/1`. */
const unlessMadeUp = (url?: string) => (/^https:\/\/[^/]+\.invalid\/\d+$/.test(url ?? '') ? undefined : url);

/** A template of the user's own that reads pages, and not data. */
export const isTeachable = ({ file, data }: SiteTemplate, dir: string): boolean =>
  data === undefined && Boolean(file?.startsWith(join(dir, 'site-templates', sep)));

export async function openType(name: string, { dir }: Parts): Promise<SavedFile> {
  const folders = [PACKAGE_ROOT, dir].map((root) => ({ root, shipped: root !== dir }));
  const { files } = await readFiles(folders, 'schema');
  const found = files.findLast(({ yaml: { written } }) => isRecord(written?.data) && written.data.type === name);
  if (!found) throw new UsageError(`The file of the type "${name}" is gone, or has a mistake.`);
  const saved = await savedFile(name, found.path, dir);
  return found.shipped ? { ...saved, file: join('schema', basename(found.path)), hash: null } : saved;
}

async function savedFile(name: string, file: string, dir: string): Promise<SavedFile> {
  const bytes = await readFile(file).catch((error) => {
    throw new UsageError(`${relative(dir, file)} cannot be read: ${messageOf(error)}`);
  });
  return { name, file: relative(dir, file), text: decodeDefinition(bytes), hash: hashOf(bytes) };
}

export async function openTemplate(
  typeName: string,
  site: string,
  studio: StudioContext,
): Promise<{ draft: Draft; pages: OpenPage[] }> {
  const { dir } = studio.parts;
  // The server may not have seen the latest edit yet. If that has a mistake, it is shown now.
  const catalog = await studio.parts.catalogWith(new Map());
  const type = typeOf(catalog, typeName);
  const template = templateOf(catalog, type, site);
  if (!template.file || !isTeachable(template, dir))
    throw new UsageError(`The studio opens only your own templates that read pages, and "${site}" is none.`);
  const saved = await savedFile(site, template.file, dir);
  const data = dataOf(saved.text);
  const examples = [data.examples ?? []].flat().filter(isRecord);
  const served = type.queries.filter(({ name }) => template.queries.includes(name));
  const list =
    served.length > 0
      ? served.every((query) => query.list)
      : 'items' in data || examples.some(({ expect }) => Array.isArray(expect));

  const opened: { page: OpenPage; entry: DraftPage }[] = [];
  for (const [at, example] of examples.entries()) {
    const page = await openExample(example, dirname(template.file), studio);
    if (!page || opened.some((other) => other.page.id === page.id)) continue;
    const args = Object.entries(isRecord(example.args) ? example.args : {}).map(([name, value]) => [
      name,
      String(value),
    ]);
    const now = template.examples[at]?.now ?? page.now;
    const entry = { id: page.id, site, now, args: Object.fromEntries(args), example: at, lessons: {}, recalled: {} };
    const recalled = await recall({ ...entry, ...studio.pages.get(page.id) }, example.expect, data, type, list, studio);
    opened.push({ page, entry: { ...entry, recalled } });
  }
  const draft: Draft = {
    ...structuredClone(EMPTY_DRAFT),
    ...{ type: type.name, site, url: unlessMadeUp(template.request?.url) ?? '', list },
    savedType: await openType(type.name, studio.parts),
    savedTemplate: { ...saved, list, opened: opened.flatMap(({ entry }) => entry.example ?? []) },
    pages: opened.map(({ entry }) => entry),
  };
  return { draft, pages: opened.map(({ page }) => page) };
}

/** Undefined when the example has no page that can be shown. */
async function openExample(
  example: DataRecord,
  folder: string,
  { pages }: StudioContext,
): Promise<OpenPage | undefined> {
  const found = pageOfExample(example);
  const body = found && (await readFile(resolve(folder, found.file)).catch(() => undefined));
  if (!body) return undefined;
  const { file, url, contentType = contentTypeOf(file) } = found;
  return pages
    .open({ body, url: unlessMadeUp(url), contentType }, basename(file))
    .catch((error) => (error instanceof SemoleError ? undefined : Promise.reject(error)));
}

/** Where the saved template finds the values that its example expects. */
async function recall(
  page: StudiedPage,
  expect: Json | undefined,
  template: DataRecord,
  type: SemanticType,
  list: boolean,
  studio: StudioContext,
): Promise<Lessons> {
  const expected = (path: string) =>
    path.split('.').reduce<Json | undefined>((holder, name) => {
      const [record] = [holder].flat();
      return isRecord(record) ? record[name] : undefined;
    }, expect);
  const lessons = (await fieldsOn(page, template, type, list, studio)).flatMap(({ path, found }) => {
    if (expected(path) === undefined || (found.length === 0) !== (expected(path) === null)) return [];
    const shown = found.flatMap<Lessons[string][number]>(({ pins, text }) => (pins.length > 0 ? pins : text));
    return [[path, shown.slice(0, RECALLED_ITEMS)]];
  });
  return Object.fromEntries(lessons);
}
