// A made-up page about one thing of some kind, with a type that asks for some of its facts.
import { type Case, exactly } from '../case.js';
import type { Random } from '../random.js';
import { answersOf, type Column, cellOf, columnOf, dropSome, extraColumn, fieldOf, pictured } from './columns.js';
import { blockOf, metaLine, partiesBlock } from './detail-blocks.js';
import { capital, KINDS, type Kind, PARTY_KINDS } from './kinds.js';
import { chunks, link, type Skin, skinOf } from './skin.js';
import { filters, others, pageOf } from './surround.js';
import { between, filled, person, prose, sentence, slugOf, some, times } from './words.js';

/** By maker: facts whose captions look like that of `*`, and mean something else. */
const LOOKALIKES: Record<string, string[]> = {
  money: ['money 20,9000: Average * nearby/Previous */* change/* per unit'],
  int: ['int 1,900: Average */* rank/* last year'],
  number: ['int 1,900: * rank'],
  percent: ['percent: Previous */Average *'],
  date: ['date: Page last reviewed/Record checked/Data refreshed'],
  firm: ['int 5,900: * size', 'text ^####: * ID'],
  person: ['int 1998,2024: * since', 'person: Assistant */Former *'],
  town: ['text ^^#: * code'],
  text: ['date: * last changed'],
  enum: ['date: * last changed'],
};

function lookalikes(skin: Skin, kind: Kind): Column[] {
  return some(skin.random, kind.facts.slice(1), 0, 3).map((fact) => {
    const line = skin.random.pick(
      LOOKALIKES[fact.maker] ?? ['int 9,9000: Page visits/Followers/Saved by/Shares/Edits'],
    );
    const column = extraColumn(skin, `other ${line.replaceAll('*', fact.captions[0]?.toLowerCase() ?? '')}`);
    return { ...column, caption: capital(skin.random.pick(column.fact.captions.slice(1))) };
  });
}

/** Paragraphs that use the captions' words, and other figures. */
function description(skin: Skin, kind: Kind): string[] {
  const { random } = skin;
  const word = () => random.pick(kind.facts).captions[0]?.toLowerCase();
  const figure = (line: string) => cellOf(extraColumn(skin, `figure ${line}`));
  const aside = () =>
    random.pick([
      `Please check the ${word()} and ${word()} with us, as ${figure('int 3,90')} entries were corrected last month.`,
      `A survey on ${figure('date')} found that ${figure('percent')} of readers look at the ${word()} first.`,
      `A donation of ${figure('money 5,50')} helps us keep every ${word()} up to date.`,
      '',
    ]);
  return times(between(random, 1, 4), () => `<p>${prose(random, 3)} ${aside()}</p>`);
}

function comments(skin: Skin): string {
  const { random, el } = skin;
  const byline = () => `<b>${person(random)}</b> ${el('span', 'meta', cellOf(extraColumn(skin, 'date date')))}`;
  const all = times(between(random, 1, 5), () =>
    el('div', 'comment', `<div>${byline()}</div><p>${prose(random, 2)}</p>`),
  );
  return el('div', 'comments', [`<h3>Comments (${all.length})</h3>`, ...all]);
}

/** One or two nested records, with the same fields. */
function partiesOf(skin: Skin, kind: Kind) {
  const { random } = skin;
  const { facts } = PARTY_KINDS.find(({ parties }) => [undefined, kind.parties[0]].includes(parties[0])) as Kind;
  const first = facts.map((fact) => columnOf(skin, fact, 1));
  const like = (column: Column) => ({ ...columnOf(skin, column.fact, 1), caption: column.caption });
  const wanted = some(random, facts, 2, 3);
  const isAsked = ({ fact }: Column) => wanted.includes(fact);
  const inner = Object.fromEntries(first.filter(isAsked).map((column) => [column.fact.name, fieldOf(skin, column)]));
  const [names, hasLabel] = [
    kind.parties.slice(0, kind.parties[0] === 'home' ? 2 : random.pick([1, 2, 2, 2])),
    random.chance(0.5),
  ];
  const parties = names.map((key, at) => ({ key, name: capital(key), columns: at ? first.map(like) : first }));
  for (const { columns } of parties) dropSome(skin, columns.slice(1).filter(isAsked));
  const asked = random.chance(0.75) ? parties : some(random, parties, 1, 1);
  return {
    names: parties.map(({ columns }) => columns[0]?.values[0]?.expected),
    html: partiesBlock(skin, parties),
    fields: asked.map(({ key, name }) => [key, { fields: inner, ...(hasLabel && { label: name }) }]),
    answers: asked.flatMap(({ key, columns }) => answersOf(columns.filter(isAsked), columns, `${key}.`)),
  };
}

