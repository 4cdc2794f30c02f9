import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { emptyCatalog, typeOf } from '../../src/catalog/index.js';
import { merge } from '../../src/gateway/merge.js';
import { createValueTypes } from '../../src/values/index.js';
import { jsonSites } from '../support/json-sites.js';

const values = createValueTypes();
const fields = {
  name: 'Text',
  phone: 'Phone',
  row: 'Int',
  address: 'Address',
  authors: { is: 'Text', list: true },
  dishes: { list: true, identity: [['~name']], fields: { name: 'Text', grams: 'Int' } },
};
const typeWith = (identity) => typeOf(emptyCatalog(values), { type: 'Spot', identity, fields });
const byName = typeWith([['~name']]);

const asData = (row) => (typeof row === 'string' ? { name: row } : row);
const sourcesOf = (lists) =>
  lists.map((rows, at) => ({
    voter: { site: 'abcdef'[at], score: 1 - at / 10, fresh: true },
    readings: rows.map((row) => ({ data: asData(row), evidence: [] })),
  }));
const items = (lists, type = byName) => merge(type, { list: true }, sourcesOf(lists), values);
const names = (lists, type = byName) =>
  items(lists, type).map(({ bySite }) => bySite.map(({ reading }) => reading.data.name));

describe('two names', () => {
  it.each([
    ['The Frontier Restaurant', 'Frontier Restaurant'],
    ['The Frontier', 'Frontier Restaurant'],
    ['Bar Celoneta', 'BarCeloneta'],
    ['Bar Celoneta', 'Celonetta Bar'],
    ['Harbour Bar & Grill', 'Harbor Bar and Grill'],
    ["Joe's Pizza", 'Joes Pizzeria'],
    ['Pier 17', 'Pier 17 Seafood'],
    ['Saltmarsh Chronicles II', 'Saltmarsh Chronicles 2 (DVD)'],
    ['Acme KT-200 Kettle, Black', 'Acme Electric Kettle - KT200'],
    ['Acme Steel Kettle 1.7 l', 'Acme 40248 Steel Kettle'],
    ['Lumo Photo Studio 7.0', 'Lumo Photo Studio v7 (DVD)'],
    ['Lumo Sketch LS3 Mac', 'Lumo 16001639 Sketch LS3 v13 Mac'],
    ['Tidal Clip Art 950 000 Images', 'Tidal Clip Art 950,000 Images Pack'],
    ['Norvan Car Mount 010-10815-00', 'Norvan Suction Car Mount - 0101081500'],
    ['Tides of the Fourth Moon', 'Tides of the Foruth Moon'],
    ['Ресторан Пушкин', 'Ресторан «Пушкинъ»'],
    ['全聚德烤鸭店', '全聚德烤鸭店（王府井）'],
  ])('are alike: %s, %s', (a, b) => {
    expect(names([[a], [b]])).toEqual([[a, b]]);
    expect(names([[b], [a]])).toEqual([[b, a]]);
  });

  it.each([
    ['Pier 17', 'Pier 19'],
    ['Pier 17 Seafood Restaurant', 'The Seafood Restaurant at Pier 170'],
    ['5th Avenue Delicatessen', '3rd Avenue Delicatessen'],
    ['Toy Story', 'Toy Story 2'],
    ['The Long Tide', 'Long Tide 2'],
    ['Rocky II', 'Rocky III'],
    ['The Life of King Henry V', 'The Life of King Henry VI'],
    ['Route 9 Exit 12 Diner', 'Route 12 Exit 9 Diner'],
    ['Spring Water 1.5 l', 'Spring Water 15 l'],
    ['Green Tea Leaves 500 g', 'Green Tea Leaves, Loose, 1000 g'],
    ['Lumo S23 Phone 128GB', 'Lumo S23 Phone 256GB Unlocked'],
    ['Lumo Memory Card 1GB Mark 2', 'Lumo Memory Card 2GB'],
    ['Ledger Accounts 2006 Deluxe', 'Ledger Deluxe Accounts Software 2007'],
    ['مطعم الرصيف ١٧', 'مطعم الرصيف ١٩'],
    ["Sam's Restaurant", "Joe's Restaurant"],
    ['The Frontier Restaurant', 'The Ocean Restaurant and Bar'],
    ['Blue Moon Bar and Grill', 'Red Lion Bar and Grill'],
    ['Golden Dragon Chinese Restaurant', 'Golden Lotus Chinese Restaurant'],
    ["Men's Trail Jacket", "Women's Trail Jacket"],
    ['Vitamin C Tablets', 'Vitamin D Tablets'],
    ['Springfield Diner IL', 'Springfield Diner MA'],
    ['$$', '€€'],
  ])('are two things: %s, %s', (a, b) => {
    expect(names([[a], [b]])).toEqual([[a], [b]]);
    expect(names([[b], [a]])).toEqual([[b], [a]]);
  });
});

