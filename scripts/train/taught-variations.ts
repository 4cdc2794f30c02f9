// Cases that are read by a learned template, made from those that are not.
import type { Case, Check } from './case.js';
import type { Lesson } from './lessons.js';
import type { Random } from './random.js';
import { typeOfCase } from './read.js';
import { changed, hasList, isStranger, nameless, withoutData, withoutOneValue } from './variations.js';

/** So many pages of one site are read by what its first teaches, and so many of one set by what another site's does. */
const PAGES_OF_A_SITE = 2;
const REDESIGNS_OF_A_SET = 24;
const LISTS_OF_A_SET = 40;

export function taughtVariations(cases: Lesson[], random: Random): Lesson[] {
  const untaught = cases.filter((one) => !one.teach && !one.change && !isStranger(one));
  const single = untaught.filter((one) => one.site && !hasList(one));
  const sameSite = groups(single, ({ set, site }) => `${set} ${site}`).flatMap(([first, ...others]) =>
    others.slice(0, PAGES_OF_A_SITE).flatMap((one) => taughtBy(first, one)),
  );
  // Another site's page of the same type stands for a redesign. Both are then kept out of the same fold's fitting.
  const redesigned = groups(single, ({ set, typeName }) => `${set} ${typeName}`).flatMap((alike) =>
    random
      .shuffled(alike)
      .slice(0, REDESIGNS_OF_A_SET)
      .flatMap((one) => taughtBy(random.pick(alike), one).map((taught) => ({ ...taught, weight: taught.weight / 2 }))),
  );
  const lists = groups(untaught.filter(hasList), ({ set }) => set).flatMap((alike) =>
    alike.slice(0, LISTS_OF_A_SET).flatMap(taughtByFirstRow),
  );
  const altered = [...cases.filter(({ teach }) => teach), ...sameSite].map((one) =>
    changed(one, random, (own) =>
      own.chance(0.5) ? withoutOneValue({ ...one, html: withoutData(one.html) }, own) : { html: nameless(one.html) },
    ),
  );
  return [...sameSite, ...redesigned, ...lists, ...altered];
}

function groups(cases: Lesson[], keyOf: (one: Lesson) => string): Lesson[][] {
  const all = new Map<string, Lesson[]>();
  for (const one of cases) all.set(keyOf(one), [...(all.get(keyOf(one)) ?? []), one]);
  return [...all.values()];
}

const exampleOf = ({ html, url, contentType }: Case, values: object) => ({ html, url, contentType, values });
const printedIn = ({ text, items }: Check = {}) => items ?? text?.[0];

/** A page read by what another teaches, under names that give no hint. */
function taughtBy(teacher: Lesson, one: Lesson): Lesson[] {
  const shared = typeOfCase(one).fields.flatMap(({ name, kind }, at) => {
    const [value, check] = [printedIn(teacher.expect[name]), one.expect[name]];
    return kind === 'value' && value && printedIn(check) ? { name: `field${at}`, value, check } : [];
  });
  if (teacher === one || shared.length === 0) return [];
  const each = <T>(part: (field: (typeof shared)[number]) => T) =>
    Object.fromEntries(shared.map((field) => [field.name, part(field)]));
  return [
    {
      ...one,
      id: `${one.id} taught by ${teacher.id}`,
      type: { type: 'Unnamed', fields: each(({ value }) => ({ is: 'Text', list: Array.isArray(value) })) },
      teach: exampleOf(
        teacher,
        each(({ value }) => value),
      ),
      expect: each(({ check }) => check),
      mayLack: true,
    },
  ];
}

/** A list read by what its own first row teaches, in the columns that are plain text. */
function taughtByFirstRow(one: Lesson): Lesson[] {
  const columns = Object.entries(one.expect)
    .map(
      ([path, { rows, equals }]) => rows?.values.map((row) => row.at(-1)) ?? (path.split('*').length === 2 && equals),
    )
    .filter((column): column is string[] => Array.isArray(column) && column.length > 2)
    .filter(([first]) => typeof first === 'string' && !/^(?:https?:|\d{4}-|\d\d:)|^[A-Z_]+$/.test(first));
  if (columns.length === 0) return [];
  const each = <T>(part: (column: string[]) => T, prefix = '') =>
    Object.fromEntries(columns.map((column, at) => [`${prefix}field${at}`, part(column)]));
  return [
    {
      ...one,
      id: `${one.id} taught by its first row`,
      list: false,
      type: { type: 'Unnamed', fields: { rows: { list: true, fields: each(() => 'Text') } } },
      teach: exampleOf(one, { rows: [each(([first]) => first)] }),
      expect: each((equals) => ({ equals }), 'rows.*.'),
      mayLack: true,
    },
  ];
}
