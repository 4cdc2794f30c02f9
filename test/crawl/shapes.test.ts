// Sites of many shapes, crawled with nothing but a type and an address.
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { loopbackSite, reply } from '../support/loopback-site.js';
import { semoleWith } from '../support/semole.js';
import { all, BOOK, bookshop, byUrl, html, nameOf, slugOf, times } from './support.js';

const PLANT = {
  type: 'Plant',
  fields: { name: { is: 'Text', heading: true, required: true }, price: 'Money', height: 'Length', family: 'Text' },
};
const FAMILIES = ['Rosaceae', 'Fagaceae', 'Lamiaceae'];
const priceOf = (number) => `£${4 + (number % 17)}.50`;
const plant = (number, more = '') =>
  `<h1>${nameOf(number)}</h1><table><tr><th>Price</th><td>${priceOf(number)}</td></tr>
<tr><th>Height</th><td>${20 + number} cm</td></tr><tr><th>Family</th><td>${FAMILIES[number % 3]}</td></tr></table>${more}`;
const cards = (numbers, addressOf) =>
  `<ul>${numbers
    .map((number) => {
      const address = addressOf(number);
      const name = address ? `<a href="${address}">${nameOf(number)}</a>` : nameOf(number);
      return `<li class="plant"><h3>${name}</h3><span class="price">${priceOf(number)}</span></li>`;
    })
    .join('')}</ul>`;
const range = (from, count) => times(count, (at) => from + at);
const namesOf = (things) => things.map(({ data }) => data.name).sort();
const names = (count) => times(count, nameOf).sort();

async function crawl(routes, type = PLANT, options = {}) {
  const site = await loopbackSite(routes);
  const things = await all((await semoleWith()).crawl(type, `${site.origin}/`, options));
  return { site, things, paths: things.map(({ url }) => url.slice(site.origin.length)).sort() };
}

describe('a shop with sort orders, filters, session ids, canonical links and an endless calendar', () => {
  it.each([true, false])('gives each book once, for under two requests each (sitemap: %s)', async (sitemap) => {
    const { site, url, records } = await bookshop({ size: 60, sitemap, traps: true });
    expect(byUrl(await all((await semoleWith()).crawl(BOOK, url)))).toEqual(records());
    expect(site.hits.length).toBeLessThan(120);
    expect(site.paths.filter((path) => /^\/(account|basket)|sid=|sort=/.test(path))).toEqual([]);
  });

  it('gives its first book long before it has fetched them all, and goes first to where books come from', async () => {
    const { site, url } = await bookshop({ size: 400, sitemap: false, traps: true });
    let books = 0;
    for await (const _ of (await semoleWith()).crawl(BOOK, url)) if (++books === 50) break;
    expect(site.hits.length).toBeLessThan(85);
  });

  it('learns which parameters and folders only repeat a thing, where no canonical link says so', async () => {
    const ways = [(slug) => `/garden/${slug}?via=list`, (slug) => `/sale/${slug}`, (slug) => `/garden/${slug}?via=top`];
    const list = (way) => html('Plants', `<h1>Plants</h1>${cards(range(0, 60), (number) => way(slugOf(number)))}`);
    const { site, things } = await crawl({
      '/': html('Home', '<h1>Welcome</h1><a href="/one">One</a> <a href="/two">Two</a> <a href="/three">Three</a>'),
      '/one': list(ways[0]),
      '/two': list(ways[1]),
      '/three': list(ways[2]),
      '*': ({ url }) => {
        const number = range(0, 60).find((each) => url.pathname.endsWith(`/${slugOf(each)}`));
        return number === undefined ? reply(404) : html(nameOf(number), plant(number));
      },
    });
    expect(namesOf(things)).toEqual(names(60));
    expect(site.hits.length).toBeLessThan(120);
  });

  it('ends on facets in the path, on links that deepen for ever, and on a session with an unknown name', async () => {
    let visits = 0;
    const { site, things } = await crawl({
      '*': ({ url: { pathname } }) => {
        const token = `k=${(0x5ad00000 + ++visits * 7919).toString(16)}`;
        const number = range(0, 50).find((each) => pathname === `/plants/${slugOf(each)}`);
        const menu = `<a href="/shop?${token}">Shop</a> <a href="/more/?${token}">More</a> <a href="/?${token}">Top</a>`;
        if (number !== undefined) return html(nameOf(number), plant(number), { menu });
        if (pathname.startsWith('/more')) return html('More', `<h1>More</h1><a href="more/?${token}">On</a>`, { menu });
        if (pathname !== '/' && !pathname.startsWith('/shop')) return reply(404);
        const facets = ['sun', 'shade', 'wet', 'dry', 'tall'].map(
          (facet) => `<a href="${pathname === '/' ? '/shop' : pathname}/${facet}?${token}">${facet}</a>`,
        );
        const shown = range(0, 50).filter((each) => each % pathname.split('/').length === 0 || pathname === '/shop');
        return html(
          'Shop',
          `<h1>Shop</h1><p>${facets.join(' ')}</p>${cards(shown, (each) => `/plants/${slugOf(each)}?${token}`)}`,
          { menu },
        );
      },
    });
    expect(namesOf(things)).toEqual(names(50));
    expect(site.hits.length).toBeLessThan(100);
  });
});

