import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { createSemole, type SemoleOptions } from '../../src/index.js';
import { PACKAGE_ROOT } from '../../src/support/package.js';
import { folderWith } from './folder.js';
import { reader } from './reader.js';

export const CLI = `${PACKAGE_ROOT}dist/cli/main.js`;

/** The library over a user's folder with these files, closed after the test. */
export async function semoleWith(files: Record<string, string> = {}, options: SemoleOptions = {}) {
  const semole = await createSemole({
    dir: options.dir ?? folderWith(files),
    reader: options.plugins ? undefined : reader,
    ...options,
  });
  onTestFinished(() => semole.close());
  return semole;
}

/** A clock that moves only when told to. */
export function fakeClock(start = '2026-03-02T12:00:00Z') {
  let now = Date.parse(start);
  const advance = (milliseconds: number) => {
    now += milliseconds;
  };
  return Object.assign(() => new Date(now), { advance });
}

/** Starts the built command, and stops it after the test. */
export function startCli(args: string[], { cwd = folderWith(), env = {}, input = '' } = {}) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  child.stdout.on('data', (chunk) => (output.stdout += chunk));
  child.stderr.on('data', (chunk) => (output.stderr += chunk));
  child.stdin.end(input);
  const ended = once(child, 'close').then(([status]) => ({ status, ...output }));
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await ended;
  });
  return { child, output, ended };
}

/** Runs the built command to its end, and gives `{ status, stdout, stderr }`. */
export const runCli = (...args: Parameters<typeof startCli>) => startCli(...args).ended;

/** Starts `semole serve`, on a free port unless one is given, and waits until it listens. */
export async function startServe(args: string[] = [], options: Parameters<typeof startCli>[1] = {}) {
  const started = startCli(['serve', '--port', '0', ...args], options);
  const port = await new Promise((resolve, reject) => {
    started.child.stdout.on('data', () => {
      const found = /:(\d+)\/graphql/.exec(started.output.stdout);
      if (found) resolve(found[1]);
    });
    started.ended.then(({ stderr }) => reject(new Error(stderr)));
  });
  const origin = `http://127.0.0.1:${port}`;
  const post = (query: string, variables = {}, headers = {}) =>
    fetch(`${origin}/graphql`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: JSON.stringify({ query, variables }),
    });
  const query = async (...given: Parameters<typeof post>) => (await post(...given)).json();
  return { ...started, origin, post, query };
}
