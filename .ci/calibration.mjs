// Prints how often values are right at each confidence, over the whole corpus, and fails when confidence misleads.
//   node .ci/calibration.mjs [SET...]
import { openCorpus, openProduct, optionsOf } from '../../shared/corpus/harness.mjs';
import { pick, verdict } from '../../shared/corpus/judges.mjs';

const BANDS = [0.9, 0.8, 0.7, 0.5, 0];
/** Of the values in the first band, this share must be right. */
const LEAST_RIGHT = 0.95;

const corpus = openCorpus();
const semole = await openProduct();
const learned = new Map();
const tallies = BANDS.map((from) => ({ from, values: 0, right: 0 }));

for (const set of process.argv.length > 2 ? process.argv.slice(2) : corpus.sets) {
  for (const testCase of corpus.cases(set)) await count(testCase);
}
await semole.close();

console.table(
  Object.fromEntries(
    tallies.map(({ from, values, right }, index) => [
      `${from} to ${BANDS[index - 1] ?? 1}`,
      { values, right, share: Number((right / values).toFixed(3)) },
    ]),
  ),
);
const [surest] = tallies;
if (!(surest.right / surest.values >= LEAST_RIGHT)) {
  console.error(`Only ${surest.right} of the ${surest.values} values given at ${surest.from} or more are right.`);
  process.exitCode = 1;
}

async function count(testCase) {
  const options = { ...optionsOf(testCase), site: await siteFor(testCase) };
  const { data, evidence } = await semole.extract(corpus.type(testCase), corpus.page(testCase), options);
  for (const [path, check] of Object.entries(testCase.expect)) {
    const answer = pick(data, path);
    const confidence = confidenceAt(path, evidence);
    const outcome = verdict(answer, check);
    if (answer == null || confidence === undefined || outcome === 'missed') continue;
    const tally = tallies.find(({ from }) => confidence >= from);
    tally.values += 1;
    if (outcome === 'right') tally.right += 1;
  }
}

function siteFor(testCase) {
  const { teach } = testCase;
  if (teach && !learned.has(teach.page)) {
    const example = { page: corpus.page(teach), ...optionsOf(teach), values: teach.values };
    learned.set(teach.page, semole.learn(corpus.type(testCase), [example]));
  }
  return learned.get(teach?.page);
}

/** A check may be of part of a value (`price.amount`) or of many (`rows.*.room`), which are as sure as the least sure. */
function confidenceAt(path, evidence) {
  const wanted = path === '' ? [] : path.split('.');
  const agrees = (part, index) => index >= wanted.length || wanted[index] === '*' || wanted[index] === part;
  const confidences = evidence
    .filter((entry) => entry.confidence !== null && entry.path.split('.').every(agrees))
    .map(({ confidence }) => confidence);
  return confidences.length > 0 ? Math.min(...confidences) : undefined;
}
