import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { runCli, startCli } from '../support/cli.js';
import { kettle, query, watchedFolder } from './support.js';

const EACH =
  "query: 'query($id: String!) { gadget(id: $id) { grade tags price { amount } } }'\neach: ids.csv\nevery: 6h";
const linesOf = ({ stdout }) =>
  stdout
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

test('watch --once prints changes, --list shows failures, and history prints what was kept', async () => {
  const { dir, replies } = await watchedFolder(EACH, { files: { 'watches/ids.csv': 'id\nx\ny' } });
  const semole = (...args: string[]) => runCli(args, { cwd: dir });
  replies.a = kettle({ grade: 'A' });
  expect(await semole('watch', '--once')).toEqual({
    status: 0,
    stdout: '',
    stderr: expect.stringContaining('w: 2/2 runs done, 0 changed, 0 failed\n'),
  });

  replies.a = (id) => (id === 'x' ? kettle({ grade: '=1+1', tags: ['a', 'b'] }) : 400);
  const second = await semole('watch', 'w', '--once');
  const heading = { watch: 'w', variables: { id: 'x' }, at: expect.stringMatching(/^\d{4}-.*Z$/) };
  expect(linesOf(second)[0]).toEqual({ ...heading, path: 'gadget.grade', old: 'A', new: '=1+1' });
  expect(second).toMatchObject({ status: 1, stderr: expect.stringContaining('w {"id":"y"} failed: a: HTTP_ERROR') });

  const [status] = linesOf(await semole('watch', '--list'));
  expect(status).toMatchObject({ watch: 'w', targets: 2, failures: 1, problems: [{ variables: { id: 'y' } }] });
  expect(Date.parse(status.nextRun) - Date.parse(status.lastRun)).toBe(6 * 3_600_000);

  const kept = linesOf(await semole('history', 'w', '--since', '1h'));
  expect(kept).toHaveLength(3);
  expect(kept[2]).toEqual({ ...heading, data: { gadget: { grade: '=1+1', tags: ['a', 'b'], price: { amount: 5 } } } });
  const rows = parse((await semole('history', 'w', '--format', 'csv')).stdout, { columns: true, bom: true });
  expect(rows[2]).toMatchObject({ 'variables.id': 'x', 'gadget.grade': "'=1+1", 'gadget.price.amount': '5' });
});

test.each([
  [['watch', 'x', '--once'], 'There is no watch "x"'],
  [['watch', '--once'], 'Did you mean "grade"?'],
  [['watch'], 'Did you mean "grade"?'],
  [['history', 'x'], 'There is no watch "x"'],
  [['history', 'w', '--since', 'lately'], 'takes a span'],
  [['worker'], 'needs --store postgres://'],
])('%j is wrong use', async (args, message) => {
  const { dir } = await watchedFolder(query('gradd'));
  expect(await runCli(args, { cwd: dir })).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test('a process that is killed again and again loses no change, and records none twice', async () => {
  const ids = Array.from({ length: 60 }, (_, index) => String(index));
  const watch = `${EACH}\nnotify: [{ webhook: 'HOOK_URL' }]`;
  const { dir, replies, events } = await watchedFolder(watch, {
    files: { 'watches/ids.csv': `id\n${ids.join('\n')}` },
  });
  replies.a = kettle({ grade: 'A' });
  await runCli(['watch', '--once'], { cwd: dir });

  // It dies while it reads, and while a receiver holds an event that it has not answered.
  for (const [route, count] of [
    ['a', 20],
    ['hook', 10],
    ['a', 55],
  ] as const) {
    const { child, ended } = startCli(['watch', '--once'], { cwd: dir });
    Object.assign(replies, { a: kettle({ grade: 'B' }), hook: 204 });
    const reply = replies[route];
    let seen = 0;
    replies[route] = () => (++seen === count && child.kill('SIGKILL') ? 500 : reply);
    expect((await ended).status).toBeNull();
  }
  Object.assign(replies, { a: kettle({ grade: 'B' }), hook: 204 });
  expect((await runCli(['watch', '--once'], { cwd: dir })).status).toBe(0);

  const kept = linesOf(await runCli(['history', 'w'], { cwd: dir }));
  expect(kept.map(({ variables, data }) => variables.id + data.gadget.grade).sort()).toEqual(
    ids.flatMap((id) => [`${id}A`, `${id}B`]).sort(),
  );
  const distinct = new Map(events().map(({ id, variables }) => [id, variables.id]));
  expect([...distinct.values()].sort()).toEqual(ids.toSorted());
}, 300_000);
