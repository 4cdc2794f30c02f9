import { describe, expect, it } from 'vitest';
import { agree, find, from, read } from './read.js';

describe('Number', () => {
  it.each([
    ['4.125', 'en-GB', [4.125]],
    ['4.125', 'de', [4125]],
    ['4,125', 'de', [4.125]],
    ['4,125', 'en', [4125]],
    ['0.125', 'de', [0.125]],
    ['2.480,50', 'en', [2480.5]],
    ['2,480.50', 'de', [2480.5]],
    ['12,5', 'en', [12.5]],
    ['1.234.567', 'en', [1234567]],
    ['12,34,567.5', 'en-IN', [1234567.5]],
    ['1\u202f234,5', 'fr', [1234.5]],
    ['1 234', 'fr', [1234]],
    ['rooms 1 234', 'en', [1, 234]],
    ['1\u2009234', 'en', [1234]],
    ['2’450.50', 'de-CH', [2450.5]],
    ['−7,5', 'sv', [-7.5]],
    ['١٢٬٣٤٥٫٦', 'ar', [12345.6]],
    ['१२३', 'hi', [123]],
    ['１２', 'ja', [12]],
    ['− 5', 'en', [-5]],
    ['1 234.5', 'en', [1234.5]],
    ['.75', 'en', [0.75]],
    ['2½', 'en', [2.5]],
    ['1 1/4', 'en', [1.25]],
    ['3/4', 'en', [0.75]],
    ['4-6', 'en', [4, 6]],
    ['4 - 6', 'en', [4, 6]],
    ['1,2,3', 'en', [1, 2, 3]],
    ['v 1.2.3', 'en', []],
    ['1.5 million', 'en', [1500000]],
    ['1.2k', 'en', [1200]],
    ['5kg', 'en', [5]],
    ['at 10:30', 'en', []],
    ['4.125', '??', [4.125]],
  ])('reads %s in %s', (text, locale, numbers) => expect(read('Number', text, { locale })).toEqual(numbers));

  it.each([
    [5, 5],
    ['5.5', 5.5],
    ['1e3', 1000],
    [{ '@value': '7' }, 7],
    [['8'], 8],
    ['', null],
    [true, null],
    ['2026-03-01', null],
  ])('takes %j from data', (data, value) => expect(from('Number', data)).toBe(value));
});

describe('Int, Percent and Boolean', () => {
  it('never cuts a fraction down to a whole number', () => {
    expect(read('Int', '4.5 from 120 votes')).toEqual([120]);
    expect(from('Int', 4.5)).toBeNull();
  });
  it('takes a count out of words', () => expect(from('Int', ['4 portions'])).toBe(4));
  it('keeps a percentage between 0 and 100', () => {
    expect(read('Percent', '54 %, 120%, 3 mph')).toEqual([54]);
    expect(from('Percent', 140)).toBeNull();
  });
  it.each([
    ['Yes', true],
    ['nein', false],
    ['✓', true],
    ['https://schema.org/False', false],
    [0, false],
    ['No. 5', null],
    ['maybe', null],
  ])('reads the answer %j', (data, value) => expect(from('Boolean', data)).toBe(value));
});

describe('Money', () => {
  it.each([
    ['£4.125', 'en-GB', 4.125, 'GBP'],
    ['4.125 €', 'de', 4125, 'EUR'],
    [',75 €', 'de', 0.75, 'EUR'],
    ["CHF 2'450.50", 'de-CH', 2450.5, 'CHF'],
    ['-$30,000.00', 'en-US', -30000, 'USD'],
    ['3 boxes from $129', 'en-US', 129, 'USD'],
    ['2 $5', 'en-US', 5, 'USD'],
    ['$5', 'en-CA', 5, 'CAD'],
    ['$5', 'de', 5, null],
    ['$5.00 NZD', 'en-US', 5, 'NZD'],
    ['AUD $5', 'en-US', 5, 'AUD'],
    ['US $5', 'en-AU', 5, 'USD'],
    ['R$ 1.299,90', 'pt-BR', 1299.9, 'BRL'],
    ['199 kr', 'sv', 199, 'SEK'],
    ['kr. 199,-', 'da', 199, 'DKK'],
    ['199 kr', 'en', 199, null],
    ['1 299 Kč', 'en', 1299, 'CZK'],
    ['12€99', 'fr', 12.99, 'EUR'],
    ['¥1,200', 'ja', 1200, 'JPY'],
    ['Rs. 1,23,456', 'en-IN', 123456, 'INR'],
    ['$1.2M', 'en-US', 1200000, 'USD'],
    ['$80k', 'en-US', 80000, 'USD'],
    ['R 499', 'en-ZA', 499, 'ZAR'],
    ['Price$5', 'en-US', 5, 'USD'],
    ['Kettle - $5', 'en-US', 5, 'USD'],
    ['3万円', 'ja', 30000, 'JPY'],
    ['1 500 руб.', 'ru', 1500, 'RUB'],
  ])('reads %s in %s', (text, locale, amount, currency) =>
    expect(read('Money', text, { locale })).toEqual([{ amount, currency }]),
  );

  it('gives each amount of a range its own sign', () => {
    expect(read('Money', '$10-$20').map(({ amount }) => amount)).toEqual([10, 20]);
    expect(read('Money', '$50-60k')[0].amount).toBe(50000);
    expect(read('Money', '10–20 €')[0]).toEqual({ amount: 10, currency: 'EUR' });
    expect(read('Money', '10 € 20 €').map(({ amount }) => amount)).toEqual([10, 20]);
  });
  it('takes a cell of data in brackets for a negative amount, but not an aside', () => {
    const cells = ['(£1,045.00)', '(45.00)', '(45 €)', 'Delivery (£4.99)', '(was £5)'];
    expect(cells.map((cell) => from('Money', cell).amount)).toEqual([-1045, -45, -45, 4.99, 5]);
  });
  it('finds no amount in a measure or a share', () => expect(find('Money', '12 ft, 20% and 3 kg')).toEqual([]));
  it("prefers the page's country, and the field's unit, to its language", () => {
    expect(from('Money', '$5', { country: 'AU' }).currency).toBe('AUD');
    expect(from('Money', '5', { unit: 'EUR' }).currency).toBe('EUR');
  });
  it('reads an offer', () =>
    expect(from('Money', { price: '19.90', priceCurrency: 'eur' })).toEqual({ amount: 19.9, currency: 'EUR' }));
  it('agrees whatever the zeros, but not across currencies', () => {
    expect(agree('Money', '$5.00', '$5')).toBe(true);
    expect(agree('Money', '$5', '€5')).toBe(false);
    expect(agree('Money', '$5', '$5.01')).toBe(false);
  });
});

describe('Rating', () => {
  it.each([
    ['4.5/5', 4.5, 5],
    ['4.5 out of 5 stars', 4.5, 5],
    ['8,1 von 10', 8.1, 10],
    ['4 stars', 4, null],
    ['★★★★☆', 4, 5],
    ['3/4', 3, 4],
    [{ ratingValue: '9', bestRating: 10 }, 9, 10],
    [4.2, 4.2, null],
  ])('reads %j', (data, value, outOf) => expect(from('Rating', data)).toEqual({ value, outOf }));
  it('refuses a date and a score above its scale', () => {
    expect(read('Rating', '4/5/2020')).toEqual([]);
    expect(from('Rating', { value: 7, outOf: 5 })).toBeNull();
  });
  it('agrees across scales', () => expect(agree('Rating', '4.5/5', '9/10')).toBe(true));
});
