import { expect, it } from 'vitest';
import { PACKAGE_ROOT } from '../../src/support/package.js';
import { runCli } from '../support/cli.js';
import { folderWith } from '../support/folder.js';
import { reply } from '../support/loopback-site.js';
import { semoleWith } from '../support/semole.js';
import { numbered, shopFiles } from '../support/shops.js';

async function querying(...given: Parameters<typeof shopFiles>) {
  const cwd = folderWith((await shopFiles(...given)).files);
  return (...args: string[]) => runCli(['query', ...args], { cwd });
}

it('prints a row for each record, with the columns of the selection', async () => {
  const query = await querying({
    a: [
      { title: '=Low, tide', tags: ['a', 'b'] },
      { title: 'High', price: '€5' },
    ],
  });
  const document = `
    query Other { sources { site } }
    query Both { books { rows: items { ...F tags } } one: book(title: "High") { ...F } }
    fragment F on Book { name: title price { amount } }`;
  expect(await query(document, '--operation', 'Both', '--format', 'csv', '--strict')).toEqual({
    status: 0,
    stderr: '',
    stdout: `_query,name,price.amount,tags\nbooks,"'=Low, tide",,"[""a"",""b""]"\nbooks,High,5,\none,High,5,\n`,
  });
  expect(await query('{ books { itmes } }', '--format', 'csv')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/^Error: .*Did you mean "items"/),
  });
});

it('warns of a list that was cut short, and fails on it only when strict', async () => {
  const query = await querying({ a: numbered(3) }, { size: 1, max: 2 });
  const stderr = expect.stringMatching(/^Warning: books is partial, since "a" was cut short\. .*"next.max"/);
  const lenient = await query('{ books { items { title } } }');
  expect(lenient).toMatchObject({ status: 0, stderr });
  expect(JSON.parse(lenient.stdout).extensions.sources).toMatchObject([{ partial: true }]);
  const stdout = '{"title":"B1"}\n{"title":"B2"}\n';
  expect(await query('{ books { items { title } } }', '--strict', '--format', 'jsonl')).toEqual({
    status: 1,
    stdout,
    stderr,
  });
});

it('warns of a source that a limit stops before its first row', async () => {
  const query = await querying({ a: numbered(1), b: numbered(2) });
  expect(await query('{ books { items { title } } }', '--max-requests', '1')).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/^Warning: books has nothing from "[ab]".*raise --max-requests/),
  });
});

it('tells what rows cannot: a failed source, and an end that was not asked for', async () => {
  const query = await querying({ a: numbered(101), b: [] }, { routes: { '/b/1': reply(400) } });
  const { status, stderr } = await query('{ books { items { title } } }', '--format', 'jsonl', '--strict');
  expect(status).toBe(1);
  expect(stderr).toMatch(/^Note: books has more than these 100 records.*\nWarning: books has nothing from "b"/);
});

it("turns the shipped templates off, and keeps the shipped types and the user's templates", async () => {
  const own = { 'site-templates/product/mine.yaml': 'type: Product\nfields: { name: { css: h1 } }' };
  const sites = async (options) => (await semoleWith(own, options)).parts.catalog.templates.map(({ site }) => site);
  expect(await sites({ shipped: undefined })).toContain('open-meteo');
  expect(await sites({ shipped: false })).toEqual(['mine']);
  expect(await sites({ shipped: false, demo: true })).toEqual(['mine']);
  expect(await sites({ shipped: false, dir: PACKAGE_ROOT })).toEqual([]);
  const { stdout } = await runCli(['query', '--no-shipped', '{ sources { site } }']);
  expect(JSON.parse(stdout).data).toEqual({ sources: [] });
});
