import fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  equivalentOn,
  evaluateOnTree,
  generalizeElements,
  generate,
  normalize,
  PathSyntaxError,
  parsePath,
  printPath,
} from '../../src/lpath/index.js';
import { descendants } from '../../src/lpath/tree.js';
import { parseDocument } from '../../src/page/index.js';

const runs = { seed: 5, numRuns: 300 };
const few = (item, minLength = 0) => fc.array(item, { minLength, maxLength: 3 });
const tag = fc.constantFrom('DIV', 'b', 'i', 'P', 'TD', 'li', 'x:y', 'text');
const string = fc.oneof(fc.constantFrom('a', '1', '"', ')/['), fc.string()).map((text) => text.replaceAll('"', '""'));
const anyOf = (term) =>
  few(fc.tuple(fc.constantFrom('', '!'), term), 1).map((all) => `(${all.map((t) => t.join('')).join('|')})`);
const maybe = (text) => fc.oneof({ arbitrary: fc.constant(''), weight: 3 }, text);
const joined = (...parts) => fc.tuple(...parts).map((all) => all.join(''));

function pathText(depth) {
  const inner = depth > 0 ? pathText(depth - 1) : tag;
  const index = maybe(
    fc.oneof(fc.integer({ min: -2, max: 2 }), joined(inner, fc.constant('/*[?]'))).map((at) => `[${at}]`),
  );
  const axis = fc.oneof(fc.constantFrom('', '', '^'), joined(maybe(anyOf(tag)), fc.constantFrom('$', 'i$')));
  const name = fc.oneof(tag, fc.constantFrom('*', '*', 'TEXT', 'TEXT', 'LINE', 'NUMB', 'MESR'));
  const step = fc.oneof(
    { arbitrary: joined(axis, name, maybe(anyOf(inner)), index), weight: 4 },
    joined(
      fc.oneof(
        string.map((text) => `STR("${text}")`),
        fc.constantFrom('STR()', 'RE("\\d")'),
      ),
      index,
    ),
    fc.constant('@id'),
  );
  return joined(
    fc.constantFrom('', '/', '/'),
    few(step, 1).map((steps) => steps.join('/')),
  );
}

const { markup } = fc.letrec((tie) => ({
  markup: few(
    fc.oneof({ maxDepth: 4 }, fc.constantFrom('a', '1 kg', ' ', '<br>'), tie('element'), tie('element')),
    1,
  ).map((parts) => parts.join('')),
  element: fc
    .tuple(fc.constantFrom('div', 'b', 'i', 'p id=a', 'li', 'table', 'tr', 'td', 'date', 'x:y', 'a$'), tie('markup'))
    .map(([name, inside]) => `<${name}>${inside}</${name.split(' ')[0]}>`),
}));
const document = markup.map((body) => parseDocument({ body }));

it('parses a printed path back', () => {
  fc.assert(
    fc.property(pathText(2), (text) => void expect(printPath(parsePath(text))).toBe(text)),
    runs,
  );
});

it('gives a path or a syntax error for any text', () => {
  const soup = fc
    .array(fc.constantFrom(...'/()[]|!^$@"?*-1A ', 'i$', 'STR(', 'RE(', '%DELTA%'))
    .map((all) => all.join(''));
  const parses = (text) => {
    try {
      return parsePath(text).steps.length > 0;
    } catch (error) {
      return error instanceof PathSyntaxError && error.position <= text.length;
    }
  };
  fc.assert(fc.property(soup, parses), { ...runs, numRuns: 2000 });
});

it('selects the same with a normal form, which is its own normal form', () => {
  const property = fc.property(pathText(1), document, (text, page) => {
    const normal = normalize(parsePath(text));
    expect(normalize(parsePath(printPath(normal)))).toEqual(normal);
    expect(equivalentOn(parsePath(text), normal, page)).toBe(true);
  });
  fc.assert(property, { ...runs, numRuns: 1000 });
});

it('selects its node with a generated path', () => {
  const property = fc.property(document, (page) =>
    [...descendants(page)].every(
      (node) => evaluateOnTree(parsePath(printPath(generate(node))), page)[0]?.node === node,
    ),
  );
  fc.assert(property, runs);
});

it('selects every example with a generalised path', () => {
  const property = fc.property(markup, few(fc.nat(), 2), (body, picks) => {
    const page = parseDocument({ body: body.replaceAll('1 kg', '<u>x</u>').replaceAll('<br>', '<u>y</u>') });
    const all = [...descendants(page)].filter((node) => node.name === 'u');
    fc.pre(all.length > 1);
    const examples = picks.map((pick) => all[pick % all.length]);
    const selected = evaluateOnTree(generalizeElements(examples, page), page).map((item) => item.flowRange.start);
    const starts = examples.map((node) => evaluateOnTree(generate(node), page)[0].flowRange.start);
    expect(selected).toEqual(expect.arrayContaining(starts));
  });
  fc.assert(property, runs);
});
