import { describe, expect, it } from 'vitest';
import { loopbackSite, reply } from '../support/loopback-site.js';
import { BOOK, testRunner } from '../support/test-runner.js';

const list = (page: number, pager = '') =>
  `<table><tr><th>Title<th>Price${['a', 'b'].map((row) => `<tr><td>Book ${page}${row}<td>$${page}.50`).join('')}</table>${pager}`;
const titlesUpTo = (last: number) =>
  Array.from({ length: last }, (_, page) => [`Book ${page + 1}a`, `Book ${page + 1}b`]).flat();

/** Three pages, each but the last with the pager that `link` writes. */
const shop = (link = (href: string) => `<a href="/news">Next year in books</a> <a href="${href}">Next page ›</a>`) =>
  loopbackSite({
    '/': ({ url, body }) => {
      const page = Number(url.searchParams.get('p') ?? new URLSearchParams(body).get('p') ?? 1);
      return page > 3 ? reply(404) : list(page, page < 3 ? link(`?p=${page + 1}`) : '');
    },
  });

async function paged(site: { origin: string }, next: object, job = {}) {
  const { run } = await testRunner();
  return run({ url: site.origin, next }, {}, { list: true, ...job });
}

describe('next', () => {
  it.each([
    [{ label: 'Next' }, undefined],
    [{ label: '»' }, (href) => `<a href="${href}">»</a>`],
    [{ label: 'Older' }, (href) => `<a href="${href}"><img alt="Older"></a>`],
    [
      { label: 'More' },
      (href) => `<form method=post><input type=hidden name=p value=${href.at(-1)}><button>More</button></form>`,
    ],
    [{ css: 'li.on' }, (href) => `<ul><li class=on><a href="${href}">›</a></ul>`],
    [{ path: '/a' }, (href) => `<a href="${href}">›</a>`],
    [{ url: '/?p={{ page + 1 }}' }, undefined],
  ])('turns every page by %j', async (next, link) => {
    expect(await paged(await shop(link), next)).toMatchObject({ titles: titlesUpTo(3), partial: false, more: false });
  });

  it("follows a reply's cursor until there is none", async () => {
    const site = await loopbackSite({
      '/': ({ url }) => (url.search ? { hits: [{ title: 'B' }], after: '' } : { hits: [{ title: 'A' }], after: 'x&y' }),
    });
    const { run } = await testRunner();
    const template = {
      url: site.origin,
      headers: { version: '2' },
      data: 'reply.hits',
      next: { url: `${site.origin}/?after={{ reply.after }}` },
    };
    expect(await run(template, {}, { list: true })).toMatchObject({ titles: ['A', 'B'], partial: false });
    expect(site.hits[1]).toMatchObject({ path: '/?after=x%26y', headers: { version: '2' } });
  });

  it('stops once first is met, which is not partial', async () => {
    const site = await shop();
    expect(await paged(site, { label: 'Next' }, { first: 3 })).toMatchObject({
      titles: titlesUpTo(2),
      more: true,
      partial: false,
    });
    expect(site.hits).toHaveLength(2);
  });

  it('does not count towards first a record that the next page shows again', async () => {
    const pages = [['A', 'B'], ['B', 'C'], ['D']];
    const site = await loopbackSite({
      '/': ({ url }) => pages[Number(url.searchParams.get('p'))].map((title) => ({ title })),
    });
    const { run } = await testRunner({ type: { identity: [['title']] } });
    const result = await run(
      { url: site.origin, next: { url: `${site.origin}/?p={{ page }}` } },
      {},
      { list: true, first: 4 },
    );
    expect(result.titles).toEqual(['A', 'B', 'C', 'D']);
  });

  it('is partial when max cuts it short, and not when max is just enough', async () => {
    expect(await paged(await shop(), { label: 'Next', max: 2 })).toMatchObject({
      titles: titlesUpTo(2),
      partial: true,
    });
    expect(await paged(await shop(), { label: 'Next', max: 3 })).toMatchObject({
      titles: titlesUpTo(3),
      partial: false,
    });
  });

  it('stops at a page that repeats, under its own address or a new one', async () => {
    const circle = await loopbackSite({
      '/': list(1, '<a href="/2">Next</a>'),
      '/2': list(2, '<a href="/#top">Next</a>'),
    });
    expect(await paged(circle, { label: 'Next' })).toMatchObject({ titles: titlesUpTo(2), partial: false });
    const stuck = await loopbackSite({ '*': ({ path }) => list(1, `<a href="${path}x">Next</a>`) });
    expect(await paged(stuck, { label: 'Next' })).toMatchObject({ titles: titlesUpTo(1), partial: false });
  });

  it.each([400, 404, 429])('keeps the pages before one that answers %i', async (status) => {
    const site = await loopbackSite({ '/': list(1, '<a href="/2">Next</a>'), '/2': reply(status) });
    const result = await paged(site, { label: 'Next' });
    expect(result).toMatchObject({
      status: 'OK',
      titles: titlesUpTo(1),
      partial: true,
      reason: expect.stringContaining(`${status}`),
    });
    expect(result.refusal !== undefined).toBe(status === 429);
  });

  it('keeps the pages that came before the deadline', async () => {
    const { run, deadline } = await testRunner();
    const time = deadline();
    const site = await loopbackSite({ '/': list(1, '<a href="/2">Next</a>'), '/2': () => time.end() });
    const result = await run(
      { url: site.origin, next: { label: 'Next' } },
      {},
      { list: true, context: { deadline: time } },
    );
    expect(result).toMatchObject({ status: 'OK', titles: titlesUpTo(1), partial: true });
  });
});

