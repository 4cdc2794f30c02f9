// How long `semole --help` takes, against a Node that does nothing.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { median } from './support/median.js';

function time(...args) {
  const started = performance.now();
  if (spawnSync(process.execPath, args).status !== 0) throw new Error(`node ${args.join(' ')} failed.`);
  return performance.now() - started;
}

const cli = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const rounds = Array.from({ length: 21 }, () => [time(cli, '--help'), time('-e', '')]);
const [help, bare] = [0, 1].map((column) => median(rounds.map((round) => round[column])));
console.log(
  `semole --help ${help.toFixed(0)} ms, node -e '' ${bare.toFixed(0)} ms: ratio ${(help / bare).toFixed(2)} (target: at most 3)`,
);
