import type { Case } from '../case.js';
import { about, thing } from './helpers.js';

const fields = { keeper: 'Text', height: 'Int', built: 'Date' };
const PAIRS = [
  ['Lens', 'Fresnel'],
  ['Keeper', 'Ann Lee'],
  ['Coast', 'Northern'],
  ['Height', '41'],
  ['Steps', '210'],
  ['Built', 'May 3, 1871'],
  ['Status', 'Working'],
];

const each = (pairs, write) => pairs.map(([label, value]) => write(label, value)).join('\n');
const labels = (pairs, tag) => each(pairs, (label) => `<${tag}>${label}</${tag.split(' ')[0]}>`);
const cells = (pairs, tag) => each(pairs, (_, value) => `<${tag}>${value}</${tag.split(' ')[0]}>`);
const inTwos = (pairs) => pairs.flatMap((pair, index) => (index % 2 ? [] : [[pair, pairs[index + 1]].filter(Boolean)]));
const FLEX = 'div style="display:flex"';

const LAYOUTS = {
  'lines parted by breaks': (pairs) => each(pairs, (l, v) => `${l}: ${v}<br>`),
  'bold captions in paragraphs': (pairs) => each(pairs, (l, v) => `<p><b>${l}:</b> ${v}</p>`),
  'bold captions with the colon outside': (pairs) => each(pairs, (l, v) => `<p><b>${l}</b> : ${v}</p>`),
  'bold captions with no colon': (pairs) => each(pairs, (l, v) => `<p><strong>${l}</strong> ${v}</p>`),
  'plain captions and bold values': (pairs) => each(pairs, (l, v) => `<div>${l}: <b>${v}</b></div>`),
  'spans that touch their values': (pairs) => `<ul>${each(pairs, (l, v) => `<li><span>${l}</span>${v}</li>`)}</ul>`,
  'named spans': (pairs) => each(pairs, (l, v) => `<div><span class=k>${l}</span><span class=v>${v}</span></div>`),
  dashes: (pairs) => `<ul>${each(pairs, (l, v) => `<li>${l} – ${v}</li>`)}</ul>`,
  'dotted leaders': (pairs) => `<pre>${each(pairs, (l, v) => `${l.padEnd(12, '.')} ${v}`)}</pre>`,
  'preformatted columns': (pairs) => `<pre>${each(pairs, (l, v) => `${`${l}:`.padEnd(12)} ${v}`)}</pre>`,
  'one line with bars': (pairs) => `<p>${each(pairs, (l, v) => `${l}: ${v} |`)}</p>`,
  'one line with nothing between': (pairs) => `<p>${each(pairs, (l, v) => `${l}: ${v}&nbsp;&nbsp;`)}</p>`,
  'one line with bold captions': (pairs) => `<p>${each(pairs, (l, v) => `<b>${l}:</b> ${v}`)}</p>`,
  'one line with bold captions and no colons': (pairs) => `<p>${each(pairs, (l, v) => `<b>${l}</b> ${v}`)}</p>`,
  'one line with semicolons': (pairs) => `<p>${each(pairs, (l, v) => `${l}: ${v};`)}</p>`,
  'row headers': (pairs) => `<table>${each(pairs, (l, v) => `<tr><th>${l}<td>${v}`)}</table>`,
  'a plain table': (pairs) => `<table>${each(pairs, (l, v) => `<tr><td>${l}<td>${v}`)}</table>`,
  'a table with a spacer column': (pairs) =>
    `<table>${each(pairs, (l, v) => `<tr><td><b>${l}</b><td>&nbsp;<td>${v}`)}</table>`,
  'a table with a column of colons': (pairs) => `<table>${each(pairs, (l, v) => `<tr><td>${l}<td>:<td>${v}`)}</table>`,
  'a table with a column of icons': (pairs) =>
    `<table>${each(pairs, (l, v) => `<tr><td><img src=i.gif alt=bullet><td class=k>${l}<td>${v}`)}</table>`,
  'two pairs in each row': (pairs) =>
    `<table>${inTwos(pairs)
      .map((row) => `<tr>${each(row, (l, v) => `<td><b>${l}</b><td>${v}`)}`)
      .join('')}</table>`,
  'two pairs in each row, with colons': (pairs) =>
    `<table>${inTwos(pairs)
      .map((row) => `<tr>${each(row, (l, v) => `<td>${l}:<td>${v}`)}`)
      .join('')}</table>`,
  'column headers': (pairs) => `<table><tr>${labels(pairs, 'th')}<tr>${cells(pairs, 'td')}</table>`,
  'plain column headers': (pairs) => `<table><tr>${labels(pairs, 'td')}<tr>${cells(pairs, 'td')}</table>`,
  'column headers with colons': (pairs) =>
    `<table><tr>${each(pairs, (l) => `<td>${l}:`)}<tr>${cells(pairs, 'td')}</table>`,
  'header rows that alternate with values': (pairs) =>
    `<table>${inTwos(pairs)
      .map((row) => `<tr>${labels(row, 'td class=k')}<tr>${cells(row, 'td')}`)
      .join('')}</table>`,
  'a caption row over each value row': (pairs) =>
    `<table>${each(pairs, (l, v) => `<tr><td><b>${l}</b><tr><td>${v}`)}</table>`,
  'captions over values in cells': (pairs) => `<table><tr>${each(pairs, (l, v) => `<td><b>${l}</b><br>${v}`)}</table>`,
  'tables inside cells': (pairs) =>
    `<table>${each(pairs, (l, v) => `<tr><td><table><tr><td><b>${l}</b></table><td><table><tr><td>${v}</table>`)}</table>`,
  'a definition list': (pairs) => `<dl>${each(pairs, (l, v) => `<dt>${l}<dd>${v}`)}</dl>`,
  'a definition list with wrappers': (pairs) =>
    `<dl>${each(pairs, (l, v) => `<div><dt>${l}</dt><dd>${v}</dd></div>`)}</dl>`,
  'headings over paragraphs': (pairs) => each(pairs, (l, v) => `<h4>${l}</h4><p>${v}</p>`),
  'headings before loose text': (pairs) => each(pairs, (l, v) => `<div><h5>${l}:</h5> ${v}</div>`),
  'rows of plain blocks': (pairs) => each(pairs, (l, v) => `<div><div>${l}</div><div>${v}</div></div>`),
  'named blocks in turn': (pairs) => each(pairs, (l, v) => `<div class=k>${l}</div><div class=v>${v}</div>`),
  'floated blocks': (pairs) =>
    each(
      pairs,
      (l, v) => `<div style="float:left;clear:left;width:90px">${l}:</div><div style="float:left">${v}</div>`,
    ),
  'flex rows': (pairs) => each(pairs, (l, v) => `<${FLEX}><span>${l}</span><span>${v}</span></div>`),
  'a flex row of captions over one of values': (pairs) =>
    `<${FLEX}>${labels(pairs, 'b')}</div><${FLEX}>${cells(pairs, 'span')}</div>`,
  'a column of captions beside one of values': (pairs) =>
    `<${FLEX}><div>${labels(pairs, 'div class=k')}</div><div>${cells(pairs, 'div').replaceAll('></', '>&ndash;</')}</div></div>`,
  'a grid of two columns': (pairs) =>
    `<div style="display:grid;grid-template-columns:1fr 1fr">${each(pairs, (l, v) => `<div>${l}</div><div>${v}</div>`)}</div>`,
  'a grid with captions on top': (pairs) =>
    `<div style="display:grid;grid-template-columns:repeat(7,1fr)">${labels(pairs, 'b')}${cells(pairs, 'div')}</div>`,
  'tiles with the caption under the value': (pairs) =>
    `<${FLEX}>${each(pairs, (l, v) => `<div><div style="font-size:24px">${v}</div><div>${l}</div></div>`)}</div>`,
  'tiles with icons': (pairs) =>
    `<ul>${each(pairs, (l, v) => `<li><img src=i.svg alt=icon><div><small>${l}</small><p>${v}</p></div></li>`)}</ul>`,
  'form labels': (pairs) => each(pairs, (l, v) => `<div><label>${l}</label> <span>${v}</span></div>`),
};

const BLANKED = PAIRS.map(([label, value]) => [label, label === 'Keeper' || label === 'Height' ? '' : value]);

export const layouts: Case[] = Object.entries(LAYOUTS).flatMap(([name, layOut]) => {
  const page = (pairs) => `<title>Gull Point</title><h1>Gull Point</h1>${layOut(pairs)}<p>Thanks for coming</p>`;
  return about(`${name}:`, [
    thing('each label gives its value', fields, page(PAIRS), { keeper: 'Ann Lee', height: 41, built: '1871-05-03' }),
    thing(
      'a label with no value gives null, not the neighbour of a label that the type does not know',
      fields,
      page(BLANKED),
      { keeper: null, height: null, built: '1871-05-03' },
    ),
  ]);
});
