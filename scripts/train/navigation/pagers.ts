// Made-up list pages with every usual kind of pager. Real cases always have a next page, and many of these have none.
import type { Case } from '../case.js';
import { between, coined, filled, sentence, slugOf, times } from '../made-up/words.js';
import type { Random } from '../random.js';

/** Next, previous, last, older, newer, more. */
const WORDS = [
  ...times(5, () => 'Next,Previous,Last,Older posts,Newer posts,Load more'),
  'Next,Prev,Last,Older articles,Newer articles,Show more',
  'Next,Back,Last,Earlier,Later,More stories',
  'Next page,Previous page,Last page,Older,Newer,More',
  'next,prev,last,Older entries,Newer entries,Show more results',
  'Next 20,Previous 20,End,Previous entries,Next entries,More results',
  'Weiter,Zurück,Ende,Ältere Beiträge,Neuere Beiträge,Mehr laden',
  'Page suivante,Page précédente,Dernière page,Articles plus anciens,Articles plus récents,Afficher plus',
  'Siguiente,Anterior,Última,Entradas antiguas,Entradas recientes,Cargar más',
  'Следующая,Предыдущая,Последняя,Старые записи,Новые записи,Показать ещё',
  '次へ,前へ,最後,古い投稿,新しい投稿,もっと見る',
  '下一页,上一页,尾页,较早,较新,加载更多',
  // A language that the word lists lack.
  'Olandela,Odlule,Ekugcineni,Ezindala,Ezintsha,Okuningi',
  'Olandela,Odlule,Ekugcineni,Ezindala,Ezintsha,Okuningi',
];
const ARROWS = ['› ‹ » «', '> < >> <<', '» « »» ««', '→ ← ⇥ ⇤', '>> << >| |<', '» « »| |«'];

/** Each gives the address of a page by its number. */
const SCHEMES: ((path: string, page: number) => string)[] = [
  (path, page) => `${path}?page=${page}`,
  (path, page) => `${path}?page=${page}`,
  (path, page) => `${path}?page=${page - 1}`,
  (path, page) => `${path}?q=tide&p=${page}`,
  (path, page) => `${path}/page/${page}/`,
  (path, page) => `${path}/page-${page}.html`,
  (path, page) => `${path}/${page}`,
  (path, page) => `${path}${page}.html`,
  (path, page) => `${path}?n=${page}`,
  (path, page) => `${path}?from=${'abcdefghij'[page % 10]}`,
  (_, page) => `/${'list,more,rest,further,others'.split(',')[page % 5]}.html`,
  (path, page) => `${path}?start=${(page - 1) * 20}`,
  (path, page) => `${path}?limit=10&offset=${(page - 1) * 10}`,
  (path, page) => `${path}?after=${slugOf(`${(page * 7919) % 1009}`).replace(/\d/g, (digit) => 'qwhtzkbnxv'[+digit])}`,
  (path, page) => `${path}/${'one two three four five six seven eight nine ten'.split(' ')[page % 10]}`,
];

const ORIGIN = 'https://made-up.example';

const link = (href: string, text: string, more = '') => `<a href="${href}"${more}>${text}</a>`;

export function pagerCase(random: Random): Omit<Case, 'id' | 'type'> {
  const path = `/${slugOf(filled(random, random.pick(['~', '@', '@/~'])))}`;
  const scheme = random.pick(SCHEMES);
  const isFirstBare = random.chance(0.6);
  const to = (page: number) => (page === 1 && isFirstBare ? path : scheme(path, page));
  const count = random.pick([1, 2, 2, 3, 3, 4, 5, 8, 9, 40]);
  const page = random.pick([1, 1, count, between(random, 1, count)]);
  const isScripted = random.chance(0.25);
  const isInHead = random.chance(0.15) && !isScripted;
  const hasPager = count > 1 && !(isInHead && random.chance(0.3));
  const pager = hasPager ? pagerOf(random, page, count, to, isScripted) : '';
  const head = isInHead && page < count ? `<link rel="next" href="${to(page + 1)}">` : '';
  const isPlain = random.chance(0.4);
  const others = isPlain ? [] : times(between(random, 1, 3), () => random.pick(DECOYS)(random, path));
  const rows = rowsOf(random, path, isPlain);
  return {
    html: `<html><head>${head}</head><body>${others[0] ?? ''}<main>${random.chance(0.15) ? pager : ''}${rows}${pager}</main>${others.slice(1).join('')}`,
    url: ORIGIN + to(page),
    expect: { next: page === count ? { absent: true } : { address: [isScripted ? SCRIPTED : ORIGIN + to(page + 1)] } },
  };
}

