import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, normalize } from 'node:path';
import { expect, it } from 'vitest';
import { manifest, PACKAGE_ROOT } from '../../src/support/package.js';

/** From the top down. A layer may import only from itself and from those after it. */
const LAYERS = [
  'cli',
  'index.ts',
  'create-semole.ts',
  'semole.ts',
  'studio',
  'authoring',
  'mcp',
  'rest',
  'calls',
  'server',
  'parts.ts',
  'sdk',
  'graphql',
  'crawl',
  'watch',
  'gateway',
  'source',
  'web',
  'store',
  'catalog',
  'demo',
  'reader',
  'ocr',
  'inspect',
  'forms',
  'data',
  'outline',
  'learn',
  'extract',
  'locate',
  'lpath',
  'page',
  'values',
  'definition',
  'support',
];
const PURE = LAYERS.slice(LAYERS.indexOf('inspect'), LAYERS.indexOf('support'));

const root = join(PACKAGE_ROOT, 'src');
const files = readdirSync(root, { recursive: true })
  .filter((name) => /\.tsx?$/.test(name))
  .map((name) => {
    const text = readFileSync(join(root, name), 'utf8');
    const code = text.replace(/\/\*[\s\S]*?\*\//g, '');
    const imports = [...code.matchAll(/(?:\bfrom |\bimport\(|^import )'([^' ]+)'/gm)].map(([, target]) => target);
    const own = imports.filter((target) => target.startsWith('.'));
    const resolved = (target) => normalize(join(dirname(name), target)).replace(/\.js$/, '.ts');
    const local = own.map(resolved);
    const statics = [...code.matchAll(/(?:\bfrom |^import )'(\.[^' ]+)'/gm)].map(([, target]) => resolved(target));
    return { name, text, code, local, statics, external: imports.filter((target) => !own.includes(target)) };
  });
const layerOf = (name) => name.split(/[\\/]/)[0];

it('puts every file in a layer', () => {
  expect(files.map(({ name }) => name).filter((name) => !LAYERS.includes(layerOf(name)))).toEqual([]);
});

it('imports only downwards', () => {
  const depth = (name) => LAYERS.indexOf(layerOf(name));
  const upwards = files.flatMap(({ name, local }) =>
    local.filter((target) => depth(target) < depth(name)).map((target) => `${name} -> ${target}`),
  );
  expect(upwards).toEqual([]);
});

it('has no circle of static imports, even of types', () => {
  const importsOf = new Map(files.map(({ name, statics }) => [name.replace(/\.tsx$/, '.ts'), statics]));
  const visited = new Set();
  const circles = [];
  function visit(name, trail) {
    if (trail.includes(name)) circles.push([...trail.slice(trail.indexOf(name)), name].join(' -> '));
    if (visited.has(name)) return;
    visited.add(name);
    for (const target of importsOf.get(name) ?? []) visit(target, [...trail, name]);
  }
  for (const name of importsOf.keys()) visit(name, []);
  expect(circles).toEqual([]);
});

it('lets learn/ use extract/ through one file, which nothing else imports', () => {
  const entry = join('extract', 'for-learning.ts');
  const strays = files.flatMap(({ name, local }) =>
    local
      .filter((target) =>
        layerOf(name) === 'learn' ? layerOf(target) === 'extract' && target !== entry : target === entry,
      )
      .map((target) => `${name} -> ${target}`),
  );
  expect(strays).toEqual([]);
});

it('keeps the network, the disk and the clock out of everything below the reader', () => {
  const impure = files.filter(
    ({ name, code, external }) =>
      PURE.includes(layerOf(name)) &&
      (external.some((target) => /^(node:(fs|http|net|dns|child_process)|undici)/.test(target)) ||
        /Date\.now\(|new Date\(\)|(?<![.\w])fetch\(/.test(code)),
  );
  expect(impure.map(({ name }) => name)).toEqual([]);
});

it('gives no shipped type or site a privilege', () => {
  const named = files.filter(({ text }) =>
    /weather|restaurant|recipe|ingredient|open-meteo|overpass|\bsample-/i.test(text),
  );
  expect(named.map(({ name }) => name)).toEqual([]);
});

it('exports each name of a type, interface or class from one file', () => {
  const homes = new Map();
  for (const { name, code } of files) {
    for (const [, type] of code.matchAll(/^export (?:abstract )?(?:type|interface|class) (\w+)/gm)) {
      homes.set(type, new Set(homes.get(type)).add(name));
    }
  }
  const repeated = [...homes].filter(([, names]) => names.size > 1);
  expect(repeated.map(([type, names]) => `${type}: ${[...names].join(', ')}`)).toEqual([]);
});

it('declares every package that it imports', () => {
  const declared = { ...manifest.dependencies, ...manifest.peerDependencies };
  const packages = files.flatMap(({ external }) => external.map((target) => /^(@[^/]+\/)?[^/]+/.exec(target)[0]));
  const undeclared = packages.filter((name) => !name.startsWith('node:') && !declared[name] && name !== 'har-format');
  expect([...new Set(undeclared)]).toEqual([]);
});

it("keeps the public types clear of packages that need Node's own, so that a bare project compiles", () => {
  const reached = new Set(['index.d.ts', 'page/index.d.ts'].map((name) => join(PACKAGE_ROOT, 'dist', name)));
  const packages = new Set();
  for (const file of reached) {
    const code = readFileSync(file, 'utf8').replace(/\/\*[\s\S]*?\*\//g, '');
    for (const [, target] of code.matchAll(/(?:\bfrom |\bimport\()['"]([^'"]+)/g)) {
      if (target.startsWith('.')) reached.add(join(dirname(file), target.replace(/\.js$/, '.d.ts')));
      else packages.add(target);
    }
  }
  expect([...packages].sort()).toEqual(['domhandler', 'graphql']);
});