describe('follow', () => {
  const fields = {
    title: 'Text',
    link: { is: 'Url', hidden: true },
    pages: { is: 'Int', follow: 'link' },
    author: { is: 'Url', follow: 'link' },
    born: { is: 'Int', follow: 'author' },
    cover: 'Image',
  };
  const books = [
    { title: 'A', link: '/1', cover: '/cover' },
    { title: 'B', link: '/1' },
    { title: 'C', link: '/bad' },
    { title: 'D' },
  ];
  const routes = {
    '/': reply(200, JSON.stringify(books), { 'set-cookie': 'seen=1' }),
    '/1': '<p>Pages: 320</p><p>Author: <a href="/ann">Ann</a></p>',
    '/ann': '<p>Born: 1775</p>',
    '/bad': reply(400),
    '/cover': ({ headers }) =>
      headers.cookie === 'seen=1' ? reply(200, Buffer.from([1, 2, 255]), { 'content-type': 'image/png' }) : reply(403),
  };

  async function following(job: object, type = {}, args = {}) {
    const site = await loopbackSite({ ...routes });
    const { run } = await testRunner({ type: { fields, ...type } });
    const result = await run({ url: site.origin }, args, { list: true, ...job });
    return { ...result, paths: site.paths.sort() };
  }

  it('fetches nothing that is not wanted', async () => {
    expect(await following({})).toMatchObject({ paths: ['/'], partial: false });
  });

  it('fetches each address once, and a failure nulls only its own fields', async () => {
    const { records, readings, paths, partial } = await following({ wanted: ['pages'] });
    expect(records.map(({ title, pages }) => [title, pages])).toEqual([
      ['A', 320],
      ['B', 320],
      ['C', null],
      ['D', null],
    ]);
    expect(readings.map(({ evidence }) => evidence.find(({ path }) => path === 'pages')?.reason)).toEqual([
      null,
      null,
      'UNREADABLE',
      'ABSENT',
    ]);
    expect([paths, partial]).toEqual([['/', '/1', '/bad'], true]);
  });

  it('fetches only for the records that can be returned, through as many links as it takes', async () => {
    const { records, paths } = await following({ wanted: ['born'], first: 1 });
    expect([records[0].born, paths]).toEqual([1775, ['/', '/1', '/ann']]);
  });

  it('fetches what matches and compute need', async () => {
    const queries = { books: { ...BOOK.queries.books, args: { pages: 'Int' }, matches: { pages: 'pages' } } };
    const type = { queries, fields: { ...fields, sheets: { is: 'Int', compute: 'pages / 2' } } };
    expect((await following({}, type, { pages: 320 })).records).toMatchObject([
      { title: 'A', sheets: 160 },
      { title: 'B' },
    ]);
  });

  it("fetches an image's data in the page's session", async () => {
    expect((await following({ wanted: ['cover.data'] })).records[0].cover).toMatchObject({ data: 'AQL/' });
  });

  it('holds a link to the address rule', async () => {
    const inner = await loopbackSite({ '*': '<p>Pages: 1</p>' });
    const site = await loopbackSite({ '/': { title: 'A', link: inner.origin, cover: `${inner.origin}/a.png` } });
    const { run } = await testRunner({ type: { fields } });
    const { records } = await run({ url: site.origin }, {}, { wanted: ['pages', 'cover.data'] });
    expect([records, inner.all]).toMatchObject([[{ title: 'A', pages: null, cover: { data: null } }], []]);
  });
});
