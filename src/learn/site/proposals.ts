// The slots at which one candidate of one page would be read.
import type { Element } from 'domhandler';
import type { TemplateSlot, ValueField } from '../../definition/model.js';
import { type Candidate, statedAs } from '../../extract/for-learning.js';
import { pastLabel, tidyRange } from '../../locate/clues/extent.js';
import { type PageContext, takesAnyText } from '../../locate/context.js';
import { headerOf, leadOf, type MarkupPlace, placesIn, placesOf } from '../../locate/slots/places.js';
import { hasAlphanumeric, keyOf, type Range } from '../../locate/text/page-text.js';
import { runsOf, type Span, textOf } from '../../locate/text/span.js';
import { ancestors, commonAncestor } from '../../lpath/tree.js';
import { isElement } from '../../page/dom/nodes.js';
import { partPatterns } from '../part.js';
import type { Chains } from './chains.js';

/** A slot, with how much less it can be trusted than one with a label and a strict selector. */
export interface Proposal {
  slot: TemplateSlot;
  cost: number;
}

/** What each way of finding a value costs. Costs decide only between slots that read the same. */
const COST = {
  unlabelled: 1,
  lead: 1.3,
  amid: 0.3,
  moreLines: 2,
  stated: 0.9,
  line: 0.2,
  text: 0.4,
  part: 1.2,
  index: 2,
  level: 0.15,
  separator: 0.5,
};
/** A value's element and so many of its ancestors may be its slot. */
const LEVELS = 3;
/** A value is not sought among more other lines than this. */
const MOST_OTHER_LINES = 3;
const LONGEST_LABEL = 40;
const SEPARATORS = [',', ';', '|', '/', '•', '·', ' and ', '&'];

export function proposalsFor(
  candidate: Candidate,
  field: ValueField,
  chains: Chains,
  context: PageContext,
): Proposal[] {
  if (candidate.stated) {
    const slot = { stated: statedAs(candidate) };
    const indexed = { ...slot, index: candidate.stated.order };
    return [
      { slot, cost: COST.stated },
      { slot: indexed, cost: COST.stated + COST.index },
    ];
  }
  const nodes = candidate.spans.map(nodeOf);
  const holder = new Set(nodes).size === 1 ? nodes[0] : commonAncestor(nodes);
  if (!holder || !isElement(holder)) return [];
  const addresses = field.is === 'Url' || field.is === 'Image' ? atAddress(candidate, holder, field, context) : [];
  const printed = [holder, ...ancestors(holder)]
    .slice(0, LEVELS + 1)
    .filter(({ name }) => name !== 'body' && name !== 'html' && !(field.list && name === 'a'))
    .flatMap((element, level) => {
      // More of a list's items, or a second price, would stand beside this one, where only an outer element has them.
      const isOpen = field.list || field.is === 'Money' || holder.name === 'a';
      const ways = waysIn(element, candidate, field, chains, context);
      return ways.map((way) => ({ ...way, cost: way.cost + COST.level * (isOpen ? Math.abs(level - 1) : level) }));
    });
  return [...addresses, ...printed].flatMap(({ element, slot, cost, start }) =>
    chains.to(element, context).flatMap((chain) => {
      const placed = { css: chain.css, ...slot };
      const places = placesOf(placed, context.page.document, context);
      const index = places.findIndex((place) => place.element === element && place.end > start);
      const indexes = places.length > 1 && index >= 0 ? [index, ...(index === places.length - 1 ? [-1] : [])] : [];
      const total = cost + chain.cost;
      return [
        { slot: placed, cost: total },
        ...indexes.map((at) => ({ slot: { ...placed, index: at }, cost: total + COST.index * (at ? 1 : 0.6) })),
      ];
    }),
  );
}

/** A slot without its selector, the element that it is for, and where the value starts in that. */
interface Way extends Proposal {
  element: Element;
  start: number;
}

/** The innermost element that holds a span's words. */
function nodeOf(span: Span): Element {
  const runs = runsOf(span);
  const trimmed = runs.filter(({ start, end }) => hasAlphanumeric(span.box.text.slice(start, end)));
  const nodes = [...new Set((trimmed.length > 0 ? trimmed : runs).map(({ node }) => node))];
  return (nodes.length === 1 ? nodes[0] : commonAncestor(nodes)) as Element;
}

