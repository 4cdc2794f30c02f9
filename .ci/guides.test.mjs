// Follows each guide word for word, with the package installed from its tarball.
import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { PACKAGE_ROOT } from '../src/support/package.js';
import { ask, blocksOf, keepRunning, read } from '../test/docs/manual.js';
import { folderWith, writeFiles } from '../test/support/folder.js';
import { freePort } from '../test/support/free-port.js';
import { semoleWith } from '../test/support/semole.js';

const run = async (command, cwd) => (await promisify(execFile)('bash', ['-ec', command], { cwd })).stdout;
const home = mkdtempSync(join(tmpdir(), 'semole-guides-'));

beforeAll(async () => {
  await run(`npm pack --silent --pack-destination '${home}'`, PACKAGE_ROOT);
  const [install] = blocksOf(read('docs/tutorial.md'));
  await run(install.code.replace('/path/to', '.'), home);
}, 300_000);
afterAll(() => rmSync(home, { recursive: true }));

/** A new folder, as it is after the tutorial's first step. */
function installed() {
  const cwd = folderWith({ 'package.json': readFileSync(join(home, 'package.json'), 'utf8') });
  symlinkSync(join(home, 'node_modules'), join(cwd, 'node_modules'));
  return cwd;
}

it('follows the tutorial, and prints what it says', async () => {
  const text = read('docs/tutorial.md')
    .replaceAll('8101', await freePort())
    .replaceAll('8102', await freePort());
  const cwd = installed();
  const printed = [];
  const promised = [];
  let output = '';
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
