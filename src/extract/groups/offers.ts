import type { RecordField, ValueField } from '../../definition/model.js';
import { words } from '../../values/fold.js';
import type { Candidate } from '../candidate.js';
import { type Context, oncePer, oncePerPair, takesAnyText } from '../context.js';
import { withAddressed } from '../locators/address.js';
import { candidatesOf } from '../locators/index.js';
import { readSpan } from '../read-value.js';
import { runAt, textOf } from '../span.js';
import { offering as weights } from '../weights/groups.js';
import { bareMarks, isDistinct } from './bare.js';
import { extremeOf, kindOf, pickExtreme } from './extremes.js';
import { isFirm, leadMarks, namedMarks } from './marks.js';
import { isInSentence } from './misreadings.js';
import {
  finderOf,
  holds,
  type Mark,
  narrowed,
  placeOf,
  type Scope,
  scaled,
  spansIn,
  toMarks,
  within,
} from './scope.js';
import { slotOf } from './slots.js';
import { isTitle, titleOf } from './titles.js';

/** A record that is being read: its value fields, and the field that it is the value of. */
export interface Owner {
  fields: ValueField[];
  record?: RecordField;
}

/** The candidates for one field of a record that is read from a scope. */
export function offersFor(field: ValueField, owner: Owner, scope: Scope, context: Context): readonly Candidate[] {
  if (scope.node) return withAddressed(field, scope.node, scopeOffers(field, owner, scope, context), context);
  const all = scope.peers ? [] : candidatesOf(field, context);
  // What someone pointed at is the value, wherever it stands.
  if (!scope.peers && (field.clues || all.some(isAddressed))) return all;
  if (scope.peers || owner.record) return [...scopeOffers(field, owner, scope, context), ...all.filter(isUnplaced)];
  return scope.narrow ? [...scope.narrow(toMarks(all)), ...all.filter(isUnplaced)] : all;
}

/** In a nested or repeated record: the values under the field's name, or failing them under the record's, or under none. */
function scopeOffers(field: ValueField, owner: Owner, scope: Scope, context: Context): Candidate[] {
  const own = (marks: Mark[]) => narrowed(ownMarks(marks, scope, context), scope);
  const named = own(namedMarks(field, context)).map((mark) => withHabit(mark, field, scope, context));
  if (named.some(settles) || field.near || (!field.values && isUsuallyNamed(field, scope, context))) return named;
  const led = owner.record && isLed(field, owner, context) ? own(leadMarks(owner.record, field, context)) : [];
  return [...named, ...led, ...(led.some(settles) ? [] : unnamed(field, owner, scope, context))];
}

/** Whether a record's own label also labels this field: its heading, or the first of a kind that its form tells. */
export function isLed(field: ValueField, { fields }: Owner, context: Context): boolean {
  return field.heading || (isDistinct(field, context) && isFirstOfKind(field, fields) && !extremeOf(field, fields));
}

const isAddressed = ({ locator, value }: Candidate) => value !== null && (locator === 'path' || locator === 'css');

/** A class name, or a word in a sentence, is a label after all when every item has it; a doubtful one that no other has is not. */
function withHabit(mark: Mark, field: ValueField, { peers }: Scope, context: Context): Mark {
  if (!peers || peers.length < 2 || mark.value === null) return mark;
  const { named, labels } = surveyOf(peers, field, context);
  const others = (Math.max(1, ...labelWordsOf(mark).map((word) => labels.get(word) ?? 1)) - 1) / (peers.length - 1);
  const namedByOthers = (named * peers.length - (isFirm(mark) ? 1 : 0)) / (peers.length - 1);
  if (others === 0)
    return namedByOthers >= weights.usually && mark.score < weights.sure ? scaled(mark, weights.oddLabel) : mark;
  if (settles(mark) || mark.score < weights.leastHabit || (takesAnyText(field) && mark.locator !== 'hint')) return mark;
  return { ...mark, score: mark.score + (1 - mark.score) * weights.habit * others };
}

const labelWordsOf = ({ label }: Mark) => words(label?.text ?? '');

export function isFirstOfKind(field: ValueField, fields: ValueField[]): boolean {
  return fields.find((other) => kindOf(other) === kindOf(field)) === field;
}

const settles = ({ value, score }: Mark) => value !== null && score >= weights.settled;

const isUnplaced = ({ spans, label }: Candidate) => spans.length === 0 && !label?.span;

function unnamed(field: ValueField, owner: Owner, scope: Scope, context: Context): Mark[] {
  if (isTitle(field)) return narrowed(titleOf(field, scope, context), scope);
  if (!isFirstOfKind(field, owner.fields) && !extremeOf(field, owner.fields)) return [];
  if (field.is === 'Url' || field.is === 'Image') return scope.peers ? linkOf(field, owner, scope, context) : [];
  const all = within(bareMarks(field, context), scope)
    .filter((mark) => !isInSentence(mark.span) || !isUsuallySetApart(field, scope, context))
    .map((mark) => scaled(mark, regularity(mark, field, scope, context)));
  const marks = narrowed(all, scope).filter(({ score }) => score >= weights.leastBare);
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

/** The marks in a scope, without those whose label is in another item of the list and is no header. */
function ownMarks(marks: Mark[], scope: Scope, context: Context): Mark[] {
  const { peers } = scope;
  return within(marks, scope).filter(({ label }) => {
    if (!peers || !label?.span || label.span.box.group.cell?.header) return true;
    const place = placeOf(label.span);
    return holds(scope, place) || !peerCover(peers, context)(place) || isHeader(marks, context).has(place);
  });
}

export const peerCover = oncePer((peers: Scope[]) => finderOf(peers));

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

/** Where the items give a value a place of its own, one that only mentions such a value in a sentence has a gap. */
function isUsuallySetApart(field: ValueField, { peers }: Scope, context: Context): boolean {
  return peers !== undefined && peers.length > 2 && surveyOf(peers, field, context).apart >= weights.usually;
}

/** An unlabelled value is surer where the other items have one in the same slot. */
function regularity({ span }: Mark, field: ValueField, scope: Scope, context: Context): number {
  const { peers } = scope;
  if (!peers || peers.length < 2) return 1;
  const others = (surveyOf(peers, field, context).slots.get(slotOf(span, scope)) ?? 1) - 1;
  // In a list of two, one gap leaves nothing to compare with.
  const share = peers.length === 2 ? Math.max(others, 0.5) : Math.sqrt(others / (peers.length - 1));
  return weights.irregular + (weights.regular - weights.irregular) * share;
}

/** For each field, the shares of a list's items that label it and that set it apart, and how many use each label and each slot. */
const surveyOf = oncePerPair((peers: Scope[], field: ValueField, context) => {
  const marks = peers.map((peer) => within(namedMarks(field, context), peer).filter(({ value }) => value !== null));
  const named = marks.filter((own) => own.some(isFirm)).length / peers.length;
  const bare = peers.map((peer) => within(bareMarks(field, context), peer));
  const apart = bare.filter((own) => own.some(({ span }) => !isInSentence(span))).length / peers.length;
  return {
    named,
    apart,
    labels: countsOf(marks, labelWordsOf),
    slots: countsOf(bare, ({ span }, item) => [slotOf(span, peers[item])]),
  };
});

/** For each key, how many of the items have a mark with it. */
function countsOf(items: Mark[][], keysOf: (mark: Mark, item: number) => string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const [item, marks] of items.entries())
    for (const key of new Set(marks.flatMap((mark) => keysOf(mark, item)))) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}
