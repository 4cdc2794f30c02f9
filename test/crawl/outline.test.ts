import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { isUnchanged } from '../../src/crawl/freshness.js';
import { CrawledSite } from '../../src/crawl/site.js';
import { addressOf } from '../../src/outline/address.js';
import { indexedLinks } from '../../src/outline/indexes.js';
import { outline } from '../../src/reader/tasks/outline.js';

const BASE = 'https://shop.example/';
const SEEDED = { seed: 12, numRuns: 200 };
const keyOf = (written) => addressOf(written, BASE)?.key;

describe('addresses', () => {
  it.each([
    ['/a?x=1&y=2', '/a?y=2&x=1#top'],
    ['/a/', 'http://www.shop.example/a/index.html'],
    ['/a', '/a?utm_source=mail&fbclid=1&sort=price&order=desc&view=grid'],
    ['/a', '/a;jsessionid=1F2E?PHPSESSID=abc'],
    ['/caf%C3%A9/~ann', '/caf%c3%a9/%7Eann'],
  ])('takes %s and %s for one page', (a, b) => expect(keyOf(a)).toBe(keyOf(b)));

  it.each([
    ['/a?order=17', '/a?order=18'],
    ['/story?sid=17', '/story?sid=18'],
    ['/a?view=17', '/a?view=18'],
    ['/a%2Fb', '/a/b'],
  ])('keeps %s and %s apart', (a, b) => expect(keyOf(a)).not.toBe(keyOf(b)));

  it('is settled by one cleaning', () => {
    const isSettled = (url) => {
      expect(addressOf(addressOf(url).url)).toEqual(addressOf(url));
    };
    fc.assert(fc.property(fc.webUrl({ withQueryParameters: true, withFragments: true }), isSettled), SEEDED);
  });

  it("drops a parameter that most of a page's links carry, and keeps one that names their language", () => {
    const body = ['/a', '/b', '/c'].map((path) => `<a href="${path}?lang=en&amp;sid=7">x</a>`).join('');
    expect(outline({ body, url: BASE }).links.map(({ url }) => url)).toEqual(
      ['a', 'b', 'c'].map((path) => `${BASE}${path}?lang=en`),
    );
  });

  it.each([
    ['/tag/*', '/tag/sea/page/2', true],
    ['**/page/**', '/tag/sea/page/2', true],
    ['tag/*', '/tag/sea', true],
    ['*colour=*', '/books?size=1&colour=red', true],
    ['https://shop.example/tag/*', '/tag/sea', true],
    ['/bücher/*', '/bücher/1', true],
    ['/tag/*', '/books/tag/sea', false],
  ])('the glob %s and %s: %s', (glob, path, fits) => {
    expect(
      new CrawledSite({ sites: ['shop.example'], sessions: [], include: [glob], exclude: [] }).allows(
        new URL(path, BASE),
      ),
    ).toBe(fits);
  });

  it.each([
    '/logout',
    '/user/sign_out?x=1',
    '/shop?add-to-cart=5',
    '/orders/7/delete',
    '/?action=remove&id=1',
    '/cover.JPG',
  ])('never follows %s', (path) =>
    expect(
      new CrawledSite({ sites: ['shop.example'], sessions: [], include: [], exclude: [] }).allows(new URL(path, BASE)),
    ).toBe(false),
  );
});

describe('sitemaps', () => {
  it('reads prefixes, CDATA and a bare ampersand, and passes over pictures', () => {
    const xml = `<?xml version="1.0"?><!-- made today --><s:urlset><s:url><image:image><image:loc>/a.html</image:loc></image:image>
<s:loc> /b?x=1&y=2 </s:loc><s:lastmod>2026-01-05</s:lastmod></s:url><s:url><s:loc><![CDATA[/c]]></s:loc></s:url></s:urlset>`;
    expect(indexedLinks(xml, BASE)).toMatchObject([
      { url: `${BASE}b?x=1&y=2`, lastmod: '2026-01-05' },
      { url: `${BASE}c` },
    ]);
  });

  it('takes a page that stands in for a missing sitemap for none', () => {
    expect(indexedLinks('<html><body><item><link>/a</link></item>', BASE)).toBeUndefined();
  });

  it('gives back the addresses that were written, and never throws on a broken file', () => {
    const roundTrip = (urls, cut) => {
      const xml = `<urlset>${urls.map((url) => `<url><loc>${url.replaceAll('&', '&amp;')}</loc></url>`).join('')}</urlset>`;
      expect(indexedLinks(xml, BASE)).toEqual(urls.map((url) => addressOf(url)));
      expect((indexedLinks(xml.slice(0, cut), BASE) ?? []).length).toBeLessThanOrEqual(urls.length);
    };
    fc.assert(fc.property(fc.array(fc.webUrl({ withQueryParameters: true })), fc.nat(500), roundTrip), SEEDED);
  });

  it.each([
    ['2026-01-05', '2026-01-05', '2026-01-07T09:00Z', true],
    ['2026-01-06', '2026-01-05', '2026-01-07T09:00Z', false],
    ['2026-01-05', '2026-01-05', '2026-01-05T09:00Z', false],
    ['2026-01-05T08:00Z', '2026-01-05T08:00Z', '2026-01-05T09:00Z', true],
  ])('with lastmod %s, once %s, a page read at %s is unchanged: %s', (lastmod, lastmodRead, readAt, expected) => {
    const page = { thing: 1, lastmod, lastmodRead, reply: { fetchedAt: Date.parse(readAt) } };
    expect(isUnchanged(page, new Date('2026-02-01'))).toBe(expected);
  });
});
