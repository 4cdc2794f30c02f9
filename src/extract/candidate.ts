import type { Json } from '../definition/record.js';
import type { Box } from '../page/page.js';

/** A stretch of one box's text. */
export interface Span {
  box: Box;
  start: number;
  end: number;
}

/** One locator's offer for one field. */
export interface Candidate {
  /** The whole list, for a list field. Null when a label was found with nothing readable beside it. */
  value: Json;
  text: string;
  locator: string;
  /** From 0 to 1: how likely this is right, judged alone. The scorer weighs agreement and rivalry. */
  score: number;
  /** Where the value is printed; embedded data has no place. */
  spans: Span[];
  label?: { text: string; span?: Span };
}

/** The same candidates, with the score of those that pass a test multiplied by `factor`. */
export function lowered(
  candidates: readonly Candidate[],
  test: (candidate: Candidate) => boolean,
  factor: number,
): Candidate[] {
  return candidates.map((candidate) =>
    test(candidate) ? { ...candidate, score: candidate.score * factor } : candidate,
  );
}
