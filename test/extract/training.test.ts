import { describe, expect, test } from 'vitest';
import { fit } from '../../scripts/train/boost.js';
import { readFolder } from '../../scripts/train/folder.js';
import { seeded } from '../../scripts/train/random.js';
import { tableOf } from '../../scripts/train/table.js';
import { modelOf } from '../../src/extract/model/model.js';
import { folderWith } from '../support/folder.js';

const SETTINGS = { trees: 40, depth: 2, rate: 0.3, features: 1, leastWeight: 0.1, shrinkage: 1 };

/** Questions of three options. The one that is `marked`, if any, is right four times in five. */
function fitted(direction: number, seed = 1) {
  const random = seeded(5);
  const features = [
    { name: 'marked', direction },
    { name: 'noise', direction: 0 },
  ];
  const questions = Array.from({ length: 2000 }, () => {
    const [marked, holds] = [random.below(4), random.chance(0.8)];
    const rows = Float32Array.from([0, 1, 2].flatMap((at) => [Number(at === marked), random.below(3)]));
    return { source: null, features, rows, right: [0, 1, 2].map((at) => holds && at === marked), isAbsent: false };
  });
  const weights = fit(tableOf(questions), new Float32Array(questions.length).fill(1), SETTINGS, seed);
  const rank = (...marks) =>
    modelOf(() => weights).rank({ ranker: 'value', features, rows: marks.map((mark) => Float32Array.of(mark, 1)) });
  return { weights, rank };
}

describe('a fitted ranker', () => {
  test('gives an option the chance that it is right, and leaves the rest to none', () => {
    const { rank } = fitted(0);
    expect(rank(0, 1, 0)[1]).toBeCloseTo(0.8, 1);
    expect(Math.max(...rank(0, 0, 0))).toBeLessThan(0.02);
  });

  test('never counts a feature against its direction', () => {
    const [plain, marked] = fitted(-1).rank(0, 1);
    expect(marked).toBeLessThanOrEqual(plain);
  });

  test('is the same for the same seed', () => {
    expect(fitted(0, 7).weights).toEqual(fitted(0, 7).weights);
  });

  test('is refused when it tests a feature that the reader lacks', () => {
    const model = modelOf(() => ({ features: ['gone'], trees: [[0, 0.5, 0, 1]] }));
    expect(() => model.rank({ ranker: 'value', features: [], rows: [new Float32Array()] })).toThrow(/lacks: gone/);
  });
});

describe('a folder of cases', () => {
  const one = { id: 'yard/otter', type: 'Boat', page: 'otter.html', expect: { berths: { number: [4] } } };
  const files = { 'otter.html': '<p>Berths: 4', 'types.json': '{ "Boat": { "type": "Boat" } }' };

  test('gives each case its page and its type', () => {
    const [read] = readFolder(folderWith({ ...files, 'cases/boats.json': JSON.stringify([one]) })).get('boats');
    expect([String(read.html), read.type]).toEqual(['<p>Berths: 4', { type: 'Boat' }]);
  });

  test.each([
    ['{', /boats\.json cannot be read/],
    ['{}', /boats\.json is not a list of cases/],
    ['[{ "id": "a" }]', /has no "page" or "html"/],
  ])('names the fault in %s', (text, message) => {
    expect(() => readFolder(folderWith({ ...files, 'cases/boats.json': text }))).toThrow(message);
  });
});
