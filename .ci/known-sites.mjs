// A known site is fast only while its pages are read from the markup. Timings vary too much to fail a check, so this
// counts the pages that need the full reader, and checks that the others are read just as it would read them.
import { isDeepStrictEqual } from 'node:util';
import { bySite, openCorpus, openProduct, optionsOf, selfTaught } from '../../shared/corpus/harness.mjs';
import { templateOf, typeOf } from '../dist/catalog/index.js';
import { extract } from '../dist/extract/index.js';
import { extractFromSource } from '../dist/extract/known/index.js';
import { parsePage } from '../dist/page/index.js';

const PAGES_TO_LEARN_FROM = 5;
const LEAST_SHARE = { 'self-taught': 0.9, 'taught by values': 0.65 };

const [corpus, semole] = [openCorpus(), await openProduct()];
const { catalog, values } = semole.parts;
const sites = { 'self-taught': [], 'taught by values': [] };
for (const pages of bySite(corpus.cases('swde'), PAGES_TO_LEARN_FROM + 1)) {
  const template = await selfTaught(semole, corpus, pages.slice(0, PAGES_TO_LEARN_FROM));
  sites['self-taught'].push({ template, pages: pages.slice(PAGES_TO_LEARN_FROM) });
}
for (const pages of bySite(corpus.cases('taught'), 1)) {
  const [{ type, teach }] = pages;
  const template = await semole.learn(type, [{ page: corpus.page(teach), ...optionsOf(teach), values: teach.values }]);
  sites['taught by values'].push({ template, pages });
}

function read(testCase, template) {
  const { type } = templateOf(catalog, typeOf(catalog, testCase.type), template);
  const input = { body: corpus.page(testCase), url: testCase.url };
  const options = { values, now: new Date() };
  const { extraction, needed } = extractFromSource(input, type, options);
  const inFull = extract(parsePage(input), type, options);
  return { needed, agrees: isDeepStrictEqual(extraction.readings[0]?.data, inFull.readings[0]?.data) };
}

for (const [kind, least] of Object.entries(LEAST_SHARE)) {
  const reads = sites[kind].flatMap(({ template, pages }) => pages.map((page) => read(page, template)));
  const share = reads.filter(({ needed }) => needed !== 'layout').length / reads.length;
  const differing = reads.filter(({ agrees }) => !agrees).length;
  const verdict = share >= least ? 'at least' : 'BELOW';
  console.log(
    `${kind}: ${share.toFixed(3)} from the markup, ${verdict} ${least}; ${differing} differ from a full reading`,
  );
  if (!(share >= least) || differing > 0) process.exitCode = 1;
}
await semole.close();
