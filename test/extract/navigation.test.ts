// None of these pages is among those that the rankers are fitted on.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { typeOf } from '../../src/catalog/index.js';
import { navigationOf } from '../../src/extract/navigation/index.js';
import { parsePage } from '../../src/page/index.js';
import { semoleWith } from '../support/semole.js';

const SITE = 'https://yard.example';
const BOATS = '<h1>Boats</h1><ul><li><a href="/boats/1">Otter</a> $900<li><a href="/boats/2">Tern</a> $700</ul>';
const on = (path: string, html: string) => navigationOf(parsePage({ body: BOATS + html, url: SITE + path }));
const a = (href: string, text: string | number, more = '') => `<a href="${href}" ${more}>${text}</a> `;
const numbers = (current: number, last: number, to = (page: number) => `?page=${page}`) =>
  Array.from({ length: last }, (_, at) =>
    at + 1 === current ? `<span>${current}</span> ` : a(to(at + 1), at + 1),
  ).join('');

describe('the next page', () => {
  it.each([
    ['/boats', a('/boats?page=2', 'Next'), '/boats?page=2'],
    ['/boats', a('/more-boats.html', 'Next'), '/more-boats.html'],
    ['/', a('page2.html', 'Next page'), '/page2.html'],
    ['/boats', a('?page=2', '»'), '/boats?page=2'],
    ['/boats', a('?page=2', '&gt;'), '/boats?page=2'],
    ['/boats', a('?p=2', 'More results'), '/boats?p=2'],
    ['/boats', a('?page=2', 'More'), '/boats?page=2'],
    ['/boats', a('?page=2', 'Page 2'), '/boats?page=2'],
    ['/boats', a('?offset=20', 'Load more'), '/boats?offset=20'],
    ['/boats', a('?cursor=eyJpZCI6MjB9', 'Next →'), '/boats?cursor=eyJpZCI6MjB9'],
    ['/boats', a('/boats/b', 'Continue', 'rel=next'), '/boats/b'],
    ['/boats', '<link rel=next href="/boats?page=2">', '/boats?page=2'],
    ['/boats', a('?page=2', '<svg></svg>', 'aria-label="Next page"'), '/boats?page=2'],
    ['/boats', a('?page=2', '<img src="go.png" alt="Next">'), '/boats?page=2'],
    ['/boats', `<ul class=pager><li class=next>${a('/boats/page-2.html', 'next')}</ul>`, '/boats/page-2.html'],
    ['/boats', `<base href="/v2/">${a('boats?page=2', 'Next')}`, '/v2/boats?page=2'],
    ['/boats', numbers(1, 2), '/boats?page=2'],
    ['/boats', numbers(0, 3), '/boats?page=2'],
    ['/boats?page=2', numbers(0, 4), '/boats?page=3'],
    ['/boats?page=3', `<div>${numbers(3, 9)}</div>`, '/boats?page=4'],
    ['/boats?page=1', numbers(2, 5, (page) => `?page=${page - 1}`), '/boats?page=2'],
    ['/boats?start=20', numbers(3, 5, (page) => `?start=${page * 10 - 10}`), '/boats?start=30'],
    ['/boats', `<p>Pages: 1 ${a('/boats/2/', 2)}${a('/boats/3/', 3)}`, '/boats/2/'],
    [
      '/boats',
      `<nav>${a('?page=0', '<i>Current page</i> 1')}${a('?page=1', '<i>Page</i> 2')}${a('?page=2', '<i>Page</i> 3')}</nav>`,
      '/boats?page=1',
    ],
    ['/boats?page=2', a('?page=1', '«') + a('?page=3', '»'), '/boats?page=3'],
    ['/boats?page=2', a('?page=1', '«') + a('?page=1', '‹') + a('?page=3', '›') + a('?page=9', '»'), '/boats?page=3'],
    [
      '/s?q=oar&page=2',
      a('?q=oar&page=1', 'Previous') + a('?q=oar&page=3', 'Next') + a('?q=oar&page=7', 'Last'),
      '/s?q=oar&page=3',
    ],
    [
      '/log/',
      a('/about', 'About').repeat(200) + a('/s?until=2026-05-04T09:00', 'Older Posts'),
      '/s?until=2026-05-04T09:00',
    ],
    ['/log/', a('/log/page/2/', 'Older posts'), '/log/page/2/'],
    ['/log/page/2/', a('/log/page/3/', '← Older posts') + a('/log/', 'Newer posts →'), '/log/page/3/'],
    ['/log/page/3/', a('/log/page/4/', '« Previous entries') + a('/log/page/2/', 'Next entries »'), '/log/page/4/'],
    [
      '/boats',
      a('/news/7', 'Next year at the yard') + a('/events?month=5', 'Next month') + a('?page=2', 'Next'),
      '/boats?page=2',
    ],
    ...[
      'Weiter',
      'Nächste Seite',
      'Suivant',
      'Siguiente',
      'Próxima',
      'Volgende',
      'Następna',
      'Далее',
      '次へ',
      '下一页',
      '다음',
      'التالي',
    ].map((word) => ['/boats', a('/boats?s=b', word), '/boats?s=b']),
  ])('of %s with %s is %s', (path, html, next) => {
    expect(on(path, html).next).toBe(SITE + next);
  });

  it.each([
    ['/boats', ''],
    ['/boats?page=3', a('?page=2', 'Previous')],
    ['/boats?page=2', a('/boats', '« Back')],
    ['/boats?page=3', numbers(3, 3)],
    ['/boats?page=3', numbers(0, 3)],
    ['/boats?page=3', `${a('?page=2', 'Previous')}${numbers(3, 3)}<span class=disabled>Next</span>`],
    ['/boats?page=3', `<ul><li>${a('?page=2', '‹')}<li class=disabled>${a('?page=4', '›')}</ul>`],
    ['/boats?page=3', a('?page=3', 'Next')],
    ['/boats?page=3', a('#', 'Next')],
    ['/boats?page=3', a('?page=1', 'First') + a('?page=2', 'Prev', 'rel=prev')],
    ['/log/page/4/', a('/log/page/3/', 'Newer posts →')],
    ['/log/page/4/', a('/log/page/3/', 'Next entries »')],
    ['/boats', a('/news/7', 'Next year at the yard') + a('/delivery', 'Next day delivery')],
    ['/boats', a('/about', 'Read more »') + a('/contact', 'More')],
    ['/boats', `Show ${a('?limit=20', 20)}${a('?limit=50', 50)}`],
    ['/log/first-launch', a('/log/a-new-mast', 'Next post: A new mast', 'rel=next')],
    ['/tides/2026-05-04', a('/tides/2026-05-05', 'Next day')],
    ['/events?month=2026-05', a('?month=2026-06', 'Next month »')],
  ])('of %s with %s is none', (path, html) => {
    expect(on(path, html).next).toBeNull();
  });
});

