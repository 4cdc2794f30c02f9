import { type Element, isTag } from 'domhandler';
import { pageTextOf } from '../locate/text/page-text.js';
import { stepsBetween, tagStep } from '../lpath/generate.js';
import { evaluateOnTree, generate, parsePath, printPath } from '../lpath/index.js';
import { printStep, quote } from '../lpath/print.js';
import { ancestors, children, isTransparent, parentOf, tagOf } from '../lpath/tree.js';
import { escapeRegExp } from '../support/regexp.js';
import { type ExampleArea, revealsValue } from './rule.js';
import { cssTestsOf } from './selectors.js';

/** A path to an element that counts its way down from the nearest ancestor which has a name of its own. */
export function positionPath(element: Element, area: ExampleArea): string {
  if (isTag(area.from)) return stepsBetween(area.from, element).map(printStep).join('/');
  for (const ancestor of ancestors(element)) {
    const start = isTransparent(ancestor) ? undefined : namedStep(ancestor, area);
    if (start) return `/${[start, ...stepsBetween(ancestor, element).map(printStep)].join('/')}`;
  }
  const { steps } = generate(element);
  return printPath({ absolute: true, steps: steps.filter((step) => step.kind === 'tag') });
}

/** A first step that finds this element by an attribute, and no other. */
export function namedStep(element: Element, area: ExampleArea): string | undefined {
  for (const { attribute } of cssTestsOf(element, area)) {
    if (!attribute) continue;
    const step = `${tagStep(element).name}(@${attribute.name}/STR(${quote(attribute.value)}))`;
    const found = nodesOf(`/${step}[%DELTA%]`, area);
    if (found.length === 1 && found[0] === element) return step;
  }
  return undefined;
}

export const nodesOf = (path: string, { from }: ExampleArea) =>
  evaluateOnTree(parsePath(path), from).map(({ node }) => node);

/** A cell, with what a reader would find it by. */
export interface TablePlace {
  cell: Element;
  row: Element;
  table: Element;
  /** The words that head its column, and the position of their row. */
  column?: { header: string; row: number };
  rowHeader?: string;
}

const LONGEST_HEADER = 40;

export function tablePlaceOf(element: Element, area: ExampleArea): TablePlace | undefined {
  const cell = [element, ...ancestors(element)].slice(0, 4).find((node) => ['td', 'th'].includes(tagOf(node)));
  const row = cell && parentOf(cell);
  const table = row && parentOf(row);
  if (!cell || !row || !table || tagOf(table) !== 'table') return undefined;
  const rows = tableRowsOf(table);
  const cells = [...children(row)];
  const position = cells.indexOf(cell);
  const headerAt = rows
    .slice(0, rows.indexOf(row))
    .findLastIndex((other) => isHeaderRow(other, cells.length, rows, area));
  const header = anchorTextOf([...children(rows[headerAt] ?? row)][position], area);
  const column = headerAt >= 0 && header !== undefined ? { header, row: headerAt } : undefined;
  return { cell, row, table, column, rowHeader: position > 0 ? anchorTextOf(cells[0], area) : undefined };
}

export const tableRowsOf = (table: Element): Element[] => [...children(table)].filter((node) => tagOf(node) === 'tr');

/** A row of `th`, or a first row of short captions that is bold or wider than a label and its value. */
export function isHeaderRow(row: Element, width: number, rows: Element[], area: ExampleArea): boolean {
  const pageText = pageTextOf(area.context);
  const cells = [...children(row)];
  if (cells.length !== width || width < 2) return false;
  const printed = cells.flatMap((cell) => pageText.rangeOf(cell) ?? []);
  const marked = cells.filter((cell) => pageText.rangeOf(cell)).every((cell) => tagOf(cell) === 'th');
  if (printed.length > 0 && (marked || (row.parent && isTag(row.parent) && tagOf(row.parent) === 'thead'))) return true;
  const first = rows.find((other) => [...children(other)].length === width) === row;
  const captions = printed.every((range) => /^\D{1,30}(?<![:：])$|^\d?\p{Lu}{1,4}%?$/u.test(pageText.textOf(range)));
  const bold = printed.every(({ start }) => pageText.placedRunAt(start).run.weight >= 600);
  return first && captions && printed.length > 1 && (width > 2 || bold);
}

/** An element's text, if it is short enough to anchor on and gives no value away. */
export function anchorTextOf(element: Element | undefined, area: ExampleArea): string | undefined {
  const pageText = pageTextOf(area.context);
  const range = element && pageText.rangeOf(element);
  const text = range ? pageText.textOf(range).replace(/\s*[:：]$/, '') : '';
  return /\p{L}/u.test(text) && text.length <= LONGEST_HEADER && !revealsValue(text, area) ? text : undefined;
}

/** Conditions that a cell holds some words: the plain one, then one that a longer caption does not meet. */
const holding = (words: string) => [`STR(${quote(words)})`, `RE(${quote(`^${escapeRegExp(words)}\\W*$`)})`];

/** Ways to step to a table, by its caption or its name before none at all. */
export function tableSteps(table: Element, area: ExampleArea): string[] {
  const caption = anchorTextOf(
    [...children(table)].find((node) => tagOf(node) === 'caption'),
    area,
  );
  return [caption && `TABLE(CAPTION/STR(${quote(caption)}))`, namedStep(table, area), 'TABLE'].filter(
    (step) => step !== undefined,
  );
}

/** Ways to step from a row to a cell, by its column's header. */
export function cellSteps({ cell, row, column }: TablePlace): string[] {
  if (!column) return [`*[${[...children(row)].indexOf(cell)}]`];
  return holding(column.header).map((test) => `${tagStep(cell).name}[^TABLE/TR[${column.row}]/*[?]/${test}]`);
}

/** A path to a cell, or to an element in it, that is anchored on captions and headers where indexes would do. */
export function anchoredPath(element: Element, place: TablePlace, area: ExampleArea): string | undefined {
  const { cell, row, table, column, rowHeader } = place;
  const inside = stepsBetween(cell, element).map(printStep);
  const works = (path: string) => nodesOf(path, area)[0] === element;
  if (area.from === row) {
    return (
      column &&
      cellSteps(place)
        .map((step) => [step, ...inside].join('/'))
        .find(works)
    );
  }
  if (isTag(area.from) || (!column && !rowHeader)) return undefined;
  const rows = tableRowsOf(table);
  const onlyRow = column !== undefined && rows.length === column.row + 2;
  const rowSteps =
    rowHeader && !onlyRow ? holding(rowHeader).map((test) => `TR(*[0]/${test})`) : [`TR[${rows.indexOf(row)}]`];
  const paths = tableSteps(table, area).flatMap((first) =>
    rowSteps.flatMap((second) => cellSteps(place).map((third) => `/${[first, second, third, ...inside].join('/')}`)),
  );
  return paths.find(works);
}
