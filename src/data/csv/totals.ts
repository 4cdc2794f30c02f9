import { shippedGlossary } from '../../locate/text/glossary.js';
import { fold } from '../../support/fold.js';
import { localeOf } from '../../values/locale.js';
import { figureIn, isFigure, isNoValue } from './figures.js';

/** Beside the glossary's words for a total and a subtotal. */
const MORE_CAPTIONS = `totals, totaux, totales, total general, total geral, totale complessivo, gesamtergebnis, ergebnis,
  eindtotaal, ogółem, yhteensä, összesen, spolu, ukupno, σύνολο, общий итог, итог, разом, всього, общо, 総計, 計, 총계,
  المجموع, الإجمالي, סה"כ, कुल, รวม, tổng, tổng cộng, jumlah`;
const MEAN = /^(?:average|avg|mean|durchschnitt|mittelwert|moyenne|promedio|media|gemiddelde|srednia|среднее|平均)$/;
const LONGEST_CAPTION = 60;
/** How many rows show the way that numbers are written. */
const SAMPLE = 200;

/** The sum of a column over some rows. */
interface Sum {
  total: number;
  count: number;
  largest: number;
  /** A cell holds something other than a figure, so the true sum is not known. */
  unsure: boolean;
}

/** A row's figure in one column, with the sums that it might be: since the last total, from the top, and of all others. */
interface Figure {
  value: number;
  sums: Sum[];
}

/** A row's first words: a word for a total or a mean, or the former `among` others, as in "Subtotal tools". */
type Caption = 'total' | 'mean' | 'among';

interface Shape {
  /** It leaves a cell empty that its neighbour fills. */
  hasGaps: boolean;
  /** It has words beside its caption. */
  hasWords: boolean;
  isFirst: boolean;
  /** Only totals follow it. */
  isLast: boolean;
}

/**
 * The rows that sum others up. A caption alone does not make one, since a company may be called Total, and neither
 * does one small number that happens to be a sum.
 */
export function totalsAmong(rows: string[][], columns: number[]): Set<string[]> {
  const totals = new Set<string[]>();
  const { locale } = localeOf({ texts: rows.slice(0, SAMPLE).flat() });
  const captions = rows.map(captionOf);
  const lastRecord = captions.findLastIndex((caption) => caption !== 'total' && caption !== 'mean');
  const sums = () => columns.map((): Sum => ({ total: 0, count: 0, largest: 0, unsure: false }));
  const count = (row: string[], ...all: Sum[][]) => {
    for (const [at, column] of columns.entries())
      add(
        row[column] ?? '',
        locale,
        all.map((each) => each[at] as Sum),
      );
  };
  // A total may stand above its rows.
  const ofRest = sums();
  if (captions[0]) for (const [index, row] of rows.entries()) if (!captions[index]) count(row, ofRest);

  const fromTop = sums();
  let ofGroup = sums();
  for (const [index, row] of rows.entries()) {
    const [caption, above] = [captions[index], rows[Math.max(0, index - 1)] ?? []];
    const isLast = index >= lastRecord;
    const isNameless = !row[0] && row.every((cell) => isFigure(cell) || isNoValue(cell));
    if (caption || isLast || isNameless) {
      const figures = columns.flatMap((column, at) => {
        const value = figureIn(row[column] ?? '', locale);
        return value ? { value, sums: [ofGroup[at], fromTop[at], ofRest[at]] as Sum[] } : [];
      });
      const neighbour = index === 0 ? (rows[1] ?? []) : above;
      const hasGaps = neighbour.some((cell, column) => cell && !row[column]);
      const hasWords = row.filter((cell) => !isFigure(cell) && !isNoValue(cell)).length > 1;
      const shape = { hasGaps, hasWords, isLast, isFirst: index === 0 };
      const isTotal = caption ? fitsCaption(figures, caption, shape) : isSumAlone(figures, isNameless, shape);
      if (isTotal) {
        totals.add(row);
        ofGroup = sums();
        continue;
      }
    }
    count(row, fromTop, ofGroup);
  }
  return totals;
}

function add(cell: string, locale: string, sums: Sum[]): void {
  const value = figureIn(cell, locale);
  for (const sum of sums) {
    if (value === undefined) sum.unsure ||= cell !== '';
    else {
      sum.total += value;
      sum.count++;
      sum.largest = Math.max(sum.largest, value);
    }
  }
}

/** Each printed figure may be rounded to the cent. */
const isClose = (value: number, due: number, count: number) =>
  Math.abs(value - due) <= Math.min(0.005 * (count + 1), Math.abs(due) / 100);

const addsUp = ({ value, sums }: Figure, least: number): boolean =>
  sums.some(({ total, count }) => count >= least && isClose(value, total, count));

function fitsCaption(figures: Figure[], caption: Caption, { hasGaps, hasWords, isLast, isFirst }: Shape): boolean {
  if (caption === 'mean') {
    return figures.some(({ value, sums }) =>
      sums.some(({ total, count }) => count > 1 && isClose(value, total / count, 1)),
    );
  }
  if (figures.some((figure) => addsUp(figure, caption === 'total' || hasGaps ? 1 : 2))) return true;
  if (caption !== 'total' || hasWords) return false;
  if (isLast && figures.length === 0) return true;
  // The rows may be an extract, or the total stale: it is still nearer to their sum than to any one of them.
  const isGreat = ({ value, sums: [group] }: Figure) =>
    group !== undefined && value > (group.unsure || hasGaps ? group.largest : (group.largest + group.total) / 2);
  return !isFirst && (isLast || hasGaps) && figures.some(isGreat);
}

/** With no caption that is known here, the sums must be too exact to be chance. Three packs cost as much as one and two. */
function isSumAlone(figures: Figure[], isNameless: boolean, { hasGaps, hasWords }: Shape): boolean {
  if (isNameless) return figures.some((figure) => addsUp(figure, 1));
  const isBare = hasGaps && !hasWords;
  const digits = figures
    .filter((figure) => addsUp(figure, isBare ? 2 : 3))
    .flatMap(({ value }) => [
      ...String(Math.abs(value))
        .replace('.', '')
        .replace(/^0+|0+$/g, ''),
    ]);
  return digits.length >= (isBare ? 3 : 4);
}

function captionOf(row: string[]): Caption | undefined {
  const cell = row.find((text) => !isFigure(text) && !isNoValue(text)) ?? '';
  if (cell.length > LONGEST_CAPTION) return undefined;
  const text = fold(cell.replace(/\(.*\)/, ''));
  const words = text.split(' ');
  if (captionWords().has(text)) return 'total';
  if (MEAN.test(text)) return 'mean';
  return [words[0], words.at(-1)].some((word) => captionWords().has(word ?? '')) ? 'among' : undefined;
}

let known: Set<string> | undefined;

function captionWords(): Set<string> {
  known ??= new Set(
    Object.values(shippedGlossary().words)
      .flatMap(({ total = [], subtotal = [] }) => [...total, ...subtotal])
      .concat(MORE_CAPTIONS.split(','))
      .map((word) => fold(word)),
  );
  return known;
}
