import { describe, expect, it } from 'vitest';
import { agree, from, read } from './read.js';

describe('Address', () => {
  it.each([
    ['12 Mill Street, Boston, MA 02110', '12 Mill Street|Boston|MA|02110|'],
    ['350 5th Ave. Suite 200 New York, NY 10118-0110, USA', '350 5th Ave.|New York|NY|10118-0110|US'],
    ['1600 Pennsylvania Avenue NW, Washington, DC 20500', '1600 Pennsylvania Avenue NW|Washington|DC|20500|'],
    ['9 Main St Kansas City MO 64105', '9 Main St|Kansas City|MO|64105|'],
    ['221B Baker Street, Marylebone, London NW1 6XE, United Kingdom', '221B Baker Street|London||NW1 6XE|GB'],
    ['290 Bremner Blvd, Toronto, ON M5V 3L9', '290 Bremner Blvd|Toronto|ON|M5V 3L9|'],
    ['1 Harbour Rd, Manly NSW 2095', '1 Harbour Rd|Manly|NSW|2095|'],
    ['Hauptstraße 5a, 60311 Frankfurt am Main, Germany', 'Hauptstraße 5a|Frankfurt am Main||60311|DE'],
    ['12 rue de la Paix, 75002 Paris', '12 rue de la Paix|Paris||75002|'],
    ['Via dei Mille 56, 00186 Roma (RM)', 'Via dei Mille 56|Roma|RM|00186|'],
    ['Calle de Alcalá, 14, 28014 Madrid', 'Calle de Alcalá, 14|Madrid||28014|'],
    ['Dlouhá 731/35, 110 00 Praha 1', 'Dlouhá 731/35|Praha 1||110 00|'],
    ['Prinsengracht 263, 1016 GV Amsterdam', 'Prinsengracht 263|Amsterdam||1016 GV|'],
    ['ul. Długa 7, 31-147 Kraków', 'ul. Długa 7|Kraków||31-147|'],
    ['Austin, TX 78701', '|Austin|TX|78701|'],
  ])('takes %s apart', (text, parts) => {
    const [{ text: whole, street, city, region, postalCode, country }] = read(
      'Address',
      `Find us: ${text}. Phone: 555 0100`,
    );
    expect(whole).toBe(text);
    expect([street, city, region, postalCode, country].join('|')).toBe(parts);
  });

  it('reads one that is typed in lower case', () =>
    expect(from('Address', '12 mill street, salem, ma 01970')).toMatchObject({ city: 'Salem', region: 'MA' }));

  it('leaves a flat out of the street', () =>
    expect(from('Address', 'Flat 2, 10 Mill Street, York').street).toBe('10 Mill Street'));

  it('finds none in prose', () =>
    expect(read('Address', 'Over 20 dishes on the way, 5 Star service since 1999')).toEqual([]));

  it('reads a PostalAddress, and invents no part', () => {
    expect(
      from('Address', {
        streetAddress: '12 Mill St',
        addressLocality: 'Boston',
        addressCountry: { name: 'United States' },
      }),
    ).toEqual({
      text: '12 Mill St, Boston, United States',
      street: '12 Mill St',
      city: 'Boston',
      region: null,
      postalCode: null,
      country: 'US',
    });
    expect(from('Address', {})).toBeNull();
  });

  it.each([
    ['12 Mill St., Boston', '12 Mill Street, Boston, MA 02110', true],
    ['12 N. Mill St', '12 North Mill Street, Suite 4', true],
    ['Hauptstr. 5', 'Hauptstraße 5, 10115 Berlin', true],
    ['Dlouhá 731/35, 110 00 Praha', { street: '35 Dlouha' }, true],
    ['12 Mill St', '14 Mill St', false],
    ['12 Mill St', '12 Mill Road', false],
    ['12 Mill St', '12 Hill St', false],
  ])('%s against %j is %s', (a, b, same) => expect(agree('Address', a, b)).toBe(same));
});

describe('Phone', () => {
  it.each([
    ['(617) 555-0142', 'US', ['+16175550142']],
    ['(617) 555-0142', undefined, ['(617) 555-0142']],
    ['+44 (0)20 7946 0018', 'US', ['+442079460018']],
    ['030 / 123 456 78', 'DE', ['+493012345678']],
    ['01 23 45 67 89', 'FR', ['+33123456789']],
    ['555-0142', 'US', ['555-0142']],
    ['MA 02110 (617) 555-0142', 'US', ['+16175550142']],
    ['617-555-0142 617-555-0143', 'US', ['+16175550142', '+16175550143']],
    ['2026-03-01 12.03.2026, 02110-1234, 1999-2010, $1234567', 'US', []],
  ])('reads %s in %s', (text, country, numbers) => expect(read('Phone', text, { country })).toEqual(numbers));

  it('reads a link', () => expect(from('Phone', 'tel:%2B16175550142')).toBe('+16175550142'));
  it('agrees with and without a country code', () => {
    expect(agree('Phone', '+44 20 7946 0018', '020 7946 0018')).toBe(true);
    expect(agree('Phone', '(617) 555-0142', '(212) 555-0142')).toBe(false);
  });
});

describe('Airport and FlightNumber', () => {
  it('finds codes, but not zones or capitals in a name', () =>
    expect(read('Airport', 'LOS ANGELES (LAX) 10:00 PST to IAH')).toEqual(['LAX', 'IAH']));
  it.each([
    ['BA 032', 'BA32'],
    ['ba32', 'BA32'],
    ['U2 0123', 'U2123'],
    ['D82903', 'D82903'],
    ['9W7', '9W7'],
    ['EZY8357', 'EZY8357'],
    ['LH 400A', 'LH400A'],
    ['SEP 4', null],
    ['1234', null],
  ])('reads %s', (text, number) => expect(from('FlightNumber', text)).toBe(number));
  it('doubts an aircraft', () => expect(read('FlightNumber', 'SK436 on an A320')).toEqual(['SK436']));
});
