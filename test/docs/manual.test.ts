import { execFile, spawn } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it, onTestFinished } from 'vitest';
import { PACKAGE_ROOT } from '../../src/support/package.js';
import { CLI } from '../support/cli.js';
import { ENGINE_FLAGS } from '../support/engine-flags.js';
import { folderWith, writeFiles } from '../support/folder.js';
import { freePort } from '../support/free-port.js';
import { semoleWith } from '../support/semole.js';

const PAGES = [
  'README.md',
  ...readdirSync(`${PACKAGE_ROOT}docs`).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];
const read = (page) => readFileSync(PACKAGE_ROOT + page, 'utf8');
const blocksOf = (text) =>
  [...text.matchAll(/^```(\w+)\n(.*?)^```$/gms)].map(([, language, code]) => ({ language, code }));
/** The real npx, which .ci/package.sh uses, takes as long to start as the commands do to run. */
const NPX = 'npx() { node_modules/.bin/"$@"; }';
const run = async (command, cwd) => (await promisify(execFile)('bash', ['-ec', `${NPX}\n${command}`], { cwd })).stdout;

/** A folder in which the package is installed, as a link to this checkout. */
function installed() {
  const cwd = folderWith();
  mkdirSync(join(cwd, 'node_modules/.bin'), { recursive: true });
  symlinkSync(PACKAGE_ROOT, join(cwd, 'node_modules/semole'));
  const command = `#!/bin/sh\nexec node ${ENGINE_FLAGS.join(' ')} '${CLI}' "$@"`;
  writeFileSync(join(cwd, 'node_modules/.bin/semole'), command, { mode: 0o755 });
  return cwd;
}

/** Starts a command that keeps running, and gives the first address that it prints. */
function keepRunning(command, cwd): Promise<string> {
  const child = spawn('bash', ['-c', command], { cwd, detached: true, stdio: ['ignore', 'pipe', 'ignore'] });
  onTestFinished(() => void process.kill(-child.pid, 'SIGKILL'));
  return new Promise((resolve, reject) => {
    child.stdout.on('data', (chunk) => /http:\S+/.test(chunk) && resolve(/http:\S+/.exec(chunk)[0]));
    child.on('exit', () => reject(new Error(`"${command}" ended.`)));
  });
}

const ask = async (url, query) => (await fetch(`${url}?query=${encodeURIComponent(query)}`)).json();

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

it('follows the tutorial, and prints what it says', async () => {
  const text = read('docs/tutorial.md')
    .replaceAll('8101', await freePort())
    .replaceAll('8102', await freePort());
  const cwd = installed();
  const printed = [];
  const promised = [];
  let output = '';
  // The first block installs the package, which .ci/package.sh does for real.
  for (const { language, code } of blocksOf(text).slice(1)) {
    if (language === 'yaml') writeFiles(cwd, { [/^# (\S+)/.exec(code)[1]]: code });
    else if (language === 'json') {
      printed.push(JSON.parse(output));
      promised.push(JSON.parse(code));
    } else if (code.includes('shops.mjs')) await keepRunning(code, cwd);
    else if (code.includes('semole serve')) {
      const url = await keepRunning(`${code.trim()} --port 0`, cwd);
      expect((await ask(url, '{ tea(name: "Assam") { origin } }')).data).toEqual({ tea: { origin: 'India' } });
    } else output = await run(code, cwd);
  }
  expect(printed).toEqual(promised);
  expect(printed).toHaveLength(3);
}, 300_000);

it('follows the guide to comparing prices, and prints what it says', async () => {
  const cwd = installed();
  const printed = [];
  const promised = [];
  for (const { language, code } of blocksOf(read('docs/compare-prices.md'))) {
    if (language === 'yaml') writeFiles(cwd, { [/^# (\S+)/.exec(code)[1]]: code });
    else if (language === 'sh') printed.push(await run(code, cwd));
    else promised.push(code);
  }
  expect(printed).toEqual(promised);
  expect(printed).toHaveLength(5);
}, 300_000);

it('follows the guide to taking a whole site, and prints what it says', async () => {
  const cwd = installed();
  let [output, checked] = ['', 0];
  for (const { language, code } of blocksOf(read('docs/whole-site.md').replaceAll('8110', await freePort()))) {
    if (language === 'yaml' || language === 'js') writeFiles(cwd, { [/^\S+ (\S+)/.exec(code)[1]]: code });
    else if (code.includes('serve.mjs')) await keepRunning(code, cwd);
    else if (language === 'sh') output = await run(`exec 2>&1\n${code}`, cwd);
    else {
      for (const line of code.trim().split('\n')) expect(output).toContain(line);
      checked++;
    }
  }
  expect(checked).toBe(4);
  expect(readFileSync(join(cwd, 'books.csv'), 'utf8').trim().split('\n')).toHaveLength(1 + 200);
}, 300_000);

it("runs the library's examples, and the plugin of the architecture page", async () => {
  const cwd = installed();
  const [query, extract] = blocksOf(read('docs/library.md')).filter(({ language }) => language === 'js');
  const [plugin] = blocksOf(read('docs/architecture.md'));
  writeFiles(cwd, { 'query.mjs': query.code, 'extract.mjs': extract.code, 'colour.mjs': plugin.code });
  expect(await run('node query.mjs', cwd)).toBe('Cambridge, MA\n');
  expect(extract.code).toContain(`// ${await run('node extract.mjs', cwd)}`);
  const semole = await semoleWith({}, { plugins: [join(cwd, 'colour.mjs')] });
  expect((await semole.extract({ type: 'Paint', fields: { shade: 'Colour' } }, '<p>Shade: #A1B2C3')).data).toEqual({
    shade: '#a1b2c3',
  });
});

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
