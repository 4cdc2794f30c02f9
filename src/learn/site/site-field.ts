// What a site's pages teach of one field: its slot, that it has none, or that the site lacks it.
import type { TemplateSlot } from '../../definition/model.js';
import {
  type AtSlot,
  type Candidate,
  confidenceOf,
  inOtherNumber,
  isPlainlyLabelled,
  LEAST_CONFIDENCE,
  type Target,
} from '../../extract/for-learning.js';
import { takesAnyText } from '../../locate/context.js';
import { placesOf } from '../../locate/slots/places.js';
import { keyOf } from '../../locate/text/page-text.js';
import { partWithout, withoutAffixes } from './affixes.js';
import { bestSlot, looseKey, type SlotTrial } from './best-slot.js';
import type { Chains } from './chains.js';
import { isCredible, placeOfCandidate } from './constants.js';
import { asOptional, asOptionalByLabel } from './optional.js';
import type { FieldOnPage, Vote } from './votes.js';

export interface FoundField {
  target: Target;
  /** The slot, if one is convincing. */
  trial: SlotTrial | undefined;
  /** Its value is the same on every page. */
  isConstant: boolean;
  samples: FieldOnPage[];
  /** The constant texts that the reader takes for the field, and that are furniture. */
  never: string[];
}

interface Evidence {
  /** Each page read alone, and read without its constant texts. */
  alone: FieldOnPage[];
  varying: FieldOnPage[];
  isConstant(candidate: Candidate): boolean;
  chains: Chains;
  /** The fields whose values this one cannot have. */
  taken: FoundField[];
}

/** A slot convinces from this mean chance: the reader doubts a page alone, but not the same place on every page. */
const CONVINCING = 0.3;
/** Two pages need as much as one alone, and each further page lowers that by this much. */
const EACH_PAGE = 0.08;
/** From this mean chance, a value that varies is preferred to a credible constant. */
const OVERRULING = 0.7;
/** The reader contradicts a slot on a page where it gives another value this confidence, and the slot's next to none. */
const SURE_OF_OTHER = 0.8;
const NEXT_TO_NONE = 0.1;
const MOST_CONTRADICTED = 0.25;

export const isHit = (read: AtSlot | undefined): read is Candidate => typeof read === 'object';

export function findField(target: Target, { alone, varying, isConstant, chains, taken }: Evidence): FoundField {
  const { field } = target;
  const isTaken = ({ text }: Candidate, at: number) =>
    taken.some(({ trial }) => isHit(trial?.reads[at]) && keyOf(trial.reads[at].text).includes(keyOf(text)));
  const untaken = varying.map((sample, at) => without(sample, (candidate) => isTaken(candidate, at)));
  const free = field.heading ? withoutAffixes(untaken) : untaken.map((sample) => favouringNamed(sample, alone.length));
  const given = alone.flatMap(({ choice }) => choice?.candidate ?? []);
  const changingPlaces = new Set(given.filter((one) => !isConstant(one)).map(placeOfCandidate));
  // Where some page has another value in the same place, the usual one is only common.
  const pagesWith = (candidate: Candidate) => (changingPlaces.has(placeOfCandidate(candidate)) ? 1 : alone.length);
  const isFurniture = (candidate: Candidate, { context }: FieldOnPage) =>
    isConstant(candidate) && !isCredible(candidate, field, pagesWith(candidate), context);
  const credible = alone.map((sample, at) =>
    without(sample, (candidate) => isTaken(candidate, at) || isFurniture(candidate, sample)),
  );
  const hasConstant = credible.some(({ choice }) => choice?.candidate && isConstant(choice.candidate));
  const changing = convincing(bestSlot(target, free, chains), free);
  const steady = hasConstant ? convincing(bestSlot(target, credible, chains), credible) : undefined;
  const isSteady = steady && (!changing || changing.score < steady.score * OVERRULING);
  const trial = isSteady ? steady : changing;

  const values = new Set(trial?.reads.filter(isHit).map(({ value }) => looseKey(value)));
  const furniture = alone.flatMap((sample) => {
    const own = sample.choice?.candidate;
    return own && isFurniture(own, sample) && !values.has(looseKey(own.value)) ? own.text : [];
  });
  const samples = isSteady || (!trial && hasConstant) ? credible : free;
  return { target, trial, samples, isConstant: values.size === 1, never: [...new Set(furniture)] };
}

function without({ context, votes, choice }: FieldOnPage, isOut: (candidate: Candidate) => boolean): FieldOnPage {
  return {
    context,
    votes: votes.filter(({ candidate, chance }) => chance > 0.0005 && !isOut(candidate)),
    choice: choice?.candidate && isOut(choice.candidate) ? undefined : choice,
  };
}

const meanOf = ({ reads, chances }: SlotTrial) =>
  chances.reduce((sum, chance) => sum + chance, 0) / reads.filter(isHit).length;

