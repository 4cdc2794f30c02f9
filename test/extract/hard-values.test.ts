import { describe, expect, it } from 'vitest';
import { readPage } from '../support/read-page.js';
import { NOW } from '../values/read.js';
import { printed, WORLD } from '../values/world.js';

function readHtml(fields, body, options = {}) {
  const { lang, ...rest } = { lang: 'en-US', url: 'https://site.example/', now: NOW, ...options };
  const read = readPage(fields, `<!doctype html><html lang="${lang ?? ''}"><body>${body}`, rest);
  return { ...read, all: read.readings.map(({ data }) => data) };
}

const one = (is, text, lang = 'en-US', more = {}) =>
  readHtml({ it: { is, label: 'Total', ...more } }, `<p><b>Total:</b> ${text}</p>`, { lang });

describe('values from around the world', () => {
  it.each(Object.entries(WORLD))('reads %s beside a label', (_, [is, rows]) => {
    const read = rows.map(([lang, text]) => [lang, text, printed(one(is, text, lang).data?.it)]);
    expect(read).toEqual(rows);
  });
});

describe('a figure with an unread word or sign against it', () => {
  it.each([
    ['Money', '$7 zillion'],
    ['Money', '€2,5 milioi'],
    ['Money', '7 milioi €'],
    ['Money', '$12.5Q'],
    ['Money', '¥300多'],
    ['Number', '<5'],
    ['Number', '▼1.2'],
    ['Number', '3.4xyz'],
    ['Int', '500+'],
    ['Int', '850-'],
    ['Length', '5 furlongs'],
    ['Mass', '≥ 5 kg'],
  ])('is not given with confidence as %s: %s', (is, text) => {
    expect(one(is, text).evidence.it.confidence ?? 0).toBeLessThan(0.5);
  });

  it.each([
    ['Money', '$7 each'],
    ['Money', '$7.00*'],
    ['Money', '$10 – $20'],
    ['Int', '3rd'],
    ['Int', '12 rooms'],
    ['Int', '4人分'],
    ['Int', '4-6'],
    ['Mass', '5 kg net'],
  ])('leaves %s %s alone', (is, text) => {
    expect(one(is, text).evidence.it.confidence).toBeGreaterThan(0.5);
  });

  it("is sure again where the field's match says what to leave", () => {
    expect(one('Int', '500+', 'en', { match: '(?<value>\\d+)\\+' }).evidence.it.confidence).toBeGreaterThan(0.5);
  });
});

describe('dashes', () => {
  const statement = (cells) =>
    `<table><tr><th>Date<th>Details<th>Amount${cells.map((cell, at) => `<tr><td>2026-02-0${at + 1}<td>${['Rent', 'Wages', 'Baker'][at]}<td>${cell}`).join('')}</table>`;

  it.each([
    ['de', ['850,00-', '2.400,00+', '4,80-']],
    ['pt-BR', ['- R$ 850,00', 'R$ 2.400,00', '- R$ 4,80']],
    ['en', ['–$850.00', '$2,400.00', '–$4.80']],
    ['nl', ['€ 850,00-', '€ 2.400,00', '€ 4,80-']],
  ])('keeps the debits of a statement in %s', (lang, cells) => {
    const { all } = readHtml({ date: 'Date', amount: 'Money' }, statement(cells), { lang, list: true });
    expect(all.map(({ amount }) => amount.amount)).toEqual([-850, 2400, -4.8]);
  });

  it('takes no separator for a minus', () => {
    const items = ['Kettle', 'Toaster', 'Blender'].map(
      (name, at) => `<li><a href="/${at}">${name}</a><span> - $4${at}.00</span>`,
    );
    const { all } = readHtml({ name: { is: 'Text', heading: true }, price: 'Money' }, `<ul>${items.join('')}</ul>`, {
      list: true,
    });
    expect(all.map(({ price }) => price.amount)).toEqual([40, 41, 42]);
    for (const line of ['<h1>Kettle</h1><p class=price>- $45.00', 'Price - $45', 'Price:- $45', 'Price — $45'])
      expect(readHtml({ price: 'Money' }, `<p>${line}`).data.price.amount).toBe(45);
  });
});

