import { describe, expect, it } from 'vitest';
import { guessFields, guessValueType } from '../../src/learn/guess-type.js';
import { createValueTypes } from '../../src/values/index.js';
import { teach } from './teach.js';

const items = (all, tag = 'li') => all.map((item) => `<${tag}>${item}</${tag}>`).join('');
const texts = { a: { is: 'Text', list: true } };

describe('a list of values', () => {
  const page = (gear) => `<ul>${items(['Home', 'Boats', 'Contact'])}</ul><h1>Otter</h1>
    <h2>Equipment</h2><ul>${items(gear)}</ul><h2>History</h2><ul>${items(['Built in Rye.', 'Sold twice.'])}</ul>`;
  const gear = ['2 oars', '1 anchor, with chain', '4 fenders'];
  const other = ['1 mast', '3 sails', '2 pumps', '6 flares', 'Spare rope'];

  it.each([[1], [2], [3]])('is learned from %i of its items', (count) => {
    expect(teach(texts, [page(gear), { a: gear.slice(0, count) }]).read(page(other))).toEqual({ a: other });
  });

  it('is found under its heading after a redesign, across subheadings', () => {
    const redesigned = `<h1>Heron</h1><section><h3>History</h3>${items(['Built in Oban.', 'Never sold.'], 'p')}</section>
      <section><h3>Equipment</h3><h4>On deck</h4><div>${items(other.slice(0, 2), 'div')}</div><h4>Below</h4><div>${items(other.slice(2), 'div')}</div></section>`;
    expect(teach(texts, [page(gear), { a: gear }]).read(redesigned)).toEqual({ a: other });
  });

  it('is null on a page without it', () => {
    expect(teach(texts, [page(gear), { a: gear }]).read(page([]).replace('<h2>Equipment</h2>', ''))).toBeNull();
    expect(teach(texts, [page(gear), { a: gear }]).read(page([]))).toBeNull();
  });

  it.each([
    ['separated text', (all) => `<p><b>Colours:</b> ${all.join(', ')}</p><p><b>Sails:</b> Main, Jib</p>`],
    [
      'links in a row',
      (all) => `<p>Colours: ${all.map((one) => `<a href="#">${one}</a>`).join(', ')}</p><p><a href="/">Home</a></p>`,
    ],
    ['lines', (all) => `<p>Welcome</p><div class="paint">${all.join('<br>')}</div>`],
    [
      'a column',
      (all) =>
        `<table><tr><th>No.<th>Colour<th>Stock</tr>${all.map((one, at) => `<tr><td>${at}<td>${one}<td>yes</tr>`).join('')}</table>`,
    ],
    [
      'a part of each card',
      (all) => all.map((one) => `<div class="card"><h3>${one}</h3><p>In stock</p></div>`).join(''),
    ],
  ])('is learned as %s', (_, layout) => {
    const { read } = teach(texts, [layout(['Red', 'Sea Green', 'Blue']), { a: ['Red', 'Sea Green'] }]);
    expect(read(layout(['Ochre', 'White', 'Deep Navy', 'Black']))).toEqual({
      a: ['Ochre', 'White', 'Deep Navy', 'Black'],
    });
    expect(read(layout(['Ochre']))).toEqual({ a: ['Ochre'] });
  });

  it('is learned from addresses that are only in attributes', () => {
    const layout = (all) =>
      `<img src="/logo.png"><div class="photos">${all.map((name) => `<figure><img src="/${name}.jpg"></figure>`).join('')}</div>`;
    const { read } = teach({ a: { is: 'Image', list: true } }, [layout(['a', 'b', 'c']), { a: ['/a.jpg'] }]);
    expect(read(layout(['x', 'y'])).a.map(({ url }) => url)).toEqual([
      'https://yard.example/x.jpg',
      'https://yard.example/y.jpg',
    ]);
  });

  it('names an item that is not on the page', () => {
    expect(() => teach(texts, [page(gear), { a: ['2 oars', '9 kettles'] }])).toThrow(
      /"9 kettles" of "a" is not on the page/,
    );
  });
});

