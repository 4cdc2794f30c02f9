import { randomUUID } from 'node:crypto';
import { relative } from 'node:path';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { contentTypeOf, siteNameOf } from '../authoring/names.js';
import type { PageInput } from '../page/page.js';
import type { Parts } from '../parts.js';
import { SemoleError, UsageError } from '../support/errors.js';
import { previewOf } from './preview.js';
import type { Calls, Draft } from './protocol.js';
import { filesOf, save } from './save.js';
import { study } from './study.js';

export type Answerer = (name: string, input: unknown) => Promise<unknown>;

/** The bytes of open pages that are kept. */
const PAGES_LIMIT = 100 * 1024 * 1024;

const index = z.int().nonnegative();
const pin = z.object({ box: index, start: index, end: index, endBox: index.optional() });
const draft: z.ZodType<Draft> = z.object({
  type: z.string().regex(/^[A-Za-z]\w*$/, "A type's name has letters and digits only."),
  site: z.string(),
  url: z.string().regex(/^$|^https?:\/\//i, 'The url starts with http:// or https://.'),
  list: z.boolean(),
  added: z.array(z.object({ name: z.string(), is: z.string().optional(), list: z.boolean() })),
  lessons: z.record(z.string(), z.record(z.string(), z.array(pin))),
  paths: z.record(z.string(), z.string()),
});

const INPUTS: { [Name in keyof Calls]: z.ZodType<Parameters<Calls[Name]>[0]> } = {
  catalog: z.object({}),
  open: z.union([z.object({ url: z.string() }), z.object({ name: z.string(), base64: z.string() })]),
  preview: z.object({ draft, page: z.string() }),
  pathOf: z.object({ page: z.string(), pins: z.array(pin) }),
  selectedBy: z.object({ page: z.string(), path: z.string() }),
  save: z.object({ draft, replace: z.boolean() }),
};

type Handlers = { [Name in keyof Calls]: (...input: Parameters<Calls[Name]>) => Promise<ReturnType<Calls[Name]>> };

/** Checks each call's input, and answers it. */
export function createAnswerer(parts: Parts): Answerer {
  const handlers = handlersOf(parts);
  return (name, input) => {
    if (!Object.hasOwn(INPUTS, name)) throw new UsageError(`The studio has no call "${name}".`);
    const { data, error } = INPUTS[name as keyof Calls].safeParse(input);
    if (error) throw new UsageError(error.issues.map(({ message }) => message).join('\n'));
    return handlers[name as keyof Calls](data as never);
  };
}

function handlersOf(parts: Parts): Handlers {
  const { reader } = parts;
  const pages = new LRUCache<string, { input: PageInput; boxes: string[] }>({
    maxSize: PAGES_LIMIT,
    sizeCalculation: ({ input }) => input.body.length + 1,
  });
  const pageOf = (id: string) => {
    const page = pages.get(id);
    if (page) return page;
    throw new UsageError('The server no longer holds that page. Reload the studio, and open it again.');
  };

  return {
    catalog: async () => ({
      types: [...parts.catalog.types.keys()].sort(),
      valueTypes: [...parts.values.keys()],
    }),
    async open(source) {
      // The operator typed the address, as they would in a template, so it may be private.
      const input: PageInput =
        'url' in source
          ? await parts.web.fetchPage(source.url, { trusted: true })
          : { body: Buffer.from(source.base64, 'base64'), contentType: contentTypeOf(source.name) };
      const { title, html, boxes } = await reader.run('show', input);
      if (boxes.length === 0)
        throw new UsageError(
          'The page has no text. If scripts fill it in, save it from your browser and open the file.',
        );
      const id = randomUUID();
      pages.set(id, { input, boxes });
      const [name, origin] = 'url' in source ? [title || source.url, source.url] : [source.name, source.name];
      return { id, name, url: input.url, site: siteNameOf(origin), html, boxes };
    },
    async preview({ draft, page }) {
      const studied = await study(draft, pageOf, parts);
      if (!studied) return { fields: [], files: [], warnings: [] };
      const { fields, warnings } = await previewOf(studied, pageOf(page).input, parts);
      try {
        const { files } = await filesOf(studied, parts);
        const texts = [...files].flatMap(([file, text]) =>
          typeof text === 'string' ? { name: relative(parts.dir, file), text } : [],
        );
        return { fields, files: texts, warnings };
      } catch (error) {
        if (!(error instanceof SemoleError)) throw error;
        return { fields, files: [], warnings: [...warnings, error.message] };
      }
    },
    pathOf: async ({ page, pins }) => ({ path: await reader.run('pathOf', { page: pageOf(page).input, pins }) }),
    selectedBy: async ({ page, path }) => ({
      items: await reader.run('selectedBy', { page: pageOf(page).input, path, now: parts.clock() }),
    }),
    async save({ draft, replace }) {
      const studied = await study(draft, pageOf, parts);
      if (!studied) throw new UsageError('Add a field first.');
      return save(studied, replace, parts);
    },
  };
}
