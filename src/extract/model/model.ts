import { createRequire } from 'node:module';
import type { FeatureName, Model, RankerName } from '../../locate/ranker.js';

/** A leaf's score, or a test: a feature's index, the most that it may be to go left, and the two branches. */
export type Tree = number | [feature: number, most: number, left: Tree, right: Tree];

/** One ranker as its file holds it. An option's score is the sum of the trees', and that of "none" is 0. */
export interface Weights {
  features: string[];
  trees: Tree[];
}

/** After each batch of trees, an option that trails the leader by more than this is given no chance, and no more time. */
const BATCH = 24;
const HOPELESS = 9;

/** A ranker's trees in flat arrays. A node's left branch is the next node. */
class Forest {
  readonly #roots: number[] = [];
  readonly #feature: Int16Array;
  readonly #number: Float32Array;
  readonly #right: Int32Array;

  constructor({ features, trees }: Weights, known: readonly FeatureName[]) {
    const indexes = features.map((name) => known.findIndex((feature) => feature.name === name));
    const lost = features.filter((_, at) => indexes[at] === -1);
    if (lost.length > 0)
      throw new Error(`The model has features that the reader lacks: ${lost.join(', ')}. Fit it again.`);
    const [feature, number, right]: [number[], number[], number[]] = [[], [], []];
    function add(tree: Tree): void {
      const at = right.push(0) - 1;
      feature.push(typeof tree === 'number' ? -1 : (indexes[tree[0]] as number));
      number.push(typeof tree === 'number' ? tree : tree[1]);
      if (typeof tree === 'number') return;
      add(tree[2]);
      right[at] = right.length;
      add(tree[3]);
    }
    for (const tree of trees) {
      this.#roots.push(right.length);
      add(tree);
    }
    [this.#feature, this.#number, this.#right] = [
      Int16Array.from(feature),
      Float32Array.from(number),
      Int32Array.from(right),
    ];
  }

  chances(rows: readonly Float32Array[]): number[] {
    const scores = new Float64Array(rows.length);
    let best = 0;
    for (let first = 0; first < this.#roots.length; first += BATCH) {
      const least = best - HOPELESS;
      best = 0;
      for (let at = 0; at < rows.length; at++) {
        const score = scores[at] as number;
        scores[at] = score < least ? Number.NEGATIVE_INFINITY : score + this.#sum(rows[at] as Float32Array, first);
        best = Math.max(best, scores[at] as number);
      }
    }
    const odds = Array.from(scores, (score) => Math.exp(score - best));
    const total = odds.reduce((sum, each) => sum + each, Math.exp(-best));
    return odds.map((each) => each / total);
  }

  #sum(row: Float32Array, first: number): number {
    const [feature, number, right, roots] = [this.#feature, this.#number, this.#right, this.#roots];
    let sum = 0;
    for (let tree = first, end = Math.min(first + BATCH, roots.length); tree < end; tree++) {
      let node = roots[tree] as number;
      for (let test = feature[node] as number; test >= 0; test = feature[node] as number)
        node = (row[test] as number) <= (number[node] as number) ? node + 1 : (right[node] as number);
      sum += number[node] as number;
    }
    return sum;
  }
}

/** A model whose rankers are each asked for when first needed. */
export function modelOf(weightsOf: (ranker: RankerName) => Weights): Model {
  const forests = new Map<RankerName, Forest>();
  return {
    rank({ ranker, features, rows }) {
      if (rows.length === 0) return [];
      const forest = forests.get(ranker) ?? new Forest(weightsOf(ranker), features);
      forests.set(ranker, forest);
      return forest.chances(rows);
    },
  };
}

export const shippedModel = modelOf((ranker) => createRequire(import.meta.url)(`#weights/${ranker}.json`));
