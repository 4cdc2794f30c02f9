// Gets a checkout ready to run: installs the dependencies if the lock file is newer than they are, and builds if the
// source is newer than dist/. All output goes to standard error, which leaves standard output to the command.
import { spawnSync } from 'node:child_process';
import { chmodSync, lstatSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`);
const sources = ['tsconfig.json', 'src', ...filesIn('src'), ...filesIn('schema/glossary')];

function run(command) {
  const { status } = spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

const installed = changedAt('node_modules/typescript') > 0 && changedAt('node_modules/.package-lock.json');
// When npm itself is installing, it has just brought the dependencies up to date.
const installing = process.env.npm_lifecycle_event === 'prepare';
// A linked node_modules belongs to another checkout, and is not ours to replace.
const linked = lstatSync('node_modules', { throwIfNoEntry: false })?.isSymbolicLink();
if (!linked && (!installed || (!installing && installed < changedAt('package-lock.json')))) {
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund --no-dry-run');
}

if (process.argv.includes('--force') || changedAt('dist/.built') < Math.max(...sources.map(changedAt))) {
  rmSync('dist', { recursive: true, force: true });
  run('node node_modules/typescript/bin/tsc');
  for (const step of ['glossary', 'schema-org', 'definitions', 'bundle']) await import(`./${step}.mjs`);
  chmodSync('dist/cli/main.js', 0o755);
  writeFileSync('dist/.built', '');
}
