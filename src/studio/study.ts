// From a draft to its files, and to all that is wrong with them. The preview and Save both go this one way.
import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { checkSiteName, type Files, NEEDS_URL, templateFileOf, typeFile, typeFileOf } from '../authoring/files.js';
import { dataOf, rewriteYaml, withKey } from '../authoring/rewrite-yaml.js';
import { isNamedAfter } from '../catalog/catalog.js';
import { editorHint } from '../catalog/editor-hint.js';
import { type Catalog, type Pending, typeOf } from '../catalog/index.js';
import type { SemanticType } from '../definition/model.js';
import type { DataRecord } from '../definition/record.js';
import { Reporter } from '../definition/reporter.js';
import { checkName } from '../definition/resolve/names.js';
import { toYaml } from '../learn/yaml-text.js';
import type { Parts } from '../parts.js';
import { SemoleError, UsageError } from '../support/errors.js';
import { draftExamplesOf, type Examples } from './draft-examples.js';
import { type Request, requestOf } from './draft-request.js';
import { draftRulesOf, type Rules } from './draft-rules.js';
import { typeDataOf } from './draft-type.js';
import { openType } from './open-saved.js';
import type { Draft, DraftState } from './protocol.js';
import { type StudiedPage, type StudioContext, taughtTextsOf } from './read-page.js';

/** A draft, worked out as far as its problems allow. */
export interface Study {
  problems: string[];
  site: string;
  pages: StudiedPage[];
  type?: SemanticType;
  request?: Request;
  rules?: Rules;
  examples?: Examples;
  files: Files;
  /** The files that the draft opened or wrote, and no longer has. */
  old: string[];
  /** The definitions with the files written. Only a draft with no problem has them. */
  catalog?: Catalog;
}

export async function study(given: DraftState, studio: StudioContext): Promise<Study> {
  const pages = given.draft.pages.map((page) => ({ ...page, ...studio.pages.get(page.id) }));
  const site = given.draft.site?.trim() ?? pages[0]?.site ?? '';
  const studied: Study = { problems: [], site, pages, files: new Map(), old: [] };
  try {
    await fill(studied, await withCurrentType(given, studio.parts), studio);
  } catch (error) {
    if (!(error instanceof SemoleError)) throw error;
    studied.problems.push(...error.message.split('\n'));
  }
  return studied;
}

async function fill(studied: Study, work: DraftState, studio: StudioContext): Promise<void> {
  const { draft } = work;
  const { parts } = studio;
  const { problems, pages, site } = studied;
  const misnamed = problemOfName(work, parts);
  if (misnamed) problems.push(misnamed);
  if (pages.length === 0 && !draft.savedTemplate) problems.push('Open a page.');
  const typeData = typeDataOf(
    draft,
    (field) => pages.flatMap((page) => taughtTextsOf(page).get(field) ?? []),
    parts.values,
  );
  if (Object.keys(typeData.fields ?? {}).length === 0)
    throw new UsageError('Select a value on the page, and add a field.');
  // A page can be read before its type has a name.
  const type = typeOf(parts.catalog, { ...typeData, type: misnamed ? (draft.savedType?.name ?? 'Thing') : draft.type });
  studied.type = type;

  const saved = draft.savedTemplate ? dataOf(draft.savedTemplate.text) : {};
  const [first] = pages;
  const texts = first ? taughtTextsOf({ ...first, lessons: { ...first.recalled, ...first.lessons } }) : new Map();
  const request = requestOf(work, { type, typeData, saved, address: first?.input.url, texts }, parts);
  studied.request = request;
  // Its links lead where they would from the address that was given for it.
  if (first && request.asking?.address) first.input = { ...first.input, url: request.asking.address };
  const rules = await draftRulesOf(draft, type, saved, pages, studio);
  studied.rules = rules;
  problems.push(...rules.problems.values(), ...request.problems);
  if (!site && pages.length > 0) problems.push('Name the site.');
  if (problems.length > 0) return;

  checkSiteName(site);
  const isMoved = 'url' in request.keys && request.asking !== undefined;
  const examples = await draftExamplesOf(draft, pages, { site, type, rules, asking: request.asking, isMoved }, studio);
  studied.examples = examples;
  problems.push(...examples.problems);
  const file = fileOfTemplate(draft, site, parts);
  studied.files = new Map([
    ...filesOfType(work, withKey(typeData, 'queries', request.queries, ['fields']), parts.dir),
    [file, textOfTemplate(draft, file, request, rules, examples)],
    ...[...examples.copies].map(([name, body]) => [join(dirname(file), name), body] as const),
  ]);
  const had = [...Object.keys(work.written), ...(draft.savedTemplate ? [draft.savedTemplate.file] : [])];
  const own = resolve(parts.dir, draft.savedType?.file ?? '');
  studied.old = [...new Set(had.map((name) => resolve(parts.dir, name)))].filter(
    (one) => !studied.files.has(one) && one !== own && existsSync(one),
  );
  if (problems.length === 0) studied.catalog = await parts.catalogWith(pendingOf(studied, work));
}