describe('a parameter that is new on every link', () => {
  it.each(['session', 'n'])('causes no repeats and no endless crawl, when it is called %s', async (name) => {
    let count = 0;
    const link = (path) => `${path}${path.includes('?') ? '&' : '?'}${name}=${++count}`;
    const { site, things } = await crawl({
      '*': ({ url: { pathname, searchParams } }) => {
        const menu = `<a href="${link('/')}">Top</a> <a href="${link('/diary/0')}">Diary</a>`;
        const [, section, rest] = pathname.split('/');
        const number = range(0, 60).find((each) => rest === slugOf(each));
        if (number !== undefined) return html(nameOf(number), plant(number), { menu });
        if (section === 'diary')
          return html('Diary', `<h1>Diary</h1><a href="${link(`/diary/${Number(rest) + 1}`)}">Later</a>`, { menu });
        const page = Number(searchParams.get('page') ?? 1);
        const next = page < 4 ? `<a href="${link(`/?page=${page + 1}`)}">Next</a>` : '';
        const list = cards(range(page * 15 - 15, 15), (each) => link(`/plants/${slugOf(each)}`));
        return section ? reply(404) : html('Plants', `<h1>Plants</h1>${list}${next}`, { menu });
      },
    });
    expect(namesOf(things)).toEqual(names(60));
    expect(site.hits.length).toBeLessThan(120);
  });
});

