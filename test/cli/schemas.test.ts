import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { takeArgument } from '../../src/cli/type-argument.js';
import { PACKAGE_ROOT } from '../../src/support/package.js';
import { shop } from '../authoring/shops.js';
import { integer, number, object, PAGE, string } from '../catalog/schemas/support.js';
import { runCli, startCli } from '../support/cli.js';
import { folderWith } from '../support/folder.js';
import { semoleWith } from '../support/semole.js';

const BOOK = JSON.stringify(object({ title: string, price: number, 'page-count': integer }));
const SDL = `type Query { books(author: String, first: Int): [Book!]! }
type Book { title: String!, price: Float, author: Author, address: Address }
type Author { name: String!, books: [Book] }
type Address { city: String }`;

test("extract takes a schema's file, and keeps its keys", async () => {
  const cwd = folderWith({ 'book.schema.json': BOOK, 'page.html': PAGE });
  const { stdout } = await runCli(['extract', 'book.schema.json', 'page.html', '--format', 'csv'], { cwd });
  expect(stdout.trim().split(/\r?\n/)).toEqual(['title,price,page-count,_source', 'Low Water,12.5,312,page.html']);
});

test('init --from writes a file for each type of SDL, which then read and answer, and replaces none', async () => {
  const cwd = folderWith({ 'api.graphql': SDL, 'page.html': PAGE });
  const init = () => runCli(['init', '--from', 'api.graphql'], { cwd });
  expect(await init()).toMatchObject({ status: 0, stderr: expect.stringContaining('Author.books is left out') });
  expect(readdirSync(join(cwd, 'schema')).sort()).toEqual(['author.yaml', 'book.yaml']);
  expect(await init()).toMatchObject({ status: 2, stderr: expect.stringContaining('is already there') });
  const semole = await semoleWith({}, { dir: cwd });
  expect((await semole.extract('Book', PAGE)).data).toMatchObject({ price: 12.5, author: { name: 'Ann Reed' } });
  expect(
    semole.schema
      .getQueryType()
      .getFields()
      .books.args.map(({ name }) => name),
  ).toContain('author');
  expect(String(semole.schema.getType('Book').getFields().author.type)).toBe('Author');
});

test("add takes a schema's file, and writes the type beside its template", async () => {
  const site = await shop();
  const cwd = folderWith({ 'book.json': JSON.stringify(object({ title: string, author: string, pages: integer })) });
  const added = await startCli(['add', 'book.json', site.origin, '--arg', 'title=salt', '--site', 'quay'], { cwd })
    .ended;
  expect(added.status, added.stderr).toBe(0);
  expect(existsSync(join(cwd, 'schema/book.yaml'))).toBe(true);
  const { data } = await (await semoleWith({}, { dir: cwd })).query('{ books(title: "kestrel") { items { pages } } }');
  expect(data.books.items).toEqual([{ pages: 327 }]);
}, 120_000);

test("a schema's file may be YAML, one of several, or a module, and its mistakes name it", async () => {
  const dir = folderWith({
    'api.yaml':
      'openapi: 3.0.0\ncomponents: { schemas: { A: { properties: { a: {} } }, B: { properties: { b: {} } } } }',
    'schemas.mjs': `import { z } from '${PACKAGE_ROOT}node_modules/zod/index.js';
      export const BoatSchema = z.object({ berths: z.int() });`,
    'broken.json': '{\n  "type": "object",\n}',
    'odd.json': JSON.stringify(object({ specs: { type: 'object' } })),
    'other.json': '{ "name": "a package" }',
  });
  const { catalog } = (await semoleWith()).parts;
  const take = async (name) => (await takeArgument(join(dir, name), catalog)).type;
  expect(await take('api.yaml#B')).toMatchObject({ name: 'B', fields: [{ name: 'b' }] });
  expect(await take('schemas.mjs#BoatSchema')).toMatchObject({ name: 'Boat', fields: [{ is: 'Int' }] });
  await expect(take('api.yaml')).rejects.toThrow(/several types: A, B\. Name one, as in ".*api\.yaml#A"/);
  await expect(take('broken.json')).rejects.toThrow('broken.json:3:1  The file is not valid JSON');
  await expect(take('odd.json')).rejects.toThrow('odd.json: specs  An object with no "properties"');
  await expect(take('other.json')).rejects.toThrow('holds no schema');
  await expect(take('none.json')).rejects.toThrow('cannot be read');
});
