import { expect, test } from 'vitest';
import { loopbackSite, reply } from '../support/loopback-site.js';
import { semoleWith } from '../support/semole.js';

const two = (item: (n: number) => string) => item(1) + item(2);
const FEEDS = {
  'RSS 2.0': `<?xml version="1.0"?><!-- made today --><rss version="2.0"><channel><title>Quay News</title><link>https://news.example/</link><image><url>/logo.png</url></image>${two(
    (
      n,
    ) => `<item><pubDate>Wed,\u00a0 0${n}\u00a0 May\u00a0 24 09:00 GMT</pubDate><title>Tide &amp; time ${n}</title><link>/a/${n}</link><author>ann@news.example (Ann Lee)</author>
      <description><![CDATA[<html><p>High <b>wa</b>ter</p><p>caf&eacute;</p><img src="/${n}.png">]]></description><category domain="x">Sea</category><category>Port</category></item>`,
  )}</channel></rss>`,
  'RSS 1.0': `<rdf:RDF xmlns="http://purl.org/rss/1.0/"><channel><title>Quay News</title><link>https://news.example/</link><items><rdf:Seq/></items></channel>${two(
    (
      n,
    ) => `<item rdf:about="https://news.example/a/${n}"><title>Tide & time ${n}</title><dc:date>2024-05-0${n}</dc:date><dc:creator>Ann Lee</dc:creator>
      <description>High water café</description><dc:subject>Sea</dc:subject><dc:subject>Port</dc:subject><media:thumbnail url="/${n}.png"/></item>`,
  )}</rdf:RDF>`,
  Atom: `<feed xmlns="http://www.w3.org/2005/Atom" xml:base="https://news.example/a/"><title>Quay News</title><author><name>Ann Lee</name></author>${two(
    (
      n,
    ) => `<entry><updated>2024-06-01T00:00:00Z</updated><published>2024-05-0${n}T09:00:00Z</published><title type="html">Tide &amp;amp; time ${n}</title>
      <link rel="edit" href="/edit"/><link href="${n}"/><link rel="enclosure" type="image/png" href="../${n}.png"/><category term="Sea"/><category term="p" label="Port"/>
      <summary type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>High <b>wa</b>ter</p>café</div></summary></entry>`,
  )}</feed>`,
  'JSON Feed': JSON.stringify({
    title: 'Quay News',
    home_page_url: 'https://news.example/',
    items: [1, 2].map((n) => ({
      id: `${n}`,
      url: `/a/${n}`,
      title: `Tide & time ${n}`,
      content_html: '<p>High water</p>café',
      image: `/${n}.png`,
      date_published: `2024-05-0${n}T09:00:00Z`,
      authors: [{ name: 'Ann Lee' }],
      tags: ['Sea', 'Port'],
    })),
    version: 'https://jsonfeed.org/version/1.1',
  }),
};
const typeWith = (fields, more = {}) => ({ type: 'Story', fields, ...more });
const TEXTS = { is: 'Text', list: true };

test.each(Object.entries(FEEDS))('%s gives its items, under any names and any content type', async (_, feed) => {
  const semole = await semoleWith();
  for (const [title, link, date, summary, tags, contentType] of [
    ['title', 'link', 'date', 'summary', 'categories', 'text/html'],
    ['headline', 'url', 'published', 'description', 'tags', 'application/octet-stream'],
    ['name', 'permalink', 'publishedAt', 'excerpt', 'keywords', undefined],
  ]) {
    const type = typeWith({
      [title]: 'Text',
      [link]: 'Url',
      [date]: 'Date',
      author: 'Text',
      [summary]: 'Text',
      [tags]: TEXTS,
      image: 'Image',
    });
    const item = (n: number) => ({
      ...{
        [title]: `Tide & time ${n}`,
        [link]: `https://news.example/a/${n}`,
        [date]: `2024-05-0${n}`,
        author: 'Ann Lee',
      },
      ...{
        [summary]: 'High water café',
        [tags]: ['Sea', 'Port'],
        image: { url: `https://news.example/${n}.png`, data: null },
      },
    });
    const { data, evidence } = await semole.extract(type, Buffer.from(feed), { list: true, contentType });
    expect(data).toEqual([item(1), item(2)]);
    expect(evidence[0]).toMatchObject({ locator: 'feed', label: 'items.0.title' });
    expect((await semole.extract(type, feed)).data).toEqual(item(1));
  }
  const whole = typeWith({ title: 'Text', stories: { list: true, fields: { title: 'Text', date: 'Date' } } });
  expect((await semole.extract(whole, feed)).data).toMatchObject({
    title: 'Quay News',
    stories: [{ date: '2024-05-01' }, { date: '2024-05-02' }],
  });
});

