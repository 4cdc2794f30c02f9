import pLimit from 'p-limit';
import type { ImageLine, PageInput } from '../page/page.js';
import type { Reader } from '../reader/index.js';
import { SourceFailure } from '../support/status.js';
import type { WebSession } from '../web/exchange.js';
import { get } from '../web/exchange.js';
import { accepted } from '../web/failures.js';
import { CONNECTIONS_PER_HOST } from '../web/limits.js';
import { inlineData } from './images.js';

/** Of one page, in the order that the reader gives. */
const MOST_IMAGES = 24;

/**
 * For `images: true`: the page, with the text of its images. A page that is itself an image is read too.
 * Without a session, only images that the page carries inside it are read. One that cannot be had is passed over.
 */
export async function withImageTexts(page: PageInput, reader: Reader, session?: WebSession): Promise<PageInput> {
  const signal = session?.visit.deadline.signal;
  if (typeof page.body !== 'string' && !page.renderer) {
    const lines = await reader.readImage(page.body, { signal });
    if (lines.length > 0)
      return { ...page, body: '<img src="#">', contentType: 'text/html', imageTexts: { '#': lines } };
  }
  const images = (await reader.run('images', page, { signal })).slice(0, MOST_IMAGES);
  const read = await pLimit(CONNECTIONS_PER_HOST).map(
    images,
    async ({ written, url }): Promise<[string, ImageLine[]]> => {
      const bytes = url.startsWith('data:')
        ? Buffer.from(inlineData(url), 'base64')
        : await fetchImage(url, page, session);
      return [written, bytes ? await reader.readImage(bytes, { signal }) : []];
    },
  );
  return { ...page, imageTexts: Object.fromEntries(read) };
}

async function fetchImage(
  url: string,
  page: PageInput,
  session: WebSession | undefined,
): Promise<Uint8Array | undefined> {
  if (!session) return undefined;
  const referer = `${new URL(page.url ?? url).origin}/`;
  try {
    return accepted(await session.fetch({ ...get(url, { accept: 'image/*', referer }), incidental: true })).body;
  } catch (error) {
    if (error instanceof SourceFailure) return undefined;
    throw error;
  }
}
