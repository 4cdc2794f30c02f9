import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { emptyCatalog, typeOf } from '../../src/catalog/index.js';
import { merge } from '../../src/gateway/merge.js';
import { createValueTypes } from '../../src/values/index.js';

const values = createValueTypes();
const inn = (extra = {}) =>
  typeOf(emptyCatalog(values), {
    type: 'Inn',
    fields: {
      name: 'Text',
      phone: 'Phone',
      town: 'Text',
      beds: { is: 'Int', within: 1 },
      price: 'Money',
      tags: { is: 'Text', list: true },
      host: { fields: { name: 'Text', since: 'Int' } },
      rooms: { list: true, identity: [['name']], fields: { name: 'Text', floor: 'Int' } },
      notes: { list: true, fields: { text: 'Text' } },
    },
    ...extra,
  });

const source = (site, score, records, voter = {}) => ({
  voter: { site, score, fresh: true, ...voter },
  readings: [records].flat().map((data) => ({ data, evidence: [] })),
});
const one = (sources, type = inn()) => merge(type, { list: false }, sources, values)[0];
const many = (sources, type, order = undefined) => merge(type, { list: true, order }, sources, values);
const evidenceAt = (record, path) => record.evidence.find((entry) => entry.path === path);

describe('voting on a field', () => {
  it('lets two weaker sources outvote a stronger one, and shows the dissent', () => {
    const record = one([
      source('a', 0.9, { town: 'Avon' }),
      source('b', 0.6, { town: 'Brill' }),
      source('c', 0.5, { town: 'BRILL' }),
    ]);
    expect(record.data.town).toBe('Brill');
    expect(evidenceAt(record, 'town')).toMatchObject({
      site: 'b',
      agreedBy: ['b', 'c'],
      dissent: [{ site: 'a', value: 'Avon' }],
    });
  });

  it('gives the value that the most lie near, and not an outlier of the best source', () => {
    const record = one([25, 26, 26, 26, 27, 27].map((beds, at) => source(`s${at}`, 0.9 - at / 100, { beds })));
    expect(record.data.beds).toBe(26);
    expect(evidenceAt(record, 'beds')).toMatchObject({ site: 's1', dissent: [] });
  });

  it('gives only a value that a source gave, and does not let a tolerance chain', () => {
    const record = one([10, 10, 11, 12, 13].map((beds, at) => source(`s${at}`, 0.5, { beds })));
    expect(record.data.beds).toBe(11);
    expect(evidenceAt(record, 'beds').dissent).toEqual([{ site: 's4', value: 13 }]);
  });

  it('never adds up amounts in different currencies, even through one that names none', () => {
    const prices = [null, 'EUR', 'USD', 'GBP'].map((currency) => ({ amount: 80, currency }));
    const rivals = Array(3).fill({ amount: 95, currency: 'EUR' });
    const record = one([...prices, ...rivals].map((price, at) => source(`s${at}`, 0.5, { price })));
    expect(record.data.price).toEqual(rivals[0]);
    const named = one(prices.slice(0, 3).map((price, at) => source(`s${at}`, 0.9 - at / 10, { price })));
    expect(named.data.price).toEqual(prices[1]);
    expect(evidenceAt(named, 'price').dissent).toEqual([{ site: 's2', value: prices[2] }]);
  });

  it('breaks a tie by the name of the site', () => {
    expect(one([source('b', 0.5, { town: 'Brill' }), source('a', 0.5, { town: 'Avon' })]).data.town).toBe('Avon');
  });

  it('lets a stale source speak only where no fresh one does', () => {
    const record = one([
      source('old', 0.9, { town: 'Avon', beds: 4 }, { fresh: false }),
      source('new', 0.1, { town: 'Brill' }),
    ]);
    expect(record.data).toMatchObject({ town: 'Brill', beds: 4 });
  });

  it('counts templates of one upstream once', () => {
    const twins = ['b', 'c'].map((site) => source(site, 0.6, { town: 'Brill' }, { upstream: 'atlas' }));
    expect(one([source('a', 0.9, { town: 'Avon' }), ...twins]).data.town).toBe('Avon');
  });

  it('takes a missing value for no dissent, and explains a null', () => {
    const record = one([source('a', 0.9, { town: null, beds: null }), source('b', 0.1, { town: 'Brill' })]);
    expect(evidenceAt(record, 'town')).toMatchObject({ site: 'b', dissent: [] });
    expect(evidenceAt(record, 'beds')).toMatchObject({ reason: 'ABSENT', confidence: null });
  });

  it('never splits a value, but merges a nested record field by field', () => {
    const record = one([
      source('a', 0.9, { price: { amount: 80, currency: null }, host: { name: 'Ada', since: null } }),
      source('b', 0.5, { price: { amount: 95, currency: 'EUR' }, host: { name: null, since: 2011 } }),
    ]);
    expect(record.data).toMatchObject({ price: { amount: 80, currency: null }, host: { name: 'Ada', since: 2011 } });
  });
});