function waysIn(
  element: Element,
  candidate: Candidate,
  field: ValueField,
  chains: Chains,
  context: PageContext,
): Way[] {
  const { spans } = candidate;
  const texts = spans.map(textOf);
  const sought = field.list ? (texts[0] ?? '') : texts.join(' ');
  const [whole] = placesIn(element, undefined, context) as [MarkupPlace];
  return ([undefined, 'line', 'text'] as const).flatMap((extent) => {
    const places = placesIn(element, extent, context);
    if (extent && places.length === 1 && places[0]?.start === whole.start && places[0].end === whole.end) return [];
    const holding = places.filter((one) => one.pageText.textOf(one).includes(sought));
    const [place] = holding.sort((a, b) => a.end - a.start - (b.end - b.start));
    if (!place) return [];
    const start = place.start + place.pageText.textOf(place).indexOf(sought);
    return labelsOf(place, start, candidate, context).flatMap(({ keys, from, cost }) => {
      const range = tidyRange({ start: from, end: place.end }, place.pageText);
      if (!range || (!field.list && place.pageText.spansOf(range).length > spans.length + MOST_OTHER_LINES)) return [];
      const text = place.pageText.textOf(range);
      const multiline = place.pageText.spansOf(range).length > 1;
      const value = { start: Math.max(0, start - range.start), end: start - range.start + sought.length };
      const isCut = hasAlphanumeric(text.slice(0, value.start) + text.slice(value.end));
      const readings = field.list
        ? listWays(element, spans, text, chains).filter(({ slot }) => !slot.each || extent !== 'text')
        : isCut
          ? cutWays(text, value, field)
          : [{ slot: {}, cost: 0 }];
      const total = cost + (extent ? COST[extent] : 0) + (multiline && isCut && !field.list ? COST.moreLines : 0);
      return readings.map((reading) => ({
        element,
        start,
        slot: { ...(extent && { extent }), ...keys, ...reading.slot, ...(multiline && { multiline }) },
        cost: total + reading.cost,
      }));
    });
  });
}

/** How a value may be cut out of a longer text. A count of words would cut the next page's text anywhere. */
function cutWays(text: string, value: Range, field: ValueField): Proposal[] {
  const parts = partPatterns(text, value, { secrets: [] }).filter((part) => !part.includes('\\S'));
  return [
    ...(takesAnyText(field) ? [] : [{ slot: { amid: true }, cost: COST.amid }]),
    ...parts.map((part, at) => ({ slot: { part }, cost: COST.part + at * 0.05 })),
  ];
}

/** The labels that a value may be known by, and none; each with where the text after it starts. */
function labelsOf(place: MarkupPlace, start: number, candidate: Candidate, context: PageContext) {
  const { pageText, element } = place;
  const first = pageText.alphanumericFrom(place.start);
  const opening = pageText.text.slice(first, Math.max(first, start));
  const own = /^[^:：\n]*[:：]/.exec(opening)?.[0] ?? opening.replace(/[^\p{L}\p{N})]+$/u, '');
  const lead = leadOf(place, context)?.text.replace(/^[^\p{L}\p{N}]+/u, '') ?? '';
  const labelled = [
    { keys: { label: own }, from: pastLabel(first + own.length, pageText) },
    { keys: { label: lead }, from: place.start },
    { keys: { label: headerOf(element, context), column: true }, from: place.start },
  ].filter(({ keys: { label } }) => /\p{L}/u.test(label) && label.length <= LONGEST_LABEL && !/\n|\d{3}/.test(label));
  // Words that only happen to come first are used where nothing else tells the place.
  const isCaption = (label: string) =>
    /[:：]$/.test(label) ||
    label === own ||
    (candidate.labelled && keyOf(label).includes(keyOf(candidate.label?.text ?? '')));
  return [
    ...labelled.map((way) => ({ ...way, cost: isCaption(way.keys.label) ? 0 : COST.unlabelled + COST.lead })),
    { keys: {} as TemplateSlot, from: place.start, cost: COST.unlabelled },
  ];
}

/** How a list may be parted into its items. */
function listWays(holder: Element, spans: Span[], text: string, chains: Chains): Proposal[] {
  const node = nodeOf(spans[0] as Span);
  const line = [node, ...ancestors(node)];
  const inside = line.slice(0, Math.max(0, line.indexOf(holder)));
  const selectors = new Set(inside.slice(0, LEVELS).flatMap((item) => chains.stepsOf(item)));
  const separators = SEPARATORS.filter((mark) => spans.length > 1 && text.includes(mark)).slice(0, 2);
  return [
    ...[...selectors].map((each, at) => ({ slot: { each }, cost: at * 0.02 })),
    ...separators.map((separator) => ({ slot: { separator }, cost: COST.separator })),
    { slot: {}, cost: COST.separator * 2 },
  ];
}

/** A link's or a picture's address is an attribute, whatever is printed. */
function atAddress(candidate: Candidate, holder: Element, field: ValueField, context: PageContext): Way[] {
  const [tag, attribute] = field.is === 'Url' ? ['a', 'href'] : ['img', 'src'];
  const node = nodeOf(candidate.spans[0] as Span);
  const own = [node, ...ancestors(node)].find(({ name }) => name === tag);
  if (!own) return [];
  if (field.list) {
    const holders = [holder, ...ancestors(holder)].filter(({ name }) => name !== tag).slice(0, LEVELS);
    return holders.map((element) => ({ element, start: -1, slot: { each: tag, attribute }, cost: 0 }));
  }
  const [place] = placesIn(own, undefined, context) as [MarkupPlace];
  return labelsOf(place, place.start, candidate, context).map(({ keys, cost }) => ({
    element: own,
    start: -1,
    slot: { ...keys, attribute },
    cost: cost - COST.level,
  }));
}
