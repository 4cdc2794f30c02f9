import { type Element, isTag } from 'domhandler';
import { shapeLikeness, shapeOf } from '../locate/clues/shape.js';
import { covers, pageTextOf, type Range } from '../locate/text/page-text.js';
import { tagStep } from '../lpath/generate.js';
import { printStep, quote } from '../lpath/print.js';
import { children, parentOf, tagOf } from '../lpath/tree.js';
import { anchorTextOf, isHeaderRow, nodesOf, positionPath, tableRowsOf, tableSteps } from './paths.js';
import { type ExampleArea, scopeOf } from './rule.js';
import { bestSelector, counterpartsOf } from './selectors.js';
import { type RangeSeries, slotsIn } from './series.js';

/** For one record that was shown: for each of its values, everywhere that it is printed. */
export type RowPlaces = Range[][];

/** The elements that hold a list's records, and how to find them again. */
export interface Groups {
  /** One for each row that was shown. */
  shown: Element[];
  address: { css?: string; path?: string };
}

/** Finds the repeated element that has each shown record in one of its own, from one record or more. */
export function findGroups(rows: RowPlaces[], area: ExampleArea): Groups | undefined {
  const options = slotsIn(scopeOf(area), area.context).flatMap((series) => {
    if (series.nodes.length !== series.items.length) return [];
    const shown = seat(rows, series);
    return shown ? [{ shown, ...judge(series, shown, rows, area) }] : [];
  });
  const ranked = options.sort((a, b) => b.score - a.score);
  for (const { shown, alike } of [...ranked, ...onlyRecord(rows, area)]) {
    const address = addressOf(shown, alike, area);
    if (address) return { shown, address };
  }
  return undefined;
}

/** For each row, an item of its own that holds all of its values. */
function seat(rows: RowPlaces[], { items, nodes }: RangeSeries): Element[] | undefined {
  const seats: number[] = [];
  for (const row of rows) {
    const holds = (item: Range) => row.every((places) => places.some((place) => covers(item, place)));
    const at = items.findIndex((item, index) => !seats.includes(index) && holds(item));
    if (at < 0) return undefined;
    seats.push(at);
  }
  return seats.map((at) => nodes[at] as Element);
}

/** The items that are built like the first shown, and how much they look like a list of such records. */
function judge(series: RangeSeries, shown: Element[], [row = []]: RowPlaces[], area: ExampleArea) {
  const pageText = pageTextOf(area.context);
  const example = shown[0] as Element;
  const range = pageText.rangeOf(example) as Range;
  const values = row
    .flatMap((places) => places.find((place) => covers(range, place)) ?? [])
    .map((place) => pageText.nodeOf(place));
  const textOf = (element?: Element) => pageText.textOf((element && pageText.rangeOf(element)) ?? { start: 0, end: 0 });
  const likenessOf = (item: Element) => {
    const each = values.map((value) => {
      const [other] = counterpartsOf(value, [example, item]).slice(1);
      return other ? 0.5 + shapeLikeness(textOf(other), [shapeOf(textOf(value))]) / 2 : 0;
    });
    return each.reduce((sum, one) => sum + one, 0) / Math.max(1, each.length);
  };
  const records = series.nodes.filter((node) => !isHeader(node, shown, area));
  const others = records
    .filter((node) => node !== example)
    .slice(0, 30)
    .map(likenessOf);
  const mean = others.reduce((sum, one) => sum + one, 0) / Math.max(1, others.length);
  const cells = ['td', 'th'].includes(tagOf(example)) && values.length === 1;
  const isOwnValue = values.length === 1 && values[0] === example && shown.length === 1;
  const sameClass = series.nodes.every((node) => firstClass(node) === firstClass(example));
  const main = pageText.placedRunAt(range.start).box.region === 'main';
  const score = mean * 2 + Math.log(1 + others.length) * 0.15 - Math.log(range.end - range.start + 1) * 0.1;
  const traits = Number(main) * 0.3 + Number(sameClass) * 0.2 - Number(cells) - Number(isOwnValue) * 0.3;
  return { alike: records, score: score + traits };
}

const firstClass = ({ attribs }: Element) => attribs.class?.split(/\s+/)[0];

function isHeader(node: Element, shown: Element[], area: ExampleArea): boolean {
  const table = parentOf(node);
  if (tagOf(node) !== 'tr' || !table || shown.includes(node)) return false;
  if (![...children(node)].some((cell) => tagOf(cell) === 'td')) return true;
  const width = [...children(node)].length;
  const rows = tableRowsOf(table);
  return node === rows[0] && isHeaderRow(node, width, rows, area);
}

/** A page may list a single record today: its group is then the nearest item, row or named block around its values. */
function onlyRecord(rows: RowPlaces[], { context, from }: ExampleArea): { shown: Element[]; alike: Element[] }[] {
  const pageText = pageTextOf(context);
  const places = rows.length === 1 ? (rows[0] ?? []).flatMap(([first]) => first ?? []) : [];
  if (places.length === 0) return [];
  const whole = {
    start: Math.min(...places.map(({ start }) => start)),
    end: Math.max(...places.map(({ end }) => end)),
  };
  const inner = pageText.nodeOf(whole);
  const group = places.length === 1 ? parentOf(inner) : inner;
  return group && group !== from && tagOf(group) !== 'body' ? [{ shown: [group], alike: [group] }] : [];
}

function addressOf(shown: Element[], alike: Element[], area: ExampleArea): Groups['address'] | undefined {
  const pageText = pageTextOf(area.context);
  const example = shown[0] as Element;
  const parent = parentOf(example);
  const finds = (path: string) => {
    const nodes = nodesOf(path, area).filter((node) => pageText.rangeOf(node));
    return nodes.length === alike.length && nodes.every((node, at) => node === alike[at]);
  };
  const anchored =
    parent && tagOf(parent) === 'table' && !isTag(area.from) ? rowPaths(parent, alike, area).find(finds) : undefined;
  if (anchored) return { path: anchored };
  const css = bestSelector(
    [example],
    alike,
    shown.flatMap((node) => pageText.rangeOf(node) ?? []),
    false,
    area,
  );
  if (css) return { css };
  const steps = [
    parent && parent !== area.from && positionPath(parent, area),
    `${printStep(tagStep(example))}[%DELTA%]`,
  ];
  const path = steps.filter(Boolean).join('/');
  return shown.every((node) => nodesOf(path, area).includes(node)) ? { path } : undefined;
}

/** Paths to the rows of a table that is known by its caption, its name or one of its headers. */
function rowPaths(table: Element, records: Element[], area: ExampleArea): string[] {
  const header = tableRowsOf(table).find((row) => !records.includes(row));
  const [words] = header ? [...children(header)].flatMap((cell) => anchorTextOf(cell, area) ?? []) : [];
  const headed = words && `TABLE(TR/*/STR(${quote(words)}))`;
  const tables = tableSteps(table, area).flatMap((step) => (step === 'TABLE' ? (headed ?? []) : step));
  const whole = header && pageTextOf(area.context).rangeOf(header);
  const rows = [
    'TR(TD)',
    ...(whole ? [`TR(!STR(${quote(pageTextOf(area.context).textOf(whole).slice(0, 30))}))`] : []),
  ];
  return tables.flatMap((first) => rows.map((second) => `/${first}/${second}[%DELTA%]`));
}
