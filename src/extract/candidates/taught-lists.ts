// The lists that a taught field's clues point at.
import { isTag } from 'domhandler';
import { type CaptionRange, findCaptions, isLabelOf } from '../../locate/clues/captions.js';
import { type ClueLookup, pastLabel, readRange, tidyRange, unitsIn, valueIn } from '../../locate/clues/extent.js';
import { keywordsOfName, nameMatch } from '../../locate/clues/names.js';
import { META, propertiesOf } from '../../locate/clues/properties.js';
import { spansOf } from '../../locate/text/node-spans.js';
import { hasAlphanumeric, type Range } from '../../locate/text/page-text.js';
import { readData } from '../../locate/text/read-value.js';
import { parsedPath, selectAll } from '../../locate/text/select.js';
import { evaluateOnTree } from '../../lpath/index.js';
import { type Candidate, candidateOf } from './candidate.js';
import { byLook, readings, type Section, sectionsUnder, slotsInSection } from './series.js';
import type { Clue } from './taught.js';

const MOST_LISTS = 20;
const MOST_SECTIONS = 4;

/** `untaught` are the lists that the field would be given with no clues, each with its chance. */
export function taughtLists(lookup: ClueLookup, untaught: [Candidate, number][]): Candidate[] {
  const found = new Map<string, Candidate>();
  function add(list: Candidate | undefined, clue: Clue, strength: number): void {
    if (!list) return;
    const key = `${list.spans[0]?.box.index} ${list.text}`;
    const candidate = found.get(key) ?? { ...list, locator: clue, clues: new Map() };
    candidate.series ??= list.series;
    candidate.clues?.set(clue, Math.max(candidate.clues.get(clue) ?? 0, strength));
    found.set(key, candidate);
  }
  const { field, clues, from, context } = lookup;
  for (const selector of field.css) {
    const units = selectAll(selector, from).flatMap((element) => unitsIn(element, lookup));
    // A separated list is all in one element, so several matches are several lists.
    const lists = clues.separator ? units.slice(0, MOST_LISTS).map((unit) => [unit]) : [units];
    for (const list of lists) add(listAt(list, lookup), 'css', 1 / lists.length);
  }
  for (const source of field.path) add(byPath(source, lookup), 'path', 1);
  for (const [list, strength] of embedded(lookup)) add(list, 'schemaOrg', strength);
  const captions = captionsOf(lookup);
  for (const caption of captions) add(besideCaption(caption, lookup), 'label', 1 / captions.length);
  for (const [list, chance] of untaught) add(list, 'layout', chance);
  if (clues.separator || clues.repeated) return [...found.values()];
  const stops = new Set<never>();
  const headed = captions
    .slice(0, MOST_SECTIONS)
    .flatMap(({ start }) => sectionsUnder(lookup.pageText.placedRunAt(start).box, stops, context));
  const series = [...headed, ...namedSections(lookup)].flatMap((section) => slotsInSection(section, context));
  for (const { slot, items } of [...series, ...(isCounted(lookup) ? byLook(field, false, context) : [])])
    for (const list of readings(field, slot, items, undefined, context)) add(list, 'layout', 0);
  return [...found.values()];
}

/** Whether the items opened with a number, as amounts, times and ranks do. */
export const isCounted = ({ clues }: ClueLookup): boolean => /^#+(?!\. )/.test([clues.shape ?? []].flat()[0] ?? '');

/** What the list was called, the most telling first: by its embedded property, by the names around it, and by its label. */
export function namesOfList({ field, clues }: ClueLookup): string[] {
  const property = clues.thing ? field.schemaOrg.flatMap((name) => keywordsOfName(name).slice(-1)) : [];
  return [
    ...new Set([
      ...property,
      ...keywordsOfName(clues.named ?? ''),
      ...field.labels.flatMap((label) => keywordsOfName(label).slice(0, 1)),
    ]),
  ];
}

/** The list's label, or failing that a caption with one of its names. Whole ones come first. */
export function captionsOf(lookup: ClueLookup): CaptionRange[] {
  const { field, clues, scope, context } = lookup;
  const own = [...field.labels, clues.after ?? ''].flatMap((label) => findCaptions(label, scope, context));
  const named = () =>
    namesOfList(lookup)
      .slice(0, 2)
      .flatMap((word) => [word, `${word}s`].flatMap((form) => findCaptions(form, scope, context)));
  return (own.length > 0 ? own : named()).sort((a, b) => Number(b.isWhole) - Number(a.isWhole)).slice(0, MOST_LISTS);
}

