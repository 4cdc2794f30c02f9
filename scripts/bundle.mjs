// Joins the command line, and the reader's worker, with the packages that they import. Finding and opening their two
// thousand files one by one took half of a short command's time. The library's own entry points stay as tsc wrote them.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const { peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
/** These are native, look for files beside their own, or are large and seldom needed in whole. */
const LEFT_OUT = ['@photostructure/sqlite', 'pino', 'unpdf', 'iconv-lite', '@graphql-yoga/render-graphiql'];

const { metafile } = await build({
  entryPoints: ['dist/cli/main.js', 'dist/reader/worker.js'],
  outbase: 'dist',
  outdir: 'dist',
  allowOverwrite: true,
  // As deep as src/support/package.ts, which finds the package's folder from its own.
  chunkNames: 'bundle/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  minifyWhitespace: true,
  lineLimit: 200,
  // One copy of graphql, whether a package imports or requires it.
  mainFields: ['module', 'main'],
  external: [...Object.keys(peerDependencies), ...LEFT_OUT],
  banner: {
    js: "import { createRequire as requireAt } from 'node:module'; const require = requireAt(import.meta.url);",
  },
  metafile: true,
  logLevel: 'error',
});

for (const name of readdirSync('dist/cli')) if (name !== 'main.js') rmSync(`dist/cli/${name}`, { recursive: true });

const folders = Object.keys(metafile.inputs).flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
const notices = [...new Set(folders)].sort().map((folder) => {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  return [`${name} ${version} (${license})`, ...files.map((file) => readFileSync(`${folder}/${file}`, 'utf8'))].join(
    '\n\n',
  );
});
writeFileSync('dist/bundle/LICENSES.txt', notices.join('\n\n----\n\n'));