/** A day's list links to the day after, and a thing's page to the next thing. Neither is a list's next page. */
export function neighbourCase(random: Random): Omit<Case, 'id' | 'type'> {
  const [day, start] = [between(random, 11, 27), random.pick(['/on/', '/list?date=', '/'])];
  const [to, words] = random.pick<[(at: number) => string, string[]]>([
    [(at) => `${start}2025-03-${at}`, ['Next day', 'Next', '»', 'Nächster Tag', 'Tomorrow ›']],
    [(at) => `${start}2025/0${at % 8}`, ['Next month', 'Next', '›']],
    [(at) => `/item/${at}`, ['Next product', 'Next post »', 'Next article', 'Next image']],
  ]);
  const own = `${link(to(day - 1), 'Previous')} ${link(to(day + 1), random.pick(words), random.pick(['', ' class="next"', ' rel="next"']))}`;
  return { html: `${rowsOf(random, '/x', true)}<p>${own}`, url: ORIGIN + to(day), expect: { next: { absent: true } } };
}

/** Stands for the address of a control that has none, and that is marked `data-right`. */
export const SCRIPTED = 'scripted:';

function pagerOf(random: Random, page: number, count: number, to: (page: number) => string, isScripted: boolean) {
  const [next, previous, last, older, newer, more] = random.pick(WORDS).split(',');
  const [on, back, toEnd, toStart] = random
    .pick(ARROWS)
    .split(' ')
    .map((arrow) => arrow.replaceAll('<', '&lt;'));
  const style = random.pick([
    'words',
    'words',
    'both',
    'both',
    'arrows',
    'arrows',
    'icons',
    'dated',
    'more',
    isScripted ? 'more' : 'numbers',
    'numbers',
    'numbers',
  ]);
  const [isNamed, hasRel, isLabelled, isListed] = [0.4, 0.2, 0.2, 0.5].map(random.chance);
  const hasNumbers = style === 'numbers' || (style !== 'more' && style !== 'dated' && random.chance(0.55));
  const hasEnds = hasNumbers && random.chance(0.35);
  const dead = random.pick(['gone', 'gone', 'gone', 'span', 'off', 'self', 'hash']);
  const script = random.pick([0, 1, 2]);
  const item = (inner: string, name = '') => (isListed ? `<li class="${name}">${inner}</li>` : `${inner} `);
  function control(target: number, text: string, attributes = ''): string {
    if (!isScripted) return link(to(target), text, attributes);
    const marks = `${attributes}${target === page + 1 ? ' data-right' : ''}`;
    if (script === 0) return `<button${marks}>${text}</button>`;
    return link(script === 1 ? '#' : `javascript:go(${target})`, text, marks);
  }
  function turn(target: number, text: string, name: string): string {
    const attributes = [
      isNamed
        ? ` class="${style === 'dated' && random.chance(0.5) ? { next: 'previous', prev: 'next' }[name] : name}"`
        : '',
      hasRel || (next === 'Olandela' && !hasNumbers) ? ` rel="${name}"` : '',
      isLabelled ? ` aria-label="${{ next, prev: previous, last, first: 'First' }[name]}"` : '',
    ].join('');
    if (target >= 1 && target <= count && target !== page) return item(control(target, text, attributes));
    if (dead === 'gone' || style === 'more') return '';
    if (dead === 'span') return item(`<span>${text}</span>`);
    if (dead === 'off' || isScripted)
      return item(link('#', text, attributes), 'disabled').replace(/^<a/, '<a aria-disabled="true"');
    return item(link(dead === 'self' ? to(page) : to(page).concat('#'), text, attributes));
  }
  const icon = (side: string) => `<i class="icon-chevron-${side}"></i>`;
  const [forwards, backwards] =
    {
      words: [next, previous],
      both: [`${next} ${on}`, `${back} ${previous}`],
      arrows: [on, back],
      icons: [icon('right'), icon('left')],
      dated: random.pick([
        ['« Previous posts', 'Next posts »'],
        [older, newer],
        [`${back} ${older}`, `${newer} ${on}`],
        [`${older} ${on}`, `${back} ${newer}`],
      ]),
      more: [more],
    }[style] ?? [];
  const mark = random.pick(['span', 'b', 'active', 'aria', 'text', 'link']);
  function number(at: number): string {
    if (at !== page) return item(control(at, `${at}`));
    if (mark === 'active' || (mark === 'link' && isScripted)) return item(control(at, `${at}`, ' class="active"'));
    if (mark === 'aria' || mark === 'link')
      return item(control(at, `${at}`, mark === 'aria' ? ' aria-current="page"' : ''));
    return item(mark === 'text' ? `${at}` : `<${mark}>${at}</${mark}>`);
  }
  const reach = between(random, 1, 5);
  const shown = times(count, (at) => at + 1).filter(
    (at) => Math.abs(at - page) <= reach || (!hasEnds && (at === 1 || at === count)),
  );
  const parts = [
    hasEnds ? turn(1, style === 'arrows' ? toStart : 'First', 'first') : '',
    backwards ? turn(page - 1, backwards, 'prev') : '',
    hasNumbers ? shown.map(number).join('') : random.chance(0.25) ? item(`Page ${page} of ${count}`) : '',
    forwards ? turn(page + 1, forwards, 'next') : '',
    hasEnds ? turn(count, style === 'arrows' ? toEnd : last, 'last') : '',
  ].join('');
  const tag = isListed ? 'ul' : random.pick(['div', 'p', 'nav', '']);
  if (!tag) return parts;
  return `<${tag} class="${random.pick(['pagination', 'pager', '', '', 'links'])}">${parts}</${tag}>`;
}

