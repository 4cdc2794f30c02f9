import { describe, expect, it } from 'vitest';
import { find, from } from './read.js';
import { printed, WORLD } from './world.js';

describe.each(Object.entries(WORLD))('%s', (_, [type, rows]) => {
  it.each(rows)('%s: %s is %s', (locale, text, value) => {
    expect(printed(from(type, text, { locale }))).toBe(value);
  });
});

const LOCALES =
  `ar bg bn ca cs da de el en-GB en-IN es et fa fi fr he hi hr hu id it ja ko lt lv ms nb nl pl pt pt-PT ro ru sk
  sl sr sv ta th tr uk ur vi zh zh-TW`.split(/\s+/);
/** As a page's text reaches a value type. */
const shown = (text) => text.replace(/[\u200e\u200f\u061c]/g, '').replace(/\s/g, ' ');

describe.each(LOCALES)('what Intl prints in %s', (locale) => {
  const read = (type, text) => [text, printed(from(type, shown(text), { locale }))];
  const readsAs = (type, value, texts) =>
    expect(texts.map((text) => read(type, text))).toEqual(texts.map((text) => [text, value]));

  it('is read as the number that was shortened', () => {
    const format = new Intl.NumberFormat(locale, { notation: 'compact', compactDisplay: 'long' });
    for (const number of [45_000, 2_500_000, 7_000_000_000]) readsAs('Number', String(number), [format.format(number)]);
  });

  it('is read as the negative amount', () => {
    readsAs('Money', '-1204.5 EUR', [
      new Intl.NumberFormat(locale, { style: 'currency', currency: 'EUR' }).format(-1204.5),
    ]);
  });

  it('is read as the time of day', () => {
    for (const time of ['09:30', '15:30', '19:30', '23:30']) {
      const options = { hour: 'numeric', minute: '2-digit', hour12: true, timeZone: 'UTC' } as const;
      const formats = [options, { ...options, dayPeriod: 'long' } as const].map(
        (each) => new Intl.DateTimeFormat(locale, each),
      );
      readsAs(
        'Moment',
        time,
        formats.map((format) => format.format(Date.parse(`2025-06-03T${time}Z`))),
      );
    }
  });

  it('is read as the day, or the first of the days', () => {
    const [first, last] = [Date.UTC(2024, 9, 13), Date.UTC(2024, 9, 17)];
    const formats = (['medium', 'long'] as const).map(
      (dateStyle) => new Intl.DateTimeFormat(locale, { dateStyle, timeZone: 'UTC' }),
    );
    readsAs(
      'Date',
      '2024-10-13',
      formats.flatMap((format) => [format.format(first), format.formatRange(first, last)]),
    );
  });

  it('is read as four days ago', () => {
    readsAs(
      'Date',
      '2026-02-25',
      (['long', 'short'] as const).map((style) => new Intl.RelativeTimeFormat(locale, { style }).format(-4, 'day')),
    );
  });
});

it('gives both ends of a range their year, and their half of the day', () => {
  const values = (type, text, locale) => find(type, text, { locale }).map(({ value }) => printed(value));
  expect(values('Date', '28 Dec 2023 – 3 Jan', 'en-GB')).toEqual(['2023-12-28', '2024-01-03']);
  expect(values('Moment', '下午2:00-4:30', 'zh')).toEqual(['14:00', '16:30']);
});

it('reads no length in an area, and no minus in a bullet or a range', () => {
  expect(find('Length', '85 m2').filter(({ fit }) => fit > 0.5)).toEqual([]);
  expect(from('Number', '- 2 eggs')).toBe(2);
  expect(find('Money', '$10.00-$20.00').map(({ value }) => value.amount)).toEqual([10, 20]);
  expect(find('Money', '10,00 €-20,00 €', { locale: 'de' }).map(({ value }) => value.amount)).toEqual([10, 20]);
});

it('restores the zeros that a bar code lost as a number', () => {
  expect(from('Gtin', 36000291452)).toBe('0036000291452');
});
