import pLimit from 'p-limit';
import type { BrowserContext, Cookie as BrowserCookie } from 'playwright-core';
import { Cookie, type CookieJar } from 'tough-cookie';
import type { Visit } from '../exchange.js';

type Plain = Pick<BrowserCookie, 'name' | 'value' | 'domain' | 'path' | 'secure'>;

/**
 * The run's jar is what requests carry. Scripts read and write cookies too, so each side's changes are copied to the
 * other. `HttpOnly` cookies never enter the browser.
 */
export class CookieMirror {
  readonly #inTurn = pLimit(1);
  #jar: CookieJar | undefined;
  #lastInJar = new Map<string, Plain>();
  #lastInBrowser = new Map<string, Plain>();

  constructor(
    private readonly context: BrowserContext,
    private readonly visit: Visit,
  ) {}

  sync(): Promise<void> {
    return this.#inTurn(async () => {
      const { jar } = this.visit;
      // A login replaces the whole jar.
      if (jar === this.#jar) await this.#copyToJar(jar);
      else await this.#startAgain(jar);
      await this.#copyToBrowser(jar);
    });
  }

  async #startAgain(jar: CookieJar): Promise<void> {
    await this.context.clearCookies();
    this.#jar = jar;
    this.#lastInJar = new Map();
    this.#lastInBrowser = new Map();
  }

  async #copyToJar(jar: CookieJar): Promise<void> {
    const now = byPlace(await this.context.cookies());
    const { changed, removed } = changesBetween(this.#lastInBrowser, now);
    this.#lastInBrowser = now;
    for (const cookie of [...changed, ...removed]) {
      const { name: key, value, domain, path, secure } = cookie;
      const host = domain.replace(/^\./, '');
      const maxAge = removed.includes(cookie) ? 0 : null;
      const written = new Cookie({ key, value, path, secure, maxAge, domain: host === domain ? null : host });
      jar.setCookieSync(written, `https://${host}${path}`, { ignoreError: true, http: false });
    }
  }

  async #copyToBrowser(jar: CookieJar): Promise<void> {
    const all = await jar.store.getAllCookies();
    const now = byPlace(all.filter((cookie) => !cookie.httpOnly && cookie.TTL() > 0).map(plainOf));
    const { changed, removed } = changesBetween(this.#lastInJar, now);
    this.#lastInJar = now;
    if (changed.length + removed.length === 0) return;
    for (const { name, domain, path } of removed) await this.context.clearCookies({ name, domain, path });
    // One at a time, since a browser refuses some cookies that the jar accepts.
    for (const cookie of changed) await this.context.addCookies([cookie]).catch(() => {});
    this.#lastInBrowser = byPlace(await this.context.cookies());
  }
}

function plainOf({ key, value, domain, path, secure, hostOnly }: Cookie): Plain {
  return { name: key, value, domain: `${hostOnly ? '' : '.'}${domain}`, path: path ?? '/', secure };
}

const byPlace = (cookies: Plain[]): Map<string, Plain> =>
  new Map(cookies.map((cookie) => [`${cookie.domain} ${cookie.path} ${cookie.name}`, cookie]));

function changesBetween(before: Map<string, Plain>, after: Map<string, Plain>): { changed: Plain[]; removed: Plain[] } {
  return {
    changed: [...after].filter(([place, { value }]) => before.get(place)?.value !== value).map(([, cookie]) => cookie),
    removed: [...before].filter(([place]) => !after.has(place)).map(([, cookie]) => cookie),
  };
}