describe('lists', () => {
  it('join no name that is only a word which others have too', () => {
    expect(names([['Ivy Restaurant', 'Saltmarsh Harbourside Restaurant'], ['Restaurant']])).toHaveLength(3);
  });

  it('join a record to its best match alone', () => {
    expect(names([['Saltmarsh Inn Annexe', 'Saltmarsh Inn'], ['The Saltmarsh Inn']])).toEqual([
      ['Saltmarsh Inn Annexe'],
      ['Saltmarsh Inn', 'The Saltmarsh Inn'],
    ]);
  });

  it('join neither of two that match equally well, unless another field tells', () => {
    const [north, south] = [{ name: 'Saltmarsh Inn North' }, { name: 'Saltmarsh Inn South' }];
    expect(names([[north, south], ['Saltmarsh Inn']])).toHaveLength(3);
    const phone = '+16175550100';
    expect(names([[north, { ...south, phone }], [{ name: 'Saltmarsh Inn', phone }]])).toEqual([
      [north.name],
      [south.name, 'Saltmarsh Inn'],
    ]);
  });

  it('need every field of a set: a list of texts, an address, and an exact one', () => {
    const at = (text) => values.get('Address').from(text, { locale: 'en-US' });
    const type = typeWith([['~authors', '~address', 'row']]);
    const first = { authors: ['Ann Lee', 'Bo Roe'], address: at('12 Saltmarsh Road, Dover'), row: 1 };
    const second = { authors: ['Roe, Bo', 'Lee, Ann'], address: at('12 Saltmarsh Road West'), row: 1 };
    const changes = [{}, { authors: ['Cy Doe'] }, { address: at('14 Saltmarsh Road') }, { row: 2 }, { authors: [] }];
    expect(changes.map((change) => items([[first], [{ ...second, ...change }]], type).length)).toEqual([1, 2, 2, 2, 2]);
  });

  it('are joined inside a record too', () => {
    const [{ data, evidence }] = items([
      [{ name: 'Ivy', dishes: [{ name: 'Soup' }, { name: 'Lemon Tart' }] }],
      [{ name: 'Ivy', dishes: [{ name: 'The Lemon Tart', grams: 90 }] }],
    ]);
    expect(data.dishes).toMatchObject([{ name: 'Soup' }, { name: 'Lemon Tart', grams: 90 }]);
    expect(evidence.find(({ alike }) => alike)).toMatchObject({ path: 'dishes.1.name', alike: [{ site: 'b' }] });
  });
});

describe('rows that share a phone number', () => {
  const type = typeWith([['phone']]);
  const row = (name, more = {}) => ({ name, phone: '+16175550100', ...more });

  it('stay apart, and each takes its own match', () => {
    const lists = [
      [row('Lobby Bar'), row('Roof Grill')],
      [row('The Roof Grill'), row('Lobby Bar & Lounge')],
    ];
    expect(names(lists, type)).toEqual([
      ['Lobby Bar', 'Lobby Bar & Lounge'],
      ['Roof Grill', 'The Roof Grill'],
    ]);
  });

  it('are one when they disagree on nothing', () => {
    expect(items([[row('Ivy'), row('IVY', { row: 4 })]], type)).toMatchObject([{ data: { name: 'Ivy', row: 4 } }]);
  });

  it('find their matches among hundreds, and are paired even with nothing else in common', () => {
    const branches = Array.from({ length: 300 }, (_, n) => row(`Branch ${n}`));
    expect(names([branches, branches.toReversed()], type)).toEqual(branches.map(({ name }) => [name, name]));
    const others = branches.map((_, n) => row(`Outlet x${n}`));
    expect(items([branches, others], type)).toHaveLength(300);
  });
});

