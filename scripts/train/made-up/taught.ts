// Two pages of a made-up site: one teaches, and the other is read. Real pages seldom lack a value, and these often do.
import { type Case, exactly } from '../case.js';
import type { Random } from '../random.js';
import { each } from './skin.js';
import { between, coined, firm, person, sentence, slugOf, some, times, town } from './words.js';

type Made = Omit<Case, 'id'>;
type Maker = (random: Random) => string;

const figure: Maker = (random) => `${between(random, 10, 9999)}`;
const price: Maker = (random) => `$${between(random, 10, 999)}.${between(random, 10, 99)}`;
const counted: Maker = (random) => `${between(random, 1, 12)} ${coined(random).toLowerCase()}s`;
const TEXTS: Maker[] = [coined, person, firm, town];
const MAKERS = [...TEXTS, ...TEXTS, figure, price];
const CAPTIONS =
  'Owner,Origin,Finish,Series,Region,Maker,Grade,Studio,Depot,Style,Agent,Venue,Class,Number,Charge,Model'.split(',');

interface Fact {
  name: string;
  caption: string;
  make: Maker;
}

const factsOf = (random: Random, low: number, high: number): Fact[] =>
  some(random, CAPTIONS, low, high).map((caption, at) => ({ name: `field${at}`, caption, make: random.pick(MAKERS) }));

const PAIRS: [outer: string, pair: (caption: string, value: string) => string][] = [
  ['table', (caption, value) => `<tr><td>${caption}</td><td>${value}</td></tr>`],
  ['table', (caption, value) => `<tr><th>${caption}:</th><td>${value}</td></tr>`],
  ['dl', (caption, value) => `<dt>${caption}</dt><dd>${value}</dd>`],
  ['div', (caption, value) => `<p>${caption}: ${value}</p>`],
  ['ul', (caption, value) => `<li><b>${caption}:</b> ${value}</li>`],
  ['div', (caption, value) => `<div><div>${caption}</div><div class="${slugOf(caption)}">${value}</div></div>`],
];

/** Puts a site's menu and footer around a page's own part. */
function frameOf(random: Random) {
  const menu = random.chance(0.6) ? `<ul>${each('li', ['<a href="/">Start</a>', 'News', 'Help'])}</ul>` : '';
  const end = random.pick([
    '',
    `<p>${sentence(random)}</p>`,
    '<footer><p>Imprint</p></footer>',
    '<p><a href="/">Back</a></p>',
  ]);
  return (title: string, main: string) => `${menu}<h1>${title}</h1>${main}${end}`;
}

function taughtCase(
  fields: object,
  teacher: string,
  values: object,
  html: string,
  answers: Record<string, unknown>,
): Made {
  const url = 'https://site.example/';
  return {
    type: { type: 'Unnamed', fields },
    teach: { html: teacher, url, values },
    html,
    url,
    expect: exactly(answers),
  };
}

const byName = <T>(facts: Fact[], part: (fact: Fact, at: number) => T, prefix = '') =>
  Object.fromEntries(facts.map((fact, at) => [prefix + fact.name, part(fact, at)]));

/** A row is missing, empty, new or reworded; the markup is other; or the page is about something else. */
function labelledValues(random: Random): Made {
  const [facts, frame, layout] = [factsOf(random, 3, 5), frameOf(random), random.pick(PAIRS)];
  const block = ([outer, pair]: typeof layout, rows: string[][]) =>
    `<${outer}>${rows.map(([caption, value]) => pair(caption, value)).join('')}</${outer}>`;
  const [first, second] = times(2, () => facts.map(({ caption, make }) => [caption, make(random)]));
  const [title, otherTitle] = times(2, () => firm(random));
  const answers: Record<string, unknown> = { title: otherTitle, ...byName(facts, (_, at) => second[at][1]) };
  const [change, at] = [
    random.pick(['missing', 'missing', 'empty', 'new', 'reworded', 'markup', 'stranger']),
    random.below(facts.length),
  ];
  if (change === 'missing' || change === 'empty') answers[facts[at].name] = null;
  if (change === 'missing') second.splice(at, 1);
  if (change === 'empty') second[at][1] = '';
  if (change === 'new') second.splice(at, 0, [coined(random), person(random)]);
  if (change === 'reworded') second[at][0] = coined(random);
  const unrelated = times(between(random, 1, 3), () => [coined(random), random.pick(MAKERS)(random)]);
  return taughtCase(
    { title: 'Text', ...byName(facts, () => 'Text') },
    frame(title, block(layout, first)),
    { title, ...byName(facts, (_, row) => first[row][1]) },
    change === 'stranger'
      ? `<p>${firm(random)}</p>${block(layout, unrelated)}`
      : frame(otherTitle, block(change === 'markup' ? random.pick(PAIRS) : layout, second)),
    change === 'stranger' ? { title: null, ...byName(facts, () => null) } : answers,
  );
}

