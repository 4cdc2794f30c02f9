// A draft's `fields` and `items`: what was taught, laid over what the saved template has.
import { isDeepStrictEqual } from 'node:util';
import { withKey } from '../authoring/rewrite-yaml.js';
import { templateOf } from '../catalog/index.js';
import type { SemanticType } from '../definition/model.js';
import { type DataRecord, isRecord, type Json, own } from '../definition/record.js';
import type { Learned } from '../learn/index.js';
import { learnPages } from '../source/learn-pages.js';
import { SemoleError } from '../support/errors.js';
import { chooseRows, type DraftRows, rowsAndRest } from './draft-rows.js';
import { leavesOf, withFieldNames } from './draft-type.js';
import type { Draft, Lessons } from './protocol.js';
import { readingKeys, readStudiedPage, type StudiedPage, type StudioContext } from './read-page.js';

export interface Rules {
  /** The saved template's keys, with the new `fields` and `items`. */
  template: DataRecord;
  /** The dotted fields whose rules have changed. */
  changed: string[];
  /** By dotted field. */
  problems: Map<string, string>;
  notes: string[];
}

/** The keys that learning writes. Teaching a field replaces these, and keeps the others. */
const LEARNED_KEYS = ['label', 'heading', 'schemaOrg', 'css', 'path', 'clues', 'slot', 'absent'];

export async function draftRulesOf(
  draft: Draft,
  type: SemanticType,
  saved: DataRecord,
  pages: StudiedPage[],
  studio: StudioContext,
): Promise<Rules> {
  const { list } = draft;
  const leaves = leavesOf(type.fields, list);
  const known = (paths: string[]) => leaves.map(({ path }) => path).filter((path) => paths.includes(path));
  // A rule for one record is none for the rows of a list, so all that the examples expect is then learned again.
  const isTurned = draft.savedTemplate !== undefined && draft.savedTemplate.list !== list;
  const taught = known(
    pages.flatMap(({ lessons, recalled }) => Object.keys({ ...(isTurned && recalled), ...lessons })),
  );
  const byHand = known(Object.keys(draft.paths));
  const lessonsOn = ({ lessons, recalled }: StudiedPage): Lessons => ({ ...recalled, ...lessons });
  const shown = taught.filter(
    (path) => !byHand.includes(path) && pages.some((page) => own(lessonsOn(page), path)?.length),
  );

  const fields = structuredClone(withFieldNames(isRecord(saved.fields) ? saved.fields : {}, draft));
  for (const path of known(draft.reset)) change(fields, path, () => ({}));
  for (const path of [...shown, ...byHand]) change(fields, path, (keys) => without(keys, LEARNED_KEYS));
  let items = list ? saved.items : undefined;
  const templateNow = () => {
    const some = Object.keys(fields).length > 0 || isDeepStrictEqual(saved.fields, {});
    return withKey(
      withKey(saved, 'items', items, ['fields', 'examples']),
      'fields',
      some ? structuredClone(fields) : undefined,
      ['examples'],
    );
  };

  // The other columns of a saved list show what a row is.
  const beside =
    list && shown.length > 0
      ? known(pages.flatMap(({ recalled }) => Object.keys(recalled))).filter((path) => !taught.includes(path))
      : [];
  const base = templateOf(studio.parts.catalog, type, readingKeys(templateNow())).type;
  const { learned, problems } = await learnEach(shown, beside, (paths) =>
    learn(base, paths, pages, lessonsOn, list, studio),
  );
  for (const [path, keys] of flattened(learned?.template.fields ?? {})) {
    const isRecordOfTaught = shown.some((one) => one.startsWith(`${path}.`));
    if (shown.includes(path) || isRecordOfTaught)
      change(fields, path, (old) => ({ ...without(old, isRecordOfTaught ? ['css', 'path', 'slot'] : []), ...keys }));
  }

  const learnedItems = learned?.template.items as Json | undefined;
  if (learnedItems) {
    // The label stays, since it tells a header from a row.
    const setPaths = (into: DataRecord, { paths }: DraftRows) => {
      for (const [field, path] of Object.entries(paths))
        change(into, field, (keys) => ({ ...without(keys, ['css', 'clues', 'slot']), path }));
      return into;
    };
    const templateWith = (rows: DraftRows) => ({
      ...saved,
      items: rows.items,
      fields: setPaths(structuredClone(fields), rows),
    });
    const rows = await chooseRows(items, learnedItems, templateWith, type, pages, studio);
    items = rows.items;
    setPaths(fields, rows);
  }
  for (const path of byHand) {
    const given = draft.paths[path] as string;
    const parts = list && !leaves.find((leaf) => leaf.path === path)?.field.list ? rowsAndRest(given) : undefined;
    if (parts) items = { path: parts.rows };
    change(fields, path, (keys) => ({ ...keys, path: parts?.rest ?? given }));
  }
  if (list && draft.paths['']) items = { path: rowsAndRest(draft.paths[''])?.rows ?? draft.paths[''] };

  const notes = [...(learned?.warnings ?? [])];
  for (const { path, field } of leaves) {
    const lacking = pages.filter(({ lessons }) => own(lessons, path)?.length === 0);
    if (lacking.length === 0 || problems.has(path)) continue;
    if (shown.includes(path) || byHand.includes(path)) {
      const readOn = (some: StudiedPage[]) =>
        Promise.all(some.map((page) => foundOn(page, path, templateNow(), type, list, studio)));
      const texts = (await readOn(lacking)).flat();
      if (texts.length === 0) continue;
      // No clue keeps the value out, so the text itself is ruled out.
      change(fields, path, (keys) => ({ ...keys, never: [...new Set([keys.never ?? [], texts].flat())] }));
      const valued = await readOn(pages.filter((page) => own(lessonsOn(page), path)?.length));
      const isStopped = (await readOn(lacking)).flat().length === 0 && valued.every((found) => found.length > 0);
      if (isStopped) notes.push(`"${texts[0]}" is never taken for ${path}, but another text in its place would be.`);
      else
        problems.set(
          path,
          `"${texts[0]}" was marked "Not here", but nothing tells it from the ${path} that was taught on another page. Reset the field, or close one of the pages.`,
        );
    } else if (field.required) {
      problems.set(
        path,
        `"${path}" is required, so without it no page would give a record. Select its value, or reset the field.`,
      );
    } else {
      change(fields, path, (keys) => ({ ...keys, absent: true }));
      notes.push(
        `"${path}" is null on every page of this site. If some pages have it, open one and select its value there.`,
      );
    }
  }
  return { template: templateNow(), changed: known([...taught, ...byHand, ...draft.reset]), problems, notes };
}

