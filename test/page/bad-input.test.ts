import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parsePage } from '../../src/page/index.js';
import { tagSoup } from './soup.js';

const repeat = (count, each) => Array.from({ length: count }, (_, index) => each(index)).join('');
const texts = (body, contentType?) => parsePage({ body, contentType }).boxes.map(({ text }) => text);

test.each([
  ['bytes', /20,971,520 bytes/, () => new Uint8Array(21 * 1024 * 1024)],
  ['depth', /1,000 levels of nesting depth/, () => '<div>'.repeat(100_000)],
  ['depth in XML', /1,000 levels of nesting depth/, () => `<?xml version="1.0"?>${'<a>'.repeat(100_000)}`],
  ['attributes', /512 attributes/, () => `<p ${repeat(50_000, (n) => `a${n} `)}>`],
  ['attributes that many body tags add up', /512 attributes/, () => repeat(1000, (n) => `<body a${n}>`)],
  [
    'elements that repair multiplies',
    /500,000 elements/,
    () => `<p>${repeat(900, (n) => `<b id=${n}>`)}${'<p>x'.repeat(900)}`,
  ],
  [
    'spans',
    /1,000,000 table cells/,
    () => `<table><tr>${'<td colspan=1000 rowspan=999>x'.repeat(9)}${'<tr>'.repeat(999)}`,
  ],
])('a page past the limit on %s is refused, and the limit named', (_, message, body) => {
  expect(() => parsePage({ body: body() })).toThrow(
    expect.objectContaining({ status: 'TOO_LARGE', message: expect.stringMatching(message) }),
  );
});

test.each(['<div>', '<span>', '<div class=flex>', '<div itemscope itemprop=a>', '<big>'])(
  'nesting %s just within the limit overflows nothing',
  (tag) => {
    const page = parsePage({ body: `${tag.repeat(990)}deep` });
    expect(page.boxes.map(({ text }) => text)).toEqual(['deep']);
    expect(page.embedded.things).toBeInstanceOf(Array);
  },
);

test('a huge span is cut down as a browser cuts it', () => {
  const { boxes } = parsePage({ body: '<table><tr><td colspan=999999999 rowspan=999999999>a<td>b<tr><td>c' });
  expect(boxes[0].group.cell).toMatchObject({ columnSpan: 1000, rowSpan: 2 });
  expect(boxes[2].group.cell).toMatchObject({ row: 1, column: 1000 });
});

test.each([
  ['empty', new Uint8Array()],
  ['blank', ' \n '],
  ['zeroed', new Uint8Array(4096)],
  ['compressed', gzipSync(repeat(2000, (n) => `<p>Price: ${n * n}`))],
  ['PDF', '%PDF-1.7\nPrice: 5\n'],
])('a page that is %s has no boxes', (_, body) => {
  expect(texts(body, 'text/html')).toEqual([]);
});

test('a page that is cut off gives what it holds', () => {
  expect(texts('<h1>Kettle</h1><table><tr><td>Price<td>$5<tr><td>Colour<td><a href="/re')).toEqual([
    'Kettle',
    'Price',
    '$5',
    'Colour',
  ]);
});

test('any tag soup gives a page that keeps every promise of its shape', () => {
  fc.assert(
    fc.property(tagSoup, (body) => {
      const { boxes, groups, embedded } = parsePage({ body });
      expect([...boxes.flatMap(faultsOfBox), ...groups.flatMap(faultsOfGroup)]).toEqual([]);
      expect(() => JSON.stringify([embedded.things, embedded.state()])).not.toThrow();
    }),
    { seed: 2, numRuns: 1500 },
  );
});

test('any bytes give a page', () => {
  fc.assert(
    fc.property(
      fc.uint8Array({ maxLength: 200 }),
      fc.constantFrom(
        '',
        'text/xml',
        'text/html;charset=utf-16',
        'text/html;charset=x-user-defined',
        'text/html;charset=iso-2022-kr',
      ),
      (body, contentType) => {
        expect(parsePage({ body, contentType }).boxes.flatMap(faultsOfBox)).toEqual([]);
      },
    ),
    { seed: 3, numRuns: 500 },
  );
});

const isPlaced = (rect) => Object.values(rect).every((number) => Number.isFinite(number) && number >= 0);
const broken = (promises) => Object.keys(promises).filter((name) => !promises[name]);

function faultsOfBox({ index, text, runs, rect, group }, position) {
  return broken({
    numbered: index === position,
    tidy: text !== '' && text === text.trim().replace(/\s+/g, ' '),
    covered:
      runs.every((run, at) => run.start === (runs[at - 1]?.end ?? 0) && run.end > run.start) &&
      runs.at(-1).end === text.length,
    placed: isPlaced(rect) && rect.width > 0 && rect.height > 0,
    inGroup: index >= group.start && index < group.end,
  });
}

function faultsOfGroup(group, position, groups) {
  const { index, parent, start, end, rect, children } = group;
  return broken({
    numbered: index === position,
    nested:
      !parent ||
      (groups[parent.index] === parent &&
        parent.children.includes(group) &&
        start >= parent.start &&
        end <= parent.end),
    ordered: children.every(
      (child, at) => groups[child.index] === child && child.start >= (children[at - 1]?.end ?? 0),
    ),
    placed: isPlaced(rect),
  });
}
