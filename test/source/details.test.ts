import { describe, expect, it } from 'vitest';
import { runCli } from '../support/cli.js';
import { folderWith } from '../support/folder.js';
import { loopbackSite, type Route, redirect, reply } from '../support/loopback-site.js';
import { semoleWith } from '../support/semole.js';

const BOOKS = [
  { title: 'Low Water', price: 8, pages: 210, author: 'Ann Lee' },
  { title: 'Low Water Mark', price: 9, pages: 320, author: 'Omar Reed' },
  { title: 'The Salt Road', price: 12, pages: 144, author: 'Ruth Vane' },
  { title: 'Winter Orchard', price: 15, pages: 402, author: 'Sam Dunn' },
];
const PAGES = BOOKS.map(({ pages }) => pages);

const typeWith = (more = '', pages = 'Int') => `
type: Book
queries: { books: { list: true } }
fields:
  title: { is: Text, heading: true, required: true }
  price: Money
  author: Text
  pages: ${pages}
${more}`;
const row = ({ title, price }, at: number) =>
  `<li class=book><a href="/genre/sea">Sea</a><h3><a href="/b/${at}">${title}</a></h3><p>Price: $${price}.00</p></li>`;
const list = (books = BOOKS) =>
  `<h1>Books</h1><ul>${books.map((book) => row(book, BOOKS.indexOf(book))).join('')}</ul>`;
/** Its price is not the list's. */
const own = ({ title, pages, author }) =>
  `<h1>${title}</h1><dl><dt>Author<dd>${author}<dt>Price<dd>$99.00<dt>Pages<dd>${pages}</dl>`;

async function shop(routes: Record<string, Route> = {}, type = typeWith(), keys = '') {
  const site = await loopbackSite({
    '/': list(),
    ...Object.fromEntries(BOOKS.map((book, at) => [`/b/${at}`, own(book)])),
    ...routes,
  });
  const semole = await semoleWith({
    'schema/book.yaml': type,
    'site-templates/book/shop.yaml': `url: ${site.origin}/\ndetails: true\nrate: 1000/s\n${keys}`,
  });
  async function books(selection: string, args = '') {
    const { data, errors } = await semole.query(
      `{ books${args} { items { ${selection} } pageInfo { endCursor } _meta { sources { partial } } } }`,
    );
    expect(errors).toBeUndefined();
    const { items, pageInfo, _meta } = data.books;
    return { items, ...pageInfo, partial: _meta.sources[0].partial, pages: items.map(({ pages }) => pages) };
  }
  return { site, books };
}