/** One field that cannot be learned does not take the others with it. */
async function learnEach(paths: string[], beside: string[], learnOnly: (paths: string[]) => Promise<Learned>) {
  const problems = new Map<string, string>();
  const attempt = (some: string[]) =>
    learnOnly(some).catch((error) => (error instanceof SemoleError ? error : Promise.reject(error)));
  if (paths.length === 0) return { problems };
  const whole = await attempt([...paths, ...beside]);
  if (!(whole instanceof SemoleError)) return { learned: whole, problems };
  let learned: Learned | undefined;
  for (const [at, path] of paths.entries()) {
    const result = await attempt(paths.slice(0, at + 1).filter((one) => !problems.has(one)));
    if (result instanceof SemoleError) problems.set(path, result.message);
    else learned = result;
  }
  return { learned, problems };
}

function learn(
  type: SemanticType,
  paths: string[],
  pages: StudiedPage[],
  lessonsOn: (page: StudiedPage) => Lessons,
  list: boolean,
  { parts, pages: held }: StudioContext,
): Promise<Learned> {
  const { reader } = parts;
  const taught = pages
    .map((page) => ({
      page,
      lessons: Object.fromEntries(Object.entries(lessonsOn(page)).filter(([path]) => paths.includes(path))),
    }))
    .filter(({ lessons }) => Object.keys(lessons).length > 0);
  const key = [
    'learn',
    type.fields,
    type.glossary,
    list,
    taught.map(({ page, lessons }) => [page.id, page.input.url, page.now, lessons]),
  ];
  return held.remember(key, async () => {
    const examples = taught.map(async ({ page: { input, now }, lessons }) => ({
      ...input,
      page: input.body,
      now: new Date(now),
      values: await reader.run('valuesOf', { page: input, fields: type.fields, lessons, list }),
    }));
    return learnPages(type, await Promise.all(examples), { reader, now: parts.clock(), list });
  });
}

async function foundOn(
  page: StudiedPage,
  path: string,
  template: DataRecord,
  type: SemanticType,
  list: boolean,
  studio: StudioContext,
) {
  const { evidence } = await readStudiedPage(page, template, type, list, studio);
  return evidence.flatMap((entry) => (entry.field === path && entry.confidence !== null ? (entry.text ?? '') : []));
}

/** Changes a field's keys where the template has them: under its dotted name, or under the `fields` of its record. */
function change(fields: DataRecord, path: string, how: (keys: DataRecord) => DataRecord): void {
  const holder = Object.keys(fields).find((name) => path.startsWith(`${name}.`) && isRecord(fields[name]));
  if (holder !== undefined && !Object.hasOwn(fields, path)) {
    change(fields, holder, (keys) => {
      const inner = isRecord(keys.fields) ? keys.fields : {};
      change(inner, path.slice(holder.length + 1), how);
      return withKey(keys, 'fields', Object.keys(inner).length > 0 ? inner : undefined, []);
    });
    return;
  }
  const old = own(fields, path);
  const keys = how(isRecord(old) ? old : {});
  if (Object.keys(keys).length > 0) fields[path] = keys;
  else delete fields[path];
}

/** Each field's and each record's own keys, by dotted path. A record comes before its fields. */
export function flattened(fields: object, prefix = ''): [path: string, keys: DataRecord][] {
  return Object.entries(fields).flatMap(([name, keys]): [string, DataRecord][] =>
    isRecord(keys)
      ? [
          [prefix + name, without(keys, ['fields'])],
          ...flattened(isRecord(keys.fields) ? keys.fields : {}, `${prefix}${name}.`),
        ]
      : [],
  );
}

const without = (keys: DataRecord, names: string[]): DataRecord =>
  Object.fromEntries(Object.entries(keys).filter(([name]) => !names.includes(name)));
