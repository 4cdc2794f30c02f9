// A column is one fact of every thing on a page: how it is printed, how a type asks for it, and what is expected.
import { type Fact, factOf } from './kinds.js';
import { MAKERS, memberOf, type Value } from './makers.js';
import type { Skin } from './skin.js';
import { slugOf, some, times } from './words.js';

export interface Column {
  fact: Fact;
  caption: string;
  /** One for each thing. Null is printed as a placeholder, or left out. */
  values: (Value | null)[];
  blank: string;
  /** Its type or its place tells what it is. */
  evident: boolean;
  /** Where a layout leaves the choice, it has its caption. */
  labelled: boolean;
  /** Set once it was printed with nothing to say what it is. */
  nameless?: boolean;
}

const SELF_EVIDENT = 'date money time duration rating phone email address url enum tags length'.split(' ');

export function columnOf(skin: Skin, fact: Fact, count: number, siblings: Fact[] = []): Column {
  const { random } = skin;
  const [maker, habit] = [MAKERS[fact.maker], random.below(5040)];
  if (!maker) throw new Error(`There is no maker "${fact.maker}" for ${fact.name}.`);
  const form = <T>(forms: T[]) => forms[habit % forms.length] as T;
  const isOnly = SELF_EVIDENT.includes(fact.maker) && !siblings.some((one) => one !== fact && one.maker === fact.maker);
  const evident = fact.evident || isOnly || fact === siblings[0];
  return {
    fact,
    caption: random.pick([fact.captions[0] ?? '', ...fact.captions]),
    values: times(count, () => maker.make(skin, fact.args, form)),
    blank: random.pick(['', '', '—', '-', '–', 'N/A', 'n/a']),
    evident,
    labelled: fact.maker === 'flag' || random.chance(evident ? 0.3 : 0.75),
  };
}

/** A fact that is not among the kind's own, from a line as kinds.ts writes them. */
export const extraColumn = (skin: Skin, line: string, count = 1) => columnOf(skin, factOf(line), count);

/** The same column with its unit in the caption, as in "Length (km)", if it has one. */
export function moveUnit(column: Column): void {
  const unit = column.values.find((value) => value?.unit)?.unit;
  if (!unit || column.caption.includes(unit)) return;
  column.caption += ` (${unit})`;
  column.values = column.values.map((value) => value && { ...value, html: value.bare ?? value.html });
}

export const cellOf = ({ values, blank }: Column, at = 0) => values[at]?.html ?? blank;
export const roleOf = (skin: Skin, { fact }: Column) => (skin.namesFields ? slugOf(fact.captions[0] ?? '') : 'value');

/** A picture, with the thing's name where its `alt` asks for it. */
export const pictured = (image: Column | undefined, title: Column, at = 0) =>
  image?.values[at]?.html.replace('{name}', `${title.values[at]?.expected}`) ?? '';

/** "Label: value". */
export function captioned(skin: Skin, column: Column, at = 0): string {
  const label = skin.el(skin.labelTag, 'label', column.caption + (skin.labelTag ? skin.colon : ':'));
  return `${label} ${skin.el(skin.labelTag === 'span' ? 'span' : '', roleOf(skin, column), cellOf(column, at))}`;
}

/** The value with no caption, in an element of this tag or in none. */
export function nameless(skin: Skin, column: Column, at = 0, tag = ''): string {
  const value = column.values[at];
  if (!value) return '';
  column.nameless ||= !value.worded && !(tag && skin.namesFields && column.fact.maker !== 'flag');
  return skin.el(tag, roleOf(skin, column), value.worded ?? value.html);
}

/** The value with or without its caption, as is the column's habit. */
export function loose(skin: Skin, column: Column, at = 0, tag = ''): string {
  const value = column.values[at];
  if (!column.labelled || value?.worded) return nameless(skin, column, at, tag);
  return value || column.blank ? skin.el(tag, 'field', captioned(skin, column, at)) : '';
}

/** Makes about one in six of the asked columns empty, and gives those that are not to be printed at all. */
export function dropSome({ random }: Skin, asked: Column[]): Column[] {
  const empty = asked.filter(() => random.chance(0.19));
  for (const column of empty) column.values = column.values.map(() => null);
  return empty.filter(({ fact }) => ['flag', 'link', 'image', 'prose'].includes(fact.maker) || random.chance(0.7));
}

/** A field as a user would write it. */
export function fieldOf({ random }: Skin, { fact, caption }: Column): object {
  const { is, list } = MAKERS[fact.maker] ?? {};
  const members = Object.fromEntries(fact.args.map((words) => [memberOf(words), [words]]));
  const known = fact.captions.filter((one) => caption.startsWith(one) && random.chance(0.8));
  const label = random.shuffled([...new Set([...known, ...some(random, fact.captions, 1, 2)])]);
  return {
    ...(fact.maker === 'enum' ? { values: members } : { is }),
    ...(list && { list }),
    ...(random.chance(['link', 'image', 'prose'].includes(fact.maker) ? 0.15 : 0.6) && { label }),
  };
}

/** The expected values of the asked columns, by path, but for those that a careful reader could not be sure of. */
export function answersOf(asked: Column[], all: Column[], prefix = ''): [string, unknown[]][] {
  function isSure(column: Column): boolean {
    const rivals = all.filter((one) => one !== column && one.nameless && one.fact.maker === column.fact.maker);
    const hasRival = rivals.some((one) => !one.evident);
    if (column.values.every((value) => !value)) return !hasRival;
    return !column.nameless || (column.evident && (!hasRival || column.fact.maker === 'text'));
  }
  return asked.filter(isSure).map(({ fact, values }) => {
    const path = [fact.name, MAKERS[fact.maker]?.part].filter(Boolean).join('.');
    return [prefix + path, values.map((value) => value?.expected ?? null)];
  });
}
