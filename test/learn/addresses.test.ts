import { describe, expect, it } from 'vitest';
import { readField, readPage } from '../support/read-page.js';
import { semoleWith } from '../support/semole.js';

const page = `<h1>Otter</h1><p>It: plain</p><div class="code" data-id="Q41">HO-12</div><span hidden id="secret">7</span>
  <meta itemprop="sku" content="S9"><a class="plan" href="https://yard.example/plan">Plan</a><p class="paint">Red, Sea Green</p>
  <ul><li>1 anchor, with chain</li><li>2 oars</li></ul>`;

describe('a field with a path or a selector', () => {
  it.each([
    [{ css: '.code' }, 'HO-12'],
    [{ path: '/DIV(@class/STR("code"))/TEXT' }, 'HO-12'],
    [{ path: '/DIV/@data-id' }, 'Q41'],
    [{ css: '#secret', is: 'Int' }, 7],
    [{ css: 'meta[itemprop=sku]' }, 'S9'],
    [{ css: '.plan', is: 'Url' }, 'https://yard.example/plan'],
    [{ css: ['.gone', 'li'] }, '1 anchor, with chain'],
    [{ css: '.gone' }, 'plain'],
    [{ css: 'li', list: true }, ['1 anchor, with chain', '2 oars']],
    [{ css: 'ul', list: true }, ['1 anchor, with chain', '2 oars']],
    [{ css: '.paint', list: true }, ['Red', 'Sea Green']],
    [{ path: '/UL/LI[%DELTA%]/TEXT', list: true }, ['1 anchor, with chain', '2 oars']],
    [{ path: '/UL/LI[%DELTA%]/NUMB', list: true, is: 'Int' }, [1, 2]],
  ])('%j', (field, expected) => {
    expect(readField(field, page)).toEqual(expected);
  });

  it('says which locator won, and why a value could not be read', () => {
    const { evidence } = readPage({ a: { css: '.code' }, b: { is: 'Date', path: '/H1' } }, page);
    expect(evidence.a).toMatchObject({ locator: 'css', text: 'HO-12' });
    expect(evidence.b).toMatchObject({ reason: 'UNREADABLE', text: 'Otter' });
  });

  it("starts at each record's group, so that gaps stay aligned", () => {
    const rows = { list: true, path: '/TABLE/TR[%DELTA%]', fields: { x: { path: 'TD[0]' }, y: { path: 'TD[1]/B' } } };
    const table = '<table><tr><td>a<td>-<tr><td>b<td><b>B</b></table>';
    expect(readField(rows, table)).toEqual([
      { x: 'a', y: null },
      { x: 'b', y: 'B' },
    ]);
  });
});

describe('on XML', () => {
  const xml = (name, depth) =>
    `<?xml version="1.0"?><port code="P${depth}"><name>${name}</name><depth>${depth}</depth><tags><tag>a</tag><tag>b</tag></tags></port>`;
  const type = { type: 'Port', fields: { code: 'Text', metres: 'Int', tags: { is: 'Text', list: true } } };
  const contentType = 'application/xml';

  it('reads by path', async () => {
    const semole = await semoleWith();
    const site = {
      fields: { code: { path: '/port/@code' }, metres: { path: '/depth' }, tags: { path: '/tag[%DELTA%]' } },
    };
    const { data } = await semole.extract(type, xml('Rye', 4), { site, contentType });
    expect(data).toEqual({ code: 'P4', metres: 4, tags: ['a', 'b'] });
  });

  it('learns, through the library', async () => {
    const semole = await semoleWith();
    const site = await semole.learn(type, [{ page: xml('Rye', 4), contentType, values: { code: 'P4', metres: '4' } }]);
    const { data } = await semole.extract(type, xml('Oban', 11), { site, contentType });
    expect(data).toMatchObject({ code: 'P11', metres: 11 });
  });
});