describe('texts and lists that overlap', () => {
  const voteOn = (field, given) => one(given.map((value, at) => source(`s${at}`, 0.9 - at / 1000, { [field]: value })));
  const times = (count, value) => Array(count).fill(value);

  it.each([
    ['Ann Lee; Bo Roe', ['Cy Doe', 'Cy Doe', 'Lee, Ann', 'Lee, Ann', 'Ann Lee; Bo Roe']],
    ['Ann Lee and Bo Roe', ['Cy Doe', 'Cy Doe', 'Lee, A.; Roe, B.', 'Ann Lee and Bo Roe', 'Roe, Bo / Lee, Ann']],
    ['Ann Lee, Bo Roe', [...times(4, 'LEE'), ...times(3, 'Ann M. Lee'), ...times(2, 'Ann Lee, Bo Roe')]],
    ['Ann Lee', ['A. Lee', 'A. Lee', 'Ann Lee']],
    ['Ann Lee; Bo Roe', ['Ann Lee; Bo Roe; Hardback', ...times(4, 'Ann Lee'), ...times(3, 'Ann Lee; Bo Roe')]],
    ['Ann Lee', ['Ann Lee; Staff', ...times(9, 'Ann Lee')]],
    ['Cy Doe', ['Cy Doe', 'Cy Doe', 'A. Lee', 'Bo Lee']],
    ['Frontier Inn', ['The Frontier Inn', 'Frontier Inn', 'Frontier Inn']],
    ['Cloudy', ['Partly cloudy', ...times(3, 'Cloudy')]],
    ['In stock', ['In stock', 'In stock', 'Not in stock']],
    ['Toy Story', ['Toy Story', 'Toy Story', 'Toy Story 2']],
    ['5', ['5', '5', '5.5']],
    ['Gate A', ['Gate A', 'Gate A', 'Gate Alpha']],
    ['Springfield, IL', ['Springfield, IL', 'Springfield, IL', 'Springfield, MA']],
  ])('give %s from %j', (answer, given) => {
    expect(voteOn('town', given).data.town).toBe(answer);
  });

  it.each([
    ['Dover to Calais', 'Calais to Dover'],
    ['Won 3, lost 1', 'Won 1, lost 3'],
    ['Available', 'Not available'],
  ])('leave %s and %s in dissent', (a, b) => {
    expect(evidenceAt(voteOn('town', [a, b]), 'town').dissent).toEqual([{ site: 's1', value: b }]);
  });

  it('show another order as agreement, and a part as no dissent', () => {
    const record = voteOn('town', ['Lee, Ann', 'Ann Lee; Bo Roe', 'Roe, Bo; Lee, Ann', 'Cy Doe']);
    expect(evidenceAt(record, 'town')).toMatchObject({
      agreedBy: ['s1', 's2'],
      partly: [{ site: 's0', value: 'Lee, Ann' }],
      dissent: [{ site: 's3', value: 'Cy Doe' }],
    });
  });

  it('give the fuller list, of texts or of records', () => {
    const tags = [['pool'], ['pool'], ['quiet'], ['garden'], ['Garden', 'quiet']];
    expect(voteOn('tags', tags).data.tags).toEqual(['Garden', 'quiet']);
    const notes = [[{ text: 'Old' }], [{ text: 'Clean' }, { text: 'Old' }]];
    expect(voteOn('notes', notes).data.notes).toEqual(notes[1]);
  });

  it('always give a value that was given, and put every source on one side', () => {
    const word = fc.constantFrom('Ann', 'A.', 'Lee', 'Lee,', 'Bo', 'Roe;', 'and', 'the', 'not', '2', '$', '李');
    const text = fc.array(word, { minLength: 1, maxLength: 5 }).map((words) => words.join(' '));
    const holds = (given) => {
      const record = voteOn('town', given);
      const { agreedBy, partly = [], dissent } = evidenceAt(record, 'town');
      expect(given).toContain(record.data.town);
      expect([...agreedBy, ...[...partly, ...dissent].map(({ site }) => site)].sort()).toEqual(
        given.map((_, at) => `s${at}`),
      );
    };
    fc.assert(fc.property(fc.array(text, { minLength: 1, maxLength: 8 }), holds), { seed: 91, numRuns: 300 });
  });
});

