import { describe, expect, it } from 'vitest';
import { describeWithBrowser } from '../support/browser.js';
import { loopbackSite, reply } from '../support/loopback-site.js';
import { testRunner } from '../support/test-runner.js';

const rows = (page: number) => ['a', 'b'].map((row) => `<tr><td>Book ${page}${row}<td>$${page}.50`).join('');
const list = (page: number, pager = '') => `<table><tr><th>Title<th>Price${rows(page)}</table>${pager}`;
const titlesUpTo = (last: number) =>
  Array.from({ length: last }, (_, page) => [`Book ${page + 1}a`, `Book ${page + 1}b`]).flat();
const WHOLE = { titles: titlesUpTo(3), partial: false, more: false };

const shop = (pager: (page: number) => string) =>
  loopbackSite({
    '/': ({ url, body }) => {
      const page = Number(url.searchParams.get('p') ?? new URLSearchParams(body).get('p') ?? 1);
      return page > 3 ? reply(404) : list(page, pager(page));
    },
  });
const onward = (text: string) => (page: number) => (page < 3 ? `<a href="?p=${page + 1}">${text}</a>` : '');

async function paged(site: { origin: string }, template: object = {}, job = {}) {
  const { run } = await testRunner();
  return run({ url: site.origin, next: 'auto', ...template }, {}, { list: true, ...job });
}

describe('next: auto', () => {
  it.each([
    ['a link', onward('Next')],
    [
      'numbers',
      (page) => [1, 2, 3].map((at) => (at === page ? `<b>${at}</b>` : `<a href="?p=${at}">${at}</a>`)).join(' '),
    ],
    ['a link in the head', (page) => (page < 3 ? `<link rel=next href="?p=${page + 1}">` : '')],
    ['a link that ends on its own page', (page) => `<a href="?p=${Math.min(3, page + 1)}">Next</a>`],
    ['a link that starts over', (page) => `<a href="${page < 3 ? `?p=${page + 1}` : '/'}" rel=next>Next</a>`],
    ['a link that ends as a link to nowhere', (page) => `<a href="${page < 3 ? `?p=${page + 1}` : '#'}">Next</a>`],
    [
      'a form',
      (page) =>
        `<form method=post><input type=hidden name=p value=${page + 1}><button ${page < 3 ? '' : 'disabled'}>Next</button></form>`,
    ],
    [
      'a link, and sends no sign-up form',
      (page) => `${onward('Next')(page)}<form method=post><input name=email><button>Next</button></form>`,
    ],
  ])('turns every page once by %s', async (_, pager) => {
    const site = await shop(pager);
    expect(await paged(site)).toMatchObject(WHOLE);
    expect(site.hits).toHaveLength(3);
  });

  it('stops at "max", and says so', async () => {
    const result = await paged(await shop(onward('Next')), { next: { auto: true, max: 2 } });
    expect(result).toMatchObject({
      titles: titlesUpTo(2),
      partial: true,
      reason: expect.stringContaining('"max" of 2'),
    });
  });

  it('turns no more pages than "first" needs', async () => {
    const site = await shop(onward('Next'));
    expect(await paged(site, {}, { first: 3 })).toMatchObject({ titles: titlesUpTo(2), more: true });
    expect(site.hits).toHaveLength(2);
  });

  it('stands behind a label, on the pages that lack it', async () => {
    const site = await shop((page) =>
      page === 1 ? '<a href="/?p=2">Onward, to more of the books</a>' : onward('›')(page),
    );
    expect(await paged(site, { next: { label: 'Onward, to more of the books', auto: true } })).toMatchObject(WHOLE);
  });

  it('asks for a browser when only a script can turn the page', async () => {
    const result = await paged(await shop(() => '<nav class=pager><button onclick="more()">Next</button></nav>'));
    expect(result).toMatchObject({
      titles: titlesUpTo(1),
      partial: true,
      reason: expect.stringContaining('render: browser'),
    });
  });

  it('does not take the first page of data for the whole list', async () => {
    const result = await paged(await loopbackSite({ '/': [{ title: 'A' }] }));
    expect(result).toMatchObject({
      titles: ['A'],
      partial: true,
      reason: expect.stringContaining('Give "next" a "url"'),
    });
  });

  it.each([
    ['atuo', /"next" must be "auto" or a map of keys, not "atuo"/],
    [{ auto: false }, /"next" needs one of/],
    [{ auto: true, max: 0 }, /"max" must be at least 1/],
    [{ auto: true, mx: 3 }, /Did you mean "max"/],
  ])('refuses %j', async (next, message) => {
    await expect(paged({ origin: 'http://shop.example' }, { next })).rejects.toThrow(message);
  });
});

describeWithBrowser('next: auto in a browser', () => {
  const CAROUSEL = '<div class=carousel><button class=prev>Previous</button><button class=next>Next</button></div>';
  const scripted = (control: string, keeps: boolean) =>
    loopbackSite({
      '/': `${CAROUSEL}<table><thead><tr><th>Title<th>Price<tbody>${rows(1)}</table><nav class=pagination>${control}</nav><script>
        const pages = ${JSON.stringify([2, 3].map(rows))};
        document.querySelector('nav button').addEventListener('click', ({ currentTarget }) => {
          document.querySelector('tbody').innerHTML ${keeps ? '+=' : '='} pages.shift();
          currentTarget.disabled = pages.length === 0;
        });</script>`,
    });

  it.each([
    ['a button that a carousel has too', '<button>Next</button>', false],
    ['a button with no name', '<button class=next-page><i class=icon-chevron-right></i></button>', false],
    ['"Load more", giving each row once', '<button>Load more</button>', true],
  ])('presses %s', async (_, control, keeps) => {
    expect(await paged(await scripted(control, keeps), { render: 'browser' })).toMatchObject(WHOLE);
  });

  it('follows links', async () => {
    expect(await paged(await shop(onward('Next')), { render: 'browser' })).toMatchObject(WHOLE);
  });
});