function rowsOf(random: Random, path: string, isPlain: boolean): string {
  const extra = random.pick(isPlain ? [0, 0, 1] : [0, 1, 2, 3, 4]);
  const row = (at: number) => {
    const own = random.pick([`${path}/${slugOf(coined(random))}`, `/item/${at + 1}`]);
    const title = random.chance(0.08)
      ? filled(random, random.pick(['The Next %', 'Next of Kin', 'Older ~', 'What next for @?']))
      : filled(random, '%');
    const after = [
      '',
      link(own, random.pick(['More', 'More »', '»', 'Read more ›'])),
      `<span class="pages">${times(3, (page) => link(`${own}?page=${page + 1}`, `${page + 1}`)).join(' ')}</span>`,
      link(`${own}#comments`, `${between(random, 0, 4)}`),
      `<b>${at + 1}</b> ${link(`${own}/votes`, `${at + 2}`)}`,
    ][extra];
    return `<article><h2>${link(own, title)}</h2><p>${sentence(random)}</p><div>${after}</div></article>`;
  };
  return `<div>${times(between(random, 2, 8), row).join('')}</div>`;
}

/** What else on a page says "next" or counts up. */
const DECOYS: ((random: Random, path: string) => string)[] = [
  (random) => {
    const control = random.pick([
      (name: string, text: string) => link('#', text, ` class="${name}"`),
      (name: string, text: string) => `<button class="${name}" aria-label="${text}"></button>`,
    ]);
    const dots = random.chance(0.4)
      ? times(4, (at) => link('#', `${at + 1}`, at ? '' : ' class="active"')).join('')
      : '';
    return `<div class="${random.pick(['carousel', 'slider', 'gallery'])}">${control('prev', 'Previous')}${dots}${control('next', random.pick(['Next', 'Next slide', '›']))}</div>`;
  },
  (random) =>
    `<table class="calendar"><tr>${times(7, (day) => `<td>${random.chance(0.6) ? link(`/2024/05/0${day + 1}/`, `${day + 1}`) : day + 1}`).join('')}<tr><td>${link('/2024/04/', '« Apr')}<td class="next">${link('/2024/06/', random.pick(['Jun »', 'Next month', '»']))}</table>`,
  (random, path) =>
    `<p>Show ${[10, 20, 50].map((size) => link(`${path}?${random.pick(['limit', 'per_page', 'size'])}=${size}`, `${size}`)).join(' ')}</p>`,
  (random) => {
    const title = filled(random, '% of @');
    const text = random.pick([`Next: ${title}`, `${title} →`, 'Next post', 'Next article »', title, 'Next product']);
    return `<nav class="${random.pick(['post-navigation', '', 'links'])}">${link(`/${slugOf(title)}/`, text, random.pick([' rel="next"', ' class="next"']))}</nav>`;
  },
  (random) => {
    const title = filled(random, '% in ~');
    return `<link rel="next" ${random.chance(0.7) ? `title="${title}"` : ''} href="/${slugOf(title)}/">`;
  },
  (random) =>
    `<nav>${link('/', 'Home')} ${link(`/${slugOf(coined(random))}`, random.pick(['Next steps', 'Next day delivery', 'More', 'Next events', 'Older people', 'More articles']))}</nav>`,
  (random, path) =>
    `<ul>${times(4, (at) => `<li>${link(`${path}?${random.pick(['rooms', 'stars', 'cat'])}=${at + 1}`, `${at + 1}`)}`).join('')}</ul>`,
  (random) =>
    `<ul>${times(4, (at) => `<li>${link(`/?${random.pick(['page_id', 'p'])}=${at + 2}`, filled(random, '~'))}`).join('')}</ul>`,
  (random) =>
    `<div><p>${sentence(random)}</p><button>${random.pick(['Show more', 'More', 'Read more'])}</button></div>`,
];
