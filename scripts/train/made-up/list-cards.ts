// A list laid out as cards, as lines, or as runs with no wrapper.
import { type Column, cellOf, loose, nameless } from './columns.js';
import { type Listing, linked, pictureOf, sectionsOf, titleOf } from './listing.js';
import { chunks, each, link } from './skin.js';
import { between, coined, filled, firm, sentence, slugOf, times } from './words.js';

type Layout = (listing: Listing) => (items: number[]) => string;

const SEPARATORS = [' · ', ' | ', ' • ', ' – ', ' / '];

/** The blocks that hold an item's facts: perhaps a meta line, then lines or pairs, and the summary. */
function bodyOf({ skin, facts, summary }: Listing): (at: number) => string[] {
  const { random, el } = skin;
  const inLine = facts.filter(({ fact }) => !['tags', 'people', 'address'].includes(fact.maker));
  const meta = inLine.slice(0, random.pick([0, 0, 2, 3, 4]));
  const rest = facts.filter((column) => !meta.includes(column));
  const [separator, metaTag] = [random.pick(SEPARATORS), random.pick(['', 'span', 'span'])];
  const [style, summaryAt] = [random.pick(['div', 'div', 'p', 'li', 'br', 'dl', 'table']), random.below(3)];
  const hasSales = random.chance(0.4);
  function line(column: Column, at: number, tag: string): string {
    const price = column.fact.name === 'price' && !column.labelled ? column.values[at] : null;
    if (!price || !hasSales || random.chance(0.7)) return loose(skin, column, at, tag);
    const old = skin.currency + Math.ceil(Number(price.expected) * 1.2).toLocaleString('en');
    return el(tag, 'field', `<del>${old}</del> ${nameless(skin, column, at, 'span')}`);
  }
  function block(at: number): string {
    const given = rest.filter((column) => column.values[at] || column.blank);
    const pairs = (key: string, value: string) =>
      given.map((one) => each(key, [one.caption]) + each(value, [cellOf(one, at)]));
    if (style === 'dl') return el('dl', 'facts', pairs('dt', 'dd'));
    if (style === 'table') return el('table', 'facts', each('tr', pairs('td', 'td')));
    const lines = rest.map((column) => line(column, at, style === 'br' ? '' : style)).filter(Boolean);
    return style === 'br' ? el('div', '', lines.join('<br>')) : el(style === 'li' ? 'ul' : '', 'facts', lines);
  }
  return (at) => {
    const parts = meta.map((column) => line(column, at, metaTag)).filter(Boolean);
    const blocks = [parts.length > 0 ? el('div', 'meta', parts.join(separator)) : '', block(at)];
    return blocks.toSpliced(summaryAt, 0, summary ? nameless(skin, summary, at, 'p') : '');
  };
}

const cards: Layout = (listing) => {
  const { random, el, maybe } = listing.skin;
  const [first, ...rest] = listing.facts;
  const kicker = first && random.chance(0.2) ? first : undefined;
  const body = bodyOf(kicker ? { ...listing, facts: rest } : listing);
  const [tag, heading] = [
    random.pick(['div', 'div', 'article', 'li']),
    random.pick(['h2', 'h3', 'h3', 'h4', 'div', 'p']),
  ];
  const more = maybe(0.4, random.pick(['Read more', 'View details', 'More info']));
  const [badges, adverts, inner] = [random.pick([0, 0, 0.3]), random.pick([0, 0, 0, 0.15]), maybe(0.5, 'div')];
  const [featured, perRow, save] = [random.chance(0.2), random.pick([0, 0, 2, 3]), maybe(0.2, '<button>Save</button>')];
  // Under its title an item may have a line that no field asks for: a sort of thing, a remark or a web address.
  const [asideTag, asideForm] = [maybe(0.3, random.pick(['h5', 'span', 'div', 'p'])), random.below(3)];
  const sorts = times(3, () => filled(random, '~'));
  const aside = () =>
    [random.pick(sorts), sentence(random), `www.${slugOf(coined(random))}.example/page`][asideForm] ?? '';
  const stripe = maybe(0.15, 'shaded');
  const outer = random.pick(['grid', 'results', 'results']);
  function card(at: number): string {
    const content = el(inner, 'body', [
      maybe(badges, el('span', 'badge', random.pick(['New', 'Featured', 'Popular', 'Top pick']))),
      kicker ? loose(listing.skin, kicker, at, 'div') : '',
      el(heading, 'title', titleOf(listing, at)),
      asideTag && listing.facts.every(({ fact, labelled }) => labelled || fact.maker !== 'text') && !listing.summary
        ? el(asideTag, 'subtitle', aside())
        : '',
      ...body(at),
      listing.href ? linked(listing, at, more) : '',
      save,
    ]);
    const advert = el(tag, 'promo', `<small>Advertisement</small><p>${link(firm(random))}: ${sentence(random)}</p>`);
    return (
      el(tag, featured && at === 0 ? 'featured' : (at % 2 === 1 && stripe) || 'item', [
        pictureOf(listing, at),
        content,
      ]) + maybe(adverts, advert)
    );
  }
  return (items) => {
    if (tag === 'li' || !perRow) return el(tag === 'li' ? 'ul' : 'div', outer, items.map(card));
    const wrapped = items.map((at) => el('div', 'cell', card(at)));
    return chunks(wrapped, perRow)
      .map((row) => el('div', 'row', row))
      .join('');
  };
};

