import { describe, expect, test } from 'vitest';
import { valueAt, verdictOn } from '../../scripts/train/case.js';
import { examples } from '../../scripts/train/examples/index.js';
import { readCase } from './read-case.js';

describe.each(Object.entries(examples))('%s', (_, cases) => {
  test('every case has a check, and an id of its own', () => {
    const isFaulty = (one, index) =>
      Object.keys(one.expect).length === 0 || cases.findIndex(({ id }) => id === one.id) < index;
    expect(cases.filter(isFaulty).map(({ id }) => id)).toEqual([]);
  });

  for (const one of cases) {
    test(one.id, () => {
      const { data } = readCase(one);
      const faults = Object.entries(one.expect).flatMap(([path, check]) => {
        const got = valueAt(data, path);
        if (verdictOn(got, check) === 'right') return [];
        return [
          `${path || '(the whole)'}: got ${JSON.stringify(got)}, wanted ${JSON.stringify(check.equals ?? check)}`,
        ];
      });
      if (faults.length > 0) expect.fail(faults.join('\n'));
    });
  }
});