describe('repeated records', () => {
  const record = { x: 'Text', y: 'Text', z: 'Int' };
  const fields = { rows: { list: true, fields: record } };
  const first = [
    { x: 'Otter', y: 'Rye', z: 12 },
    { x: 'Heron', y: 'Oban', z: 7 },
    { x: 'Skiff', y: 'Wick', z: 3 },
  ];
  const second = [
    { x: 'Tern', y: 'Hull', z: 40 },
    { x: 'Grey Seal', y: null, z: 5 },
    { x: 'Puffin', y: 'St Ives', z: null },
    { x: 'Eel', y: 'Looe', z: 9 },
  ];
  const each = (all, write) => all.map(write).join('');
  const layouts = {
    table: (all) =>
      `<table><tr><th>Name<th>Port<th>Age</tr>${each(all, ({ x, y, z }) => `<tr><td>${x}<td>${y ?? ''}<td>${z ?? ''}</tr>`)}</table>`,
    'table with a plain header': (all) =>
      `<table><tr><td>Name<td>Port<td>Age</tr>${each(all, ({ x, y, z }) => `<tr><td>${x}<td>${y ?? ''}<td>${z ?? ''}</tr>`)}</table>`,
    cards: (all) =>
      `<main>${each(all, ({ x, y, z }) => `<div class="boat"><h3><a href="#">${x}</a></h3>${y ? `<span class="port">${y}</span>` : ''}${z ? `<p>Age: ${z}</p>` : ''}</div>`)}</main>`,
    'labelled items': (all) =>
      `<ol>${each(all, ({ x, y, z }) => `<li><b>${x}</b>${y ? `<div>Port: ${y}</div>` : ''}${z ? `<div>Age: ${z}</div>` : ''}</li>`)}</ol>`,
  };
  const framed = (html) =>
    `<ul>${items(['Home', 'About'])}</ul><h1>Fleet</h1>${html}<footer><p>Since 1901</p></footer>`;

  describe.each(Object.entries(layouts))('in a %s', (_, layout) => {
    it.each([[1], [2]])('are learned from %i, with gaps kept aligned', (count) => {
      const { read, template } = teach(fields, [framed(layout(first)), { rows: first.slice(0, count) }]);
      expect(read(framed(layout(second)))).toEqual({ rows: second });
      expect(JSON.stringify(template)).not.toMatch(/otter|rye|heron|oban/i);
    });

    it("are learned as a list query's records", () => {
      expect(teach(record, [framed(layout(first)), [first[1]]]).read(framed(layout(second)))).toEqual(second);
    });
  });

  it.each([
    [{ 'rows.x': ['Otter', 'Heron'], 'rows.y': ['Rye', 'Oban'], 'rows.z': ['12', '7'] }],
    [{ 'rows.0.x': 'Otter', 'rows.0.y': 'Rye', 'rows.0.z': '12' }],
    [{ 'rows.x': 'Otter', 'rows.y': 'Rye', 'rows.z': '12' }],
  ])('may be given as %j', (shown) => {
    expect(teach(fields, [layouts.cards(first), shown]).read(layouts.cards(second))).toEqual({ rows: second });
  });

  it('follow their headers when the columns are reordered', () => {
    const moved = `<table><tr><th>Age<th>Name<th>Flag<th>Port</tr>${each(second, ({ x, y, z }) => `<tr><td>${z ?? ''}<td>${x}<td>GB<td>${y ?? ''}</tr>`)}</table>`;
    expect(teach(fields, [layouts.table(first), { rows: [first[0]] }]).read(moved)).toEqual({ rows: second });
  });

  it('are learned in a table with a column for each', () => {
    const layout = (all) =>
      `<table>${[
        ['Name', 'x'],
        ['Port', 'y'],
        ['Age', 'z'],
      ]
        .map(([label, key]) => `<tr><th>${label}${each(all, (one) => `<td>${one[key] ?? ''}`)}</tr>`)
        .join('')}</table>`;
    expect(teach(fields, [layout(first), { rows: first.slice(0, 2) }]).read(layout(second))).toEqual({ rows: second });
  });
});

describe('guessing a type', () => {
  const values = createValueTypes([]);

  it.each([
    ['$12.50', 'Money'],
    ['212', 'Int'],
    ['1,250', 'Int'],
    ['4.5', 'Number'],
    ['00731', 'Text'],
    ['9780000000002', 'Text'],
    ['3 March 2021', 'Date'],
    ['65%', 'Percent'],
    ['21 °C', 'Temperature'],
    ['2.5 kg', 'Mass'],
    ['ada@yard.example', 'Email'],
    ['https://yard.example/a', 'Url'],
    ['+44 20 7946 0000', 'Phone'],
    ['RYE', 'Text'],
    ['May Queen', 'Text'],
    ['12 Angry Gulls', 'Text'],
  ])('%s is %s', (text, is) => {
    expect(guessValueType([text], values)).toBe(is);
  });

  it('makes lists of repeats and records of dotted names', () => {
    expect(
      guessFields(
        [{ tags: ['a', 'b'], 'port.depth': '4 m', 'legs.to': ['Rye', 'Oban'], 'legs.fare': ['£5', '£9'] }],
        values,
      ),
    ).toEqual({
      tags: { is: 'Text', list: true },
      port: { fields: { depth: 'Length' } },
      legs: { list: true, fields: { to: 'Text', fare: 'Money' } },
    });
  });
});
