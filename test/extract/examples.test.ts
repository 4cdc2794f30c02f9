import { describe, expect, test } from 'vitest';
import { valueAt, verdictOn } from '../../scripts/train/case.js';
import { examples } from '../../scripts/train/examples/index.js';
import { readCase } from './read-case.js';

/** What the shipped model gets wrong. It must then be in doubt, and a fit that mends one must take it off this list. */
const KNOWN_MISSES = new Set([
  'JSON-LD and microdata give nothing where the things are all others',
  'JSON-LD and microdata do not find a thing of another kind',
  '2 legs are read from a column for each leg',
  "the page gate does not give the site's phone number as the subject's",
  'the page gate does not count a caption that any page might have',
  'a job board of 1 is read from two rows for each',
  'matching a label leaves a preposition that belongs to another word',
  'a value on the line of its label is its share of a pair before it',
  'a value on the line of its label is not the rest of a name',
  'gaps stay aligned in columns',
  'a bare Phone in a p is not the mobile',
  'a bare Phone in a div is not the mobile',
  'a bare Money in a p is not the lateFee',
  'a bare Money in a div is not the lateFee',
  '<p>Owner Support Forum gives no Owner',
  '<p>Builder Open Day gives no Builder',
  'an item fills a gap from a second listing, which adds no item',
  "the title of the card that holds the list names the thing, and not the article's heading",
  "the page's subject leaves out a number and parts that the title lacks",
]);

describe.each(Object.entries(examples))('%s', (_, cases) => {
  test('every case has a check, and an id of its own', () => {
    const isFaulty = (one, index) =>
      Object.keys(one.expect).length === 0 || cases.findIndex(({ id }) => id === one.id) < index;
    expect(cases.filter(isFaulty).map(({ id }) => id)).toEqual([]);
  });

  for (const one of cases.filter(({ id }) => !KNOWN_MISSES.has(id)))
    test(one.id, () => {
      const faults = faultsOf(one).map(
        ({ path, got, check }) =>
          `${path || '(the whole)'}: got ${JSON.stringify(got)}, wanted ${JSON.stringify(check.equals ?? check)}`,
      );
      if (faults.length > 0) expect.fail(faults.join('\n'));
    });

  for (const one of cases.filter(({ id }) => KNOWN_MISSES.has(id)))
    test(`a known miss gives no wrong value with confidence: ${one.id}`, () => {
      const faults = faultsOf(one);
      expect(faults).not.toEqual([]);
      const evidence = readCase(one).readings.flatMap((reading) => reading.evidence);
      for (const { path, got } of faults.filter(({ got }) => got !== null)) {
        const own = evidence.filter((entry) => entry.confidence !== null && (path === '' || entry.path === path));
        expect(Math.min(...own.map(({ confidence }) => confidence), own.length), `${path}: ${got}`).toBeLessThan(0.9);
      }
    });
});

function faultsOf(one) {
  const { data } = readCase(one);
  return Object.entries(one.expect)
    .map(([path, check]) => ({ path, check, got: valueAt(data, path) }))
    .filter(({ got, check }) => verdictOn(got, check) !== 'right');
}
