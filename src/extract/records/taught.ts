import type { AnyNode } from 'domhandler';
import { lookupOf } from '../../locate/clues/extent.js';
import type { PageContext } from '../../locate/context.js';
import { overlaps } from '../../locate/text/span.js';
import type { Candidate } from '../candidates/candidate.js';
import { isRuledOut } from '../candidates/labelled.js';
import type { Target } from '../candidates/target.js';
import { CLUES, taughtValues } from '../candidates/taught.js';
import { taughtLists } from '../candidates/taught-lists.js';
import { Agreement } from '../features/agreement.js';
import { taughtFeatures } from '../features/index.js';
import { type Choice, choose, groupAnswers, rank, sayTheSame } from './choose.js';

/** Of the values that a field would be given with no clues, so many stand beside those that its clues point at. */
const MOST_UNTAUGHT = 5;
const LEAST_CHANCE = 0.01;

/**
 * Chooses a taught field's value under a node. Its label, heading, embedded property, selector and paths each point
 * somewhere, so a redesign that breaks one leaves the others. `plain` and `chances` are what it is read as without them.
 */
export function chooseTaught(
  target: Target,
  from: AnyNode,
  plain: Candidate[],
  chances: number[],
  context: PageContext,
): Choice {
  const { field } = target;
  const needs = field.clues?.needs;
  const lookup = lookupOf(field, from, context);
  const untaught = plain
    .map((candidate, at): [Candidate, number] => [candidate, chances[at] as number])
    .filter(([, chance]) => chance >= LEAST_CHANCE)
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_UNTAUGHT);
  const all = (field.list ? taughtLists : taughtValues)(lookup, untaught).filter(
    (one) => !isRuledOut(one, field) && (!needs || one.clues?.has(needs)),
  );
  for (const candidate of all)
    candidate.locator = CLUES.find((clue) => candidate.clues?.has(clue)) ?? candidate.locator;
  const [valued, unread] = [all.filter(({ value }) => value !== null), all.filter(({ value }) => value === null)];
  const agreement = new Agreement(valued, [], target, context);
  const options = valued.map((candidate) => ({ candidate, target, context, lookup, agreement, unread }));
  const answers = groupAnswers(valued, rank('taught', target.path, taughtFeatures, options, context), (a, b) =>
    sayTheSame(field, a, b, context),
  );
  const choice = choose(answers, unread);
  if (!choice.candidate) return choice;
  // The value has the clues of every place that gives it.
  const same = valued.filter((other) => agreement.keys.get(other) === agreement.keys.get(choice.candidate));
  return {
    ...choice,
    candidate: { ...choice.candidate, clues: new Map(same.flatMap(({ clues }) => [...(clues ?? [])])) },
  };
}

/** Clues that name a value, where the others say only where it stood. */
const NAMING = ['label', 'css', 'path', 'schemaOrg', 'heading'];

/** When a value is missing, its neighbour moves into its place. That text stays with the field that is surer of it. */
export function withoutNeighbours<T extends Choice | undefined>(choices: Map<Target, T>): Map<Target, T | Choice> {
  const given = [...choices.values()].flatMap((choice: Choice | undefined) => (choice?.candidate ? choice : []));
  function isNeighbours(choice: Choice | undefined): boolean {
    const span = choice?.candidate?.spans[0];
    if (!choice?.candidate?.clues || !span) return false;
    const { clues, text } = choice.candidate;
    if (NAMING.some((clue) => clues.has(clue))) return false;
    return given.some(
      ({ candidate, confidence }) =>
        confidence > choice.confidence &&
        candidate.text === text &&
        candidate.spans[0] &&
        overlaps(candidate.spans[0], span),
    );
  }
  return new Map(
    [...choices].map(([target, choice]) => [target, isNeighbours(choice) ? { reason: 'ABSENT' } : choice]),
  );
}
