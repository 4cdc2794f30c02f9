import type { ValueField } from '../../definition/model.js';
import type { NullReason } from '../../definition/record.js';
import { type PageContext, valueTypeOf } from '../../locate/context.js';
import type { RankerName } from '../../locate/ranker.js';
import { overlaps } from '../../locate/text/span.js';
import type { Candidate } from '../candidates/candidate.js';
import { type Family, featureRowsOf } from '../features/feature.js';
import { sharedItems } from '../features/series.js';

/** The verdict on one field. `ranked` has all that it was chosen among. */
export type Choice =
  | { candidate: Candidate; confidence: number; reason?: undefined; ranked?: AnswerGroup<Candidate>[] }
  /** `closest` is the label or the value that came nearest to an answer. */
  | {
      candidate?: undefined;
      reason: NullReason;
      closest?: Candidate;
      rivals?: AnswerGroup<Candidate>[];
      ranked?: AnswerGroup<Candidate>[];
    };

/** What was chosen for each field of one record, by the field's name. A field that is left out is absent. */
export type Choices = Map<string, Choice | Choices | Choices[]>;

/** Options that say the same, with the likeliest of them and the sum of their chances. */
export interface AnswerGroup<Option> {
  leader: Option;
  chance: number;
}

/** An answer is given when it is likelier right than not. */
export const LEAST_CONFIDENCE = 0.5;
/** It is also given, with its own chance as its confidence, from this chance on if it is this far ahead of every other. */
const LEAST_LEAD = 0.4;
const AHEAD = 1.5;
/** From this chance, a value is not sought further, and is given though another has the same caption. */
export const SURE = 0.9;
/** What a template points at, or a page lists as data, is not ranked. It is given with this confidence. */
export const UNRANKED = 0.95;
/** An option with less chance than this is in no group, and one with less than that is no rival. */
const NEGLIGIBLE = 0.002;
export const RIVAL = 0.1;

export function rank<Option>(
  ranker: RankerName,
  path: string,
  family: Family<Option>,
  options: Option[],
  { model }: PageContext,
): number[] {
  return model.rank({ ranker, path, features: family.features, options, rows: featureRowsOf(family, options) });
}

/** Gathers the options that say the same. The likeliest answer comes first. */
export function groupAnswers<Option>(
  options: Option[],
  chances: number[],
  agree: (a: Option, b: Option) => boolean,
): AnswerGroup<Option>[] {
  const answers: AnswerGroup<Option>[] = [];
  const ranked = options
    .map((leader, at) => ({ leader, chance: chances[at] as number }))
    .filter(({ chance }) => chance > NEGLIGIBLE);
  for (const one of ranked.sort((a, b) => b.chance - a.chance)) {
    const same = answers.find(({ leader }) => agree(leader, one.leader));
    if (same) same.chance += one.chance;
    else answers.push(one);
  }
  return answers.sort((a, b) => b.chance - a.chance);
}

/** The model is a little too sure of types that it never saw, so high odds are raised to this power. */
const CAUTION = 0.8;

export function confidenceOf(chance: number): number {
  const odds = chance / Math.max(0, 1 - chance);
  return odds <= 1 ? chance : 1 / (1 + odds ** -CAUTION);
}

export const totalOf = (answers: AnswerGroup<unknown>[]): number =>
  answers.reduce((sum, { chance }) => sum + chance, 0);

/** Two lists say the same when they share this much, or are this short and one is the start of the other. */
const SAME_LIST = 0.8;
const SHORT_LIST = 4;

export function sayTheSame(field: ValueField, a: Candidate, b: Candidate, context: PageContext): boolean {
  const { equal } = valueTypeOf(field, context);
  if (!Array.isArray(a.value) || !Array.isArray(b.value)) return equal(a.value, b.value);
  const [short, long] = a.value.length < b.value.length ? [a.value, b.value] : [b.value, a.value];
  const isStart = long.length <= SHORT_LIST && short.every((item, at) => equal(item, long[at] ?? null));
  return isStart || sharedItems(a, b, context) >= SAME_LIST;
}

