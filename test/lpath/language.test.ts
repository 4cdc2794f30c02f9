import { describe, expect, it } from 'vitest';
import { evaluateOnTree, parsePath, rangesOf } from '../../src/lpath/index.js';
import { equivalentPaths, evaluatePath, generalizePaths, normalizePath } from '../../src/lpath/library.js';
import { parseDocument } from '../../src/page/index.js';

const page = `<h1 id="top" data-Note=" a  b ">Tide  <i>ta</i>bles<script>var x = 1</script></h1>
<ul class="menu"><li>Home</li></ul>
<ul><li><a href="/a?x=1">Aller</a></li><li></li><li><a href="/b">Brede "Sands"</a></li></ul>
<table><thead><tr><th>Port<th>Range</thead><tbody><tr><td>Rye<td>-1.5 m to 3-4 m</tbody><tfoot><tr><td>Sum</tfoot></table>
<p><b>Fee:</b> £1,200.50 or 12 EUR<br>since 3 March 2021, at 40 km/h</p><p>End</p>`;

describe('evaluating', () => {
  it.each([
    ['/H1/TEXT', 'Tide tables'],
    ['/h1', 'Tide tables'],
    ['H1', null],
    ['HTML/BODY/H1/I/STR()', 'ta'],
    ['/H1/@data-Note', 'a b'],
    ['/A/@href', '/a?x=1'],
    ['/UL/LI/A/TEXT', 'Aller'],
    ['/UL[0]/LI/A/TEXT', null],
    ['/UL(!@class)/LI[-1]/TEXT', 'Brede "Sands"'],
    ['/UL[1]/LI[-4]', null],
    ['/UL[1]/LI[1]/TEXT', null],
    ['/UL/LI[%DELTA%]/A/@href', ['/a?x=1', '/b']],
    ['/OL/LI[%DELTA%]', null],
    ['/LI/STR("BREDE""sands""")', 'Brede "Sands"'],
    ['/TABLE/TR[%DELTA%]/*[0]/TEXT', ['Port', 'Rye', 'Sum']],
    ['/TABLE/TBODY/TR[0]/TD[0]', 'Rye'],
    ['/TABLE/(TR)i$TD', 'Rye'],
    ['/TABLE/(!TR)i$TD', null],
    ['/TABLE/TR[0]/TH[?]/STR("range")', '1'],
    ['/TD/^*[1]/TEXT/LINE[%DELTA%]', ['Port Range', 'Rye -1.5 m to 3-4 m', 'Sum']],
    ['/TD[1]/NUMB[%DELTA%]', ['-1.5', '3', '4']],
    ['/TABLE/i$P', null],
    ['/TABLE/$P[1]', 'End'],
    ['/B(STR("Fee"))/$TEXT[1]', '£1,200.50 or 12 EUR'],
    ['/P/(!B)i$TEXT/LINE[0]', '£1,200.50 or 12 EUR'],
    ['/P/MONEY[%DELTA%]', ['£1,200.50', '12 EUR']],
    ['/P/MONEY/PREFIX', '£'],
    ['/P/MONEY(POSTFIX)/NUMB', '12'],
    ['/P/MESR[-1]/POSTFIX', 'km/h'],
    ['/P/NUMB(POSTFIX/STR("km"))', '40'],
    ['/P/DATE', '3 March 2021'],
    ['/P/RE("SINCE (\\d+)")', '3'],
    ['/P/RE("\\d{2}")[%DELTA%]', ['20', '50', '12', '20', '21', '40']],
    ['/P(/H1/STR("tide"))[1]', 'End'],
  ])('%s', (path, expected) => {
    expect(evaluatePath(path, page)).toEqual(expected);
  });

  it('reads XML, whatever its tags are called', () => {
    const xml = `<?xml version="1.0"?><feed><g:item Code="7"><date>1</date><style>Old</style><link>x</link>
      <note><![CDATA[a <b> c]]></note></g:item><g:item><date>2</date></g:item></feed>`;
    const read = (path) => evaluatePath(path, xml, { contentType: 'application/xml' });
    expect(read('/g:item[%DELTA%]/date/TEXT')).toEqual(['1', '2']);
    expect(read('feed/g:item/@Code')).toBe('7');
    expect(read('/g:item/TEXT')).toBe('1 Old x a <b> c');
  });

  it('tells the text nodes and offsets that a result came from', () => {
    const [item] = evaluateOnTree(parsePath('/H1/RE("de tab")'), parseDocument({ body: page }));
    expect(rangesOf(item.flowRange).map(({ node, start, end }) => node.data.slice(start, end))).toEqual([
      'de',
      'ta',
      'b',
    ]);
  });

  it('stops a path that backtracks without end', () => {
    const document = parseDocument({ body: '<p>x</p>'.repeat(200) });
    expect(() => evaluateOnTree(parsePath('/P/$P/$P/$P/$P/Q'), document, { budget: 50_000 })).toThrow(
      /past its budget/,
    );
  });
});

describe('bad syntax', () => {
  it.each([
    ['', 'found the end at position 1'],
    ['/TABLE[2', 'Expected "]" but found the end at position 9'],
    ['/TABLE//TR', 'found "/" at position 8'],
    ['/TD/STR("x)', 'closing quote is missing for the text at position 9'],
    ["/TD/STR('x')", 'double quotes'],
    ['/TD/str()', 'Write STR in capitals'],
    ['/TD/RE("(")', 'pattern is not valid'],
    ['/TR[%DELTA%]/TD[%ROW%]', 'only once, and there is a second at position 17'],
    ['/TR/TD[TH]', 'needs a [?]'],
    ['/TR/TD[TR[?]/TH[?]]', 'only one [?]'],
    ['/(B)TD', 'after a gate'],
    ['/TD[]', 'Expected a number'],
    [`A${'(A'.repeat(5000)}`, 'nested more than'],
  ])('%#: names the fault and its position', (path, message) => {
    expect(() => parsePath(path)).toThrow(message);
  });
});

describe('comparing', () => {
  it.each([
    ['/table[2]/tr[%ROW%]/td/i$TEXT/STR()', '/TABLE[2]/TR[%DELTA%]/TD/TEXT'],
    ['/TD(B|FONT|B)/(U|I)i$A', '/i$TD(FONT|B)/(I|U|!P)i$A[0]'],
    ['/TD/TEXT/STR("Net Weight")', '/TD/STR("netweight")'],
  ])('%s is %s', (a, b) => {
    expect(normalizePath(a)).toBe(normalizePath(b));
    expect(equivalentPaths(a, b)).toBe(true);
  });

  it('tells paths that agree on one page from those that always do', () => {
    const [a, b] = ['/UL[1]/LI[0]/TEXT', '/UL/LI/A/TEXT'];
    expect([equivalentPaths(a, b), equivalentPaths(a, b, page)]).toEqual([false, true]);
    expect(equivalentPaths('/UL[0]/LI', '/UL/LI')).toBe(false);
    expect(equivalentPaths('/P[0]', '/P[1]', '<p>same</p><p>same</p>')).toBe(false);
  });
});

describe('generalising', () => {
  it('descends when two indexes differ', () => {
    expect(generalizePaths(['/DIV/UL[0]/LI[1]/TEXT', '/DIV/UL[1]/LI[0]/TEXT'])).toBe('/DIV/(UL)i$LI[%DELTA%]/TEXT');
  });

  it('refuses examples with nothing in common', () => {
    expect(() => generalizePaths(['/A/@href', '/P/NUMB'])).toThrow(/too little in common/);
  });
});
