import { describe, expect, test } from 'vitest';
import { writeFiles } from '../support/folder.js';
import { kettle, query, watching } from './support.js';

const PRICE = query('price { amount currency }');
const LIST = `query: '{ gadgets { items { name price { amount } } } }'`;
const named = (...names: string[]) => names.map((name) => kettle({ name }));
const item = (name: string) => ({ name, price: { amount: 5 } });
const page = (body: string) => `<html><body><main><h1>Kettle</h1>${body}</main></body></html>`;

describe('values', () => {
  test('the first run is silent, and each later one fetches anew and tells a change once', async () => {
    const { run } = await watching(PRICE);
    expect(await run({ a: kettle() })).toEqual([]);
    expect(await run({ a: kettle({ price: '$4' }) })).toEqual([['gadget.price.amount', 5, 4]]);
    expect(await run()).toEqual([]);
  });

  test('the same value printed another way is no change', async () => {
    const { run } = await watching(query('price { amount } weight grade tags'));
    await run({ a: kettle({ weight: '1.5 kg', grade: 'Very good', tags: ['red', 'steel'] }) });
    expect(
      await run({ a: kettle({ price: '$5.00', weight: '1500 g', grade: 'VERY GOOD.', tags: ['Steel', 'red'] }) }),
    ).toEqual([]);
  });

  test('a sign in a text counts, as does a difference within the tolerance between sources', async () => {
    const { run } = await watching(query('weight grade tags'));
    await run({ a: kettle({ weight: '1.5 kg', grade: 'A+', tags: ['red'] }) });
    expect(await run({ a: kettle({ weight: '1.6 kg', grade: 'A', tags: ['red', 'new'] }) })).toEqual([
      ['gadget.weight', 1.5, 1.6],
      ['gadget.grade', 'A+', 'A'],
      ['gadget.tags', ['red'], ['red', 'new']],
    ]);
  });

  test('only what is selected counts, under its alias, and never _meta', async () => {
    const selection = '...F _meta { sources { freshness } evidence { text } } about: _meta { evidence { text } }';
    const { run, history } = await watching(
      `query: '{ g: gadget(id: "1") { ${selection} } } fragment F on Gadget { cost: price { amount } }'`,
    );
    await run({ a: kettle({ grade: 'A' }) });
    expect(await run({ a: kettle({ grade: 'B', price: '€5.00' }) })).toEqual([]);
    expect(await history()).toHaveLength(1);
    expect(await run({ a: kettle({ price: '€6' }) })).toEqual([['g.cost.amount', 5, 6]]);
  });

  test('a value that goes, or comes, is a change', async () => {
    const { run } = await watching(query('grade'));
    await run({ a: kettle({ grade: 'A' }) });
    expect(await run({ a: kettle() })).toEqual([['gadget.grade', 'A', null]]);
    expect(await run({ a: kettle({ grade: 'B' }) })).toEqual([['gadget.grade', null, 'B']]);
  });

  test('a thing that no source has any more is a change', async () => {
    const { run } = await watching(query('name'), { sites: ['a', 'b'] });
    await run({ a: kettle(), b: kettle() });
    expect(await run({ a: 404, b: 400 })).toEqual([]);
    expect(await run({ a: 404, b: 404 })).toEqual([['gadget', { name: 'Kettle' }, null]]);
    expect(await run({ b: kettle() })).toEqual([['gadget', null, { name: 'Kettle' }]]);
  });

  test('an edited query starts from a new baseline, and a reformatted one does not', async () => {
    const { run, dir, semole } = await watching(query('weight'));
    const edit = (selection: string) => {
      writeFiles(dir, { 'watches/w.yaml': query(selection) });
      return semole.parts.reload();
    };
    await run({ a: kettle({ weight: '1 kg' }) });
    await edit('weight(unit: G)');
    expect(await run({ a: kettle({ weight: '2 kg' }) })).toEqual([]);
    await edit('weight( unit:G ),');
    expect(await run({ a: kettle({ weight: '3 kg' }) })).toEqual([['gadget.weight', 2000, 3000]]);
  });
});

