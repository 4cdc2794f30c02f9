import { describe, expect, test } from 'vitest';
import { probe, probeList } from '../../scripts/train/examples/helpers.js';
import { readCase } from './read-case.js';

const read = (fields, body) => readCase(probe('', fields, body, {})).data;
const readAll = (fields, body, options = {}) => readCase(probeList('', fields, body, {}), options).data;

describe('a selector', () => {
  const PAGE =
    '<div class="ad"><i>Buy</i><u>9</u></div><ul><li><i>Ash</i> <u>4</u><li><i>Elm</i><li><i>Fir</i> <u>7</u></ul>';
  const trees = [
    { a: 'Ash', b: 4 },
    { a: 'Elm', b: null },
    { a: 'Fir', b: 7 },
  ];

  test("chooses a list's groups, and the children's addresses start at each", () => {
    const byCss = { a: { is: 'Text', css: 'i' }, b: { is: 'Int', css: 'u' } };
    const byPath = { a: { is: 'Text', path: 'I/TEXT' }, b: { is: 'Int', path: 'U/TEXT' } };
    expect(read({ rows: { list: true, css: 'li', fields: byCss } }, PAGE).rows).toEqual(trees);
    expect(read({ rows: { list: true, path: '/UL/LI[%DELTA%]', fields: byPath } }, PAGE).rows).toEqual(trees);
    expect(readAll(byCss, PAGE, { items: { css: 'li' } })).toEqual(trees);
  });

  test('for each field is enough to find the groups', () => {
    expect(
      readAll({ a: { is: 'Text', css: 'li i' }, b: { is: 'Int', css: 'u' } }, PAGE.replace(/^.*<ul>/, '<ul>')),
    ).toEqual(trees);
  });

  test('for the groups leaves the fields to their labels, and drops a header', () => {
    const page =
      '<table id=a><tr><th>Tree<th>Age<tr><td>Ash<td>4</table><table><tr><th>Tree<th>Age<tr><td>Oak<td>90<tr><td>Yew<td>300</table>';
    expect(readAll({ tree: 'Text', age: 'Int' }, page, { items: { css: '#a tr' } })).toEqual([{ tree: 'Ash', age: 4 }]);
  });
});