function pageAbout(skin: Skin, kind: Kind, title: Column, facts: Column[], lead: string, more: string): string {
  const { random, el, maybe } = skin;
  const name = `${title.values[0]?.expected}`;
  const meta = facts
    .filter(({ evident, fact }) => evident && fact.maker !== 'tags')
    .slice(0, random.pick([0, 0, 1, 2, 3]));
  const rest = facts.filter((column) => !meta.includes(column));
  for (const column of lookalikes(skin, kind)) rest.splice(random.below(rest.length + 1), 0, column);
  const isInTable = random.chance(0.08);
  if (isInTable) rest.unshift(title);
  const [first = '', second = '', third = ''] = chunks(rest, Math.ceil(rest.length / between(random, 1, 3))).map(
    (columns) => blockOf(skin, columns),
  );
  const tag = random.pick(['h1', 'h1', 'h1', 'h1', 'h2', 'h2', 'div', 'td']);
  const kindName = kind.name.toLowerCase();
  // A heading may add which of the thing's pages this is, or a note in smaller type.
  const addition = random.pick([
    `${random.pick([' ', ' - ', ': '])}${random.pick(['Review', 'Reviews', 'Overview', 'Profile', 'Specifications'])}`,
    ` <small>${random.pick([`(${kindName})`, `[${capital(kindName)}]`, 'New', 'Verified'])}</small>`,
    ` <span style="font-size:13px;font-weight:400">[${filled(random, '~')}]</span>`,
  ]);
  const added = maybe(0.12, addition);
  const heading =
    tag === 'td'
      ? `<table><tr><td><font size="5"><b>${name}</b></font></td></tr></table>`
      : el(tag, 'headline', name + added);
  const subheading = maybe(
    0.12,
    el(
      random.pick(['h2', 'h3', 'p']),
      'subtitle',
      random.pick(['Specifications', 'Facts and figures', sentence(random)]),
    ),
  );
  const section = el(
    tag === 'h1' ? 'div' : 'h1',
    'section-title',
    random.pick([...kind.plurals, `${kind.name} details`]),
  );
  const [place, caption] = [
    random.pick(['main', 'main', 'side', 'tab']),
    random.pick(['Details', 'At a glance', 'More information']),
  ];
  const tab = random.pick([
    `<details><summary>${caption}</summary>${second}</details>`,
    `<div role="tablist"><button role="tab">Overview</button> <button role="tab">${caption}</button></div><div role="tabpanel" hidden>${second}</div>`,
  ]);
  const titled = second && el('section', 'panel', [maybe(0.7, `<h3>${caption}</h3>`), second]);
  const text =
    maybe(0.5, `<h2>${random.pick(['About', 'Background', 'Notes'])}</h2>`) + description(skin, kind).join('');
  const [related, isRelatedBeside] = [maybe(0.55, others(skin, kind, between(random, 2, 5), 3)), random.chance(0.35)];
  const main = [
    isInTable ? section : maybe(0.25, section) + heading + subheading,
    meta.length > 0 ? metaLine(skin, meta) : '',
    lead,
    maybe(0.3, el('div', 'actions', ['Share', 'Print', 'Save'].map((action) => link(action)).join(' '))),
    ...(isInTable || random.chance(0.65) ? [first, text] : [text, first]),
    ...random.shuffled([more, { main: titled, tab: second && tab }[place] ?? '', third]),
    isRelatedBeside ? '' : related,
    maybe(0.2, comments(skin)),
  ];
  const side = [place === 'side' ? titled : '', maybe(0.2, filters(skin, kind)), isRelatedBeside ? related : ''];
  return pageOf(skin, kind, name, main, side);
}

export function detailCase(random: Random): Omit<Case, 'id'> {
  const [skin, isNested] = [skinOf(random), random.chance(0.15)];
  const kind = random.pick(KINDS.filter(({ parties }) => !isNested || parties.length > 0));
  const [title, ...own] = kind.facts.map((fact) => columnOf(skin, fact, 1, kind.facts)) as [Column, ...Column[]];
  const parties = isNested ? partiesOf(skin, kind) : undefined;
  const match = parties?.names.join(' v ');
  if (match && kind.parties[0] === 'home') title.values = [{ html: match, expected: match }];
  const image = random.chance(0.35)
    ? [extraColumn(skin, random.pick(['image! image: Photo', 'photo! image: Picture']))]
    : [];
  // A party's address or date could pass for the thing's own.
  const askable = [...own, ...image].filter(
    ({ fact }) => !isNested || !['address', 'date', 'time'].includes(fact.maker),
  );
  const hasTitle = random.chance(0.85);
  const asked = some(random, askable, hasTitle ? 1 : 2, isNested ? 2 : 5);
  const dropped = dropSome(skin, asked);
  const shown = own.filter((column) => !dropped.includes(column) && (asked.includes(column) || random.chance(0.85)));
  const picture = image.map((column) => pictured(column, title)).join('');
  const html = pageAbout(
    skin,
    kind,
    title,
    random.chance(0.5) ? shown : random.shuffled(shown),
    picture,
    parties?.html ?? '',
  );

  const fields = Object.fromEntries([
    ...(hasTitle ? [[title.fact.name, { is: 'Text', heading: true }]] : []),
    ...asked.map((column) => [column.fact.name, fieldOf(skin, column)]),
    ...(parties?.fields ?? []),
  ]);
  const answers = [...answersOf(hasTitle ? [title, ...asked] : asked, own), ...(parties?.answers ?? [])];
  if (answers.length === 0) return detailCase(random);
  const sure = asked.filter((column) => column.values[0] && answersOf([column], own).length > 0);
  const needed = sure.length > 0 && random.chance(0.22) ? [random.pick(sure), ...some(random, asked, 0, 2)] : [];
  const needsAny = random.shuffled([...new Set(needed)]).map(({ fact }) => [fact.name]);
  return {
    type: { type: kind.name, fields, ...(needsAny.length > 0 && { needsAny }) },
    html,
    url: `${skin.origin}/${slugOf(kind.name)}/${random.pick([slugOf(`${title.values[0]?.expected}`), between(random, 100, 99999)])}`,
    now: '2026-03-10T12:00:00Z',
    expect: exactly(Object.fromEntries(answers.map(([path, [value]]) => [path, value]))),
  };
}
