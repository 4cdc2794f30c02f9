import type { Box } from '../../page/page.js';
import { type Context, once } from '../context.js';
import { type Block, boxesOf } from '../labels/blocks.js';
import { knownLabelsIn } from '../labels/known-labels.js';
import { append } from './append.js';
import { isFilled, rowsIn } from './rows.js';

/** A header's cell, and the cells that it heads. */
export interface Headed {
  header: Block;
  cells: Block[];
}

type Row = Block[];

/** A row of captions, and the rows under it. */
interface Table {
  header: Row;
  rows: Row[];
}

export const MOST_HEADER_LINES = 4;
const LONGEST_CAPTION = 40;
/** The most boxes, as of a banner, between one row and the next. */
const WIDEST_GAP = 12;

/** Every column under a header, and every row beside one, however the page builds its rows. */
export const headedCells = once((context): Headed[] => {
  const rows = context.page.groups.flatMap((group) => (group.children.length > 1 ? rowsIn(group, context) : []));
  return [...tablesIn(rows, context).flatMap(columnsOf), ...sideHeaded(rows, context)];
});

function columnsOf({ header, rows }: Table): Headed[] {
  return header.flatMap((cell, column) =>
    header[column - 1] === cell ? [] : { header: cell, cells: [...new Set(rows.flatMap((row) => row[column] ?? []))] },
  );
}

/** A header heads the rows after it that have as many cells, until another takes over. It may have several levels. */
function tablesIn(rows: Row[], context: Context): Table[] {
  const tables: Table[] = [];
  let open: Table[] = [];
  let end = 0;
  for (const row of rows) {
    if (ownStart(row) < end) continue;
    if (ownStart(row) - end > WIDEST_GAP) open = [];
    const above = open.filter(({ header }) => header.length === row.length);
    if (isHeaderRow(row, context)) {
      const table = { header: row, rows: [] };
      open = [...above.filter(({ header, rows }) => rows.length === 0 && tableOf(header) === tableOf(row)), table];
      tables.push(table);
    } else if (above[0] && continues(row, above[0])) {
      for (const table of above) table.rows.push(row);
    } else continue;
    end = row.reduce((most, cell) => Math.max(most, cell.end), 0);
  }
  return tables.filter((table) => table.rows.length > 0);
}

/** Cells that reach down from a row above are not where a row starts. */
function ownStart(row: Row): number {
  const lowest = row.reduce((most, { group }) => Math.max(most, group?.cell?.row ?? 0), 0);
  return row.find(({ group }) => (group?.cell?.row ?? 0) === lowest)?.start ?? 0;
}

const tableOf = (row: Row) => row[0]?.group?.cell?.table;

/** Short captions with no figures, of which the type knows two; or one, where they are set alike or marked as headers. */
function isHeaderRow(row: Row, context: Context): boolean {
  const filled = [...new Set(row)].filter(isFilled);
  if (filled.length < 2 || filled.some(({ start, end }) => end - start > MOST_HEADER_LINES)) return false;
  const isMarked = filled.every(({ group }) => group?.cell?.header);
  const isCaption = ({ text }: Box) => text.length <= LONGEST_CAPTION && (isMarked || !/\d|[:：]./.test(text));
  if (!filled.every((cell) => boxesOf(cell, context, MOST_HEADER_LINES).every(isCaption))) return false;
  const known = row.map((cell) => isKnownCaption(cell, context));
  if (isMarked || !known.includes(true)) return known.includes(true);
  if (row[0]?.group?.kind === 'term' || new Set(filled.map(styleOf)).size > 1) return false;
  const isPairs = row.length <= 4 && row.length % 2 === 0 && known.every((is, column) => !is || column % 2 === 0);
  return !isPairs && (known.filter(Boolean).length > 1 || row.length > 4);
}

function isKnownCaption(cell: Block, context: Context): boolean {
  if (cell.end - cell.start > MOST_HEADER_LINES) return false;
  const lines = boxesOf(cell, context, MOST_HEADER_LINES).map((box) => ({
    box,
    caption: box.text.replace(/\(.*\)/, ''),
  }));
  const isKnown = ({ box, caption }: (typeof lines)[number]) =>
    knownLabelsIn(box, context).some(({ span }) => span.end - span.start >= caption.length / 3);
  return lines.some(isKnown) && lines.every(({ caption }) => !/\d/.test(caption));
}

function styleOf({ first }: Block): string {
  return `${first?.runs[0]?.weight} ${first?.runs[0]?.size}`;
}

/** A row is no banner and no list of rows, and is built like the rows before it. */
function continues(row: Row, { header, rows }: Table): boolean {
  const previous = rows.at(-1);
  if (row[0] === row.at(-1) || row[0]?.group?.kind === 'row') return false;
  const [own, above] = [tableOf(row), tableOf(previous ?? header)];
  if (own && above) return own === above || !previous;
  if (previous) return previous[0]?.parent.look === row[0]?.parent.look;
  const isListOfRows = row.every(({ group }) => group?.children.length === row.length);
  return !isListOfRows && Math.abs((row[0]?.parent.depth ?? 0) - (header[0]?.parent.depth ?? 0)) <= 3;
}

/** Rows of one table that each begin with a caption, and have none further on. */
function sideHeaded(rows: Row[], context: Context): Headed[] {
  const byTable = new Map<unknown, Row[]>();
  for (const row of rows) {
    const [first] = row;
    if (!first || row.length < 3 || !first.parent.horizontal || !isKnownCaption(first, context)) continue;
    const table = tableOf(row) ?? (row.length < first.parent.children.length ? first.parent : first.parent.parent);
    append(byTable, table, row);
  }
  return [...byTable.values()]
    .filter((own) => own.length > 1 && !hasInnerCaptions(own, context))
    .flat()
    .flatMap(([header, ...cells]) =>
      header ? { header, cells: [...new Set(cells)].filter((cell) => cell !== header) } : [],
    );
}

/** As in "Width 4 Height 9": the third cell of most rows is a caption again. */
function hasInnerCaptions(rows: Row[], context: Context): boolean {
  const isCaption = ([first, second, third]: Row) =>
    first &&
    second &&
    third &&
    third !== second &&
    isFilled(third) &&
    (isKnownCaption(third, context) ||
      /[:：]$/.test(third.first?.text ?? '') ||
      (styleOf(third) === styleOf(first) && styleOf(second) !== styleOf(first) && isFilled(second)));
  return rows.filter(isCaption).length * 2 >= rows.length;
}