describe('a failed or unsure read', () => {
  test.each([
    ['an error', 400],
    ['a refusal', 403],
    ['a page of another kind', '<h1>Service unavailable</h1>'],
    ['a value that cannot be read', page('<p>Price: call us</p>')],
    ['two values that fit', page('<p>Price: $7</p><p>Price: $8</p>')],
  ])('%s is no change, and the next good read is compared with the last one', async (_, reply) => {
    const { run, history, warnings } = await watching(PRICE, { html: true });
    await run({ a: page('<p>Price: $5</p>') });
    expect(await run({ a: reply })).toEqual([]);
    expect(warnings).toEqual([expect.stringMatching(/^w (failed|is unsure of gadget.price)/)]);
    expect(await run({ a: page('<aside>Sale!</aside><p>Price: $5.00</p>') })).toEqual([]);
    expect(await history()).toHaveLength(1);
    await run({ a: reply });
    expect(await run({ a: page('<p>Price: $4</p>') })).toEqual([['gadget.price.amount', 5, 4]]);
  });

  test('at the start is no baseline', async () => {
    const { run, history } = await watching(PRICE);
    await run({ a: 400 });
    await run({ a: kettle({ price: 'call us' }) });
    expect(await run({ a: kettle() })).toEqual([]);
    expect((await history()).at(-1)).toEqual({ gadget: { price: { amount: 5, currency: 'USD' } } });
  });

  test('of one field does not hide a change in another', async () => {
    const { run } = await watching(query('price { amount } weight grade'));
    await run({ a: kettle({ grade: 'A', weight: '1 kg' }) });
    expect(await run({ a: kettle({ grade: 'B', price: 'call us', weight: 7 }) })).toEqual([['gadget.grade', 'A', 'B']]);
  });

  test('with low confidence is no change, in either direction', async () => {
    const { run, semole } = await watching(PRICE);
    const withConfidence = (confidence: number) => ({
      ...semole.parts,
      async execute(...given) {
        const result = await semole.parts.execute(...given);
        for (const entry of result.answers[0].answer.records[0].evidence) entry.confidence &&= confidence;
        return result;
      },
    });
    await run({ a: kettle({ price: '$1' }) }, withConfidence(0.35));
    expect(await run({ a: kettle() })).toEqual([]);
    expect(await run({ a: kettle({ price: '$2' }) }, withConfidence(0.35))).toEqual([]);
    expect(await run({ a: kettle({ price: '$3' }) }, withConfidence(0.55))).toEqual([]);
    expect(await run({ a: kettle({ price: '$4' }) }, withConfidence(0.8))).toEqual([['gadget.price.amount', 5, 4]]);
  });

  test('of a nested query keeps what was known of it', async () => {
    const { run } = await watching(query('grade maker { town }'));
    await run({ a: kettle({ grade: 'A' }), makers: { town: 'Leeds' } });
    expect(await run({ a: kettle({ grade: 'B' }), makers: 400 })).toEqual([['gadget.grade', 'A', 'B']]);
    expect(await run({ makers: { town: 'York' } })).toEqual([['gadget.maker.town', 'Leeds', 'York']]);
  });

  test('of a list that lost its second page is no change', async () => {
    const { run, warnings } = await watching(LIST, { template: "next: { url: '{{ reply[0].more }}' }" });
    const first = [kettle({ more: '/second' })];
    await run({ a: first, second: named('Toaster') });
    expect(await run({ second: 400 })).toEqual([]);
    expect(warnings).toEqual([expect.stringContaining('only a part of the answer')]);
    expect(await run({ second: named('Toaster', 'Iron') })).toEqual([['gadgets.items.2', null, item('Iron')]]);
  });
});

