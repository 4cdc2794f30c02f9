import { type Element, isTag } from 'domhandler';
import type { Clues, ValueField } from '../definition/model.js';
import { wordsBefore } from '../locate/clues/captions.js';
import { tidy, unitsIn } from '../locate/clues/extent.js';
import { namesAround, wordsOfName } from '../locate/clues/names.js';
import { likeness, shapeOf } from '../locate/clues/shape.js';
import { covers, keyOf, overlap, type Range, sheetOf } from '../locate/text/sheet.js';
import { tagStep } from '../lpath/generate.js';
import { printStep, quote } from '../lpath/print.js';
import { parentOf } from '../lpath/tree.js';
import type { Box } from '../page/page.js';
import { embeddedAs, isWording, leadOf, namesOf } from './describe.js';
import { partPatterns } from './part.js';
import { cellSteps, nodesOf, tablePlaceOf, tableSteps } from './paths.js';
import { wholeUnit } from './places.js';
import { type Rule, type Setting, scopeOf } from './rule.js';
import { bestSelector, counterpartsOf } from './selectors.js';
import { type Series, seriesIn } from './series.js';

/** The items of a list that were given, each with every place where it is printed. */
export interface GivenItem {
  text: string;
  places: Range[];
}

/** Rules for the list that some items belong to, the likeliest first. */
export function listRules(given: GivenItem[], field: ValueField, setting: Setting): Rule[] {
  const keys = new Set(given.map(({ text }) => keyOf(text)));
  const share = (texts: string[]) => texts.filter((text) => keys.has(keyOf(text))).length / keys.size;
  const { schemaOrg, thing } = embeddedAs(
    ({ texts, thing }) => !isTag(setting.from) && thing !== 'meta' && share(texts) >= 0.8,
    setting,
  );
  const known = { ...field, schemaOrg: schemaOrg ?? field.schemaOrg };
  const printed = [...separated(given, known, setting), ...inSeries(given, known, setting)];
  const unprinted: Rule[] = schemaOrg
    ? [{ css: [], path: [], clues: { shape: typicalShapes(given.map(({ text }) => text)) } }]
    : [];
  return [...printed, ...unprinted].map((rule) => ({
    ...rule,
    schemaOrg,
    clues: { ...rule.clues, thing, repeated: isTag(setting.from) },
  }));
}

const MOST_SERIES = 3;