const CELLS: ((fact: Fact, value: string) => string)[] = [
  ({ caption }, value) => `<span class="${slugOf(caption)}">${value}</span>`,
  ({ caption }, value) => `<p class="${slugOf(caption)}">${value}</p>`,
  ({ caption }, value) => `<div>${caption}: ${value}</div>`,
  ({ caption }, value) => `<p>${caption}: ${value}</p>`,
];

/** Cards that lack some of their values. */
function recordsWithGaps(random: Random): Made {
  const [facts, frame] = [factsOf(random, 3, 4), frameOf(random)];
  const [outer, item] = random.pick([
    ['div', 'div class="entry"'],
    ['ul', 'li'],
    ['section', 'article'],
  ]);
  const [head, cells] = [random.pick(['h2', 'h3', 'b', 'strong']), facts.map(() => random.pick(CELLS))];
  const card = (row: (string | null)[]) =>
    row
      .map((value, at) => (at === 0 ? `<${head}>${value}</${head}>` : value ? cells[at](facts[at], value) : ''))
      .join('');
  const page = (rows: (string | null)[][]) =>
    frame(
      'Index',
      `<${outer}>${rows.map((row) => `<${item}>${card(row)}</${item.split(' ')[0]}>`).join('')}</${outer}>`,
    );
  const rowOf = () => facts.map(({ make }, at) => (at === 0 ? firm : make)(random));
  const first = times(between(random, 3, 5), rowOf);
  const second = times(4, (row) =>
    rowOf().map((value, at) => (row > 0 && at > 0 && random.chance(0.35) ? null : value)),
  );
  return taughtCase(
    { rows: { list: true, fields: byName(facts, () => 'Text') } },
    page(first),
    { rows: [byName(facts, (_, at) => first[0][at])] },
    page(second),
    byName(facts, (_, at) => second.map((row) => row[at]), 'rows.*.'),
  );
}

const SERIES: ((caption: string, items: string[]) => string)[] = [
  (caption, items) => `<h2>${caption}</h2><ul>${each('li', items)}</ul>`,
  (caption, items) => `<section><h3>${caption}</h3>${each('p', items)}</section>`,
  (caption, items) => `<p><b>${caption}:</b> ${items.join(', ')}</p>`,
  (caption, items) => `<p>${caption}: ${items.map((item) => `<a href="/t">${item}</a>`).join(', ')}</p>`,
];

/** A list of values beside another list: with other items, with none, gone, or cut up by subheadings. */
function listOfValues(random: Random): Made {
  const [frame, layout, make] = [frameOf(random), random.pick(SERIES), random.pick([...TEXTS, counted, counted])];
  const [caption, other, ...parts] = some(random, CAPTIONS, 4, 4);
  const [first, second] = times(2, () => [...new Set(times(between(random, 3, 6), () => make(random)))]);
  const [isFirst, hasOther] = [random.chance(0.6), random.chance(0.75)];
  const page = (own: string, write = layout) => {
    const beside = hasOther
      ? write(
          other,
          times(2, () => (write === SERIES[0] ? sentence : town)(random)),
        )
      : '';
    return frame(firm(random), isFirst ? own + beside : beside + own);
  };
  const halves = [second.slice(0, 2), second.slice(2)].map(
    (half, at) => `<h4>${parts[at]}</h4><div>${each('div', half)}</div>`,
  );
  const [html, answer] = random.pick([
    [page(layout(caption, second)), second],
    [page(layout(caption, second)), second],
    [page(layout(caption, second.slice(0, 1))), second.slice(0, 1)],
    [page(layout(caption, [])), null],
    [page(''), null],
    [page(`<section><h3>${caption}</h3>${halves.join('')}</section>`, SERIES[1]), second],
  ] as const);
  const shown = { items: first.slice(0, between(random, 2, 6)) };
  return taughtCase({ items: { is: 'Text', list: true } }, page(layout(caption, first)), shown, html, {
    items: answer,
  });
}

