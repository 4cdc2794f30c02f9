// Manners, bounds and limits of a crawl, and what a template brings to it.
import { describe, expect, it } from 'vitest';
import { findChromium } from '../../src/web/browser/chromium.js';
import { loopbackSite, redirect, reply } from '../support/loopback-site.js';
import { semoleWith } from '../support/semole.js';
import { all, BOOK, bookshop, byUrl, html, nameOf, slugOf, times } from './support.js';

describe('maxPages', () => {
  it('counts redirects and retries, is never overrun, and the same call goes on', async () => {
    const { site, shop, url, answer, records } = await bookshop({ size: 30 });
    let tries = 0;
    site.routes['/about'] = redirect('/about-us');
    site.routes[shop.book(0).path] = (hit, response) => (++tries < 3 ? reply(503) : answer(hit, response));
    const semole = await semoleWith();
    let things = [];
    for (const maxPages of [1, 2, 7, 19]) {
      const before = site.hits.length;
      things = await all(semole.crawl(BOOK, url, { maxPages }));
      expect(site.hits.length - before).toBe(maxPages);
    }
    expect(things.length).toBeGreaterThan(5);
    expect(byUrl(await all(semole.crawl(BOOK, url)))).toEqual(records());
  });

  it('takes the place of maxRequests', async () => {
    const { url } = await bookshop({ size: 20 });
    expect(await all((await semoleWith({}, { maxRequests: 3 })).crawl(BOOK, url))).toHaveLength(20);
  });
});

describe('bounds', () => {
  it('fetches only what include and exclude allow', async () => {
    const { site, url } = await bookshop({ size: 30, traps: true });
    const options = { include: ['/books/*', '/shelf/*'], exclude: ['/books/low-*', '*page=*'] };
    const things = await all((await semoleWith()).crawl(BOOK, url, options));
    expect(things).toHaveLength(27);
    expect(site.paths.filter((path) => /low-|page=|about|calendar/.test(path))).toEqual([]);
  });

  it('follows no link, redirect or sitemap off the site, even where private addresses are allowed', async () => {
    const other = await loopbackSite({ '*': '<h1>Elsewhere</h1>' });
    const { site, url } = await bookshop({ size: 8 });
    site.routes['/about'] = `<h1>About</h1><a href="${other.origin}/books/x">Friends</a> <a href="/away">Away</a>`;
    site.routes['/away'] = redirect(`${other.origin}/`);
    site.routes['/robots.txt'] = reply(200, `Sitemap: ${other.origin}/sitemap.xml`);
    expect(await all((await semoleWith({}, { allowPrivate: true })).crawl(BOOK, url))).toHaveLength(8);
    expect(site.paths).toContain('/away');
    expect(other.all).toEqual([]);
  });

  it('goes along when the start moves to another host of the same owner, and no further', async () => {
    const asked = [];
    const transport = ({ url }) => {
      const { host, pathname } = new URL(url);
      asked.push(host);
      if (host === 'tide.example') return Response.redirect(`https://shop.tide.example${pathname}`);
      const links = `${times(5, (at) => `<a href="/books/${at}">Book</a>`).join('')}<a href="https://forum.tide.example/">Forum</a>`;
      const at = /^\/books\/(\d)$/.exec(pathname)?.[1];
      const page = at ? `<h1>${nameOf(Number(at))}</h1><p>Price: £${at}.99</p><p>Pages: 10${at}</p>` : links;
      return new Response(html('Tide', page), {
        status: at || pathname === '/' ? 200 : 404,
        headers: { 'content-type': 'text/html' },
      });
    };
    const things = await all(
      (await semoleWith({}, { transport })).crawl(BOOK, 'https://tide.example/', { rate: '1000/s' }),
    );
    expect(things.map(({ url }) => url).sort()).toEqual(times(5, (at) => `https://shop.tide.example/books/${at}`));
    expect(asked).not.toContain('forum.tide.example');
  });
});

