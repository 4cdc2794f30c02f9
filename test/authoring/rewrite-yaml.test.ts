import fc from 'fast-check';
import { expect, it } from 'vitest';
import { dataOf, rewriteYaml } from '../../src/authoring/rewrite-yaml.js';
import { toYaml } from '../../src/learn/yaml-text.js';

const TEXT = `# A shop.
type:    Plant
params: { zip: 02139, v: 1.10 }
fields:
  # What it costs.
  price: { label: Price } # With tax.
  height: { label: Tall }
`;

it('changes only the section that differs, and keeps the comments of a key that is renamed', () => {
  const data = dataOf(TEXT);
  const wanted = { ...data, fields: { cost: data.fields.price, height: { label: 'High' } } };
  expect(rewriteYaml(TEXT, wanted)).toBe(TEXT.replace('price:', 'cost:').replace('Tall', 'High'));
  expect(rewriteYaml(TEXT.replaceAll('\n', '\r\n'), wanted)).toBe(rewriteYaml(TEXT, wanted).replaceAll('\n', '\r\n'));
});

it('takes a text that was pasted with its fence, or has old line ends', () => {
  const wanted = { ...dataOf(TEXT), type: 'Tree' };
  for (const text of [`\`\`\`yaml\n${TEXT}\`\`\`\n`, TEXT.replaceAll('\n', '\r')])
    expect(rewriteYaml(text, wanted).trim()).toBe(TEXT.replace('   Plant', 'Tree').trim());
});

it('refuses a change that an anchor would carry to another place', () => {
  const text = 'fields:\n  a: &same { label: A }\n  b: *same\n';
  expect(dataOf(rewriteYaml(text, { fields: { a: { label: 'A' }, b: { label: 'B' } } })).fields.b.label).toBe('B');
  expect(() => rewriteYaml(text, { fields: { a: { label: 'B' }, b: { label: 'A' } } })).toThrow('anchor');
});

it('says what was wanted, whatever the text said before', () => {
  const key = fc.constantFrom('a', 'b', 'c', 'fields');
  const { map } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('x', 'a: b', '{{ id }}', 'two\nlines', 1, true, null),
      fc.array(tie('value'), { maxLength: 3 }),
      tie('map'),
    ),
    map: fc.dictionary(key, tie('value'), { minKeys: 1, noNullPrototype: true }),
  }));
  fc.assert(
    fc.property(map, map, (before, after) => void expect(dataOf(rewriteYaml(toYaml(before), after))).toEqual(after)),
    { seed: 15, numRuns: 100 },
  );
});
