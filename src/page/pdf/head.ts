// A table's head: wrapped titles are joined, and a title over several columns spans them.
import type { Grid } from './grid.js';
import { endsAsLabel, extentOf, middleOf, rulesBetween, verticalRulesOf } from './measure.js';
import type { PdfCell, PdfExtent, PdfLine, Phrase } from './printed-page.js';

interface Title {
  lines: Phrase[];
  first: number;
  last: number;
}

/** A row for each level of titles that span, and one for the columns' own. */
export function headOf(lines: PdfLine[], grid: Grid): PdfCell[][] {
  if (lines.length === 0) return [];
  const own: Title[] = grid.columns.map((_, at) => ({ lines: [], first: at, last: at }));
  const levels: Title[][] = [];
  for (const [at, line] of lines.entries()) {
    for (const title of titlesOf(line, lines[at + 1], grid)) {
      const { first, last } = title;
      const same =
        first === last ? own[first] : levels.flat().find((other) => other.first === first && other.last === last);
      if (same) {
        same.lines.push(...title.lines);
        continue;
      }
      const depth =
        levels.findLastIndex((level) => level.some((other) => other.first <= last && other.last >= first)) + 1;
      levels[depth] = [...(levels[depth] ?? []), title];
    }
  }
  return [...levels, own].map((titles) => cellsOf(titles, grid.columns.length));
}

function cellsOf(titles: Title[], count: number): PdfCell[] {
  const cells: PdfCell[] = [];
  for (let at = 0; at < count; ) {
    const { lines = [], last = at } = titles.find(({ first }) => first === at) ?? {};
    cells.push({
      lines: lines.map((line, index) => (index < lines.length - 1 ? withoutColon(line) : line)),
      span: last - at + 1,
      width: 0,
    });
    at = last + 1;
  }
  return cells;
}

/** "Launch:" over "May 2009" is a title, and would pass for a label with its value. */
function withoutColon(line: Phrase): Phrase {
  const last = line.fragments.at(-1);
  if (!last || !endsAsLabel(line)) return line;
  return { ...line, fragments: [...line.fragments.slice(0, -1), { ...last, text: last.text.slice(0, -1) }] };
}

function titlesOf(line: PdfLine, below: PdfLine | undefined, grid: Grid): Title[] {
  const titles = line.phrases.map((phrase) => {
    const first = grid.indexOf(phrase);
    return { lines: [phrase], first, last: first + Math.max(0, grid.under(phrase).length - 1) };
  });
  for (const [at, title] of below ? titles.entries() : []) {
    const phrase = line.phrases[at] as Phrase;
    const free = { first: (titles[at - 1]?.last ?? -1) + 1, last: (titles[at + 1]?.first ?? grid.columns.length) - 1 };
    const drawn = drawnAround(phrase, line, below as PdfLine);
    const inside = grid.columns.flatMap((column, index) =>
      drawn && middleOf(column) > drawn.left && middleOf(column) < drawn.right ? index : [],
    );
    const [first = -1, last = -1] = [inside[0], inside.at(-1)];
    if (first >= free.first && last <= free.last) Object.assign(title, { first, last });
    else if (grid.under(phrase).length !== 1) Object.assign(title, centredUnder(phrase, title, free, grid));
  }
  return titles;
}

/** The cell that upright rules make around a title, or else the rule under it. */
function drawnAround(phrase: Phrase, line: PdfLine, below: PdfLine): PdfExtent | undefined {
  const left = verticalRulesOf(line, Number.NEGATIVE_INFINITY, phrase.left + 1).at(-1)?.at;
  const right = verticalRulesOf(line, phrase.right - 1, Number.POSITIVE_INFINITY)[0]?.at;
  if (left !== undefined && right !== undefined) return { left, right };
  const rule = rulesBetween(line, below).find(({ from, to }) => from <= phrase.left + 2 && to >= phrase.right - 2);
  return rule && { left: rule.from, right: rule.to };
}

/** The most columns that a title stands over the middle of. The first column names the rows, and is under none. */
function centredUnder(phrase: Phrase, title: Title, free: Omit<Title, 'lines'>, { columns }: Grid) {
  let best = { first: title.first, last: title.last };
  for (let first = title.first; first >= Math.max(1, free.first); first--) {
    for (let last = title.last; last <= free.last; last++) {
      const offset = Math.abs(middleOf(extentOf([columns[first], columns[last]] as PdfExtent[])) - middleOf(phrase));
      const isBeyond = last === free.last || first === Math.max(1, free.first) || last - first === 1;
      if (isBeyond && offset < phrase.size * 1.2 && last - first > best.last - best.first) best = { first, last };
    }
  }
  return best;
}
