import type { Field, RecordField, ValueField } from '../definition/model.js';
import { type DataRecord, isRecord, type Json } from '../definition/record.js';
import type { ValueTypes } from '../values/value-type.js';
import { agreeOn } from './equality.js';
import { type Overlap, overlapsOf } from './overlap.js';

/** A ranked source, as merging sees it. */
export interface Voter {
  site: string;
  score: number;
  /** The score without its accuracy. */
  baseScore?: number;
  fresh: boolean;
  fallback?: boolean;
  upstream?: string;
  /** When its records were true, in epoch milliseconds, for those that have no time of their own. */
  asOf?: number;
  /** What stands in place of `score` in the vote on one field, by its dotted path without list indexes. */
  scoreOn?(path: string): number;
  /** From 0 to 1: how surely it has its values from the same place as another site. */
  copies?(site: string): number;
}

/** One source's record that has a value for the field. */
interface Contributor {
  voter: Voter;
  data: DataRecord;
}

export interface Outcome<T> {
  /** Those who give the answer or an equal value. The first gives the answer itself. */
  agreeing: [T, ...T[]];
  /** Those who give a part of the answer, or more than it. */
  partly?: T[];
  dissenting: T[];
}

/** A value, with all who give exactly that. */
interface Choice<T> {
  value: Json;
  contributors: [T, ...T[]];
  weight: number;
}

/** What a value counts for another that is only within the tolerance: less than all, so that an exact match settles a tie. */
const NEAR = 0.9;
/** The parts without which a value equals several that differ from each other, as 80 does 80 EUR and 80 USD. */
const QUALIFIERS = ['currency', 'unit', 'date'];

/**
 * Chooses the best-supported value among those that were given. There is at least one contributor, and the best comes first
 * and wins a tie. A value's support is the weight of all who give it, a value near it, or a part of it.
 */
export function vote<T extends Contributor>(
  field: ValueField | RecordField,
  path: string,
  all: T[],
  values: ValueTypes,
): Outcome<T> {
  const contributors = freshest(all);
  const choices = choicesOf(field, path, contributors, values);
  const [first] = choices;
  if (first && choices.length === 1) return { agreeing: first.contributors, dissenting: [] };

  const overlap = overlapsOf(field, choices, values);
  const strict = withoutTolerance(field);
  const shareOf = (choice: Choice<T>, other: Choice<T>): number => {
    if (choice === other) return 1;
    if (!agreeOn(field, choice.value, other.value, values)) return Number(overlap.supports(other, choice));
    if (isVaguer(choice.value, other.value)) return 0;
    return strict === field || agreeOn(strict, choice.value, other.value, values) ? 1 : NEAR;
  };
  const supported = choices.map((choice) => ({
    choice,
    support: choices.reduce((sum, other) => sum + shareOf(choice, other) * other.weight, 0),
  }));
  const best = supported.reduce((a, b) => (isBetter(b, a, overlap) ? b : a)).choice;

  const sideOf = ({ value }: Choice<T>, relation: ReturnType<Overlap['between']>) =>
    relation === 'same' || agreeOn(field, best.value, value, values) ? 'agreeing' : relation ? 'partly' : 'dissenting';
  const sides = new Map<T, keyof Outcome<T>>();
  for (const choice of choices) {
    const side = choice === best ? 'agreeing' : sideOf(choice, overlap.between(choice, best));
    for (const contributor of choice.contributors) sides.set(contributor, side);
  }
  const [leader] = best.contributors;
  const on = (side: keyof Outcome<T>) =>
    contributors.filter((contributor) => contributor !== leader && sides.get(contributor) === side);
  return { agreeing: [leader, ...on('agreeing')], partly: on('partly'), dissenting: on('dissenting') };
}

/** Those from fresh sources, or all when none is. A fallback counts only when nothing else is there. */
export function freshest<T extends { voter: Voter }>(all: T[]): T[] {
  const contributors = all.every(({ voter }) => voter.fallback) ? all : all.filter(({ voter }) => !voter.fallback);
  return contributors.some(({ voter }) => voter.fresh) ? contributors.filter(({ voter }) => voter.fresh) : contributors;
}

/** The weight of some sources that say one thing, best first. A site or an upstream counts once, and a copy for little. */
export function weightOfVoters(voters: Voter[], weightOf = ({ score }: Voter) => score): number {
  const counted: Voter[] = [];
  let support = 0;
  for (const voter of voters) {
    if (counted.some((other) => haveOneOrigin(voter, other))) continue;
    const copied = counted.reduce((most, { site }) => Math.max(most, voter.copies?.(site) ?? 0), 0);
    support += weightOf(voter) * (1 - copied);
    counted.push(voter);
  }
  return support;
}

const haveOneOrigin = (a: Voter, b: Voter): boolean =>
  a.site === b.site || (a.upstream !== undefined && a.upstream === b.upstream);

function choicesOf<T extends Contributor>(
  field: ValueField | RecordField,
  path: string,
  contributors: T[],
  values: ValueTypes,
): Choice<T>[] {
  const isText = field.kind === 'value' && field.is === 'Text';
  const choices = new Map<string, Choice<T>>();
  for (const contributor of contributors) {
    const value = contributor.data[field.name] ?? null;
    const keyOf = (item: Json) => (isText ? values.get('Text')?.key(item) : item);
    const key = contributors.length === 1 ? '' : JSON.stringify([value].flat().map(keyOf));
    const choice = choices.get(key);
    if (choice) choice.contributors.push(contributor);
    else choices.set(key, { value, contributors: [contributor], weight: 0 });
  }
  if (choices.size === 1) return [...choices.values()];
  // Where the templates of one upstream differ, the best speaks for all.
  const voters = contributors.map(({ voter }) => voter);
  const voting = new Set(
    contributors.filter(({ voter }, at) => voters.findIndex((other) => haveOneOrigin(voter, other)) === at),
  );
  const weightOf = (voter: Voter) => voter.scoreOn?.(path) ?? voter.score;
  for (const choice of choices.values()) {
    const own = choice.contributors.filter((contributor) => voting.has(contributor)).map(({ voter }) => voter);
    choice.weight = weightOfVoters(
      own.sort((a, b) => weightOf(b) - weightOf(a)),
      weightOf,
    );
  }
  return [...choices.values()];
}

interface Supported<T> {
  choice: Choice<T>;
  support: number;
}

/** Two wordings that support each other have the same support. Then the one with fewer initials wins, or else the commoner. */
function isBetter<T>(a: Supported<T>, b: Supported<T>, overlap: Overlap): boolean {
  if (Math.abs(a.support - b.support) > 1e-9 * b.support) return a.support > b.support;
  if (!overlap.between(a.choice, b.choice)) return false;
  return (overlap.wordsIn(a.choice) - overlap.wordsIn(b.choice) || a.choice.weight - b.choice.weight) > 0;
}

const isVaguer = (value: Json, other: Json): boolean =>
  isRecord(value) && isRecord(other) && QUALIFIERS.some((part) => value[part] === null && Boolean(other[part]));

const withoutTolerance = <F extends Field>(field: F): F =>
  field.kind === 'value' && field.within !== undefined ? { ...field, within: undefined } : field;
