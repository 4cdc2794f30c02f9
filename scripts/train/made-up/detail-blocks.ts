// The ways that a page about one thing prints a handful of its facts.
import { type Column, captioned, cellOf, loose, moveUnit, nameless, roleOf } from './columns.js';
import { chunks, each, type Skin } from './skin.js';

type Block = (skin: Skin, columns: Column[]) => string;

/** A caption and a value, each in an element of its own. */
const pair = (skin: Skin, column: Column, key: string, value: string, colon = skin.colon) => [
  skin.el(key, 'label', column.caption + colon),
  skin.el(value, roleOf(skin, column), cellOf(column)),
];

const table: Block = (skin, columns) => {
  const [key, perRow] = [skin.random.pick(['th', 'th', 'td']), skin.random.pick([1, 1, 1, 2])];
  for (const column of columns) if (skin.random.chance(0.2)) moveUnit(column);
  const rows = chunks(columns, perRow).map((row) => row.flatMap((column) => pair(skin, column, key, 'td')).join(''));
  const head = skin.maybe(
    0.2,
    `<tr><th colspan="${perRow * 2}">${skin.random.pick(['General', 'Key facts'])}</th></tr>`,
  );
  return skin.el('table', skin.random.pick(['infobox', 'specs']), head + each('tr', rows));
};

const definitions: Block = (skin, columns) => {
  const wrapper = skin.maybe(0.4, 'div');
  return skin.el(
    'dl',
    'facts',
    columns.map((column) => skin.el(wrapper, 'row', pair(skin, column, 'dt', 'dd'))).join(''),
  );
};

const headerRow: Block = (skin, columns) => {
  const [heads, cells] = [columns.map(({ caption }) => caption), columns.map((column) => cellOf(column))];
  return skin.el('table', 'table', each('tr', [each(skin.random.pick(['th', 'th', 'td']), heads), each('td', cells)]));
};

const lines: Block = (skin, columns) => {
  const [tag, texts] = [skin.random.pick(['p', 'div', 'li', 'br']), columns.map((column) => captioned(skin, column))];
  return skin.el(tag === 'li' ? 'ul' : 'div', 'facts', tag === 'br' ? texts.join('<br>') : each(tag, texts));
};

const rows: Block = (skin, columns) => {
  const tag = skin.random.pick(['div', 'span']);
  return columns.map((column) => skin.el('div', 'row', pair(skin, column, tag, tag))).join('');
};

const tiles: Block = (skin, columns) => {
  const [isBelow, key] = [skin.random.chance(0.4), skin.random.pick(['div', 'div', 'p', 'h4'])];
  const parts = columns.map((column) => pair(skin, column, key, 'div', ''));
  const cells = parts.map((part) => skin.el('div', 'cell', isBelow && key !== 'h4' ? part.toReversed() : part));
  return skin.el('div', skin.random.pick(['row', 'grid']), cells);
};

const headed: Block = (skin, columns) => {
  const tag = skin.random.pick(['h2', 'h3', 'h4']);
  return columns
    .map((column) => each(tag, [column.caption]) + skin.el('div', roleOf(skin, column), cellOf(column)))
    .join('');
};

const icons: Block = (skin, columns) => {
  const style = skin.random.pick(['alt', 'svg', 'font']);
  const items = columns.map((column) => {
    if (!column.values[0] || (style !== 'alt' && !column.evident)) return captioned(skin, column);
    if (style === 'alt')
      return `<img src="/icons/i.svg" width="16" height="16" alt="${column.caption}"> ${cellOf(column)}`;
    const icon = style === 'svg' ? '<svg width="16" height="16"></svg>' : skin.el('i', 'icon', '');
    return `${icon} ${nameless(skin, column, 0, 'span')}`;
  });
  return skin.el('ul', 'highlights', each('li', items));
};

