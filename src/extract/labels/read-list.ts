import { runsOf, type Span, trimmed } from '../../locate/text/span.js';
import { type Beside, isInline } from './beside.js';
import type { Label } from './find-labels.js';
import { isAction, withoutExtras } from './read-words.js';

/** The items beside a label: the lines of its cell, or on one line links in a row or separated text. */
export function itemsBeside(place: Beside, label: Label, isText: boolean): Span[] {
  const lines = linesOf(place, label);
  const [first] = lines;
  if (!first || !isText) return lines;
  return lines.length === 1 ? itemsIn(first, place, label) : lines.map(trimmed);
}

/** The items of one line of text. */
export function splitItems(line: Span): Span[] {
  const links = linksIn(line);
  return links.length > 0 ? links : separated(line);
}

function linesOf(place: Beside, label: Label): Span[] {
  const { spans, more } = place;
  const isItem = ({ box }: Span) =>
    box.group.kind === 'definition' ||
    box.group === label.span.box.group ||
    box.runs.every((run) => run.link !== undefined);
  const end = more.findIndex((line) => !isItem(line));
  const runsOn = !isInline(place) && spans.length === 1 && spans.every(isItem);
  const lines = runsOn ? [...spans, ...more.slice(0, end < 0 ? undefined : end)] : spans;
  const items = lines.filter((line) => /[\p{L}\d]/u.test(line.box.text) && !isAction(line));
  const written = items.filter(({ box }) => box.role !== 'image');
  return written.length > 0 ? written : items;
}

function itemsIn(line: Span, place: Beside, label: Label): Span[] {
  const links = linksIn(line);
  if (links.length > 0) return links;
  const own = withoutExtras(line, label.close === 'colon' ? { ...place, where: 'next' } : place, label);
  return separated(own);
}

/** The links that open a line, for as long as only separators and bracketed notes part them. */
function linksIn(line: Span): Span[] {
  const links: Span[] = [];
  let [end, target] = [line.start, ''];
  for (const run of runsOf(line)) {
    if (run.link === undefined) continue;
    const span = trimmed({ box: line.box, start: Math.max(run.start, line.start), end: Math.min(run.end, line.end) });
    const between = line.box.text.slice(end, Math.max(end, span.start));
    if (isAction(span) || /\([^)]*$/.test(between)) continue;
    if (/[\p{L}\d]/u.test(between.replace(/\([^)]*\)|\b(?:and|und|et|y|e|en|with)\b/g, '')))
      return /[,;]/.test(between) ? [] : links;
    const last = links.at(-1);
    if (last && run.link === target && between.trim() === '') last.end = span.end;
    else if (span.end > span.start) links.push(span);
    [end, target] = [span.end, run.link];
  }
  const goesOn = /^\s*,\s*\p{Lu}\p{L}*(?:\s\p{Lu}[\p{L}.]*)*\s*(?:,|$)/u.test(line.box.text.slice(end, line.end));
  return goesOn ? [] : links;
}

/** A comma inside brackets or a number, or before the "Jr." or "Inc." of a name, parts nothing. */
const SEPARATOR =
  /(?:[;|•·、，]|\s\/\s|,(?!\d{3}\b|\d\b|\s*(?:[JS]r|Inc|Ltd|LLC|Ph\.?D|M\.?D|I{2,3})\b))(?![^(]*\))\s*(?:(?:and|or|&)\s)?/gu;
/** "And" parts two full names, and the last two items of a list. */
const AND_BETWEEN_NAMES = /(?<=\p{Lu}\S* \p{Lu}\S+)\s(?:and|&)\s(?=\p{Lu}\S* \p{Lu})/gu;
const AND = /\sand\s/g;

function separated(line: Span): Span[] {
  const items = splitAt(line, SEPARATOR);
  const runs = runsOf(line);
  const areTags = runs.length > 1 && runs.every(({ hints }) => hints !== '' && hints === runs[0]?.hints);
  if (items.length === 1 && areTags) return runs.map(({ start, end }) => trimmed({ box: line.box, start, end }));
  return items.flatMap((item, index) =>
    splitAt(item, index > 0 && index === items.length - 1 ? AND : AND_BETWEEN_NAMES),
  );
}

function splitAt({ box, start, end }: Span, separator: RegExp): Span[] {
  const items: Span[] = [];
  let from = start;
  for (const { index, 0: mark } of box.text.slice(start, end).matchAll(separator)) {
    items.push(trimmed({ box, start: from, end: start + index }));
    from = start + index + mark.length;
  }
  return [...items, trimmed({ box, start: from, end })].filter((item) => item.end > item.start);
}
