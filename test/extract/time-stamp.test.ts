import { describe, expect, test } from 'vitest';
import { readPage } from '../support/read-page.js';

describe("the page's time stamp", () => {
  const asOf = (is, text, options = {}) =>
    readPage({ updated: is }, `<p>Updated: ${text}`, { keys: { asOf: 'updated' }, ...options }).asOf;

  test('keeps its own zone', () => {
    expect(Date.parse(asOf('Moment', 'May 9, 2024 3:00 PM EDT'))).toBe(Date.parse('2024-05-09T19:00:00Z'));
  });

  test("is in the template's zone, else in UTC", () => {
    expect(Date.parse(asOf('Moment', '2024-05-09 15:00', { timezone: 'Europe/Oslo' }))).toBe(
      Date.parse('2024-05-09T13:00:00Z'),
    );
    expect(asOf('Moment', '2024-05-09 15:00')).toBe('2024-05-09T15:00:00Z');
  });

  test('may be a date, but not a bare time or a month', () => {
    expect(asOf('Date', '9 May 2024')).toBe('2024-05-09T00:00:00Z');
    expect(asOf('Date', 'May 2024')).toBeUndefined();
    expect(asOf('Moment', '15:00')).toBeUndefined();
  });
});
