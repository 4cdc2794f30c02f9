import { describe, expect, it, onTestFinished } from 'vitest';
import { ACCOUNTS, startPortal } from '../../fixtures/invoices/portal.mjs';
import { loopbackSite, redirect, reply } from '../support/loopback-site.js';
import { testRunner } from '../support/test-runner.js';

describe('a login', () => {
  const type = {
    queries: { books: { args: { user: 'Text!', password: 'Text!' }, list: true } },
    fields: {
      title: { is: 'Text', label: 'Invoice', required: true },
      link: { is: 'Url', label: 'Details' },
      due: { is: 'Date', follow: 'link' },
    },
  };

  async function portalWith(login = {}) {
    const portal = await startPortal(0);
    onTestFinished(() => portal.close());
    const { run } = await testRunner({ type });
    const steps = [{ fill: { Email: '{{ user }}', pw: '{{ password }}' } }, { click: 'Sign in' }];
    const template = {
      url: `${portal.origin}/invoices`,
      cacheFor: '1h',
      login: { when: '$contains(response.url, "/login")', steps, ...login },
    };
    const as = (user: string, password = ACCOUNTS[user].password, job = {}) =>
      run(template, { user, password }, { list: true, ...job });
    return { ...portal, as, logins: () => portal.requests.filter((request) => request.startsWith('POST')).length };
  }

  it('is shared by runs with the same values, and never by others', async () => {
    const { as, logins } = await portalWith();
    const users = ['ann', 'bob', 'ann', 'bob', 'ann', 'ann'];
    const results = await Promise.all(users.map((user) => as(`${user}@example.com`)));
    expect(results.map(({ titles }) => titles[0])).toEqual(
      users.map((user) => (user === 'ann' ? 'INV-1001' : 'INV-2001')),
    );
    expect(await as('ann@example.com')).toMatchObject({ status: 'OK', confidential: true });
    expect(logins()).toBe(2);
  });

  it("is blocked by a wrong password after one try, even beside the right one's session", async () => {
    const { as, logins } = await portalWith();
    await as('ann@example.com');
    const result = await as('ann@example.com', 'guess');
    expect(result).toMatchObject({ status: 'BLOCKED', records: [] });
    expect([result.refusal, logins()]).toEqual([undefined, 2]);
  });

  it('is renewed once when it has expired, between runs or among followed links', async () => {
    const { as, logins, expireLogins } = await portalWith();
    await as('ann@example.com');
    expireLogins();
    expect(await as('ann@example.com')).toMatchObject({ status: 'OK' });
    let requests = 0;
    const countRequest = () => void (++requests === 2 && expireLogins());
    const { records } = await as('ann@example.com', undefined, { wanted: ['due'], context: { countRequest } });
    expect([records.map(({ due }) => due), logins()]).toEqual([['2025-01-28', '2025-02-28', '2025-03-28'], 3]);
  });

  it('with no condition comes first, and again when it has expired', async () => {
    const steps = [
      { open: '/login' },
      { fill: { Email: '{{ user }}', Password: '{{ password }}' } },
      { click: 'Sign in' },
    ];
    const { as, requests, expireLogins } = await portalWith({ when: undefined, steps });
    await as('ann@example.com');
    expect(requests[1]).toBe('GET /login');
    expireLogins();
    expect(await as('ann@example.com')).toMatchObject({ status: 'OK' });
  });
});

