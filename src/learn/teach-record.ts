import type { AnyNode } from 'domhandler';
import type { ValueField } from '../definition/model.js';
import type { PageContext } from '../locate/context.js';
import { keyOf, pageTextOf, type Range } from '../locate/text/page-text.js';
import { SemoleError } from '../support/errors.js';
import { stableWordsBefore } from './describe.js';
import type { RecordExample } from './examples.js';
import { findShown, notOnPage, textOfShown } from './find.js';
import { findGroups, type Groups, type RowPlaces } from './groups.js';
import { tablePlaceOf } from './paths.js';
import { type ExampleArea, written } from './rule.js';
import { type FieldExample, fieldExampleOf, markOf, teachField } from './teach-field.js';
import type { LearnedFields } from './types.js';
import { unprintedRules } from './unprinted.js';

/** What is shown of one record, and where: a page, or the group of one item. */
export interface PlacedExample {
  example: RecordExample;
  context: PageContext;
  from: AnyNode;
}

/** What is shown of a list: some of its records. */
export interface ListExample extends Omit<PlacedExample, 'example'> {
  rows: RecordExample[];
}

/** What the learning of one template shares. */
export interface LearningState {
  secrets: string[];
  warnings: string[];
}

/** Learns the fields of a record from every example of it. `prefix` is its path, for messages. */
export function teachRecord(placedExamples: PlacedExample[], prefix: string, learning: LearningState): LearnedFields {
  const samples = placedExamples.map((placedExample) => samplesIn(placedExample, learning));
  const fields: LearnedFields = {};
  for (const [path, { field }] of new Map(placedExamples.flatMap(({ example }) => [...example.values]))) {
    const own = samples.flatMap((byPath) => byPath.get(path) ?? []);
    if (own.every(({ given }) => given.length === 0)) continue;
    const rule = teachField(prefix + path, field, own);
    const marks = own.map((sample) => (rule ? markOf(rule, field, sample) : 0));
    const missed = own.filter((_, at) => (marks[at] ?? 0) < 0.5);
    const texts = missed.map(({ given }) => (given[0] ? `"${given[0].text}"` : 'its absence')).join(', ');
    if (!rule || missed.length === own.length) {
      throw new SemoleError(
        'NOT_LEARNED',
        `Nothing on the page tells ${texts} of "${prefix + path}" from the texts around it.`,
      );
    }
    if (missed.length > 0)
      learning.warnings.push(`No one rule for "${prefix + path}" fits every example: it misses ${texts}.`);
    else if (marks.some((mark) => mark < 0.8))
      learning.warnings.push(`Some items of "${prefix + path}" are read with more text than was given, or not at all.`);
    fields[path] = written(rule);
  }
  for (const path of new Set(placedExamples.flatMap(({ example }) => [...example.lists.keys()]))) {
    const lists = placedExamples.map(({ example, ...where }) => ({
      ...where,
      rows: example.lists.get(path)?.rows ?? [],
    }));
    const list = teachList(lists, `${prefix}${path}.`, learning);
    if (Object.keys(list.fields).length > 0) fields[path] = { ...list.address, fields: list.fields };
  }
  return fields;
}

/** Learns where a list's records are, and their fields within each. */
export function teachList(
  lists: ListExample[],
  prefix: string,
  learning: LearningState,
): { address?: Groups['address']; fields: LearnedFields } {
  const shown = lists.filter(({ rows }) => rows.length > 0);
  const found = shown.map(({ rows, context, from }) => {
    const area = { context, from, secrets: learning.secrets, taken: [] };
    return findGroups(
      rows.map((row) => placesOf(row, prefix, area)),
      area,
    );
  });
  const [first] = found;
  if (!first || found.includes(undefined)) return { fields: labelsAlone(shown, prefix, learning) };
  const placedExamples = shown.flatMap(({ rows, context }, at) =>
    rows.map((example, row) => ({ example, context, from: found[at]?.shown[row] as AnyNode })),
  );
  const selectors = found.map((groups) => groups?.address.css);
  const address = selectors.includes(undefined) ? first.address : { css: [...new Set(selectors)].join(', ') };
  return { address, fields: teachRecord(placedExamples, prefix, learning) };
}

/** Each field's sample. Its places are ranked twice, since a record's values stand near each other. */
function samplesIn({ example, context, from }: PlacedExample, { secrets }: LearningState): Map<string, FieldExample> {
  const rank = (taken: (path: string) => Range[]) =>
    new Map(
      [...example.values].map(([path, { field, shown }]) => [
        path,
        fieldExampleOf(shown, field, { context, from, secrets, taken: taken(path) }),
      ]),
    );
  const first = [...rank(() => [])];
  return rank((path) =>
    first.flatMap(([other, { given }]) => (other === path ? [] : given.flatMap(({ places }) => places.slice(0, 1)))),
  );
}

function placesOf(row: RecordExample, prefix: string, area: ExampleArea): RowPlaces {
  const own = [...row.values].flatMap(([path, { field, shown }]) =>
    shown.flatMap((one) => {
      const places = findShown(one, field, area.context);
      if (places.length > 0) return [places];
      const text = textOfShown(one, field, area.context);
      if (unprintedRules(text, field, area).length === 0) throw notOnPage(prefix + path, text, area.context);
      return [];
    }),
  );
  const inner = [...row.lists].flatMap(([path, { rows }]) =>
    rows.flatMap((one) => placesOf(one, `${prefix}${path}.`, area)),
  );
  return [...own, ...inner];
}

/** Where no element holds a record, as in a table with a column for each, its fields are left to their labels. */
function labelsAlone(lists: ListExample[], prefix: string, learning: LearningState): LearnedFields {
  const fields: LearnedFields = {};
  for (const { rows, context, from } of lists) {
    for (const [path, { field, shown }] of rows.flatMap((row) => [...row.values])) {
      const area = { context, from, secrets: learning.secrets, taken: [] };
      const [place] = fieldExampleOf(shown, field, area).given[0]?.places ?? [];
      const label = place && labelAt(place, field, area);
      if (label) fields[path] ??= { label };
    }
  }
  if (lists.length > 0) {
    learning.warnings.push(
      `No element holds one record of "${prefix.slice(0, -1) || 'the list'}", so only its labels were learned.`,
    );
  }
  return fields;
}

function labelAt(place: Range, field: ValueField, area: ExampleArea): string | undefined {
  const lead = stableWordsBefore(place, field, area);
  return lead?.isLabel ? lead.text : tablePlaceOf(pageTextOf(area.context).nodeOf(place), area)?.rowHeader;
}

/** The keys of all the values in an example. */
export function secretsOf({ values, lists }: RecordExample, context: PageContext): string[] {
  const own = [...values.values()].flatMap(({ shown, field }) =>
    shown.map((one) => keyOf(textOfShown(one, field, context))),
  );
  return [
    ...own.filter(Boolean),
    ...[...lists.values()].flatMap(({ rows }) => rows.flatMap((row) => secretsOf(row, context))),
  ];
}
