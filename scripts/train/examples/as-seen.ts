import type { Case } from '../case.js';
import { about, oneField, thing } from './helpers.js';

const PARTS = { Money: 'amount', Image: 'url' };
const beside = (rows) =>
  rows.map(([is, html, value]) =>
    oneField(`${is} ${html}`, { is, label: 'Entry' }, `<p><b>Entry:</b> ${html}</p>`, value, {
      url: 'https://quay.example/',
      part: PARTS[is],
    }),
  );

const raised = beside([
  ['Int', '1,204<sup><a href="#n">12</a></sup>', 1204],
  ['Int', '12<sup>34</sup>', 12],
  ['Int', '<del>5</del><ins>6</ins>', 6],
  ['Number', '12.5<sup>1</sup>', 12.5],
  ['Number', '2 × 10<sup>3</sup>', 2000],
  ['Number', '1<sup>1</sup>&frasl;<sub>2</sub>', 1.5],
  ['Money', '$18<sup>1</sup>', 18],
  ['Money', '$18 <sup>49</sup>', 18.49],
  ['Length', '12 m<sup>2</sup>', null],
  ['Temperature', '21<sup>o</sup>C', { value: 21, unit: 'C' }],
  ['Text', 'CO<sub>2</sub> meter', 'CO2 meter'],
  ['Text', 'Avon<sup>[1]</sup>', 'Avon'],
  ['Text', 'H<small>ARBOUR</small>', 'HARBOUR'],
  ['Text', 'Big <b>Ship</b> Co', 'Big Ship Co'],
  ['Text', '<del>Old</del> New', 'New'],
]);

const signs = beside([
  ['Number', '–3', -3],
  ['Money', '($45.00)', -45],
  ['Money', 'Was $20, now $15', 15],
  ['Money', 'Save 20% - now $40', 40],
  ['Money', '$1,200 per month', 1200],
  ['Int', 'unknown (built 1990)', null],
  ['Money', 'up to $90,000', 90_000],
  ['Date', '1950 (died 3 May 2020)', '1950'],
  ['Text', '.NET', '.NET'],
  ['Text', 'NA', 'NA'],
  ['Text', 'N/A', null],
  ['Text', 'Harbour<br>Trust', 'Harbour Trust'],
]);

const notText = beside([
  ['Date', '<time datetime="2020-01-02">last winter</time>', '2020-01-02'],
  ['Date', '<time datetime="2020-01-02">Jan 2</time>', '2020-01-02'],
  ['Date', '<time datetime="2020-01-03T01:00Z">Jan 2, 2020</time>', '2020-01-02'],
  ['Text', '<input value="typed">', 'typed'],
  ['Text', '<input type="submit" value="Go">', null],
  ['Text', '<select><option>Choose<option selected>Oak</select>', 'Oak'],
  ['Text', '<select><option>Choose<option>Oak</select>', null],
  ['Boolean', '<input type="checkbox" checked>', true],
  ['Boolean', '<input type="checkbox">', false],
  ['Image', '<img src="a.png">', 'https://quay.example/a.png'],
  ['Url', '<a href="/map"><img src="a.png"></a>', 'https://quay.example/map'],
  ['Email', '<a href="mailto:ann%40quay.example">write</a>', 'ann@quay.example'],
]);

const pairs = ['Max. load', '3 t', 'Opens', '6:11', 'Closes', '19:16'].map((text) => `<div>${text}</div>`);

const unusualLabels = [
  ...[
    ['a number', { is: 'Int', label: '2020' }, '<table><tr><th>2019<th>2020<tr><td>5<td>7</table>', 7],
    ['a sign', { is: 'Int', label: '#' }, '<table><tr><th>#<th>Name<tr><td>5<td>Al</table>', 5],
    ['one with a note', { is: 'Int', label: 'Steps' }, '<p>Steps<sup>1</sup>: 12', 12],
    ['one over two lines', { is: 'Int', label: 'Open seats' }, '<table><tr><th>Open<br>seats<tr><td>4</table>', 4],
    ['one before a dash', { is: 'Text', label: 'Keeper' }, '<p>Keeper - Ann Lee', 'Ann Lee'],
    ['one before an equals sign', { is: 'Text', label: 'Keeper' }, '<p>Keeper = Ann', 'Ann'],
    ['none but a pattern', { is: 'Text', label: [], match: 'INV-(?<value>\\d+)' }, '<p>Your INV-042 is ready', '042'],
  ].map(([id, field, html, value]) => oneField(id, field, html, value)),
  thing(
    "an empty control does not take its neighbour's text",
    { keeper: 'Text', town: 'Text' },
    '<form><label>Keeper</label><input value="Ann"><label>Town</label><input></form>',
    { keeper: 'Ann', town: null },
  ),
  oneField(
    'a list with a pattern and no label takes every match',
    { is: 'Text', list: true, label: [], match: '#\\w+' },
    '<p>A fine day #sun #sea<p>More #sand',
    ['#sun', '#sea', '#sand'],
  ),
  oneField(
    'a page that says GB2312 may use all of GB18030',
    { is: 'Text', label: 'Sign' },
    Buffer.concat([Buffer.from('<meta charset="gb2312"><p>Sign: '), Buffer.from('95328236', 'hex')]),
    '𠀀',
  ),
  thing(
    'the last of a run of plain pairs takes the value after it',
    { opens: 'Moment', closes: 'Moment' },
    `<h1>Gull Point</h1><h3>Lock</h3><p>4 Sep</p>${pairs.join('')}<p>Dues from $7<h3>Tides</h3><table><tr><th>Day<th>High</table>`,
    { 'opens.time': '06:11', 'closes.time': '19:16' },
  ),
  oneField(
    'a number may come twice in a list',
    { is: 'Int', list: true, label: 'Throws' },
    '<p>Throws: 4, 6, 6',
    [4, 6, 6],
  ),
];

const bracketed = [
  ['Money', 'Entry (20%)', '£20.00', 20],
  ['Money', 'Entry (500 g)', '£3.10', 3.1],
  ['Int', 'Entry (12)', 'Page 3', 12],
].map(([is, caption, cell, value]) =>
  oneField(
    `${is}: ${caption} beside ${cell}`,
    { is, label: 'Entry' },
    `<table><tr><td>Bolts<td>9 boxes<tr><td>${caption}<td>${cell}</table>`,
    value,
    { part: PARTS[is] },
  ),
);

export const asSeen: Case[] = [
  ...about('raised, lowered and struck text:', raised),
  ...about('signs and words around a value:', signs),
  ...about('values that are not ordinary text:', notText),
  ...about('unusual labels:', unusualLabels),
  ...about('a figure in brackets after the label that heads a row:', bracketed),
];