/** All that saving does to the folder. */
export const pendingOf = ({ files, old }: Study, { removesOld }: DraftState): Pending =>
  new Map<string, string | Uint8Array | null>([
    ...files,
    ...(removesOld ? old : []).map((file) => [file, null] as const),
  ]);

/** A type that the draft leaves as it is follows its file, which someone may be editing meanwhile. */
async function withCurrentType(work: DraftState, parts: Parts): Promise<DraftState> {
  const { savedType, fields, removed, type } = work.draft;
  if (!savedType || savedType.file in work.written || fields.length + removed.length > 0 || type !== savedType.name)
    return work;
  const current = await openType(savedType.name, parts).catch(() => savedType);
  return { ...work, draft: { ...work.draft, savedType: current } };
}

function problemOfName(
  { draft: { type, savedType }, written }: DraftState,
  { catalog, dir }: Parts,
): string | undefined {
  if (type === '') return 'Name the type.';
  const spot = new Reporter();
  checkName(type, 'a type', spot);
  const isOwn = savedType ? type === savedType.name : relative(dir, typeFileOf(dir, type)) in written;
  if (spot.mistakes[0] || isOwn) return spot.mistakes[0]?.message;
  if (savedType && savedType.file in written) return undefined;
  const twin = [...catalog.types.keys()].find((name) => isNamedAfter(type, name));
  return twin && `There is a type ${twin} already. Pick it from the list, or choose another name.`;
}

/** A saved type is written only if it changes, or changes back. */
function filesOfType({ draft: { savedType, type }, written }: DraftState, data: DataRecord, dir: string): Files {
  if (!savedType) return typeFile(dir, { ...data, type });
  const text = rewriteYaml(savedType.text, data);
  return new Map(text !== savedType.text || savedType.file in written ? [[resolve(dir, savedType.file), text]] : []);
}

function fileOfTemplate({ savedTemplate, type }: Draft, site: string, { catalog, dir }: Parts): string {
  const opened = savedTemplate && resolve(dir, savedTemplate.file);
  if (opened) return site === savedTemplate.name ? opened : join(dirname(opened), `${site}.yaml`);
  const twin = catalog.templates.find((other) => other.type.name === type && other.site === site)?.file;
  return twin?.startsWith(dir + sep) ? twin : templateFileOf(dir, type, site);
}

function textOfTemplate(draft: Draft, file: string, request: Request, rules: Rules, { written }: Examples): string {
  let data = rules.template;
  if ('type' in data || draft.type !== draft.savedType?.name || !draft.savedTemplate)
    data = withKey(data, 'type', draft.type, Object.keys(data));
  for (const [key, value] of Object.entries(request.keys))
    data = withKey(data, key, value, ['items', 'fields', 'examples']);
  data = withKey(data, 'examples', written.length > 0 ? written : undefined, []);
  if (!draft.savedTemplate) return editorHint('template', file) + (request.url ? '' : NEEDS_URL) + toYaml(data);
  const text = rewriteYaml(draft.savedTemplate.text, data);
  return request.url ? text.replace(NEEDS_URL, '') : text;
}
