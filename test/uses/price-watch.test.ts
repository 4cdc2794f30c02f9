import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.js';
import { folderWith } from '../support/folder.js';
import { loopbackSite, reply } from '../support/loopback-site.js';
import { sitePage } from './chrome.js';

const WATCH = `query: 'query($productUrl: Url!) { read(url: $productUrl, timeout: 60) { product { name price { amount } } } }'
each: products.csv
when: new.read.product.price.amount < old.read.product.price.amount
secrets: [HOOK]
notify: [{ webhook: '{{ secrets.HOOK }}' }]`;

test("a spreadsheet's addresses are watched: a drop is sent, a dead one is named, and history is CSV", async () => {
  const prices = { kettle: 25, stool: 40, lamp: 60 };
  const product = ({ path }) => {
    const name = path.slice(1);
    if (!prices[name]) return reply(404);
    return sitePage(
      name,
      `<div>Free delivery over £50 · Basket: £0.00</div><main><h1>${name}</h1>
      <div><s>£99.00</s> <span style="font-size: 24px">£${prices[name]}.00</span></div><p>or 3 payments of £9.00</p>
      <button>Add to basket</button><h2>Customers also bought</h2><a href="/towel">Towel</a> <span class="price">£4.99</span></main>`,
    );
  };
  const shop = await loopbackSite({ '*': product });
  const receiver = await loopbackSite({ '/': reply(204) });
  const rows = ['kettle', 'stool', 'lamp', 'lmap'].map((name) => `${name};${shop.origin}/${name} ;"gift; maybe"\r\n`);
  const cwd = folderWith({
    'watches/prices.yaml': WATCH,
    'watches/products.csv': `\ufeffItem;Product URL;Notes\r\n${rows.join('')};;\r\n`,
  });
  const watch = () => runCli(['watch', '--once', '--allow-private'], { cwd, env: { HOOK: receiver.origin } });

  const first = await watch();
  expect(first).toMatchObject({ status: 0, stdout: '' });
  expect(first.stderr.match(/\w+"} found nothing/g)).toEqual(['lmap"} found nothing']);

  Object.assign(prices, { kettle: 19, stool: 45 });
  expect((await watch()).stderr).not.toContain('found nothing');
  expect(receiver.hits.map(({ body }) => JSON.parse(body).changes)).toEqual([
    [{ path: 'read.product.price.amount', old: 25, new: 19 }],
  ]);

  const { stdout } = await runCli(['history', 'prices', '--format', 'csv'], { cwd });
  const kettle = parse(stdout, { columns: true, bom: true }).filter((row) => row['read.product.name'] === 'kettle');
  expect(kettle.map((row) => row['read.product.price.amount'])).toEqual(['25', '19']);
}, 120_000);
