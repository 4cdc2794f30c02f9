import { expect, test } from 'vitest';
import { watching } from './support.js';

const LIST = `query: '{ gadgets { items { name price { amount } } } }'`;
const csv = (...rows: string[]) => ({ csv: ['NAME,PRICE', ...rows].join('\n') });

test("a table's faults are no change, and the next true change is told against the last good value", async () => {
  const { run } = await watching(LIST);
  await run({ a: csv('Kettle,5', 'Pot,6', 'Total,11') });
  for (const a of [
    csv('Kettle,#DIV/0!', 'Pot,see note 3', 'Total,Err:502'),
    csv('#REF!,5', 'Pot,6'),
    { csv: 'Error: database connection failed' },
  ]) {
    expect(await run({ a })).toEqual([]);
  }
  expect(await run({ a: csv('Kettle,4', 'Pot,6', 'Total,10') })).toEqual([['gadgets.items.0.price.amount', 5, 4]]);
  expect(await run({ a: csv() })).toHaveLength(2);
});

const LINKED = {
  'schema/gadget.yaml': `
type: Gadget
queries: { gadgets: { args: { id: Text }, list: true } }
identity: [[link]]
fields: { link: Url, photo: Image, stock: Int }`,
};

test.each([
  '/item/ID;jsessionid=TOKEN.node1',
  '/item?PHPSESSID=TOKEN&id=ID',
  '/item?id=ID&sid=TOKEN#top',
  '/item?id=ID&CFID=TOKEN&cftoken=TOKEN',
  '/(S(TOKEN))/item/ID',
])('the session in %s is no change', async (address) => {
  const { run } = await watching(`query: '{ gadgets { items { link photo { url } stock } } }'`, { files: LINKED });
  const items = (token: string, stocks: number[]) =>
    stocks.map((stock, id) => {
      const link = address.replaceAll('TOKEN', token.repeat(16)).replace(/(?<![A-Z])ID/, String(id));
      return { link, photo: link, stock };
    });
  await run({ a: items('a1', [1, 1]) });
  expect(await run({ a: items('b2', [1, 1]) })).toEqual([]);
  expect(await run({ a: items('c3', [1, 2]) })).toEqual([['gadgets.items.1.stock', 1, 2]]);
});

test('a parameter that names a thing is no session', async () => {
  const { run } = await watching(`query: '{ gadgets { items { link } } }'`, { files: LINKED });
  await run({ a: [{ link: '/talk?session_id=12' }] });
  expect(await run({ a: [{ link: '/talk?session_id=13' }] })).toHaveLength(2);
});
