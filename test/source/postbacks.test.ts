import { describe, expect, it } from 'vitest';
import { loopbackSite } from '../support/loopback-site.js';
import { testRunner } from '../support/test-runner.js';

const table = (page) =>
  `<table><tr><th>Title<th>Price<tr><td>Book ${page}a<td>$1.50<tr><td>Book ${page}b<td>$2.50</table>`;
const titles = (pages) => Array.from({ length: pages }, (_, at) => [`Book ${at + 1}a`, `Book ${at + 1}b`]).flat();

async function listOf(route, next = { label: 'Next' }, job = {}, keys = {}) {
  const site = await loopbackSite({ '*': route });
  const { run } = await testRunner();
  return { ...(await run({ url: site.origin, next, ...keys }, {}, { list: true, ...job })), hits: site.hits };
}

describe('a form that a script sends', () => {
  /** Three pages. The form's state tells which was shown, and the next one comes only for the fields that are due. */
  const grid =
    (pager, due) =>
    ({ body }) => {
      const sent = Object.fromEntries(new URLSearchParams(body));
      const wanted = Number(sent.__VIEWSTATE) + 1;
      const page =
        Object.entries(due(wanted)).every(([name, value]) => sent[name] === `${value}`) && !sent.find ? wanted : 1;
      return `<form id=f name=list method=post><input type=hidden name=__VIEWSTATE value=${page}>
      <input type=hidden name=__EVENTTARGET><input type=hidden name=p id=at><input type=submit name=find value=Find>
      ${table(page)}${page < 3 ? pager(page + 1) : '<a class=aspNetDisabled>Next</a>'}</form>`;
    };
  const event = (page) => ({ __EVENTTARGET: 'c$grid', __EVENTARGUMENT: `Page$${page}` });
  const target = () => ({ __EVENTTARGET: 'c$next', __EVENTARGUMENT: '' });
  const field = (p) => ({ p });

  it.each([
    [(n) => `<a href="javascript:__doPostBack(&#39;c$grid&#39;,&#39;Page$${n}&#39;)">Next</a>`, event],
    [(n) => `<a href="#" onclick="__doPostBack('c$grid', 'Page$${n}'); return false">Next</a>`, event],
    [(n) => `<input type=button value=Next onclick="javascript:__doPostBack('c$grid','Page$${n}')">`, event],
    [() => `<a href="javascript:setTimeout('__doPostBack(\\'c$next\\',\\'\\')', 0)">Next</a>`, target],
    [
      () =>
        `<a href='javascript:WebForm_DoPostBackWithOptions(new WebForm_PostBackOptions("c$next", "", true, "", "", false, true))'>Next</a>`,
      target,
    ],
    [
      () =>
        `<input type=submit name=go value=Next onclick='WebForm_DoPostBackWithOptions(new WebForm_PostBackOptions("go", "", true, "", "", false, false))'>`,
      () => ({ go: 'Next', __EVENTTARGET: '' }),
    ],
    [
      (n) =>
        `<a href="#" onclick="mojarra.jsfcljs(document.getElementById('f'),{'f:n':'f:n','p':'${n}'},'');return false">Next</a>`,
      (p) => ({ 'f:n': 'f:n', p }),
    ],
    [
      (n) => `<a href="#" onclick="return myfaces.oam.submitForm('f','f:n',null,[['p','${n}']]);">Next</a>`,
      (p) => ({ 'f:_idcl': 'f:n', p }),
    ],
    [(n) => `<a href="javascript:document.list.p.value=${n};document.list.submit()">Next</a>`, field],
    [
      (n) =>
        `<a href="" onclick="document.getElementById('at').value='${n}'; document.forms[0].submit(); return false">Next</a>`,
      field,
    ],
    [(n) => `<span onclick="$('#at').val(${n}); $('#f').submit()">Next</span>`, field],
    [(n) => `<button onclick="this.form.elements['p'].value = ${n}">Next</button>`, field],
    [
      (n) =>
        `<a href="javascript:go(${n})">Next</a><script>function go(to) {\n var f = document.forms['list'] // the pager\n f.p.value = to;\n f.submit();\n}</script>`,
      field,
    ],
  ])('is sent for %s', async (pager, due) => {
    expect(await listOf(grid(pager, due))).toMatchObject({ titles: titles(3), partial: false });
  });

  it("takes the template's headers along, and may be the same for every page", async () => {
    let page = 0;
    const pager = `<form method=post><a href="javascript:__doPostBack('next','')">Next</a></form>`;
    const { hits, ...result } = await listOf(
      () => table(++page) + (page < 4 ? pager : ''),
      undefined,
      {},
      { headers: { version: '2' } },
    );
    expect(result).toMatchObject({ titles: titles(4), partial: false });
    expect(hits.map(({ headers }) => headers.version)).toEqual(['2', '2', '2', '2']);
  });

  it('leaves the list partial when the site answers with the first page again', async () => {
    const result = await listOf(grid(() => `<a href="javascript:__doPostBack('c$next','')">Next</a>`, field));
    expect(result).toMatchObject({ titles: titles(1), partial: true, reason: expect.stringContaining('page 1 again') });
  });

  it('is sent by a click step too', async () => {
    const pager = () => `<a href="javascript:__doPostBack('c$next','')">Next</a>`;
    const result = await listOf(grid(pager, target), { label: 'None' }, {}, { steps: [{ click: 'Next' }] });
    expect(result.titles).toEqual(['Book 2a', 'Book 2b']);
  });
});

