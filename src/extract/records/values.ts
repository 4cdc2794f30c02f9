// Choosing the values of one record.
import type { AnyNode } from 'domhandler';
import type { ValueField } from '../../definition/model.js';
import { type PageContext, takesAnyText } from '../../locate/context.js';
import { overlaps, type Span } from '../../locate/text/span.js';
import { addressed } from '../candidates/addressed.js';
import type { Candidate } from '../candidates/candidate.js';
import { isPlainlyLabelled, isRuledOut, joinedCandidate, labelled, labelledAsRecord } from '../candidates/labelled.js';
import { seriesCandidates } from '../candidates/series.js';
import { stated } from '../candidates/stated.js';
import { isLedByRecord, type Target, targetsOf } from '../candidates/target.js';
import { unlabelled } from '../candidates/unlabelled.js';
import { Agreement } from '../features/agreement.js';
import { valueFeatures } from '../features/index.js';
import { isUnderOthers } from '../features/place.js';
import type { OtherFields } from '../features/record.js';
import { inState } from '../keyed/with-state.js';
import { isWholeLabel } from '../labels/find-labels.js';
import {
  type AnswerGroup,
  type Choice,
  choose,
  groupAnswers,
  LEAST_CONFIDENCE,
  RIVAL,
  rank,
  SURE,
  sayTheSame,
  UNRANKED,
  withoutBest,
} from './choose.js';
import { statedFirst } from './stated-first.js';
import { chooseTaught, withoutNeighbours } from './taught.js';

/** The part of a page that a record is read from. */
export interface RecordArea {
  /** Where its fields' own `path` and `css` start. */
  from: AnyNode;
  /** Its boxes, when it is not the whole page. */
  boxes?: { start: number; end: number };
  /** See `OtherFields.listed`. */
  listed?: Uint8Array;
}

/** Of one field's labelled candidates, no more than this are ranked: the rest are the cells of a long list. */
const MOST_LABELLED = 60;
const MOST_TIED = 5;

export function chooseValues(targets: Target[], area: RecordArea, context: PageContext): Map<Target, Choice> {
  // The fields of a nested record are told apart by where the others' values stand, so all are sought everywhere at once.
  const isNested = ({ record, inItem }: Target) => record !== undefined || inItem;
  const options = new Map(targets.map((target) => [target, candidatesFor(target, area, isNested(target), context)]));
  const otherFields: OtherFields = {
    listed: area.listed,
    fields: [...options].map(([target, candidates]) => placesOf(target, candidates)),
  };
  const answers = new Map<Target, AnswerGroup<Candidate>[]>();
  const choices = new Map<Target, Choice>();
  for (const [target, first] of options) {
    const { field } = target;
    const pointed = field.clues ? [] : addressed(field, area.from, context);
    const found = pointed.find(({ value }) => value !== null);
    if (found) {
      choices.set(target, { candidate: found, confidence: UNRANKED });
      continue;
    }
    const unread = first.filter(({ value, labelled }) => value === null && labelled && isWholeLabel(labelled.label));
    const rankAll = (all: Candidate[]) => rankValues(target, all, unread, otherFields, context);
    let ranking = rankAll(first);
    const chance = () => ranking.answers[0]?.chance ?? 0;
    const wider = chance() >= SURE || isNested(target) ? first : candidatesFor(target, area, true, context);
    if (wider.length > first.length) ranking = rankAll(wider);
    const inScripts = chance() >= LEAST_CONFIDENCE || field.clues ? [] : inState(target, context);
    if (inScripts.length > 0) ranking = rankAll([...wider, ...inScripts]);
    // What was learned inside one item says nothing of the page as a whole.
    if (field.clues && (!field.clues.repeated || area.from !== context.page.document))
      choices.set(target, chooseTaught(target, area.from, ranking.candidates, ranking.chances, context));
    else {
      answers.set(target, ranking.answers);
      choices.set(
        target,
        choose(
          ranking.answers,
          [...pointed, ...unread],
          isNested(target) ? [] : tiedAmong(ranking.candidates),
          field.required,
        ),
      );
    }
  }
  for (const target of [...answers.keys()].filter(({ field, inItem }) => field.stated && !inItem)) {
    choices.set(target, statedFirst(target, choices.get(target) as Choice, context));
    answers.delete(target);
  }
  for (const [target, own] of answers)
    if (isAnothers(target, choices)) choices.set(target, choose(withoutBest(own), []));
  return withoutNeighbours(choices);
}

/** Chooses a taught field's value by itself, as it would be chosen on a page or in an item's element. */
export function chooseAlone(field: ValueField, from: AnyNode, context: PageContext): Choice {
  const inItem = from !== context.page.document;
  const [target] = targetsOf([field], { path: '', inItem }) as [Target];
  return inItem
    ? chooseTaught(target, from, [], [], context)
    : (chooseValues([target], { from }, context).get(target) as Choice);
}

