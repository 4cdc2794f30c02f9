import type { ValueField } from '../definition/model.js';
import { findCaptions } from '../locate/clues/captions.js';
import { unitsAt, type ValueRange } from '../locate/clues/extent.js';
import { covers, type PageText, pageTextOf, type Range } from '../locate/text/page-text.js';
import { stableWordsBefore } from './describe.js';
import type { ExampleArea } from './rule.js';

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
export function rankPlaces(places: Range[], text: string, field: ValueField, area: ExampleArea): Range[] {
  const pageText = pageTextOf(area.context);
  const scoreOf = (place: Range) => {
    const { run, box } = pageText.placedRunAt(pageText.alphanumericFrom(place.start));
    const lead = stableWordsBefore(place, field, area);
    const gaps = area.taken
      .filter((other) => !places.includes(other))
      .map((other) => Math.abs(other.start - place.start));
    const traits: Record<keyof typeof TRAITS, number | boolean | undefined> = {
      whole: wholeUnit(place, lead?.isLabel ? lead.range : undefined, pageText) !== undefined,
      verbatim: pageText.textOf(place) === text,
      labelled: lead?.isLabel,
      expected: lead && field.labels.some((label) => findCaptions(label, lead.range, area.context).length > 0),
      topHeading: box.level === 1,
      heading: box.level > 1 || (box.level === 0 && run.size >= 20),
      main: box.region === 'main',
      near: Math.max(0, 1 - Math.min(...gaps) / NEAR),
      link: run.link !== undefined && field.is !== 'Url',
      folded: box.folded,
      control: box.role === 'control' || box.role === 'image',
      struck: run.struck,
      late: place.start / pageText.text.length,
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
export function unitsAround(value: Range, pageText: PageText): ValueRange[] {
  const trimmed = { start: pageText.alphanumericFrom(value.start), end: pageText.alphanumericUpTo(value.end) };
  const inner = trimmed.start < trimmed.end ? trimmed : value;
  return unitsAt(inner.start, pageText).filter((unit) => covers(unit, inner));
}

/** The unit that holds a value and nothing else, its label aside: an element if there is one, else a line or a text. */
export function wholeUnit(value: Range, label: Range | undefined, pageText: PageText): ValueRange | undefined {
  const starts = [pageText.alphanumericFrom(value.start), label?.start];
  const fitting = unitsAround(value, pageText).filter(
    (unit) =>
      starts.includes(pageText.alphanumericFrom(unit.start)) && pageText.alphanumericUpTo(unit.end) <= value.end,
  );
  const whole = fitting.some((unit) => covers(unit, value)) ? fitting.filter((unit) => covers(unit, value)) : fitting;
  return ['element', 'line', 'text'].map((extent) => whole.find((unit) => unit.extent === extent)).find(Boolean);
}