it('keeps a former price for the field that asks for it', () => {
  const { data } = readHtml(
    { price: { is: 'Money', label: 'Now' }, oldPrice: { is: 'Money', label: 'Was' } },
    '<p>Was $90, now $65',
  );
  expect([data.price.amount, data.oldPrice.amount]).toEqual([65, 90]);
});

it.each([undefined, 'en'])('lets a page in %s settle its thousands by its longer figures', (lang) => {
  const rows = ['1.240.500', '612.750', '1.200.000'].map(
    (figure, at) => `<tr><td>${['Ashby', 'Brill', 'Colne'][at]}<td>${figure}`,
  );
  const { all } = readHtml(
    { town: 'Text', people: 'Number' },
    `<table><tr><th>Town<th>People${rows.join('')}</table>`,
    { lang, list: true },
  );
  expect(all.map(({ people }) => people)).toEqual([1240500, 612750, 1200000]);
});

it.each([
  ['C++', 'C#'],
  ['C', 'C++'],
  ['A+', 'A-'],
  ['Change', 'Change %'],
  ['Price ($)', 'Price (€)'],
  ['# Sold', '% Sold'],
  ['Grade A', 'Grade A+'],
])('tells the labels %s and %s apart', (first, second) => {
  const fields = { a: { is: 'Int', label: first }, b: { is: 'Int', label: second } };
  for (const body of [
    `<table><tr><th>${first}<td>12<tr><th>${second}<td>7</table>`,
    `<p>${second}: 7</p><p>${first}: 12</p>`,
  ])
    expect(readHtml(fields, body).data).toEqual({ a: 12, b: 7 });
});

describe('embedded offers', () => {
  const fields = {
    name: { is: 'Text', heading: true },
    price: { is: 'Money', schemaOrg: ['offers', 'hasVariant.offers'] },
  };
  const priceOf = (thing, url = 'https://site.example/print') => {
    const script = `<script type="application/ld+json">${JSON.stringify({ '@type': 'Product', name: 'Linen Print', ...thing })}</script>`;
    return readHtml(fields, `${script}<h1>Linen Print</h1>`, { url, keys: { schemaOrg: 'Product' } }).data.price
      ?.amount;
  };
  const offer = (price, url?) => ({ '@type': 'Offer', price, priceCurrency: 'USD', url });

  it.each(['https://schema.org/ListPrice', 'StrikethroughPrice', 'http://schema.org/MSRP'])(
    'passes over a %s',
    (priceType) => {
      const priceSpecification = [
        { priceType, price: '40.00', priceCurrency: 'USD' },
        { price: '31.00', priceCurrency: 'USD' },
      ];
      expect(priceOf({ offers: { '@type': 'Offer', priceSpecification } })).toBe(31);
    },
  );

  it.each([
    ['?size=s', '?size=l', '?size=l&utm_source=mail'],
    ['?c=red&s=1', '?c=red&s=2', '?s=2&c=red'],
    ['/small', '/large', '/large'],
    ['#small', '#large', '#large'],
  ])('takes the variant that the address names, of %s and %s', (small, large, here) => {
    const offers = [offer('9.00', `/print${small}`), offer('13.00', `/print${large}`)];
    const url = `https://site.example/print${here}`;
    expect(priceOf({ offers }, url)).toBe(13);
    expect(priceOf({ hasVariant: offers.map((each) => ({ '@type': 'Product', offers: each })) }, url)).toBe(13);
  });
});

it.each([
  '<img src="/img/blank.gif" data-srcset="/p/42.jpg 1x, /p/42@2.jpg 2x">',
  '<img src="/img/spacer.gif"> <noscript><img alt="" src="/p/42.jpg"></noscript>',
  '<noscript><img src=/p/42.jpg></noscript><img class="lazyload">',
  '<img src="data:image/gif;base64,R0lGODlhAQABAAAAACw=" srcset="/p/42.jpg 400w">',
  '<img src="/loading.svg" data-lazy="/p/42.jpg">',
  '<picture><source data-srcset="/p/42.jpg"><img src="/1x1.png"></picture>',
])('finds the picture behind the placeholder of %s', (markup) => {
  expect(one('Image', markup).data.it.url).toBe('https://site.example/p/42.jpg');
});