describe('kinds of page', () => {
  const notes = (title) =>
    html(title, `<h1>${title}</h1><p>A few words about ${title.toLowerCase()}, and no more.</p>`);

  it('takes nothing from lists, tags and "about" pages, where all of them stand at the root', async () => {
    const others = ['our-story', 'delivery', 'returns', 'visit'];
    const menu = others.map((name) => `<a href="/${name}/">${name}</a>`).join(' ');
    const tagsOf = (number) => `<p><a href="/t-${number % 5}/">Group ${number % 5}</a></p>`;
    const { paths } = await crawl({
      '/': html('Home', `<h1>All plants</h1>${cards(range(0, 30), (number) => `/${slugOf(number)}/`)}`, { menu }),
      ...Object.fromEntries([
        ...times(30, (number) => [
          `/${slugOf(number)}/`,
          html(nameOf(number), plant(number, tagsOf(number)), { menu }),
        ]),
        ...others.map((name) => [`/${name}/`, notes(name)]),
        ...times(5, (tag) => [
          `/t-${tag}/`,
          html(
            `Group ${tag}`,
            `<h1>Group ${tag}</h1>${cards(
              times(6, (at) => tag + at * 5),
              (number) => `/${slugOf(number)}/`,
            )}`,
          ),
        ]),
      ]),
    });
    expect(paths).toEqual(times(30, (number) => `/${slugOf(number)}/`).sort());
  });

  it('finds things that are addressed by their categories, and leaves the blog', async () => {
    const pathOf = (number) =>
      `/${['trees', 'herbs', 'bulbs', 'ferns', 'roses', 'vines'][number % 6]}/${slugOf(number)}.html`;
    const post = (at) =>
      html(
        `News ${at}`,
        `<article><h1>The garden in week ${at}</h1><p>Tickets cost £${at + 2}.00 this week.</p></article>`,
      );
    const { paths } = await crawl({
      '/': html(
        'Home',
        `<h1>Welcome</h1>${times(36, (number) => `<a href="${pathOf(number)}">${nameOf(number)}</a>`).join(', ')}`,
        {
          menu: times(15, (at) => `<a href="/news/week-${at}.html">Week ${at}</a>`).join(' '),
        },
      ),
      ...Object.fromEntries([
        ...times(36, (number) => [pathOf(number), html(nameOf(number), plant(number))]),
        ...times(15, (at) => [`/news/week-${at}.html`, post(at)]),
      ]),
    });
    expect(paths).toEqual(times(36, pathOf).sort());
  });

  it('crawls a site that is all one script', async () => {
    const { things } = await crawl({
      '*': ({ url: { pathname, searchParams } }) => {
        if (pathname !== '/' && pathname !== '/index.php') return reply(404);
        const [route, id] = [searchParams.get('route'), Number(searchParams.get('id'))];
        const menu = times(8, (at) => `<a href="/index.php?route=group&id=${at}">Group ${at}</a>`).join(' ');
        if (route === 'plant')
          return html(nameOf(id), plant(id), { menu, head: '<link rel="canonical" href="/index.php">' });
        const list = cards(range(id * 5, 5), (number) => `/index.php?route=plant&id=${number}`);
        return html('Plants', `<h1>Plants</h1>${route ? list : ''}`, { menu });
      },
    });
    expect(namesOf(things)).toEqual(names(40));
  });

  it('finds the things of a type that has only a heading', async () => {
    const type = { type: 'Plant', fields: { name: { is: 'Text', heading: true, required: true } } };
    const { paths } = await crawl(
      {
        '/': html('Home', `<h1>All</h1>${cards(range(0, 20), (number) => `/p/${slugOf(number)}`)}`, {
          menu: '<a href="/about">About</a>',
        }),
        '/about': notes('About'),
        ...Object.fromEntries([
          ...times(20, (number) => [
            `/p/${slugOf(number)}`,
            html(nameOf(number), plant(number, `<a href="/tags/${number}">Tag</a>`)),
          ]),
          ...times(20, (number) => [
            `/tags/${number}`,
            html('Tag', `<h1>Tag ${number}</h1>${cards([number], () => `/p/${slugOf(number)}`)}`),
          ]),
        ]),
      },
      type,
    );
    expect(paths).toEqual(times(20, (number) => `/p/${slugOf(number)}`).sort());
  });

  it('gives nothing from a site that has no such things', async () => {
    const pages = times(20, (number) => [`/notes/${slugOf(number)}`, notes(nameOf(number))]);
    const home = html(
      'Home',
      `<h1>Notes</h1>${pages.map(([path]) => `<p><a href="${path}">${path}</a></p>`).join('')}`,
    );
    expect((await crawl({ '/': home, ...Object.fromEntries(pages) })).things).toEqual([]);
  });

  it('does not take text that every page prints for a value', async () => {
    const type = { ...PLANT, fields: { ...PLANT.fields, author: 'Text' } };
    const form = '</h1><a class="author" href="/claim">I\'m the author</a>';
    const pages = times(20, (number) => [
      `/plants/${slugOf(number)}`,
      html(nameOf(number), plant(number).replace('</h1>', form)),
    ]);
    const home = html('Home', `<h1>All</h1>${cards(range(0, 20), (number) => `/plants/${slugOf(number)}`)}`);
    const { things } = await crawl({ '/': home, ...Object.fromEntries(pages) }, type);
    expect((await (await semoleWith()).extract(type, pages[0][1])).data.author).toBe("I'm the author");
    expect(things.map(({ data }) => data.author)).toEqual(times(20, () => null));
  });

  it('does not take the rest of a menu for what its "About" labels', async () => {
    const type = { ...PLANT, fields: { ...PLANT.fields, description: 'Text' } };
    const menu = `<div>${['Home', 'About', 'Events', 'Trees', 'Herbs'].map((name) => `<a href="/${name}">${name}</a>`).join(' ')}</div>`;
    const pages = times(14, (number) => [
      `/plants/${slugOf(number)}`,
      `${menu}<h1>${nameOf(number)}</h1><p>Price: ${priceOf(number)}</p>`,
    ]);
    const home = html('Home', `<h1>All</h1>${cards(range(0, 14), (number) => `/plants/${slugOf(number)}`)}`);
    const { things } = await crawl({ '/': home, ...Object.fromEntries(pages) }, type);
    expect(things.map(({ data }) => data.description)).toEqual(times(14, () => null));
  });

  it('gives a translated thing once, in the language of the start page', async () => {
    const [english, french] = [(number) => `/plants/${slugOf(number)}`, (number) => `/fr/plantes/${number}`];
    const headOf = (number) =>
      `<link rel="alternate" hreflang="en" href="${english(number)}"><link rel="alternate" hreflang="fr-FR" href="${french(number)}">`;
    const pageOf = (number) => html(nameOf(number), plant(number), { head: headOf(number) });
    const { paths } = await crawl({
      '/': html('Home', `<h1>All</h1>${cards(range(0, 16), (number) => (number % 2 ? english : french)(number))}`),
      ...Object.fromEntries([
        ...times(16, (number) => [english(number), pageOf(number)]),
        ...times(16, (number) => [french(number), pageOf(number).replace('en-GB', 'fr').replace('<h1>', '<h1>Le ')]),
      ]),
    });
    expect(paths).toEqual(times(16, english).sort());
  });

  it('keeps things apart whose pages all name one canonical address', async () => {
    const head = `<link rel="canonical" href="/plants/${slugOf(0)}">`;
    const pages = times(20, (number) => [`/plants/${slugOf(number)}`, html(nameOf(number), plant(number), { head })]);
    const home = html('Home', `<h1>All</h1>${cards(range(0, 20).reverse(), (number) => `/plants/${slugOf(number)}`)}`);
    expect((await crawl({ '/': home, ...Object.fromEntries(pages) })).paths).toEqual(
      pages.map(([path]) => path).sort(),
    );
  });
});

