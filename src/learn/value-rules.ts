import { type Element, isTag } from 'domhandler';
import type { Clues, ValueField } from '../definition/model.js';
import { distinctTexts, unitsOfShape } from '../extract/for-learning.js';
import { lookupOf, readRange, type Unit, unitsIn } from '../locate/clues/extent.js';
import { wordsOfName } from '../locate/clues/names.js';
import { shapeOf } from '../locate/clues/shape.js';
import { valueTypeOf } from '../locate/context.js';
import { readData } from '../locate/text/read-value.js';
import { covers, keyOf, overlap, type Range, sheetOf } from '../locate/text/sheet.js';
import { embeddedAs, isSubject, leadOf, namesOf, sequelOf } from './describe.js';
import { partPatterns } from './part.js';
import { anchoredPath, positionPath, tablePlaceOf } from './paths.js';
import { unitsAround, wholeUnit } from './places.js';
import { type Rule, type Setting, taughtBy } from './rule.js';
import { selectorsFor } from './selectors.js';

/** A selector with more matches than this says nothing of any one. */
const MOST_MATCHES = 30;

/** Rules that would find the value at one place again. They differ only in how they cut it out of a longer text. */
export function rulesAt(value: Range, field: ValueField, setting: Setting): Rule[] {
  const sheet = sheetOf(setting.context);
  const lead = leadOf(value, field, setting);
  const opens =
    lead &&
    (lead.isLabel ||
      (sheet.pieceAt(lead.range.start) === sheet.pieceAt(value.start) &&
        lead.text.split(' ').length <= 3 &&
        !/[,(|]/.test(sheet.text.slice(lead.range.end, value.start))));
  const whole = wholeUnit(value, opens ? lead.range : undefined, sheet);
  const unit = whole ?? looseUnit(value, setting);
  const element = sheet.nodeOf(unit);
  const inline = whole !== undefined && lead !== undefined && unit.start <= lead.range.start;
  const table = tablePlaceOf(element, setting);
  const column =
    table?.column && sheet.rangeOf(table.cell)?.start === unit.start && !inline ? table.column.header : undefined;
  const outer = whole ? lead : leadOf(unit, field, setting);

  const onPage = !isTag(setting.from);
  const heading = onPage ? isSubject(value, setting) : field.heading;
  // What stands around a page's heading is its byline or its trail of links, which change with it.
  const isTitle =
    onPage &&
    heading &&
    (sheet.pieceAt(value.start).box.level > 0 ||
      !/[:：]/.test(sheet.text.slice(outer?.range.end ?? value.start, value.start)));
  const label = column ?? ((outer?.isLabel && !isTitle) || inline ? outer?.text : undefined);
  const { schemaOrg, thing } = onPage
    ? embeddedAs(({ texts }) => isSame(texts[0], value, field, setting), setting)
    : { schemaOrg: undefined, thing: undefined };
  const clues: Clues = {
    shape: shapeOf(readRange(value, { field, sheet, context: setting.context })?.text ?? sheet.textOf(value)),
    named: namesOf(element, setting, 1, wordsOfName(label ?? '')),
    titled:
      onPage &&
      !heading &&
      value.end - value.start > 4 &&
      keyOf(setting.context.page.title).includes(keyOf(sheet.textOf(value))),
    after: label || isTitle ? undefined : outer?.text,
    before: column || isTitle ? undefined : sequelOf(whole ? value : unit, setting),
    thing,
    column: column !== undefined,
    inline,
    extent: unit.extent,
    repeated: !onPage,
  };
  const anchored = table && (column || label) && anchoredPath(element, table, setting);
  const { css, path } = addressesOf(element, unit, anchored && column ? undefined : clues, setting);
  const rule: Rule = {
    label: label === undefined ? undefined : [label],
    heading: heading === field.heading ? undefined : heading,
    schemaOrg,
    css,
    path: [...(anchored ? [anchored] : []), ...path],
    clues,
  };
  const lookup = lookupOf(taughtBy(rule, field), setting.from, setting.context);
  clues.only = whole !== undefined && distinctTexts(unitsOfShape(lookup), lookup) === 1;
  if (whole) return [rule];
  const within = { start: Math.max(0, value.start - unit.start), end: value.end - unit.start };
  const cut = partPatterns(sheet.textOf(unit), within, setting).map((part) => ({ ...rule, clues: { ...clues, part } }));
  // A value type may find its own value in the text, with no pattern.
  return field.is === 'Text' && !field.match && !field.values ? cut : [rule, ...cut];
}

/** Where the other clues mislead, or there are none, a value is known by its position alone. */
export function lastResortAt(value: Range, setting: Setting): Rule[] {
  const sheet = sheetOf(setting.context);
  const element = sheet.nodeOf(value);
  const range = sheet.rangeOf(element) ?? value;
  const within = { start: value.start - range.start, end: value.end - range.start };
  const parts = covers(value, range) ? [undefined] : partPatterns(sheet.textOf(range), within, setting).slice(0, 1);
  const path = [positionPath(element, setting) || 'TEXT'];
  return parts.map((part) => ({
    label: [],
    heading: false,
    css: [],
    path,
    clues: { part, repeated: isTag(setting.from) },
  }));
}

/** The unit to cut a value from: its line, since other pages may mark up other words of it. */
function looseUnit(value: Range, { context }: Setting): Unit {
  const sheet = sheetOf(context);
  const units = unitsAround(value, sheet);
  const line = units.find((unit) => unit.extent === 'line');
  const element = units.find((unit) => unit.extent === 'element');
  if (element && (!line || covers(line, element))) return element;
  return line ?? { ...(sheet.rangeOf(sheet.nodeOf(value)) ?? value), extent: 'element' };
}

/** The sturdiest selector with the fewest matches, and a path by position where that does not single the value out. */
function addressesOf(
  element: Element,
  unit: Unit,
  clues: Clues | undefined,
  setting: Setting,
): Pick<Rule, 'css' | 'path'> {
  const sheet = sheetOf(setting.context);
  const costOf = ({ matches, frailty }: { matches: Element[]; frailty: number }) =>
    frailty + (matches.length === 1 ? 0 : 1 + Math.log(matches.length) * 0.7 + (matches[0] === element ? 0 : 0.3));
  const [best] = selectorsFor(element, setting)
    .filter(({ matches }) => matches.includes(element))
    .sort((a, b) => costOf(a) - costOf(b));
  const units = unitsIn(element, { clues: clues ?? {}, sheet });
  const isOnly = best?.matches.length === 1 && units.length === 1;
  const narrows = best && clues && !clues.repeated && best.matches.length <= MOST_MATCHES && /[.#[]|h\d/.test(best.css);
  const css = best && (isOnly || narrows) ? [best.css] : [];
  if (!clues || isOnly) return { css, path: [] };
  const line =
    unit.extent === 'line' && units.length > 1 ? `LINE[${units.findIndex((other) => overlap(other, unit))}]` : '';
  const path = [positionPath(element, setting), line].filter(Boolean).join('/');
  return { css, path: [path || 'TEXT'] };
}

/** Whether an embedded text is the value that is printed at a place. */
function isSame(text: string | undefined, value: Range, field: ValueField, { context }: Setting): boolean {
  const sheet = sheetOf(context);
  const [given, printed] = [readData(field, text ?? null, context), readRange(value, { field, sheet, context })?.value];
  if (given === null || printed === undefined) return false;
  return typeof given === 'string' && typeof printed === 'string'
    ? keyOf(given) === keyOf(printed)
    : valueTypeOf(field, context).equal(given, printed);
}