/** Whether the first answer is an answer. `isVariant` tells the answers that are only a longer or shorter reading of it. */
export function leads<Option>(
  [best, ...others]: AnswerGroup<Option>[],
  isVariant: (a: Option, b: Option) => boolean,
): boolean {
  if (!best || best.chance >= LEAST_CONFIDENCE) return best !== undefined;
  const variants = others.filter(({ leader }) => isVariant(best.leader, leader));
  const chance = variants.reduce((sum, variant) => sum + variant.chance, best.chance);
  const rival = others.find((other) => !variants.includes(other))?.chance ?? 0;
  return chance >= LEAST_LEAD && chance >= rival * AHEAD;
}

/** Two readings of the same words. */
export function areVariants(a: Candidate, b: Candidate): boolean {
  const isWorded = ({ value }: Candidate) => typeof [value].flat()[0] === 'string';
  if (isWorded(a) && (a.text.includes(b.text) || b.text.includes(a.text))) return true;
  return a.spans.slice(0, 4).some((span) => b.spans.slice(0, 4).some((other) => overlaps(span, other)));
}

/**
 * The likeliest value, or why there is none. `unread` are the texts in the field's own places that are no such value,
 * and `tied` the values that have equally plain labels. A record stands or falls with a value that `isRequired`, so
 * there it is enough that the field has some value.
 */
export function choose(
  answers: AnswerGroup<Candidate>[],
  unread: Candidate[],
  tied: Candidate[] = [],
  isRequired = false,
): Choice {
  const [best] = answers;
  const isThere = isRequired && tied.length < 2 && totalOf(answers) >= LEAST_CONFIDENCE;
  const isContradicted = best && best.chance < SURE && tied.some((other) => contradicts(other, best.leader));
  const isLikely = best && isBareNumber(best.leader) ? best.chance >= LEAST_CONFIDENCE : leads(answers, areVariants);
  if (best && !isContradicted && (isThere || isLikely))
    return { candidate: best.leader, confidence: confidenceOf(best.chance), ranked: answers };
  return { ...doubt(answers, unread, tied), ranked: answers };
}

/** With no label and no unit, being ahead of the page's other numbers says little. */
const isBareNumber = ({ value, locator }: Candidate) => typeof value === 'number' && locator === 'distinct';

/** The same caption gives another value in the same block. */
function contradicts(a: Candidate, b: Candidate): boolean {
  const blockOf = ({ spans: [span] }: Candidate) => {
    const group = span?.box.group;
    return group?.cell?.table ?? group?.parent;
  };
  const isOtherCaption = a.label?.text === b.label?.text && a.label?.span?.box !== b.label?.span?.box;
  return isOtherCaption && !areVariants(a, b) && blockOf(a) === blockOf(b);
}

/** Why none of some answers is given. */
export function doubt(answers: AnswerGroup<Candidate>[], unread: Candidate[], tied: Candidate[] = []): Choice {
  const [best] = answers;
  const likely = answers.filter(({ chance }) => chance >= RIVAL);
  const chanceOf = (one: Candidate) => answers.find(({ leader }) => leader.text === one.text)?.chance ?? 0;
  const rivals = likely.length > 1 ? likely : tied.map((leader) => ({ leader, chance: chanceOf(leader) }));
  if (rivals.length > 1) return { reason: 'AMBIGUOUS', closest: rivals[0]?.leader, rivals };
  const closest = unread.find(({ text }) => text !== '');
  if (closest) return { reason: 'UNREADABLE', closest };
  return best && best.chance >= RIVAL * 2
    ? { reason: 'AMBIGUOUS', closest: best.leader, rivals: [best] }
    : { reason: 'ABSENT' };
}

/** Without the best option, the others share what it leaves. */
export function withoutBest<Option>([best, ...others]: AnswerGroup<Option>[]): AnswerGroup<Option>[] {
  const taken = best?.chance ?? 0;
  return others.map(({ leader, chance }) => ({ leader, chance: Math.min(taken, chance / (1 - taken)) }));
}
