// A made-up page that lists things of some kind, with a type that asks for them.
import { type Case, exactly } from '../case.js';
import type { Random } from '../random.js';
import { answersOf, type Column, columnOf, dropSome, extraColumn, fieldOf } from './columns.js';
import { KINDS, type Kind } from './kinds.js';
import { cardsOf } from './list-cards.js';
import { tableOf } from './list-tables.js';
import { link, type Skin, skinOf } from './skin.js';
import { filters, others, pageOf } from './surround.js';
import { between, prose, slugOf, some, times } from './words.js';

function countOf(random: Random): number {
  const roll = random.below(100);
  if (roll < 11) return roll < 5 ? 0 : 1;
  return roll < 90 ? between(random, 4, random.pick([10, 20])) : random.pick([2, 3, 3, 24, 25, 30]);
}

function pageAround(skin: Skin, kind: Kind, list: string, count: number): string {
  const { random, el, maybe } = skin;
  const name = random.pick(kind.plurals);
  const pages = times(between(random, 2, 7), (at) => (at ? link(`${at + 1}`, `?page=${at + 1}`) : '<b>1</b>'));
  const [form, isFormAbove] = [maybe(0.5, filters(skin, kind)), random.chance(0.3)];
  const isPaged = count > 3 && random.chance(0.5);
  const main = [
    el(random.pick(['h1', 'h1', 'h2', 'div']), 'headline', name),
    ...times(random.below(3), () => `<p>${prose(random)}</p>`),
    isFormAbove ? form : '',
    maybe(0.5, el('p', 'count', isPaged ? `Showing 1–${count} of ${count * pages.length}` : `${count} found`)),
    maybe(
      0.2,
      el(
        'div',
        'sort',
        `Sort by: ${kind.facts
          .slice(0, 3)
          .map(({ captions }) => link(captions[0] ?? ''))
          .join(' | ')}`,
      ),
    ),
    list,
    isPaged ? el('div', 'pagination', [...pages, link('Next ›', '?page=2')]) : '',
    maybe(0.2, `<h2>About this list</h2><p>${prose(random)}</p>`),
  ];
  const popular = count > 4 ? maybe(0.4, others(skin, kind, between(random, 3, Math.min(5, count - 2)), 1)) : '';
  return pageOf(skin, kind, name, main, [isFormAbove ? '' : form, popular]);
}

export function listCase(random: Random): Omit<Case, 'id'> {
  const [skin, kind, count] = [skinOf(random), random.pick(KINDS), countOf(random)];
  const [title, ...own] = kind.facts.map((fact) => columnOf(skin, fact, count, kind.facts)) as [Column, ...Column[]];
  const isTable = random.chance(0.45);
  const extra = (share: number, lines: string[]) =>
    random.chance(share) ? extraColumn(skin, random.pick(lines), count) : undefined;
  const href = extra(0.8, ['link! link: Details', 'url! link: Details']);
  const image = extra(isTable ? 0.08 : 0.4, ['image! image: Photo', 'thumbnail! image: Picture']);
  const summary = extra(isTable ? 0.1 : 0.45, [
    'summary! prose: Description',
    'description! prose: Summary',
    'snippet! prose: Summary',
  ]);
  const chosen = some(random, own, 2, count > 15 ? 5 : 8);
  const facts = random.chance(0.5) ? chosen : own.filter((column) => chosen.includes(column));
  const all = [...facts, href, image, summary].filter((column) => column !== undefined);
  const hasTitle = random.chance(0.9);
  const asked = some(random, all, hasTitle ? 1 : 2, 5);
  // Without its own link, an item's website would pass for it.
  const hasWebsite = facts.some(({ fact }) => fact.maker === 'url');
  const droppable = asked.slice(hasTitle ? 0 : 1).filter((column) => column !== href || !hasWebsite);
  const dropped = dropSome(skin, droppable);
  // With no title among the fields, an item with gaps might give no record at all.
  for (const column of all.filter(
    (one) => hasTitle && one !== href && one.fact.maker !== 'flag' && random.chance(0.2),
  )) {
    column.values = column.values.map((value) => (random.chance(0.25) ? null : value));
  }
  const kept = (column?: Column) => (column && !dropped.includes(column) ? column : undefined);
  const shown = { title, facts: facts.filter(kept), href: kept(href), image: kept(image), summary: kept(summary) };
  const list = count > 0 ? (isTable ? tableOf : cardsOf)({ skin, items: times(count, (at) => at), ...shown }) : '';
  const html = pageAround(
    skin,
    kind,
    list || random.pick(['<p>Nothing matches your search.</p>', '<p>Please check back soon.</p>']),
    count,
  );

  const heading = {
    ...(random.chance(0.3) ? fieldOf(skin, title) : { is: 'Text' }),
    ...(random.chance(0.92) && { heading: true }),
  };
  const fields = Object.fromEntries([
    ...(hasTitle ? [[title.fact.name, heading]] : []),
    ...asked.map((column) => [column.fact.name, fieldOf(skin, column)]),
  ]);
  const isFlat = random.chance(0.3);
  const answers = answersOf(hasTitle ? [title, ...asked] : asked, all, isFlat ? '*.' : 'items.*.');
  if (answers.length === 0) return listCase(random);
  return {
    type: { type: kind.name, fields: isFlat ? fields : { items: { list: true, fields } } },
    ...(isFlat && { list: true }),
    html,
    url: `${skin.origin}/${slugOf(random.pick(kind.plurals))}`,
    now: '2026-03-10T12:00:00Z',
    expect: exactly(count > 0 ? Object.fromEntries(answers) : { [isFlat ? '' : 'items']: null }),
  };
}
