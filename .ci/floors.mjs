// Scores the built package on the corpus, and fails when a set falls below the figure in floors.json.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const floors = JSON.parse(readFileSync(new URL('floors.json', import.meta.url), 'utf8'));
const scorer = ['../shared/corpus/score.mjs', '--json', ...Object.keys(floors)];
const scores = JSON.parse(execFileSync(process.execPath, scorer, { stdio: ['ignore', 'pipe', 'inherit'] }));

for (const [set, measures] of Object.entries(floors)) {
  for (const [measure, floor] of Object.entries(measures)) {
    const score = scores[set][measure];
    const holds = score >= floor;
    console.log(`${set} ${measure} ${score.toFixed(3)}, ${holds ? 'at least' : 'BELOW'} ${floor}`);
    if (!holds) process.exitCode = 1;
  }
}