describe('several sources', () => {
  const sites = ['a', 'b'];

  test('a source that is down does not take its values with it', async () => {
    const { run } = await watching(query('price { amount } grade weight'), { sites });
    const [a, b] = [kettle({ grade: 'A', weight: '2 kg' }), kettle({ price: '$6', weight: '2.4 kg' })];
    await run({ a, b });
    for (const replies of [{ a: 400 }, { a }, { b: 400 }, { b }]) expect(await run(replies)).toEqual([]);
  });

  test('a source that is down does not hide a change that another one shows', async () => {
    const { run } = await watching(PRICE, { sites });
    await run({ a: kettle(), b: kettle() });
    expect(await run({ a: 400, b: kettle({ price: '$4' }) })).toEqual([['gadget.price.amount', 5, 4]]);
    expect(await run({ a: kettle({ price: '$4' }) })).toEqual([]);
  });

  test('what a source brings when it answers for the first time is a baseline', async () => {
    const { run } = await watching(query('price { amount } grade'), { sites });
    await run({ a: 400, b: kettle({ price: '$6' }) });
    expect(await run({ a: kettle({ grade: 'A' }) })).toEqual([]);
    expect(await run({ a: kettle({ grade: 'B' }) })).toEqual([['gadget.grade', 'A', 'B']]);
  });

  test('an old disagreement that comes to the top is no change', async () => {
    const { run } = await watching(PRICE, { sites });
    await run({ a: kettle(), b: kettle({ price: '$6' }) });
    expect(await run({ a: kettle({ price: 'call us' }) })).toEqual([]);
    expect(await run({ a: kettle({ price: '$6' }) })).toEqual([['gadget.price.amount', 5, 6]]);
  });

  test('a source is remembered as disagreeing while it, or the other, is down', async () => {
    const { run } = await watching(PRICE, { sites });
    const [a, b] = [kettle(), kettle({ price: '$6' })];
    for (const replies of [{ a: 400, b }, { a, b: 400 }, { a, b }, { a: 400 }, { a }])
      expect(await run(replies)).toEqual([]);
  });
});

describe('lists', () => {
  test('items are known by their identity, in any order', async () => {
    const { run } = await watching(LIST);
    await run({ a: named('Kettle', 'Iron', 'Toaster') });
    expect(await run({ a: named('Toaster', 'KETTLE', 'Iron') })).toEqual([]);
    expect(await run({ a: [...named('Mixer', 'Toaster'), kettle({ price: '$4' })] })).toEqual([
      ['gadgets.items.2', item('Iron'), null],
      ['gadgets.items.0', null, item('Mixer')],
      ['gadgets.items.2.price.amount', 5, 4],
    ]);
  });

  test('an identity serves when it is not selected', async () => {
    const { run } = await watching(query('offers { stock }'));
    const offers = (...pairs) => kettle({ offers: pairs.map(([seller, stock]) => ({ seller, stock })) });
    await run({ a: offers(['Al', 1], ['Bo', 2]) });
    expect(await run({ a: offers(['Bo', 1], ['Al', 1]) })).toEqual([['gadget.offers.0.stock', 2, 1]]);
  });

  test('items with no identity are known by what they say', async () => {
    const { run } = await watching(query('notes { author stars words }'));
    const [al, bo, cy] = ['Al', 'Bo', 'Cy'].map((author, stars) => ({ author, stars, words: `${author} likes it` }));
    await run({ a: kettle({ notes: [al, bo] }) });
    expect(await run({ a: kettle({ notes: [bo, al] }) })).toEqual([]);
    expect(await run({ a: kettle({ notes: [cy, { ...al, stars: 5 }, bo] }) })).toEqual([
      ['gadget.notes.0', null, cy],
      ['gadget.notes.1.stars', 0, 5],
    ]);
  });

  test('a list that is truly empty is a change', async () => {
    const { run } = await watching(LIST);
    await run({ a: named('Iron') });
    expect(await run({ a: 400 })).toEqual([]);
    expect(await run({ a: [] })).toEqual([['gadgets.items.0', item('Iron'), null]]);
    expect(await run({ a: named('Iron') })).toEqual([['gadgets.items.0', null, item('Iron')]]);
  });

  test('items that only move across the end of "first" are no change', async () => {
    const { run } = await watching(LIST.replace('gadgets', 'gadgets(first: 2)'));
    await run({ a: named('Iron', 'Kettle', 'Toaster', 'Whisk') });
    expect(await run({ a: named('Mixer', 'Iron', 'Kettle', 'Toaster', 'Whisk') })).toEqual([
      ['gadgets.items.0', null, item('Mixer')],
    ]);
    expect(await run({ a: named('Kettle', 'Iron', 'Mixer', 'Toaster', 'Whisk') })).toEqual([]);
    expect(await run({ a: named('Kettle', 'Toaster', 'Whisk') })).toEqual([]);
  });
});

test.each([
  ['changes', ['A', 'B']],
  ['all', ['A', 'A', 'B', 'B']],
  ['latest', ['B']],
])('keep: %s keeps %j, and nothing of a failed run', async (keep, grades) => {
  const { run, history } = await watching(query('grade', `keep: ${keep}`));
  for (const grade of ['A', 'A', 'B', 'B']) await run({ a: kettle({ grade }) });
  await run({ a: 400 });
  expect((await history()).map(({ gadget }) => gadget.grade)).toEqual(grades);
});
