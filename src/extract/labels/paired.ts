import type { Span } from '../../locate/text/span.js';
import { textOf, trimmed } from '../../locate/text/span.js';
import { type Beside, sideOf } from './beside.js';
import type { Label } from './find-labels.js';

const REACH = 40;
const NAMES_BEFORE = /(?:\p{L}[\p{L}.]{0,15}\s?\/\s?)*(?:\p{L}{1,8} )??$/u;
const NAMES_AFTER = /^(?:[\p{L} .]{0,8}\/\s?\p{L}[\p{L}.]{0,15})*/u;
const LAST_FIGURES = /(?:[-−]?\d[\d.,]*[^\s\d/]{0,3}\s?\/\s?)+[-−]?\d[\d.,]*(?=\D{0,10}$)/;

/** With "High / Low", "80 / 60" is two values, and each label takes its own. Any other place is returned as it is. */
export function ownShare(place: Beside, { words }: Label): Beside {
  const { box } = words;
  const before = NAMES_BEFORE.exec(box.text.slice(Math.max(0, words.start - REACH), words.start))?.[0] ?? '';
  const after = NAMES_AFTER.exec(box.text.slice(words.end, words.end + REACH))?.[0] ?? '';
  const position = before.split('/').length - 1;
  const count = position + after.split('/').length;
  const [span] = place.spans;
  if (!span || count < 2) return place;
  const names = { box, start: words.start - (position > 0 ? before.length : 0), end: words.end + after.length };
  const shares = sharesOf(
    span.box !== box
      ? span
      : sideOf(place) === 'before'
        ? figuresBefore(names)
        : { box: span.box, start: Math.max(span.start, names.end), end: span.end },
    count,
  );
  const own = shares[position];
  return own ? { ...place, spans: [own], more: [] } : place;
}

function figuresBefore({ box, start }: Span): Span {
  const from = Math.max(0, start - REACH);
  const figures = LAST_FIGURES.exec(box.text.slice(from, start));
  return { box, start: from + (figures?.index ?? 0), end: from + (figures ? figures.index + figures[0].length : 0) };
}

/** The parts between slashes, if there are as many as `count`. Spaced slashes are tried first: "3 km/h / 5 km/h". */
function sharesOf(span: Span, count: number): Span[] {
  const text = textOf(span);
  const parts = [text.split(/(?<=\s)\/(?=\s)/), text.split('/')].find(({ length }) => length === count) ?? [];
  let start = span.start;
  return parts.map((part) => {
    const share = trimmed({
      box: span.box,
      start: start + (/^[\s):]*/.exec(part)?.[0].length ?? 0),
      end: start + part.length,
    });
    start += part.length + 1;
    return share;
  });
}
