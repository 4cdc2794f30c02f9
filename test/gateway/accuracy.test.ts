import { DatabaseSync } from '@photostructure/sqlite';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { mergeMarkedAnswers } from '../../src/gateway/accuracy/marked-answers.js';
import { jsonSites } from '../support/json-sites.js';
import { describeEachStore, newStoreFile, openTestStore } from '../support/stores.js';

const DAY = 86_400_000;
const BOOK = {
  type: 'Book',
  queries: { book: { args: { id: 'Text!' } }, books: { args: { id: 'Text!' }, list: true } },
  fields: { title: 'Text', pages: 'Int', year: 'Int', authors: 'Text', price: { is: 'Money', merge: 'least' } },
};
const META = '_meta { sources { site score accuracy match freshness } }';

/** `replyOf` gives a site's record of the book with a number. */
async function shop(sites: string, replyOf, { type = BOOK, ...options } = {}) {
  const replies = (site, id) => replyOf(site, Number(id));
  const { semole, clock } = await jsonSites(type, [...sites], replies, { store: ':memory:', ...options });
  const ask = async (id, more = '') => {
    const { data, errors } = await semole.query(
      `{ book(id: "${id}", timeout: 60 ${more}) { pages year authors ${META} } }`,
    );
    expect(errors).toBeUndefined();
    return data.book;
  };
  const train = async (count, from = 0) => {
    for (let id = from; id < from + count; id++) await ask(id);
  };
  const health = async () => {
    const { data } = await semole.query('{ sources(type: "Book") { site accuracy fields { path accuracy } } }');
    return data.sources;
  };
  const accuracy = async () => Object.fromEntries((await health()).map(({ site, accuracy }) => [site, accuracy]));
  return { semole, clock, ask, train, health, accuracy };
}

/** `a` is always wrong about the pages, and `b` about the year. Only those two know the books from 100 on. */
const erring = (site, id) =>
  (id < 100 || site < 'c') && { pages: 200 + id + Number(site === 'a'), year: 1900 + id + Number(site === 'b') };

it('weighs each source by how it has done on each field, in cached answers too', async () => {
  const { ask, train, health } = await shop('abcd', erring);
  expect(await ask(100)).toMatchObject({ pages: 301, year: 2000 });
  await train(6);
  const { pages, year, _meta } = await ask(100);
  expect({ pages, year }).toEqual({ pages: 300, year: 2000 });
  const [a, , c] = await health();
  expect(a.fields).toEqual([
    { path: 'pages', accuracy: 0.267 },
    { path: 'year', accuracy: 0.933 },
  ]);
  expect([a.accuracy, c.accuracy]).toEqual([0.56, 0.96]);
  const { score, accuracy, match, freshness } = _meta.sources[0];
  expect(accuracy).toBe(a.accuracy);
  expect(score).toBeCloseTo(accuracy * match * freshness, 9);
});

it('changes nothing without a history, and earns nothing more from one query', async () => {
  const { ask, accuracy, clock } = await shop('abcd', erring);
  expect(await accuracy()).toEqual({ a: null, b: null, c: null, d: null });
  const first = await ask(1);
  for (const { score, accuracy, match, freshness } of first._meta.sources)
    expect([score, accuracy]).toEqual([match * freshness, null]);
  const earned = await accuracy();
  expect(earned).toEqual({ a: 0.68, b: 0.68, c: 0.88, d: 0.88 });
  expect(await ask(1)).toEqual(first);
  for (let again = 0; again < 3; again++) {
    clock.advance(1000);
    expect(await ask(1, 'maxAge: 0')).toEqual(first);
  }
  expect(await accuracy()).toEqual(earned);
});

it('counts one thing once, however it is asked for', async () => {
  const type = { ...BOOK, identity: [['title']] };
  const { train, accuracy } = await shop('abc', (site) => ({ title: 'Tides', ...erring(site, 1) }), { type });
  await train(1);
  const earned = await accuracy();
  await train(4, 1);
  expect(await accuracy()).toEqual(earned);
  expect(earned.c).toBeGreaterThan(earned.a);
});

it('learns from the items of a list', async () => {
  const rows = (site) => Array.from({ length: 300 }, (_, id) => ({ title: `Vol ${id}`, ...erring(site, id % 100) }));
  const { semole, accuracy } = await shop('abcd', rows, { type: { ...BOOK, identity: [['title']] } });
  await semole.query('{ books(id: "1", timeout: 60) { items { title } } }');
  expect(await accuracy()).toMatchObject({ a: expect.closeTo(0.67, 1), c: 0.996 });
});

it('keeps the order of a list while the ranks of its sources change', async () => {
  const replyOf = (site, id) =>
    id < 100 ? { title: `Vol ${id}`, ...erring(site, id) } : [{ title: `Only at ${site}` }];
  const { semole, train } = await shop('acd', replyOf, { type: { ...BOOK, identity: [['title']] } });
  const list = async () =>
    (await semole.query(`{ books(id: "100", timeout: 60) { items { title } ${META} } }`)).data.books;
  const before = await list();
  await train(3);
  const after = await list();
  expect([before, after].map(({ _meta }) => _meta.sources[0].site)).toEqual(['a', 'c']);
  expect(after.items).toEqual(before.items);
});