const sentences: Block = (skin, columns) => {
  const isProse = ({ fact, values }: Column) => values[0] && !/flag|tags|people|address|url/.test(fact.maker);
  const said = columns.filter(isProse).map((column) => {
    const [caption, value] = [column.fact.captions[0]?.toLowerCase(), cellOf(column)];
    if (column.fact.maker === 'date' && caption?.endsWith('ed')) return `It was ${caption} on ${value}.`;
    return skin.random.pick([`The ${caption} is ${value}.`, `Our records give its ${caption} as ${value}, for now.`]);
  });
  const rest = columns.filter((column) => !isProse(column));
  return `<p>${said.join(' ')}</p>${rest.length > 0 ? lines(skin, rest) : ''}`;
};

export const metaLine: Block = (skin, columns) => {
  const tag = skin.random.pick(['', 'span', 'span', 'div']);
  const parts = columns.map((column) => loose(skin, column, 0, tag)).filter(Boolean);
  return skin.el('div', 'meta', parts.join(tag === 'div' ? '' : skin.random.pick([' · ', ' | ', ' • ', ' — '])));
};

/** Figures and their captions on one line, with no colons: "4 doors / 2 owners", or "Doors 4 / Owners 2". */
const runTogether: Block = (skin, columns) => {
  const isFigure = ({ fact, values }: Column) => values[0] && /int|number|percent|time|length/.test(fact.maker);
  const valuesLead = skin.random.chance(0.5);
  const pairs = columns
    .filter(isFigure)
    .map((one) => (valuesLead ? `${cellOf(one)} ${one.caption.toLowerCase()}` : `${one.caption} ${cellOf(one)}`));
  const rest = columns.filter((column) => !isFigure(column));
  return `<div>${pairs.join(skin.random.pick([' / ', ', ', ' | ', ' ']))}</div>${blockOf(skin, rest)}`;
};

/** Values that only their classes name. */
const classed: Block = (skin, columns) => {
  const tag = skin.random.pick(['div', 'li', 'p']);
  return skin.el(
    tag === 'li' ? 'ul' : 'div',
    'facts',
    columns.map((column) => nameless(skin, column, 0, tag)),
  );
};

const LABELLED = [table, table, table, definitions, definitions, lines, lines, rows];

export const blockOf: Block = (skin, columns) => {
  const small = columns.length <= 5 ? [headerRow, tiles, tiles, headed, icons, sentences, runTogether] : [];
  if (skin.namesFields) small.push(classed, classed, classed, classed, classed, classed);
  return columns.length > 0 ? skin.random.pick([...LABELLED, ...small])(skin, columns) : '';
};

/** Records with the same facts: under headings, side by side, in one table, or told apart only by their captions. */
export function partiesBlock(skin: Skin, parties: { name: string; columns: Column[] }[]): string {
  const { random, el } = skin;
  const [style, block] = [random.pick(['headings', 'beside', 'table', 'captions']), random.pick(LABELLED)];
  if (style === 'captions') {
    const renamed = parties.flatMap(({ name, columns }) =>
      columns.map((column) => ({ ...column, caption: `${name} ${column.caption.toLowerCase()}` })),
    );
    return block(skin, renamed);
  }
  if (style === 'table' && parties.length > 1) {
    const row = (at: number) =>
      parties
        .map(({ columns }) =>
          each(
            'td',
            columns.slice(at, at + 1).map((one) => cellOf(one)),
          ),
        )
        .join('');
    const body = parties[0]?.columns.map(({ caption }, at) => `<th>${caption}</th>${row(at)}`) ?? [];
    return el('table', 'table', each('tr', [each('th', ['', ...parties.map(({ name }) => name)]), ...body]));
  }
  const [tag, suffix] = [random.pick(['h2', 'h3', 'h4', 'div']), random.pick(['', '', ' details', ' information'])];
  const wrapper = style === 'beside' ? 'div' : skin.maybe(0.5, 'section');
  const parts = parties.map(({ name, columns }) =>
    el(wrapper, 'cell', [el(tag, 'title', name + suffix), block(skin, columns)]),
  );
  return el(style === 'beside' ? 'div' : '', 'row', parts);
}
