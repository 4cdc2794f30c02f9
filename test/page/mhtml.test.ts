import { chromium } from 'playwright-core';
import { expect, test } from 'vitest';
import { asMarkup, parsePage } from '../../src/page/index.js';
import { findChromium } from '../../src/web/browser/chromium.js';
import { describeWithBrowser } from '../support/browser.js';
import { loopbackSite, reply } from '../support/loopback-site.js';
import { semoleWith } from '../support/semole.js';

const part = (type, address, content, encoding = 'quoted-printable') =>
  `--cut\r\nContent-Type: ${type}\r\nContent-Transfer-Encoding: ${encoding}\r\nContent-Location: ${address}\r\n\r\n${content}\r\n`;
const saved = (...parts) =>
  `From: <Saved>\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\tboundary="cut"\r\n\r\n${parts.join('')}--cut--\r\n`;
const HOME = 'https://shop.example/kettle';
const html = (content, address = HOME) => part('text/html', address, content, '8bit');
const see = async (body, about = {}) => parsePage(await asMarkup({ body, ...about }));
const texts = async (body) => (await see(body)).boxes.map(({ text }) => text);

test.each([
  ['quoted-printable', part('text/html', HOME, '<p class=3Da>=E2=82=AC1,2=\r\n34.50')],
  ['base64', part('text/html', HOME, Buffer.from('<p>€1,234.50').toString('base64'), 'base64')],
  ["the part's charset", part('text/html; charset="iso-8859-15"', HOME, '<p>=A41,234.50')],
  ["the page's charset", part('text/html', HOME, '<meta charset=3Dwindows-1252><p>=801,234.50')],
  ['UTF-16', part('text/html', HOME, Buffer.from('\ufeff<p>€1,234.50', 'utf16le').toString('base64'), 'base64')],
])('a page is decoded from %s', async (_, page) => {
  expect(await texts(saved(page))).toEqual(['€1,234.50']);
});

test.each([
  ['bare line feeds', (file) => file.replaceAll('\r', '')],
  ['a byte-order mark', (file) => Buffer.from(`\ufeff${file}`)],
  ['blank lines first', (file) => `\r\n\r\n${file}`],
  ['no end', (file) => file.replace('--cut--', '')],
])('a file with %s reads the same', async (_, change) => {
  expect(await texts(change(saved(part('text/html', HOME, '<p>=E2=82=AC5'))))).toEqual(['€5']);
});

test("its own address is the default, and gives way to the caller's unless that is the file's", async () => {
  const urlWith = async (url?) => (await see(saved(html('<p>a')), { url })).url;
  expect([await urlWith(), await urlWith('https://a.example/'), await urlWith('https://a.example/k.mhtml')]).toEqual([
    HOME,
    'https://a.example/',
    HOME,
  ]);
});

test('its sheets apply, with what they import, and stay sheets', async () => {
  const file = saved(
    html('<link rel=stylesheet href=s/a.css><link rel=stylesheet media=print href=p.css><p class=a>a<p class=b>b<p>c'),
    part('text/css', 'https://shop.example/s/a.css', '@import "b.css"; .a{display:none} /* </style><p>d */'),
    part('text/css', 'https://shop.example/s/b.css', '@import url(a.css); .b{display:none}'),
    part('text/css', 'https://shop.example/p.css', 'p{display:none}'),
  );
  expect(await texts(file)).toEqual(['c']);
});

test("frames of the page's origin are read in place, once, and keep their sheets and titles to themselves", async () => {
  const page = await see(
    saved(
      html('<p>a</p><iframe src=in></iframe><iframe src=https://ads.example/></iframe><p>d'),
      html(
        '<title>In</title><style>p{display:none}</style><div>b</div><iframe src=in></iframe>',
        'https://shop.example/in',
      ),
      html('<div>c', 'https://ads.example/'),
    ),
  );
  expect([page.title, ...page.boxes.map(({ text }) => text)]).toEqual(['', 'a', 'b', 'd']);
  const frames = [html('<p>a', 'https://shop.example/a'), html('<p>b', 'https://shop.example/b')];
  expect(await texts(saved(html('<frameset><frame src=a><frame src=b></frameset>'), ...frames))).toEqual(['a', 'b']);
});

test('an email is read by its HTML, or else its text', async () => {
  const plain = part('text/plain', '', 'Total: =C2=A35');
  expect([await texts(saved(plain, html('<p>b'))), await texts(saved(plain))]).toEqual([['b'], ['Total: £5']]);
});

test('a file with no page, or with broken headers, says so', async () => {
  await expect(see(saved(html('<p>a')).replace('Content-Type', 'oops\r\n\r\n$&'))).rejects.toThrow(
    /headers are broken/,
  );
  await expect(see(saved(part('image/png', HOME, 'AAAA', 'base64')))).rejects.toThrow(/MHTML file .* no page in it/);
});

describeWithBrowser('a page that Chromium saved', () => {
  test('gives its values, with its sheet, frame and shadow tree', async () => {
    const site = await loopbackSite({
      '/kettle': `<html lang=en><link rel=stylesheet href=a.css><h1>Kettle</h1><p class=gone>Price: €9.00<p>Price: €1,234.50
        <p><a href=/maker>Maker</a></p><iframe src=/more></iframe>
        <div><template shadowrootmode=open><p>Colour: Grün</p></template></div>`,
      '/a.css': reply(200, '.gone{display:none}', { 'content-type': 'text/css' }),
      '/more': '<p>Warranty: Two years',
    });
    const browser = await chromium.launch({ executablePath: findChromium() });
    const tab = await browser.newPage();
    await tab.goto(`${site.origin}/kettle`);
    const { data: file } = await (await tab.context().newCDPSession(tab)).send('Page.captureSnapshot');
    await browser.close();

    expect(file).toContain('=E2=82=AC');
    const fields = { price: 'Money', colour: 'Text', warranty: 'Text', maker: 'Url' };
    const { data } = await (await semoleWith()).extract({ type: 'Item', fields }, Buffer.from(file));
    expect(data).toEqual({
      price: { amount: 1234.5, currency: 'EUR' },
      colour: 'Grün',
      warranty: 'Two years',
      maker: `${site.origin}/maker`,
    });
  });
});
