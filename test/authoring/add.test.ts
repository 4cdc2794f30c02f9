import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { addSource } from '../../src/authoring/add/index.js';
import { failuresOf } from '../../src/authoring/check/examples.js';
import { writeFiles } from '../../src/authoring/write.js';
import { createSemole } from '../../src/index.js';
import { writeFiles as fill } from '../support/folder.js';
import { loopbackSite, redirect, reply } from '../support/loopback-site.js';
import { reader } from '../support/reader.js';
import {
  asked,
  BOOKS,
  bookPage,
  cards,
  FIELDS,
  find,
  frame,
  html,
  LIST,
  results,
  SINGLE,
  shop,
  table,
  UNCHECKED,
} from './shops.js';

const dir = mkdtempSync(join(tmpdir(), 'semole-test-'));
const semole = await createSemole({ dir, reader, shipped: false });
afterAll(async () => {
  await semole.close();
  rmSync(dir, { recursive: true });
});

/** A folder with the type Book, and what a user would do in it. */
async function folder(type, files = {}) {
  const { parts } = semole;
  for (const name of readdirSync(dir)) rmSync(join(dir, name), { recursive: true });
  fill(dir, { 'schema/book.yaml': `type: Book\n${type}`, ...files });
  await parts.reload();
  return {
    /** Adds the site, and replays what was written. */
    async add(url, args, options = {}) {
      const added = await addSource('Book', url, { args, site: 'quay', ...options }, parts);
      await writeFiles(added.files, parts, false);
      await parts.reload();
      const template = parts.catalog.templates.find(({ site }) => site === added.site);
      const failures = await failuresOf(template, template.examples[0], parts);
      if (failures.length > 0) throw new Error(failures.join('\n'));
      return added;
    },
    async query(document) {
      const { data, errors, extensions } = await semole.query(`{ answer: ${document} }`);
      if (errors) throw new Error(JSON.stringify([errors, extensions]));
      return data.answer?.items ?? data.answer;
    },
  };
}

const titlesOf = (records) => records?.map(({ title }) => title);
const SALT = ['Salt & Iron', 'Salt Roads'];
const book = (title) => `book(title: "${title}") { title author pages }`;
const recordOf = (wanted) => {
  const { title, author, pages } = BOOKS.find((one) => one.title === wanted);
  return { title, author, pages };
};
const books = (title, fields = 'title') => `books(title: "${title}") { items { ${fields} } }`;

describe('a list query', () => {
  test('is answered from the search form, across pages and with details, and nothing else is sent', async () => {
    const site = await shop();
    const { add, query } = await folder(LIST);
    const steps = new Set();
    const added = await add(site.origin, { title: 'salt' }, { onProgress: (step) => steps.add(step) });
    expect(added.text).toContain(`url: ${site.origin}/search?in=all+books&q={{ title }}`);
    expect(titlesOf(added.records)).toEqual(SALT);
    expect([...steps]).toContain('find the search form');
    expect(await query(books('tide', 'title author pages'))).toEqual(titlesOf(find('tide')).map(recordOf));
    expect(await query(books('walrus'))).toEqual([]);
    expect(site.hits.filter(({ method, path }) => method !== 'GET' || path.includes('cart'))).toEqual([]);
  });

  test('gets no suggestions in place of results', async () => {
    const site = await shop({}, { none: `<p>Leider nichts dabei. Unsere Tipps:</p>${cards(BOOKS.slice(7, 10))}` });
    const { add, query } = await folder(LIST);
    await add(site.origin, { title: 'tide' });
    expect(await query(books('walrus'))).toEqual([]);
    expect(titlesOf(await query(books('salt')))).toEqual(SALT);
  });

  test("learns from the items' pages where its rows have their names", async () => {
    const row = ({ title, slug, price }) =>
      `<div><h3>Quay Press</h3><small><a href="/book/${slug}">${html(title)}</a></small> <b>£${price}</b></div>`;
    const site = await shop({}, { show: (found) => found.map(row).join('') });
    const { add, query } = await folder(LIST);
    await add(site.origin, { title: 'tide' });
    expect(await query(books('salt', 'title author pages'))).toEqual(SALT.map(recordOf));
  });

  test('takes the address of a search, and its argument from it', async () => {
    const site = await shop({}, { form: '', show: table });
    const { add, query } = await folder(LIST);
    const added = await add(`${site.origin}/search?q=Tide`);
    expect(added.args).toEqual({ title: 'Tide' });
    expect(added.text).not.toContain('details');
    expect(await query(books('salt', 'title author pages'))).toEqual(SALT.map(recordOf));
  });

  test('with no arguments reads the page that was given', async () => {
    const site = await shop({ '/new': frame('New', `<h1>New books</h1>${cards(BOOKS.slice(0, 5))}`) });
    const { add, query } = await folder(`queries: { books: { list: true } }\n${FIELDS}`);
    await add(`${site.origin}/new`);
    expect(await query('books { items { title author pages } }')).toEqual(titlesOf(BOOKS.slice(0, 5)).map(recordOf));
    expect(site.paths.filter((path) => path.includes('search'))).toEqual([]);
  });

  test('gives each argument its own field, and skips the site for one that it cannot take', async () => {
    const form = `<form action="/search" role="search"><label>Town <input name="l"></label>
      <label>Keywords <input name="q"></label><button>Search</button></form>`;
    const search = ({ url: { searchParams } }) => {
      const stock = find(searchParams.get('q')).filter(({ id }) => ['Rye', 'Hull'][id % 2] === searchParams.get('l'));
      return frame('Search', results(searchParams.get('q'), 1, { books: stock, show: table }), form);
    };
    const site = await shop({ '/search': search }, { form });
    const { add, query } = await folder(
      `queries: { books: { args: { near: Text!, what: Text!, binding: Text }, list: true } }\n${FIELDS}`,
    );
    const added = await add(site.origin, { what: 'tide', near: 'Rye' });
    expect(added.text).toContain('?l={{ near }}&q={{ what }}');
    const ask = (more = '') => query(`books(what: "tide", near: "Hull" ${more}) { items { title } }`);
    expect(titlesOf(await ask())).toEqual(['Low Tide', 'A Tide of Stars']);
    expect(await ask('binding: "cloth"').catch(() => [])).toEqual([]);
  });
});