describe('manners', () => {
  it('waits out a Retry-After, and then loses no page', async () => {
    const { site, shop, url, answer } = await bookshop({ size: 10 });
    let refused = false;
    site.routes[shop.book(5).path] = (hit, response) => {
      if (refused) return answer(hit, response);
      refused = true;
      return reply(429, '', { 'retry-after': '0.2' });
    };
    expect(await all((await semoleWith()).crawl(BOOK, url))).toHaveLength(10);
  });

  it('stops when the site asks for a long pause', async () => {
    const { site, url } = await bookshop({ size: 200 });
    site.routes['/sitemap.xml'] = reply(429, '', { 'retry-after': '3600' });
    await expect(all((await semoleWith()).crawl(BOOK, url))).rejects.toThrow(/asked us to stay away/);
    expect(site.hits.length).toBeLessThan(15);
  });

  it('stops when the whole site fails, but not for one section that does', async () => {
    const { site, url, answer } = await bookshop({ size: 10 });
    site.routes['/about'] = `<h1>About</h1>${times(45, (at) => `<a href="/staff/${slugOf(at)}">Staff</a>`).join('')}`;
    site.routes['*'] = (hit, response) => (hit.path.startsWith('/staff') ? reply(403) : answer(hit, response));
    expect(await all((await semoleWith()).crawl(BOOK, url))).toHaveLength(10);

    const large = await bookshop({ size: 300 });
    large.site.routes['*'] = (hit, response) =>
      large.site.hits.length > 20 ? reply(403) : large.answer(hit, response);
    await expect(all((await semoleWith()).crawl(BOOK, large.url))).rejects.toThrow(/in a row failed.*403/);
    expect(large.site.hits.length).toBeLessThan(60);
  });

  it.each([
    [{ '/robots.txt': reply(200, 'User-agent: *\nDisallow: /') }, /robots.txt .* forbids/],
    [{}, /no such page/],
    [{ '/': reply(200, '%PDF-1.4', { 'content-type': 'application/pdf' }) }, /not an HTML page/],
    [{ '/': redirect('/login'), '/login': '<form><input type="password"></form>' }, /login page.*--site/],
  ])('says why it cannot start (%#)', async (routes, message) => {
    const site = await loopbackSite(routes);
    await expect(all((await semoleWith()).crawl(BOOK, site.origin))).rejects.toThrow(message);
  });

  it.each([
    ['shop.example', {}, /not an http or https address/],
    ['http://ann:pw@127.0.0.1:1/', {}, /no password/],
    ['http://127.0.0.1:1/', { site: { hosts: ['127.0.0.1:2'], secrets: ['KEY'] } }, /not for "127.0.0.1:1"/],
    [[], {}, /needs an address/],
    ['http://127.0.0.1:1/', { rate: 'fast' }, /"fast" is not a rate/],
    ['http://127.0.0.1:1/', { maxPages: 0 }, /"maxPages" must be/],
    ['http://127.0.0.1:1/', { include: [''] }, /"include" takes globs/],
  ])('refuses wrong arguments (%#)', async (url, options, message) => {
    await expect(all((await semoleWith()).crawl(BOOK, url, options))).rejects.toThrow(message);
  });
});

describe('a template', () => {
  const list = times(8, (at) => `<p><a href="/books/${slugOf(at)}">${nameOf(at)}</a></p>`).join('');
  const numberOf = ({ url }) => times(8, slugOf).findIndex((slug) => url.pathname === `/books/${slug}`);

  it('brings its login and corrections, and the crawl never logs itself out', async () => {
    const site = await loopbackSite({
      '/login': ({ method, body }) =>
        method === 'POST' && body.includes('opensesame')
          ? redirect('/', { 'set-cookie': 'member=yes' })
          : '<form method="post"><label>Password <input type="password" name="pw"></label><button>Log in</button></form>',
      '*': (hit) => {
        if (hit.headers.cookie !== 'member=yes') return redirect('/login');
        const at = numberOf(hit);
        const book = `<h1>${nameOf(Math.max(at, 0))}</h1><p>Price: £${at + 20}.00</p><p>For members: £${at + 10}.00</p><p>Pages: ${100 + at}</p>`;
        return html('Club', at < 0 ? list : book, { menu: '<a href="/logout">Log out</a>' });
      },
    });
    const steps = [{ open: `${site.origin}/login` }, { fill: { Password: 'opensesame' } }, { click: 'Log in' }];
    const template = { login: { steps }, fields: { price: { label: 'For members' } } };
    const things = await all((await semoleWith()).crawl(BOOK, site.origin, { site: template }));
    expect(things.map(({ data }) => data.price.amount).sort()).toEqual(times(8, (at) => at + 10));
    expect(site.hits.filter(({ method }) => method === 'POST')).toHaveLength(1);
    expect(site.paths).not.toContain('/logout');
  });

  it.skipIf(!findChromium())(
    'brings its browser, for links and values that scripts write',
    async () => {
      const site = await loopbackSite({
        '*': (hit) => {
          const at = numberOf(hit);
          const main = at < 0 ? list : `<h1>${nameOf(at)}</h1><p>Price: £${at + 1}.00</p><p>Pages: ${100 + at}</p>`;
          return html('App', '<div id="app"></div>').concat(`<script>app.innerHTML = atob("${btoa(main)}")</script>`);
        },
      });
      const things = await all((await semoleWith()).crawl(BOOK, site.origin, { site: { render: 'browser' } }));
      expect(things.map(({ data }) => data.pages).sort()).toEqual(times(8, (at) => 100 + at));
    },
    120_000,
  );
});
