// Values are pointed at column by column, and in any row. Learning needs to know which of them are one record's.
import { type Element, isTag } from 'domhandler';
import type { Field } from '../definition/model.js';
import type { ExampleValues, Pin } from '../learn/index.js';
import { counterpartsOf } from '../learn/selectors.js';
import { commonAncestor } from '../lpath/tree.js';
import type { Page } from '../page/page.js';
import { UsageError } from '../support/errors.js';

/** By dotted field. A text stands for a value that the page does not print. */
export type Pointed = Record<string, (Pin | string)[]>;

/** The values of one record, with the rows of each list inside it. */
export function recordOf(pointed: Pointed, fields: Field[], page: Page): ExampleValues {
  const values: ExampleValues = {};
  for (const field of fields) {
    const { name } = field;
    const shown = Object.hasOwn(pointed, name) ? pointed[name] : undefined;
    const inner = Object.entries(pointed).flatMap(([path, all]) =>
      path.startsWith(`${name}.`) ? [[path.slice(name.length + 1), all]] : [],
    );
    if (field.kind === 'value' && shown) values[name] = field.list && shown.length > 0 ? shown : (shown[0] ?? null);
    if (field.kind === 'record' && inner.length > 0)
      values[name] = (field.list ? pointedRowsOf : recordOf)(Object.fromEntries(inner), field.fields, page);
  }
  return values;
}

interface Cell {
  path: string;
  shown: Pin | string;
  element?: Element;
  /** A record may have several of its field. */
  isRepeated: boolean;
}

/** The values of several records, each with those that stand in its row. */
export function pointedRowsOf(pointed: Pointed, fields: Field[], page: Page): ExampleValues[] {
  const cells = Object.entries(pointed).flatMap(([path, all]) =>
    all.map(
      (shown): Cell => ({
        path,
        shown,
        element: typeof shown === 'string' ? undefined : elementAt(shown, page),
        isRepeated: isRepeated(path, fields),
      }),
    ),
  );
  const rows: Cell[][] = [];
  for (const cell of cells.sort((a, b) => Number(a.isRepeated) - Number(b.isRepeated))) {
    const row = rows.find((others) => {
      const single = others.filter((other) => !other.isRepeated);
      return (single.length > 0 ? single : others).every((other) => mayShareRow(cell, other));
    });
    if (row) row.push(cell);
    else rows.push([cell]);
  }
  const lacking = Object.entries(pointed).filter(([, all]) => all.length === 0);
  // The fullest row says the most of what a row is.
  return rows
    .sort((a, b) => b.length - a.length)
    .map((row) => {
      const own: Pointed = Object.fromEntries(lacking);
      for (const { path, shown } of row) own[path] = [...(Object.hasOwn(own, path) ? (own[path] ?? []) : []), shown];
      return recordOf(own, fields, page);
    });
}

function isRepeated(path: string, fields: Field[]): boolean {
  const [name, ...rest] = path.split('.');
  const field = fields.find((one) => one.name === name);
  if (!field || field.kind === 'ask') return false;
  return field.list || (field.kind === 'record' && isRepeated(rest.join('.'), field.fields));
}

/** Two values are in different rows when they stand in two like elements, each with its own place for the other value. */
function mayShareRow(a: Cell, b: Cell): boolean {
  if (a.path === b.path && !a.isRepeated) return false;
  if (!a.element || !b.element) return true;
  const [ours, theirs] = branchesOf(a.element, b.element);
  if (!ours || !theirs || ours.name !== theirs.name || ours === a.element || theirs === b.element) return true;
  if (['td', 'th'].includes(ours.name)) return true;
  const [, there] = counterpartsOf(a.element, [ours, theirs]);
  const [, here] = counterpartsOf(b.element, [theirs, ours]);
  if (a.path === b.path) return a.element.parent === ours;
  if (['tr', 'table', 'tbody', 'article'].includes(ours.name)) return there === b.element || !(there || here);
  return there === b.element || !(there && here);
}

/** The two children of the nearest common ancestor that lead to two elements. */
export function branchesOf(a: Element, b: Element): (Element | undefined)[] {
  const common = commonAncestor([a, b]);
  return [a, b].map((element) => selfAndAncestors(element).find(({ parent }) => parent === common));
}

/** An element and all that hold it, the innermost first. */
export function selfAndAncestors(element: Element): Element[] {
  return element.parent && isTag(element.parent) ? [element, ...selfAndAncestors(element.parent)] : [element];
}

/** The innermost element that holds all of a selection. */
export function elementAt({ box, start, end, endBox = box }: Pin, { boxes }: Page): Element {
  const first = boxes[box]?.runs.find((run) => run.end > start)?.node;
  const last = boxes[endBox]?.runs.findLast((run) => run.start < end)?.node;
  const holder = first && last && (first === last ? first : commonAncestor([first, last]));
  if (holder && isTag(holder)) return holder;
  throw new UsageError('The selection is not on this page.');
}
