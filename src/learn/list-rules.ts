import { type Element, isTag } from 'domhandler';
import type { Clues, ValueField } from '../definition/model.js';
import { tidyRange, unitsIn } from '../locate/clues/extent.js';
import { keywordsOfName } from '../locate/clues/names.js';
import { shapeLikeness, shapeOf } from '../locate/clues/shape.js';
import { covers, keyOf, overlap, pageTextOf, type Range } from '../locate/text/page-text.js';
import { elementNamesOf, embeddedAs, stableWordsBefore } from './describe.js';
import { captionOf, pathsUnder } from './list-caption.js';
import { partPatterns } from './part.js';
import { cellSteps, nodesOf, tablePlaceOf, tableSteps } from './paths.js';
import { wholeUnit } from './places.js';
import { type ExampleArea, type FieldRule, scopeOf } from './rule.js';
import { bestSelector, counterpartsOf } from './selectors.js';
import { type RangeSeries, seriesIn } from './series.js';

/** The items of a list that were given, each with every place where it is printed. */
export interface GivenItem {
  text: string;
  places: Range[];
}

/** Rules for the list that some items belong to, the likeliest first. */
export function listRules(given: GivenItem[], field: ValueField, area: ExampleArea): FieldRule[] {
  const keys = new Set(given.map(({ text }) => keyOf(text)));
  const share = (texts: string[]) => texts.filter((text) => keys.has(keyOf(text))).length / keys.size;
  const { schemaOrg, thing } = embeddedAs(
    ({ texts, thing }) => !isTag(area.from) && thing !== 'meta' && share(texts) >= 0.8,
    area,
  );
  const known = { ...field, schemaOrg: schemaOrg ?? field.schemaOrg };
  const printed = [...separated(given, known, area), ...inSeries(given, known, area)];
  const unprinted: FieldRule[] = schemaOrg
    ? [{ css: [], path: [], clues: { shape: typicalShapes(given.map(({ text }) => text)) } }]
    : [];
  return [...printed, ...unprinted].map((rule) => ({
    ...rule,
    schemaOrg,
    clues: { ...rule.clues, thing, repeated: isTag(area.from) },
  }));
}

const MOST_SERIES = 3;

/** The series whose items hold the given ones, each in an item of its own. */
function inSeries(given: GivenItem[], field: ValueField, area: ExampleArea): FieldRule[] {
  const pageText = pageTextOf(area.context);
  const scored = seriesIn(scopeOf(area), area.context).flatMap((series) => {
    const held = heldBy(series, given, area);
    const [first] = held;
    if (!first) return [];
    const filled = held.reduce(
      (sum, { place, item }) =>
        sum + (wholeUnit(place, undefined, pageText) ? 0.7 : 0) + (0.3 * size(place)) / size(item),
      0,
    );
    const { box } = pageText.placedRunAt(first.place.start);
    const shapes = held.map(({ place }) => shapeOf(pageText.textOf(place)));
    const alike = series.items
      .slice(0, 20)
      .filter(
        (item) =>
          shapeLikeness(pageText.textOf(item), [shapeOf(pageText.textOf(first.item)), ...shapes.slice(0, 3)]) > 0.6,
      );
    const across = series.nodes[0]?.name === 'td' || series.nodes[0]?.name === 'th';
    // So many items are likely the whole list.
    const complete = given.length > 3 ? held.length / series.items.length : 0;
    const bonus =
      complete * 0.6 +
      (box.region === 'main' ? 0.2 : 0) -
      (box.folded ? 0.1 : 0) -
      (series.partial ? 0.1 : 0) -
      (across ? 0.6 : 0);
    return [
      {
        series,
        held,
        score: held.length + filled + bonus + (0.5 * (alike.length - 1)) / Math.min(20, series.items.length),
      },
    ];
  });
  const best = scored.sort((a, b) => b.score - a.score).slice(0, MOST_SERIES);
  const alone = given[0]?.places
    .slice(0, 1)
    .map((place) => ({ series: { items: [place], nodes: [pageText.nodeOf(place)] }, held: [{ place, item: place }] }));
  return [...best, ...(alone ?? [])].map(({ series, held }) => seriesRule(series, held, given.length, field, area));
}

const size = ({ start, end }: Range) => end - start;

interface Held {
  place: Range;
  item: Range;
}

function heldBy({ items }: RangeSeries, given: GivenItem[], { context }: ExampleArea): Held[] {
  const pageText = pageTextOf(context);
  const whole = { start: items[0]?.start ?? 0, end: items.at(-1)?.end ?? 0 };
  const free = new Set(items);
  return given.flatMap(({ places }) => {
    const options = places
      .filter((place) => overlap(whole, place))
      .flatMap((place) => {
        const trimmed = { start: pageText.alphanumericFrom(place.start), end: pageText.alphanumericUpTo(place.end) };
        const item = items.find((candidate) => free.has(candidate) && covers(candidate, trimmed));
        return item ? [{ place, item }] : [];
      });
    const [held] = options.sort((a, b) => size(a.item) - size(b.item));
    if (held) free.delete(held.item);
    return held ?? [];
  });
}

