import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { PACKAGE_ROOT } from '../../src/support/package.js';
import { semoleWith } from '../support/semole.js';
import { ask, blocksOf, keepRunning, read } from './manual.js';

const PAGES = [
  'README.md',
  ...readdirSync(`${PACKAGE_ROOT}docs`).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];

it("runs the README's commands, and gets its answer", async () => {
  const [commands, query, answer] = blocksOf(read('README.md')).map(({ code }) => code);
  const [demo, start, test] = commands
    .trim()
    .split('\n')
    .map((line) => line.replace(/\s*#.*/, ''));
  const serve = (command) => keepRunning(`${command} -- --port 0 --store :memory:`, PACKAGE_ROOT);
  expect((await ask(await serve(demo), query)).data).toEqual(JSON.parse(answer));
  expect((await ask(await serve(start), '{ sources { site } }')).data.sources).toContainEqual({ site: 'open-meteo' });
  expect(read('.ci/run')).toContain(test);
}, 180_000);

it('answers the queries of the page on answers', async () => {
  const semole = await semoleWith({}, { demo: true });
  const queries = blocksOf(read('docs/answers.md')).filter(({ language }) => language === 'graphql');
  expect(queries).not.toEqual([]);
  for (const { code } of queries) expect((await semole.query(code)).errors).toBeUndefined();
});

it('has no broken link, and no page that the README leaves out', () => {
  const anchorsOf = (text) =>
    [...text.matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = PAGES.flatMap((page) =>
    [
      ...read(page)
        .replace(/^```.*?^```$/gms, '')
        .replace(/`[^`\n]*`/g, '')
        .matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g),
    ].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return existsSync(PACKAGE_ROOT + target) && (!anchor || anchorsOf(read(target)).includes(anchor))
        ? []
        : `${page} ${link}`;
    }),
  );
  expect(broken).toEqual([]);
  expect(PAGES.slice(1).filter((page) => !read('README.md').includes(`(${page})`))).toEqual([]);
});
