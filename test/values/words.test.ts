import { describe, expect, it } from 'vitest';
import { conventionsOf } from '../../src/values/conventions.js';
import { enumType } from '../../src/values/enum.js';
import { fold } from '../../src/values/fold.js';
import { createValueTypes } from '../../src/values/index.js';
import { localeOf } from '../../src/values/locale.js';
import { agree, contextOf, from, read } from './read.js';

describe('Text', () => {
  it('folds case, accents and punctuation', () =>
    expect(fold('Joe’s  CAFÉ-Straße, Łódź')).toBe('joes cafe strasse lodz'));
  it.each([
    ['Wi-Fi', 'wifi', true],
    ['1.5', '15', false],
    ['$$', '$$$', false],
  ])('%s against %s is %s', (a, b, same) => expect(agree('Text', a, b)).toBe(same));
  it('finds nothing in a placeholder', () => expect(read('Text', '—')).toEqual([]));
  it('names a thing by its name', () =>
    expect(from('Text', [{ '@type': 'Organization', name: ' Quay\nPress ' }])).toBe('Quay Press'));
});

describe('Email, Url and Image', () => {
  it('reads plain and disguised addresses', () => {
    expect(read('Email', 'Ann@Mail.Example, bo [at] mail [dot] example, logo@2x.png')).toEqual([
      'Ann@mail.example',
      'bo@mail.example',
    ]);
  });
  it("leaves a sentence's punctuation out of an address", () => {
    expect(read('Url', 'See (https://a.example/x), www.b.example. or notes.txt')).toEqual([
      'https://a.example/x',
      'https://www.b.example/',
    ]);
  });
  it('resolves a link, and refuses one that is not on the web', () => {
    expect(from('Url', 'menu.php', { baseUrl: 'https://a.example/b/' })).toBe('https://a.example/b/menu.php');
    expect(from('Url', 'menu.php')).toBeNull();
    expect(from('Url', 'javascript:void(0)', { baseUrl: 'https://a.example/' })).toBeNull();
  });
  it('agrees whatever the scheme and tracking', () =>
    expect(agree('Url', 'http://www.a.example/x/', 'https://a.example/x?utm_source=y')).toBe(true));
  it("leaves a picture's data to be fetched", () => {
    expect(from('Image', { contentUrl: '/a.png' }, { baseUrl: 'https://a.example/' })).toEqual({
      url: 'https://a.example/a.png',
      data: null,
    });
  });
});

describe('an enum', () => {
  const state = enumType({ ON_LOAN: ['Lent', 'Not available'], AVAILABLE: ['On shelf', '在庫'] });
  it.each([
    ['lent until May', 'ON_LOAN'],
    ['NOT AVAILABLE', 'ON_LOAN'],
    ['Available', 'AVAILABLE'],
    ['https://schema.example/OnShelf', 'AVAILABLE'],
    ['在庫あり', 'AVAILABLE'],
    ['not yet on shelf', null],
    ['excellent', null],
  ])('reads %s', (text, member) => expect(state.from(text, contextOf())).toBe(member));
});

describe('localeOf', () => {
  it.each([
    [{ locale: 'de-CH', lang: 'fr' }, 'de-CH', 'CH'],
    [{ lang: 'en_gb', texts: ['1,50'] }, 'en-GB', 'GB'],
    [{ lang: 'de' }, 'de', undefined],
    [{ url: 'https://shop.example.de/a' }, 'de-DE', 'DE'],
    [{ lang: 'en', url: 'https://example.co.uk' }, 'en-GB', 'GB'],
    [{ url: 'https://example.io' }, 'en-US', undefined],
    [{ lang: '{{ lang }}' }, 'en-US', undefined],
  ])('follows the chain for %j', (clues, locale, country) => expect(localeOf(clues)).toEqual({ locale, country }));

  it("puts the page's unambiguous values before its domain", () => {
    const read = (texts, url?) => conventionsOf(localeOf({ texts, url }).locale);
    expect(read(['1.299,50']).decimalComma).toBe(true);
    expect(read(['12.50'], 'https://example.de').decimalComma).toBe(false);
    expect(read(['25/12/2023'])).toMatchObject({ dateOrder: 'dmy', decimalComma: false });
  });
});

describe('a plugin', () => {
  it('needs only a name and find', () => {
    const find = (text) => (/^#\w{6}$/.test(text) ? [{ value: text.toLowerCase(), start: 0, end: 7, fit: 1 }] : []);
    const colour = createValueTypes([{ name: 'Colour', find }]).get('Colour');
    expect(colour.equal(colour.from('#FFAA00', contextOf()), '#ffaa00')).toBe(true);
    expect(colour.from('red', contextOf())).toBeNull();
  });
  it('is told what it lacks', () =>
    expect(() => createValueTypes([{ name: 'Colour' }])).toThrow('The value type "Colour" needs a "find" function.'));
});
