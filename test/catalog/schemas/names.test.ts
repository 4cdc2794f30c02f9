// GraphQL SDL and schema.org names as types, and the keys of a type's file that schemas lead to.
import { readFileSync } from 'node:fs';
import { afterAll, describe, expect, it } from 'vitest';
import { typeOf } from '../../../src/catalog/index.js';
import { createSemole } from '../../../src/index.js';
import { PACKAGE_ROOT } from '../../../src/support/package.js';
import { loopbackSite } from '../../support/loopback-site.js';
import { reader } from '../../support/reader.js';
import { semoleWith } from '../../support/semole.js';
import { array, integer, number, object, PAGE, string } from './support.js';

const semole = await createSemole({ dir: import.meta.dirname, reader });
afterAll(() => semole.close());
const read = async (type, page = PAGE, options = {}) => (await semole.extract(type, page, options)).data;
const taking = (type) => () => typeOf(semole.parts.catalog, type);
const jsonLd = (thing) => `<script type="application/ld+json">${JSON.stringify(thing)}</script>`;

const JOB = `<html lang="en"><title>Deckhand</title><h1>Deckhand</h1><p>Company: Quay Ltd</p><p>Location: Hull</p>
<p>Salary: £30,000 - £40,000 per year</p><p>Posted: 3 March 2021, 14:05</p><a href="/about">About us</a>`;

describe('fields that are printed as one value', () => {
  it('are the ends of a range and its currency', async () => {
    const flat = object({ salary_min: number, salary_max: integer, currency: string });
    expect(await read(flat, JOB)).toEqual({ salary_min: 30000, salary_max: 40000, currency: 'GBP' });
    expect(await read(flat, JOB.replace(' - £40,000', ''))).toEqual({ salary_min: 30000, currency: 'GBP' });
    const nested = object({ salary: object({ min: number, max: number }) });
    expect(await read(nested, JOB)).toEqual({ salary: { min: 30000, max: 40000 } });
  });

  it('are a date and its time, or a measure and its unit', async () => {
    expect(await read(object({ posted: { ...string, format: 'date-time' } }), JOB)).toEqual({
      posted: '2021-03-03T14:05:00Z',
    });
    const weight = object({ value: number, unit: { enum: ['g', 'kg'] } });
    expect(await read(object({ weight }))).toEqual({ weight: { value: 450, unit: 'g' } });
  });

  it.each([
    '<p>Address: 12 Mill St, Boston, MA 02110</p>',
    '<p>Street: 12 Mill St</p><p>City: Boston</p><p>ZIP: 02110</p>',
  ])('are the parts of an address: %s', async (printed) => {
    const address = object({ street: string, city: string, zip: string });
    expect((await read(object({ name: string, address }), `<h1>Quay Cafe</h1>${printed}`)).address).toEqual({
      street: '12 Mill St',
      city: 'Boston',
      zip: '02110',
    });
  });

  it("are a nested record's name, which is not the page's heading", async () => {
    const authors = array(object({ id: string, name: string }));
    expect((await read(object({ title: string, authors }))).authors).toEqual([{ name: 'Ann Reed' }]);
    const publisher = object({ name: string, email: string });
    expect((await read(object({ title: string, publisher }))).publisher).toEqual({ name: 'Tide Press' });
  });
});

describe("a page's own address, picture and description", () => {
  const schema = object({ name: string, url: string, image: string, description: string });
  const pictures = ['Our van', 'Payment cards', 'Follow us', 'Award'].map(
    (alt, at) => `<img src="/${at}.jpg" alt="${alt}">`,
  );
  const page = `<h1>Tin Kettle</h1><p><a href="/other">Another kettle</a></p>${pictures.join('')}`;
  const url = 'https://shop.example/kettle';

  it('are not guessed from any link or picture', async () => {
    expect(await read(schema, page, { url })).toEqual({ name: 'Tin Kettle', url });
    expect(await read(schema, page)).toEqual({ name: 'Tin Kettle' });
  });

  it('are what the page states about its own thing, and not about its site', async () => {
    const stated = [
      { '@type': 'Organization', name: 'Quay Stores', image: '/shop.jpg', description: 'We sell things.' },
      { '@type': 'Product', name: 'Tin Kettle', image: '/kettle.jpg', description: 'It whistles.' },
    ];
    const image = 'https://shop.example/kettle.jpg';
    expect(await read(schema, page + jsonLd(stated), { url })).toMatchObject({ image, description: 'It whistles.' });
  });

  it('do not make a record of any page', async () => {
    expect(await read(object({ url: string, price: number }), page, { url })).toBeNull();
  });
});

