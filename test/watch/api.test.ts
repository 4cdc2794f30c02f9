import { expect, onTestFinished, test } from 'vitest';
import { runCli, startServe } from '../support/cli.js';
import { kettle, query, watchedFolder, watching } from './support.js';

const SLOWLY = { timeout: 30_000 };

/** Subscribes over SSE, and gives the list that its results are added to. */
async function subscribe(send, origin: string, subscription: string) {
  const controller = new AbortController();
  onTestFinished(() => controller.abort());
  const url = `${origin}/graphql?${new URLSearchParams({ query: `subscription { ${subscription} }` })}`;
  const response = await send(url, { headers: { accept: 'text/event-stream' }, signal: controller.signal });
  const results = [];
  let stream = '';
  const read = async () => {
    for await (const chunk of response.body) {
      stream += Buffer.from(chunk);
      const lines = [...stream.matchAll(/^data: (.+)\n/gm)].slice(results.length);
      results.push(
        ...lines.map(([, json]) => JSON.parse(json)).map(({ data, errors }) => errors?.[0] ?? Object.values(data)[0]),
      );
    }
  };
  read().catch(() => {});
  return results;
}

test('history is paged, newest first, and can be narrowed', async () => {
  const watch = "query: 'query($id: String!) { gadget(id: $id) { grade } }'\nvariables: [{ id: x }, { id: y }]";
  const { run, semole } = await watching(watch);
  for (const grade of ['A', 'B', 'C']) await run({ a: kettle({ grade }) });
  const history = async (args: string) => {
    const { data, errors } = await semole.query(
      `{ history(${args}) { items { data } pageInfo { hasNextPage endCursor } } }`,
    );
    const grades = data.history?.items.map((item) => item.data.gadget.grade).join('');
    return { grades, ...data.history?.pageInfo, error: errors?.[0].message };
  };
  const first = await history('watch: "w", first: 4');
  expect(first).toMatchObject({ grades: 'CCBB', hasNextPage: true });
  expect(await history(`watch: "w", after: "${first.endCursor}"`)).toMatchObject({ grades: 'AA', hasNextPage: false });
  expect(await history('watch: "w", variables: { id: "x" }, since: "8h", oldestFirst: true')).toMatchObject({
    grades: 'BC',
  });
  expect((await history('watch: "ww"')).error).toBe('There is no watch "ww". Did you mean "w"?');
  expect((await history('watch: "w", since: "lately"')).error).toContain('takes a span');
});

test('a subscription tells of changes from now on, or from a cursor, and of failing', async () => {
  const { run, semole } = await watching(query('price { amount } grade'));
  const listen = (subscription: string) => subscribe(semole.fetch, 'http://localhost', subscription);
  for (const grade of ['A', 'B']) await run({ a: kettle({ grade }) });
  const changes = await listen('changes(watch: "w") { cursor path old new }');
  const runs = await listen('runs(watch: "w") { changes { path new } old }');
  const failing = await listen('failing { watch failures }');
  for (const a of [kettle({ grade: 'C', price: '$4' }), 400, 400, 400]) await run({ a });

  const grade = { path: 'gadget.grade', old: 'B', new: 'C' };
  await expect.poll(() => changes, SLOWLY).toMatchObject([{ path: 'gadget.price.amount', old: 5, new: 4 }, grade]);
  await expect.poll(() => failing, SLOWLY).toEqual([{ watch: 'w', failures: 3 }]);
  const resumed = await listen(`changes(after: "${changes[0].cursor}") { path old new }`);
  await expect.poll(() => resumed, SLOWLY).toEqual([grade]);
  const both = [
    { path: 'gadget.price.amount', new: 4 },
    { path: 'gadget.grade', new: 'C' },
  ];
  await expect
    .poll(() => runs, SLOWLY)
    .toEqual([{ changes: both, old: { gadget: { price: { amount: 5 }, grade: 'B' } } }]);
});

test.each([
  ['changes(watch: "v") { path }', 'There is no watch "v".'],
  ['runs(watch: "v") { id }', 'There is no watch "v".'],
  ['failing(after: "x") { id }', '"x" is not one'],
])('a wrong subscription is told its mistake: %s', async (subscription, message) => {
  const { semole } = await watching(query('grade'));
  const url = `http://localhost/graphql?${new URLSearchParams({ query: `subscription { ${subscription} }` })}`;
  const response = await semole.fetch(url, { headers: { accept: 'text/event-stream' } });
  expect(response.status).toBe(200);
  expect(JSON.parse(/^data: (.+)$/m.exec(await response.text())[1]).errors).toMatchObject([
    { message: expect.stringContaining(message), extensions: { code: 'BAD_USER_INPUT' } },
  ]);
});

test('a server runs the watches, and streams what another process records', async () => {
  const { dir, replies } = await watchedFolder(query('grade', 'every: 1d'));
  replies.a = kettle({ grade: 'A' });
  const server = await startServe([], { cwd: dir });
  const kept = async () => (await server.query('{ history(watch: "w") { items { data } } }')).data.history.items;
  await expect.poll(kept, SLOWLY).toEqual([{ data: { gadget: { grade: 'A' } } }]);

  const changes = await subscribe(fetch, server.origin, 'changes { watch new }');
  replies.a = kettle({ grade: 'B' });
  await runCli(['watch', '--once'], { cwd: dir });
  await expect.poll(() => changes, SLOWLY).toEqual([{ watch: 'w', new: 'B' }]);
  server.child.kill('SIGTERM');
  expect((await server.ended).status).toBe(0);
});
