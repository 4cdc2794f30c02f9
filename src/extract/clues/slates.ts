import type { Element } from 'domhandler';
import { cast, type Election, type Votes } from './ballot.js';
import { type Caption, isLabelOf } from './captions.js';
import { pastLabel, tidy, valueIn } from './extent.js';
import { seriesIn } from './series.js';
import { hasInk, type Range } from './sheet.js';
import { clueLists as weights } from './weights.js';

/** A list that could be the field's. One from embedded data has texts and no ranges. */
export interface Slate {
  texts: string[];
  ranges: Range[];
  node?: Element;
  votes: Votes;
}

export function inSeries(election: Election): Slate[] {
  const { scope, context, sheet } = election;
  return seriesIn(scope, context).map(({ items, nodes, partial }) => {
    const slate = slateOf(withoutProse(withoutCaptions(items, election), nodes[0], election), election, nodes[0]);
    const apart = items.filter((item, at) => at > 0 && sheet.inkFrom(items[at - 1]?.end ?? 0) < item.start);
    if (partial) cast(slate.votes, 'partial', weights.partial);
    if (apart.length > 1 && apart.length === items.length - 1) cast(slate.votes, 'scattered', weights.scattered);
    return slate;
  });
}

/** A list that is written as paragraphs or lines runs on into the prose around it; its numbers tell where it is. */
export function withoutProse(items: Range[], node: Element | undefined, election: Election): Range[] {
  if (node?.name !== 'p' || !isCounted(election)) return items;
  const texts = items.map((item) => election.sheet.textOf(item));
  const first = texts.findIndex((text, at) => opensWithNumber(text) && opensWithNumber(texts[at + 1] ?? ''));
  const isProse = (text: string, at: number) =>
    at > first && !opensWithNumber(text) && (/[.!]$|^\d/.test(text) || !texts.slice(at, at + 3).some(opensWithNumber));
  const last = texts.findIndex(isProse);
  return first < 0 || countedShare(texts) >= 0.6 ? items : items.slice(first, last < 0 ? undefined : last);
}

/** The line beside a label: a separated list, or a list that has only one item today. */
export function besideCaption(caption: Caption, election: Election): Slate[] {
  const { sheet, clues } = election;
  const start = sheet.inkFrom(caption.end);
  if (start === sheet.text.length || caption.strength < 1) return [];
  const line = {
    start: Math.max(pastLabel(caption.end, sheet), sheet.lineAt(start).start),
    end: sheet.lineAt(start).end,
  };
  const isLabel = clues.separator !== undefined || isLabelOf(caption, start, sheet);
  const isOne = sheet.piecesIn(line).filter((piece) => piece.end > start && hasInk(sheet.textOf(piece))).length === 1;
  return isLabel && (clues.separator || isOne) ? [slateOf([line], election)] : [];
}

/** A heading or a line that ends in a colon, among items that are neither, heads those after it. */
function withoutCaptions(items: Range[], { sheet }: Election): Range[] {
  const isCaption = (item: Range) =>
    sheet.pieceAt(item.start).box.level > 0 || /[:：]$/.test(sheet.text.slice(item.end - 1, item.end));
  const plain = items.filter((item) => !isCaption(item));
  return plain.length * 2 > items.length ? plain : items;
}

export function slateOf(units: Range[], election: Election, node?: Element): Slate {
  const { sheet, clues } = election;
  const whole = units.flatMap(
    (unit) => (clues.part || clues.inline ? valueIn(unit, election) : tidy(unit, sheet)) ?? [],
  );
  const { separator } = clues;
  const parts = separator ? whole.flatMap((range) => separate(range, separator, election)) : whole;
  const ranges = parts.filter((range) => hasInk(sheet.textOf(range)));
  const holder = node ?? (ranges[0] && sheet.nodeOf(ranges[0]));
  return { ranges, texts: ranges.map((range) => sheet.textOf(range)), node: holder, votes: new Map() };
}

function separate(range: Range, separator: string, { sheet }: Election): Range[] {
  let start = range.start;
  return sheet
    .textOf(range)
    .split(separator)
    .flatMap((text) => {
      const item = tidy({ start, end: start + text.length }, sheet);
      start += text.length + separator.length;
      return item ?? [];
    });
}

/** Whether the items opened with a number, as amounts, times and ranks do. */
export const isCounted = ({ clues }: Election) => /^#+(?!\. )/.test([clues.shape ?? []].flat()[0] ?? '');

export const countedShare = (texts: string[]) => texts.filter(opensWithNumber).length / texts.length;

const opensWithNumber = (text: string) => text.length <= LONG_ITEM && /^\p{N}+(?!\p{N}*[.)] )/u.test(text);

/** A text of more characters than this is no short item, however it starts. */
export const LONG_ITEM = 200;