describe('details: true', () => {
  it("fills in what each row lacks, keeps the list's values, and names each value's page", async () => {
    const { site, books } = await shop();
    const { items } = await books('title author pages price { amount } _meta { evidence { path url } }');
    expect(items).toMatchObject(BOOKS.map((book) => ({ ...book, price: { amount: book.price } })));
    expect(items[2]._meta.evidence).toEqual(
      expect.arrayContaining([
        { path: 'price', url: `${site.origin}/` },
        { path: 'pages', url: `${site.origin}/b/2` },
      ]),
    );
    expect(site.paths.toSorted()).toEqual(['/', '/b/0', '/b/1', '/b/2', '/b/3']);
  });

  it('fetches nothing for fields that the list has, nor for an identity that is not selected', async () => {
    const { site, books } = await shop({}, typeWith('identity: [[title, author]]'));
    await books('title price { amount }');
    expect(site.paths).toEqual(['/']);
    expect((await books('pages')).pages).toEqual(PAGES);
    await books('pages');
    expect(site.paths.filter((path) => path !== '/')).toHaveLength(4);
  });

  it('fetches only the pages that "first" lets through, and each once across "after"', async () => {
    const routes = { '/': `${list(BOOKS.slice(0, 2))}<a href="/page/2">Next</a>`, '/page/2': list(BOOKS.slice(2)) };
    const { site, books } = await shop(routes, typeWith(), 'next: auto');
    const { endCursor } = await books('pages', '(first: 1)');
    expect(site.paths).toEqual(['/', '/b/0']);
    expect((await books('pages', `(first: 2, after: "${endCursor}")`)).pages).toEqual([320, 144]);
    expect(site.paths.toSorted()).toEqual(['/', '/b/0', '/b/1', '/b/2', '/page/2']);
  });

  it.each([
    ['is missing', reply(404), false],
    ['fails', reply(400), true],
    ['shows another row, whose name begins alike', own(BOOKS[1]), false],
    ['shows a stranger', own({ title: 'Paper Harbour', pages: 77, author: 'Li Wen' }), false],
    ['leads back to the list', redirect('/'), false],
  ])('keeps the row, and gives it no value, when its page %s', async (_, route, partial) => {
    const { books } = await shop({ '/b/0': route });
    const answer = await books('title author pages');
    expect(answer).toMatchObject({ pages: [null, 320, 144, 402], partial });
    expect(answer.items[0]).toEqual({ title: 'Low Water', author: null, pages: null });
  });

  it('keeps to robots.txt', async () => {
    const { site, books } = await shop({ '/robots.txt': reply(200, 'User-agent: *\nDisallow: /b/1') });
    expect((await books('pages')).pages).toEqual([210, null, 144, 402]);
    expect(site.paths).not.toContain('/b/1');
  });

  it('follows no link to a private address that the template does not name', async () => {
    const other = await loopbackSite({ '/b/0': own(BOOKS[0]) });
    const { books } = await shop({ '/': list().replace('/b/0', `${other.origin}/b/0`) });
    expect(await books('pages')).toMatchObject({ pages: [null, 320, 144, 402], partial: true });
    expect(other.all).toEqual([]);
  });

  it('knows an item by a name that the list cuts short, or that its page adds to', async () => {
    const { books } = await shop({
      '/': list().replace('Winter Orchard', 'Winter Orch…'),
      '/b/2': own({ ...BOOKS[2], title: 'The Salt Road (paperback)' }),
    });
    expect((await books('pages')).pages).toEqual(PAGES);
  });

  it('reads a list that leaves a required field to its items', async () => {
    const { books } = await shop({}, typeWith('', '{ is: Int, required: true }'));
    expect((await books('pages')).pages).toEqual(PAGES);
  });

  it('reads a list of nothing but names, for a type of many fields', async () => {
    const names = `<h1>Books</h1><ul>${BOOKS.map(({ title }, at) => `<li><a href="/b/${at}">${title}</a>`).join('')}</ul>`;
    const more = ['isbn', 'publisher', 'description', 'sku', 'colour'].map((name) => `  ${name}: Text\n`).join('');
    const { books } = await shop({ '/': names }, typeWith(`${more}  year: Int\n  stock: Int\n  deposit: Money`));
    expect((await books('pages')).pages).toEqual(PAGES);
  });

  it("puts right a column that the list's reading only guessed at", async () => {
    const numbered = (text: string) =>
      BOOKS.reduce((all, { title }, at) => all.replace(`>${title}<`, `>Book ${at + 1}<`), text);
    const routes = Object.fromEntries(BOOKS.map((book, at) => [`/b/${at}`, numbered(own(book))]));
    const { books } = await shop({ ...routes, '/': numbered(list()), '/b/0': reply(404) });
    expect((await books('pages')).pages).toEqual([null, 320, 144, 402]);
  });

  it("does not take an item's own link for its homepage", async () => {
    const home = (at: number) => `https://book${at}.example/`;
    const pages = BOOKS.map((book, at) => [
      `/b/${at}`,
      `${own(book)}<p>Homepage: <a href="${home(at)}">${home(at)}</a>`,
    ]);
    const { books } = await shop(Object.fromEntries(pages), typeWith('  homepage: Url'));
    expect((await books('homepage')).items).toEqual(BOOKS.map((_, at) => ({ homepage: home(at) })));
  });

  it.each(['<p>No books found.</p>', '<p>Try another word.</p>'])(
    'takes no menu for the list beside %s',
    async (notice) => {
      const menu = ['Home', 'About us', 'Gift cards', 'Contact'].map(
        (name, at) => `<li><a href="/m/${at}">${name}</a>`,
      );
      const site = await loopbackSite({
        '/': `<nav><ul>${menu.join('')}</ul></nav><main><h1>Search</h1>${notice}</main>`,
      });
      const semole = await semoleWith({
        'schema/book.yaml': typeWith(),
        'site-templates/book/shop.yaml': `url: ${site.origin}/\ndetails: true`,
      });
      expect((await semole.query('{ books { items { title } } }')).data.books?.items ?? []).toEqual([]);
    },
  );

  it('fetches for a selected "compute", and orders by a selected detail', async () => {
    const type = typeWith('  sheets: { is: Int, compute: pages / 2 }').replace(
      'list: true',
      'list: true, order: pages',
    );
    const { books } = await shop({}, type);
    expect((await books('sheets', '(first: 1)')).items).toEqual([{ sheets: 105 }]);
    expect((await books('pages', '(first: 2)')).pages).toEqual([144, 210]);
  });

  it('takes the links of a list of data from its Url field', async () => {
    const data = BOOKS.map(({ title }, at) => ({ title, url: `/b/${at}` }));
    const { books } = await shop({ '/': data }, typeWith('  url: Url'), 'data: reply');
    expect((await books('pages')).pages).toEqual(PAGES);
  });

  it.each([
    [typeWith().replace('list: true', 'list: false'), '', /"details" is for a list/],
    [typeWith(), 'data: reply', /"details" needs a field "url: Url" in Book/],
  ])('says when it cannot work', async (type, keys, message) => {
    await expect(shop({}, type, keys)).rejects.toThrow(message);
  });

  it('is replayed by "semole check"', async () => {
    const cwd = folderWith({
      'schema/book.yaml': typeWith(),
      'site-templates/book/list.html': list(BOOKS.slice(0, 2)),
      'site-templates/book/0.html': own(BOOKS[0]),
      'site-templates/book/1.html': own(BOOKS[1]),
      'site-templates/book/shop.yaml': `
url: https://shop.example/
next: auto
details: true
examples:
  - replies: { 'https://shop.example/': list.html, 'https://shop.example/b/0': 0.html, 'https://shop.example/b/1': 1.html }
    expect: [{ title: Low Water, pages: 210 }, { pages: 320 }]`,
    });
    expect(await runCli(['check'], { cwd })).toMatchObject({ status: 0, stdout: expect.stringContaining('1 example') });
  });
});
