// All that stands around a list or a thing: menus, filters, sidebars of like things, and the footer.
import { cellOf, columnOf, extraColumn, loose } from './columns.js';
import type { Kind } from './kinds.js';
import { chunks, each, link, type Skin } from './skin.js';
import { between, filled, prose, some, times } from './words.js';

const MENU = (
  'Home,About us,News,Contact,Help,Sign in,Register,Browse,Advanced search,Guides,Pricing,Blog,Services,Resources,' +
  'Privacy,Terms of use,Accessibility,Cookies,Site map,Press,Careers,Feedback,Partners,FAQ,Newsletter,My account'
).split(',');

const links = (texts: string[]) => texts.map((text) => link(text));

/** A form or facets, with the captions of the kind's facts. */
export function filters(skin: Skin, kind: Kind): string {
  const { random, el } = skin;
  const hasFacets = random.chance(0.5);
  const groups = some(random, kind.facts.slice(1), 2, 4).map((fact) => {
    const { caption, values } = columnOf(skin, fact, between(random, 3, 5));
    const options = [...new Set(values.map((value) => value?.html.replace(/<.*?>/g, ' ').trim() ?? ''))];
    const bound = fact.maker === 'date' ? 'Since ' : /money|int|number|percent|length/.test(fact.maker) ? 'Up to ' : '';
    const facets = options.map((one) => `${link(bound + one)} ${el('span', 'count', `(${between(random, 1, 240)})`)}`);
    if (hasFacets) return el('div', 'facet', `<h4>${caption}</h4><ul>${each('li', facets)}</ul>`);
    const select = `<select>${each('option', ['Any', ...options])}</select>`;
    return el('div', 'control', `<label>${caption}</label> ${random.pick([select, '<input type="text">'])}`);
  });
  const title = skin.maybe(0.6, `<h3>${random.pick(['Filter by', 'Refine results', 'Search'])}</h3>`);
  return el(hasFacets ? 'div' : 'form', 'filters', [title, ...groups, hasFacets ? '' : '<button>Search</button>']);
}

/** Other things of the kind, with some of the same captions. */
export function others(skin: Skin, kind: Kind, count: number, mostFacts: number): string {
  const { random, el } = skin;
  const facts = [...kind.facts.slice(0, 1), ...some(random, kind.facts.slice(1), mostFacts >> 1, mostFacts)];
  const columns = facts.map((fact) => columnOf(skin, fact, count, kind.facts));
  const names = columns[0]?.values.map((value) => link(`${value?.expected}`)) ?? [];
  const rest = columns.slice(1);
  const lines = (at: number) => rest.map((column) => loose(skin, column, at, 'div')).join('');
  const rows = names.map((name, at) => each('td', [name, ...rest.map((column) => cellOf(column, at))]));
  const cards = names.map((name, at) => el('div', 'related-item', `<h4>${name}</h4>${lines(at)}`));
  const body = random.pick([
    `<ul>${names.map((name, at) => `<li>${name}${lines(at)}</li>`).join('')}</ul>`,
    el('div', 'grid', cards),
    `<table>${each('tr', [columns.map(({ caption }) => `<th>${caption}</th>`).join(''), ...rows])}</table>`,
  ]);
  const plural = kind.plurals[0]?.toLowerCase();
  const title = random.pick([
    `Popular ${plural}`,
    `Similar ${plural}`,
    'Recently viewed',
    'You may also like',
    'See also',
  ]);
  return el(random.pick(['div', 'section']), 'related', [el(random.pick(['h2', 'h3']), '', title), body]);
}

export function pageOf(skin: Skin, kind: Kind, title: string, main: string[], side: string[]): string {
  const { random, el, maybe, name } = skin;
  const era = random.pick(['tables', 'divs', 'divs', 'html5', 'html5', 'html5']);
  const part = (tag: string, role: string, inner: string[]) => el(era === 'html5' ? tag : 'div', role, inner);
  const menu = links([...some(random, MENU, 7, 12), ...kind.plurals.slice(0, 1)]);
  const header = part('header', 'header', [
    el(random.chance(main.join('').includes('<h1') ? 0.1 : 0.6) ? 'h1' : 'div', 'logo', link(name, '/')),
    maybe(0.2, el('div', 'top', `Call us: ${cellOf(extraColumn(skin, 'phone phone'))}`)),
    part('nav', 'menu', [era === 'tables' ? menu.join(' | ') : `<ul>${each('li', menu)}</ul>`]),
  ]);
  const trail = [...links(['Home', random.pick(kind.plurals)]), title].join(random.pick([' › ', ' / ', ' &gt; ']));
  const topics = links(times(between(random, 4, 9), () => filled(random, '~')));
  const asides = [...side, maybe(0.35, `<h3>Browse</h3><ul>${each('li', topics)}</ul>`)].filter(Boolean);
  const aside = asides.length > 0 ? part('aside', 'sidebar', asides) : '';
  const content = part('main', 'content', [maybe(0.55, el('div', 'breadcrumb', trail)), ...main]);
  const panes = (random.chance(0.4) ? [aside, content] : [content, aside]).filter(Boolean);
  const columns = chunks(links(some(random, MENU, 12, 20)), 5).map((group) =>
    el('div', 'cell', `<h4>${random.pick(['Explore', 'Support', 'Legal', 'More'])}</h4><ul>${each('li', group)}</ul>`),
  );
  const contact = ['address address', 'phone phone', 'email email'].map((line) => extraColumn(skin, line));
  const footer = part('footer', 'footer', [
    random.chance(0.88) ? el('div', 'row', columns) : links(some(random, MENU, 4, 8)).join(' · '),
    maybe(0.4, `<h4>Contact ${name}</h4>${contact.map((column) => loose(skin, column, 0, 'p')).join('')}`),
    maybe(0.3, `<p>${prose(random, 2)}</p>`),
    `<p>© ${between(random, 2019, 2026)} ${name}. ${maybe(0.5, 'All rights reserved.')}</p>`,
  ]);
  const table = `<table width="100%"><tr valign="top">${each('td', panes)}</tr></table>`;
  const body = [header, era === 'tables' ? table : el('div', 'row', panes), footer].join('\n');
  const tab = random.pick([`${title} | ${name}`, `${title} - ${name}`, `${name}: ${title}`, title, name]);
  const head = `<meta charset="utf-8"><title>${tab}</title>${maybe(0.6, `<style>${skin.sheet()}</style>`)}`;
  return `<!doctype html><html lang="${skin.lang}"><head>${head}</head><body>${body}</body></html>`;
}
