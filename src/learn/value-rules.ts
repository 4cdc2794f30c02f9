import { type Element, isTag } from 'domhandler';
import type { Clues, ValueField } from '../definition/model.js';
import { distinctTexts, unitsOfShape } from '../extract/for-learning.js';
import { lookupOf, readRange, unitsIn, type ValueRange } from '../locate/clues/extent.js';
import { keywordsOfName } from '../locate/clues/names.js';
import { shapeOf } from '../locate/clues/shape.js';
import { valueTypeOf } from '../locate/context.js';
import { covers, keyOf, overlap, pageTextOf, type Range } from '../locate/text/page-text.js';
import { readData } from '../locate/text/read-value.js';
import { elementNamesOf, embeddedAs, isSubject, stableWordsAfter, stableWordsBefore } from './describe.js';
import { partPatterns } from './part.js';
import { anchoredPath, positionPath, tablePlaceOf } from './paths.js';
import { unitsAround, wholeUnit } from './places.js';
import { type ExampleArea, type FieldRule, taughtBy } from './rule.js';
import { selectorsFor } from './selectors.js';

/** A selector with more matches than this says nothing of any one. */
const MOST_MATCHES = 30;

/** Rules that would find the value at one place again. They differ only in how they cut it out of a longer text. */
export function rulesAt(value: Range, field: ValueField, area: ExampleArea): FieldRule[] {
  const pageText = pageTextOf(area.context);
  const lead = stableWordsBefore(value, field, area);
  const opens =
    lead &&
    (lead.isLabel ||
      (pageText.placedRunAt(lead.range.start) === pageText.placedRunAt(value.start) &&
        lead.text.split(' ').length <= 3 &&
        !/[,(|]/.test(pageText.text.slice(lead.range.end, value.start))));
  const whole = wholeUnit(value, opens ? lead.range : undefined, pageText);
  const unit = whole ?? looseUnit(value, area);
  const element = pageText.nodeOf(unit);
  const inline = whole !== undefined && lead !== undefined && unit.start <= lead.range.start;
  const table = tablePlaceOf(element, area);
  const column =
    table?.column && pageText.rangeOf(table.cell)?.start === unit.start && !inline ? table.column.header : undefined;
  const outer = whole ? lead : stableWordsBefore(unit, field, area);

  const onPage = !isTag(area.from);
  const heading = onPage ? isSubject(value, area) : field.heading;
  // What stands around a page's heading is its byline or its trail of links, which change with it.
  const isTitle =
    onPage &&
    heading &&
    (pageText.placedRunAt(value.start).box.level > 0 ||
      !/[:：]/.test(pageText.text.slice(outer?.range.end ?? value.start, value.start)));
  const label = column ?? ((outer?.isLabel && !isTitle) || inline ? outer?.text : undefined);
  const { schemaOrg, thing } = onPage
    ? embeddedAs(({ texts }) => isSame(texts[0], value, field, area), area)
    : { schemaOrg: undefined, thing: undefined };
  const clues: Clues = {
    shape: shapeOf(readRange(value, { field, pageText, context: area.context })?.text ?? pageText.textOf(value)),
    named: elementNamesOf(element, area, 1, keywordsOfName(label ?? '')),
    titled:
      onPage &&
      !heading &&
      value.end - value.start > 4 &&
      keyOf(area.context.page.title).includes(keyOf(pageText.textOf(value))),
    after: label || isTitle ? undefined : outer?.text,
    before: column || isTitle ? undefined : stableWordsAfter(whole ? value : unit, area),
    thing,
    column: column !== undefined,
    inline,
    extent: unit.extent,
    repeated: !onPage,
  };
  const anchored = table && (column || label) && anchoredPath(element, table, area);
  const { css, path } = addressesOf(element, unit, anchored && column ? undefined : clues, area);
  const rule: FieldRule = {
    label: label === undefined ? undefined : [label],
    heading: heading === field.heading ? undefined : heading,
    schemaOrg,
    css,
    path: [...(anchored ? [anchored] : []), ...path],
    clues,
  };
  const lookup = lookupOf(taughtBy(rule, field), area.from, area.context);
  clues.only = whole !== undefined && distinctTexts(unitsOfShape(lookup), lookup) === 1;
  if (whole) return [rule];
  const within = { start: Math.max(0, value.start - unit.start), end: value.end - unit.start };
  const cut = partPatterns(pageText.textOf(unit), within, area).map((part) => ({ ...rule, clues: { ...clues, part } }));
  // A value type may find its own value in the text, with no pattern.
  return field.is === 'Text' && !field.match && !field.values ? cut : [rule, ...cut];
}

/** Where the other clues mislead, or there are none, a value is known by its position alone. */
export function lastResortAt(value: Range, area: ExampleArea): FieldRule[] {
  const pageText = pageTextOf(area.context);
  const element = pageText.nodeOf(value);
  const range = pageText.rangeOf(element) ?? value;
  const within = { start: value.start - range.start, end: value.end - range.start };
  const parts = covers(value, range) ? [undefined] : partPatterns(pageText.textOf(range), within, area).slice(0, 1);
  const path = [positionPath(element, area) || 'TEXT'];
  return parts.map((part) => ({
    label: [],
    heading: false,
    css: [],
    path,
    clues: { part, repeated: isTag(area.from) },
  }));
}

/** The unit to cut a value from: its line, since other pages may mark up other words of it. */
function looseUnit(value: Range, { context }: ExampleArea): ValueRange {
  const pageText = pageTextOf(context);
  const units = unitsAround(value, pageText);
  const line = units.find((unit) => unit.extent === 'line');
  const element = units.find((unit) => unit.extent === 'element');
  if (element && (!line || covers(line, element))) return element;
  return line ?? { ...(pageText.rangeOf(pageText.nodeOf(value)) ?? value), extent: 'element' };
}

/** The sturdiest selector with the fewest matches, and a path by position where that does not single the value out. */
function addressesOf(
  element: Element,
  unit: ValueRange,
  clues: Clues | undefined,
  area: ExampleArea,
): Pick<FieldRule, 'css' | 'path'> {
  const pageText = pageTextOf(area.context);
  const costOf = ({ matches, fragility }: { matches: Element[]; fragility: number }) =>
    fragility + (matches.length === 1 ? 0 : 1 + Math.log(matches.length) * 0.7 + (matches[0] === element ? 0 : 0.3));
  const [best] = selectorsFor(element, area)
    .filter(({ matches }) => matches.includes(element))
    .sort((a, b) => costOf(a) - costOf(b));
  const units = unitsIn(element, { clues: clues ?? {}, pageText });
  const isOnly = best?.matches.length === 1 && units.length === 1;
  const narrows = best && clues && !clues.repeated && best.matches.length <= MOST_MATCHES && /[.#[]|h\d/.test(best.css);
  const css = best && (isOnly || narrows) ? [best.css] : [];
  if (!clues || isOnly) return { css, path: [] };
  const line =
    unit.extent === 'line' && units.length > 1 ? `LINE[${units.findIndex((other) => overlap(other, unit))}]` : '';
  const path = [positionPath(element, area), line].filter(Boolean).join('/');
  return { css, path: [path || 'TEXT'] };
}

/** Whether an embedded text is the value that is printed at a place. */
function isSame(text: string | undefined, value: Range, field: ValueField, { context }: ExampleArea): boolean {
  const pageText = pageTextOf(context);
  const [given, printed] = [
    readData(field, text ?? null, context),
    readRange(value, { field, pageText, context })?.value,
  ];
  if (given === null || printed === undefined) return false;
  return typeof given === 'string' && typeof printed === 'string'
    ? keyOf(given) === keyOf(printed)
    : valueTypeOf(field, context).equal(given, printed);
}