describe('steps', () => {
  async function submitted(html: string, steps: object[], status = 200) {
    const site = await loopbackSite({ '/': reply(status, html), '*': '<p>Title: Emma</p>' });
    const { run } = await testRunner();
    return { result: await run({ url: site.origin, steps }), sent: site.hits[1], site };
  }

  it('send a form as a browser would', async () => {
    const form = `<a href="/wrong">Search</a><form action="/other"><input name="town"><button>Search</button></form>
      <form method="post" action="/find"><input type="hidden" name="token" value="t&amp;1">
      <table><tr><td>Town:<td><input name="t"></table> <input name="off" disabled value="1"> <textarea name="note">kept</textarea>
      <label>Sort <select name="s"><option value="1">Newest<option value="2">Lowest price</select></label>
      <select name="n"><option>10<option selected>20</select>
      <input type="checkbox" name="used"> Second hand <input type="checkbox" name="ads" checked>
      <label><input type="radio" name="size" value="s" checked> Small</label> <label><input type="radio" name="size" value="l"> Large</label>
      <input type="submit" name="go" value="Save"><input type="submit" name="go" value="Search"></form>`;
    const fill = { Town: 'São Paulo', Sort: 'lowest price', 'Second hand': true, ads: false, size: 'Large' };
    const { result, sent, site } = await submitted(form, [{ fill }, { click: 'Search' }]);
    expect(result).toMatchObject({ titles: ['Emma'], confidential: false });
    expect(sent).toMatchObject({
      path: '/find',
      body: 'token=t%261&t=S%C3%A3o+Paulo&note=kept&s=2&n=20&used=on&size=l&go=Search',
      headers: { origin: site.origin },
    });
  });

  it.each([
    [
      '<base href="/shop/"><form action="find?old=1"><input name="q" placeholder="Word"><button>Go</button></form>',
      '/shop/find?q=x',
    ],
    [
      '<input form="f" name="q" aria-label="Word"><form id="f" action="/a"></form><button form="f" formaction="/b">Go</button>',
      '/b?q=x',
    ],
    [
      '<table><form action="/old"><tr><td>Word<td><input name="q"><input type="submit" value="Go"></form></table>',
      '/old?q=x',
    ],
  ])('find the form in %s', async (html, path) => {
    expect((await submitted(html, [{ fill: { Word: 'x' } }, { click: 'Go' }])).sent.path).toBe(path);
  });

  it('send a multipart form', async () => {
    const html =
      '<form method="post" action="/a" enctype="multipart/form-data"><input name="q"><button>Go</button></form>';
    const { sent } = await submitted(html, [{ fill: { q: '--form-boundary' } }, { click: 'Go' }]);
    const form = await new Response(sent.body, {
      headers: { 'content-type': sent.headers['content-type'] },
    }).formData();
    expect([...form]).toEqual([['q', '--form-boundary']]);
  });

  it.each([
    [{ fill: { Emial: 'x' } }, /no field called "Emial". Did you mean "Email"\?/],
    [{ click: 'Leave' }, /no link or button called "Leave". It has "Menu"/],
    [{ click: 'Menu' }, /render: browser/],
    [{ wait: 'Results' }, /does not show "Results"/],
  ])('say why %j cannot be done', async (step, reason) => {
    const { result } = await submitted('<form><label>Email <input name="e"></label></form><a href="#">Menu</a>', [
      step,
    ]);
    expect(result).toMatchObject({ status: 'TEMPLATE_ERROR', reason: expect.stringMatching(reason) });
  });

  it('give each run its own cookies', async () => {
    const site = await loopbackSite({
      '/': () =>
        reply(200, '<a href="/book">Enter</a>', {
          'set-cookie': `id=${site.hits.length}`,
          'cache-control': 'max-age=60',
        }),
      '/book': ({ headers }) => `<p>Title: Run ${headers.cookie?.slice(3)}</p>`,
    });
    const { run } = await testRunner();
    const titles = async () => (await run({ url: site.origin, steps: [{ click: 'Enter' }] })).titles;
    expect([await titles(), await titles(), site.hits[2].headers.cookie]).toEqual([['Run 1'], ['Run 3'], undefined]);
  });
});

describe('secrets', () => {
  const env = { KEY: 'open sesame/1' };

  it('skip the source when one is missing', async () => {
    const { run } = await testRunner();
    const result = await run({ url: 'http://127.0.0.1:1/', secrets: ['KEY'] });
    expect(result).toMatchObject({ status: 'SKIPPED', reason: expect.stringContaining('"KEY"') });
  });

  it('are masked in the address, the record, its evidence and the reason', async () => {
    const site = await loopbackSite({
      '/ok': ({ url }) => ({ title: `Key ${url.searchParams.get('key')}` }),
      '/bad': ({ path }) => `Bad ${path}`,
    });
    const { run } = await testRunner({ env });
    const at = (path: string) =>
      run({ url: site.origin + path, params: { key: '{{ secrets.KEY }}' }, secrets: ['KEY'], data: 'reply' });
    const results = [await at('/ok'), await at('/bad')];
    expect(results).toMatchObject([
      { titles: ['Key ***KEY***'], url: `${site.origin}/ok?key=***KEY***`, confidential: true },
      { reason: expect.stringContaining('***KEY***') },
    ]);
    expect(JSON.stringify(results)).not.toContain('sesame');
  });

  it('reach no other host by a form, a next link, a redirect or an address taken whole', async () => {
    const other = await loopbackSite({ '*': '<p>Title: Elsewhere</p>' });
    const site = await loopbackSite({
      '/form': `<form method="post" action="${other.origin}"><input name="key"><button>Go</button></form>`,
      '/list': `<p>Title: Emma</p><a href="${other.origin}">Next</a>`,
      '/away': redirect(other.origin),
    });
    const { run } = await testRunner({ env, allowPrivate: true });
    const shared = { secrets: ['KEY'], headers: { key: '{{ $reverse($split(secrets.KEY, " ")) }}' } };
    const steps = [{ fill: { key: '{{ secrets.KEY }}' } }, { click: 'Go' }];
    expect(await run({ ...shared, url: `${site.origin}/form`, steps })).toMatchObject({ status: 'DISALLOWED' });
    expect(await run({ ...shared, url: '{{ tag }}', hosts: 'any' }, { tag: other.origin })).toMatchObject({
      status: 'DISALLOWED',
    });
    await run({ ...shared, url: `${site.origin}/list`, next: { label: 'Next' } }, {}, { list: true });
    await run({ ...shared, url: `${site.origin}/away` });
    expect(other.hits).toHaveLength(2);
    expect(JSON.stringify(other.all)).not.toContain('sesame');
  });
});