describe('things with no page of their own', () => {
  const table = (numbers, family = (number) => FAMILIES[number % 3]) =>
    `<table><tr><th>Name</th><th>Price</th><th>Height</th><th>Family</th></tr>${numbers
      .map(
        (number) =>
          `<tr><td>${nameOf(number)}</td><td>${priceOf(number)}</td><td>${20 + number} cm</td><td>${family(number)}</td></tr>`,
      )
      .join('')}</table>`;

  it('are taken from every page of the list, once, with its address', async () => {
    const menu = '<a href="/stock">Stock</a> <a href="/stock?family=1">Oaks</a> <a href="/contact">Contact</a>';
    const linked = (number) => `<a href="/family/${number % 3}">${FAMILIES[number % 3]}</a>`;
    const { things, site } = await crawl({
      '/': html('Home', '<h1>Welcome</h1>', { menu }),
      '/contact': html('Contact', '<h1>Contact</h1><p>Delivery price: £4.00</p><p>Height: 200 cm at most</p>', {
        menu,
      }),
      '/stock': ({ url: { searchParams } }) => {
        const page = Number(searchParams.get('page') ?? 1);
        const numbers = range(0, 41).filter((number) => !searchParams.has('family') || number % 3 === 1);
        const next = page < 5 ? `<a href="/stock?page=${page + 1}">Next</a>` : '';
        return html('Stock', `<h1>Stock</h1>${table(numbers.slice(page * 10 - 10, page * 10), linked)}${next}`, {
          menu,
        });
      },
      ...Object.fromEntries(
        times(3, (at) => [`/family/${at}`, html(FAMILIES[at], `<h1>${FAMILIES[at]}</h1><p>A large family.</p>`)]),
      ),
    });
    expect(namesOf(things)).toEqual(names(41));
    expect(things.find(({ data }) => data.name === nameOf(12))).toMatchObject({
      url: `${site.origin}/stock?page=2`,
      data: { price: { amount: 16.5 }, family: 'Rosaceae' },
    });
  });

  it('are taken from a list whose other things have pages, but not those whose page is missing', async () => {
    const addressOf = (number) => (number % 5 === 4 ? undefined : `/plants/${slugOf(number)}`);
    const pages = range(1, 29)
      .filter(addressOf)
      .map((number) => [addressOf(number), html(nameOf(number), plant(number))]);
    const { things, paths } = await crawl({
      '/': html('Home', `<h1>All</h1>${cards(range(0, 30), addressOf)}`),
      ...Object.fromEntries(pages),
    });
    expect(namesOf(things)).toEqual(range(1, 29).map(nameOf).sort());
    expect(paths.filter((path) => path === '/')).toHaveLength(6);
  });
});

