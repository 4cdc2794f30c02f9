// Pages that list many records teach themselves by way of a few of the rows that the reader finds on them.
import type { Field, SemanticType } from '../../definition/model.js';
import { extract, type PlacedReading, type ReadingOptions } from '../../extract/for-learning.js';
import { SemoleError } from '../../support/errors.js';
import type { ExampleValues, Pin } from '../examples.js';
import { type FieldRule, taughtBy } from '../rule.js';
import type { Learned, LearnedFields, LearnedTemplate, LearnOptions, TaughtPage } from '../types.js';

/** So many rows of so many pages are shown. */
const MOST_ROWS = 3;
const MOST_PAGES = 3;
/** The template must give this share of the values that the reader finds with none. */
const LEAST_KEPT = 0.9;

/** `teach` learns from pages and their values. */
export function teachLists(
  type: SemanticType,
  pages: TaughtPage[],
  options: LearnOptions,
  teach: (pages: TaughtPage[]) => Learned,
): Learned {
  const read = (as: SemanticType, items?: ReadingOptions['items']) =>
    pages.map(({ page, now }) => extract(page, as, { ...options, now, items, list: true, spans: true }));
  const alone = read(type);
  const shown = pages
    .map((page, at) => ({ ...page, readings: alone[at]?.readings ?? [] }))
    .filter(({ readings }) => readings.length > 1)
    .sort((a, b) => b.readings.length - a.readings.length)
    .slice(0, MOST_PAGES);
  if (shown.length === 0) {
    const reason = alone.find((one) => one.reason)?.reason ?? 'None has more than one record.';
    throw new SemoleError('NOT_LEARNED', `There is no list on these pages to learn from. ${reason}`);
  }
  const learned = teach(shown.map(({ page, now, readings }) => ({ page, now, values: fullest(readings) })));
  const taught = read(typeWith(learned.template, type), learned.template.items);
  const wanted = alone.map(({ readings }) => readings.flatMap(valuesOf));
  const kept = wanted.flatMap((values, at) => {
    const given = new Set(taught[at]?.readings.flatMap(valuesOf));
    return values.filter((value) => given.has(value));
  });
  if (kept.length >= wanted.flat().length * LEAST_KEPT) return learned;
  throw new SemoleError(
    'NOT_LEARNED',
    'No one template reads these lists as well as they are read without one. Use none, or give the values of a row.',
  );
}

const valuesOf = ({ data }: PlacedReading) =>
  Object.entries(data).flatMap((entry) => (entry[1] === null ? [] : JSON.stringify(entry)));

function fullest(readings: PlacedReading[]): ExampleValues[] {
  const rows = readings.map(pinsOf);
  const most = Math.max(1, ...rows.map((row) => Object.keys(row).length));
  return rows.filter((row) => Object.keys(row).length === most).slice(0, MOST_ROWS);
}

/** A row's values, each pointed at where it is printed. A list inside a row is left to the reader. */
function pinsOf({ data, spans = {} }: PlacedReading): ExampleValues {
  const pins: ExampleValues = {};
  for (const [path, { value }] of Object.entries(spans)) {
    const [first, last] = [value[0], value.at(-1)];
    if (!first || !last || /\.\d+\./.test(path)) continue;
    const each = value.map(({ box, start, end }): Pin => ({ box: box.index, start, end }));
    const whole = { box: first.box.index, start: first.start, end: last.end, endBox: last.box.index };
    pins[path] = Array.isArray(data[path]) ? each : whole;
  }
  return pins;
}

function typeWith({ fields }: LearnedTemplate, type: SemanticType): SemanticType {
  return { ...type, fields: laidOver(type.fields, fields, ''), fingerprint: type.fingerprint + JSON.stringify(fields) };
}

function laidOver(fields: Field[], learned: LearnedFields, prefix: string): Field[] {
  return fields.map((field) => {
    const path = prefix + field.name;
    if (field.kind === 'record') return { ...field, fields: laidOver(field.fields, learned, `${path}.`) };
    const keys = Object.hasOwn(learned, path) ? learned[path] : undefined;
    if (field.kind === 'ask' || !keys) return field;
    const lists = ['label', 'schemaOrg', 'css', 'path'].flatMap((key) =>
      key in keys ? [[key, [keys[key]].flat()]] : [],
    );
    return taughtBy({ css: [], path: [], clues: {}, ...keys, ...Object.fromEntries(lists) } as FieldRule, field);
  });
}
