// A list laid out as a table, in the many ways that sites build one.
import { type Column, cellOf, loose, moveUnit, nameless, roleOf } from './columns.js';
import { type Listing, linked, pictureOf, runsOf, sectionsOf, titleOf } from './listing.js';
import { chunks, each, link } from './skin.js';
import { between } from './words.js';

/** A printed column. It may hold several facts, or none. */
interface Slot {
  head: string;
  cell(at: number): string;
  column?: Column;
}

const cells = (slots: Slot[], at: number) => slots.map((slot) => slot.cell(at));
const heads = (slots: Slot[]) => slots.map((slot) => slot.head);

function slotsOf(listing: Listing, { hasHeader = true, isPlain = false } = {}): Slot[] {
  const { skin, title, facts, summary, image, href } = listing;
  const { random, el } = skin;
  const tucked = !isPlain && facts.length > 2 && random.chance(0.25) ? facts.slice(0, between(random, 1, 2)) : [];
  const under = (at: number) => tucked.map((column) => `<br>${el('small', 'meta', loose(skin, column, at))}`).join('');
  const slots = [...facts.slice(tucked.length), ...(summary ? [summary] : [])].map((column): Slot => {
    if (hasHeader && random.chance(0.25)) moveUnit(column);
    const cell = (at: number) => (hasHeader ? cellOf(column, at) : nameless(skin, column, at));
    return { head: column.caption, cell, column };
  });
  const tag = random.pick(['', '', 'b']);
  const name = {
    head: title.caption,
    cell: (at: number) => el(tag, '', titleOf(listing, at)) + under(at),
    column: title,
  };
  slots.splice(random.chance(0.75) ? 0 : 1, 0, name);
  if (image) slots.unshift({ head: random.pick(['', image.caption]), cell: (at) => pictureOf(listing, at) });
  if (isPlain) return slots;
  if (random.chance(0.25)) slots.unshift({ head: random.pick(['#', 'Rank', '']), cell: (at) => `${at + 1}` });
  const action = random.pick(['View', 'Details', 'More »']);
  const cell = (at: number) => (href ? linked(listing, at, action) : '<button>Save</button>');
  return random.chance(0.25) ? [...slots, { head: random.pick(['', 'Actions']), cell }] : slots;
}

function headerMaker({ skin: { random, el } }: Listing): (texts: string[]) => string {
  const style = random.pick(['th', 'th', 'th', 'sort', 'arrows', 'bold', 'td']);
  const cell = (text: string, at: number) =>
    ({
      sort: `<th>${text && link(text, `?sort=${at}`)}${at === 1 ? ' ▲' : ''}</th>`,
      arrows: `<th scope="col"><button>${text} <span>↕</span></button></th>`,
      bold: `<td bgcolor="#dddddd"><b>${text}</b></td>`,
      td: `<td>${text}</td>`,
    })[style] ?? `<th>${text}</th>`;
  return (texts) => el('tr', 'head', texts.map(cell));
}

/** Neighbours whose captions start with the same word stand under that word. */
function twoLevels(slots: Slot[]): string {
  const words = slots.map(({ column }) => column?.fact.captions[0]?.split(' ') ?? []);
  const spans = words.map(([first]) => words.filter((other) => other.length === 2 && other[0] === first).length);
  const upper = slots.map(({ head }, at) => {
    if ((spans[at] ?? 0) < 2) return `<th rowspan="2">${head}</th>`;
    return words[at - 1]?.[0] === words[at]?.[0] ? '' : `<th colspan="${spans[at]}">${words[at]?.[0]}</th>`;
  });
  const lower = words.filter((_, at) => (spans[at] ?? 0) > 1).map((pair) => pair[1] ?? '');
  return each('tr', [upper.join(''), each('th', lower)]);
}

function totals(slots: Slot[]): string {
  const sum = ({ column }: Slot) => {
    if (!column?.values[0] || !['int', 'money'].includes(column.fact.maker)) return '';
    return Math.round(column.values.reduce((total, value) => total + Number(value?.expected ?? 0), 0)).toLocaleString(
      'en',
    );
  };
  const sums = slots.slice(1).map(sum);
  return sums.some(Boolean) ? `<tr>${each('td', ['<b>Total</b>', ...sums])}</tr>` : '';
}

function ordinary(whole: Listing): string {
  const { random, el, maybe } = whole.skin;
  const { listing, sections } = sectionsOf(whole, 0.3);
  const hasHeader = random.chance(0.87);
  const slots = slotsOf(listing, { hasHeader });
  const header = hasHeader ? headerMaker(listing)(heads(slots)) : '';
  const cell = (slot: Slot, at: number) =>
    el('td', slot.column && listing.skin.namesFields ? roleOf(listing.skin, slot.column) : '', slot.cell(at));
  const isStriped = random.chance(0.3);
  const stripe = (at: number) => (isStriped ? (at % 2 ? 'even' : 'odd') : '');
  const rows = (items: number[]) =>
    items.map((at) => el('tr', stripe(at), slots.map((slot) => cell(slot, at)).join('')));
  const hasParts = random.chance(0.5);
  const table = (body: string[], foot = '') =>
    el(
      'table',
      'table',
      hasParts ? [each('thead', [header]), el('tbody', '', body), each('tfoot', [foot])] : [header, ...body, foot],
    );
  if (sections.length > 1 && random.chance(0.5)) {
    return sections.map(({ heading, items }) => `<h3>${heading}</h3>${table(rows(items))}`).join('');
  }
  const [tag, again] = [random.pick(['th', 'td']), maybe(0.15, header)];
  const body = sections.flatMap(({ heading, items }) => [
    heading && `<tr><${tag} colspan="${slots.length}"><b>${heading}</b></${tag}></tr>`,
    chunks(rows(items), 8)
      .map((chunk) => chunk.join(''))
      .join(again),
  ]);
  return table(body, maybe(0.25, totals(slots)));
}

