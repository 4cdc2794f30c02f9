import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { PACKAGE_ROOT } from '../../src/support/package.js';

export const read = (page) => readFileSync(PACKAGE_ROOT + page, 'utf8');
export const blocksOf = (text) =>
  [...text.matchAll(/^```(\w+)\n(.*?)^```$/gms)].map(([, language, code]) => ({ language, code }));

/** Starts a command that keeps running, and gives the first address that it prints. */
export function keepRunning(command, cwd): Promise<string> {
  const child = spawn('bash', ['-c', command], { cwd, detached: true, stdio: ['ignore', 'pipe', 'ignore'] });
  onTestFinished(() => void process.kill(-child.pid, 'SIGKILL'));
  return new Promise((resolve, reject) => {
    child.stdout.on('data', (chunk) => /http:\S+/.test(chunk) && resolve(/http:\S+/.exec(chunk)[0]));
    child.on('exit', () => reject(new Error(`"${command}" ended.`)));
  });
}

export const ask = async (url, query) => (await fetch(`${url}?query=${encodeURIComponent(query)}`)).json();
