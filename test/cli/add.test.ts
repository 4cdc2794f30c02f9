import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LIST, shop } from '../authoring/shops.js';
import { runCli } from '../support/cli.js';
import { folderWith } from '../support/folder.js';

test('a site is added, answers another search, and its example replays once the site is gone', async () => {
  const site = await shop();
  const cwd = folderWith({ 'schema/book.yaml': `type: Book\n${LIST}` });
  const add = (title, ...more) => runCli(['add', 'Book', site.origin, '--arg', `title=${title}`, ...more], { cwd });

  const failed = await add('walrus');
  expect(failed).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('"find the results" failed') });
  expect(await add('salt', '--dry-run')).toMatchObject({ status: 0, stderr: expect.stringContaining('Would write') });
  expect(existsSync(join(cwd, 'site-templates'))).toBe(false);

  const added = await add('salt', '--site', 'quay');
  expect(added.stderr).toContain('{"title":"Salt Roads","author":"Hugo Brandt"');
  expect(added.stdout).toBe(readFileSync(join(cwd, 'site-templates/book/quay.yaml'), 'utf8'));
  const { stdout } = await runCli(['query', '{ books(title: "kestrel") { items { pages } } }'], { cwd });
  expect(JSON.parse(stdout).data.books.items).toEqual([{ pages: 327 }]);
  site.close();
  expect(await runCli(['check'], { cwd })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('1 example passed'),
  });
}, 120_000);