describe('the search form', () => {
  const OTHERS = [
    '<form method=post action=/login><input name=user><input type=password name=pass><button>Log in</button></form>',
    '<form action=/next-step><input name=username placeholder=Username><button>Sign in</button></form>',
    '<form method=post action=/join><input type=email name=q placeholder="Search no more"><button>Go</button></form>',
    '<form action=/news><input name=email placeholder="Your e-mail"><button>Subscribe</button></form>',
    '<form action=/x><h3>Newsletter</h3><input name=address><button>OK</button></form>',
    '<form method=post action=/say><input name=name><textarea name=text></textarea><button>Post</button></form>',
    '<form action=/say><input name=comment><button>Send</button></form>',
    '<form method=post action=/cart><input name=qty value=1><button>Add to cart</button></form>',
    '<form action=/order><input name=item><input name=address><button>Order now</button></form>',
  ];

  it.each([
    ['<form action=/search><input name=q></form>', 'GET /search q'],
    ['<form><input name=q></form>', 'GET /boats q'],
    ['<form action=/find method=post><input name=term><input type=submit value=Search></form>', 'POST /find term'],
    ['<form action=/boats><input type=search name=n></form>', 'GET /boats n'],
    ['<form action=/boats><label>Title <input name=title></label><button>Search</button></form>', 'GET /boats title'],
    ['<form action=/results><input name=what><button>Go</button></form>', 'GET /results what'],
    ['<form action=/lookup><input name=isbn><button>Look up</button></form>', 'GET /lookup isbn'],
    [
      '<form action=/jobs><input name=l placeholder=Where><input name=k placeholder=Keywords><button>Find jobs</button></form>',
      'GET /jobs k',
    ],
    ['<form action=/katalog><input name=begriff><button>Suchen</button></form>', 'GET /katalog begriff'],
    ['<form action=/k><input name=mot placeholder="商品を検索"></form>', 'GET /k mot'],
    ['<form id=f action=/s></form><input form=f name=query>', 'GET /s query'],
    ['<table><form action=/s><tr><td><input name=query><td><input type=submit></tr></form></table>', 'GET /s query'],
    [
      '<form action=/s><p class=hidden><input name=site></p><input name=words><button>Search</button></form>',
      'GET /s words',
    ],
    [
      `<form method=post><input type=hidden name=__VIEWSTATE><div><input name=top$txtSearch><button>Go</button></div>
       <div><input name=user><input type=password name=pass><button>Log in</button></div></form>`,
      'POST /boats top$txtSearch',
    ],
  ])('in %s is %s, alone or among other forms', (html, expected) => {
    const [method, path, field] = expected.split(' ');
    for (const page of [html, OTHERS.join('') + html])
      expect(on('/boats', page).search).toEqual({ method, action: SITE + path, field });
  });

  it.each(OTHERS)('is not %s', (html) => {
    expect(on('/boats', html).search).toBeNull();
  });
});