describe('there is no evidence', () => {
  it.each([
    ['in two sources that only differ', (site) => ({ pages: site === 'a' ? 1 : 2 }), {}],
    ['in the agreement of one upstream', () => ({ pages: 1 }), { a: { upstream: 'x' }, b: { upstream: 'x' } }],
    ['in a field that has a rule of its own', () => ({ price: '5 EUR' }), {}],
  ])('%s', async (_, replyOf, keys) => {
    const { train, accuracy } = await shop('ab', replyOf, { keys });
    await train(2);
    expect(await accuracy()).toEqual({ a: null, b: null });
  });

  it('against a fuller value that lost, or against a part of the answer', async () => {
    const [part, full] = ['Lee, Ann', 'Ann Lee; Bo Roe'];
    const replyOf = (site, id) => ({ authors: (site === 'a') === (id === 0) ? full : part });
    const { ask, accuracy } = await shop('abc', replyOf, { keys: { a: { trust: 0.2 } } });
    expect([(await ask(0)).authors, (await ask(1)).authors]).toEqual([part, full]);
    expect(await accuracy()).toEqual({ a: null, b: 0.88, c: 0.88 });
  });
});

describe('sources that err', () => {
  // From book 100 on, x, y and z agree against a and b.
  const withErrors = (errs) => (site, id) =>
    (id < 100 || !'cd'.includes(site)) && { pages: site >= 'x' && (id >= 100 || errs(site, id)) ? 1 : 200 + id };

  it('count as one when they keep sharing their errors', async () => {
    const { ask, train } = await shop(
      'abcdxyz',
      withErrors((_, id) => id % 6 === 0),
    );
    expect((await ask(100)).pages).toBe(1);
    await train(12);
    expect((await ask(101)).pages).toBe(301);
  });

  it('each keep their vote when they err as often, but apart', async () => {
    const { ask, train } = await shop(
      'abcdxyz',
      withErrors((site, id) => id % 6 === 'xyz'.indexOf(site)),
    );
    await train(12);
    expect((await ask(101)).pages).toBe(1);
  });
});

it('lets old marks fade, and then drops them', async () => {
  const { train, accuracy, clock } = await shop('abcd', erring);
  await train(6);
  clock.advance(60 * DAY);
  expect(await accuracy()).toMatchObject({ a: 0.65, c: 0.9 });
  clock.advance(121 * DAY);
  expect(await accuracy()).toMatchObject({ a: null, c: null });
});

it('keeps the latest 200 things, whichever of two ledgers is joined to the other', () => {
  const thing = fc.nat(400).map((key) => ({ key: String(key), paths: [], marks: {} }));
  const entry = fc.record({
    asked: fc.nat(30).map(String),
    at: fc.nat(),
    things: fc.array(thing, { maxLength: 50, size: 'max' }),
  });
  const entries = fc.uniqueArray(entry, { selector: ({ at }) => at, maxLength: 40, size: 'max' });
  let longest = 0;
  const holds = (all) => {
    const [ours, theirs] = [0, 1].map((side) => all.filter((_, at) => at % 2 === side));
    const ledger = mergeMarkedAnswers(ours, theirs);
    expect(mergeMarkedAnswers(theirs, ours)).toEqual(ledger);
    expect(mergeMarkedAnswers(ledger, ledger)).toEqual(ledger);
    const keys = ledger.flatMap(({ things }) => things.map(({ key }) => key));
    expect(new Set(keys).size).toBe(keys.length);
    longest = Math.max(longest, keys.length);
  };
  fc.assert(fc.property(entries, holds), { seed: 200, numRuns: 50 });
  expect(longest).toBe(200);
});

describeEachStore((location) => {
  it('is shared by all who use one store', async () => {
    const store = await location();
    const both = await Promise.all([0, 1].map(() => shop('abcd', erring, { store })));
    await Promise.all(both.map(({ train }, at) => train(3, 3 * at)));
    await Promise.all(both.map(({ semole }) => semole.close()));
    const later = await shop('abcd', erring, { store, keys: { d: { trust: 0.5 } } });
    expect((await later.ask(100)).pages).toBe(300);
    // Records from the store's cache earn nothing again, and an edited template starts anew.
    await later.ask(0, 'sites: ["a", "b", "c"]');
    expect(await later.accuracy()).toEqual({ a: 0.56, b: 0.56, c: 0.96, d: null });
  });
});

it('goes on answering and learning while the store is locked, and writes later', async () => {
  const store = newStoreFile();
  const keys = Object.fromEntries([...'abcd'].map((site) => [site, { rate: undefined }]));
  const { semole, train, ask } = await shop('abcd', erring, { store, keys });
  const other = new DatabaseSync(store);
  other.exec('begin exclusive');
  await train(2);
  expect((await ask(100)).pages).toBe(300);
  other.exec('rollback');
  other.close();
  await train(1, 2);
  await semole.close();
  const reopened = await openTestStore(store);
  expect((await reopened.health.get('accuracy:Book')).entries).toHaveLength(3);
});
