import fc from 'fast-check';
import { parse } from 'graphql';
import { expect, test } from 'vitest';
import { emptyCatalog, typeOf } from '../../src/catalog/index.js';
import { merge } from '../../src/gateway/merge.js';
import { createValueTypes } from '../../src/values/index.js';
import { compareSnapshots } from '../../src/watch/compare/compare.js';
import { observe } from '../../src/watch/compare/observe.js';
import { selectionOf } from '../../src/watch/compare/selection.js';

const SCORES = { a: 1, b: 0.8, c: 0.6 };
const SITES = Object.keys(SCORES);
const values = createValueTypes([]);
const type = typeOf(emptyCatalog(values), {
  type: 'Gadget',
  identity: [['name']],
  fields: {
    name: 'Text',
    grade: 'Text',
    size: { is: 'Number', within: 1 },
    notes: { list: true, fields: { author: 'Text' } },
    offers: { list: true, identity: [['seller']], fields: { seller: 'Text', stock: 'Int' } },
  },
});
const selection = selectionOf(
  parse('{ gadgets { items { name grade size notes { author } offers { seller stock } } } }'),
);

const maybe = (...choices) => fc.constantFrom(null, ...choices);
const record = fc.record({
  name: fc.constantFrom('Kettle', 'Iron'),
  grade: maybe('A', 'B', 'C'),
  size: maybe(1, 1.8, 2.6),
  notes: maybe([{ author: 'Al' }], [{ author: 'Bo' }]),
  offers: maybe([{ seller: 'S', stock: 1 }], [{ seller: 'S', stock: 2 }], [{ seller: 'T', stock: null }]),
});
const page = fc.uniqueArray(record, { selector: ({ name }) => name, maxLength: 2 });
const anyPages = fc.record({ a: page, b: page, c: page });
const anyOutages = fc.array(fc.subarray(SITES, { maxLength: 2 }), { minLength: 2, maxLength: 7 });

/** A watch over the gateway's own merging. Each call is a run with some sites down, and gives its changes. */
function newWatch() {
  let known;
  return (pages, down: string[]) => {
    const contributions = SITES.filter((site) => !down.includes(site)).map((site) => ({
      voter: { site, score: SCORES[site], fresh: true },
      readings: pages[site].map((data) => ({ data, evidence: [] })),
    }));
    const records = merge(type, { list: true }, contributions, values);
    const statusOf = (site) => (down.includes(site) ? 'HTTP_ERROR' : pages[site].length > 0 ? 'OK' : 'NOT_FOUND');
    const answer = { type, list: true, records, sources: SITES.map((site) => ({ site, status: statusOf(site) })) };
    const data = { gadgets: { items: records.map((merged) => merged.data) } };
    const observation = observe({ data, answers: [{ path: ['gadgets'], answer }] }, selection);
    if (observation.failure) return [];
    const comparison = compareSnapshots(known, observation, values);
    known = JSON.parse(JSON.stringify(comparison.known));
    return comparison.changes;
  };
}

test('no pattern of outages makes a change out of sites that disagree, but stay the same', () => {
  const property = fc.property(anyPages, anyOutages, (pages, outages) => {
    const run = newWatch();
    expect(outages.flatMap((down) => run(pages, down))).toEqual([]);
  });
  fc.assert(property, { seed: 2, numRuns: 2000 });
});

test('no pattern of outages hides a later change that all sites show', () => {
  const property = fc.property(anyPages, anyOutages, (pages, outages) => {
    const run = newWatch();
    for (const down of [...outages, []]) run(pages, down);
    const regraded = Object.fromEntries(SITES.map((site) => [site, pages[site].map((it) => ({ ...it, grade: 'Z' }))]));
    const names = new Set(SITES.flatMap((site) => pages[site].map(({ name }) => name)));
    expect(run(regraded, []).map((change) => change.new)).toEqual([...names].map(() => 'Z'));
  });
  fc.assert(property, { seed: 2, numRuns: 500 });
});
