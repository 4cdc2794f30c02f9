import { onTestFinished } from 'vitest';
import { openStore } from '../../src/store/index.js';
import { Deadline } from '../../src/support/deadline.js';
import { get, type Visit } from '../../src/web/exchange.js';
import { createWeb, type WebOptions } from '../../src/web/index.js';

/** A web with a clock that the test moves, no proxy, and a resolver that puts every name on loopback. */
export async function testWeb(options: Partial<WebOptions> = {}) {
  const store = options.store ?? (await openStore(':memory:'));
  const time = { now: Date.parse('2026-03-10T12:00:00Z') };
  const events: string[] = [];
  const clock = () => new Date(time.now);
  const observe = (event: string) => void events.push(event);
  const web = createWeb({ store, clock, observe, env: {}, lookup: async () => ['127.0.0.1'], ...options });
  const deadlines: Deadline[] = [];
  onTestFinished(async () => {
    for (const deadline of deadlines) deadline.end();
    await web.close();
    if (!options.store) await (store as Awaited<ReturnType<typeof openStore>>).close();
  });

  function deadline(milliseconds = 30_000, patient = false) {
    deadlines.push(new Deadline(milliseconds, patient));
    return deadlines.at(-1) as Deadline;
  }

  /** Fetches an address in a run of its own, as if a template had written it. */
  async function fetch(url: string, terms: Partial<Visit> = {}, request = {}) {
    const session = web.session({ deadline: deadline(), hosts: [URL.parse(url)?.host ?? ''], ...terms });
    const reply = await session.fetch({ ...get(url), ...request });
    return { ...reply, text: Buffer.from(reply.body).toString() };
  }

  return { web, store, time, clock, events, deadline, fetch };
}
