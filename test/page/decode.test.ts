import { describe, expect, test } from 'vitest';
import { decode } from '../../src/page/index.js';

const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const hex = (digits) => Buffer.from(digits, 'hex');

const SAMPLES = [
  ['ibm866', '8ce0', 'Мр'],
  ['iso-8859-1', '80e9', '€é'],
  ['iso-8859-2', 'a3f3', 'Łó'],
  ['iso-8859-3', 'a1e0', 'Ħà'],
  ['iso-8859-4', 'a1e0', 'Ąā'],
  ['iso-8859-5', 'bce0', 'Мр'],
  ['iso-8859-6', 'c8e4', 'بل'],
  ['iso-8859-7', 'c1e2', 'Αβ'],
  ['iso-8859-8', 'e0e1', 'אב'],
  ['iso-8859-8-i', 'e0e1', 'אב'],
  ['iso-8859-9', 'f0fd', 'ğı'],
  ['iso-8859-10', 'a1e0', 'Ąā'],
  ['iso-8859-13', 'c0e0', 'Ąą'],
  ['iso-8859-14', 'd0f0', 'Ŵŵ'],
  ['iso-8859-15', 'a4bd', '€œ'],
  ['iso-8859-16', 'aafe', 'Șț'],
  ['koi8-r', 'edd2', 'Мр'],
  ['koi8-u', 'a7a4', 'їє'],
  ['macintosh', '8e9f', 'éü'],
  ['x-mac-cyrillic', '8cf0', 'Мр'],
  ['tis-620', 'a1d2', 'กา'],
  ['windows-1250', '8ae8', 'Šč'],
  ['windows-1251', 'ccf0', 'Мр'],
  ['windows-1252', '9394', '“”'],
  ['windows-1253', 'c1e2', 'Αβ'],
  ['windows-1255', 'e0e1', 'אב'],
  ['windows-1256', 'c8e1', 'بل'],
  ['windows-1257', 'c0e0', 'Ąą'],
  ['windows-1258', 'd0f5', 'Đơ'],
  ['gb2312', 'b1b1bea9', '北京'],
  ['gb2312', 'c2a5', '楼'],
  ['gb18030', '95328236', '𠀀'],
  ['big5', 'a578a55f', '台北'],
  ['euc-jp', 'c5ecb5fe', '東京'],
  ['iso-2022-jp', '1b2442456c357e1b2842', '東京'],
  ['shift_jis', '938c8b9e', '東京'],
  ['ks_c_5601-1987', 'bcadbfef', '서울'],
];

describe.each(SAMPLES)('%s', (label, digits, text) => {
  test('is read when the header names it', () => {
    expect(decode({ body: bytes('<p>', hex(digits), '</p>'), contentType: `text/html; charset="${label}"` })).toContain(
      text,
    );
  });
  test('is read when a meta tag names it', () => {
    expect(decode({ body: bytes(`<meta charset=${label}><p>`, hex(digits), '</p>') })).toContain(text);
  });
});

const UTF16 = Buffer.from('\ufeff<p>Malmö', 'utf16le');
const LATIN = bytes('<p>Malm', [0xf6], '</p>');
const RUSSIAN = hex('d2e2e5f0fc');

test.each([
  ['a UTF-8 mark over the header', bytes('\ufeff<p>Malmö'), 'charset=koi8-r', '<p>Malmö'],
  ['a little-endian mark', UTF16, 'charset=utf-8', '<p>Malmö'],
  ['a big-endian mark', Buffer.from(UTF16).swap16(), '', '<p>Malmö'],
  ['UTF-16 with no mark', UTF16.subarray(2), '', '<p>Malmö'],
  ['undeclared UTF-8', bytes('<p>Malmö'), '', 'Malmö'],
  ['undeclared Latin-1', LATIN, '', 'Malmö'],
  ['an unknown label', LATIN, 'charset=latin-one', 'Malmö'],
  ['UTF-8 called Latin-1', bytes('<p>Malmö'), 'charset=iso-8859-1', 'Malmö'],
  ['UTF-8 called UTF-16', bytes('<p>Malmö'), 'charset=utf-16', 'Malmö'],
  ['UTF-8 called Shift JIS', bytes('<p>東京都渋谷区'), 'charset=shift_jis', '東京都渋谷区'],
  ['Latin-1 called UTF-8', LATIN, 'charset=utf-8', 'Malmö'],
  ['a true header over a false meta tag', bytes('<meta charset=koi8-r>', RUSSIAN), 'charset=cp1251', 'Тверь'],
  ['a true meta tag under a false header', bytes('<meta charset=cp1251>', RUSSIAN), 'charset=utf-8', 'Тверь'],
  ['a meta tag far into the head', bytes(' '.repeat(5000), '<meta charset=cp1251>', RUSSIAN), '', 'Тверь'],
  ['an XML declaration', bytes('<?xml version="1.0" encoding="windows-1251"?><a>', RUSSIAN), '', 'Тверь'],
  ["the usual encoding of the page's language", bytes('<html lang="ru-RU">', RUSSIAN), '', 'Тверь'],
  ['UTF-8 with one stray byte', bytes('Malmö, Växjö ', [0xa9], ' 2020'), '', 'Malmö, Växjö'],
  ['UTF-8 cut off inside a character', bytes('Malmö 5 €').subarray(0, -1), '', 'Malmö 5'],
])('reads %s', (_, body, charset, text) => {
  expect(decode({ body, contentType: `text/html; ${charset}` })).toContain(text);
});

test('a string is taken as it is, without its byte-order mark', () => {
  expect(decode({ body: '\ufeff<meta charset=koi8-r>é' })).toBe('<meta charset=koi8-r>é');
});

/** The text in an encoding of one byte for each character. */
function encoded(text, label) {
  const characters = new TextDecoder(label).decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));
  return Buffer.from([...text].map((character) => characters.indexOf(character)));
}

test.each([
  ['windows-1251', 'Чайник электрический стальной. Цена указана с учётом доставки по городу. Товар есть на складе.'],
  ['koi8-r', 'Чайник электрический стальной. Цена указана с учётом доставки по городу.'],
  [
    'windows-1250',
    'Czajnik ze stali nierdzewnej, dostępny od ręki. Wysyłka w ciągu dwóch dni, płatność przy odbiorze.',
  ],
  ['windows-1253', 'Ηλεκτρικός βραστήρας από ανοξείδωτο ατσάλι, με δωρεάν αποστολή.'],
  ['windows-1254', 'Paslanmaz çelik su ısıtıcısı, ücretsiz kargo ile kapınızda.'],
  ['iso-8859-1', 'The café sells crème brûlée for £5, and it is open on all days of the week.'],
])('detects undeclared %s on a .com page', (label, text) => {
  for (const start of ['<html>', '<html lang="en">']) {
    const body = encoded(`${start}<title>${text}</title><p>${text}</p>`, label);
    expect(decode({ body, url: 'https://shop.example.com/' })).toContain(text);
  }
});

test('a few words are read by the language or the domain, where detection would go wrong', () => {
  const page = (start) => Buffer.from(`${start}<p>Café crème</p>`, 'latin1');
  expect(decode({ body: page('<html lang="fr">') })).toContain('Café crème');
  expect(decode({ body: page(''), url: 'https://example.fr/' })).toContain('Café crème');
});
