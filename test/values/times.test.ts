import { describe, expect, it } from 'vitest';
import { agree, from, read } from './read.js';

describe('Date', () => {
  it.each([
    ['2003-04-09', 'de', '2003-04-09'],
    ['09/04/2023', 'fr', '2023-04-09'],
    ['09/04/2023', 'en-US', '2023-09-04'],
    ['25/12/2023', 'en-US', '2023-12-25'],
    ['9. 4. 2023', 'cs', '2023-04-09'],
    ['6/23/98', 'en-US', '1998-06-23'],
    ['June 23rd, 2010', 'en', '2010-06-23'],
    ['Wed, 23 Jun 2010', 'en', '2010-06-23'],
    ['23-Jun-10', 'en', '2010-06-23'],
    ['Sept. 4 2010', 'en', '2010-09-04'],
    ['June 2010', 'en', '2010-06'],
    ['06/2010', 'en', '2010-06'],
    ['2010', 'en', '2010'],
    ['3. März 2021', 'de', '2021-03-03'],
    ['3. März 2021', 'en-US', '2021-03-03'],
    ['1er août 2021', 'fr', '2021-08-01'],
    ['5 de mayo de 2021', 'es', '2021-05-05'],
    ['5 stycznia 2021', 'pl', '2021-01-05'],
    ['5 марта 2021 г.', 'ru', '2021-03-05'],
    ['2021年3月5日', 'ja', '2021-03-05'],
    ['2021. március 5.', 'hu', '2021-03-05'],
    ['Gate 12 May 4, 2010', 'en', '2010-05-04'],
    ['Dec 30', 'en', '2025-12-30'],
    ['yesterday', 'en', '2026-02-28'],
    ['Just posted', 'en', '2026-03-01'],
    ['a few minutes ago', 'en', '2026-03-01'],
    ['3 days ago', 'en', '2026-02-26'],
    ['30+ days ago', 'en', '2026-01-30'],
    ['2 months ago', 'en', '2026-01'],
    ['in 2 weeks', 'en', '2026-03-15'],
    ['last Friday', 'en', '2026-02-27'],
    ['last Sunday', 'en', '2026-02-22'],
    ['this Sunday', 'en', '2026-03-01'],
    ['This Saturday', 'en', '2026-03-07'],
    ['next Monday', 'en', '2026-03-02'],
    ['NEXT SUNDAY', 'en', '2026-03-08'],
    ['June 23-25, 2010', 'en', '2010-06-23'],
    ['23–25 June 2010', 'en', '2010-06-23'],
    ['day before yesterday', 'en', '2026-02-27'],
    ['last month', 'en', '2026-02'],
    ['vor einem Tag', 'de', '2026-02-28'],
    ['vor 2 Tagen', 'de', '2026-02-27'],
    ["aujourd'hui", 'fr', '2026-03-01'],
    ['hace 1 semana', 'es', '2026-02-22'],
  ])('reads %s in %s', (text, locale, date) => expect(read('Date', text, { locale })).toEqual([date]));

  it.each(['31/02/2023', '31 February 2023', '2023-13-01', '1.2.3', '$2010', 'room 12', '617-555-2010'])(
    'finds no date in %s',
    (text) => expect(read('Date', text)).toEqual([]),
  );

  it('counts from today in the zone', () =>
    expect(from('Date', 'today', { timezone: 'Pacific/Auckland' })).toBe('2026-03-02'));
  it('puts an instant on its day in the zone', () => {
    expect(from('Date', '2026-03-01T23:30:00-05:00')).toBe('2026-03-01');
    expect(from('Date', '2026-03-01T23:30:00Z', { timezone: 'Europe/Oslo' })).toBe('2026-03-02');
  });
});

