// An iterated path for all of a list, which may go on in a second table or under another heading.
import type { AnyNode, Element } from 'domhandler';
import { counterpartsOf } from '../learn/selectors.js';
import { stepsBetween, tagStep } from '../lpath/generate.js';
import { evaluateOnTree, generalizeElements, type Path, parsePath, printPath } from '../lpath/index.js';
import { printStep, quote } from '../lpath/print.js';
import { children, descendants, parentOf } from '../lpath/tree.js';
import { branchesOf, selfAndAncestors } from './rows.js';

/** The path that two examples give by the paper's rules, unless another selects the elements like them more exactly. */
export function iteratedPath([first, second]: [Element, Element], page: AnyNode): { path: string; count: number } {
  const row = rowOf(first, second);
  const holder = row && parentOf(row);
  const paths = [printPath(generalizeElements([first, second], page))];
  let like = [first, second];
  if (row && holder) {
    const holders = [holder, parentOf(rowOf(second, first) ?? row)];
    const lists = [...descendants(page)].filter((other) => holders.some((one) => areAlike(other, one)));
    like = counterpartsOf(
      first,
      lists.flatMap((list) => [...children(list)].filter(({ name }) => name === row.name)),
    );
    const rest = [...stepsBetween(row, first).map(printStep), 'TEXT', 'STR()'].join('/');
    paths.push(
      ...conditionsFor(row, holder).map((condition) => `/${printStep(tagStep(row))}${condition}[%DELTA%]/${rest}`),
    );
  }
  const startsOf = (path: Path, from: AnyNode) => evaluateOnTree(path, from).map(({ flowRange }) => flowRange.start);
  const [picked = [], wanted = []] = [[first, second], like].map((elements) =>
    elements.flatMap((element) => startsOf(TEXT, element)),
  );
  const options = paths.flatMap((path, at) => {
    const selected = new Set(startsOf(parsePath(path), page));
    const shared = wanted.filter((start) => selected.has(start)).length;
    const isOption = at === 0 || picked.every((start) => selected.has(start));
    return isOption ? { path, count: selected.size, mistakes: selected.size + wanted.length - 2 * shared } : [];
  });
  return options.reduce((best, option) => (option.mistakes < best.mistakes ? option : best));
}

/** The same from one example, whose second is its counterpart at the level where it has the most. */
export function pathOfSimilar(example: Element, page: AnyNode): ReturnType<typeof iteratedPath> | undefined {
  const levels = selfAndAncestors(example)
    .filter(({ name }) => name !== 'td' && name !== 'th')
    .map((row) => {
      const siblings = [...children(parentOf(row) ?? page)].filter(({ name }) => name === row.name);
      return counterpartsOf(example, siblings).filter(
        (other) => other !== example && other.attribs.class === example.attribs.class && textOf(other) !== '',
      );
    });
  const second = levels.sort((a, b) => b.length - a.length)[0]?.at(-1);
  return second && iteratedPath([example, second], page);
}

/** The element that repeats: a table's row or a list's item, or else the branch that holds one example alone. */
function rowOf(example: Element, other: Element): Element | undefined {
  const [branch] = branchesOf(example, other);
  const inside = branch ? selfAndAncestors(example).slice(0, selfAndAncestors(example).indexOf(branch) + 1) : [];
  return inside.find(({ name }) => name === 'tr' || name === 'li') ?? branch;
}

/** Tables are alike by their headers or else their width, and other holders by their class and their place in the markup. */
function areAlike(a: Element | undefined, b: Element | undefined): boolean {
  if (!a || !b || a.name !== b.name) return false;
  if (a.name === 'table') {
    const [ours, theirs] = [headerOf(a), headerOf(b)];
    if (ours && theirs) return ours.map(textOf).join() === theirs.map(textOf).join();
    if (widthOf(a) !== widthOf(b)) return false;
  }
  const placeOf = (element: Element) =>
    selfAndAncestors(element)
      .map(({ name }) => name)
      .join();
  return a.attribs.class === b.attribs.class && (Boolean(a.attribs.class) || placeOf(a) === placeOf(b));
}

/** What may tell the rows of the list from other rows, the plainest first. */
function conditionsFor(row: Element, holder: Element): string[] {
  const up = `^${printStep(tagStep(holder))}[0]`;
  const classed = (element: Element) => element.attribs.class?.trim().split(/\s+/)[0];
  const tests = [
    ...(headerOf(holder) ?? [])
      .map(textOf)
      .filter(Boolean)
      .map((text) => `${up}/TR/TH/STR(${quote(text)})`),
    ...[classed(row) ?? []].flat().map((name) => `@class/STR(${quote(name)})`),
    ...selfAndAncestors(holder)
      .slice(0, 4)
      .flatMap((above) => {
        const step = `^${printStep(tagStep(above))}`;
        const name = classed(above);
        return name ? `${step}/@class/STR(${quote(name)})` : step;
      }),
    ...(row.name === 'tr' ? [`*[${widthOf(holder) - 1}]`] : []),
  ];
  return [...tests.map((test) => `(${test})`), ''];
}

const cellsOf = (table: Element): Element[][] =>
  [...children(table)].filter(({ name }) => name === 'tr').map((row) => [...children(row)]);

const headerOf = (table: Element): Element[] | undefined =>
  cellsOf(table).find((cells) => cells.length > 1 && cells.every(({ name }) => name === 'th'));

const widthOf = (table: Element): number => cellsOf(table).reduce((most, { length }) => Math.max(most, length), 0);

function textOf(element: Element): string {
  return evaluateOnTree(TEXT, element)[0]?.text ?? '';
}

const TEXT = parsePath('TEXT/STR()');
