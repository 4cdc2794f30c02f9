// Reads the corpus through the built package, and fails when a set is below the reader's target for it.
// The shipped model was fitted on these pages, so this catches a broken reader and measures nothing: for that, see
// docs/training.md. The bounds are the targets and not the last scores, so that a better model is never refused.
import { execFileSync } from 'node:child_process';

const TARGETS = {
  list: { f1: 0.75, precision: 0.82 },
  wide: { f1: 0.88, precision: 0.93 },
  swde: { f1: 0.92 },
  products: { f1: 0.89 },
  recipes: { f1: 0.92 },
  strangers: { f1: 0.95 },
  weather: { f1: 0.86 },
  flights: { f1: 0.6 },
  restaurants: { f1: 0.93 },
  boards: { f1: 0.75 },
  taught: { f1: 0.985 },
  redesigns: { f1: 0.87 },
  'next-page': { f1: 0.85 },
  'search-form': { f1: 0.9 },
  pdfs: { f1: 0.7 },
  figures: { f1: 1 },
  traps: { f1: 1 },
  reports: { f1: 1 },
};
/** Of the values given at 0.9 or more, so many are right; and they are this share of all that are given. */
const SURE = { precision: 0.975, share: 0.5 };

const scorer = ['../shared/corpus/score.mjs', '--json', '--confidence', ...Object.keys(TARGETS)];
const scores = JSON.parse(execFileSync(process.execPath, scorer, { stdio: ['ignore', 'pipe', 'inherit'] }));

/** For merging, which is scored on tables and claims, and reads no page. */
const MERGING = {
  flights: { score: 0.96 },
  weather: { score: 0.86 },
  'fodors-zagats': { f1: 0.97 },
  'abt-buy': { f1: 0.88 },
  'dblp-acm': { f1: 0.98 },
};
const merger = ['../shared/corpus/merge.mjs', '--json', '--alike', ...Object.keys(MERGING)];
const merged = JSON.parse(execFileSync(process.execPath, merger, { stdio: ['ignore', 'pipe', 'inherit'] }));
for (const [set, measures] of Object.entries(MERGING)) {
  TARGETS[`merging ${set}`] = measures;
  scores[`merging ${set}`] = merged[set];
}

const countOf = ({ right, wrong }) => right + wrong;
const bands = Object.keys(scores).filter((name) => name.startsWith('confidence from'));
const sure = scores['confidence from 0.9'];
scores.sure = { ...sure, share: countOf(sure) / bands.reduce((sum, name) => sum + countOf(scores[name]), 0) };

for (const [set, measures] of Object.entries({ ...TARGETS, sure: SURE })) {
  for (const [measure, target] of Object.entries(measures)) {
    const score = scores[set][measure];
    const holds = score >= target;
    console.log(`${set} ${measure} ${score.toFixed(3)}, ${holds ? 'at least' : 'BELOW'} ${target}`);
    if (!holds) process.exitCode = 1;
  }
}

// A site that teaches itself must be read well, and no worse than page by page.
const run = (script, ...flags) =>
  String(
    execFileSync(process.execPath, [`../shared/corpus/${script}`, ...flags], { stdio: ['ignore', 'pipe', 'inherit'] }),
  );
const bySite = JSON.parse(run('score.mjs', 'swde', '--by-site', '--json')).swde.f1;
const leastBySite = Math.max(0.95, scores.swde.f1);
console.log(
  `swde by site f1 ${bySite.toFixed(3)}, ${bySite >= leastBySite ? 'at least' : 'BELOW'} ${leastBySite.toFixed(3)}`,
);
if (!(bySite >= leastBySite)) process.exitCode = 1;
execFileSync(process.execPath, ['.ci/known-sites.mjs'], { stdio: 'inherit' });

// Whole sites, crawled from their home pages.
const sites = Object.values(JSON.parse(run('crawl.mjs', '--json')));
for (const [measure, target] of Object.entries({ things: 0.92, values: 0.88 })) {
  const score = sites.reduce((sum, site) => sum + site[measure], 0) / sites.length;
  console.log(`crawl ${measure} ${score.toFixed(3)}, ${score >= target ? 'at least' : 'BELOW'} ${target}`);
  if (!(score >= target)) process.exitCode = 1;
}
