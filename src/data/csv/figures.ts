import { number } from '../../values/number.js';

/** What a spreadsheet prints for a formula that failed, in any language, and for a number that its column is too narrow for. */
const SPREADSHEET_ERROR =
  /^(?:#[¡¿]?\p{Lu}[\p{Lu}\d/_. ]*[!?]|#\p{Lu}[/.]\p{Lu}\.?|#(?:NV|NB|YOK|PUUTTUU|SAKNAS|GETTING_DATA)|#{3,}|(?:Err|Error|Fehler|Fout|Błąd|Chyba|Ошибка|エラー|错误) ?: ?[57]\d\d)$/u;
const PLACEHOLDER = /^(?:[-–—?.]*|n\.?\/?a\.?|null|none|nan|tb[acd])$/i;
/** Digits, with at most a sign and a short unit on either side. */
const FIGURE =
  /^[-+−(]?(?:\p{Lu}{0,3}\p{Sc}|\p{Lu}{3} )? ?[-+−(]?[.,]?\d[\d\s.,'’]*(?:[eE][-+]?\d+)?(?:[^\d\s]{1,5}(?: \S{1,4})?)?$/u;

export const isSpreadsheetError = (cell: string): boolean => SPREADSHEET_ERROR.test(cell);

export const isNoValue = (cell: string): boolean => PLACEHOLDER.test(cell) || isSpreadsheetError(cell);

/** No figure is longer, in characters. */
export const LONGEST_FIGURE = 60;

/** A rough test, for telling the parts of a table apart before any field's type is known. */
export const isFigure = (cell: string): boolean => cell.length <= LONGEST_FIGURE && FIGURE.test(cell);

/** The columns in which most of the cells with a value are figures. */
export function figureColumns(rows: string[][]): number[] {
  const leads: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) {
      leads[column] = (leads[column] ?? 0) + (isFigure(cell) ? 1 : isNoValue(cell) ? 0 : -1);
    }
  }
  return leads.flatMap((lead, column) => (lead > 0 ? [column] : []));
}

/** The number in a cell that is a figure. */
export function figureIn(cell: string, locale: string): number | undefined {
  if (/^-?\d+(?:\.\d\d?)?$/.test(cell)) return Number(cell);
  if (!isFigure(cell)) return undefined;
  const size = number.find(cell.replace(/^[^\d.,]+|\D+$/g, ''), { locale, now: new Date(0) })[0]?.value;
  return size !== undefined && /^\D*[-−(]|[-−]$/.test(cell) ? -size : size;
}
