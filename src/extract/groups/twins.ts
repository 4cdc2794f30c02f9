import type { Field, RecordField } from '../../definition/model.js';
import type { Box, Group } from '../../page/page.js';
import type { Span } from '../candidate.js';
import { type Context, isOnPage, oncePerPair } from '../context.js';
import { twinning as weights } from '../weights/groups.js';
import { recordLabels } from './marks.js';
import { peerCover } from './offers.js';
import { firstFrom, hullOf, type Mark, narrowedBy, type Scope, scaled, within } from './scope.js';
import { areSideBySide, captionOver } from './side-by-side.js';

/** One place where the page names one of several twin records. */
interface Sign {
  twin: RecordField;
  span: Span;
  place: number;
}

/** The single records among `fields` that look for the same labels as `record`, itself included, in order. */
export const twinsOf = oncePerPair((record: RecordField, fields: Field[]): RecordField[] => {
  const labelsOf = (field: RecordField) => field.fields.filter(isOnPage).flatMap(({ labels }) => labels);
  const own = new Set(labelsOf(record));
  return fields
    .filter(isOnPage)
    .filter((other) => other.kind === 'record')
    .filter((other) => other === record || (!other.list && labelsOf(other).some((label) => own.has(label))));
});

/** The scope of one of several twins, such as sender and recipient: it keeps the values that its own label governs. */
export function twinScope(record: RecordField, twins: RecordField[], scope: Scope, context: Context): Scope {
  const signs = signsOf(twins, scope, context);
  const unsigned = twins.filter((twin) => !signs.some((sign) => sign.twin === twin));
  return narrowedBy(scope, (marks) => {
    const owners = marks.map((mark) => ownerOf(mark, marks, signs, context));
    const places = firmestPlaces(marks);
    const isUnowned = marks.every((mark, index) => !owners[index] || !places.includes(mark.place));
    const isLeft = (mark: Mark, index: number) =>
      isUnowned && places.length === twins.length && unsigned.length !== 1
        ? mark.place === places[twins.indexOf(record)]
        : !owners[index] && unsigned.length === 1 && unsigned[0] === record;
    return marks.flatMap((mark, index) => {
      if (owners[index] === record) return mark;
      return isLeft(mark, index) ? scaled(mark, weights.unlabelled) : [];
    });
  });
}

/** With no label to part them, one value for each twin is read in the twins' order. */
function firmestPlaces(marks: Mark[]): number[] {
  const best = marks.reduce((most, { score }) => Math.max(most, score), 0);
  const firm = marks.filter(({ score }) => score >= best * weights.sameTier);
  const repeats = (mark: Mark, last?: Mark) =>
    last?.span.box === mark.span.box && !mark.label && last.value === mark.value;
  return [...new Set(firm.filter((mark, index) => !repeats(mark, firm[index - 1])).map(({ place }) => place))];
}

/** The twins' labels in a scope, and for an item of a list that lacks some, those in the list's header. */
function signsOf(twins: RecordField[], scope: Scope, context: Context): Sign[] {
  const { peers } = scope;
  const { from, to } = hullOf(scope);
  function headersOf(twin: RecordField, peers: Scope[]) {
    const labels = recordLabels(twin, context);
    const first = Math.max(0, firstFrom(labels, from) - weights.headerLabels);
    return labels.slice(first, firstFrom(labels, to)).filter(({ place }) => !peerCover(peers, context)(place));
  }
  return twins
    .flatMap((twin) => {
      const inside = within(recordLabels(twin, context), scope);
      const labels = inside.length === 0 && peers ? headersOf(twin, peers) : inside;
      const best = labels.reduce((most, { score }) => Math.max(most, score), 0);
      return labels
        .filter(({ score }) => score >= best * weights.weakSign)
        .map(({ words, place }) => ({ twin, span: words, place }));
    })
    .sort((a, b) => a.place - b.place);
}

/** The twin that a value's caption names, or else whose label is over its column, or else the last one named before it. */
function ownerOf(mark: Mark, marks: Mark[], signs: Sign[], context: Context): RecordField | undefined {
  const spoken = signs.find(({ span }) => touchesCaption(span, mark));
  if (spoken) return spoken.twin;
  const { box } = mark.span;
  const group = signedGroupOf(box, signs);
  const near = signs.filter(({ span }) => group && isIn(group, span));
  const last = near.findLast(({ place }) => place < mark.place);
  const sign = last ?? near[0];
  if (!sign) return undefined;
  const row = near.filter(({ span }) => span.box === sign.span.box || areSideBySide(span.box, sign.span.box));
  if (sign.span.box !== box && row.some(({ twin, span }) => twin !== sign.twin && span.box !== sign.span.box)) {
    const over = captionOver(
      box,
      row.map(({ span }) => span.box),
      context,
    );
    return row.find(({ span }) => span.box === over)?.twin;
  }
  // A label also governs what comes before it in a block of its own.
  const isBlock = near.length < signs.length || marks.some(({ span }) => group && !isIn(group, span));
  return last || (isBlock && near.every(({ twin }) => twin === sign.twin)) ? sign.twin : undefined;
}

/** "Sender's phone" names the twin and the field in one caption. */
function touchesCaption({ box, start, end }: Span, { label }: Mark): boolean {
  return label?.span?.box === box && start <= label.span.end + 1 && label.span.start <= end + 1;
}

/** The smallest group around a box that has any sign in it. */
function signedGroupOf(box: Box, signs: Sign[]): Group | undefined {
  const isSigned = (group: Group) => signs.some(({ span }) => isIn(group, span));
  let group: Group | undefined = box.group;
  while (group && !isSigned(group)) group = group.parent;
  return group;
}

const isIn = ({ start, end }: Group, { box }: Span) => start <= box.index && box.index < end;
