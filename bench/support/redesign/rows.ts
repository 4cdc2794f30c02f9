// Changes that add and drop rows. The marks on a page's values go with them, so what is right afterwards stays known.
import type { Cheerio, CheerioAPI } from 'cheerio';
import type { Element } from 'domhandler';
import type { Change } from './changes.js';

/** On each element that prints values: their paths, with spaces between. */
export const MARK = 'data-prints';

/** The part of a path that names a list's item, such as `days.2`; undefined for a value outside any list. */
export const itemOf = (path: string) => /^(?:\w+\.)?\d+\+?(?=\.)/.exec(path)?.[0];

export function pathsIn($: CheerioAPI, part: Cheerio<Element>): string[] {
  return part
    .find(`[${MARK}]`)
    .addBack(`[${MARK}]`)
    .toArray()
    .flatMap((element) => $(element).attr(MARK)?.split(' ') ?? []);
}

const OTHER_FACTS = [
  ['Visitors today', '1,204'],
  ['Reference', 'QX-7731'],
  ['Checked by', 'The night desk'],
  ['Server load', '82%'],
];

export const droppedItem: Change = ($, random) => {
  const items = wholeItems($);
  if (items.length > 2) random.pick(items).remove();
};

export const addedItem: Change = ($, random) => {
  const item = random.pick(wholeItems($));
  if (!item) return;
  const copy = item.clone();
  for (const element of copy.find(`[${MARK}]`).addBack(`[${MARK}]`)) {
    $(element).attr(
      MARK,
      $(element)
        .attr(MARK)
        ?.replace(/(?<=^|[ .])\d+(?=\.)/g, '$&+'),
    );
  }
  item.parent().children(item[0]?.name).last().after(copy);
};

/** Never the first, without which a page may not be of its type. */
export const droppedFact: Change = ($, random) => {
  random
    .pick(
      facts($).filter((fact) =>
        fact
          .first()
          .prev()
          .is(fact.last()[0]?.name ?? ''),
      ),
    )
    ?.remove();
};

/** One that the type does not know. */
export const addedFact: Change = ($, random) => {
  const fact = random.pick(facts($));
  const [caption, value] = random.pick(OTHER_FACTS);
  const name = fact?.[0]?.name;
  if (name === 'dt') fact.last().after(`<dt>${caption}</dt><dd>${value}</dd>`);
  else if (name === 'tr') fact.after(`<tr><th>${caption}</th><td>${value}</td></tr>`);
  else fact?.after(`<${name}>${caption}: ${value}</${name}>`);
};

/** The elements that each hold all of one item, and nothing of any other. */
function wholeItems($: CheerioAPI): Cheerio<Element>[] {
  const everything = pathsIn($, $('body'));
  return $('tr, li, article, div')
    .toArray()
    .map((element) => $(element))
    .filter((part) => {
      const own = pathsIn($, part);
      const item = itemOf(own[0] ?? '');
      const count = everything.filter((path) => itemOf(path) === item).length;
      return (
        item &&
        own.length === count &&
        own.every((path) => itemOf(path) === item) &&
        pathsIn($, part.parent()).length > count
      );
    });
}

/** The rows that each hold one caption and its value. */
function facts($: CheerioAPI): Cheerio<Element>[] {
  const rows = $('tr, li, p, dt')
    .toArray()
    .map((row) => (row.name === 'dt' ? $(row).add($(row).next('dd')) : $(row)));
  const isPair = (row: Cheerio<Element>) =>
    row.is('tr') ? row.children().length === 2 : row.is('dt') || row.text().includes(': ');
  return rows.filter((row) => isPair(row) && pathsIn($, row).length === 1);
}
