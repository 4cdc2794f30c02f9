// A list of values as a whole.

import { oncePer, type PageContext } from '../../locate/context.js';
import { keyOf } from '../../locate/text/page-text.js';
import { isBold, leadsAway, runAt, type Span } from '../../locate/text/span.js';
import { mean } from '../../support/lists.js';
import type { Candidate } from '../candidates/candidate.js';
import { isWholeLabel } from '../labels/find-labels.js';
import type { Agreement } from './agreement.js';
import { type CandidateOption, con, family, pro, share } from './feature.js';

/** So many items tell how a list looks. */
const SAMPLE = 16;

function factsOf({ candidate, context, agreement }: CandidateOption & { agreement: Agreement }) {
  const { value, spans, series } = candidate;
  if (!Array.isArray(value)) return undefined;
  const texts = (series?.texts ?? value).slice(0, SAMPLE).map(String);
  const [first, last] = [spans[0], spans.at(-1)];
  const covered = first && last ? context.page.boxes.slice(first.box.index, last.box.index + 1) : [];
  const heading = series?.heading;
  const lead = heading && first ? context.page.boxes.slice(heading.span.box.index + 1, first.box.index) : [];
  const rivals = value.length > 1 ? rivalsOf(agreement, context).filter((other) => other !== candidate) : [];
  const next = last && context.page.boxes[last.box.index + 1];
  return { candidate, texts, spans: spans.slice(0, SAMPLE), series, heading, covered, lead, rivals, next, last };
}

const rivalsOf = oncePer(({ candidates }: Agreement) =>
  candidates.filter(({ value }) => Array.isArray(value) && value.length > 1).slice(0, 80),
);

const runOf = ({ box, start }: Span) => runAt(box, start);
const sizeOf = ({ text }: Candidate) => text.length;
const holds = ({ spans: outer }: Candidate, { spans: inner }: Candidate) =>
  outer[0] &&
  inner[0] &&
  outer[0].box.index <= inner[0].box.index &&
  (outer.at(-1) as Span).box.index >= (inner.at(-1) as Span).box.index;

export const series = family('series', factsOf, {
  any: ({ series }) => series !== undefined,
  meanLength: ({ texts }) => mean(texts, ({ length }) => length),
  shortest: ({ texts }) => Math.min(...texts.map(({ length }) => length)),
  longest: ({ texts }) => Math.max(...texts.map(({ length }) => length)),
  counted: ({ texts }) => share(texts, (text) => /^\P{L}{0,3}\p{N}/u.test(text)),
  figures: ({ texts }) => share(texts, (text) => /\p{N}/u.test(text)),
  worded: ({ texts }) => share(texts, (text) => /\p{L}{3}|\p{Lo}/u.test(text)),
  sentences: ({ texts }) => share(texts, (text) => /[.!。]\)?$/.test(text)),
  captions: ({ texts }) => share(texts, (text) => /^[^\d:]{2,30}:/.test(text)),
  numbered: ({ texts }) => share(texts, (text) => /^(?:\p{L}{3,8} )?\d\d?[.):]? \p{Lu}/u.test(text)),
  distinct: ({ texts }) => new Set(texts).size / texts.length,
  links: ({ spans }) => share(spans, (span) => leadsAway(runOf(span))),
  headings: ({ spans }) => share(spans, ({ box }) => box.level > 0),
  bold: ({ spans }) => share(spans, (span) => isBold(runOf(span))),
  wholeLines: ({ spans }) => share(spans, ({ box, start, end }) => end - start >= box.text.length - 2),
  linesEach: ({ candidate: { spans, value } }) => spans.length / (value as unknown[]).length,
  /** How much of the text from its first item to its last is in its items. */
  density: ({ candidate, covered }) =>
    candidate.text.length / covered.reduce((sum, { text, role }) => sum + (role === 'image' ? 0 : text.length + 2), 0),
  headingsInside: ({ covered }) => covered.filter(({ level }) => level > 0).length,
  peerInside: ({ covered, heading }) =>
    heading && covered.some(({ level }) => level > 0 && level <= heading.span.box.level),
  marked: ({ series }) => series?.tag === 'li',
  ordered: ({ series }) => series?.holder === 'ol',
  paragraphs: ({ series }) => series?.tag === 'p' || series?.tag === '#line',
  rows: ({ series }) => series?.tag === 'tr',
  subheadings: ({ series }) => series?.subheadings,
  byWords: ({ series }) => series?.byWords,
  outside: ({ series }) => series?.outside,
  headed: pro(({ heading }) => heading !== undefined),
  wholeHeading: pro(({ heading }) => heading && isWholeLabel(heading)),
  headingLevel: ({ heading }) => heading?.span.box.level,
  lead: con(({ lead }) => lead.length),
  leadText: con(({ lead }) => lead.reduce((sum, { text }) => sum + text.length, 0)),
  /** The line after it is set as its own are, so it may stop short. */
  goesOn: con(
    ({ next, last }) =>
      next && last && next.group.look === last.box.group.look && next.group.depth === last.box.group.depth,
  ),
  endsAtHeading: ({ next }) => !next || next.level > 0,
  /** How its size compares with that of the largest list that holds it, and of the largest that it holds. */
  ofOuter: ({ candidate, rivals }) =>
    sizeOf(candidate) / Math.max(sizeOf(candidate), ...rivals.filter((other) => holds(other, candidate)).map(sizeOf)),
  itemsOfInner: ({ candidate, rivals }) =>
    (candidate.value as unknown[]).length /
    Math.max(1, ...rivals.filter((other) => holds(candidate, other)).map(({ value }) => (value as unknown[]).length)),
});

const itemKeys = oncePer(
  ({ value }: Candidate) =>
    new Set(
      [value].flat().map((item) => keyOf(String(typeof item === 'string' ? item.slice(0, 80) : JSON.stringify(item)))),
    ),
);

/** The share of the longer of two lists that is in both. */
export function sharedItems(a: Candidate, b: Candidate, context: PageContext): number {
  const sizes = [a, b].map(({ value }) => (Array.isArray(value) ? value.length : 1));
  if (Math.min(...sizes) * 3 < Math.max(...sizes)) return 0;
  const [ours, theirs] = [itemKeys(a, context), itemKeys(b, context)];
  let shared = 0;
  for (const key of ours) if (theirs.has(key)) shared += 1;
  return shared / Math.max(ours.size, theirs.size);
}