function layered(listing: Listing): string {
  const isPaired = ({ fact }: Column) => /^(home|away|day|year|season|career)[A-Z]/.test(fact.name);
  if (listing.facts.filter(isPaired).length < 3) return ordinary(listing);
  const pairs = listing.facts.filter(isPaired).sort((a, b) => a.fact.name.localeCompare(b.fact.name));
  const facts = [...listing.facts.filter((column) => !isPaired(column)), ...pairs];
  const all = slotsOf({ ...listing, facts }, { isPlain: true });
  const slots = [
    ...all.filter((slot) => slot.column === listing.title),
    ...all.filter((slot) => slot.column !== listing.title),
  ];
  const rows = listing.items.map((at) => each('td', cells(slots, at)));
  return `<table><thead>${twoLevels(slots)}</thead><tbody>${each('tr', rows)}</tbody></table>`;
}

/** Each record takes two rows. The header has two as well, or the second row has its own captions. */
function doubled(listing: Listing): string {
  const { skin, facts, items, summary } = listing;
  const header = headerMaker(listing);
  if (skin.random.chance(0.4)) {
    const slots = slotsOf(listing, { isPlain: true });
    const halves = chunks(slots, Math.ceil(slots.length / 2));
    const rows = items.flatMap((at) => halves.map((half) => each('td', cells(half, at))));
    return `<table>${halves.map((half) => header(heads(half))).join('')}${each('tr', rows)}</table>`;
  }
  const slots = slotsOf({ ...listing, facts: facts.slice(2), summary: undefined });
  const notes = (at: number) => facts.slice(0, 2).map((column) => loose(skin, column, at, 'span'));
  const second = (at: number) => notes(at).join(' &nbsp; ') + (summary ? nameless(skin, summary, at, 'div') : '');
  const rows = items.flatMap((at) => [
    each('td', cells(slots, at)),
    `<td colspan="${slots.length}">${second(at)}</td>`,
  ]);
  return `<table>${header(heads(slots))}${each('tr', rows)}</table>`;
}

/** The first cell spans the rows that share its value. */
function spanned(listing: Listing): string {
  const shared = listing.facts.find(({ fact }) => ['date', 'town', 'enum', 'firm'].includes(fact.maker));
  if (!shared) return ordinary(listing);
  const runs = runsOf(listing, shared);
  const slots = slotsOf({ ...listing, facts: listing.facts.filter((column) => column !== shared) }, { isPlain: true });
  const span = (run: number[], at: number) =>
    at === run[0] ? `<td rowspan="${run.length}">${cellOf(shared, at)}</td>` : '';
  const rows = runs.flatMap((run) => run.map((at) => span(run, at) + each('td', cells(slots, at))));
  return `<table border="1">${headerMaker(listing)([shared.caption, ...heads(slots)])}${each('tr', rows)}</table>`;
}

function sideBySide(listing: Listing): string {
  if (listing.facts.length > 3 || listing.items.length < 6) return ordinary(listing);
  const slots = slotsOf(listing, { isPlain: true });
  const rows = chunks(listing.items, 2).map((pair) => pair.map((at) => each('td', cells(slots, at))).join(''));
  return `<table>${headerMaker(listing)(heads([...slots, ...slots]))}${each('tr', rows)}</table>`;
}

function transposed(listing: Listing): string {
  const { skin, items, title } = listing;
  if (items.length > 7) return ofDivs(listing);
  const slots = slotsOf(listing, { isPlain: true }).filter((slot) => slot.column !== title);
  const tag = skin.random.pick(['th', 'td']);
  const top = each('th', [skin.maybe(0.4, title.caption), ...items.map((at) => titleOf(listing, at))]);
  const rows = slots.map(({ head, cell }) => each(tag, [head]) + each('td', items.map(cell)));
  return skin.el('table', 'compare', each('tr', [top, ...rows]));
}

function ofDivs(listing: Listing): string {
  const { random, el } = listing.skin;
  const [slots, hasRoles] = [slotsOf(listing), random.chance(0.3)];
  const aria = (role: string) => (hasRoles ? `role="${role}"` : '');
  const row = (texts: string[], role: string) =>
    el('div', 'row', texts.map((text) => el('div', 'cell', text, aria(role))).join(''), aria('row'));
  const captions = heads(slots).map((head) => el('span', 'label', head));
  const rows = listing.items.map((at) => row(cells(slots, at), 'cell'));
  return el('div', 'table', [row(captions, 'columnheader'), el(random.pick(['', 'div']), 'body', rows)], aria('table'));
}

export function tableOf(listing: Listing): string {
  const { random } = listing.skin;
  const layouts = [ordinary, ordinary, ordinary, doubled, spanned, sideBySide, transposed, ofDivs];
  return (random.chance(0.25) ? layered : random.pick(layouts))(listing);
}