describe('whatever the lists', () => {
  const word = fc.constantFrom('The', 'Saltmarsh', 'Saltmarch', 'Inn', 'Harbour', 'Grill', 'Pier', '17', '19');
  const name = fc.array(word, { minLength: 1, maxLength: 4 }).map((words) => words.join(' '));
  const lists = fc
    .array(fc.array(name, { maxLength: 24 }), { minLength: 2, maxLength: 4 })
    .map((all) => all.map((list) => list.map((name, row) => ({ name, row }))));
  const settings = { seed: 17, numRuns: 150 };

  it('no row is lost, and no two rows of one source are joined', () => {
    const holds = (all) => {
      const sites = items(all).map(({ bySite }) => bySite.map(({ site }) => site));
      expect(sites.flat()).toHaveLength(all.flat().length);
      for (const ofItem of sites) expect(new Set(ofItem).size).toBe(ofItem.length);
    };
    fc.assert(fc.property(lists, holds), settings);
  });

  it('a 17 is never joined to a 19', () => {
    const holds = (all) => {
      for (const [first, ...rest] of names(all)) {
        const only = (text) => [...new Set(text.match(/\d+/g))].join();
        for (const other of rest) expect([only(first), only(other)].sort()).not.toEqual(['17', '19']);
      }
    };
    fc.assert(fc.property(lists, holds), settings);
  });

  it('the order of replies does not matter', () => {
    const holds = (all) =>
      void expect(merge(byName, { list: true }, sourcesOf(all).reverse(), values)).toEqual(items(all));
    fc.assert(fc.property(lists, holds), settings);
  });
});

describe('the shipped Restaurant', () => {
  const sites = ['a', 'b', 'c', 'd'];
  const keys = Object.fromEntries(
    sites.map((site) => [site, { url: `https://${site}.example/`, trust: site === 'a' ? 0.9 : 0.6 }]),
  );
  async function ask(asked: string, replies: object[]) {
    const { semole } = await jsonSites('Restaurant', sites, (site) => replies[sites.indexOf(site)], { keys });
    const { data } = await semole.query(
      `query ($asked: String!, $sites: [String!]) {
        restaurant(name: $asked, near: "Dover", sites: $sites, timeout: 60) {
          name _meta { sources { site status } evidence { path alike { site text to likeness } } } } }`,
      { asked, sites },
    );
    const { name, _meta } = data.restaurant;
    const ok = _meta.sources.filter(({ status }) => status === 'OK').map(({ site }) => site);
    return { name, ok: ok.sort(), alike: _meta.evidence.find(({ path }) => path === 'name').alike };
  }
  const frontier = { name: 'Frontier Restaurant', phone: '+1 617 555 0100', address: '12 Mill Road' };

  it.each(['Frontier', 'The Frontier Restaurant'])(
    'joins alike names when asked for %s, and says why',
    async (asked) => {
      const { name, ok, alike } = await ask(asked, [
        { ...frontier, name: 'The Frontier Restaurant' },
        frontier,
        frontier,
        frontier,
      ]);
      expect([name, ok]).toEqual(['Frontier Restaurant', sites]);
      expect(alike[0]).toEqual({
        site: 'b',
        text: frontier.name,
        to: 'The Frontier Restaurant',
        likeness: expect.closeTo(0.93, 1),
      });
    },
  );

  it("answers with the thing that most sources give, and not with the best source's", async () => {
    const other = { name: 'Frontier Cafe', phone: '+1 617 555 0199', address: '3 Quay Street' };
    expect(await ask('Frontier', [other, frontier, frontier, frontier])).toMatchObject({
      name: frontier.name,
      ok: ['b', 'c', 'd'],
    });
  });

  it.each(['Bar Celoneta', 'barceloneta'])('finds a name with other spaces when asked for %s', async (asked) => {
    const replies = ['BarCeloneta', 'Bar Celoneta', 'BarCeloneta Tapas', 'Bar Celo'].map((name) => ({
      ...frontier,
      name,
    }));
    expect((await ask(asked, replies)).ok).toEqual(['a', 'b', 'c']);
  });
});
