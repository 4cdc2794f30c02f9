import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { PACKAGE_ROOT } from '../../src/support/package.js';
import { folderWith, writeFiles } from '../support/folder.js';
import { runCli, startServe } from '../support/semole.js';

const KITE = 'type: Kite\nqueries: { kite: { args: { name: Text! } } }\nfields: { span: Length, page: Url }';

const PROGRAM = `
import { createClient } from './client/index.js';
declare const process: { argv: string[] };
const client = createClient({ url: process.argv[2] });
const { weather, kite } = await client.query({
  weather: { __args: { location: 'Cambridge, MA', maxAge: 0 }, location: true, current: { temperature: { __args: { unit: 'F' } } } },
  kite: { __args: { name: 'Delta' }, page: true, _meta: { sources: { site: true } } },
});
const degrees: number | null | undefined = weather?.current?.temperature;
const page: string | null | undefined = kite?.page;
console.log(JSON.stringify({ location: weather?.location, degrees: typeof degrees, page }));
`;

const MISTAKES = {
  'misspelt.ts': `client.query({ kite: { __args: { name: 'a' }, spam: true } })`,
  'misspelt-beside-right.ts': `client.query({ kite: { __args: { name: 'a' }, span: true, pgae: true } })`,
  'argument-type.ts': `client.query({ kite: { __args: { name: 7 }, span: true } })`,
  'argument-name.ts': `client.query({ kite: { __args: { name: 'a', colour: 'red' }, span: true } })`,
  'unselected.ts': `(await client.query({ kite: { __args: { name: 'a' }, span: true } })).kite?.page`,
};

function compile(cwd, moduleResolution, files) {
  const module = moduleResolution === 'bundler' ? 'esnext' : 'nodenext';
  const compilerOptions = {
    strict: true,
    target: 'es2022',
    module,
    moduleResolution,
    outDir: 'out',
    rootDir: '.',
    types: [],
  };
  writeFiles(cwd, { 'tsconfig.json': JSON.stringify({ compilerOptions, files }) });
  return spawnSync(process.execPath, [`${PACKAGE_ROOT}node_modules/typescript/bin/tsc`], { cwd, encoding: 'utf8' })
    .stdout;
}

it.each(['nodenext', 'bundler'])('writes a client whose types follow the selection, under %s', async (resolution) => {
  const wrong = Object.entries(MISTAKES).map(([name, line]) => [
    name,
    `import { createClient } from './client/index.js';\nconst client = createClient();\n${line};`,
  ]);
  const cwd = folderWith({
    'schema/kite.yaml': KITE,
    'package.json': '{"type":"module"}',
    'main.ts': PROGRAM,
    ...Object.fromEntries(wrong),
  });
  const server = await startServe(['--demo'], { cwd });
  const from = resolution === 'bundler' ? ['--url', server.origin] : [];
  expect(await runCli(['sdk', '--out', 'client', ...from], { cwd })).toMatchObject({ status: 0, stdout: '' });

  expect(compile(cwd, resolution, ['main.ts'])).toBe('');
  const { stdout } = spawnSync(process.execPath, ['out/main.js', `${server.origin}/graphql`], {
    cwd,
    encoding: 'utf8',
  });
  expect(JSON.parse(stdout)).toEqual({ location: expect.stringMatching(/Cambridge/), degrees: 'number' });

  const failing = compile(cwd, resolution, Object.keys(MISTAKES)).match(/^[\w-]+\.ts(?=\(3,)/gm);
  expect([...new Set(failing)].sort()).toEqual(Object.keys(MISTAKES).sort());
});

it('replaces its own files, and no others', async () => {
  const cwd = folderWith({ 'src/index.ts': 'mine', 'client/notes.txt': 'mine' });
  expect((await runCli(['sdk', '--out', 'src'], { cwd })).status).toBe(2);
  for (const _ of [1, 2]) expect((await runCli(['sdk', '--out', 'client'], { cwd })).status).toBe(0);
  expect(['src/index.ts', 'client/notes.txt'].map((name) => readFileSync(join(cwd, name), 'utf8'))).toEqual([
    'mine',
    'mine',
  ]);
});

it('prints the schema of a folder', async () => {
  const { stdout } = await runCli(['schema'], { cwd: folderWith({ 'schema/kite.yaml': KITE }) });
  expect(stdout).toMatch(/^type Kite \{$/m);
});