describe('the search form', () => {
  const posted = (inside) =>
    `<form method="post" action="/search"><input name="q" placeholder="Search">${inside}</form>`;

  test('may be posted, and what the site wrote in it stays text', async () => {
    const site = await shop(
      {},
      { form: posted('<input type="hidden" name="in" value="all"><button>Go {{ $oops }}</button>') },
    );
    const { add, query } = await folder(LIST);
    expect((await add(site.origin, { title: 'orchard' })).text).toContain('steps:');
    expect(titlesOf(await query(books('salt')))).toEqual(SALT);
    const sent = site.hits.filter(({ method }) => method === 'POST');
    expect(new Set(sent.map((hit) => `${hit.path} ${asked(hit).get('in')}`))).toEqual(new Set(['/search all']));
  });

  test.each([
    ['a named button', 'csrf_token', '<button>Go</button>', 'post'],
    ['a button that is only a picture', 'csrf_token', '<button><svg></svg></button>', 'post'],
    ['no button, and a token that does not look like one', 'k', '', 'get'],
  ])('may need a fresh token and its cookie: with %s', async (_, name, button, method) => {
    const unused = new Set();
    let count = 0;
    const home = () => {
      const token = `t${count++}`;
      unused.add(token);
      const form = posted(`<input type="hidden" name="${name}" value="${token}">${button}`).replace('post', method);
      return reply(200, frame('Welcome', '', form), { 'content-type': 'text/html', 'set-cookie': `visit=${token}` });
    };
    const search = (hit) =>
      hit.headers.cookie === `visit=${asked(hit).get(name)}` && unused.delete(asked(hit).get(name))
        ? frame('Search', results(asked(hit).get('q'), 1, { show: table }), '')
        : reply(403, 'The form has expired.');
    const site = await shop({ '/': home, '/search': search });
    const { add, query } = await folder(LIST);
    expect((await add(site.origin, { title: 'orchard' })).text).toContain('steps:');
    expect(titlesOf(await query(books('salt')))).toEqual(SALT);
  });

  test.each([
    ['the home page', { '/about': frame('About', '<h1>About us</h1>', '') }],
    [
      'the search page',
      {
        '/about': frame('About', '<h1>About us</h1>', ''),
        '/': frame('Welcome', '<a href="/katalog">Suche</a>', ''),
        '/katalog': frame('Katalog', ''),
      },
    ],
  ])('is looked for on %s', async (_, routes) => {
    const site = await shop(routes, { show: table });
    const { add } = await folder(LIST);
    expect(titlesOf((await add(`${site.origin}/about`, { title: 'salt' })).records)).toEqual(SALT);
  });

  test('is never a login, newsletter, order or contact form', async () => {
    const site = await shop({}, { form: '' });
    const { add } = await folder(LIST);
    await expect(add(site.origin, { title: 'salt' })).rejects.toMatchObject({ step: 'find the search form' });
    expect(site.paths).toEqual(['/']);
  });

  test('is not sent to another host', async () => {
    const other = await loopbackSite({ '*': 'Private' });
    const site = await shop(
      {},
      { form: `<form action="${other.origin}/search"><input name="q"><button>Search</button></form>` },
    );
    const { add } = await folder(LIST);
    await expect(add(site.origin, { title: 'salt' })).rejects.toThrow('leads to another site');
    expect(other.all).toEqual([]);
  });
});