const rss = (items: string) => `<rss><channel><title>Quay</title>${items}</channel></rss>`;

test("extensions' elements are read by their names and value types", async () => {
  const semole = await semoleWith();
  const goods = rss(
    `<item><g:title>Kettle</g:title><g:price>1299.00 SEK</g:price><g:shipping><g:price>49 SEK</g:price></g:shipping><g:brand>Ebb</g:brand><g:availability>out_of_stock</g:availability><g:gtin>0012345678905</g:gtin></item>`,
  );
  expect((await semole.extract('Product', goods, { list: true })).data).toMatchObject([
    {
      name: 'Kettle',
      price: { amount: 1299, currency: 'SEK' },
      brand: 'Ebb',
      availability: 'OUT_OF_STOCK',
      gtin: '0012345678905',
    },
  ]);
  const shows = rss(
    ['3720', '62:00', '1:02:00']
      .map(
        (time) =>
          `<item><itunes:title>B</itunes:title><title>A</title><itunes:duration>${time}</itunes:duration><itunes:episode>7</itunes:episode><enclosure url="https://a.example/1.mp3" type="audio/mpeg"/></item>`,
      )
      .join(''),
  );
  const { data } = await semole.extract(
    typeWith({ title: 'Text', duration: 'Duration', episode: 'Int', audioUrl: 'Url' }),
    shows,
    { list: true },
  );
  expect(data).toEqual(
    Array(3).fill({
      title: 'A',
      duration: { value: 3720, unit: 'S' },
      episode: 7,
      audioUrl: 'https://a.example/1.mp3',
    }),
  );
});

test('an empty feed is an empty list, one that breaks off loses its last item, and one of other things says what it has', async () => {
  const semole = await semoleWith();
  const list = (type, feed) => semole.extract(type, feed, { list: true });
  const type = typeWith({ title: 'Text' });
  expect((await list(type, rss(''))).data).toEqual([]);
  expect((await list(type, '<rss><channel><item><title>A</title></item><item><title>Half a ti')).data).toEqual([
    { title: 'A' },
  ]);
  expect(await list('Product', FEEDS.Atom)).toMatchObject({
    data: null,
    reason: expect.stringMatching(/items do not fit the type Product.*"price".*published/),
  });
});

test.each([
  ['', 'Tide & time 2'],
  [`data: 'reply.rss.channel.item.{ "title": link & " time 2" }'`, '/a/1 time 2'],
  ["fields: { title: { css: 'item + item > title' } }", 'Tide & time 2'],
])('a query picks its item from a feed, with the keys %j', async (keys, title) => {
  const site = await loopbackSite({
    '/feed': reply(200, FEEDS['RSS 2.0'], { 'content-type': keys ? 'text/xml' : 'text/plain' }),
  });
  const semole = await semoleWith({
    'schema/story.yaml':
      'type: Story\nqueries:\n  story: { args: { title: Text }, matches: { title: title } }\nfields: { title: Text }',
    'site-templates/story/quay.yaml': `url: ${site.origin}/feed\n${keys}`,
  });
  expect((await semole.query('{ story(title: "time 2") { title } }')).data).toEqual({ story: { title } });
});