const confidenceOn = ({ choice }: FieldOnPage) => (choice?.candidate ? choice.confidence : 0);

/** It has the field's label, or the field's name in a class or in embedded data. */
const hasName = (candidate: Candidate) =>
  candidate.locator === 'hint' || candidate.stated?.thing !== undefined || isPlainlyLabelled(candidate);

/** Further pages do not raise the odds of a named candidate by more than this factor. */
const MOST_FAVOUR = 8;

/**
 * On one page, a text under the field's name may be furniture, and the reader allows for that. One that changes from
 * page to page is data. So where the reader gives nothing, the odds of such texts grow with the number of pages.
 */
function favouringNamed(sample: FieldOnPage, pages: number): FieldOnPage {
  if (sample.choice?.candidate) return sample;
  const factor = Math.min(MOST_FAVOUR, Math.max(1, pages - 2));
  const weightOf = ({ candidate }: Vote) => (hasName(candidate) ? factor : 1);
  const total = sample.votes.reduce((sum, vote) => sum + vote.chance * (weightOf(vote) - 1), 1);
  const votes = sample.votes.map((vote) => ({ ...vote, chance: (vote.chance * weightOf(vote)) / total }));
  return { ...sample, votes: votes.sort((a, b) => b.chance - a.chance) };
}

/** Whether most of a slot's values have the field's name. */
export function hasFieldName({ reads }: SlotTrial, samples: FieldOnPage[]): boolean {
  const named = reads.filter(
    (read, at) =>
      isHit(read) &&
      samples[at]?.votes.some(
        ({ candidate }) => hasName(candidate) && looseKey(candidate.value) === looseKey(read.value),
      ),
  );
  return named.length * 2 > reads.filter(isHit).length;
}

function convincing(trial: SlotTrial | undefined, samples: FieldOnPage[]): SlotTrial | undefined {
  if (!trial) return undefined;
  const hits = samples.flatMap((sample, at) =>
    isHit(trial.reads[at]) ? { sample, chance: trial.chances[at] ?? 0 } : [],
  );
  const contradicted = hits.filter(
    ({ sample, chance }) => chance < NEXT_TO_NONE && confidenceOn(sample) >= SURE_OF_OTHER,
  );
  // One page shows no pattern, and a few of many show little.
  const isCommon = hits.length * 2 >= samples.length;
  const least = isCommon ? Math.max(CONVINCING, LEAST_CONFIDENCE - (hits.length - 2) * EACH_PAGE) : LEAST_CONFIDENCE;
  const isBelieved = meanOf(trial) >= least && contradicted.length <= hits.length * MOST_CONTRADICTED;
  return isBelieved && hits.length > 1 ? trial : undefined;
}

/** A field's `slot` as the template has it, with its checks. */
export function writtenSlot({ target: { field }, trial, samples }: FoundField): TemplateSlot | undefined {
  const lacking = samples
    .filter((_, at) => !trial || trial.reads[at] === 'missing')
    .map((sample) => ({ context: sample.context, confidence: confidenceOn(sample) }));
  if (!trial) return asOptional(field, {}, lacking);
  const confidence = Math.round(Math.min(0.99, confidenceOf(Math.min(1, meanOf(trial)))) * 100) / 100;
  const isWhole = takesAnyText(field) && !field.list && trial.slot.part === undefined;
  const part = isWhole && partWithout(trial.reads.filter(isHit).map(({ text }) => text));
  const label = field.list && trial.slot.label && inBothNumbers([trial.slot.label].flat());
  const slot = {
    ...trial.slot,
    ...(label && { label }),
    ...(part && { part }),
    ...amongOf(trial, samples),
    confidence,
  };
  const contexts = samples.map(({ context }) => context);
  return (lacking.length > 0 ? asOptional(field, slot, lacking) : asOptionalByLabel(field, slot, contexts)) ?? slot;
}

/** A list under "Category:" is under "Categories:" on the page where it has two items. */
function inBothNumbers(labels: string[]): string[] | string {
  const others = labels.map((label) =>
    label.replace(/\p{L}+(?=\W*$)/u, (word) => (word.length === 3 ? `${word}s` : inOtherNumber(word))),
  );
  const all = [...new Set([...labels, ...others])].sort((a, b) => b.length - a.length);
  return all.length === 1 ? (all[0] as string) : all;
}

/** A position counts only among as many matches as every page had. */
function amongOf({ slot, reads }: SlotTrial, samples: FieldOnPage[]): TemplateSlot {
  const isCounted = slot.index !== undefined && slot.css !== undefined;
  const counts = samples
    .filter((_, at) => isCounted && isHit(reads[at]))
    .map(({ context }) => placesOf(slot, context.page.document, context).length);
  return new Set(counts).size === 1 ? { among: counts[0] } : {};
}