describe('Moment', () => {
  it.each([
    ['6:11 a.m.', undefined, null, '06:11', null],
    ['12:05 AM', undefined, null, '00:05', null],
    ['午後3:05', undefined, null, '15:05', null],
    ['14h30', undefined, null, '14:30', null],
    ['14.30 Uhr', undefined, null, '14:30', null],
    ['1 p.m. (local), Mar. 4', undefined, '2026-03-04', '13:00', null],
    ['2026-03-01 24:00', undefined, '2026-03-02', '00:00', null],
    ['2026-07-01T14:05', 'Europe/Oslo', '2026-07-01', '14:05', '2026-07-01T14:05:00+02:00'],
    ['2026-07-01T23:05:00Z', 'Europe/Oslo', '2026-07-02', '01:05', '2026-07-02T01:05:00+02:00'],
    ['2026-07-01T14:05:09.123-04:00', undefined, '2026-07-01', '14:05', '2026-07-01T14:05:09-04:00'],
    ['2026-07-01T14:05-04:00', undefined, '2026-07-01', '14:05', '2026-07-01T14:05:00-04:00'],
    ['Wed, 01 Jul 2026 14:05:00 GMT', undefined, '2026-07-01', '14:05', '2026-07-01T14:05:00Z'],
    ['2:53 pm MST Oct 12, 2010', undefined, '2010-10-12', '14:53', '2010-10-12T14:53:00-07:00'],
    ['14:05', 'Asia/Tokyo', null, '14:05', null],
    ['14:05 UTC', 'Asia/Tokyo', null, '23:05', null],
    ['2026-03-08T02:30', 'America/New_York', '2026-03-08', '03:30', '2026-03-08T03:30:00-04:00'],
    ['2026-07-01', 'Asia/Tokyo', '2026-07-01', null, null],
    ['2026-07-01 14:05', 'No/Where', '2026-07-01', '14:05', null],
    ['2026-07-01 14:05', 'UTC', '2026-07-01', '14:05', '2026-07-01T14:05:00Z'],
    ['20 minutes ago', undefined, '2026-03-01', '11:40', '2026-03-01T11:40:00Z'],
    [1772366400, 'Asia/Kolkata', '2026-03-01', '17:30', '2026-03-01T17:30:00+05:30'],
    [1772366400000, undefined, '2026-03-01', '12:00', '2026-03-01T12:00:00Z'],
    [
      { date: '2026-03-01', time: '09:00', instant: null },
      'Europe/Oslo',
      '2026-03-01',
      '09:00',
      '2026-03-01T09:00:00+01:00',
    ],
  ])('reads %j in zone %s', (data, timezone, date, time, instant) =>
    expect(from('Moment', data, { timezone })).toEqual({ date, time, instant }),
  );

  it('reads a range as two times, not as an offset', () =>
    expect(read('Moment', '09:00-11:00').map(({ time }) => time)).toEqual(['09:00', '11:00']));
  it('refuses a time that no clock shows', () => expect(from('Moment', '25:61')).toBeNull());

  it.each([
    ['14:05', '2026-03-01 2:05 pm', 0, true],
    ['2026-03-02 14:05', '2026-03-01 14:05', 0, false],
    ['2026-03-01T14:05+01:00', '2026-03-01T13:05:30Z', 0, true],
    ['23:58', '00:01', 5, true],
    ['14:05', '14:06', 0, false],
  ])('%s against %s within %d minutes is %s', (a, b, within, same) => expect(agree('Moment', a, b, within)).toBe(same));
});

describe('Weekday', () => {
  it.each([
    ['Fri.', 'en', 'FRIDAY'],
    ['Thurs 5', 'en', 'THURSDAY'],
    ['Mi', 'de', 'WEDNESDAY'],
    ['segunda-feira', 'pt', 'MONDAY'],
    ['Tomorrow', 'en', 'MONDAY'],
    ['2026-03-03T06:00:00-05:00', 'en', 'TUESDAY'],
    ['https://schema.org/Saturday', 'en', 'SATURDAY'],
  ])('reads %s in %s', (text, locale, day) => expect(from('Weekday', text, { locale })).toBe(day));
  it('does not take a word for a day', () => expect(read('Weekday', 'we sat in the sun')).toEqual([]));
});
