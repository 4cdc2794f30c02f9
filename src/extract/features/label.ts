// The label that a candidate stands beside, and how it stands there.

import { isBold, leadsAway, runAt, type Span, textOf } from '../../locate/text/span.js';
import { INVITATION, LEADS_IN, PREPOSITION } from '../../locate/text/wording.js';
import { isElement } from '../../page/dom/nodes.js';
import type { Run } from '../../page/page.js';
import type { Labelled } from '../candidates/candidate.js';
import { isPlainlyLabelled } from '../candidates/labelled.js';
import { isInline } from '../labels/beside.js';
import { isHeader, isMarked, opensWithCaption } from '../labels/caption.js';
import { isWholeLabel, type Label } from '../labels/find-labels.js';
import { type CandidateOption, con, family, oneOf, pro } from './feature.js';

function factsOf(option: CandidateOption) {
  const { labelled, spans } = option.candidate;
  if (!labelled || !spans[0]) return undefined;
  const { label, place } = labelled;
  const [span, box] = [spans[0], label.span.box];
  const [run, own] = [runAt(box, label.words.start), runAt(span.box, span.start)];
  return { option, labelled, label, place, span, box, run, own };
}

type Facts = NonNullable<ReturnType<typeof factsOf>>;
const PLACES = ['after', 'before', 'next', 'likeNext', 'below', 'above', 'maybeAbove', 'outside'];

export const label = family('label', factsOf, {
  any: pro(() => true),
  plain: pro(({ option }) => isPlainlyLabelled(option.candidate)),
  whole: pro(({ label }) => isWholeLabel(label)),
  marked: pro(({ label }) => isMarked(label)),
  colon: pro(({ label }) => label.close === 'colon'),
  runsOn: con(({ label }) => label.close === 'open'),
  bracketed: ({ label }) => label.bracketed,
  written: pro(({ label, labelled }) => label.form.origin === 'written' && !labelled.isOfRecord),
  ...oneOf<Facts>(['synonym', 'translated', 'lastWord'], ({ label }) => label.form.origin),
  foreign: con(({ label }) => label.isForeign),
  ofRecord: ({ labelled }) => labelled.isOfRecord,
  rank: con(({ label }) => label.form.rank),
  addedBefore: con(({ label }) => label.addedBefore),
  addedAfter: con(({ label }) => label.addedAfter),
  inProse: con(({ label }) => label.inProse),
  inValue: con(({ label }) => label.inValue),
  preposition: ({ label }) => PREPOSITION.test(label.form.text),
  leadsIn: ({ label }) => LEADS_IN.test(label.form.text),
  lowerCase: ({ label }) => /^\p{Ll}/u.test(textOf(label.words)),
  opensLine: ({ label }) => label.span.start === 0,
  lineLength: ({ box }) => box.text.length,
  link: con(({ run }) => leadsAway(run)),
  control: con(({ box, label }) => box.role === 'control' || INVITATION.test(label.text)),
  heading: ({ box }) => box.level > 0,
  header: pro(({ box }) => isHeader(box)),
  bold: ({ run }) => isBold(run),
  ...oneOf<Facts>(PLACES, ({ place }) => place.where),
  /** Its place in the row or column that the label heads, and how many cells that has. */
  cell: con(({ place }) => place.rank),
  cells: ({ labelled }) => labelled.fellows.at(-1)?.labelled?.place.rank,
  cellsDiffer: con(({ labelled }) =>
    labelled.fellows.slice(0, 8).some((other) => isOtherCell(other.labelled, other.text, labelled)),
  ),
  reading: con(({ labelled }) => labelled.order),
  wordsBetween: con(({ labelled }) => labelled.gap),
  lines: ({ place }) => place.spans.length,
  moreLines: ({ place }) => place.more.length,
  fillsPlace: ({ place, option }) =>
    option.candidate.text.length / place.spans.reduce((sum, { start, end }) => sum + end - start, 0),
  otherSide: con(({ labelled }) => hasOtherSide(labelled)),
  /** In "27 city 36 highway" the values come first, and in "city 27 highway 36" the labels: the line's ends tell. */
  againstLine: con(({ label, place }) => isInline(place) && valuesLead(label) !== (place.where === 'before')),
  parted: con(
    ({ label, span, box }) => span.box === box && /^\s*[,;/|•·)]/.test(box.text.slice(label.next, span.start + 1)),
  ),
  /** "1950 (died 3 May 2020)": the brackets hold something else. */
  inAside: con(({ place, span }) =>
    /\(\p{Ll}[^)]*$/u.test(
      span.box.text.slice(place.spans[0]?.box === span.box ? place.spans[0].start : 0, span.start),
    ),
  ),
  sameStyle: ({ run, own }) => run.size === own.size && run.weight === own.weight && run.hints === own.hints,
  sameRun: ({ run, own }) => run === own,
  larger: ({ run, own }) => own.size - run.size,
  nextHeading: con(({ span, box }) => span.box !== box && span.box.level > 0 && span.box.level <= (box.level || 6)),
  nextParagraph: con(({ span, label, option }) => isNextParagraph(span, label, option)),
  filledIn: ({ span, own, label }) => span.box.role === 'control' && isFilledIn(own, label),
});

const isOtherCell = (other: Labelled | undefined, text: string, { place, fellows }: Labelled) =>
  other?.order === 0 && other.place.rank !== place.rank && text !== fellows[0]?.text;

function hasOtherSide({ fellows, place }: Labelled): boolean {
  const isBefore = (where: string) => where === 'before' || where === 'above';
  return fellows
    .slice(0, 6)
    .some(
      ({ value, labelled }) =>
        value !== null && labelled && labelled.gap === 0 && isBefore(labelled.place.where) !== isBefore(place.where),
    );
}

function valuesLead({ words }: Label): boolean {
  const { text } = words.box;
  return (
    text.length <= 200 &&
    /^[^\p{L}]*\d|:(?!\d\d)[^\p{L}:]*\d[^:]*$/u.test(text.slice(0, words.start)) &&
    /\p{L}{2}\W*$/u.test(text)
  );
}

/** Where each paragraph is a whole pair, the one after a lone caption is not its value. */
function isNextParagraph({ box }: Span, { span, close }: Label, { context }: CandidateOption): boolean {
  const { group, index } = span.box;
  if (close !== 'colon' || box.group === group || box.group.parent !== group.parent) return false;
  const previous = context.page.boxes[index - 1];
  const isPair = previous?.group.look === group.look && opensWithCaption(previous) && !/[:：]$/.test(previous.text);
  return isPair && box.group.look === group.look && !group.parent?.horizontal;
}

/** A text that was typed, or an option that was chosen; not a button's words, nor the prompt that a menu opens with. */
function isFilledIn({ node }: Run, label: Label): boolean {
  if (!isMarked(label) && runAt(label.span.box, label.span.start).node.name !== 'label') return false;
  if (node.name === 'select')
    return node.children
      .filter(isElement)
      .slice(1)
      .some(({ attribs }) => 'selected' in attribs);
  const { type = 'text', onfocus } = node.attribs;
  return node.name === 'textarea' || (node.name === 'input' && type === 'text' && onfocus === undefined);
}
