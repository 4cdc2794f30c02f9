import { createHmac } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { startWatches } from '../../src/watch/index.js';
import { newStoreFile } from '../support/stores.js';
import { kettle, query, watching } from './support.js';

const priceWatch = (more = '') => query('price { amount }', `notify: [{ webhook: 'HOOK_URL' }]\n${more}`);
const SECRET_HOOK = query(
  'price { amount }',
  "secrets: [HOOK, KEY]\nnotify: [{ webhook: '{{ secrets.HOOK }}', secret: '{{ secrets.KEY }}' }]",
);
const at = (price: number) => ({ a: kettle({ price: `$${price}` }) });

const signatureOf = ({ headers, body }, key) =>
  `v1,${createHmac('sha256', key).update(`${headers['webhook-id']}.${headers['webhook-timestamp']}.${body}`).digest('base64')}`;

afterEach(() => vi.unstubAllEnvs());

test("a change is sent once, signed with the store's own key", async () => {
  const { run, hooks, events, semole, clock } = await watching(priceWatch());
  for (const price of [5, 5, 4]) await run(at(price));
  const [hook] = hooks();
  expect(events()).toEqual([
    {
      type: 'change',
      id: hook.headers['webhook-id'],
      watch: 'w',
      variables: {},
      at: clock().toISOString(),
      changes: [{ path: 'gadget.price.amount', old: 5, new: 4 }],
      old: { gadget: { price: { amount: 5 } } },
      new: { gadget: { price: { amount: 4 } } },
    },
  ]);
  const key = Buffer.from((await semole.parts.store.outbox.signingKey()).slice('whsec_'.length), 'base64');
  expect(hook.headers['webhook-signature']).toBe(signatureOf(hook, key));
  await run();
  expect(hooks()).toHaveLength(1);
});

test('"when" chooses what is sent, but not what is recorded', async () => {
  const { run, events, history } = await watching(
    priceWatch('when: new.gadget.price.amount < old.gadget.price.amount'),
  );
  for (const replies of [at(5), at(7), at(6), { a: kettle({ price: null }) }]) await run(replies);
  expect(events().map(({ changes }) => changes[0].new)).toEqual([6]);
  expect(await history()).toHaveLength(4);
});

test('a "when" that fails sends the change, and says so', async () => {
  const { run, events, warnings } = await watching(priceWatch('when: new.gadget.price.amount < "six"'));
  for (const price of [5, 4]) await run(at(price));
  expect(events()).toHaveLength(1);
  expect(warnings).toEqual([expect.stringContaining('"when" failed')]);
});

test('three failures in a row send one event, whatever "when" says', async () => {
  const { run, events } = await watching(priceWatch('when: "false"'));
  for (const a of [kettle(), 400, 400, kettle(), 400, 400]) await run({ a });
  expect(events()).toEqual([]);
  for (const a of [400, 400, 400]) await run({ a });
  expect(events()).toMatchObject([{ type: 'failing', failures: 3, reason: expect.stringContaining('a: HTTP_ERROR') }]);
  for (const a of [kettle(), 400, 400, 400]) await run({ a });
  expect(events()).toHaveLength(2);
});

test('a refused event is tried again, later each time, with the same id', async () => {
  const { run, hooks, semole, clock, replies } = await watching(priceWatch('every: 7d'));
  await run(at(5));
  Object.assign(replies, at(4), { hook: 500 });
  clock.advance(7 * 86_400_000);
  const running = startWatches(semole.parts, { warn() {} });
  onTestFinished(() => running.stop());
  const wait = async () => (await semole.parts.store.outbox.owed())[0]?.dueAt - clock().getTime();
  for (const backoff of [500, 1000, 2000]) {
    await expect.poll(wait, { timeout: 20_000 }).toBe(backoff);
    if (backoff === 2000) replies.hook = 200;
    clock.advance(backoff);
  }
  await expect.poll(() => semole.parts.store.outbox.owed(), { timeout: 20_000 }).toEqual([]);
  expect(hooks()).toHaveLength(4);
  expect(new Set(hooks().map(({ body, headers }) => body + headers['webhook-id'])).size).toBe(1);
  await running.stop();
});

test('an event waits for its missing secret, which then reaches neither the store nor a message', async () => {
  const store = newStoreFile();
  const { run, hooks, origin, warnings, semole } = await watching(SECRET_HOOK, { store });
  for (const price of [5, 4]) await run(at(price));
  expect(warnings).toContainEqual(expect.stringContaining('set HOOK and KEY in the environment'));

  vi.stubEnv('HOOK', `${origin}/hook/token-91ac`);
  vi.stubEnv('KEY', 'key-55fe');
  await run();
  expect(hooks()).toMatchObject([{ path: '/hook/token-91ac' }]);
  expect(hooks()[0].headers['webhook-signature']).toBe(signatureOf(hooks()[0], 'key-55fe'));
  await semole.close();
  const files = readdirSync(dirname(store)).map((name) => readFileSync(join(dirname(store), name), 'latin1'));
  expect([...files, ...warnings].join()).not.toMatch(/token-91ac|key-55fe/);
});
