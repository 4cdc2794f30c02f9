// The changes to a draft. Each works on a copy that the session has made, so that the draft before it can be brought back.
import type {
  Draft,
  DraftPage,
  ExampleValue,
  FieldEdit,
  FieldPreview,
  Lessons,
  OpenPage,
  SavedFile,
} from '../protocol.js';

export const EMPTY_DRAFT: Draft = {
  type: '',
  site: null,
  url: null,
  list: false,
  addsQuery: false,
  pages: [],
  fields: [],
  removed: [],
  reset: [],
  paths: {},
};

/** The most pages that a crawl from the studio may fetch. */
export const MOST_CRAWLED = 200;

export const isEqual = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

export const siteOfDraft = ({ site, pages }: Draft): string => site ?? pages[0]?.site ?? '';

const pageIn = (draft: Draft, id: string | undefined) => draft.pages.find((page) => page.id === id);

const rootOf = (path: string): string => path.split('.')[0] as string;

export const lessonOf = ({ lessons }: DraftPage, path: string): ExampleValue[] | undefined =>
  Object.hasOwn(lessons, path) ? lessons[path] : undefined;

export function addPage(draft: Draft, { id, site, now }: OpenPage): void {
  if (!pageIn(draft, id)) draft.pages.push({ id, site, now, args: {}, lessons: {}, recalled: {} });
}

export function makeFirst({ pages }: Draft, id: string): void {
  pages.sort((a, b) => Number(b.id === id) - Number(a.id === id));
}

/** Says where a field's value is on a page, or with nothing shown, that the page lacks it. A list gains an example. */
export function teach(
  draft: Draft,
  id: string | undefined,
  { path, many }: Pick<FieldPreview, 'path' | 'many'>,
  shown: ExampleValue[],
): void {
  const page = pageIn(draft, id);
  if (!page) return;
  // Pages that were only looked at give way to the first that is taught on.
  const isIdle = ({ lessons, args, example }: DraftPage) => isEqual([lessons, args], [{}, {}]) && example === undefined;
  if (draft.pages.every(isIdle)) makeFirst(draft, page.id);
  const boxOf = (one: ExampleValue) => (typeof one === 'string' ? -1 : one.box);
  const overlaps = (a: ExampleValue, b: ExampleValue) =>
    typeof a === 'string' || typeof b === 'string' ? a === b : a.box === b.box && a.start < b.end && b.start < a.end;
  const others =
    many && shown.length > 0
      ? (lessonOf(page, path) ?? []).filter((old) => !shown.some((one) => overlaps(old, one)))
      : [];
  page.lessons[path] = [...others, ...shown].sort((a, b) => boxOf(a) - boxOf(b));
  if (shown.length > 0) delete draft.paths[path];
}

export function setPath(draft: Draft, field: string, path: string): void {
  for (const page of draft.pages) if (lessonOf(page, field)?.length === 0) delete page.lessons[field];
  draft.paths[field] = path;
}

/** Forgets what was taught of a field, here and in the saved template. */
export function resetField(draft: Draft, path: string): void {
  movePaths(draft, (other) => (other === path ? undefined : other));
  if (draft.savedTemplate) draft.reset.push(path);
}

export function removeField(draft: Draft, name: string): void {
  const edit = draft.fields.find((field) => field.name === name);
  const saved = edit ? edit.was : name;
  if (saved) draft.removed.push(saved);
  draft.fields = draft.fields.filter((field) => field !== edit);
  movePaths(draft, (path) => (rootOf(path) === name ? undefined : path));
}

export function changeField(draft: Draft, name: string, change: Omit<FieldEdit, 'was'>): void {
  const edit = draft.fields.find((field) => field.name === name);
  if (edit) Object.assign(edit, change);
  else draft.fields.push({ ...change, was: name });
  movePaths(draft, (path) => (path === name ? change.name : path));
}

/** Gives each field that the draft says something of a new path, or none. */
function movePaths(draft: Draft, move: (path: string) => string | undefined): void {
  const moved = <T>(map: Record<string, T>) =>
    Object.fromEntries(
      Object.entries(map).flatMap(([path, value]) => (move(path) === undefined ? [] : [[move(path), value]])),
    );
  for (const page of draft.pages) Object.assign(page, { lessons: moved(page.lessons), recalled: moved(page.recalled) });
  draft.paths = moved(draft.paths);
  draft.reset = draft.reset.flatMap((path) => move(path) ?? []);
}

/** The fields that were added, or that something was taught of. */
export function taughtFields({ fields, pages, paths }: Draft): string[] {
  const taught = pages.flatMap(({ lessons, recalled }) => Object.keys({ ...lessons, ...recalled }));
  return [...new Set([...fields.map(({ name }) => name), ...taught, ...Object.keys(paths).filter(Boolean)])];
}

/** Makes it a draft of another type, which has the fields `known` and gains those in `added`. What was taught of those stays. */
export function changeType(draft: Draft, savedType: SavedFile | undefined, known: string[], added: FieldEdit[]): void {
  movePaths(draft, (path) =>
    path === '' || known.includes(path) || added.some(({ name }) => name === path) ? path : undefined,
  );
  for (const page of draft.pages)
    Object.assign(page, { lessons: { ...page.recalled, ...page.lessons }, recalled: {}, example: undefined });
  Object.assign(draft, {
    type: savedType?.name ?? '',
    savedType,
    savedTemplate: undefined,
    fields: added,
    removed: [],
    reset: [],
    addsQuery: false,
  });
}

/** What has changed in `draft` since it was `before`, done again to `fresh`. `twinOf` finds a page among those of `fresh`. */
export function replayed(
  draft: Draft,
  before: Draft,
  fresh: Draft,
  twinOf: (page: DraftPage) => DraftPage | undefined,
): Draft {
  const since = <T>(now: Record<string, T>, old: Record<string, T> = {}) =>
    Object.fromEntries(Object.entries(now).filter(([key, value]) => !isEqual(value, old[key])));
  const pages = fresh.pages.map((page) => ({ ...page }));
  const undone: string[] = [];
  for (const page of draft.pages) {
    const old = pageIn(before, page.id);
    const lessons: Lessons = since(page.lessons, old?.lessons);
    undone.push(...Object.keys(old?.lessons ?? {}).filter((path) => !lessonOf(page, path)));
    const twin = pages.find(({ id }) => id === twinOf(page)?.id);
    if (twin) Object.assign(twin, { lessons, args: { ...twin.args, ...since(page.args, old?.args) } });
    else pages.push({ ...page, lessons, recalled: {}, example: undefined });
  }
  // The saved type now has each field under the name that it had `before`.
  const savedName = (edit: FieldEdit) =>
    before.fields.find((old) => (edit.was ? old.was === edit.was : old.name === edit.name))?.name ?? edit.was;
  const fields = draft.fields
    .filter((edit) => !before.fields.some((old) => isEqual(old, edit)))
    .map((edit) => ({ ...edit, was: savedName(edit) }));
  const gone = before.fields
    .filter((old) => !draft.fields.some((edit) => savedName(edit) === old.name))
    .map(({ name }) => name);
  const result = { ...fresh, pages, fields, addsQuery: draft.addsQuery, paths: since(draft.paths, before.paths) };
  result.removed = [...draft.removed.filter((name) => !before.removed.includes(name)), ...gone];
  result.reset = [...draft.reset.filter((path) => !before.reset.includes(path)), ...undone];
  for (const key of ['type', 'site', 'url', 'list'] as const)
    if (draft[key] !== before[key]) Object.assign(result, { [key]: draft[key] });
  return result;
}
