import type { SemanticType } from '../definition/model.js';
import type { Learned } from '../learn/index.js';
import type { Reader } from '../reader/index.js';
import { UsageError } from '../support/errors.js';
import type { LearnExample } from './learn-example.js';

/** More pages than this teach a site no better. */
const MOST_PAGES = 30;

/** The pages that a site teaches itself from: all of a few, and of many, some from the first to the last. */
export function samplePages<Page>(pages: Page[]): Page[] {
  const count = Math.min(pages.length, MOST_PAGES);
  return Array.from({ length: count }, (_, at) => pages[Math.floor((at * pages.length) / count)] as Page);
}

/** Learns a template from pages that the caller holds, with no network. Where none has `values`, they teach themselves. */
export async function learnPages(
  type: SemanticType,
  examples: LearnExample[],
  { reader, now: today, list }: { reader: Reader; now: Date; list?: boolean },
): Promise<Learned> {
  if (!Array.isArray(examples)) throw new UsageError('The examples are an array of { page, values }.');
  const all = examples.map((example) => {
    const { page, url, contentType, now = today, values }: Partial<LearnExample> = example ?? {};
    const body = page instanceof ArrayBuffer ? new Uint8Array(page) : page;
    if (typeof body !== 'string' && !ArrayBuffer.isView(body)) throw new UsageError('A page is a string or bytes.');
    if (!(now instanceof Date) || Number.isNaN(now.getTime())) throw new UsageError('"now" must be a valid Date.');
    return { page: { body, url, contentType }, now, values: values ?? undefined };
  });
  const pages = [
    ...all.filter(({ values }) => values !== undefined),
    ...samplePages(all.filter(({ values }) => values === undefined)),
  ];
  return reader.run('learn', { type, examples: pages, list }, { pages: Math.min(pages.length, MOST_PAGES) });
}