describe('finding pages', () => {
  it('reads robots.txt, indexes of sitemaps, gzip, lists of addresses, and feeds', async () => {
    const site = await loopbackSite(
      Object.fromEntries(times(18, (number) => [`/plants/${slugOf(number)}`, html(nameOf(number), plant(number))])),
    );
    const urls = (from) => range(from, 3).map((number) => `${site.origin}/plants/${slugOf(number)}`);
    const each = (from, entry) => urls(from).map(entry).join('');
    const feed = (type, href) => `<link rel="alternate" type="application/${type}" href="${href}">`;
    const xml = (text) => reply(200, text, { 'content-type': 'application/xml' });
    Object.assign(site.routes, {
      '/': html('Home', '<h1>Welcome</h1>', {
        head: feed('rss+xml', '/rss') + feed('atom+xml', '/atom') + feed('feed+json', '/json'),
      }),
      '/robots.txt': reply(200, `Sitemap: ${site.origin}/maps.xml\nsitemap: /plain.txt`),
      '/maps.xml': xml(
        '<sitemapindex><sitemap><loc>/a.xml</loc></sitemap><sitemap><loc>/b.xml.gz</loc></sitemap><sitemap><loc>/maps.xml</loc></sitemap></sitemapindex>',
      ),
      '/a.xml': xml(`<urlset>${each(0, (url) => `<url><loc>${url}</loc></url>`)}</urlset>`),
      '/b.xml.gz': reply(200, gzipSync(`<urlset>${each(3, (url) => `<url><loc>${url}</loc></url>`)}</urlset>`), {
        'content-type': 'application/gzip',
      }),
      '/plain.txt': reply(200, urls(6).join('\r\n')),
      '/rss': xml(`<rss><channel>${each(9, (url) => `<item><link>${url}</link></item>`)}</channel></rss>`),
      '/atom': xml(`<feed>${each(12, (url) => `<entry><link href="${url}"/></entry>`)}</feed>`),
      '/json': { version: 'https://jsonfeed.org/version/1.1', items: urls(15).map((url) => ({ url })) },
    });
    expect(namesOf(await all((await semoleWith()).crawl(PLANT, site.origin)))).toEqual(names(18));
  });
});
