import type { Element } from 'domhandler';
import type { ValueField } from '../definition/model.js';
import { findCaptions, isLabelOf, wordsAfter, wordsBefore } from '../locate/clues/captions.js';
import { namesAround } from '../locate/clues/names.js';
import { type EmbeddedProperty, META, propertiesOf, subjectNames } from '../locate/clues/properties.js';
import { once } from '../locate/context.js';
import { covers, keyOf, overlap, pageTextOf, type Range } from '../locate/text/page-text.js';
import { type ExampleArea, type FieldRule, revealsValue } from './rule.js';

// What can be said of a place on a page, other than the value that stands there.

const LONGEST_WORDING = 40;

/** The words before a value that could be there on another page too, and whether they are its label. */
export function stableWordsBefore(
  value: Range,
  field: ValueField,
  area: ExampleArea,
): { range: Range; text: string; isLabel: boolean } | undefined {
  const pageText = pageTextOf(area.context);
  const range = wordsBefore(value.start, pageText);
  if (!range || !isWording(range, area)) return undefined;
  const text = pageText.textOf(range);
  const { run, box } = pageText.placedRunAt(range.start);
  const own = pageText.placedRunAt(value.start).run;
  const isExpected = field.labels.some((label) => findCaptions(label, range, area.context).length > 0);
  const standsOut = run.weight > own.weight && run.link === undefined && box.level !== 1 && text.split(' ').length <= 3;
  const isNamed = /\b(?:label|key|term|caption)\b/.test(
    `${run.hints} ${box.group.start + 1 === box.group.end ? box.group.hints : ''}`,
  );
  const isLabel = isLabelOf(range, value.start, pageText) || isExpected || isNamed || (standsOut && !/\d/.test(text));
  return isLabel || !/\d/.test(text) ? { range, text, isLabel } : undefined;
}

/** The words after a value that could be there on another page too. */
export function stableWordsAfter(value: Range, area: ExampleArea): string | undefined {
  const pageText = pageTextOf(area.context);
  const range = wordsAfter(value.end, pageText);
  if (!range || !isWording(range, area)) return undefined;
  const text = pageText.textOf(range);
  return /\d/.test(text) && !/^\s*:/.test(pageText.text.slice(range.end, range.end + 2)) ? undefined : text;
}

export function isWording(range: Range, area: ExampleArea): boolean {
  const pageText = pageTextOf(area.context);
  const text = pageText.textOf(range);
  const scope = pageText.rangeOf(area.from);
  if (!scope || !covers(scope, range) || area.taken.some((value) => overlap(value, range))) return false;
  return text.length <= LONGEST_WORDING && /\p{L}/u.test(text) && !revealsValue(text, area);
}

/** For each word, how many of the page's elements it names. */
const nameCounts = once((context) => {
  const counts = new Map<string, number>();
  for (const element of pageTextOf(context).elements()) {
    for (const [word, level] of namesAround(element)) if (level === 0) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return counts;
});

const MOST_NAMES = 3;

/** The words that name an element: near ones first, and those that name little else. `own` elements share them by right. */
export function elementNamesOf(
  element: Element,
  area: ExampleArea,
  own = 1,
  favoured: string[] = [],
): string | undefined {
  const counts = nameCounts(area.context);
  const cost = ([word, level]: [string, number]) =>
    favoured.includes(word) ? -1 : level * 0.8 + Math.log(1 + (counts.get(word) ?? 0) / own) * 0.5;
  const names = [...namesAround(element)]
    .filter(([word]) => !revealsValue(word, area))
    .sort((a, b) => cost(a) - cost(b));
  return (
    names
      .slice(0, MOST_NAMES)
      .map(([word]) => word)
      .join(' ') || undefined
  );
}

/** The `schemaOrg` keys for the properties that hold a value: one of a thing, and one `<meta>` value. */
export function embeddedAs(
  holds: (property: EmbeddedProperty) => boolean,
  area: ExampleArea,
): Pick<FieldRule, 'schemaOrg'> & { thing?: string } {
  const all = propertiesOf(area.context);
  const size = (thing: string) => all.filter((property) => property.thing === thing).length;
  // The page's own thing has the most to say, and a shallow property is about the thing itself.
  const cost = ({ thing, name }: EmbeddedProperty) =>
    name.split('.').length -
    Math.log(size(thing)) +
    (name === 'headline' ? 0.1 : /description|caption|keywords/.test(name) ? 3 : 0);
  const found = all.filter((property) => !revealsValue(property.name, area) && holds(property));
  const [own] = found.filter(({ thing }) => thing !== META).sort((a, b) => cost(a) - cost(b));
  const metas = found.filter(({ thing }) => thing === META);
  const meta = metas.find(({ name }) => name.startsWith('og:')) ?? metas[0];
  const schemaOrg = [own, meta].flatMap((property) => property?.name ?? []);
  return schemaOrg.length > 0 ? { schemaOrg, thing: own?.thing ?? META } : {};
}

/** Whether a value names what the page is about: it is the top heading, or a heading that makes up its title. */
export function isSubject(value: Range, { context }: ExampleArea): boolean {
  const pageText = pageTextOf(context);
  const key = keyOf(pageText.textOf(value));
  const { box } = pageText.placedRunAt(value.start);
  const title = keyOf(context.page.title);
  if (context.page.boxes.some((other) => other.level === 1 && keyOf(other.text) === key)) return true;
  if (subjectNames(context).some((name) => keyOf(name) === key)) return true;
  if (box.level === 1 && key.length * 2 > keyOf(box.text).length) return true;
  return (
    title.includes(key) &&
    key.length > 3 &&
    (box.level > 0 ? key.length * 4 > title.length : key.length * 2 > title.length)
  );
}