describe('a "next" that needs a script', () => {
  it('is followed when the script only goes to an address', async () => {
    const pager = `<button type=button onclick="location.href='/?p=' + 2">Next</button>`;
    const result = await listOf(({ url }) => (url.search === '?p=2' ? table(2) : table(1) + pager));
    expect(result).toMatchObject({ titles: titles(2), partial: false });
  });

  it.each([
    ['<a href="#">Next</a>'],
    ['<a href="javascript:load(2)">Next</a>'],
    ['<a href="/" onclick="load(2); return false">Next</a>'],
    ['<a href="#/page/2">Next</a>'],
    ['<button class="disabled:grey">Next</button>'],
    ['<div role=button>Next</div>'],
    ['<a href="/" data-page=2>Next</a>'],
    ['<span onclick="load()">Next <svg><use href="#arrow"/></svg></span>'],
    ['<a data-page=2>Next</a>'],
    [`<span id=next>Next</span><script>on('#next', load)</script>`],
    [`<form method=post><a href="javascript:__doPostBack('grid', 'Page$' + at)">Next</a></form>`],
    [`<form name=f><input name=p><a href="javascript:f.p.value=2;sign(f);f.submit()">Next</a></form>`],
    ['<button class=on><svg></svg></button>', { css: '.on' }],
    ['<span class=on ng-click="load()">›</span>', { css: '.on' }],
  ])('leaves the list partial, and says why: %s', async (pager, next) => {
    const { hits, ...result } = await listOf(table(1) + pager, next);
    expect(result).toMatchObject({
      status: 'OK',
      titles: titles(1),
      partial: true,
      reason: expect.stringContaining('render: browser'),
    });
    expect(hits).toHaveLength(1);
  });

  it('only tells that there is more once first is met', async () => {
    const result = await listOf(`${table(1)}<button>Next</button>`, undefined, { first: 2 });
    expect(result).toMatchObject({ more: true, partial: false });
  });

  it.each([
    '<span>Next</span>',
    '<a>Next</a>',
    '<button disabled>Next</button>',
    '<li class="page is-disabled"><a href="#">Next</a>',
    '<button style="display: none">Next</button>',
  ])('is not seen in %s', async (pager) => {
    expect(await listOf(table(1) + pager)).toMatchObject({ titles: titles(1), partial: false });
  });

  it.each([
    ['<a href="javascript:void(0)">Next</a>', false],
    ['', false],
    ['<a href="#" onclick="load(3)">Next</a>', true],
  ])("after links, and beside a slide show's button, %j is partial: %s", async (last, partial) => {
    const slides = '<button>Next</button>';
    const result = await listOf(
      ({ path }) => slides + (path === '/' ? `${table(1)}<a href="/2">Next</a>` : table(2) + last),
    );
    expect(result).toMatchObject({ titles: titles(2), partial });
  });
});
