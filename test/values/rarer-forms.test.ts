import { expect, test } from 'vitest';
import { read } from './read.js';

test.each([
  ['1.5e-3', 0.0015],
  ['6.02E+23', 6.02e23],
  ['1.2 × 10³', 1200],
  ['10⁶', 1e6],
  ['‑5', -5],
  ['１，２３４．５', 1234.5],
  ['1 234', 1234],
  ['1.2M views', 1.2e6],
  ['3B', 3],
  ['1万2000', 12_000],
  ['forty-two', 42],
])('the number %s is %d', (text, value) => expect(read('Number', text)).toEqual([value]));

test.each([
  ['$5.00-', -5],
  ['$12. 99', 12.99],
  ['12, 99 €', 12.99],
  ['12 € 99', 12.99],
  ['1万2千円', 12_000],
])('the amount %s is %d', (text, amount) => expect(read('Money', text)).toMatchObject([{ amount }]));

test.each([
  ['Wed Apr 9 23:00:00 2003', 'en', '2003-04-09'],
  ['28 Dec – 2 Jan 2021', 'en', '2020-12-28'],
  ['two days ago', 'en', '2026-02-27'],
  ['1 week, 2 days ago', 'en', '2026-02-20'],
  ['9. Jänner 2003', 'de', '2003-01-09'],
  ['9 באפריל 2003', 'he', '2003-04-09'],
  ['9 tháng 4, 2003', 'vi', '2003-04-09'],
  ['9 เมษายน 2546', 'th', '2003-04-09'],
  ['令和3年3月4日', 'ja', '2021-03-04'],
  ['3日前', 'ja', '2026-02-26'],
])('the date %s in %s is %s', (text, locale, date) => expect(read('Date', text, { locale })[0]).toBe(date));

test.each([
  ['7-9 pm', '19:00'],
  ['7:30 - 9:00 pm', '19:30'],
  ['11:30 - 2:00 pm', '11:30'],
])('the range %s starts at %s', (text, time) => expect(read('Moment', text)[0]).toMatchObject({ time }));

test.each([
  ['Duration', 'two and a half hours', 2.5, 'H'],
  ['Duration', 'forty-five minutes', 45, 'MIN'],
  ['Duration', 'a quarter of an hour', 15, 'MIN'],
  ['Duration', 'PT1H 30M', 90, 'MIN'],
  ['Temperature', '5 below zero', -5, null],
])('reads the %s %s', (name, text, value, unit) => expect(read(name, text)).toEqual([{ value, unit }]));