describe('a single query', () => {
  test.each([
    ['with', SINGLE],
    ['without', UNCHECKED],
  ])('opens the best result, %s "matches"', async (_, type) => {
    const site = await shop();
    const { add, query } = await folder(type);
    const added = await add(site.origin, { title: 'Kestrel' });
    expect(added.text).toContain('best:');
    for (const title of ['Low Tide', 'Salt & Iron', 'Café Müller'])
      expect(await query(book(title))).toEqual(recordOf(title));
    expect(await query(book('Walrus'))).toBeNull();
  });

  test.each(['Kestrel', 'Low Tide'])(
    'goes straight to a lone result, and chooses among several (from %s)',
    async (title) => {
      const search = (hit) => {
        const words = asked(hit).get('q');
        return find(words).length === 1 ? redirect(`/book/${find(words)[0].slug}`) : frame('Search', results(words));
      };
      const site = await shop({ '/search': search });
      const { add, query } = await folder(UNCHECKED);
      await add(site.origin, { title });
      for (const other of ['Low Tide', 'Tide Tables']) expect(await query(book(other))).toEqual(recordOf(other));
      expect(await query(book('Walrus'))).toBeNull();
    },
  );

  test("reads the thing's page when the search shows it at once", async () => {
    const search = (hit) => {
      const found = BOOKS.find(({ title }) => title === asked(hit).get('q'));
      return frame('Look up', found ? bookPage(found) : `<h1>${html(asked(hit).get('q'))}</h1><p>Unknown to us.</p>`);
    };
    const site = await shop({ '/search': search });
    const { add, query } = await folder(UNCHECKED);
    expect((await add(site.origin, { title: 'Low Tide' })).text).not.toContain('best:');
    expect(await query(book('Salt Roads'))).toEqual(recordOf('Salt Roads'));
    expect(await query(book('Walrus'))).toBeNull();
  });

  test('finds a thing by a code that only its own page shows', async () => {
    const site = await shop({}, { none: `<h2>Have a look at these</h2>${cards(BOOKS.slice(7, 9))}` });
    const { add, query } = await folder(`queries: { book: { args: { code: Text! } } }\n${FIELDS}`);
    await add(site.origin, { code: 'BK-4107' });
    expect(await query('book(code: "BK-4135") { title author pages }')).toEqual(recordOf('Salt & Iron'));
    expect(await query('book(code: "BK-9999") { title }')).toBeNull();
  });

  test('takes the best row where results have no pages', async () => {
    const site = await shop({}, { show: table });
    const { add, query } = await folder(UNCHECKED);
    expect((await add(site.origin, { title: 'Kestrel' })).text).toContain('best: row');
    expect(await query(book('Low Tide'))).toEqual(recordOf('Low Tide'));
    expect(await query(book('Walrus'))).toBeNull();
  });

  test.each([[{ title: 'Low Tide' }], [undefined]])("takes a thing's address, with a slug in it (%j)", async (args) => {
    const site = await shop({}, { form: '' });
    const { add, query } = await folder(SINGLE);
    await add(`${site.origin}/book/low-tide`, args);
    expect(await query(book('Café Müller'))).toEqual(recordOf('Café Müller'));
    expect(await query(book('Walrus'))).toBeNull();
  });

  test('refuses an address that finds only its example', async () => {
    const page = ({ url }) => {
      const found = BOOKS.find(({ id, slug }) => url.pathname === `/book/${id}-${slug}`);
      const linked = (text) =>
        BOOKS.reduce((all, { id, slug }) => all.replace(`/book/${slug}"`, `/book/${id}-${slug}"`), text);
      return found ? linked(frame(found.title, bookPage(found), '')) : reply(404);
    };
    const site = await loopbackSite({ '*': page });
    const { add } = await folder(SINGLE);
    await expect(add(`${site.origin}/book/101-low-tide`, { title: 'Low Tide' })).rejects.toThrow('only its example');
  });
});

