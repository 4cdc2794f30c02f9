import { describe, expect, test } from 'vitest';
import { readField, readPage } from '../support/read-page.js';

const name = { is: 'Text', heading: true, label: [] };
const url = 'https://lights.example/towers/gull-point';

describe("the page's subject", () => {
  test.each([
    ['is its top heading', '<h1>Gull Point</h1><h2>Visits</h2>'],
    ['is its title where nothing stands out', '<title>Gull Point | Lights</title><p>A tower.'],
    [
      "is not the site's name",
      '<title>Lights: the guide - Gull Point</title><h1><a href=/>Lights</a></h1><h2>Gull Point</h2>',
    ],
    [
      'is not a banner that the title repeats',
      '<title>Coast Guide</title><header><h1>Coast Guide</h1></header><main><h1>Gull Point</h1></main>',
    ],
    [
      'is the largest opening line where the title is printed nowhere',
      '<title>Coastal notes</title><p><font size=4><b>Gull Point</b></font><p>A tower.',
    ],
    [
      'is the heading that the title agrees with',
      '<title>Gull Point - Lights</title><h1>Sign in</h1><h1>Gull Point</h1><h1>Your basket</h1>',
    ],
    [
      'is a lesser heading that the title agrees with',
      '<title>Gull Point, Alaska</title><h1>Tower Overview</h1><h3>Gull Point</h3>',
    ],
    [
      'is large type where there is no heading',
      '<title>Lights.example: Gull Point</title><a href=/a>Gull Point</a><p><font size=5><b>Gull Point</b></font>',
    ],
    ['is the heading that the address agrees with', '<title>The best guide</title><h2>Offers</h2><h2>Gull Point</h2>'],
    [
      "is a heading's first line",
      '<title>Gull Point Tides and Weather</title><h1>Gull Point<br>Tides and Weather</h1>',
    ],
    ['leaves out a bracketed element', '<title>Gull Point (1871)</title><h1>Gull Point <span>(1871)</span></h1>'],
    ['leaves out small print', '<h1><small>Tower no. 4</small> Gull Point</h1>'],
    ['leaves out an element that the title lacks', '<title>Gull Point</title><h1>Gull Point <span>Claimed</span></h1>'],
    [
      'leaves out a number and parts that the title lacks',
      '<title>Gull Point Facts - Lights</title><h1>#24 Gull Point | North coast</h1>',
    ],
    ['leaves out the kind of page', '<title>Gull Point Review</title><h1>Gull Point Review</h1>'],
    ['leaves out a greeting', '<title>Gull Point</title><h1>Welcome to Gull Point</h1>'],
    [
      'leaves out a byline',
      '<title>Gull Point by Ann Lee</title><h1>Gull Point by Ann Lee</h1><p>More by <a href=/a>Ann Lee</a>',
    ],
  ])('%s', (_, html) => {
    expect(readField(name, html, { url })).toBe('Gull Point');
  });

  test.each([
    ['<title>Tern Rock - North - Lights</title><h1>Tern Rock - North</h1>', 'Tern Rock - North'],
    ['<title>Stand by Tern Rock</title><h1>Stand by Tern Rock</h1>', 'Stand by Tern Rock'],
    ['<title>Tern Rock (North)</title><h1>Tern Rock (North)</h1>', 'Tern Rock (North)'],
    ['<title>The Tern Rock Light</title><h1>The <i>Tern Rock</i> Light</h1>', 'The Tern Rock Light'],
  ])('keeps all of a name in %s', (html, expected) => {
    expect(readField(name, html, { url })).toBe(expected);
  });

  test("is the site's owner on its front page", () => {
    const html =
      '<title>Gull Point | The oldest light on the coast</title><header><h1><a href=/>Gull Point</a></h1></header><h2>Our news</h2>';
    expect(readField(name, html, { url: 'https://gullpoint.example/' })).toBe('Gull Point');
  });

  test('is not displaced by the name in a form or of a person', () => {
    const html = '<title>Gull Point</title><h1>Gull Point</h1><h3>Keeper</h3><p>Name: Ann Lee';
    expect(readField({ is: 'Text', heading: true, label: 'Name' }, html)).toBe('Gull Point');
  });

  test('yields to a label under a heading that names only the kind of page', () => {
    const html =
      '<title>Register of Lights</title><h1>Register of Lights</h1><table><tr><th>Name<td>Gull Point<tr><th>Height<td>41</table>';
    expect(readField({ is: 'Text', heading: true, label: 'Name' }, html)).toBe('Gull Point');
  });
});

