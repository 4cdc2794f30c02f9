import type { Case } from '../case.js';
import { about, columns, probe, probeList } from './helpers.js';

const LIST = '<ul><li><i>Ash</i> <u>4</u><li><i>Elm</i><li><i>Fir</i> <u>7</u></ul>';
const PAGE = `<div class="ad"><i>Buy</i><u>9</u></div>${LIST}`;
const TREES = [
  { a: 'Ash', b: 4 },
  { a: 'Elm', b: null },
  { a: 'Fir', b: 7 },
];
const byCss = { a: { is: 'Text', css: 'i' }, b: { is: 'Int', css: 'u' } };
const byPath = { a: { is: 'Text', path: 'I/TEXT' }, b: { is: 'Int', path: 'U/TEXT' } };

export const selectors: Case[] = about('a selector', [
  probe(
    "chooses a list's groups by CSS",
    { rows: { list: true, css: 'li', fields: byCss } },
    PAGE,
    columns(TREES, 'rows.*'),
  ),
  probe(
    "chooses a list's groups by path",
    { rows: { list: true, path: '/UL/LI[%DELTA%]', fields: byPath } },
    PAGE,
    columns(TREES, 'rows.*'),
  ),
  probeList(
    'for each field is enough to find the groups',
    { ...byCss, a: { is: 'Text', css: 'li i' } },
    LIST,
    columns(TREES),
  ),
]);
