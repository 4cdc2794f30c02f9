import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { PACKAGE_ROOT } from '../../src/support/package.js';
import { runCli, startCli, startServe } from '../support/cli.js';
import { folderWith, writeFiles } from '../support/folder.js';

const KITE = `
type: Kite
queries: { kite: { args: { name: Text! } }, kites: { list: true } }
fields: { span: Length, page: Url, price: Money }`;

const PROGRAM = `
import { createClient } from './client/index.js';
declare const process: { argv: string[] };
const client = createClient({ url: process.argv[2] });
const { weather, kite } = await client.query({
  weather: { __args: { location: 'Cambridge, MA', maxAge: 0 }, location: true, current: { temperature: { __args: { unit: 'F' } } } },
  kite: { __args: { name: 'Delta' }, page: true, _meta: { sources: { site: true } } },
});
const { kites } = await client.query({
  kites: {
    __args: {
      filter: { price: { amount: { lte: 10, in: [5, 6] } }, span: { gt: 1, unit: 'M' } },
      orderBy: [{ price: { amount: 'ASC' } }, { span: 'DESC' }],
      sites: [],
    },
    items: { _bySite: { site: true, record: { span: true } } },
  },
});
const spans: (number | null)[] | undefined = kites?.items.flatMap(({ _bySite }) => _bySite.map(({ record }) => record.span));
const degrees: number | null | undefined = weather?.current?.temperature;
const page: string | null | undefined = kite?.page;
console.log(JSON.stringify({ location: weather?.location, degrees: typeof degrees, page, spans }));
`;

const kites = (args) => `client.query({ kites: { __args: { ${args} }, items: { span: true } } })`;

const MISTAKES = {
  'misspelt.ts': `client.query({ kite: { __args: { name: 'a' }, spam: true } })`,
  'misspelt-beside-right.ts': `client.query({ kite: { __args: { name: 'a' }, span: true, pgae: true } })`,
  'argument-type.ts': `client.query({ kite: { __args: { name: 7 }, span: true } })`,
  'argument-name.ts': `client.query({ kite: { __args: { name: 'a', colour: 'red' }, span: true } })`,
  'filter-field.ts': kites(`filter: { span: { gt: 1 }, colour: { eq: 'red' } }`),
  'filter-operator.ts': kites(`filter: { span: { gt: 1, contains: 'a' } }`),
  'filter-operand.ts': kites(`filter: { price: { amount: { lte: '10' } } }`),
  'order-direction.ts': kites(`orderBy: [{ span: 'UP' }]`),
  'order-field.ts': kites(`orderBy: [{ span: 'ASC' }, { span: 'ASC', colour: 'ASC' }]`),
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
  expect(await startCli(['sdk', '--out', 'client', ...from], { cwd }).ended).toMatchObject({ status: 0, stdout: '' });

  expect(compile(cwd, resolution, ['main.ts'])).toBe('');
  const { stdout } = spawnSync(process.execPath, ['out/main.js', `${server.origin}/graphql`], {
    cwd,
    encoding: 'utf8',
  });
  expect(JSON.parse(stdout)).toEqual({ location: expect.stringMatching(/Cambridge/), degrees: 'number', spans: [] });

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
  const { stdout } = await startCli(['schema'], { cwd: folderWith({ 'schema/kite.yaml': KITE }) }).ended;
  expect(stdout).toMatch(/^type Kite \{$/m);
});
