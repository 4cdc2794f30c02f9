import type { Field, SemanticType, ValueField } from '../definition/model.js';
import { type DataRecord, isRecord, type Json } from '../definition/record.js';
import { createContext, type ReadingOptions, readPage, toReading } from '../extract/for-learning.js';
import { isOnPage, type PageContext, valueTypeOf } from '../locate/context.js';
import { keyOf, pageTextOf, type Range } from '../locate/text/page-text.js';
import type { Page } from '../page/page.js';
import { SemoleError } from '../support/errors.js';
import { emptyExample, type RecordExample, type ShownValue } from './examples.js';
import { findShown } from './find.js';
import { type LearningState, secretsOf, teachList, teachRecord } from './teach-record.js';
import type { LearnedFields, LearnedTemplate } from './types.js';

/** A page of a source that no longer reads well, and the records that other sources say it holds. */
export interface BrokenPage {
  page: Page;
  options: ReadingOptions;
  agreed: DataRecord[];
  /** The fields that the source misses or gets wrong here, by dotted paths without indexes. */
  broken: string[];
}

export type Relearned = Omit<LearnedTemplate, 'type'>;

/** So many of a list's agreed records are taught. */
const ROWS_TAUGHT = 3;
/** A value with so many letters and digits is not on a page by chance. */
const TELLING = 8;

/** Learns where the agreed values of the broken fields now stand. A field whose value is on no page is left out. */
export function relearn(type: SemanticType, pages: BrokenPage[]): Relearned {
  const cases = pages.map(({ page, options, agreed, broken }) => {
    const context = createContext(page, type, options);
    const taken = options.list ? [] : placesOfSoundFields(broken, context);
    return { context, from: page.document, agreed, taken };
  });
  const broken = new Set(pages.flatMap((page) => page.broken));
  if (pages[0]?.options.list) {
    const lists = cases.map((one) => ({ ...one, rows: rowsOf(type.fields, one.agreed, one.context, []) }));
    const learning = learningStateOf(
      lists.flatMap(({ rows, context }) => rows.map((example) => ({ example, context }))),
    );
    const { address, fields = {} } = attempt(() => teachList(lists, '', learning)) ?? {};
    return { ...(address && { items: address }), fields };
  }
  const whole = cases.map((one) => ({
    ...one,
    example: exampleOf(type.fields, one.agreed[0], one.context, one.taken),
  }));
  const learning = learningStateOf(whole);
  const fields: LearnedFields = {};
  for (const path of new Set(whole.flatMap(({ example }) => [...example.values.keys(), ...example.lists.keys()]))) {
    if (![...broken].some((other) => `${other}.`.startsWith(`${path}.`))) continue;
    const placedExamples = whole.map((one) => ({ ...one, example: only(path, one.example) }));
    const rule = attempt(() => teachRecord(placedExamples, '', learning))?.[path];
    if (rule && isCredible(rule, placedExamples)) fields[path] = rule;
  }
  return { fields };
}

const learningStateOf = (shown: { example: RecordExample; context: PageContext }[]): LearningState => ({
  secrets: shown.flatMap(({ example, context }) => secretsOf(example, context)),
  warnings: [],
});

function attempt<T>(teach: () => T): T | undefined {
  try {
    return teach();
  } catch (error) {
    if (error instanceof SemoleError) return undefined;
    throw error;
  }
}

/** A value that stands where another field is rightly read is that field's, however equal they are. */
function placesOfSoundFields(broken: string[], context: PageContext): Taken[] {
  const { spans = {} } = toReading(context.type.fields, readPage(context), context, true);
  return Object.entries(spans).flatMap(([indexed, { value }]) => {
    const path = indexed.replace(/\.\d+(?=\.|$)/g, '');
    const ranges = broken.includes(path) ? [] : value.flatMap((span) => pageTextOf(context).rangeOfSpans([span]) ?? []);
    return ranges.map((range) => ({ ...range, path }));
  });
}

/** The place of a field's value, by the field's path from the record that is being taught. */
interface Taken extends Range {
  path: string;
}

/** What a page prints of a record. */
function exampleOf(
  fields: Field[],
  record: Json | undefined,
  context: PageContext,
  taken: Taken[],
  example = emptyExample(),
  prefix = '',
): RecordExample {
  for (const field of isRecord(record) ? fields.filter(isOnPage) : []) {
    const [path, value] = [prefix + field.name, (record as DataRecord)[field.name] ?? null];
    if (value === null) continue;
    if (field.kind === 'value') {
      const shown = [value].flat().map((item) =>
        shownOf(
          item,
          field,
          context,
          taken.filter((place) => place.path !== path),
        ),
      );
      const printed = shown.filter((one) => findShown(one, field, context).length > 0);
      if (printed.length * 2 > shown.length) example.values.set(path, { field, shown: printed });
    } else if (field.list) {
      const inner = taken.map((place) => ({
        ...place,
        path: place.path.startsWith(`${path}.`) ? place.path.slice(path.length + 1) : '',
      }));
      const rows = rowsOf(field.fields, [value].flat(), context, inner);
      if (rows.length > 0) example.lists.set(path, { field, rows });
    } else {
      exampleOf(field.fields, value, context, taken, example, `${path}.`);
    }
  }
  return example;
}

const shownOf = (value: Json, field: ValueField, context: PageContext, except: Range[]): ShownValue => ({
  equals: value,
  text: valueTypeOf(field, context).print(value),
  except,
});

/** The agreed records of which a page prints the most. */
function rowsOf(fields: Field[], records: Json[], context: PageContext, taken: Taken[]): RecordExample[] {
  const rows = records.slice(0, 20).map((record) => exampleOf(fields, record, context, taken));
  const most = Math.max(1, ...rows.map(({ values }) => values.size));
  return rows.filter(({ values }) => values.size === most).slice(0, ROWS_TAUGHT);
}

function only(path: string, { values, lists }: RecordExample): RecordExample {
  const kept = <T>(all: Map<string, T>) => new Map([...all].filter(([other]) => other === path));
  return { values: kept(values), lists: kept(lists) };
}

/** A short value is on many a page by chance: it must have a label, or stand in one place while it changes. */
function isCredible(
  rule: LearnedFields[string],
  placedExamples: { example: RecordExample; context: PageContext }[],
): boolean {
  const keys = new Set(
    placedExamples.map(({ example, context }) => keyOf(secretsOf(example, context).join())).filter(Boolean),
  );
  const isNamed = typeof rule.label === 'string' || rule.heading === true || rule.schemaOrg !== undefined;
  return isNamed || keys.size > 1 || [...keys].some((key) => key.length >= TELLING);
}
