// How a candidate stands to the rest of its record.
import type { RecordField } from '../../definition/model.js';
import type { PageContext } from '../../locate/context.js';
import { namingOf } from '../../locate/text/names.js';
import type { Span } from '../../locate/text/span.js';
import type { Group } from '../../page/page.js';
import { firstIndex } from '../../support/lists.js';
import { signOf, signsFor, type Target } from '../candidates/target.js';
import { innerBlocks } from '../labels/side-by-side.js';
import { isClearLabel } from '../labels/signs.js';
import type { Agreement } from './agreement.js';
import { type CandidateOption, con, family, pro } from './feature.js';

function signFacts({ candidate, target, context }: CandidateOption) {
  const [span] = candidate.spans;
  const record = target.record ?? target.list;
  if (!span || !record) return undefined;
  const sign = signOf(target, candidate, context);
  const names: string[] = [span.box.runs[0]?.hints ?? ''];
  for (let group: Group | undefined = span.box.group; group && names.length < 7; group = group.parent)
    names.push(group.hints);
  const naming = (field: RecordField) => names.findIndex((hints) => namingOf(field, hints, context) > 0);
  const [own = -1, ...others] = [record, ...target.twins.filter((twin) => twin !== record)].map(naming);
  const turn = target.twins.indexOf(record);
  const [isOwn, signs, twins] = [sign?.record === record, signsFor(target, context), target.twins.length];
  return { span, sign, isOwn, own, others, turn, twins, candidate, context, signs, record };
}

export const signs = family('record', signFacts, {
  governed: pro(({ isOwn }) => isOwn),
  governedFirmly: pro(({ isOwn, sign }) => isOwn && sign && isClearLabel(sign)),
  twinGoverns: con(({ isOwn, sign }) => sign && !isOwn),
  twinGovernsFirmly: con(({ isOwn, sign }) => sign && !isOwn && isClearLabel(sign)),
  inCaption: ({ sign, candidate }) => sign && sign.box === candidate.labelled?.label.span.box,
  fromSign: ({ sign, span }) => (sign ? Math.abs(span.box.index - sign.box.index) + 1 : 0),
  headingsFromSign: con(
    ({ sign, span, context }) =>
      sign &&
      context.page.boxes
        .slice(sign.box.index + 1, Math.min(span.box.index + 1, sign.box.index + 40))
        .filter(({ level }) => level > 0).length,
  ),
  inLineWithSign: ({ sign, span: { box } }) =>
    sign?.box.group.cell &&
    (sign.box.group.cell.row === box.group.cell?.row || sign.box.group.cell.column === box.group.cell?.column),
  unsigned: ({ signs, record }) => signs.slice(0, 50).every((sign) => sign.record !== record),
  twinUnsigned: ({ signs, record }) => signs.slice(0, 50).every((sign) => sign.record === record),
  named: pro(({ own, others }) => own >= 0 && others.every((other) => other < 0 || other > own)),
  twinNamed: con(({ own, others }) => others.some((other) => other >= 0 && (own < 0 || other < own))),
  /** Of two halves that are built alike, the first is the first twin's. 1 for its own half, -1 for the other. */
  half: pro(({ span, turn, twins, context }) => (twins === 2 ? halfOf(span, context) * (turn === 0 ? 1 : -1) : 0)),
});

/** 1 in the first of two blocks that are built alike, -1 in the second. Something of another look may part them. */
function halfOf({ box }: Span, context: PageContext): number {
  for (let group: Group | undefined = box.group, level = 0; group?.parent && level < 6; group = group.parent, level++) {
    const own = group;
    const isAlike = (other: Group) =>
      other.node.name === own.node.name &&
      Math.abs(innerBlocks(other, context).length - innerBlocks(own, context).length) <=
        Number(own.end - own.start > 2);
    const { children } = group.parent;
    const ends = [children[0], children.at(-1)] as Group[];
    const isPair = children.length === 2 || children.length === 3;
    const areFacts =
      own.end - own.start > 1 ||
      own.parent?.horizontal ||
      /\d/.test(context.page.boxes[(ends[0] as Group).start]?.text ?? '') ===
        /\d/.test(context.page.boxes[(ends[1] as Group).start]?.text ?? '');
    if (
      isPair &&
      ends.includes(own) &&
      ends.every(isAlike) &&
      areFacts &&
      (own.end - own.start > 1 || ends[0]?.look === ends[1]?.look)
    )
      return ends[0] === own ? 1 : -1;
  }
  return 0;
}

/** What is known of a record's fields before any is chosen, and of the lists that were read before it. */
export interface OtherFields {
  /** For each field, the boxes in which it has a labelled value, and those with one in a distinct form. In order. */
  fields: { target: Target; labelled: number[]; distinct: number[] }[];
  /** For each box: 1 if it is in an item of one of the type's lists, and 2 if that item took a value from it. */
  listed: Uint8Array | undefined;
}

type AmongFields = CandidateOption & { otherFields: OtherFields; agreement: Agreement };

function otherFieldFacts(option: AmongFields) {
  const { candidate, target, otherFields } = option;
  const [span] = candidate.spans;
  if (!span) return undefined;
  const { index } = span.box;
  const distance = (boxes: number[]) => {
    const at = firstIndex(boxes, (other) => other >= index);
    return Math.min((boxes[at] ?? FAR) - index, index - (boxes[at - 1] ?? -FAR), FAR);
  };
  const others = otherFields.fields.filter((other) => other.target !== target && other.target.record === target.record);
  const turn = target.twins.length > 1 && target.record ? target.twins.indexOf(target.record) : -1;
  return {
    option,
    span,
    turn,
    labelled: others.map((other) => distance(other.labelled)),
    distinct: others.map((other) => distance(other.distinct)),
  };
}

/** In boxes. */
const FAR = 1000;
const within = (distances: number[], reach: number) => distances.filter((distance) => distance <= reach).length;

export const otherFields = family('record', otherFieldFacts, {
  labelledNear: ({ labelled }) => within(labelled, 10),
  toLabelled: ({ labelled }) => Math.min(FAR, ...labelled),
  distinctNear: ({ distinct }) => within(distinct, 4),
  toDistinct: ({ distinct }) => Math.min(FAR, ...distinct),
  listed: con(({ option, span }) => option.otherFields.listed?.[span.box.index]),
  /** Of as many values that are set alike as there are twins, it is its own twin's turn: 1, or -1 when it is another's. */
  turn: pro(({ option: { agreement, candidate, target }, turn }) => {
    const alike = agreement.alike.get(candidate) ?? [];
    const at =
      alike.length === target.twins.length
        ? alike.findIndex(({ spans }) => spans[0]?.box === candidate.spans[0]?.box)
        : -1;
    return turn < 0 || at < 0 ? 0 : at === turn ? 1 : -1;
  }),
  valueTurn: ({ option: { agreement, candidate }, turn }) =>
    turn < 0 ? 0 : 2 + Math.min(3, (agreement.byValue.get(agreement.keys.get(candidate) ?? '')?.order ?? 0) - turn),
  laterTwin: ({ turn }) => turn > 0,
});
