// What the reader makes of one page: every candidate of each field with its chance, and not only the winners.
import {
  type Candidate,
  type Choice,
  type Choices,
  choiceOf,
  readPage,
  type Target,
  targetsOf,
  whyNotOfType,
} from '../../extract/for-learning.js';
import type { PageContext } from '../../locate/context.js';
import type { Model } from '../../locate/ranker.js';

export interface Vote {
  candidate: Candidate;
  chance: number;
}

/** One field on one page. */
export interface FieldOnPage {
  context: PageContext;
  /** The likeliest first. */
  votes: Vote[];
  /** What the reader gives, reading this page alone. */
  choice: Choice | undefined;
}

export interface PageVotes {
  context: PageContext;
  choices: Choices;
  /** Why the reader finds no record of the type. */
  reason: string | undefined;
  /** By each field's dotted path. */
  samples: Map<string, FieldOnPage>;
}

export const targetsOn = ({ type }: PageContext): Target[] => targetsOf(type.fields, { path: '', inItem: false });

/** Reads a page as if it did not have the candidates that are `leftOut`. */
export function votesOn(context: PageContext, leftOut: (candidate: Candidate) => boolean = () => false): PageVotes {
  const { model } = context;
  const ranked = new Map<string, Vote[]>();
  const listening: Model = {
    rank(question) {
      if (question.ranker !== 'value' || question.path.includes('*')) return model.rank(question);
      const candidates = (question.options as { candidate: Candidate }[]).map(({ candidate }) => candidate);
      const kept = candidates.flatMap((candidate, at) => (leftOut(candidate) ? [] : at));
      const chances = candidates.map(() => 0);
      const rows = kept.map((at) => question.rows[at] as Float32Array);
      for (const [at, chance] of model.rank({ ...question, rows }).entries()) chances[kept[at] as number] = chance;
      // A field may be ranked again among more candidates. The last ranking decides.
      ranked.set(
        question.path,
        kept.map((at) => ({ candidate: candidates[at] as Candidate, chance: chances[at] as number })),
      );
      return chances;
    },
  };
  const choices = readPage({ ...context, model: listening });
  const samples = targetsOn(context).map(({ path, via, field }): [string, FieldOnPage] => {
    const holder = via.reduce((outer, name) => outer.get(name) as Choices, choices);
    const choice = choiceOf(holder, field.name);
    const votes = ranked.get(path) ?? [];
    // The type's own `css`, `path` or `near` gives a value without any ranking.
    const isUnranked = choice?.candidate && !votes.some(({ candidate }) => candidate === choice.candidate);
    const all = isUnranked ? [{ candidate: choice.candidate, chance: choice.confidence }] : votes;
    return [path, { context, choice, votes: all.sort((a, b) => b.chance - a.chance) }];
  });
  return { context, choices, reason: whyNotOfType(choices, context), samples: new Map(samples) };
}