function namedSections(lookup: ClueLookup): Section[] {
  const words = namesOfList(lookup).slice(0, 2);
  const sections: Section[] = [];
  for (const { hints, start, end, node } of lookup.context.page.groups) {
    const last = sections.at(-1);
    if (start < (last?.end ?? 0) || !words.some((word) => hints.includes(word) && nameMatch(node, [word]) === 1))
      continue;
    if (last && start - last.end <= 2) last.end = end;
    else if (end - start < lookup.context.page.boxes.length / 2) sections.push({ start, end, lead: MOST_LISTS });
  }
  return sections.slice(0, MOST_SECTIONS);
}

function byPath(source: string, lookup: ClueLookup): Candidate | undefined {
  const path = parsedPath(source);
  const items = evaluateOnTree(path, lookup.from);
  if (items[0]?.attribute)
    return listOfTexts(
      items.map(({ text }) => text),
      lookup,
    );
  const units = items.flatMap(({ node, flowRange }): Range[] => {
    if (path.steps.at(-1)?.kind === 'tag' && isTag(node)) return unitsIn(node, lookup);
    return [lookup.pageText.rangeOfSpans(spansOf(flowRange, lookup.context)) ?? []].flat();
  });
  return listAt(units, lookup);
}

/** The property that was learned; on a page that has gained embedded data since, one that is named alike; or any of counted items. */
function embedded(lookup: ClueLookup): [Candidate | undefined, number][] {
  const { field, clues, context } = lookup;
  if (clues.repeated) return [];
  const words = [...namesOfList(lookup).slice(0, 1), ...field.labels.flatMap(keywordsOfName)];
  return propertiesOf(context).flatMap(({ thing, name, texts }): [Candidate | undefined, number][] => {
    const isList = thing !== META && texts.length > 1;
    const levels = [
      thing === clues.thing && field.schemaOrg.includes(name),
      isList && words.includes(keywordsOfName(name).at(-1) ?? ''),
      isList && isCounted(lookup) && !name.includes('.'),
    ];
    return levels.includes(true) ? [[listOfTexts(texts, lookup), 1 / (levels.indexOf(true) + 1)]] : [];
  });
}

/** The line beside a label: a separated list, or a list that has only one item today. */
function besideCaption(caption: CaptionRange, lookup: ClueLookup): Candidate | undefined {
  const { pageText, clues } = lookup;
  const start = pageText.alphanumericFrom(caption.end);
  if (start === pageText.text.length || !caption.isWhole) return undefined;
  const line = {
    start: Math.max(pastLabel(caption.end, pageText), pageText.lineAt(start).start),
    end: pageText.lineAt(start).end,
  };
  const isOne =
    pageText.placedRunsIn(line).filter((placed) => placed.end > start && hasAlphanumeric(pageText.textOf(placed)))
      .length === 1;
  return clues.separator || (isOne && isLabelOf(caption, start, pageText)) ? listAt([line], lookup) : undefined;
}

function listAt(units: Range[], lookup: ClueLookup): Candidate | undefined {
  const { pageText, clues } = lookup;
  const whole = units.flatMap(
    (unit) => (clues.part || clues.inline ? valueIn(unit, lookup) : tidyRange(unit, pageText)) ?? [],
  );
  const parts = clues.separator ? whole.flatMap((range) => separate(range, clues.separator as string, lookup)) : whole;
  const items = parts
    .filter((range) => hasAlphanumeric(pageText.textOf(range)))
    .flatMap((range) => readRange(range, lookup) ?? []);
  const [value, text] = [items.map((item) => item.value), items.map((item) => item.text).join(', ')];
  return (
    items[0] &&
    candidateOf({ value, text, spans: items.flatMap(({ range }) => pageText.spansOf(range)), locator: 'css' })
  );
}

function listOfTexts(texts: string[], { field, context }: ClueLookup): Candidate | undefined {
  const value = texts.map((text) => readData(field, text, context)).filter((item) => item !== null);
  return value.length > 0 ? candidateOf({ value, text: texts.join(', '), locator: 'schemaOrg' }) : undefined;
}

function separate(range: Range, separator: string, { pageText }: ClueLookup): Range[] {
  let start = range.start;
  return pageText
    .textOf(range)
    .split(separator)
    .flatMap((text) => {
      const item = tidyRange({ start, end: start + text.length }, pageText);
      start += text.length + separator.length;
      return item ?? [];
    });
}
