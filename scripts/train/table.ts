import type { FeatureName } from '../../dist/locate/ranker.js';
import { BINS } from './boost.js';

/** One question that the reader asked about a case, with its answer. */
export interface Answered<Source> {
  source: Source;
  features: readonly FeatureName[];
  /** The options' rows, one after another. */
  rows: Float32Array;
  right: boolean[];
  /** The case says that there is no value, so none is the right answer. */
  isAbsent: boolean;
}

/** One ranker's questions, with each feature's values cut into bins. */
export interface Table<Source = unknown> {
  features: readonly FeatureName[];
  sources: Source[];
  /** The first row of each question, and the end of the last. */
  starts: number[];
  right: Uint8Array;
  bins: Uint8Array;
  /** For each feature, the greatest value of each bin but the last. */
  edges: number[][];
}

/** So many of a feature's values are looked at to cut it. */
const SAMPLE = 40_000;

export function tableOf<Source>(questions: Answered<Source>[]): Table<Source> {
  const features = questions[0]?.features ?? [];
  const width = features.length;
  const starts = [0];
  for (const { right } of questions) starts.push((starts.at(-1) as number) + right.length);
  const count = starts.at(-1) as number;
  // The right options are few, and the cuts must part their values too.
  const step = Math.ceil(count / SAMPLE);
  const sampled = questions.flatMap(({ rows, right }, at) =>
    right.flatMap((isRight, row) =>
      (isRight && row % 2 === 0) || (starts[at] + row) % step === 0
        ? [rows.subarray(row * width, (row + 1) * width)]
        : [],
    ),
  );
  // A rare feature may be 0 in the whole sample, so each one's extremes are added.
  const [least, most] = [new Float32Array(width), new Float32Array(width)];
  for (const { rows } of questions)
    for (let place = 0; place < rows.length; place++) {
      least[place % width] = Math.min(least[place % width], rows[place]);
      most[place % width] = Math.max(most[place % width], rows[place]);
    }
  sampled.push(least, most);
  const edges = features.map((_, feature) => edgesOf(Float32Array.from(sampled, (row) => row[feature]).sort()));
  const bins = new Uint8Array(count * width);
  for (const [at, { rows }] of questions.entries()) {
    const offset = starts[at] * width;
    for (let place = 0; place < rows.length; place++) {
      const own = edges[place % width];
      let bin = 0;
      while (bin < own.length && rows[place] > own[bin]) bin++;
      bins[offset + place] = bin;
    }
  }
  return {
    features,
    sources: questions.map(({ source }) => source),
    starts,
    right: Uint8Array.from(
      questions.flatMap(({ right }) => right),
      Number,
    ),
    bins,
    edges,
  };
}

/** Cuts halfway between neighbouring values, so that bins hold about as many each. One common value does not use them up. */
function edgesOf(sorted: Float32Array): number[] {
  const distinct: [value: number, count: number][] = [];
  for (const value of sorted) {
    const last = distinct.at(-1);
    if (last?.[0] === value) last[1] += 1;
    else distinct.push([value, 1]);
  }
  const sizes = distinct.map(([, count]) => Math.min(count, sorted.length / BINS));
  const size = distinct.length <= BINS ? 0 : sizes.reduce((sum, each) => sum + each, 0) / (BINS - 1);
  const edges = new Set<number>();
  let held = 0;
  for (let at = 0; at + 1 < distinct.length && edges.size < BINS - 1; at++) {
    held += sizes[at];
    if (held < size) continue;
    edges.add(Number(((distinct[at][0] + distinct[at + 1][0]) / 2).toPrecision(4)));
    held = 0;
  }
  return [...edges];
}
