import fc from 'fast-check';
import { expect, it } from 'vitest';
import { LongAnswers, REPLY_BYTES } from '../../src/mcp/long-answers.js';

function partsOf(answer, long = new LongAnswers()) {
  const texts = [long.first(answer, 'cursor')];
  for (let more = JSON.parse(texts[0])._more; more; more = JSON.parse(texts.at(-1))._more)
    texts.push(long.next(more.cursor));
  return texts;
}

/** As an agent would: lists and texts are joined, and `unfinished` says where an item goes on. */
function join(before, after, open) {
  if (typeof before === 'string') return before + after;
  if (Array.isArray(before)) {
    if (!open?.length) return [...before, ...after];
    return [...before.slice(0, -1), join(before.at(-1), after[0], open.slice(1)), ...after.slice(1)];
  }
  const joined = Object.entries(after).map(([key, value]) => [
    key,
    key in before ? join(before[key], value, open?.[0] === key ? open.slice(1) : undefined) : value,
  ]);
  return { ...before, ...Object.fromEntries(joined) };
}

it('cuts any answer into short parts that join to the whole', () => {
  const text = fc
    .tuple(fc.constantFrom('a', '"\n', '語', '🌊x', '\u0001'), fc.nat(30_000))
    .map(([unit, count]) => unit.repeat(count));
  const { record } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, text, fc.integer(), fc.array(tie('value'), { maxLength: 4 }), tie('record')),
    record: fc.dictionary(fc.constantFrom('a', 'b', 'items'), tie('value'), { noNullPrototype: true }),
  }));
  let longest = 0;
  fc.assert(
    fc.property(record, (answer) => {
      const texts = partsOf(answer);
      longest = Math.max(longest, texts.length);
      for (const part of texts) expect(Buffer.byteLength(part)).toBeLessThanOrEqual(REPLY_BYTES);
      expect(texts.some((part) => /\\ud[89a-f]/.test(part))).toBe(false);
      let [whole, open] = [{}, undefined];
      for (const { _more, ...part } of texts.map((each) => JSON.parse(each))) {
        whole = join(whole, part, open);
        open = _more?.unfinished?.split('.');
      }
      expect(whole).toEqual(answer);
    }),
    { seed: 7, numRuns: 60 },
  );
  expect(longest).toBeGreaterThan(5);
});

it('forgets the oldest answers, and refuses one that could not be kept', () => {
  const long = new LongAnswers();
  const start = (size) => JSON.parse(long.first({ text: 'x'.repeat(size) }, 'cursor'))._more.cursor;
  const cursors = [12e6, 12e6, 12e6].map(start);
  expect(() => long.next(cursors[0])).toThrow('Call again without it');
  expect(long.next(cursors[2])).toBe(long.next(cursors[2]));
  expect(() => start(17e6)).toThrow('past the limit of 16 MB');
});
