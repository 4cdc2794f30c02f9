// Gradient-boosted trees for choosing one of several options, or none of them.
import type { Tree, Weights } from '../../dist/extract/model/model.js';
import type { FeatureName } from '../../dist/locate/ranker.js';
import { type Random, seeded } from './random.js';
import type { Table } from './table.js';

export interface Settings {
  trees: number;
  /** 1 makes the model a sum of one step function for each feature, with no interactions. */
  depth: number;
  rate: number;
  /** The share of the features that each tree may test. */
  features: number;
  /** The least weight of doubt in a leaf, and how far a leaf is drawn towards 0. */
  leastWeight: number;
  shrinkage: number;
}

/** An option is left out of a tree with this chance when its gradient is smaller than that, and weighs more when it is not. */
const SKIPPED = 0.9;
const SMALL_GRADIENT = 0.01;
/** As when the model is used, a wrong option that trails by this much is not looked at again. */
const HOPELESS = 9;
const BATCH = 24;
const LARGEST_LEAF = 3;
const LEAST_GAIN = 0.1;

/** Fits one ranker on the questions of a table that have a weight. */
export function fit(table: Table, weights: Float32Array, settings: Settings, seed: number): Weights {
  const random = seeded(seed);
  const { features, starts, right } = table;
  const scores = new Float32Array(right.length);
  const [gradients, hessians] = [new Float32Array(right.length), new Float32Array(right.length)];
  let questions = [...weights.keys()]
    .filter((at) => weights[at] > 0)
    .map((at) => ({
      weight: weights[at],
      rows: Array.from({ length: starts[at + 1] - starts[at] }, (_, row) => starts[at] + row),
    }));
  const trees: Tree[] = [];
  for (let round = 0; round < settings.trees && questions.length > 0; round++) {
    const active: number[] = [];
    for (const { weight, rows } of questions)
      addGradients(rows, weight, { scores, right, gradients, hessians, active, random });
    const allowed = features
      .map((_, at) => at)
      .filter((at) => table.edges[at].length > 0 && random.chance(settings.features));
    const tree = new Grower(table, gradients, hessians, allowed, settings).grow(active);
    for (const { rows } of questions) for (const row of rows) scores[row] += scoreOf(tree, table, row);
    trees.push(tree);
    if (round % BATCH < BATCH - 1) continue;
    questions = questions.map(({ weight, rows }) => {
      const best = rows.reduce((most, row) => Math.max(most, scores[row]), 0);
      return { weight, rows: rows.filter((row) => right[row] || scores[row] > best - HOPELESS) };
    });
  }
  return written(trees, table);
}

interface Round {
  scores: Float32Array;
  right: Uint8Array;
  gradients: Float32Array;
  hessians: Float32Array;
  active: number[];
  random: Random;
}

/** The loss is the log of the chance that any right option is taken, or none where none is right. */
function addGradients(
  rows: number[],
  weight: number,
  { scores, right, gradients, hessians, active, random }: Round,
): void {
  let [total, rightTotal] = [1, 0];
  for (const row of rows) {
    gradients[row] = Math.exp(Math.min(scores[row], 60));
    total += gradients[row];
    if (right[row]) rightTotal += gradients[row];
  }
  for (const row of rows) {
    const chance = gradients[row] / total;
    const gradient = chance - (right[row] ? gradients[row] / rightTotal : 0);
    const isSmall = Math.abs(gradient) < SMALL_GRADIENT;
    if (isSmall && random.chance(SKIPPED)) continue;
    const scale = isSmall ? weight / (1 - SKIPPED) : weight;
    gradients[row] = gradient * scale;
    hessians[row] = Math.max(chance * (1 - chance), Math.abs(gradient) / 4) * scale;
    active.push(row);
  }
}

/** While it is being fitted, a tree tests bins and not values. */
function scoreOf(tree: Tree, { bins, features }: Table, row: number): number {
  let node = tree;
  const offset = row * features.length;
  while (typeof node !== 'number') node = bins[offset + node[0]] <= node[1] ? node[2] : node[3];
  return node;
}