describe('other sources', () => {
  const peer = async (type, examples = '') => {
    const api = await loopbackSite({
      '/': ({ url }) =>
        find(url.searchParams.get('t'))
          .sort((a, b) => a.title.length - b.title.length)
          .map(({ title, author, price, pages }) => ({ title, author, pages, price: `£${price}` })),
    });
    return folder(type, { 'site-templates/book/api.yaml': `url: ${api.origin}/?t={{ title }}\n${examples}` });
  };
  const own = (document) => document.replace(')', ', sites: ["quay"])');

  test('give the arguments, and teach labels that the type does not know', async () => {
    const site = await shop({}, { labels: ['Hand', 'Tag', 'Bulk'] });
    const { add, query } = await peer(SINGLE, 'examples: [{ args: { title: Walrus } }, { args: { title: Kestrel } }]');
    const added = await add(site.origin);
    expect([added.args, added.comparison.differing]).toEqual([{ title: 'Kestrel' }, []]);
    expect(await query(own(book('Tide Tables')))).toEqual(recordOf('Tide Tables'));
  });

  test("teach a list's columns", async () => {
    const site = await shop({}, { show: (found) => table(found, ['Work', 'Hand', 'Tag', 'Bulk']) });
    const { add, query } = await peer(LIST);
    await add(site.origin, { title: 'tide' });
    expect(await query(own(books('salt', 'title author pages')))).toEqual(SALT.map(recordOf));
  });

  test.each([
    ['a list', LIST, 'tide'],
    ['one thing', SINGLE, 'Kestrel'],
  ])('refuse a site that differs in everything: %s', async (_, type, title) => {
    const change = (one) => ({
      ...one,
      author: `Zed Quill ${'IVX'[one.id % 3]}`,
      price: one.price + 40,
      pages: one.pages + 500,
    });
    const site = await shop({}, { change });
    const { add } = await peer(type);
    await expect(add(site.origin, { title })).rejects.toMatchObject({ step: 'compare with the other sources' });
  });

  test('let a site have its own prices, and say so', async () => {
    const site = await shop({}, { change: (one) => ({ ...one, price: one.price + 40 }) });
    const { add } = await peer(SINGLE);
    expect((await add(site.origin, { title: 'Kestrel' })).comparison.differing).toEqual(['price']);
  });
});

describe('a failure names its step', () => {
  let turn = 0;
  const shuffled = () =>
    frame(
      'Search',
      `<h1>Results</h1>${cards([0, 1, 2].map((at) => BOOKS[5 + ((turn++ + at * 2) % 6)]))}<p>In ${turn} ms</p>`,
    );
  const ignoring = (hit) => frame('Search', results(asked(hit).get('q'), 1, { books: BOOKS.slice(1, 4) }));

  test.each([
    ['open the page', '404', LIST, { '/': reply(404) }],
    ['open the page', 'robots.txt', LIST, { '/robots.txt': reply(200, 'User-agent: *\nDisallow: /') }],
    ['run the search', 'robots.txt', LIST, { '/robots.txt': reply(200, 'User-agent: *\nDisallow: /search') }],
    ['run the search', 'BLOCKED', LIST, { '/search': reply(429) }],
    ['find the results', 'ignores the argument', LIST, { '/search': ignoring }],
    ['find the results', 'ignores the argument', SINGLE, { '/search': ignoring }],
    ['find the results', 'ignores the argument', LIST, { '/search': shuffled }],
    ['find the results', 'needs its scripts', LIST, { '/search': frame('Search', '<div id="app"></div>') }],
    ['read the records', 'isbn', `${LIST}  isbn: { is: Gtin, required: true }`, {}],
    ['read the records', 'isbn', `${SINGLE}  isbn: { is: Gtin, required: true }`, {}],
  ])('%s: %s', async (step, cause, type, routes) => {
    const site = await shop(routes);
    const { add } = await folder(type);
    const failure = { step, message: expect.stringContaining(cause) };
    await expect(add(site.origin, { title: 'Low Tide' })).rejects.toMatchObject(failure);
  });

  test('choose the arguments', async () => {
    const { add } = await folder(LIST);
    await expect(add((await shop()).origin)).rejects.toThrow(/"choose the arguments" failed.*--arg title=TEXT/);
  });
});

test.each([
  ['ftp://shop.invalid/', {}, {}, 'starts with http'],
  ['', { titel: 'a' }, {}, 'Did you mean "title"?'],
  ['', { title: ' ' }, {}, 'is empty'],
  ['', { title: 'a' }, { query: 'boks' }, 'It has books(title!)'],
  ['', { title: 'a' }, { site: '../up' }, 'cannot name a site'],
  ['', { title: 'a' }, { site: 'old' }, 'already there'],
])('wrong use is refused before any request: %s %j %j', async (url, args, options, message) => {
  const site = await shop();
  const { add } = await folder(LIST, { 'site-templates/book/old.yaml': `url: ${site.origin}/{{ title }}` });
  const refusal = { name: 'UsageError', message: expect.stringContaining(message) };
  await expect(add(url || site.origin, args, options)).rejects.toMatchObject(refusal);
  expect(site.all).toEqual([]);
});
