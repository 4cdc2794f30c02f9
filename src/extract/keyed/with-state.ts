// What a page prints comes first. Its state adds what it leaves out.
import { isDeepStrictEqual } from 'node:util';
import { isAddressed, namingFieldOf, pointsAtPage } from '../../definition/fields.js';
import type { Field, RecordField, ValueField } from '../../definition/model.js';
import { isRecord } from '../../definition/record.js';
import { isOnPage, type PageContext, valueTypeOf } from '../../locate/context.js';
import type { TemplateAddress } from '../../locate/text/select.js';
import { fold } from '../../support/fold.js';
import { type Candidate, candidateOf } from '../candidates/candidate.js';
import type { Target } from '../candidates/target.js';
import { errorNotices } from '../features/page.js';
import type { Choice, Choices } from '../records/choose.js';
import { isEmptyList } from '../records/empty.js';
import { choiceOf, choicesIn } from '../records/reading.js';
import { listsInState } from './lists.js';
import { descriptiveFields } from './objects.js';
import { DOUBTFUL, hasValue } from './record.js';
import { isShell, subjectInState, wordOf } from './subject.js';

/** These find a value by its look alone, which on a page that does not show its subject is the site's own text. */
const GUESSES = new Set(['heading', 'card', 'section', 'near', 'distinct', 'prominent', 'suchAs', 'link', 'url']);
/** This share of the printed rows must be in a list, for it to be the same list. */
const MOSTLY = 0.8;
const MOST_COMPARED = 4;
const FEW_LINES = 10;

/** The state's value as one more candidate, for a field that the record needs and that nothing else gives. */
export function inState({ field, record, inItem }: Target, context: PageContext): Candidate[] {
  const isNeeded = field.required || context.type.needsAny.some(([only, other]) => only === field.name && !other);
  const subject = isNeeded && !record && !inItem && !isShell(context) ? subjectInState(context) : undefined;
  const choice = subject && choiceOf(subject, field.name);
  if (!choice?.candidate || choice.confidence <= DOUBTFUL) return [];
  return [
    candidateOf({
      ...choice.candidate,
      stated: { source: 'state', by: 'asked', rank: 0, depth: 1, order: 0, count: 1 },
    }),
  ];
}

/** A page's record with what its state adds, if it prints little or lacks the record. Undefined when that is nothing. */
export function withStateRecord(printed: Choices, isOfType: boolean, context: PageContext): Choices | undefined {
  const fields = context.type.fields.filter(isOnPage).filter((field) => !isTaught(field));
  const telling = descriptiveFields(context.type.fields);
  const isLacking = !isOfType || (telling.length > 0 && !telling.some(({ name }) => hasValue(printed.get(name))));
  const isWhole = fields.every(({ name }) => choicesIn(printed.get(name)).some(({ candidate }) => candidate?.labelled));
  const subject = (isLacking || (isShell(context) && !isWhole)) && subjectInState(context);
  if (!subject || errorNotices(context).length > 0) return undefined;
  const naming = namingFieldOf(context.type.fields);
  const name = naming && nameIn(subject, naming);
  const isShown = name ? context.page.boxes.some(({ text }) => fold(text).includes(name)) : !isLacking;
  const record = new Map(printed);
  for (const field of fields) {
    const [own, stated] = [printed.get(field.name), subject.get(field.name)];
    const isGuessed = choicesIn(own).every(
      ({ candidate }) => !candidate || (GUESSES.has(candidate.locator) && !isAddressed(field)),
    );
    // A title or a `<meta>` may name the site on all of its pages.
    const isSites =
      field === naming &&
      !isAddressed(field) &&
      !nameIn(printed, naming).includes(name ?? '') &&
      !choiceOf(printed, field.name)?.candidate?.spans[0];
    const isAmbiguous = isShown && isAmongOthers(choiceOf(printed, field.name), choiceOf(subject, field.name));
    const isFromState = choicesIn(own).some(({ candidate }) => candidate?.locator === 'state' && !candidate.stated);
    if (!isShown && (isGuessed || isSites)) record.set(field.name, stated ?? { reason: 'ABSENT' });
    else if (stated && !isAmbiguous && (!hasValue(own) || isSites || (isFromState && !isShown)))
      record.set(field.name, stated);
  }
  return record;
}

/** The page prints several values under the field's label, and the state's is none of them. */
function isAmongOthers(printed: Choice | undefined, stated: Choice | undefined): boolean {
  const rivals = printed?.reason === 'AMBIGUOUS' ? (printed.rivals ?? []).map(({ leader }) => leader) : [];
  return (
    rivals.some(({ labelled }) => labelled) &&
    !rivals.some(({ value }) => isDeepStrictEqual(value, stated?.candidate?.value))
  );
}

/** What to add to the reason why a page that prints next to nothing gave no record. */
export function aboutState({ page }: PageContext): string {
  const names = page.boxes.length <= FEW_LINES ? Object.keys(page.embedded.state()).slice(0, MOST_COMPARED) : [];
  return names.length > 0
    ? ` Its state (${names.join(', ')}) has none by the keys' names: teach it with "learn", or address it with "data".`
    : '';
}

const isTaught = (field: ValueField | RecordField): boolean =>
  field.slot !== undefined || (field.kind === 'value' && field.clues !== undefined);

