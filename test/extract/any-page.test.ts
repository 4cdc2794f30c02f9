import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { indexWords } from '../../src/extract/text/word-index.js';
import { readPage } from '../support/read-page.js';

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
