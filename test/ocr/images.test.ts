import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loopbackSite, reply } from '../support/loopback-site.js';
import { semoleWith } from '../support/semole.js';

const [PHONE, TABLE] = ['phone', 'table'].map((name) => readFileSync(new URL(`images/${name}.png`, import.meta.url)));
const png = (bytes) => reply(200, bytes, { 'content-type': 'image/png' });
const TYPE = `type: Harbour
queries: { harbour: {} }
fields: { phone: Phone, berths: Int, harbourMaster: Text }
`;

test('text in images is read like any other, and an image that is hidden, private, missing or damaged is passed over', async () => {
  const other = await loopbackSite({ '*': png(PHONE) });
  const site = await loopbackSite({
    '/': `<html lang=en-US><h1>Quay</h1><p>Phone: <img src=phone.png alt="our number"></p><img src=table.png>
      <img src=unseen.png hidden><img src=dot.png width=1><img src="${other.origin}/a.png"><img src=none.png><img src=cut.png>`,
    '/phone.png': png(PHONE),
    '/table.png': png(TABLE),
    '/cut.png': png(TABLE.subarray(0, 200)),
  });
  const semole = await semoleWith({
    'schema/harbour.yaml': TYPE,
    'site-templates/harbour/quay.yaml': `type: Harbour\nimages: true\nurl: ${site.origin}/`,
  });
  const { data } = await semole.query('{ harbour(timeout: 50) { phone berths harbourMaster } }');
  expect(data.harbour).toEqual({ phone: '+16175550142', berths: 42, harbourMaster: 'Ann Reed' });
  expect(site.paths.toSorted()).toEqual(['/', '/cut.png', '/none.png', '/phone.png', '/table.png']);
  expect(other.all).toEqual([]);
});

test('extract reads an image that a page carries, or that is the page, and only when asked to', async () => {
  const semole = await semoleWith({ 'schema/harbour.yaml': TYPE });
  const berths = async (page, site) => (await semole.extract('Harbour', page, { site })).data?.berths;
  const page = `<img src="data:image/png;base64,${TABLE.toString('base64')}">`;
  expect([await berths(page, { images: true }), await berths(TABLE, { images: true }), await berths(page, {})]).toEqual(
    [42, 42, undefined],
  );
});
