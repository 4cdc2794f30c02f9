import pLimit from 'p-limit';
import * as z from 'zod';
import { contentTypeOf } from '../authoring/files.js';
import type { Parts } from '../parts.js';
import { UsageError } from '../support/errors.js';
import { MOST_CRAWLED } from './client/draft.js';
import { leavesOf } from './draft-type.js';
import { Jobs } from './jobs.js';
import { isTeachable, openTemplate, openType } from './open-saved.js';
import { Pages } from './pages.js';
import { previewOf } from './preview.js';
import type { Calls, Draft } from './protocol.js';
import { save } from './save.js';

export type Answerer = (name: string, input: unknown) => Promise<unknown>;

const [text, flag, index] = [z.string(), z.boolean(), z.int().nonnegative()];
const texts = z.record(text, text);
const pin = z.object({ box: index, start: index, end: index, endBox: index.optional() });
const lessons = z.record(text, z.array(z.union([pin, text])));
const savedFile = z.object({ name: text, file: text, text, hash: text.nullable() });
const draft: z.ZodType<Draft> = z.object({
  type: text,
  savedType: savedFile.optional(),
  savedTemplate: savedFile.extend({ list: flag, opened: z.array(index) }).optional(),
  site: text.nullable(),
  url: text.nullable(),
  list: flag,
  addsQuery: flag,
  pages: z.array(
    z.object({
      id: text,
      site: text,
      now: z.iso.datetime(),
      args: texts,
      lessons,
      example: index.optional(),
      recalled: lessons,
    }),
  ),
  fields: z.array(z.object({ name: text, was: text.optional(), is: text.optional(), list: flag })),
  removed: z.array(text),
  reset: z.array(text),
  paths: texts,
});
const work = z.object({ draft, written: texts, removesOld: flag.optional() });
const pageCount = `The studio crawls from 1 to ${MOST_CRAWLED} pages. For more, use "semole crawl".`;

const INPUTS: { [Name in keyof Calls]: z.ZodType<Parameters<Calls[Name]>[0]> } = {
  catalog: z.object({}),
  open: z.union([
    z.object({ name: text, base64: text, url: z.url().optional(), contentType: text.optional() }),
    z.strictObject({ url: text }),
  ]),
  openType: z.object({ type: text }),
  openTemplate: z.object({ type: text, site: text }),
  preview: work.extend({ page: text.optional() }),
  pathOf: z.object({ page: text, pins: z.array(pin) }),
  selectedBy: z.object({ page: text, path: text }),
  save: work.extend({ agreed: z.array(text) }),
  startJob: z.discriminatedUnion('kind', [
    work.extend({ kind: z.literal('add'), url: text, site: text.optional(), args: texts }),
    work.extend({
      kind: z.literal('crawl'),
      url: text,
      maxPages: z.int(pageCount).min(1, pageCount).max(MOST_CRAWLED, pageCount),
    }),
  ]),
  job: z.object({ stop: flag.optional() }),
  keepJob: z.object({}),
};

type Handlers = { [Name in keyof Calls]: (...input: Parameters<Calls[Name]>) => Promise<ReturnType<Calls[Name]>> };

/** Checks each call's input, and answers it. */
export function createAnswerer(parts: Parts): Answerer {
  const handlers = handlersOf(parts);
  return async (name, input) => {
    if (!Object.hasOwn(INPUTS, name)) throw new UsageError(`The studio has no call "${name}".`);
    const { data, error } = INPUTS[name as keyof Calls].safeParse(input);
    if (error) throw new UsageError(error.issues.map(({ message }) => message).join('\n'));
    return handlers[name as keyof Calls](data as never);
  };
}

function handlersOf(parts: Parts): Handlers {
  const { reader, dir } = parts;
  const pages = new Pages(parts);
  const studio = { parts, pages };
  const jobs = new Jobs(studio);
  // Each write is checked against the disk as the one before it left it.
  const inTurn = pLimit(1);

  return {
    catalog: async () => ({
      dir,
      types: [...parts.catalog.types.values()]
        .map(({ name, fields, queries }) => ({
          name,
          fields: leavesOf(fields).map(({ path }) => path),
          args: [...new Set(queries.flatMap(({ args }) => args.map((argument) => argument.name)))],
          onlyLists: queries.length > 0 && queries.every(({ list }) => list),
        }))
        .sort((a, b) => a.name.localeCompare(b.name)),
      valueTypes: [...parts.values.keys()],
      templates: parts.catalog.templates
        .filter((template) => isTeachable(template, dir))
        .map(({ type, site }) => ({ type: type.name, site })),
    }),
    async open(source) {
      // The operator typed the address, as they would in a template, so it may be private.
      if (!('base64' in source)) return pages.open(await parts.web.fetchPage(source.url, { trusted: true }));
      const { name, base64, url, contentType = url ? undefined : contentTypeOf(name) } = source;
      return pages.open({ body: Buffer.from(base64, 'base64'), url, contentType }, name);
    },
    openType: ({ type }) => openType(type, parts),
    openTemplate: ({ type, site }) => openTemplate(type, site, studio),
    preview: ({ page, ...given }) => previewOf(given, page, studio),
    pathOf: async ({ page, pins }) => ({ path: await reader.run('pathOf', { page: pages.get(page).input, pins }) }),
    selectedBy: async ({ page, path }) => ({
      items: await reader.run('selectedBy', { page: pages.get(page).input, path, now: parts.clock() }),
    }),
    save: (input) => inTurn(() => save(input, studio)),
    startJob: (input) => jobs.start(input),
    job: async ({ stop }) => jobs.look(stop),
    keepJob: () => inTurn(() => jobs.keep()),
  };
}
