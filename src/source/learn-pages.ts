import type { SemanticType } from '../definition/model.js';
import type { Learned } from '../learn/index.js';
import type { Reader } from '../reader/index.js';
import { UsageError } from '../support/errors.js';
import type { LearnExample } from './learn-example.js';

/** Learns a template from pages that the caller holds, with no network. */
export async function learnPages(
  type: SemanticType,
  examples: LearnExample[],
  { reader, now: today, list }: { reader: Reader; now: Date; list?: boolean },
): Promise<Learned> {
  if (!Array.isArray(examples)) throw new UsageError('The examples are an array of { page, values }.');
  const pages = examples.map((example) => {
    const { page, url, contentType, now = today, values }: Partial<LearnExample> = example ?? {};
    const body = page instanceof ArrayBuffer ? new Uint8Array(page) : page;
    if (typeof body !== 'string' && !ArrayBuffer.isView(body)) throw new UsageError('A page is a string or bytes.');
    if (!(now instanceof Date) || Number.isNaN(now.getTime())) throw new UsageError('"now" must be a valid Date.');
    return { page: { body, url, contentType }, now, values: values ?? undefined };
  });
  return reader.run('learn', { type, examples: pages, list });
}
