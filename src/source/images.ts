import { unescape as percentDecode } from 'node:querystring';
import pLimit from 'p-limit';
import { isRecord } from '../definition/record.js';
import { SourceFailure } from '../support/status.js';
import { asBuffer } from '../web/exchange.js';
import { accepted } from '../web/failures.js';
import { CONNECTIONS_PER_HOST } from '../web/limits.js';
import { recordsWithin } from './nested-records.js';
import type { SourcedReading } from './records.js';
import { linkFrom } from './request.js';
import type { SourceRun } from './run.js';
import type { Tabs } from './tabs.js';

/** Fills in the `data` of each selected Image, in base64, fetched with the cookies of the page that showed it. */
export async function fetchImages(records: SourcedReading[], run: SourceRun, tabs: Tabs): Promise<void> {
  const { wanted } = run.job;
  if (wanted.length === 0) return;
  const limit = pLimit(CONNECTIONS_PER_HOST);
  const fetched = new Map<string, Promise<string | null>>();

  async function dataOf(url: string, record: SourcedReading): Promise<string | null> {
    if (url.startsWith('data:')) return inlineData(url);
    const request = linkFrom(record.request, url);
    const referer = `${new URL(record.url).origin}/`;
    const reply = accepted(
      await tabs.fetch({ ...request, headers: { ...request.headers, accept: 'image/*', referer } }),
    );
    const type = reply.headers['content-type']?.split(';')[0] ?? '';
    if (/html|json/.test(type)) throw new SourceFailure('NO_MATCH', `${url} gave ${type}, not a picture.`);
    return asBuffer(reply.body).toString('base64');
  }

  function failed(error: unknown): null {
    if (!(error instanceof SourceFailure && error.status === 'NOT_FOUND')) run.fallShort(error);
    return null;
  }

  const images = records.flatMap((record) =>
    recordsWithin(run.template.type.fields, record.data).flatMap(({ data, fields, path }) =>
      fields
        .filter(
          (field) => field.kind === 'value' && field.is === 'Image' && wanted.includes(`${path}${field.name}.data`),
        )
        .flatMap(({ name }) => [data[name]].flat().filter(isRecord))
        .filter((image) => typeof image.data !== 'string')
        .map((image) => ({ image, record, url: String(image.url) })),
    ),
  );
  await Promise.all(
    images.map(async ({ image, record, url }) => {
      const data = fetched.get(url) ?? limit(() => run.unlessStopped(() => dataOf(url, record))).catch(failed);
      fetched.set(url, data);
      image.data = await data;
    }),
  );
}

/** The content of a `data:` address, in base64. */
export function inlineData(url: string): string {
  const comma = url.indexOf(',');
  const content = percentDecode(url.slice(comma + 1));
  return url.slice(0, comma).endsWith(';base64') ? content : Buffer.from(content).toString('base64');
}
