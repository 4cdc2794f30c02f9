import type { PageContext } from '../../locate/context.js';
import type { FeatureName } from '../../locate/ranker.js';
import type { Candidate } from '../candidates/candidate.js';
import type { Target } from '../candidates/target.js';

/** A number about an option. Nothing here says how much it counts: the trainer finds that. */
type Measure<Facts> = (facts: Facts) => number | boolean | undefined;
type Feature<Facts> = Measure<Facts> | [direction: number, measure: Measure<Facts>];

/** More of it can only speak for an option. No tree splits it the other way, so it carries over to types that it never saw. */
export const pro = <Facts>(measure: Measure<Facts>): Feature<Facts> => [1, measure];
/** More of it can only speak against. */
export const con = <Facts>(measure: Measure<Facts>): Feature<Facts> => [-1, measure];

/** Some features, and how to write them into an option's row. */
export interface Family<Option> {
  features: FeatureName[];
  fill(option: Option, row: Float32Array, offset: number): void;
}

/** One candidate for one field. */
export interface CandidateOption {
  candidate: Candidate;
  target: Target;
  context: PageContext;
}

/** Features that share some facts about an option. Where `factsOf` has none, they are all 0. */
export function family<Option, Facts>(
  name: string,
  factsOf: (option: Option) => Facts | undefined,
  features: Record<string, Feature<NoInfer<Facts>>>,
): Family<Option> {
  const all = Object.entries(features).map(([key, feature]) => {
    const [direction, measure] = Array.isArray(feature) ? feature : [0, feature];
    return { name: `${name}.${key}`, direction, measure };
  });
  const measures = all.map(({ measure }) => measure);
  return {
    features: all.map(({ name, direction }) => ({ name, direction })),
    fill(option, row, offset) {
      const facts = factsOf(option);
      if (facts !== undefined)
        for (let at = 0; at < measures.length; at++)
          row[offset + at] = +((measures[at] as Measure<Facts>)(facts) ?? 0) || 0;
    },
  };
}

/** Several families as one. */
export function together<Option>(...families: Family<Option>[]): Family<Option> {
  return {
    features: families.flatMap(({ features }) => features),
    fill(option, row, offset) {
      let at = offset;
      for (const { features, fill } of families) {
        fill(option, row, at);
        at += features.length;
      }
    },
  };
}

/** A row for each option. They share one buffer, since a page has thousands. */
export function featureRowsOf<Option>({ features, fill }: Family<Option>, options: readonly Option[]): Float32Array[] {
  const width = features.length;
  const buffer = new Float32Array(width * options.length);
  return options.map((option, at) => {
    fill(option, buffer, at * width);
    return buffer.subarray(at * width, (at + 1) * width);
  });
}

/** The share of some things that pass a test. */
export function share<T>(items: readonly T[], test: (item: T) => unknown): number {
  let count = 0;
  for (const item of items) if (test(item)) count += 1;
  return count / (items.length || 1);
}

/** One feature for each of some names: whether the facts have that one. */
export function oneOf<Facts>(
  names: readonly string[],
  nameOf: (facts: Facts) => string | undefined,
): Record<string, Measure<Facts>> {
  return Object.fromEntries(names.map((name) => [name, (facts: Facts) => nameOf(facts) === name]));
}
