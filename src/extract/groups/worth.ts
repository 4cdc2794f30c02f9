import type { Field, RecordField, ValueField } from '../../definition/model.js';
import { type Context, isOnPage, oncePer, takesAnyText } from '../context.js';
import { readSpan } from '../read-value.js';
import { textOf, wholeBox } from '../span.js';
import { worth as weights } from '../weights/groups.js';
import { bareMarks } from './bare.js';
import { extremeOf } from './extremes.js';
import { leadMarks, namedMarks } from './marks.js';
import { isFirstOfKind, isHeader, isLed } from './offers.js';
import { byPlace, type Mark, type Placed, placeOf, type Scope, scaled, toMarks, within } from './scope.js';
import { isTitle, titleMarks } from './titles.js';

/** One thing that a record looks for, with everywhere that the page seems to have it. */
export interface Want {
  field: ValueField;
  named: Mark[];
  bare: Mark[];
  /** Where it starts: at its label, or at its value where it has no label of its own. */
  openings: Placed[];
  /** How many one record holds: two where twin records, such as sender and recipient, each have one. */
  room: number;
  bareRoom: number;
  /** It belongs to a list inside the record. */
  inner: boolean;
}

export interface Worth {
  /** About the number of values that one record would get from a scope. More than one record's worth counts for less. */
  total: number;
  /** The part of that which has labels. */
  named: number;
  /** How many wants are met under a label. */
  labels: number;
  /** It labels one field many more times than a record would. */
  isCrowded: boolean;
  /** The wants that are met. */
  met: Want[];
}

/** What a record of these fields looks for on the page. */
export const wantsOf = oncePer((fields: Field[], context): Want[] => {
  const wants = new Map<string, Want>();
  function add(fields: Field[], inner: boolean, record?: RecordField): void {
    const onPage = fields.filter(isOnPage);
    const values = onPage.filter((field) => field.kind === 'value');
    for (const field of onPage) {
      if (field.kind === 'record') add(field.fields, inner || field.list, field);
      else {
        const led =
          record && !record.list && isLed(field, { fields: values }, context) ? leadMarks(record, field, context) : [];
        const key = [field.name, field.is, inner, ...field.labels].join('\n');
        const want = wants.get(key) ?? emptyWant(field, values, inner, context);
        wants.set(key, want);
        want.named = [...want.named, ...led].sort(byPlace);
        want.room += 1;
        want.bareRoom += extremeOf(field, values) ? 2 : 1;
      }
    }
  }
  add(fields, false);
  return [...wants.values()]
    .filter(({ named, bare }) => named.length + bare.length > 0)
    .map((want) => ({ ...want, openings: openingsOf(want, context) }));
});

/** How much of one record a scope seems to hold, by the marks alone. */
export function worthOf(scope: Scope, wants: Want[]): Worth {
  const worth: Worth = { total: 0, named: 0, labels: 0, isCrowded: false, met: [] };
  for (const want of wants) {
    const marks = within(want.named, scope);
    if (!want.inner && !takesAnyText(want.field) && marks.length >= want.room * weights.crowd) worth.isCrowded = true;
    const named = amountOf(marks, want.inner ? 0 : want.room);
    const amount = named > 0 ? named : amountOf(within(want.bare, scope), want.inner ? 0 : want.bareRoom);
    if (amount === 0) continue;
    worth.total += amount;
    worth.named += named;
    if (named > 0) worth.labels++;
    worth.met.push(want);
  }
  return worth;
}

function emptyWant(field: ValueField, siblings: ValueField[], inner: boolean, context: Context): Want {
  const named = namedMarks(field, context).filter(({ value, score }) => value !== null && score >= weights.leastMark);
  const bare = bareOf(field, siblings, context).filter(({ score }) => score >= weights.leastMark);
  return { field, named, bare, openings: [], room: 0, bareRoom: 0, inner };
}

function openingsOf({ named, bare, field }: Want, context: Context): Placed[] {
  const blanks = namedMarks(field, context).filter(
    ({ value, label }) =>
      value === null && label?.span && /^\s?:/.test(label.span.box.text.slice(label.span.end, label.span.end + 2)),
  );
  const marks = named.length > 1 ? [...named, ...blanks] : isTitle(field) ? [] : bare;
  const places = marks.map(({ label, place }) => {
    const own = label?.span ? placeOf(label.span) : place;
    return isHeader(named, context).has(own) ? place : Math.min(own, place);
  });
  return [...new Set(places)].map((place) => ({ place })).sort(byPlace);
}

function bareOf(field: ValueField, siblings: ValueField[], context: Context): Mark[] {
  if (isTitle(field))
    return titleMarks(field, context).map((mark) => scaled(mark, Math.min(1, weights.title / mark.score)));
  if (field.near) return everyValue(field, context);
  return isFirstOfKind(field, siblings) ? bareMarks(field, context) : [];
}

function everyValue(field: ValueField, context: Context): Mark[] {
  const firsts = context.page.boxes.flatMap((box) => readSpan(field, wholeBox(box), context).slice(0, 1));
  return toMarks(
    firsts.map(({ value, span }) => ({
      value,
      text: textOf(span),
      locator: 'near',
      score: weights.near,
      spans: [span],
    })),
  );
}

/** `room` is 0 where any number may stand. */
function amountOf(marks: Mark[], room: number): number {
  let best = 0;
  for (const { score } of marks) best = Math.max(best, score);
  if (best === 0 || room === 0) return best * weights.inner;
  let [count, last] = [0, -1];
  for (const { score, place } of marks) {
    if (score < best * weights.sameTier || place === last) continue;
    count++;
    last = place;
  }
  return best * (count <= room ? count : room * Math.sqrt(room / count));
}