describe('lists inside a record', () => {
  it('come whole from one source when they have no identity', () => {
    const record = one([
      source('a', 0.9, { tags: ['quiet'], notes: [{ text: 'Old' }] }),
      source('b', 0.5, { tags: ['garden', 'sauna'], notes: [{ text: 'New' }, { text: 'Clean' }] }),
    ]);
    expect(record.data).toMatchObject({ tags: ['quiet'], notes: [{ text: 'Old' }] });
  });

  it("merge item by item when they have one, in the sources' own order", () => {
    const record = one([
      source('a', 0.9, { rooms: [{ name: 'Loft', floor: null }] }),
      source('b', 0.5, { rooms: [{ name: 'Cellar', floor: -1 }, { name: 'loft', floor: 3 }, { name: 'Roof' }] }),
    ]);
    expect(record.data.rooms).toEqual([
      { name: 'Cellar', floor: -1 },
      { name: 'Loft', floor: 3 },
      { name: 'Roof', floor: null },
    ]);
    expect(evidenceAt(record, 'rooms.1.floor').site).toBe('b');
  });

  it("keep one source's differing namesakes apart", () => {
    const rooms = [
      { name: 'Twin', floor: 1 },
      { name: 'Twin', floor: 2 },
    ];
    expect(one([source('a', 0.9, { rooms }), source('b', 0.5, { rooms })]).data.rooms).toEqual(rooms);
  });

  it('take no item from a stale source when a fresh one gives the list', () => {
    const old = source('old', 0.9, { rooms: [{ name: 'Gone' }, { name: 'Loft', floor: 3 }] }, { fresh: false });
    expect(one([old, source('new', 0.5, { rooms: [{ name: 'Loft' }] })]).data.rooms).toEqual([
      { name: 'Loft', floor: 3 },
    ]);
  });
});

describe('identity', () => {
  const type = inn({
    identity: [
      ['name', 'phone'],
      ['name', 'town'],
    ],
  });

  it('keeps a record about another thing from lending its values', () => {
    const record = one(
      [source('a', 0.9, { name: 'Anchor', town: 'Avon' }), source('b', 0.5, { name: 'Bell', town: 'Avon', beds: 9 })],
      type,
    );
    expect(record).toMatchObject({ sites: ['a'], data: { beds: null } });
  });

  it('never joins a record through a third', () => {
    const records = many(
      [
        source('a', 0.9, { name: 'Anchor', town: 'Avon' }),
        source('b', 0.6, { name: 'ANCHOR', town: 'Avon', phone: '+16175550100' }),
        source('c', 0.3, { name: 'Anchor', phone: '+16175550100' }),
      ],
      type,
    );
    expect(records.map(({ sites }) => sites)).toEqual([['a', 'b'], ['c']]);
  });

  it('asks an optional field to agree only where both have it', () => {
    const sources = [
      source('a', 0.9, { name: 'Anchor', town: 'Avon' }),
      source('b', 0.6, { name: 'Anchor' }),
      source('c', 0.3, { name: 'Anchor', town: 'Brill' }),
    ];
    expect(many(sources, inn({ identity: [['name', 'town?']] })).map(({ sites }) => sites)).toEqual([
      ['a', 'b'],
      ['c'],
    ]);
  });

  it('keeps sources apart with _site', () => {
    const sources = [source('a', 0.9, [{ name: 'Anchor' }, { name: 'Anchor' }]), source('b', 0.6, { name: 'Anchor' })];
    expect(many(sources, inn({ identity: [['name', '_site']] })).map(({ sites }) => sites)).toEqual([['a'], ['b']]);
  });

  it('sorts a list by its order, with gaps last', () => {
    const sources = [
      source('a', 0.9, [{ name: 'A' }, { name: 'B', beds: 2 }]),
      source('b', 0.6, { name: 'C', beds: 30 }),
    ];
    const records = many(sources, inn({ identity: [['name']] }), { path: 'beds', descending: true });
    expect(records.map(({ data }) => data.name)).toEqual(['C', 'B', 'A']);
  });
});

it('gives the same answer in whatever order the sources reply', () => {
  const maybe = (arbitrary) => fc.option(arbitrary, { freq: 3 });
  const word = fc.constantFrom('Anchor', 'anchor', 'Bell', 'Crown', 'The Crown', 'Bell, Crown');
  const record = fc.record({
    name: word,
    town: maybe(word),
    beds: maybe(fc.integer({ min: 1, max: 5 })),
    tags: fc.array(word, { maxLength: 2 }),
    rooms: fc.array(fc.record({ name: word, floor: maybe(fc.nat(2)) }), { maxLength: 3 }),
  });
  const voter = fc.record({ fresh: fc.boolean(), upstream: fc.constantFrom(undefined, 'atlas') });
  const sources = fc
    .array(fc.tuple(fc.constantFrom(0.1, 0.2, 0.3, 0.7), fc.array(record, { maxLength: 3 }), voter), { maxLength: 5 })
    .map((all) => all.map(([score, records, traits], index) => source(`site${index}`, score, records, traits)))
    .chain((all) => fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })));
  const types = [
    inn(),
    inn({
      identity: [
        ['name', 'town?'],
        ['name', 'beds'],
      ],
    }),
    inn({ identity: [['~name']] }),
  ];
  fc.assert(
    fc.property(sources, fc.constantFrom(...types), fc.boolean(), ([inOrder, shuffled], type, list) => {
      expect(merge(type, { list }, shuffled, values)).toEqual(merge(type, { list }, inOrder, values));
    }),
    { seed: 1998, numRuns: 300 },
  );
});
