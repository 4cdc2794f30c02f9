import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { indexWords } from '../../src/locate/text/word-index.js';
import { readPage } from '../support/read-page.js';
import { readCase } from './read-case.js';

describe('on any page', () => {
  const piece = fc.constantFrom(
    ...[
      'Height',
      'Keeper',
      'By',
      'Birds',
      'Address',
      'Site',
      ':',
      ' ',
      '/',
      '(',
      ')',
      ',',
      '41',
      'Ann Lee',
      '12 Mill Street',
      ' | ',
      'www.a.example',
    ],
    ...[
      '<p>',
      '<br>',
      '<b>',
      '</b>',
      '<table>',
      '<tr>',
      '<td>',
      '<th>',
      '<td colspan=2>',
      '<td rowspan=2>',
      '</table>',
      '<dl>',
      '<dt>',
      '<dd>',
    ],
    ...[
      '<h1>',
      '</h1>',
      '<a href=/x>',
      '</a>',
      '<div class=keeper>',
      '<div style="display:flex">',
      '</div>',
      '<img alt=x>',
      '<li>',
      '<sup>',
    ],
  );
  const fields = {
    name: { is: 'Text', heading: true },
    height: 'Int',
    keeper: { is: 'Text', label: ['Keeper', 'By'] },
    birds: { is: 'Text', list: true },
    address: 'Address',
    site: { is: 'Url', label: ['Site', 'Website'] },
  };

  test('every field has a value with a confidence, or a reason', () => {
    const holds = (pieces) => {
      for (const { confidence, reason } of Object.values(readPage(fields, pieces.join('')).evidence)) {
        expect(reason === null ? confidence > 0 && confidence <= 1 : confidence === null).toBe(true);
      }
    };
    fc.assert(fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), holds), { seed: 7, numRuns: 250 });
  });

  test('a ragged list gives only values that the page prints', () => {
    const text = fc.constantFrom(
      '',
      'Name',
      'Height',
      'Keeper',
      'Height: 7',
      '41',
      '208',
      'Ann Lee',
      'Gull Point',
      '<img alt=x>',
    );
    const cell = fc.constantFrom(
      '<td>',
      '<td>',
      '<th>',
      '<td colspan=2>',
      '<td rowspan=3>',
      '<th rowspan=0>',
      '<td><table><td>',
    );
    const layout = fc.constantFrom(
      (rows) => `<table>${rows.map((row) => `<tr>${row.flat().join('')}`).join('')}</table>`,
      (rows) =>
        rows.map((row) => `<div class=row>${row.map(([, words]) => `<p>${words}</p>`).join('')}</div>`).join(''),
      (rows) => rows.map((row) => `<hr>${row.map(([, words]) => words).join('<br>')}`).join(''),
    );
    const rows = fc.array(fc.array(fc.tuple(cell, text), { maxLength: 4 }), { maxLength: 8, size: 'max' });
    const holds = (cells, write, list) => {
      const html = write(cells);
      const type = { type: 'Tower', fields: list ? fields : { ...fields, towers: { list: true, fields } } };
      const { data } = readCase({ id: 'ragged', type, html, list, expect: {} });
      const items = list ? data : (data?.towers ?? []);
      for (const value of items.flatMap(({ name, height, keeper }) => [name, height, keeper]))
        for (const word of `${value ?? ''}`.split(/\W+/)) expect(html).toContain(word);
    };
    fc.assert(fc.property(rows, layout, fc.boolean(), holds), { seed: 7, numRuns: 200 });
  });

  test('the word index finds what a plain search finds', () => {
    const word = fc.stringMatching(/^[a-c]{1,3}$/);
    const holds = (words, sought) => {
      const text = words.join('\n');
      const expected = [...text.matchAll(new RegExp(`^${sought}$`, 'gm'))].map(({ index }) => index);
      expect(
        indexWords(text)
          .find(sought.toUpperCase())
          .map(({ start }) => start),
      ).toEqual(expected);
    };
    fc.assert(fc.property(fc.array(word), word, holds), { seed: 7 });
  });
});
