import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { evaluate, isPlainPath, isTrue, lookUp } from '../../src/definition/expression.js';
import { FUNCTIONS } from '../../src/definition/expression-functions.js';
import { namesUsed } from '../../src/definition/expression-uses.js';
import { parseRate, parseSpan } from '../../src/definition/spans.js';
import { fillText, parseText, wholeExpression } from '../../src/definition/text-template.js';

const now = new Date('2026-03-01T23:30:00Z');
const run = (source, scope = {}) => evaluate(source, scope, { now, tables: { codes: { 7: 'seven' } } });

describe('expressions', () => {
  it.each([
    ['$now()', '2026-03-01T23:30:00.000Z'],
    ['$now("[Y]-[M01]-[D01]", "+0100")', '2026-03-02'],
    ['$millis()', now.getTime()],
    ['$moment($now(), "Europe/Oslo")', { date: '2026-03-02', time: '00:30', instant: '2026-03-02T00:30:00+01:00' }],
    ['$moment("2026-07-01 08:00", "America/New_York").instant', '2026-07-01T08:00:00-04:00'],
    ['$moment("2026-07-01T08:00:00+05:30").time', '08:00'],
    ['$moment("2026-07-01T08:00")', { date: '2026-07-01', time: '08:00', instant: null }],
    ['$moment("2026-07-01", "Asia/Tokyo")', { date: '2026-07-01', time: null, instant: null }],
    ['$moment($millis(), "UTC").instant', '2026-03-01T23:30:00Z'],
    ['$moment($millis() / 1000, "UTC").instant', '2026-03-01T23:30:00Z'],
    ['$moment($moment($now()), "Asia/Tokyo").time', '08:30'],
    ['$moment("soon", "UTC")', undefined],
    ['$moment(missing, "UTC")', undefined],
    ['$table("codes", 7)', 'seven'],
    ['$table("codes", "constructor")', undefined],
    ['$fold("Café-Bar ŁÓDŹ")', 'cafe bar lodz'],
    ['$quote(missing)', undefined],
  ])('evaluates %s', async (source, expected) => {
    expect(await run(source)).toEqual(expected);
  });

  it('removes null properties, and keeps the nulls of lists in place', async () => {
    const reply = { a: null, list: [1, null, 3] };
    expect(await run('[reply.a & "C", reply.a ?? 5, reply.list[2]]', { reply })).toEqual(['C', 5, 3]);
  });

  it.each([
    ['$eval("1")', '$eval is not available'],
    ['$random()', '$random is not available'],
    ['$shuffle([1])', '$shuffle is not available'],
    ['$table("code", 1)', 'Did you mean "codes"?'],
    ['$moment($now(), "Mars/Olympus")', '"Mars/Olympus" is not a time zone'],
    ['($f := function($n) { 1 + $f($n) }; $f(1))', 'Stack overflow'],
    ['[1..9000000]', 'sequence'],
    ['function($x) { $x }', 'gives a function'],
  ])('fails %s as a template error', async (source, reason) => {
    await expect(run(source)).rejects.toMatchObject({
      status: 'TEMPLATE_ERROR',
      message: expect.stringContaining(reason),
    });
  });

  it('lists only functions that exist', async () => {
    for (const name of FUNCTIONS) expect(await run(`$type($${name})`), name).toBe('function');
  });

  it('quotes any text as one string literal', async () => {
    const text = fc.string({
      unit: fc.oneof(fc.constantFrom('"', '\\', '\n', '\r', '\0'), fc.string({ unit: 'binary' })),
    });
    await fc.assert(
      fc.asyncProperty(text, async (given) => {
        expect(JSON.parse(String(await run('$quote(given)', { given })))).toBe(given);
      }),
      { seed: 1 },
    );
  });

  it('looks up a plain path as JSONata does', async () => {
    const { value } = fc.letrec((tie) => ({
      record: fc.dictionary(fc.constantFrom('a', 'b'), tie('value')),
      value: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom(0, 'x', false, null),
        tie('record'),
        fc.array(tie('record'), { minLength: 1, maxLength: 3 }),
      ),
    }));
    await fc.assert(
      fc.asyncProperty(value, fc.constantFrom('a', 'a.b', 'a.b.a'), async (a, path) => {
        expect(lookUp(path, { a })).toEqual(await run(`(${path})`, { a }));
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it('tells plain paths from expressions', () => {
    expect(['a.b_1', 'true', 'a[0]', '$x', 'a or b', 'index'].filter(isPlainPath)).toEqual(['a.b_1', 'index']);
  });

  it("judges conditions by JSONata's rules", () => {
    expect([undefined, null, 0, '', [], [0], {}, 'no', [0, 1], { a: 1 }].filter(isTrue)).toEqual([
      'no',
      [0, 1],
      { a: 1 },
    ]);
  });

  it.each([
    ['a.b = "x"', ['a']],
    ['a[b = $$.c].{ "x": b }', ['a', 'c']],
    ['$map(a, function($v) { $v.b & c })', ['a', 'c']],
    ['a@$x.b', ['a', 'b']],
    ['$.b^(a)', ['b']],
    ['$lookup($$, "a")', ['a', 'b', 'c']],
    ['a.$lookup($, "b")', ['a']],
  ])('knows which names %s uses', (source, used) => {
    expect(namesUsed(source, ['a', 'b', 'c'])).toEqual(used);
  });
});

describe('texts with {{ }}', () => {
  it('lets an expression hold braces of its own', () => {
    expect(parseText('a{{ {"b":{"c":"}}"}} }}/{{d}}').map((part) => part.expression ?? part)).toEqual([
      'a',
      '{"b":{"c":"}}"}}',
      '/',
      'd',
    ]);
    expect(wholeExpression('{{ a }}{{ b }}')).toBeUndefined();
  });

  it('keeps the type of a whole value, and gives nothing when a part is missing', async () => {
    const fill = (text) => fillText(text, (expression) => lookUp(expression, { zero: 0 }));
    expect(await Promise.all(['{{ zero }}', 'n{{ zero }}', 'n{{ other }}'].map(fill))).toEqual([0, 'n0', undefined]);
  });
});

it('reads spans and rates', () => {
  expect(['30s', '10m', '1.5h', '7d', '250ms', '0', '5'].map(parseSpan)).toEqual([
    30e3,
    6e5,
    54e5,
    6048e5,
    250,
    0,
    undefined,
  ]);
  expect(['1/2s', '600/min', '0/s'].map(parseRate)).toEqual([
    { requests: 1, per: 2000 },
    { requests: 600, per: 60_000 },
    undefined,
  ]);
});