const BARE_SERIES: ((items: string[]) => string)[] = [
  (items) => items.map((item) => `<div class="tile"><h4>${item}</h4><p>Available</p></div>`).join(''),
  (items) => items.map((item) => `<article><h3>${item}</h3><a href="/more">More</a></article>`).join(''),
  (items) => `<div class="names">${items.join('<br>')}</div>`,
  (items) => `<ol>${each('li', items)}</ol>`,
  (items) =>
    `<table><tr><th>Rank<th>Name</tr>${each(
      'tr',
      items.map((item, at) => each('td', [`${at + 1}`, item])),
    )}</table>`,
];

/** A list of values with no caption. */
function bareList(random: Random): Made {
  const [layout, make] = [random.pick(BARE_SERIES), random.pick(TEXTS)];
  const frame = random.chance(0.5) ? frameOf(random) : (_: string, main: string) => main;
  const [first, second] = [3, 1].map((least) => [...new Set(times(between(random, least, 5), () => make(random)))]);
  const [teacher, html] = [first, second].map((items) => frame(firm(random), layout(items)));
  return taughtCase({ items: { is: 'Text', list: true } }, teacher, { items: first.slice(0, 2) }, html, {
    items: second,
  });
}

/** One part of a text with no caption, or all of its lines. */
function partOfText(random: Random): Made {
  const [frame, mark] = [frameOf(random), random.pick(['<br>', '<br>', ', ', ' | ', ' / '])];
  const [makers, at] = [times(3, () => random.pick(MAKERS)), random.below(mark === '<br>' ? 6 : 3)];
  const [first, second] = times(2, () => makers.map((make) => make(random)));
  const [teacher, html] = [first, second].map((parts) =>
    frame(firm(random), `<div class="info">${parts.join(mark)}</div>`),
  );
  const [shown, answer] = [first, second].map((parts) => parts[at] ?? parts.join(' '));
  return taughtCase({ part: 'Text' }, teacher, { part: shown }, html, { part: answer });
}

/** A cell that its row and its column name, in a table whose rows and columns move. */
function cellOfTable(random: Random): Made {
  const [columns, rows] = [some(random, CAPTIONS, 2, 4), times(between(random, 2, 4), () => town(random))];
  const [row, column, caption] = [
    random.pick(rows),
    random.pick(columns),
    random.pick(['', '<caption>Rates</caption>']),
  ];
  function table(across: string[], down: string[], value: string): string {
    const line = (name: string) =>
      each('td', [name, ...across.map((one) => (name === row && one === column ? value : figure(random)))]);
    return `<table>${caption}<tr>${each('th', ['Place', ...across])}</tr>${each('tr', down.map(line))}</table>`;
  }
  const [first, second] = times(2, () => figure(random));
  const moved = random.chance(0.6)
    ? table(random.shuffled(columns), random.shuffled(rows), second)
    : table(columns, rows, second);
  return taughtCase({ cell: 'Text' }, table(columns, rows, first), { cell: first }, moved, { cell: second });
}

/** A value that is only in an attribute. */
function unprinted(random: Random): Made {
  const frame = frameOf(random);
  const [is, write] = random.pick<[string, (value: string) => string]>([
    ['Text', (value) => `<div class="item" data-key="${value}">Welcome</div>`],
    ['Image', (value) => `<div id="photo"><img src="${value}"${random.pick(['', ' alt="View"'])}></div>`],
    ['Url', (value) => `<p class="plan"><a href="${value}">Open</a></p>`],
  ]);
  const [first, second] = times(2, () =>
    is === 'Text' ? coined(random) : `https://site.example/${slugOf(firm(random))}.png`,
  );
  const [teacher, html] = [first, second].map((value) => frame(firm(random), write(value)));
  return taughtCase({ value: is }, teacher, { value: first }, html, {
    [is === 'Image' ? 'value.url' : 'value']: second,
  });
}

const KINDS = [
  ...times(7, () => labelledValues),
  ...times(4, () => recordsWithGaps),
  ...times(6, () => listOfValues),
  ...times(3, () => bareList),
  ...times(3, () => partOfText),
  cellOfTable,
  cellOfTable,
  unprinted,
];

export const taughtPair = (random: Random): Made => random.pick(KINDS)(random);
