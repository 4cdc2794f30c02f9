// Text that is the same on every page of a site: mostly a label or furniture, and sometimes a value.
import type { Element } from 'domhandler';
import type { ValueField } from '../../definition/model.js';
import { type Candidate, isAction, isPlainlyLabelled, isSiteWide, statedAs } from '../../extract/for-learning.js';
import { type PageContext, takesAnyText } from '../../locate/context.js';
import { splitName } from '../../locate/text/meaning.js';
import { keyOf } from '../../locate/text/page-text.js';
import { leadsAway, runAt, runsOf } from '../../locate/text/span.js';
import { ancestors } from '../../lpath/tree.js';
import { classesOf } from '../../page/dom/element.js';
import type { Box, Run } from '../../page/page.js';
import type { PageVotes } from './votes.js';

/** A text is constant when this share of the pages that have its place print it there, and this share of all do. */
const SHARE_OF_PLACE = 0.85;
const SHARE_OF_PAGES = 0.4;
/** A place is an element's tag and first class, and those of so many ancestors. */
const DEPTH = 3;

/** A test of whether nearly every page has a candidate's text in the same place, or is read as having its value. */
export function constancyAmong(pages: PageVotes[]): (candidate: Candidate) => boolean {
  const counts = new Map<string, number>();
  function keysOfRun(box: Box, { node, start, end }: Run): Keys {
    const place = placeOf(node);
    return [place, `${place}\n${box.text.slice(start, end).trim()}`];
  }
  for (const { context, samples } of pages) {
    const printed = context.page.boxes.flatMap((box) => box.runs.flatMap((run) => keysOfRun(box, run)));
    const stated = [...samples.values()].flatMap(({ votes }) =>
      votes.flatMap(({ candidate }) => (candidate.stated ? keysOfStated(candidate) : [])),
    );
    for (const key of new Set([...printed, ...stated])) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  const least = Math.max(Math.min(3, pages.length), pages.length * SHARE_OF_PAGES);
  const recurs = ([place, text]: Keys) =>
    (counts.get(text) ?? 0) >= Math.max(least, (counts.get(place) ?? 0) * SHARE_OF_PLACE);
  const repeated = repeatedAnswers(pages, least);
  return (candidate) => {
    if (repeated.has(JSON.stringify(candidate.value))) return true;
    if (candidate.spans.length === 0) return candidate.stated !== undefined && recurs(keysOfStated(candidate));
    // The same words may lead to another address on each page.
    const hasOwnAddress = candidate.spans.some((span) => runsOf(span).some((run) => isItsAddress(candidate, run)));
    return (
      !hasOwnAddress && candidate.spans.every((span) => runsOf(span).every((run) => recurs(keysOfRun(span.box, run))))
    );
  };
}

/** The values, as JSON, that the reader gives a field on nearly every page where it gives any, wherever they stand. */
function repeatedAnswers(pages: PageVotes[], least: number): Set<string> {
  const repeated = [...(pages[0]?.samples.keys() ?? [])].flatMap((path) => {
    const given = pages.flatMap(({ samples }) => {
      const candidate = samples.get(path)?.choice?.candidate;
      return candidate ? JSON.stringify(candidate.value) : [];
    });
    const enough = Math.max(least, given.length * SHARE_OF_PLACE);
    return given.filter((value) => given.filter((other) => other === value).length >= enough);
  });
  return new Set(repeated);
}

/** Of a place, and of a text in that place. */
type Keys = [string, string];

const keysOfStated = (candidate: Candidate): Keys => [
  `${statedAs(candidate)}`,
  `${statedAs(candidate)}\n${candidate.text}`,
];

const places = new WeakMap<Element, string>();

export function placeOf(element: Element): string {
  const nameOf = (node: Element) => `${node.name}.${classesOf(node)?.match(/\S+/)?.[0].replace(/\d+/g, '') ?? ''}`;
  const place =
    places.get(element) ??
    [element, ...ancestors(element)]
      .slice(0, DEPTH + 1)
      .map(nameOf)
      .join(' ');
  places.set(element, place);
  return place;
}

export function placeOfCandidate(candidate: Candidate): string | undefined {
  const [span] = candidate.spans;
  return span ? placeOf(runAt(span.box, span.start).node) : statedAs(candidate);
}

function isItsAddress({ value }: Candidate, { link, image }: Run): boolean {
  return (link ?? image) !== undefined && /^\[?(?:\{"url":)?"https?:/.test(JSON.stringify(value));
}

/** A name or a state, such as "Quay Press" or "In stock", has no more words than this. */
const MOST_WORDS = 4;
/** From so many pages on, a link that never changes is the site's own. */
const MANY_PAGES = 8;

/** Whether a constant has more to show for being the value than that the reader likes it. */
export function isCredible(candidate: Candidate, field: ValueField, pages: number, context: PageContext): boolean {
  const { spans, stated, text, value, locator } = candidate;
  const [span] = spans;
  if (field.heading || field.is === 'Image') return false;
  if (!span) return stated?.source === 'thing' || stated?.source === 'meta';
  const { box } = span;
  if (isSiteWide(box, context) || box.region === 'navigation' || (box.role === 'control' && takesAnyText(field)))
    return false;
  const isLink = runsOf(span).some(leadsAway);
  // All of a shop's categories, under that heading.
  if (isLink && [value].flat().length > 1) return false;
  // A menu, one of whose items reads like the field's label.
  if (isLink && candidate.label?.span && runsOf(candidate.label.span).some(leadsAway)) return false;
  if (!takesAnyText(field)) return field.is !== 'Url' || isPlainlyLabelled(candidate);
  const words = ` ${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, ' ')} `;
  const namesField = [splitName(field.name), ...field.labels].some(
    (label) => keyOf(label).length > 3 && new RegExp(` ${keyOf(label).replace(/s$/, '')}s? `, 'u').test(words),
  );
  if (namesField || isAction(span)) return false;
  if (isPlainlyLabelled(candidate)) return true;
  const isShort = text.split(' ').length <= MOST_WORDS && !/[?!:…]$/.test(text);
  return isShort && box.region === 'main' && (pages < MANY_PAGES || (locator === 'hint' && !isLink));
}
