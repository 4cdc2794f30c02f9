import { expect, test } from 'vitest';
import { runCli } from '../support/cli.js';
import { folderWith } from '../support/folder.js';
import { kettle, query, watching } from './support.js';

const list = (selection: string, args = '') => `query: '{ gadgets${args} { items { ${selection} } } }'`;
const priced = (prices) => Object.entries(prices).map(([name, price]) => ({ name, price: `$${price}` }));

test('a change names its item by key, selected or not, in webhooks and subscriptions', async () => {
  const { run, events, semole } = await watching(`${list('price { amount }')}\nnotify: { webhook: HOOK_URL }`);
  await run({ a: priced({ Kettle: 5, Pan: 6 }) });
  await run({ a: priced({ Jug: 7, Kettle: 4 }) });
  expect(events()[0].changes).toEqual([
    { path: 'gadgets.items.1', old: { price: { amount: 6 } }, new: null, key: { name: 'Pan' } },
    { path: 'gadgets.items.0', old: null, new: { price: { amount: 7 } }, key: { name: 'Jug' } },
    { path: 'gadgets.items.1.price.amount', old: 5, new: 4, key: { name: 'Kettle' } },
  ]);
  const subscription = encodeURIComponent('subscription { changes(after: "0-0") { key } }');
  const response = await semole.fetch(`http://localhost/graphql?query=${subscription}`, {
    headers: { accept: 'text/event-stream' },
  });
  let text = '';
  for await (const chunk of response.body) {
    text += Buffer.from(chunk);
    if (text.includes('changes')) break;
  }
  expect(text).toContain('{"changes":{"key":{"name":"Pan"}}}');
});

test("an item inside another has both keys, and one with no identity its holder's", async () => {
  const { run, events } = await watching(
    `${list('offers { stock } notes { author stars }')}\nnotify: { webhook: HOOK_URL }`,
  );
  const gadget = (n) => [kettle({ offers: [{ seller: 'Ann', stock: n }], notes: [{ author: 'Bo', stars: n }] })];
  await run({ a: gadget(1) });
  await run({ a: gadget(2) });
  expect(events()[0].changes.map(({ key }) => key)).toEqual([
    { name: 'Kettle', 'offers.seller': 'Ann' },
    { name: 'Kettle' },
  ]);
});

test('a filtered and sorted list is compared by the items that it gives', async () => {
  const args = '(filter: { price: { amount: { lt: 10 } } }, orderBy: { price: { amount: ASC } })';
  const { run } = await watching(list('name', args));
  await run({ a: priced({ Pan: 20, Jug: 8, Kettle: 5 }) });
  expect(await run({ a: priced({ Pan: 9, Jug: 3, Kettle: 5 }) })).toEqual([['gadgets.items.2', null, { name: 'Pan' }]]);
});

test("_bySite changes with a site's own value, and not when a site is down", async () => {
  const watch = `${query('_bySite { site record { price { amount } } }')}notify: { webhook: HOOK_URL }`;
  const { run, events } = await watching(watch, { sites: ['a', 'b'] });
  await run({ a: kettle(), b: kettle({ price: '$7' }) });
  expect(await run({ a: 400 })).toEqual([]);
  await run({ a: kettle(), b: kettle({ price: '$6' }) });
  expect(events().flatMap(({ changes }) => changes)).toEqual([
    { path: 'gadget._bySite.1.record.price.amount', old: 7, new: 6, key: { _site: 'b' } },
  ]);
});

test('the least price changes when the cheapest shop stops selling, and not when it is down', async () => {
  const type =
    'type: Gadget\nqueries: { gadget: { args: { id: Text! } } }\nfields: { price: { is: Money, merge: least } }';
  const { run } = await watching(query('price { amount }'), {
    sites: ['a', 'b'],
    files: { 'schema/gadget.yaml': type },
  });
  await run({ a: { price: '$9' }, b: { price: '$7' } });
  expect(await run({ b: 400 })).toEqual([]);
  expect(await run({ b: 404 })).toEqual([['gadget.price.amount', 7, 9]]);
});

test('history --items gives a row for each item of each answer', async () => {
  const store = `${folderWith()}/store.db`;
  const { run, dir } = await watching(list('name price { amount }'), { store });
  await run({ a: priced({ Kettle: 5, Pan: 6 }) });
  await run({ a: priced({ Kettle: 4 }) });
  const { stdout } = await runCli(['history', 'w', '--items', '--format', 'csv', '--store', store], { cwd: dir });
  expect(stdout.trim().split('\n')).toEqual([
    'watch,at,list,name,price.amount',
    'w,2026-03-02T19:00:00.000Z,gadgets.items,Kettle,5',
    'w,2026-03-02T19:00:00.000Z,gadgets.items,Pan,6',
    'w,2026-03-03T02:00:00.000Z,gadgets.items,Kettle,4',
  ]);
});
