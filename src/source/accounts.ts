import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { CookieJar } from 'tough-cookie';
import type { Deadline } from '../support/deadline.js';
import { SharedWork } from '../support/shared-work.js';

const MAX_ACCOUNTS = 1000;

/** The cookies of each login, in memory only. Runs that fill in the same values share them, and no others do. */
export class Accounts {
  readonly #jars = new LRUCache<string, CookieJar>({ max: MAX_ACCOUNTS });
  readonly #logins = new SharedWork<CookieJar>();

  /** `login` is everything that tells one login from another. */
  of(login: unknown): Account {
    const key = createHash('sha256').update(JSON.stringify(login)).digest('hex');
    return {
      jar: () => this.#jars.get(key),
      logIn: async (deadline, steps) => {
        const { value } = await this.#logins.run(key, deadline, async () => {
          const jar = await steps();
          this.#jars.set(key, jar);
          return jar;
        });
        return value;
      },
      drop: (jar) => void (this.#jars.get(key) === jar && this.#jars.delete(key)),
    };
  }
}

export interface Account {
  /** The cookies of the latest login. Each login has a new jar, which a late reply to an expired one cannot spoil. */
  jar(): CookieJar | undefined;
  /** Logs in, or waits for the run that is doing so. */
  logIn(deadline: Deadline, steps: () => Promise<CookieJar>): Promise<CookieJar>;
  drop(jar: CookieJar): void;
}