describe('GraphQL SDL', () => {
  it('gives its outermost type, without the fields that lead back', async () => {
    const sdl = `scalar Date
      type Author { name: String!, books: [Book!]! }
      type Book { title: String!, price: Float, author: Author, published: Date, isbn: ID, format: Format }
      enum Format { HARDBACK MASS_MARKET_PAPERBACK }
      extend type Book { "How many pages" n: Int }
      type Query { book(title: String!): Book }`;
    expect(await read(sdl)).toMatchObject({
      title: 'Low Water',
      price: 12.5,
      author: { name: 'Ann Reed' },
      published: '2021-03-03',
      isbn: null,
      format: 'MASS_MARKET_PAPERBACK',
      n: 312,
    });
  });

  it.each([
    ['type Book { title: Strin }', 'schema.Book.title  There is no type "Strin". Did you mean "String"?'],
    ['type Book {\n title String }', 'line 2, column 8'],
    ['type A { b: U } union U = B | C', 'schema.b  A choice between'],
    ['type A { b: [[Int]] }', 'schema.b  A list of lists'],
    ['type Query { a: Int }', 'defines no object type'],
  ])('names what is wrong with %s', (sdl, message) => {
    expect(taking(sdl)).toThrow(message);
  });
});

describe('a schema.org name', () => {
  it('reads a page that has no embedded data', async () => {
    expect(await read('schema.org/JobPosting', JOB)).toMatchObject({
      title: 'Deckhand',
      hiringOrganization: 'Quay Ltd',
      jobLocation: 'Hull',
      baseSalary: { amount: 30000, currency: 'GBP' },
      datePosted: '2021-03-03',
      validThrough: null,
      url: null,
    });
  });

  it('reads embedded data, of a narrower type too', async () => {
    const offers = { price: '12.50', priceCurrency: 'EUR', availability: 'https://schema.org/OutOfStock' };
    const page = `<h1>Tin Kettle</h1>${jsonLd({ '@type': 'ProductModel', name: 'Tin Kettle', brand: { name: 'Quay' }, offers })}`;
    expect(await read('https://schema.org/Product', page)).toMatchObject({
      brand: 'Quay',
      offers: { price: 12.5, priceCurrency: 'EUR', availability: 'OutOfStock' },
    });
  });

  it("takes no logo for a picture, and no profile's address for a name", async () => {
    const meta = `<meta property="og:image" content="https://news.example/logo.png">
      <meta property="article:publisher" content="https://social.example/news">`;
    const page = `${meta}<h1>Tide turns</h1><p>Published: 3 March 2021</p>`;
    expect(await read('schema.org/NewsArticle', page)).toMatchObject({ image: null, publisher: null });
  });

  it('gives a small type for every kind of thing', () => {
    const { types } = JSON.parse(readFileSync(`${PACKAGE_ROOT}dist/schema-org.json`, 'utf8'));
    const sizes = Object.keys(types).flatMap((name) => {
      try {
        return taking(`schema.org/${name}`)().fields.length;
      } catch (error) {
        expect(error.message).toContain('is a kind of value');
        return [];
      }
    });
    expect(sizes.length).toBeGreaterThan(750);
    expect(Math.max(...sizes)).toBeLessThan(35);
  }, 60_000);

  it.each([
    ['JobPostng', 'JobPosting'],
    ['vacancy', 'JobPosting'],
    ['LocalBus', 'LocalBusiness'],
  ])('that is unknown, as %s is, gets a suggestion', (name, meant) => {
    expect(taking(`schema.org/${name}`)).toThrow(`Did you mean "schema.org/${meant}"?`);
  });
});

describe('readAs', () => {
  it('gives plain values in GraphQL, where they can be filtered', async () => {
    const row = (name, price, stock) => `<tr><td>${name}</td><td>${price}</td><td>${stock}</td></tr>`;
    const rows = row('Heron', '£4,500', 'Sold') + row('Skua', '£800', 'For sale') + row('Tern', '£90', 'For sale');
    const site = await loopbackSite({
      '/': `<table><tr><th>Name</th><th>Price</th><th>Status</th></tr>${rows}</table>`,
    });
    const own = await semoleWith({
      'schema/boat.yaml': `type: Boat\nqueries: { boats: { list: true } }\nfields:
        name: { heading: true }
        price: { is: Number, readAs: Money }
        currency: { readAs: price.currency, label: [] }
        unsold: { is: Boolean, label: Status, values: { true: For sale, false: Sold } }`,
      'site-templates/boat/yard.yaml': `type: Boat\nurl: ${site.origin}/`,
    });
    const query = '{ boats(filter: { unsold: { eq: true }, price: { gt: 100 } }) { items { price currency unsold } } }';
    expect((await own.query(query)).data).toEqual({
      boats: { items: [{ price: 800, currency: 'GBP', unsold: true }] },
    });
  });

  it.each([
    [{ is: 'Number', readAs: 'Mony' }, 'Did you mean "Money"?'],
    [{ is: 'Number', readAs: 'Address' }, 'Address is not a number'],
    [{ readAs: 'Money.curency' }, 'Did you mean "currency"?'],
    [{ readAs: 'cost.currency' }, 'There is no field or value type "cost".'],
    [{ is: 'Money', readAs: 'Money' }, '"readAs" goes with'],
    [{ readAs: 'Text', fields: { n: 'Int' } }, 'A record may be read only as Text'],
    [{ is: 'Boolean', values: { maybe: 'Perhaps' } }, 'The enum has no "maybe".'],
  ])('refuses %j', (field, message) => {
    expect(taking({ type: 'T', fields: { price: 'Money', a: field } })).toThrow(message);
  });
});