/** The series whose items hold the given ones, each in an item of its own. */
function inSeries(given: GivenItem[], field: ValueField, setting: Setting): Rule[] {
  const sheet = sheetOf(setting.context);
  const scored = seriesIn(scopeOf(setting), setting.context).flatMap((series) => {
    const held = heldBy(series, given, setting);
    const [first] = held;
    if (!first) return [];
    const filled = held.reduce(
      (sum, { place, item }) => sum + (wholeUnit(place, undefined, sheet) ? 0.7 : 0) + (0.3 * size(place)) / size(item),
      0,
    );
    const { box } = sheet.pieceAt(first.place.start);
    const shapes = held.map(({ place }) => shapeOf(sheet.textOf(place)));
    const alike = series.items
      .slice(0, 20)
      .filter((item) => likeness(sheet.textOf(item), [shapeOf(sheet.textOf(first.item)), ...shapes.slice(0, 3)]) > 0.6);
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
    .map((place) => ({ series: { items: [place], nodes: [sheet.nodeOf(place)] }, held: [{ place, item: place }] }));
  return [...best, ...(alone ?? [])].map(({ series, held }) => seriesRule(series, held, given.length, field, setting));
}

const size = ({ start, end }: Range) => end - start;

interface Held {
  place: Range;
  item: Range;
}

function heldBy({ items }: Series, given: GivenItem[], { context }: Setting): Held[] {
  const sheet = sheetOf(context);
  const whole = { start: items[0]?.start ?? 0, end: items.at(-1)?.end ?? 0 };
  const free = new Set(items);
  return given.flatMap(({ places }) => {
    const options = places
      .filter((place) => overlap(whole, place))
      .flatMap((place) => {
        const ink = { start: sheet.inkFrom(place.start), end: sheet.inkUpTo(place.end) };
        const item = items.find((candidate) => free.has(candidate) && covers(candidate, ink));
        return item ? [{ place, item }] : [];
      });
    const [held] = options.sort((a, b) => size(a.item) - size(b.item));
    if (held) free.delete(held.item);
    return held ?? [];
  });
}

function seriesRule(series: Series, held: Held[], given: number, field: ValueField, setting: Setting): Rule {
  const sheet = sheetOf(setting.context);
  const units = held.map(({ place }) => wholeUnit(place, undefined, sheet));
  const lines = series.nodes.length < series.items.length;
  // An item with more markup than the others shows which element holds all of one.
  const elements = held.map(({ place, item }, at) =>
    units[at]?.extent === 'element' ? outermost(place, item, setting) : sheet.nodeOf(units[at] ?? item),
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
    clues.part = partPatterns(sheet.textOf(example.item), within, setting)[0];
  }
  const targets = lines ? series.nodes : counterpartsOf(element, series.nodes);
  const inner = sheet.nodeOf(example.place);
  const css = bestSelector(
    lines ? [element] : [element, inner],
    targets,
    lines ? [] : held.map(({ place }) => place),
    given > 3,
    setting,
  );

  const column = tablePlaceOf(element, setting);
  const inColumn = column?.column && series.nodes[0]?.name === 'tr' ? column : undefined;
  const caption = inColumn ? undefined : captionOf(series, field, setting);
  const texts = targets
    .flatMap((target) => unitsIn(target, { clues, sheet }))
    .map((unit) => sheet.textOf(tidy(unit, sheet) ?? unit));
  const paths = inColumn
    ? tableSteps(inColumn.table, setting).flatMap((table) =>
        cellSteps(inColumn).map((cell) => `/${table}/TR[%DELTA%]/${cell}`),
      )
    : pathsUnder(caption, element, setting);
  const path = paths.find((source) => {
    const nodes = nodesOf(source, setting);
    return nodes.length === targets.length && nodes.every((node, at) => node === targets[at]);
  });
  return {
    label: caption ? [sheet.textOf(caption)] : inColumn?.column && [inColumn.column.header],
    css: css ? [css] : [],
    path: path ? [path] : [],
    clues: {
      shape: typicalShapes(clues.part || given > 3 ? held.map(({ place }) => sheet.textOf(place)) : texts),
      named: namesOf(element, setting, targets.length, caption ? wordsOfName(sheet.textOf(caption)) : []),
      ...clues,
    },
  };
}

/** The outermost element inside an item that prints no more than a place does. */
function outermost(place: Range, item: Range, { context }: Setting): Element {
  const sheet = sheetOf(context);
  let element = sheet.nodeOf(place);
  for (let parent = element.parent; parent && isTag(parent); parent = parent.parent) {
    const range = sheet.rangeOf(parent);
    if (
      !range ||
      !covers(item, range) ||
      sheet.inkFrom(range.start) < place.start ||
      sheet.inkUpTo(range.end) > place.end
    )
      break;
    element = parent;
    if (
      ['li', 'td'].includes(parent.name) ||
      parent.parent?.children
        .filter(isTag)
        .some((other) => other !== parent && other.name === element.name && sheet.rangeOf(other))
    )
      break;
  }
  return element;
}

/** So many lines may stand between a list and its heading: controls, a note, a subheading. */
const LOOK_BACK = 14;

/** The caption that governs a list: its label, or the nearest heading that is not one of its own subheadings. */
function captionOf({ items }: Series, field: ValueField, setting: Setting): Range | undefined {
  const sheet = sheetOf(setting.context);
  const first = items[0] as Range;
  const lookOf = ({ group, level }: Box) => `${level} ${group.look}`;
  const between = items
    .slice(1)
    .flatMap((item, at) =>
      sheet
        .piecesIn({ start: items[at]?.end ?? 0, end: item.start })
        .filter((piece) => piece.start >= (items[at]?.end ?? 0) && piece.end <= item.start),
    );
  const subheadings = new Set(between.map((piece) => lookOf(piece.box)));
  const { box } = sheet.pieceAt(first.start);
  const words = [
    ...namesAround(sheet.nodeOf(first)).keys(),
    ...field.schemaOrg.flatMap((name) => wordsOfName(name).slice(-1)),
  ];
  const lead = leadOf(first, field, setting);
  const options = setting.context.page.boxes.slice(Math.max(0, box.index - LOOK_BACK), box.index).flatMap((other) => {
    const line = sheet.lineOf(other);
    const start = sheet.inkFrom(line.start);
    const end = Math.min(sheet.pieceAt(start).end, start + sheet.text.slice(start, line.end).search(/[(:\d]|$/));
    const loose = end < line.end ? (/ \p{Ll}{1,4} ?$/u.exec(sheet.text.slice(start, end))?.[0].length ?? 0) : 0;
    const range = { start, end: sheet.inkUpTo(end - loose) };
    if (!sheet.has(other) || start >= range.end || other.level === 1 || !isWording(range, setting)) return [];
    const isNamed = wordsOfName(sheet.textOf(range)).some(
      (word) => words.includes(word) || field.labels.some((label) => wordsOfName(label).includes(word)),
    );
    const standsOut =
      other.level > 0 ? 2.2 - other.level * 0.35 : lead?.isLabel && overlap(lead.range, range) ? 1.2 : 0;
    const isNext = wordsBefore(first.start, sheet)?.start === start;
    const score =
      (isNamed ? 3 : subheadings.has(lookOf(other)) ? -3 : 0) +
      standsOut +
      (isNext ? 0.3 : 0) -
      (box.index - other.index) * 0.12;
    return score > 0 ? [{ range, score }] : [];
  });
  if (lead?.isLabel && sheet.pieceAt(lead.range.start).box === box) return lead.range;
  return options.sort((a, b) => b.score - a.score)[0]?.range;
}

/** Paths that start at a list's caption, and take the items of the first like list after it. */
function pathsUnder(caption: Range | undefined, element: Element, setting: Setting): string[] {
  const sheet = sheetOf(setting.context);
  const list = parentOf(element);
  if (!caption || !list) return [];
  const heading = sheet.pieceAt(caption.start).box.group.node;
  const anchor = `/${tagStep(heading).name}(STR(${quote(sheet.textOf(caption))}))`;
  return /^h\d$/.test(heading.name)
    ? [`${anchor}/$${printStep(tagStep(list))}[0]/${tagStep(element).name}[%DELTA%]`]
    : [];
}

const SEPARATORS = [';', '|', '•', '·', ',', ' / ', '/'];

/** Rules for a list that is printed as one text, with a mark between its items. */
function separated(given: GivenItem[], field: ValueField, setting: Setting): Rule[] {
  const sheet = sheetOf(setting.context);
  return (given[0]?.places ?? []).slice(0, 20).flatMap((place) => {
    if (wholeUnit(place, undefined, sheet)) return [];
    const line = sheet.lineAt(place.start);
    const colon = sheet.text.slice(line.start, place.start).search(/[:：][^:：]*$/);
    const piece = sheet.pieceAt(place.start);
    const range =
      tidy(
        { start: colon >= 0 ? line.start + colon + 1 : piece.start, end: colon >= 0 ? line.end : piece.end },
        sheet,
      ) ?? place;
    const separator = SEPARATORS.find((mark) => {
      const keys = sheet.textOf(range).split(mark).map(keyOf);
      return keys.length > 1 && given.every(({ text }) => keys.includes(keyOf(text)));
    });
    const alone = given.length === 1 && keyOf(sheet.textOf(range)) === keyOf(given[0]?.text ?? '');
    if (!separator && !alone) return [];
    const lead = leadOf(range, field, setting);
    const unit = wholeUnit(range, lead?.range, sheet) ?? { ...range, extent: 'text' as const };
    const element = sheet.nodeOf(unit);
    const css = bestSelector([element], [element], [], true, setting);
    const shape = typicalShapes(sheet.textOf(range).split(separator ?? ','));
    const clues = {
      shape,
      named: namesOf(element, setting),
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
  const fit = (shapes: string[]) => sample.reduce((sum, text) => sum + likeness(text, shapes), 0) / sample.length;
  while (chosen.length < 3 && options.length > 0 && fit(chosen) < 0.85) {
    const [best] = options.map((shape) => ({ shape, fit: fit([...chosen, shape]) })).sort((a, b) => b.fit - a.fit);
    chosen.push(...options.splice(options.indexOf(best?.shape ?? ''), 1));
  }
  return chosen;
}