function seriesRule(series: RangeSeries, held: Held[], given: number, field: ValueField, area: ExampleArea): FieldRule {
  const pageText = pageTextOf(area.context);
  const units = held.map(({ place }) => wholeUnit(place, undefined, pageText));
  const lines = series.nodes.length < series.items.length;
  // An item with more markup than the others shows which element holds all of one.
  const elements = held.map(({ place, item }, at) =>
    units[at]?.extent === 'element' ? outermost(place, item, area) : pageText.nodeOf(units[at] ?? item),
  );
  const isCut = units.filter(Boolean).length * 2 < units.length;
  const sample = Math.max(
    0,
    units.findIndex((unit) => (unit === undefined) === isCut),
  );
  const [example, element] = [held[sample] as Held, (lines ? series.nodes[0] : elements[sample]) as Element];
  const clues: Clues = { extent: lines ? 'line' : (units[sample]?.extent ?? 'element') };
  if (!units[sample]) {
    const within = { start: example.place.start - example.item.start, end: example.place.end - example.item.start };
    clues.part = partPatterns(pageText.textOf(example.item), within, area)[0];
  }
  const targets = lines ? series.nodes : counterpartsOf(element, series.nodes);
  const inner = pageText.nodeOf(example.place);
  const css = bestSelector(
    lines ? [element] : [element, inner],
    targets,
    lines ? [] : held.map(({ place }) => place),
    given > 3,
    area,
  );

  const column = tablePlaceOf(element, area);
  const inColumn = column?.column && series.nodes[0]?.name === 'tr' ? column : undefined;
  const caption = inColumn ? undefined : captionOf(series, field, area);
  const texts = targets
    .flatMap((target) => unitsIn(target, { clues, pageText }))
    .map((unit) => pageText.textOf(tidyRange(unit, pageText) ?? unit));
  const paths = inColumn
    ? tableSteps(inColumn.table, area).flatMap((table) =>
        cellSteps(inColumn).map((cell) => `/${table}/TR[%DELTA%]/${cell}`),
      )
    : pathsUnder(caption, element, area);
  const path = paths.find((source) => {
    const nodes = nodesOf(source, area);
    return nodes.length === targets.length && nodes.every((node, at) => node === targets[at]);
  });
  return {
    label: caption ? [pageText.textOf(caption)] : inColumn?.column && [inColumn.column.header],
    css: css ? [css] : [],
    path: path ? [path] : [],
    clues: {
      shape: typicalShapes(clues.part || given > 3 ? held.map(({ place }) => pageText.textOf(place)) : texts),
      named: elementNamesOf(element, area, targets.length, caption ? keywordsOfName(pageText.textOf(caption)) : []),
      ...clues,
    },
  };
}

/** The outermost element inside an item that prints no more than a place does. */
function outermost(place: Range, item: Range, { context }: ExampleArea): Element {
  const pageText = pageTextOf(context);
  let element = pageText.nodeOf(place);
  for (let parent = element.parent; parent && isTag(parent); parent = parent.parent) {
    const range = pageText.rangeOf(parent);
    if (
      !range ||
      !covers(item, range) ||
      pageText.alphanumericFrom(range.start) < place.start ||
      pageText.alphanumericUpTo(range.end) > place.end
    )
      break;
    element = parent;
    if (
      ['li', 'td'].includes(parent.name) ||
      parent.parent?.children
        .filter(isTag)
        .some((other) => other !== parent && other.name === element.name && pageText.rangeOf(other))
    )
      break;
  }
  return element;
}

const SEPARATORS = [';', '|', '•', '·', ',', ' / ', '/'];

/** Rules for a list that is printed as one text, with a mark between its items. */
function separated(given: GivenItem[], field: ValueField, area: ExampleArea): FieldRule[] {
  const pageText = pageTextOf(area.context);
  return (given[0]?.places ?? []).slice(0, 20).flatMap((place) => {
    if (wholeUnit(place, undefined, pageText)) return [];
    const line = pageText.lineAt(place.start);
    const colon = pageText.text.slice(line.start, place.start).search(/[:：][^:：]*$/);
    const placed = pageText.placedRunAt(place.start);
    const range =
      tidyRange(
        { start: colon >= 0 ? line.start + colon + 1 : placed.start, end: colon >= 0 ? line.end : placed.end },
        pageText,
      ) ?? place;
    const separator = SEPARATORS.find((mark) => {
      const keys = pageText.textOf(range).split(mark).map(keyOf);
      return keys.length > 1 && given.every(({ text }) => keys.includes(keyOf(text)));
    });
    const alone = given.length === 1 && keyOf(pageText.textOf(range)) === keyOf(given[0]?.text ?? '');
    if (!separator && !alone) return [];
    const lead = stableWordsBefore(range, field, area);
    const unit = wholeUnit(range, lead?.range, pageText) ?? { ...range, extent: 'text' as const };
    const element = pageText.nodeOf(unit);
    const css = bestSelector([element], [element], [], true, area);
    const shape = typicalShapes(pageText.textOf(range).split(separator ?? ','));
    const clues = {
      shape,
      named: elementNamesOf(element, area),
      inline: unit.start < range.start,
      extent: unit.extent,
      separator: separator ?? ',',
    };
    return [{ label: lead && [lead.text], css: css ? [css] : [], path: [], clues }];
  });
}

/** The few shapes that the most items are like. */
function typicalShapes(texts: string[]): string[] {
  const sample = texts.slice(0, 30);
  const options = [...new Set(sample.map(shapeOf))];
  const chosen: string[] = [];
  const fit = (shapes: string[]) => sample.reduce((sum, text) => sum + shapeLikeness(text, shapes), 0) / sample.length;
  while (chosen.length < 3 && options.length > 0 && fit(chosen) < 0.85) {
    const [best] = options.map((shape) => ({ shape, fit: fit([...chosen, shape]) })).sort((a, b) => b.fit - a.fit);
    chosen.push(...options.splice(options.indexOf(best?.shape ?? ''), 1));
  }
  return chosen;
}
