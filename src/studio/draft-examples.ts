// A draft's `examples`: the first page, each page that was taught on, and those that the saved template has.
import { expectationOf } from '../authoring/expectation.js';
import { exampleFileOf, exampleKeys } from '../authoring/files.js';
import type { LearnedRequest } from '../authoring/request.js';
import { withKey } from '../authoring/rewrite-yaml.js';
import type { SemanticType } from '../definition/model.js';
import { type DataRecord, isRecord, type Json } from '../definition/record.js';
import type { Rules } from './draft-rules.js';
import { withFieldNames } from './draft-type.js';
import type { Draft } from './protocol.js';
import { readStudiedPage, type StudiedPage, type StudioContext } from './read-page.js';

export interface Examples {
  written: DataRecord[];
  /** The index among them of each page that is one. */
  indexes: Map<string, number>;
  /** The copies of the pages that are not saved yet, from the template's folder. */
  copies: Map<string, string | Uint8Array>;
  problems: string[];
}

interface Known {
  site: string;
  type: SemanticType;
  rules: Rules;
  asking?: LearnedRequest;
  /** The url is not the saved one, so the saved examples no longer answer it. */
  isMoved: boolean;
}

/** The one page that a saved example reads, if it has just one. */
export function pageOfExample({ page, replies, status = 'OK' }: DataRecord) {
  const [[url, reply] = [undefined, page], ...others] = Object.entries(isRecord(replies) ? replies : {});
  const keys = isRecord(reply) ? reply : { file: reply };
  if (status !== 'OK' || others.length > 0 || typeof keys.file !== 'string') return undefined;
  return { url, ...keys } as { file: string; url?: string; contentType?: string };
}

export async function draftExamplesOf(
  draft: Draft,
  pages: StudiedPage[],
  known: Known,
  studio: StudioContext,
): Promise<Examples> {
  const { site, type, rules, isMoved } = known;
  const saved = [rules.template.examples ?? []].flat().filter(isRecord);
  const examples: Examples = { written: [], indexes: new Map(), copies: new Map(), problems: [] };
  const usedFiles = JSON.stringify(saved);
  const entries: { at: number; example: DataRecord; page?: string }[] = [];

  for (const [at, page] of pages.entries()) {
    const old = page.example === undefined ? undefined : saved[page.example];
    if (at > 0 && !old && Object.keys(page.lessons).length === 0) continue;
    const { records, reason } = await readStudiedPage(page, rules.template, type, draft.list, studio);
    if (records.length === 0) {
      if (at === 0 || old)
        examples.problems.push(`"${page.name}" gives no record, so it cannot be an example. ${reason ?? ''}`.trim());
      continue;
    }
    let name = old && pageOfExample(old)?.file;
    for (let count = 0; name === undefined; count++) {
      const free = exampleFileOf(site, count, page.input);
      if (!examples.copies.has(free) && !usedFiles.includes(JSON.stringify(free))) name = free;
    }
    if (!old) examples.copies.set(name, page.input.body);

    const asking = at === 0 && known.asking ? known.asking : { args: {}, address: page.input.url };
    const keys: DataRecord = JSON.parse(JSON.stringify(exampleKeys(name, page.input, asking)));
    const keepsRequest = old && !isMoved && (at > 0 || !asking.query || isSameRequest(old, asking));
    const request = keepsRequest ? old : { ...keys, ...withoutRequest(old ?? { now: page.now }) };
    const expect = expectationFor(records, old, page, draft, known);
    entries.push({
      at: page.example ?? (at === 0 ? -1 : saved.length + at),
      example: withKey(request, 'expect', expect, []),
      page: page.id,
    });
  }
  // An example with a recording, a failure or several replies is no page of the draft, and stays.
  for (const [at, example] of saved.entries())
    if (!draft.savedTemplate?.opened.includes(at))
      entries.push({ at, example: withKey(example, 'expect', renamed(example.expect, draft), []) });

  for (const { example, page } of entries.sort((a, b) => a.at - b.at)) {
    if (page) examples.indexes.set(page, examples.written.length);
    examples.written.push(example);
  }
  return examples;
}

function isSameRequest({ args, replies }: DataRecord, asking: LearnedRequest): boolean {
  const given = isRecord(args) ? args : {};
  return replies !== undefined && Object.entries(asking.args).every(([name, value]) => String(given[name]) === value);
}

function withoutRequest({ query: _, args: _args, replies: _replies, page: _page, ...rest }: DataRecord): DataRecord {
  return rest;
}

function renamed(expect: Json | undefined, draft: Draft): Json | undefined {
  if (Array.isArray(expect)) return expect.map((item) => renamed(item, draft) ?? null);
  return isRecord(expect) ? withFieldNames(expect, draft) : expect;
}

/** What is read of the fields that were taught, and null for those that the page lacks. A saved example keeps what it expects of the others. */
function expectationFor(
  records: DataRecord[],
  old: DataRecord | undefined,
  page: StudiedPage,
  draft: Draft,
  { type, rules }: Known,
) {
  const { list } = draft;
  const kept = renamed(old?.expect, draft);
  const changed = [...rules.changed, ...draft.fields.map(({ name }) => name)];
  const isTurned = old !== undefined && list !== draft.savedTemplate?.list;
  if (old && changed.length === 0 && !isTurned && !draft.paths['']) return kept;

  const before = [kept ?? []].flat().flatMap((record) => (isRecord(record) ? Object.keys(record) : []));
  const merges = isRecord(kept) && !list && !isTurned;
  const wanted = merges ? changed : [...changed, ...before];
  const read = (paths: string[]) => expectationOf(records, paths, list, page.name);
  const isEmpty = (value: Json) => [value].flat().every((record) => Object.keys(record ?? {}).length === 0);
  const expect = !merges && isEmpty(read(wanted)) ? read(type.fields.map(({ name }) => name)) : read(wanted);
  const lacking = Object.keys(page.lessons).filter((path) => page.lessons[path]?.length === 0 && !path.includes('.'));
  const withNulls = (record: Json) => ({
    ...(record as DataRecord),
    ...Object.fromEntries(lacking.map((name) => [name, null])),
  });
  if (Array.isArray(expect)) return expect.map(withNulls);
  const stale = Object.keys(merges ? kept : {}).filter(
    (name) => changed.includes(name) && !Object.hasOwn(withNulls(expect), name),
  );
  return stale.reduce(
    (record, name) => withKey(record, name, undefined, []),
    merged(merges ? kept : {}, withNulls(expect), changed),
  );
}

/** A nested record keeps what it expects of the fields that did not change. */
function merged(old: DataRecord, fresh: DataRecord, changed: string[]): DataRecord {
  const entries = Object.entries(fresh).map(([name, value]) => {
    const inner = old[name];
    return [name, isRecord(inner) && isRecord(value) && !changed.includes(name) ? { ...inner, ...value } : value];
  });
  return { ...old, ...Object.fromEntries(entries) };
}
