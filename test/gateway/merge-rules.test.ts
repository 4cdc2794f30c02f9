import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { emptyCatalog, typeOf } from '../../src/catalog/index.js';
import { merge } from '../../src/gateway/merge.js';
import { createValueTypes } from '../../src/values/index.js';

const values = createValueTypes();
const typeWith = (field) => typeOf(emptyCatalog(values), { type: 'Book', fields: { it: field } });

/** Merges one value from each of the sites a, b, c…, of which a ranks best. */
function merged(field, given, voters = []) {
  const sources = given.map((it, at) => ({
    voter: { site: 'abcdefgh'[at], score: 0.9 - at / 100, fresh: true, ...voters[at] },
    readings: [{ data: { it }, evidence: [], asOf: voters[at]?.stated }],
  }));
  return merge(typeWith(field), { list: false }, sources, values)[0];
}
const money = (amount, currency = 'EUR') => ({ amount, currency });

describe('merge: least and greatest', () => {
  const least = { is: 'Money', merge: 'least' };

  it('gives the cheapest price against a majority, and shows the others', () => {
    const { data, evidence, bySite } = merged(least, [money(12), money(12), money(9), null]);
    expect(data.it).toEqual(money(9));
    expect(evidence[0]).toMatchObject({ site: 'c', agreedBy: ['c'], dissent: [{ site: 'a' }, { site: 'b' }] });
    expect(bySite.map(({ site, reading }) => [site, reading.data.it?.amount])).toEqual([
      ['a', 12],
      ['b', 12],
      ['c', 9],
      ['d', undefined],
    ]);
  });

  it('gives the very least or greatest, even within the tolerance', () => {
    const numbers = fc.array(fc.integer({ min: -5, max: 5 }), { minLength: 1, maxLength: 8 });
    const holds = fc.property(numbers, (given) => {
      expect(merged({ is: 'Int', within: 2, merge: 'least' }, given).data.it).toBe(Math.min(...given));
      expect(merged({ is: 'Int', within: 2, merge: 'greatest' }, given).data.it).toBe(Math.max(...given));
    });
    fc.assert(holds, { seed: 1 });
  });

  it('compares measures by quantity', () => {
    const given = [
      { value: 900, unit: 'G' },
      { value: 1, unit: 'KG' },
    ];
    expect(merged({ is: 'Mass', merge: 'greatest' }, given).data.it).toEqual(given[1]);
  });

  it('compares only within the best-supported currency', () => {
    expect(merged(least, [money(8, 'GBP'), money(1200, 'JPY'), money(900, 'JPY')]).data.it).toEqual(money(900, 'JPY'));
    expect(merged(least, [money(12), money(3, null)]).data.it).toEqual(money(12));
    expect(merged(least, [money(12), money(0, null)]).data.it).toEqual(money(0, null));
  });

  it('passes over a stale price while there is a fresh one', () => {
    expect(merged(least, [money(12), money(9)], [{}, { fresh: false }]).data.it).toEqual(money(12));
  });
});

describe('merge: newest', () => {
  it('takes a value, a record or a list from the source with the latest time', () => {
    const times = [{ stated: 1000 }, { stated: 1000 }, { stated: 2000 }];
    expect(merged({ merge: 'newest' }, ['old', 'old', 'new'], times).data.it).toBe('new');
    const records = [{ n: 1 }, { n: 1 }, { n: 2 }];
    expect(merged({ merge: 'newest', fields: { n: 'Int' } }, records, times).data.it).toEqual({ n: 2 });
    const lists = records.map((record) => [record]);
    expect(merged({ merge: 'newest', list: true, fields: { n: 'Int' } }, lists, times).data.it).toEqual([{ n: 2 }]);
  });

  it('votes among sources that state no time and were fetched together', () => {
    const times = [1000, 1200, 1900].map((asOf) => ({ asOf }));
    expect(merged({ merge: 'newest' }, ['x', 'x', 'y'], times).data.it).toBe('x');
  });
});

describe('merge: all', () => {
  it('joins values, each once', () => {
    const { data, evidence } = merged({ list: true, merge: 'all' }, [['Sea', 'Maps'], ['maps', 'Tides'], null]);
    expect(data.it).toEqual(['Sea', 'Maps', 'Tides']);
    expect(evidence[0]).toMatchObject({ agreedBy: ['a', 'b'], dissent: [] });
  });

  it('joins records that have no identity', () => {
    const [ann, bo, cy] = ['Ann', 'Bo', 'Cy'].map((by) => ({ by, stars: 4 }));
    const field = { list: true, merge: 'all', fields: { by: 'Text', stars: 'Int' } };
    const given = [
      [ann, bo],
      [bo, cy, { ...ann, stars: 2 }],
    ];
    expect(merged(field, given).data.it).toEqual([ann, bo, cy, { ...ann, stars: 2 }]);
  });
});

it.each([
  [{ merge: 'all' }, /needs "list: true"/],
  [{ is: 'Int', list: true, merge: 'least' }, /"it" is a list/],
  [{ fields: { n: 'Int' }, merge: 'greatest' }, /"it" is a record/],
  [{ merge: 'lowest' }, /least/],
])('refuses the rule in %j', (field, message) => {
  expect(() => typeWith(field)).toThrow(message);
});
