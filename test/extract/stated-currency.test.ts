import { expect, it } from 'vitest';
import { semoleWith } from '../support/semole.js';

const TYPE = { type: 'Item', fields: { name: { is: 'Text', heading: true }, price: 'Money' } };
const offer = (currency) => `{ "@type": "Offer", "price": "12.50", "priceCurrency": "${currency}" }`;
const jsonLd = (...currencies) =>
  `<script type="application/ld+json">{ "@type": "Product", "offers": [${currencies.map(offer)}] }</script>`;
const page = (stated, price = '$12.50') =>
  `<html lang="en"><head>${stated}</head><body><h1>Kettle</h1><p class="price">Price: ${price}</p>`;

it('reads a sign that several currencies share as the one that the page states', async () => {
  const semole = await semoleWith();
  const site = await semole.learn(TYPE, [{ page: page(''), values: { name: 'Kettle', price: '$12.50' } }]);
  for (const [stated, price, currency] of [
    [jsonLd('CAD'), '$12.50', 'CAD'],
    [jsonLd('NOK'), '12.50 kr', 'NOK'],
    ['<meta property="og:price:currency" content="AUD">', '$12.50', 'AUD'],
    ['<meta itemprop="priceCurrency" content="NZD">', '$12.50', 'NZD'],
    [jsonLd('CAD'), 'US$12.50', 'USD'],
    ['<meta property="og:price:currency" content="EUR">', '$12.50', 'USD'],
    [jsonLd('CAD', 'AUD'), '$12.50', 'USD'],
  ]) {
    for (const options of [{}, { site }]) {
      const { data } = await semole.extract(TYPE, page(stated, price), options);
      expect({ stated, ...data.price }).toEqual({ stated, amount: 12.5, currency });
    }
  }
});
