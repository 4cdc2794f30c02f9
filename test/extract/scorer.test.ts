import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { indexWords } from '../../src/extract/labels/word-index.js';
import { textOf } from '../../src/extract/span.js';
import { readPage } from '../support/read-page.js';

const height = (html) => readPage({ height: 'Int' }, html).evidence.height;

describe('the scorer', () => {
  test('says where a value came from', () => {
    expect(height('<p>Max. Height: 41 m')).toMatchObject({
      locator: 'label',
      label: 'Max. Height',
      text: '41',
      reason: null,
    });
  });

  test.each([
    ['ABSENT', '<p>Steps: 210'],
    ['ABSENT', '<p>Height:<p>Steps: 210'],
    ['ABSENT', '<p>Height: n/a'],
    ['UNREADABLE', '<p>Height: very tall'],
    ['AMBIGUOUS', '<p>Height: 41<p>Height: 38'],
    ['AMBIGUOUS', '<h1>Towers</h1><p>Height: 41<p>Height: 38<p>Height: 12'],
  ])('gives null with the reason %s for %s', (reason, html) => {
    expect(height(html)).toMatchObject({ reason, confidence: null });
  });

  test('is surer of a value that is found twice, and less sure of one with a rival', () => {
    const alone = height('<p>Height: 41').confidence;
    expect(alone).toBeGreaterThan(0.9);
    expect(height('<p>Height: 41<p>Steps: 210<p>Height: 41').confidence).toBeGreaterThan(alone);
    expect(height('<p>Height: 41<p>Lamp height: 38').confidence).toBeLessThan(alone);
  });

  test('does not take a longer wording of a value for a rival', () => {
    expect(readPage({ maker: 'Text' }, '<p>Maker: Quay Works<p>Maker: Quay Works, Leeds').data).toEqual({
      maker: 'Quay Works',
    });
  });

  test('gives the places of values and labels when asked', () => {
    const [{ spans }] = readPage({ height: 'Int' }, '<p>Height: 41 m', { spans: true }).readings;
    expect([textOf(spans.height.label), ...spans.height.value.map(textOf)]).toEqual(['Height', '41']);
  });
});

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
