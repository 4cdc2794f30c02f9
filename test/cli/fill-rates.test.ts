import { expect, it } from 'vitest';
import { FillRates } from '../../src/support/fill-rates.js';

function ratesOf(fields: string[], count: number, record: (at: number) => object): FillRates {
  const rates = new FillRates(fields);
  for (let at = 0; at < count; at++) rates.add(record(at));
  return rates;
}

it('counts nulls, empty lists and missing records as unfilled, but not zero or false', () => {
  const rates = ratesOf(['count', 'tags', 'seller.name', 'constructor'], 3, (at) => ({
    count: [0, false, null][at],
    tags: at === 0 ? ['new'] : [],
    seller: at === 1 ? { name: 'Ann' } : null,
  }));
  expect(rates.lines()).toEqual([
    'count         67%  2 of 3',
    'tags          33%  1 of 3',
    'seller.name   33%  1 of 3',
    'constructor    0%  0 of 3',
  ]);
});

it('finds a value that nearly all records have, though many others came first', () => {
  const rates = ratesOf(['author', 'title'], 2000, (at) => ({ author: at < 100 ? `No. ${at}` : 'Sign in', title: at }));
  expect(rates.rates().map(({ constant }) => constant?.value)).toEqual(['Sign in', undefined]);
  expect(rates.lines().at(-1)).toMatch(/^Warning: "author" is "Sign in" in 1\d{3} of 2000 records\./);
});

it('does not warn of a value that is only common, or of a few records', () => {
  expect(ratesOf(['stock'], 100, (at) => ({ stock: at % 5 > 0 })).lines()).toHaveLength(1);
  expect(ratesOf(['stock'], 3, () => ({ stock: true })).lines()).toHaveLength(1);
});

it('does not round one gap away', () => {
  expect(ratesOf(['id'], 1000, (at) => ({ id: at || null })).lines()).toEqual(['id   99%  999 of 1000']);
});