function rankValues(
  target: Target,
  all: Candidate[],
  unread: Candidate[],
  otherFields: OtherFields,
  context: PageContext,
) {
  const candidates = all.filter((one) => one.value !== null && !isRuledOut(one, target.field));
  const agreement = new Agreement(candidates, unread, target, context);
  const options = candidates.map((candidate) => ({ candidate, target, context, agreement, otherFields }));
  const chances = rank('value', target.path, valueFeatures, options, context);
  const answers = ownFirst(
    groupAnswers(candidates, chances, (a, b) => sayTheSame(target.field, a, b, context)),
    context,
  );
  return {
    candidates,
    chances,
    answers: answers.map((one) => ({ ...one, leader: asPrinted(one.leader, candidates) })),
  };
}

/** A doubtful value under a heading such as "You may also like" gives way to a rival that is the page's own. */
function ownFirst(answers: AnswerGroup<Candidate>[], context: PageContext): AnswerGroup<Candidate>[] {
  const isOthers = ({ leader: { spans } }: AnswerGroup<Candidate>) => spans[0] && isUnderOthers(spans[0].box, context);
  const [best, next] = answers;
  const givesWay = best && next && best.chance < SURE && next.chance >= RIVAL && isOthers(best) && !isOthers(next);
  return givesWay ? withoutBest(answers) : answers;
}

/** A part of the page's title is on no line, so a heading that says the same stands for it, and can be pointed at. */
function asPrinted(candidate: Candidate, all: Candidate[]): Candidate {
  if (candidate.locator !== 'heading' || candidate.spans.length > 0) return candidate;
  return all.find(({ spans: [span], text }) => span && span.box.level > 0 && text === candidate.text) ?? candidate;
}

/** A first look is at what is labelled, named or stated as the field. A wide one is at anything that it could be. */
function candidatesFor(target: Target, { boxes }: RecordArea, isWide: boolean, context: PageContext): Candidate[] {
  const { field, record } = target;
  const isInArea = ({ spans: [span], label }: Candidate) => {
    const index = (span ?? label?.span)?.box.index ?? -1;
    return !boxes || (boxes.start <= index && index < boxes.end);
  };
  const led = record && isLedByRecord(target, context) ? labelledAsRecord(record, field, context) : [];
  const beside = [labelled(field, context), led].flatMap((all) => all.filter(isInArea).slice(0, MOST_LABELLED));
  const placeOf = ({ spans, text }: Candidate) => `${spans[0]?.box.index} ${spans[0]?.start} ${text.length}`;
  const taken = new Set(beside.filter(({ value }) => value !== null).map(placeOf));
  const others = unlabelled(target, isWide, context).filter((candidate) => !taken.has(placeOf(candidate)));
  return [
    ...beside,
    ...withBracketed(beside),
    ...[...others, ...(isWide ? seriesCandidates(target, context) : []), ...stated(target, context)].filter(isInArea),
  ];
}

/** "Ann Lee (Author), Bo Chen (Author)" is one list. */
function withBracketed(candidates: Candidate[]): Candidate[] {
  const lists = candidates.filter(({ value, labelled }) => Array.isArray(value) && labelled?.label.bracketed);
  const own = lists.filter(({ spans }) => spans[0]?.box === lists[0]?.spans[0]?.box);
  return own.length > 1 ? [joinedCandidate(own)] : [];
}

function placesOf(target: Target, candidates: Candidate[]): OtherFields['fields'][number] {
  const boxesOf = (test: (candidate: Candidate) => unknown) =>
    candidates
      .flatMap((one) => (one.value !== null && one.spans[0] && test(one) ? one.spans[0].box.index : []))
      .sort((a, b) => a - b);
  const isDistinct =
    !takesAnyText(target.field) &&
    target.field.is !== 'Int' &&
    target.field.is !== 'Number' &&
    target.field.is !== 'Url';
  return {
    target,
    labelled: boxesOf(
      ({ labelled, locator }) =>
        locator === 'hint' || (labelled && !labelled.label.inProse && labelled.label.addedAfter === 0),
    ),
    distinct: isDistinct ? boxesOf(({ fit }) => fit >= 0.7) : [],
  };
}

/** The different values that one caption plainly gives. */
function tiedAmong(candidates: Candidate[]): Candidate[] {
  const plain = candidates.filter(isPlainlyLabelled);
  const alike = plain.filter(({ label }) => label?.text === plain[0]?.label?.text);
  return [...new Map(alike.map((candidate) => [candidate.text, candidate])).values()].slice(0, MOST_TIED);
}

/** One text is not the value of two fields of one type, unless each has a label of its own there; and never of two twins. */
function isAnothers(target: Target, choices: Map<Target, Choice>): boolean {
  const own = choices.get(target);
  const span = own?.candidate?.spans[0];
  if (!own?.candidate || !span) return false;
  return [...choices].some(([other, choice]) => {
    if (other === target || other.field.is !== target.field.is || !choice.candidate?.spans[0]) return false;
    const yields = choice.confidence >= own.confidence || other.field.heading;
    if (!overlaps(choice.candidate.spans[0] as Span, span) || !yields) return false;
    const isTwin = other.record !== target.record && other.record && target.twins.includes(other.record);
    return isTwin
      ? other.field.name === target.field.name
      : !own.candidate.labelled &&
          (!other.field.heading || own.candidate.locator !== 'hint') &&
          choice.candidate.text === own.candidate.text &&
          !target.field.heading;
  });
}
