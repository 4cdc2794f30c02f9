import { createShop } from '../../fixtures/bookshop/shop.mjs';
import { loopbackSite } from '../support/loopback-site.js';

export const BOOK = {
  type: 'Book',
  fields: { title: { is: 'Text', heading: true, required: true }, author: 'Text', price: 'Money', pages: 'Int' },
};

/**
 * The sample bookshop on loopback. Routes that are added to `site.routes` take the place of its pages.
 * Its traps cost a crawl some fifty pages, so it has them only when a test asks.
 */
export async function bookshop(options = {}) {
  const shop = createShop({ traps: false, ...options });
  const answer = ({ path, headers }, response) => shop.answer({ url: path, headers }, response);
  const site = await loopbackSite({ '*': answer, '/robots.txt': answer });
  const books = () => Array.from({ length: shop.size }, (_, number) => shop.book(number)).filter(Boolean);
  const recordOf = ({ path, title, author, price, pages }) => ({
    url: site.origin + path,
    data: { title, author, price: { amount: Number(price), currency: 'GBP' }, pages },
  });
  return { shop, site, answer, url: `${site.origin}/`, records: () => byUrl(books().map(recordOf)) };
}

export const byUrl = (things) =>
  things.map(({ url, data }) => ({ url, data })).sort((a, b) => a.url.localeCompare(b.url));

export async function all(crawl) {
  const things = [];
  for await (const thing of crawl) things.push(thing);
  return things;
}

export const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

const WORDS = 'amber birch cedar dune ember fern grove heath iris juniper kelp larch moss nettle oak'.split(' ');
const capital = (word) => word[0].toUpperCase() + word.slice(1);

/** A different name for each number below 225, with no digit in it. */
export const nameOf = (number) =>
  `${capital(WORDS[number % 15])} ${capital(WORDS[(number + Math.floor(number / 15) + 1) % 15])}`;
export const slugOf = (number) => nameOf(number).toLowerCase().replace(' ', '-');

export const html = (title, main, { menu = '', head = '' } = {}) =>
  `<!doctype html><html lang="en-GB"><title>${title} | Fieldfare</title>${head}
<nav><a href="/">Home</a> ${menu}</nav><main>${main}</main><footer>Made by the sea</footer>`;