const nameIn = (record: Choices, naming: ValueField): string =>
  fold(String(choiceOf(record, naming.name)?.candidate?.value ?? ''));

/**
 * A list's rows, with those that only the state has. The state's list stands in for a shell's, and goes on where the
 * page prints a range of it. Rows that are picked from all over it are a search's results, and stay as they are.
 */
export function withStateRows(
  printed: Choices[],
  fields: Field[],
  address: TemplateAddress,
  context: PageContext,
  list?: RecordField,
): Choices[] {
  const naming = namingFieldOf(fields);
  const names = naming ? printed.map((row) => nameIn(row, naming)) : [];
  // On a page with text of its own, a thing's inner list that is not printed is not there.
  const isSought = isShell(context) || !list || context.type.fields.length === 1;
  const isBare = isSought && (isShell(context) ? !printed.some((row) => isRow(row, fields)) : printed.length === 0);
  const last = naming && choiceOf(printed.at(-1) ?? new Map(), naming.name)?.candidate?.text;
  const holding = isBare ? '' : last && (wordOf(last) ?? last.slice(0, 4));
  if (holding === undefined || pointsAtPage(fields, address)) return printed;
  const state = context.page.embedded.state(holding);
  const least = isBare ? 1 : MOSTLY * printed.length;
  const lists = Object.keys(state).length > 0 ? listsInState(state, fields, 'state', context, { list, least }) : [];
  if (lists.length === 0) return printed;
  for (const read of naming && printed.length > 0 ? lists.slice(0, MOST_COMPARED) : []) {
    const joined = naming && joinedWith(printed, names, read(), naming, fields, context);
    if (joined) return joined;
  }
  return isBare && !isEmptyList(fields, context) && errorNotices(context).length === 0
    ? (lists[0]?.() ?? printed)
    : printed;
}

/** A menu's links have a name and an address too, and nothing else. */
function isRow(row: Choices, fields: Field[]): boolean {
  const telling = descriptiveFields(fields);
  const shown = choicesIn(telling.length > 0 ? telling.flatMap(({ name }) => (row.get(name) ?? []) as Choices[]) : row);
  return shown.some(({ candidate }) => candidate && (candidate.spans[0]?.box.region ?? 'main') === 'main');
}

function joinedWith(
  printed: Choices[],
  names: string[],
  rows: Choices[],
  naming: ValueField,
  fields: Field[],
  context: PageContext,
) {
  const free = new Map<string, number[]>();
  for (const [at, row] of [...rows.entries()].reverse())
    free.set(nameIn(row, naming), [...(free.get(nameIn(row, naming))?.slice(-printed.length) ?? []), at]);
  const places = names.map((name) => free.get(name)?.pop());
  const pairs = printed.flatMap((row, at) => (places[at] === undefined ? [] : { row, place: places[at] }));
  if (pairs.length < MOSTLY * printed.length) return undefined;
  for (const field of fields) if (field.kind === 'value') checkColumn(field, pairs, rows, context);
  const filled = (row: Choices, place: number | undefined): Choices =>
    new Map([...row, ...[...(rows[place ?? -1] ?? [])].filter(([name]) => !hasValue(row.get(name)))]);
  const own = printed.map((row, at) => filled(row, places[at]));
  const [first = 0, last = 0] = [pairs[0]?.place, pairs.at(-1)?.place];
  const isStretch = pairs.every(({ place }, at) => place === first + at) && (first === 0 || pairs.length > 2);
  return isStretch && pairs.length > 1 ? [...rows.slice(0, first), ...own, ...rows.slice(last + 1)] : own;
}

/** The printed rows show whether a key holds what its name promises. If not, it is in cents, or it is left out. */
function checkColumn(
  field: ValueField,
  pairs: { row: Choices; place: number }[],
  rows: Choices[],
  context: PageContext,
): void {
  const type = valueTypeOf(field, context);
  const both = pairs.flatMap(({ row, place }) => {
    const [shown, stated] = [row, rows[place] as Choices].map((one) => choiceOf(one, field.name)?.candidate?.value);
    return shown === undefined || stated === undefined || field.list ? [] : { shown, stated };
  });
  const mostly = (test: (pair: (typeof both)[number]) => boolean) => both.filter(test).length >= MOSTLY * both.length;
  const amountOf = (value: unknown) => (isRecord(value) ? Number(value.amount) : Number.NaN);
  if (both.length === 0) return;
  const scale = [1, 100].find((by) =>
    mostly(({ shown, stated }) => Math.abs(amountOf(shown) * by - amountOf(stated)) < 0.001),
  );
  const agrees =
    field.is === 'Money'
      ? scale !== undefined
      : field.is === 'Text' || mostly(({ shown, stated }) => type.equal(shown, stated));
  const currency = isRecord(both[0]?.shown) ? (both[0].shown.currency ?? null) : null;
  for (const row of rows) {
    const choice = choiceOf(row, field.name);
    if (!agrees) row.delete(field.name);
    else if (scale && choice?.candidate && isRecord(choice.candidate.value)) {
      const value = {
        amount: amountOf(choice.candidate.value) / scale,
        currency: choice.candidate.value.currency ?? currency,
      };
      row.set(field.name, {
        candidate: { ...choice.candidate, value },
        confidence: Math.max(choice.confidence, CHECKED),
      });
    }
  }
}

/** The confidence in an amount whose scale the printed rows have shown. */
const CHECKED = 0.9;