/** "Title – Place (date)". */
const lines: Layout = (listing) => {
  const { skin, facts, summary } = listing;
  const [outer, tag = 'li'] = skin.random.pick(['ul li', 'ul li', 'ol li', 'div p', 'div br']).split(' ');
  const [dash, separator] = [
    skin.random.pick([' – ', ' - ', ', ', ' ']),
    skin.random.pick([', ', '; ', ...SEPARATORS]),
  ];
  const opensWithCode = facts[0]?.fact.maker === 'text' && facts[0].fact.args[0]?.includes('##') === true;
  const isCodeLinked = opensWithCode && skin.random.chance(0.6);
  const [leads, brackets] = [
    Number(opensWithCode || /date|time/.test(facts[0]?.fact.maker ?? '')),
    between(skin.random, 0, 1),
  ];
  const [factTag, titleTag] = [skin.random.pick(['', '', 'span']), listing.href ? '' : 'strong'];
  function line(at: number): string {
    const parts = facts.map((column) => loose(skin, column, at, factTag));
    const [lead] = parts.splice(0, leads);
    const [last] = parts.splice(-1, brackets);
    const middle = parts.filter(Boolean).join(separator);
    const title =
      pictureOf(listing, at) +
      (isCodeLinked && lead ? listing.title.values[at]?.expected : skin.el(titleTag, '', titleOf(listing, at)));
    const below = summary?.values[at] ? `<br>${nameless(skin, summary, at)}` : '';
    return `${lead ? `${isCodeLinked ? linked(listing, at, lead) : lead} – ` : ''}${title}${middle && dash + middle}${last ? ` (${last})` : ''}${below}`;
  }
  return (items) =>
    skin.el(outer ?? '', 'results', tag === 'br' ? items.map(line).join('<br>') : each(tag, items.map(line)));
};

const runs: Layout = (listing) => {
  const { random, el } = listing.skin;
  const [tag, body] = [random.pick(['h2', 'h3', 'h4', 'dt', 'b']), bodyOf(listing)];
  const rule = tag === 'dt' ? '' : random.pick([tag === 'b' ? '<br><br>' : '', '<hr>']);
  const run = (at: number) =>
    el(tag, '', titleOf(listing, at)) + el(tag === 'dt' ? 'dd' : '', '', [pictureOf(listing, at), ...body(at)]);
  return (items) => el(tag === 'dt' ? 'dl' : '', 'results', items.map(run).join(rule));
};

export function cardsOf(whole: Listing): string {
  const { listing, sections } = sectionsOf(whole, 0.22);
  const { random, el, maybe } = whole.skin;
  const isShort =
    listing.facts.length <= 4 &&
    !listing.facts.some(({ values }) => values.some((one) => /<(ul|br)/.test(one?.html ?? '')));
  const print = random.pick([cards, cards, cards, runs, ...(isShort ? [lines, lines] : [])])(listing);
  const wrapper = maybe(0.5, 'section');
  return sections
    .map(({ heading, items }) => el(wrapper, 'group', [heading && `<h2>${heading}</h2>`, print(items)]))
    .join('');
}
