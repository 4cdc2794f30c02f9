import type { AnyNode } from 'domhandler';
import type { Clues, ValueField } from '../../definition/model.js';
import type { Candidate } from '../candidate.js';
import type { Context } from '../context.js';
import type { Range, Sheet } from './sheet.js';
import { clues as weights } from './weights.js';

/** The choice of one field's value, on a page or in one record's group. */
export interface Election {
  field: ValueField;
  clues: Clues;
  /** Where paths and selectors start. */
  from: AnyNode;
  /** What `from` prints. */
  scope: Range;
  /** What the locators that need no example offer. */
  others: readonly Candidate[];
  sheet: Sheet;
  context: Context;
}

/** How much each kind of clue speaks for a candidate, or against it. */
export type Votes = Map<string, number>;

/** A kind of clue votes once for a candidate, with its best reason. */
export function cast(votes: Votes, kind: string, weight: number): void {
  if (weight !== 0) votes.set(kind, Math.max(votes.get(kind) ?? weight, weight));
}

export const totalOf = (votes: Votes): number => [...votes.values()].reduce((sum, weight) => sum + weight, 0);

/** The kind of clue that spoke loudest, which evidence names as the locator. */
export const loudest = (votes: Votes): string => [...votes].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 'clues';

/** A candidate's score, from its votes and those of its best rival. */
export function scoreOf(total: number, rival: number): number {
  const belief = 1 - 0.5 * Math.exp((weights.least - total) * weights.steepness);
  const lead = Math.min(1, (total - Math.max(rival, 0)) / weights.clearLead);
  return Math.min(0.99, belief * (1 - weights.rivalry * (1 - lead)));
}
