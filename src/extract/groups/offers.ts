import type { RecordField, ValueField } from '../../definition/model.js';
import type { Candidate } from '../candidate.js';
import { type Context, oncePer, oncePerPair } from '../context.js';
import { candidatesOf } from '../locators/index.js';
import { readSpan } from '../read-value.js';
import { runAt, textOf } from '../span.js';
import { offering as weights } from '../weights.js';
import { bareMarks, isDistinct, kindOf } from './bare.js';
import { extremeOf, pickExtreme } from './extremes.js';
import { isFirm, leadMarks, namedMarks } from './marks.js';
import { coverOf, holds, type Mark, placeOf, type Scope, scaled, spansIn, toMarks, within } from './scope.js';
import { slotOf } from './slots.js';
import { isTitle, titleOf } from './titles.js';

/** A record that is being read: its value fields, and the field that it is the value of. */
export interface Owner {
  fields: ValueField[];
  record?: RecordField;
}

/** The candidates for a field of the record that the whole page is about. */
export function pageOffers(field: ValueField, { narrow }: Scope, context: Context): readonly Candidate[] {
  const all = candidatesOf(field, context);
  return narrow ? [...narrow(toMarks(all)), ...all.filter(isUnplaced)] : all;
}

/** The candidates for a field of a nested or repeated record: those under a name, or failing them, those under none. */
export function scopeOffers(field: ValueField, owner: Owner, scope: Scope, context: Context): Candidate[] {
  const narrowed = (marks: Mark[]) => scope.narrow?.(marks) ?? marks;
  const named = narrowed(ownMarks(namedMarks(field, context), scope, context));
  const embedded = scope.peers ? [] : candidatesOf(field, context).filter(isUnplaced);
  if (named.some(isFirm) || field.near || isUsuallyNamed(field, scope, context)) return [...named, ...embedded];
  const led = owner.record && isLed(field, owner, context) ? leadMarks(owner.record, field, context) : [];
  const beside = narrowed(ownMarks(led, scope, context));
  return [...named, ...embedded, ...beside, ...(beside.some(isFirm) ? [] : unnamed(field, owner, scope, context))];
}

/** Whether a record's own label also labels this field: its heading, or the first of a kind that its form tells. */
export function isLed(field: ValueField, { fields }: Owner, context: Context): boolean {
  return field.heading || (isDistinct(field, context) && isFirstOfKind(field, fields) && !extremeOf(field, fields));
}

export function isFirstOfKind(field: ValueField, fields: ValueField[]): boolean {
  return fields.find((other) => kindOf(other) === kindOf(field)) === field;
}

const isUnplaced = ({ spans, label }: Candidate) => spans.length === 0 && !label?.span;

function unnamed(field: ValueField, owner: Owner, scope: Scope, context: Context): Mark[] {
  if (isTitle(field)) return scope.narrow?.(titleOf(field, scope, context)) ?? titleOf(field, scope, context);
  if (!isFirstOfKind(field, owner.fields) && !extremeOf(field, owner.fields)) return [];
  if (field.is === 'Url' || field.is === 'Image') return scope.peers ? linkOf(field, owner, scope, context) : [];
  const all = within(bareMarks(field, context), scope).map((mark) =>
    scaled(mark, regularity(mark, field, scope, context)),
  );
  const marks = (scope.narrow?.(all) ?? all).filter(({ score }) => score >= weights.leastBare);
  const end = extremeOf(field, owner.fields);
  return end ? pickExtreme(end, field, marks, context) : byProminence(marks);
}

/** Of several unlabelled values, a reader takes the largest in print, and of those the first. */
function byProminence(marks: Mark[]): Mark[] {
  const sizeOf = ({ span }: Mark) => runAt(span.box, span.start).size;
  return marks
    .toSorted((a, b) => sizeOf(b) * b.score - sizeOf(a) * a.score)
    .map((mark, rank) => scaled(mark, rank === 0 ? 1 : weights.lessProminent));
}

/** An item's address is where its title leads, and its picture is the first that it has. */
function linkOf(field: ValueField, { fields }: Owner, scope: Scope, context: Context): Mark[] {
  const title = field.is === 'Url' ? fields.find(isTitle) : undefined;
  const titles = title ? scopeOffers(title, { fields }, scope, context).flatMap(({ spans }) => spans) : [];
  const linksIn = (spans: typeof titles) => spans.flatMap((span) => readSpan(field, span, context));
  const [own] = linksIn(titles);
  const links = own ? [own] : linksIn(spansIn(scope, context.page.boxes));
  const [first] = links;
  if (!first || (field.is === 'Url' && links.some(({ value }) => value !== first.value))) return [];
  const { value, span } = first;
  return toMarks([
    {
      value: field.list ? [value] : value,
      text: textOf(span),
      locator: 'link',
      score: own ? weights.titleLink : weights.onlyLink,
      spans: [span],
    },
  ]);
}

/** The marks in a scope, without those whose label is in another item of the list. */
function ownMarks(marks: Mark[], scope: Scope, context: Context): Mark[] {
  const found = within(marks, scope);
  const { peers } = scope;
  if (!peers) return found;
  return found.filter(({ label }) => {
    const place = label?.span && placeOf(label.span);
    return (
      place === undefined ||
      holds(scope, place) ||
      !peerCover(peers, context)(place) ||
      isHeader(marks, context).has(place)
    );
  });
}

export const peerCover = oncePer((peers: Scope[]) => coverOf(peers));

/** The places of the labels that each head several values. */
export const isHeader = oncePer((marks: Mark[]): Set<number> => {
  const [last, headers] = [new Map<number, Mark>(), new Set<number>()];
  for (const mark of marks) {
    const place = mark.label?.span && placeOf(mark.label.span);
    if (place === undefined) continue;
    if ((last.get(place) ?? mark).span.box.group !== mark.span.box.group) headers.add(place);
    last.set(place, mark);
  }
  return headers;
});

/** Where the items label a field, one that does not has a gap, and what else it prints is not that field. */
function isUsuallyNamed(field: ValueField, { peers }: Scope, context: Context): boolean {
  return peers !== undefined && peers.length > 1 && surveyOf(peers, field, context).named >= weights.usually;
}

/** An unlabelled value is surer where the other items have one in the same slot. */
function regularity({ span }: Mark, field: ValueField, { peers }: Scope, context: Context): number {
  if (!peers || peers.length < 2) return 1;
  const share = (surveyOf(peers, field, context).slots.get(slotOf(span)) ?? 0) / peers.length;
  return weights.irregular + (weights.regular - weights.irregular) * share;
}

/** For each field, the share of a list's items that label it, and how many have a bare value in each slot. */
const surveyOf = oncePerPair((peers: Scope[], field: ValueField, context) => {
  const named = peers.filter((peer) => within(namedMarks(field, context), peer).some(isFirm)).length / peers.length;
  const slots = new Map<string, number>();
  for (const peer of named < weights.usually ? peers : []) {
    for (const slot of new Set(within(bareMarks(field, context), peer).map(({ span }) => slotOf(span)))) {
      slots.set(slot, (slots.get(slot) ?? 0) + 1);
    }
  }
  return { named, slots };
});