/** The most bins of one feature. */
export const BINS = 32;

class Grower {
  readonly #directions: number[];

  constructor(
    private readonly table: Table,
    private readonly gradients: Float32Array,
    private readonly hessians: Float32Array,
    private readonly allowed: number[],
    private readonly settings: Settings,
  ) {
    this.#directions = allowed.map((feature) => (table.features[feature] as FeatureName).direction);
  }

  grow(rows: number[]): Tree {
    return this.#node(rows, this.#sums(rows), 0);
  }

  /** For each allowed feature and each of its bins, the sums of the gradients and of the hessians. */
  #sums(rows: number[]): Float64Array {
    const { allowed, gradients, hessians } = this;
    const { bins, features } = this.table;
    const sums = new Float64Array((allowed.length + 1) * BINS * 2);
    const last = allowed.length * BINS * 2;
    for (const row of rows) {
      const offset = row * features.length;
      const gradient = gradients[row];
      const hessian = hessians[row];
      for (let at = 0; at < allowed.length; at++) {
        const place = (at * BINS + bins[offset + allowed[at]]) * 2;
        sums[place] += gradient;
        sums[place + 1] += hessian;
      }
      sums[last] += gradient;
      sums[last + 1] += hessian;
    }
    return sums;
  }

  /** A feature that has a direction is only ever split that way. */
  #node(rows: number[], sums: Float64Array, depth: number): Tree {
    const { shrinkage, leastWeight, rate } = this.settings;
    const [gradient, hessian] = sums.subarray(this.allowed.length * BINS * 2);
    const leafOf = (g: number, h: number) => Math.max(-LARGEST_LEAF, Math.min(LARGEST_LEAF, -g / (h + shrinkage)));
    const gainOf = (g: number, h: number, leaf: number) => -(2 * g * leaf + (h + shrinkage) * leaf * leaf);
    const own = leafOf(gradient, hessian);
    let best = { gain: gainOf(gradient, hessian, own) + LEAST_GAIN, at: -1, bin: 0, left: 0, right: 0 };
    for (let at = 0; at < this.allowed.length && hessian >= leastWeight * 2; at++) {
      let g = 0;
      let h = 0;
      for (let bin = 0, count = this.table.edges[this.allowed[at]].length; bin < count; bin++) {
        g += sums[(at * BINS + bin) * 2];
        h += sums[(at * BINS + bin) * 2 + 1];
        if (h < leastWeight || hessian - h < leastWeight) continue;
        const left = leafOf(g, h);
        const right = leafOf(gradient - g, hessian - h);
        const gain = gainOf(g, h, left) + gainOf(gradient - g, hessian - h, right);
        if (gain > best.gain && (right - left) * this.#directions[at] >= 0) best = { gain, at, bin, left, right };
      }
    }
    if (best.at < 0) return own * rate;
    const feature = this.allowed[best.at];
    if (depth + 1 === this.settings.depth) return [feature, best.bin, best.left * rate, best.right * rate];
    const { bins, features } = this.table;
    const [left, right]: number[][] = [[], []];
    for (const row of rows) (bins[row * features.length + feature] <= best.bin ? left : right).push(row);
    const smaller = this.#sums(left.length < right.length ? left : right);
    for (let place = 0; place < sums.length; place++) sums[place] -= smaller[place];
    const [leftSums, rightSums] = left.length < right.length ? [smaller, sums] : [sums, smaller];
    return [feature, best.bin, this.#node(left, leftSums, depth + 1), this.#node(right, rightSums, depth + 1)];
  }
}

/** The trees with values in place of bins, and with only the features that they test. */
function written(trees: Tree[], { features, edges }: Table): Weights {
  const used = new Map<number, number>();
  function write(tree: Tree): Tree {
    if (typeof tree === 'number') return Number(tree.toFixed(2));
    const [feature, bin, left, right] = tree;
    if (!used.has(feature)) used.set(feature, used.size);
    return [used.get(feature) as number, edges[feature][bin], write(left), write(right)];
  }
  const all = trees.map(write);
  return { features: [...used.keys()].map((feature) => features[feature].name), trees: all };
}
