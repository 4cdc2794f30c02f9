import { addressGlob } from '../../support/address-glob.js';
import { SourceFailure } from '../../support/status.js';
import type { Reply, WebRequest } from '../exchange.js';

const MOST_NAMED = 12;
const MOST_REMEMBERED = 200;

/** Watches the requests that a page's scripts make, and keeps the last one whose address fits a glob. */
export class Capture {
  readonly #fits: (url: URL) => boolean;
  /** Without their queries, which may hold tokens. */
  readonly #others = new Set<string>();
  #latest: Promise<Reply> | undefined;

  constructor(private readonly glob: string) {
    this.#fits = addressGlob(glob);
  }

  get hasMatch(): boolean {
    return this.#latest !== undefined;
  }

  note({ url, method }: WebRequest, reply: Promise<Reply>): void {
    const address = new URL(url);
    if (this.#fits(address)) this.#latest = reply;
    else if (this.#others.size < MOST_REMEMBERED)
      this.#others.add(`${method} ${address.origin}${address.pathname.slice(0, 200)}${address.search && '?…'}`);
  }

  /** What the page before asked for is not this page's. */
  forget(): void {
    this.#latest = undefined;
    this.#others.clear();
  }

  /** The matching request's reply, or why it got none. The next call needs a new request. */
  take(): Promise<Reply> {
    const [latest, others] = [this.#latest, [...this.#others]];
    this.forget();
    if (latest) return latest;
    const more = others.length > MOST_NAMED ? `, and ${others.length - MOST_NAMED} more` : '';
    const made =
      others.length > 0
        ? `It asked for: ${others.slice(0, MOST_NAMED).join(', ')}${more}.`
        : 'Its scripts asked for no data.';
    throw new SourceFailure('NO_MATCH', `The page made no request that fits the "capture" of "${this.glob}". ${made}`);
  }
}
