import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { isoTimeOf, siteNameOf } from '../authoring/files.js';
import type { PageInput } from '../page/page.js';
import type { Parts } from '../parts.js';
import { UsageError } from '../support/errors.js';
import type { OpenPage } from './protocol.js';

/** The bytes of open pages that are kept. */
const PAGES_LIMIT = 100 * 1024 * 1024;

export interface HeldPage {
  name: string;
  input: PageInput;
  boxes: string[];
}

export const hashOf = (...contents: (string | Uint8Array)[]): string =>
  contents.reduce((hash, content) => hash.update(content), createHash('sha256')).digest('base64url');

/** The open pages, and what was worked out from them. Both are only a cache: the browser can send a page again. */
export class Pages {
  readonly #held = new LRUCache<string, HeldPage>({
    maxSize: PAGES_LIMIT,
    sizeCalculation: ({ input }) => input.body.length + 1,
  });
  readonly #results = new LRUCache<string, Promise<unknown>>({ max: 60 });

  constructor(private readonly parts: Parts) {}

  /** `name` is a file's, and without one the page's title stands for it. */
  async open({ body, url, contentType }: PageInput, name?: string): Promise<OpenPage> {
    const input = { body, url, contentType };
    const { title, html, boxes } = await this.parts.reader.run('show', input);
    if (boxes.length === 0)
      throw new UsageError('The page has no text. If scripts fill it in, save it from your browser and open the file.');
    const id = hashOf(JSON.stringify([url, contentType]), body);
    const source = {
      name: name ?? (title || url || ''),
      base64: Buffer.from(body).toString('base64'),
      url,
      contentType,
    };
    this.#held.set(id, { name: source.name, input, boxes });
    return { id, source, site: siteNameOf(url ?? source.name), now: isoTimeOf(this.parts.clock()), html, boxes };
  }

  get(id: string): HeldPage {
    const page = this.#held.get(id);
    if (page) return page;
    throw new UsageError('The server no longer holds that page. Close it, and open it again.', 'PAGE_GONE');
  }

  /** Typing a name must not learn and read every page again. A failure is not remembered. */
  remember<T>(key: unknown, work: () => Promise<T>): Promise<T> {
    const hash = hashOf(JSON.stringify(key));
    const result = (this.#results.get(hash) as Promise<T> | undefined) ?? work();
    this.#results.set(hash, result);
    result.catch(() => this.#results.delete(hash));
    return result;
  }
}
