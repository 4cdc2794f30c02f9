import type { ValueField } from '../definition/model.js';
import { findCaptions } from '../locate/clues/captions.js';
import { type Unit, unitsAt } from '../locate/clues/extent.js';
import { covers, type Range, type Sheet, sheetOf } from '../locate/text/sheet.js';
import { leadOf } from './describe.js';
import type { Setting } from './rule.js';

/** How much each trait speaks for one of the places where a value is printed being its own. */
const TRAITS = {
  /** It is all of its element or line, and not a mention in a sentence. */
  whole: 3,
  /** Its punctuation and case are as they were given. */
  verbatim: 1,
  labelled: 2,
  /** The label is one that the field has already. */
  expected: 3,
  topHeading: 3,
  heading: 1,
  main: 1,
  /** The record's other values are within `NEAR` characters. */
  near: 1.5,
  link: -0.5,
  folded: -1,
  control: -2,
  struck: -3,
  /** For being at the very end of the page. */
  late: -1,
};
const NEAR = 600;

/** Orders the places where a value is printed: first the one most likely to hold it on the site's other pages. */
export function rankPlaces(places: Range[], text: string, field: ValueField, setting: Setting): Range[] {
  const sheet = sheetOf(setting.context);
  const scoreOf = (place: Range) => {
    const { run, box } = sheet.pieceAt(sheet.inkFrom(place.start));
    const lead = leadOf(place, field, setting);
    const gaps = setting.taken
      .filter((other) => !places.includes(other))
      .map((other) => Math.abs(other.start - place.start));
    const traits: Record<keyof typeof TRAITS, number | boolean | undefined> = {
      whole: wholeUnit(place, lead?.isLabel ? lead.range : undefined, sheet) !== undefined,
      verbatim: sheet.textOf(place) === text,
      labelled: lead?.isLabel,
      expected: lead && field.labels.some((label) => findCaptions(label, lead.range, setting.context).length > 0),
      topHeading: box.level === 1,
      heading: box.level > 1 || (box.level === 0 && run.size >= 20),
      main: box.region === 'main',
      near: Math.max(0, 1 - Math.min(...gaps) / NEAR),
      link: run.link !== undefined && field.is !== 'Url',
      folded: box.folded,
      control: box.role === 'control' || box.role === 'image',
      struck: run.struck,
      late: place.start / sheet.text.length,
    };
    return Object.entries(TRAITS).reduce(
      (sum, [trait, weight]) => sum + weight * Number(traits[trait as keyof typeof TRAITS] ?? 0),
      0,
    );
  };
  return places
    .map((place) => ({ place, score: scoreOf(place) }))
    .sort((a, b) => b.score - a.score)
    .map(({ place }) => place);
}

/** The units around a value, smallest first. */
export function unitsAround(value: Range, sheet: Sheet): Unit[] {
  const ink = { start: sheet.inkFrom(value.start), end: sheet.inkUpTo(value.end) };
  const inner = ink.start < ink.end ? ink : value;
  return unitsAt(inner.start, sheet).filter((unit) => covers(unit, inner));
}

/** The unit that holds a value and nothing else, its label aside: an element if there is one, else a line or a text. */
export function wholeUnit(value: Range, label: Range | undefined, sheet: Sheet): Unit | undefined {
  const starts = [sheet.inkFrom(value.start), label?.start];
  const fitting = unitsAround(value, sheet).filter(
    (unit) => starts.includes(sheet.inkFrom(unit.start)) && sheet.inkUpTo(unit.end) <= value.end,
  );
  const whole = fitting.some((unit) => covers(unit, value)) ? fitting.filter((unit) => covers(unit, value)) : fitting;
  return ['element', 'line', 'text'].map((extent) => whole.find((unit) => unit.extent === extent)).find(Boolean);
}
