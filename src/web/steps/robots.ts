import { LRUCache } from 'lru-cache';
import { SharedWork } from '../../support/shared-work.js';
import { SourceFailure } from '../../support/status.js';
import { asBuffer, type Exchange, get, type Send, type Visit, type WebStep } from '../exchange.js';
import { failureOf, isChallenge, Refusal } from '../failures.js';
import { createJar } from '../jar.js';
import { REMEMBERED_HOSTS } from '../limits.js';
import { parseRules, type RobotsRules } from '../robots-rules.js';

/** RFC 9309 lets a copy serve for a day, and asks that at least 500 KiB be read. */
const KEPT_FOR = 24 * 3_600_000;
const MAX_BYTES = 512 * 1024;

/** Obeys robots.txt. `send` is the top of the table, since fetching the file follows redirects and is cached too. */
export function robots(send: Send): WebStep {
  const known = new LRUCache<string, { rules: RobotsRules; fetchedAt: number; size: number }>({
    max: REMEMBERED_HOSTS,
    maxSize: 32 * MAX_BYTES,
    sizeCalculation: ({ size }) => size + 1,
  });
  const fetching = new SharedWork<RobotsRules>();

  async function rulesAt(origin: string, exchange: Exchange): Promise<RobotsRules> {
    const key = `${exchange.trusted} ${origin}`;
    const kept = known.get(key);
    if (kept && exchange.visit.now.getTime() - kept.fetchedAt < KEPT_FOR) return kept.rules;
    const fetched = fetching.run(key, exchange.visit.deadline, async () => {
      const { text, fetchedAt } = await fetchRobots(origin, exchange.visit, send);
      const rules = parseRules(origin, text);
      known.set(key, { rules, fetchedAt, size: text.length });
      return rules;
    });
    try {
      return (await fetched).value;
    } catch (error) {
      // While the file is out of reach, the last copy goes on serving.
      if (kept && !(error instanceof Refusal)) return kept.rules;
      throw error;
    }
  }

  return async (exchange, next) => {
    const url = new URL(exchange.url);
    const { origin, pathname, host } = url;
    if (!exchange.visit.robots || pathname === '/robots.txt') return next(exchange);
    const rules = await rulesAt(origin, exchange);
    if (!rules.allows(url)) {
      throw new SourceFailure('DISALLOWED', `The robots.txt of ${host} forbids "${pathname}".`);
    }
    const seconds = rules.crawlDelay;
    return next(seconds > 0 && Number.isFinite(seconds) ? { ...exchange, crawlDelay: seconds * 1000 } : exchange);
  };
}

/** A file that is missing or lost in redirects allows everything. One that the server fails to give allows nothing. */
export async function fetchRobots(
  origin: string,
  visit: Visit,
  send: Send,
): Promise<{ text: string; fetchedAt: number }> {
  const terms = { robots: false, isolated: false, cacheFor: KEPT_FOR, maxAge: undefined, jar: createJar() };
  const reply = await send({ ...get(`${origin}/robots.txt`), forRobots: true, visit: { ...visit, ...terms } }).catch(
    (error: unknown) => {
      if (error instanceof SourceFailure && error.status === 'HTTP_ERROR' && !error.retryAfter) return undefined;
      throw error;
    },
  );
  if (!reply) return { text: '', fetchedAt: visit.now.getTime() };
  if (reply.status === 429 || (reply.status >= 500 && isChallenge(reply))) throw failureOf(reply);
  if (reply.status >= 500) {
    throw new SourceFailure(
      'DISALLOWED',
      `${origin}/robots.txt answered ${reply.status}, which forbids every address.`,
    );
  }
  const text = reply.status < 300 ? asBuffer(reply.body).toString('utf8', 0, MAX_BYTES) : '';
  return { text, fetchedAt: reply.fetchedAt };
}
