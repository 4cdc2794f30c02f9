import { spawn } from 'node:child_process';
import { Console } from 'node:console';
import { once } from 'node:events';
import { Readable, Writable } from 'node:stream';
import pLimit from 'p-limit';
import { onTestFinished, vi } from 'vitest';
import { program, run } from '../../src/cli/program.js';
import { PACKAGE_ROOT } from '../../src/support/package.js';
import { ENGINE_FLAGS } from './engine-flags.js';
import { folderWith } from './folder.js';
import { reader } from './reader.js';

export const CLI = `${PACKAGE_ROOT}dist/cli/main.js`;

program.hook('preAction', (_, command) => {
  if (!command.opts().plugin) command.setOptionValue('reader', reader);
});
const oneAtATime = pLimit(1);

/**
 * Runs a command in this process, whose folder, environment and streams it has meanwhile, and gives
 * `{ status, stdout, stderr }`. That takes a tenth of the time of `startCli`, which is for what needs a process.
 */
export function runCli(args: string[], { cwd = folderWith(), env = {}, input = '' } = {}) {
  return oneAtATime(async () => {
    const output = { stdout: '', stderr: '' };
    const [stdout, stderr] = Object.keys(output).map(
      (name) =>
        new Writable({
          write(chunk, _, done) {
            output[name] += chunk;
            done();
          },
        }),
    );
    const before = { cwd: process.cwd(), env: process.env, console };
    const listeners = ['SIGINT', 'SIGTERM'].map((signal) => [signal, process.listeners(signal)]);
    const streams = Object.entries({ stdin: Readable.from([Buffer.from(input)]), stdout, stderr }).map(
      ([name, stream]) => vi.spyOn(process, name, 'get').mockReturnValue(stream),
    );
    process.chdir(cwd);
    process.env = { ...process.env, ...env };
    globalThis.console = new Console(stdout, stderr);
    try {
      await run(args);
      return { status: process.exitCode ?? 0, ...output };
    } finally {
      process.chdir(before.cwd);
      process.env = before.env;
      process.exitCode = undefined;
      globalThis.console = before.console;
      for (const stream of streams) stream.mockRestore();
      for (const [signal, earlier] of listeners)
        for (const listener of process.listeners(signal))
          if (!earlier.includes(listener)) process.off(signal, listener);
    }
  });
}

/** Starts the built command as a process of its own, and stops it after the test. */
export function startCli(args: string[], { cwd = folderWith(), env = {}, input = '' } = {}) {
  const child = spawn(process.execPath, [...ENGINE_FLAGS, CLI, ...args], { cwd, env: { ...process.env, ...env } });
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