describe('the main content', () => {
  const height = { is: 'Int', label: 'Height' };
  const subject = '<title>Gull Point</title><h1>Gull Point</h1>';
  const card = (n) => `<div class=card><a href=/${n}>Tower ${n}</a><p>Height: ${n}</div>`;

  test.each([
    ['an aside', `<aside>${card(12)}</aside>`],
    ['an advert', `<div class=sponsored-box>${card(12)}</div>`],
    ['a section of related things', `<section><h2>You may also like</h2>${card(12)}</section>`],
    ['a row of cards', `<div>${card(12)}${card(13)}${card(14)}</div>`],
    ['a long table of others', `<table><tr><th>Tower<th>Height${'<tr><td>Other<td>12'.repeat(5)}</table>`],
    ['comments', '<div id=comments><p>Height: 12</div>'],
  ])('outweighs %s', (_, other) => {
    expect(readField(height, `${subject}${other}<p>Built of stone, and lit each night.<p>Height: 41`)).toBe(41);
  });

  test('lends no value from related things where it has none', () => {
    expect(
      readField(height, `${subject}<p>Built of stone.<section><h2>Similar towers</h2>${card(12)}</section>`),
    ).toBeNull();
  });

  test('goes on after a short list of related things', () => {
    const html = `${subject}<p><b>Related topics</b><ul><li><a href=/a>Fog</a><li><a href=/b>Tides</a></ul><p>Height: 41`;
    expect(readField(height, html)).toBe(41);
  });

  test('has the values that the type names in suchAs, near the subject', () => {
    const field = { is: 'Text', list: true, label: 'Stone', suchAs: ['Granite', 'Slate'] };
    expect(readField(field, `${subject}<p>Grey Granite, Slate | North coast`)).toEqual(['Grey Granite', 'Slate']);
    expect(readField(field, `${subject}<p>Its granite came by sea.`)).toBeNull();
  });

  test("does not give a guide's own address as its subject's web site", () => {
    const field = { is: 'Url', label: 'Website', schemaOrg: 'url' };
    expect(readField(field, `<meta property=og:url content="${url}">${subject}`, { url })).toBeNull();
  });

  test('spells out the web site of its subject', () => {
    const html = `${subject}<p><a href="/out?id=4">www.gullpoint.example</a><p>https://lights.example/help`;
    expect(readField({ is: 'Url', label: 'Website' }, html, { url })).toBe('https://www.gullpoint.example/');
  });
});

describe('the page gate', () => {
  const fields = { name: { ...name, required: true }, phone: 'Phone', kind: { is: 'Text', label: ['Optic', 'Type'] } };
  const keys = { needsAny: [['phone'], ['kind']] };
  const read = (html) => readPage(fields, html, { keys, url });

  test('wants every required field', () => {
    expect(readPage({ keeper: { is: 'Text', required: true }, height: 'Int' }, '<p>Height: 41').data).toBeNull();
  });

  test('wants all of one set, and says why it gave no record', () => {
    const { data, evidence } = readPage({ height: 'Int', steps: 'Int' }, '<p>Height: 41', {
      keys: { needsAny: [['height', 'steps']] },
    });
    expect(data).toBeNull();
    expect(evidence.steps.reason).toBe('ABSENT');
  });

  test('does not count a lone guess in a nested record', () => {
    const stops = { stops: { list: true, fields: { airport: 'Airport', at: 'Moment' } } };
    const gate = { keys: { needsAny: [['stops.airport']] } };
    expect(readPage(stops, '<h1>Cars</h1><ul><li>BMW<li>GMC<li>KIA</ul>', gate).data).toBeNull();
    expect(readPage(stops, '<h1>Route</h1><ul><li>Airport: BOS<li>Airport: JFK</ul>', gate).data.stops).toHaveLength(2);
  });

  test("does not count the site's footer", () => {
    expect(read('<h1>Gull Point</h1><p>A tower.<footer>Lights Ltd. Phone: (617) 555-0100</footer>').data).toBeNull();
  });

  test("does not give the site's phone number as the subject's", () => {
    expect(
      read('<h1>Gull Point</h1><p>Optic: Fresnel<footer>Lights Ltd. Phone: (617) 555-0100</footer>').data.phone,
    ).toBeNull();
  });

  test('counts a footer that names the subject', () => {
    expect(
      read('<h1>Gull Point</h1><p>A tower.<footer>Gull Point. Phone: (617) 555-0100</footer>').data.phone,
    ).toContain('555');
  });

  test('does not count a caption that any page might have', () => {
    expect(read('<h1>Tide Tables</h1><p>Type: Paperback').data).toBeNull();
    expect(read('<h1>Gull Point</h1><p>Optic: Fresnel').data.kind).toBe('Fresnel');
  });

  test.each([
    '<title>404 Not Found</title><h1>Lights</h1>',
    '<title>Lights</title><h1>Oops! That page can’t be found.</h1>',
    '<title>Lights</title><h1>Sorry, we couldn’t find that tower</h1>',
    '<title>Error 503 | Lights</title><h1>Lights</h1>',
    '<title>Lights</title><h2>Seite nicht gefunden</h2>',
    '<h1>This listing is no longer available</h1>',
  ])('refuses a page that announces an error: %s', (notice) => {
    expect(read(`${notice}<p>Phone: (617) 555-0100`).data).toBeNull();
  });

  test.each(['Trial and Error', 'Pier 404 Grill', 'Lost and Found', 'Forbidden'])('lets "%s" be a name', (title) => {
    expect(read(`<title>${title}</title><h1>${title}</h1><p>Phone: (617) 555-0100`).data.name).toBe(title);
  });
});

describe("the page's time stamp", () => {
  const asOf = (is, text, options = {}) =>
    readPage({ updated: is }, `<p>Updated: ${text}`, { keys: { asOf: 'updated' }, ...options }).asOf;

  test('keeps its own zone', () => {
    expect(Date.parse(asOf('Moment', 'May 9, 2024 3:00 PM EDT'))).toBe(Date.parse('2024-05-09T19:00:00Z'));
  });

  test("is in the template's zone, else in UTC", () => {
    expect(Date.parse(asOf('Moment', '2024-05-09 15:00', { timezone: 'Europe/Oslo' }))).toBe(
      Date.parse('2024-05-09T13:00:00Z'),
    );
    expect(asOf('Moment', '2024-05-09 15:00')).toBe('2024-05-09T15:00:00Z');
  });

  test('may be a date, but not a bare time or a month', () => {
    expect(asOf('Date', '9 May 2024')).toBe('2024-05-09T00:00:00Z');
    expect(asOf('Date', 'May 2024')).toBeUndefined();
    expect(asOf('Moment', '15:00')).toBeUndefined();
  });
});