it('gives only absolute web addresses, whatever the page', () => {
  const href = fc.oneof(
    fc.string(),
    fc.constantFrom('javascript:go(2)', 'mailto:a@b.c', '//', '?page=2', '%', 'http://['),
  );
  const part = fc
    .tuple(href, fc.constantFrom('Next', '2', '»', ''))
    .chain(([to, text]) =>
      fc.constantFrom(
        a(to, text, 'rel=next'),
        `<form action="${to}"><input name=q>`,
        `<base href="${to}">`,
        '<table>',
        '</a>',
      ),
    );
  fc.assert(
    fc.property(fc.array(part), (parts) => {
      const { next, search } = on('/boats', parts.join(''));
      for (const address of [next, search?.action].filter(Boolean))
        expect(new URL(address).protocol).toMatch(/^https?:$/);
    }),
    { seed: 1, numRuns: 300 },
  );
});

it('is in the library, for bytes in any encoding, and gives no relative address', async () => {
  const semole = await semoleWith();
  const page = Buffer.from('<form action=/s><input name=q></form><a href="?q=é&page=2">Nächste</a>', 'latin1');
  expect(await semole.navigation(page, { url: SITE, contentType: 'text/html; charset=iso-8859-1' })).toEqual({
    next: `${SITE}/?q=%E9&page=2`,
    search: { method: 'GET', action: `${SITE}/s`, field: 'q' },
  });
  expect(await semole.navigation(page)).toEqual({ next: null, search: null });
  await expect(semole.navigation(page, { url: '/boats' })).rejects.toThrow('"url" must be an absolute address');
  await expect(semole.navigation(null)).rejects.toThrow('A page is a string or bytes.');
});

describe("a row's own link", () => {
  const NAMES = ['Harbour Otter', 'Little Tern', 'Grey Seal', 'Storm Petrel'];
  const type = { type: 'Boat', fields: { name: { is: 'Text', heading: true }, builder: 'Text', price: 'Money' } };
  const OWN = NAMES.map((_, at) => `${SITE}/b/${at}`);
  const NONE = NAMES.map(() => null);

  it.each([
    ['is on its name', (name, at) => `${a(`/kinds/${at}`, 'Sail')}<h3>${a(`/b/${at}#top`, name)}</h3>`, OWN],
    ['wraps the row', (name, at) => a(`/b/${at}`, `<h3>${name}</h3>`), OWN],
    [
      'stands beside a shared one',
      (name, at) => `<h3>${name}</h3>${a(`/k/${at % 2}`, 'Sail')}${a(`/b/${at}`, 'Details')}`,
      OWN,
    ],
    ['is on its picture', (name, at) => `${a(`/b/${at}`, '<img src=x.jpg>')}<h3>${name}</h3>`, OWN],
    ['is not a category of one', (name, at) => `<h3>${name}</h3>${a(`/category/${at}`, 'Sail')}`, NONE],
    ['is not its cart', (name, at) => `<h3>${name}</h3>${a(`/?add-to-cart=${at}`, 'Get it')}`, NONE],
    ['is not a place on a shared page', (name, at) => `<h3>${a(`/fleet#${at}`, name)}</h3>`, NONE],
  ])('%s', async (_, row, links) => {
    const { parts } = await semoleWith();
    const body = `<ul>${NAMES.map((name, at) => `<li>${row(name, at)}<p>Price: $${at + 3}00</p></li>`).join('')}</ul>`;
    const input = {
      page: { body, url: SITE },
      type: typeOf(parts.catalog, type),
      now: new Date(),
      list: true,
      links: true,
    };
    expect((await parts.reader.run('read', input)).readings.map(({ link }) => link)).toEqual(links);
  });
});
