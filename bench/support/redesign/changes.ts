// Changes to a page's markup that leave what a reader sees of its facts as it was.
import type { Cheerio, CheerioAPI } from 'cheerio';
import type { Element } from 'domhandler';
import type { Random } from '../../../scripts/train/random.js';

export type Change = ($: CheerioAPI, random: Random) => void;

const BANNERS = [
  '<a href="/offer">Low fares from $59! High season ends Oct. 12</a>',
  '<b>Advertisement</b> <a href="/shop">Save 20% on garden chairs</a>',
  '<h4>Join our newsletter</h4><p>One letter a week, every Friday.</p>',
  '<a href="/insure">Get a quote: call (800) 555-0199</a>',
  'We use cookies to count visits. <a href="/privacy">Read more</a>',
];

const all = ($: CheerioAPI, selector: string) =>
  $<Element, string>(selector)
    .toArray()
    .map((element) => $(element));

function rename(elements: Cheerio<Element>, name: string, style?: string): void {
  for (const element of elements) element.name = name;
  if (style) elements.attr('style', style);
}

const hasSpans = (table: Cheerio<Element>) => table.find('[colspan], [rowspan]').length > 0;

/** The same grid, drawn by a style sheet. */
export const tablesToDivs: Change = ($, random) => {
  for (const table of all($, 'table').filter((one) => !hasSpans(one))) {
    const asFlex = random.chance(0.5);
    table.find('th').wrapInner('<b>');
    rename(table.find('td, th'), 'div', asFlex ? 'flex: 1' : 'display: table-cell');
    rename(table.find('tr'), 'div', asFlex ? 'display: flex' : 'display: table-row');
    for (const body of table.children('tbody, thead')) $(body).replaceWith($(body).contents());
    rename(table, 'div', asFlex ? undefined : 'display: table');
  }
};

/** A row becomes an item, in which each cell has its column's header as a caption; a pair of cells becomes one line. */
export const tablesToLists: Change = ($) => {
  for (const table of all($, 'table').filter((one) => !hasSpans(one))) {
    const rows = table
      .find('tr')
      .toArray()
      .map((row) => $(row));
    const header = rows[0]
      ?.children()
      .toArray()
      .every((cell) => cell.name === 'th')
      ? rows.shift()
      : undefined;
    const isPairs = rows.every((row) => row.children().length === 2);
    if (!header && !isPairs) continue;
    for (const row of rows) {
      const cells = row.children();
      if (header) {
        cells.each((column, cell) => void $(cell).prepend(`<b>${header.children().eq(column).text()}:</b> `));
      } else cells.first().append(': ');
      rename(cells, header ? 'p' : 'span');
      rename(row, 'li');
    }
    table.empty().append(...rows);
    rename(table, 'ul');
  }
};

export const termsToRows: Change = ($, random) => {
  for (const list of all($, 'dl')) {
    const asTable = random.chance(0.5);
    for (const term of list.children('dt')) {
      const pair = $(term).add($(term).next('dd'));
      const row = $(asTable ? '<div>' : '<div style="display: flex">').insertBefore(term) as Cheerio<Element>;
      row.append(pair);
      rename(pair, asTable ? 'td' : 'span');
      if (asTable) rename(row, 'tr');
    }
    rename(list, asTable ? 'table' : 'div');
  }
};

export const listsToDivs: Change = ($) => rename($('ul, ol, li'), 'div');

export const plainerTags: Change = ($, random) => {
  rename($('p, article, section'), 'div');
  if (random.chance(0.5)) rename($('b'), 'strong');
};

/** Names as a build tool would make them, with the style sheet kept in step. */
export const renamedClasses: Change = ($, random) => {
  const names = new Map<string, string>();
  const renamed = (name: string) =>
    names.get(name) ?? (names.set(name, `x${random.below(1e9).toString(36)}`).get(name) as string);
  for (const element of all($, '[class]')) element.attr('class', element.attr('class')?.replace(/\S+/g, renamed));
  for (const sheet of all($, 'style')) sheet.text(sheet.text().replace(/(?<=\.)[a-z][\w-]*/g, renamed));
};

export const wrappers: Change = ($, random) => {
  for (const block of all($, 'body :is(div, p, table, ul, ol, dl, section, article, h1, h2, h3)')) {
    if (random.chance(0.25) && !block.attr('style')?.includes('table-')) block.wrap('<div>');
  }
  for (const holder of all($, 'td, dd')) if (random.chance(0.2)) holder.wrapInner(random.pick(['<span>', '<div>']));
};

/** Between sections, cards, items and rows. */
export const banners: Change = ($, random) => {
  const places = all($, 'body :is(h2, section, article, table, dl, ul, ol, li, tr, .card)').filter(
    (place) =>
      place.closest('header, footer').length === 0 &&
      !place.prev().is('h1, h2') &&
      !(place.is('tr') && place.children('td').length === 0),
  );
  for (const place of random.shuffled(places).slice(0, 1 + random.below(3))) {
    const banner = random.pick(BANNERS);
    const width = place.children().length;
    const row = `<tr><td colspan="${Math.max(2, width)}">${banner}</td></tr>`;
    place.before(place.is('tr') ? row : place.is('li') ? `<li>${banner}</li>` : `<div class="strip">${banner}</div>`);
  }
};

/** A section is a heading with what follows it, or an element made for one. The page's title stays first. */
export const reorderedSections: Change = ($, random) => {
  const parent = $('h1').parent();
  const sections: Element[][] = [];
  for (const block of parent.children()) {
    if ($(block).is('h2, section, article')) sections.push([block]);
    else if (!$(block).is('footer')) sections.at(-1)?.push(block);
  }
  const [first] = sections[0] ?? [];
  const start = first && $('<div>').insertBefore(first);
  start?.before(...random.shuffled(sections).flat()).remove();
};
