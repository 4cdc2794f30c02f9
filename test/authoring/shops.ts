// Made-up book shops, for `semole add`. Each test puts its own together from these parts.
import { loopbackSite, reply } from '../support/loopback-site.js';

export const BOOKS = [
  ['The Low Tide Almanac', 'Ines Marlow'],
  ['Low Tide', 'Ann Okafor'],
  ['Tide Tables', 'Piet Janssen'],
  ['A Tide of Stars', 'Mara Lindqvist'],
  ['Against the Tide', 'Tom Reyes'],
  ['Salt & Iron', 'Cleo Varga'],
  ['Salt Roads', 'Hugo Brandt'],
  ['Winter Orchard', 'Nadia Petrov'],
  ['The Glass Orchard', 'Owen Pryce'],
  ['Kestrel', 'Lena Fischer'],
  ['Café Müller', 'Jonas Weber'],
].map(([title, author], at) => ({
  id: 100 + at,
  title,
  author,
  slug: title
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^a-z ]/g, '')
    .replace(/ +/g, '-'),
  price: 7.5 + at,
  pages: 210 + 13 * at,
  code: `BK-${4100 + 7 * at}`,
}));

export const FIELDS = `fields:
  title: { is: Text, heading: true, required: true }
  author: Text
  price: Money
  pages: Int
`;
export const LIST = `queries: { books: { args: { title: Text! }, list: true } }\nidentity: [[title]]\n${FIELDS}`;
export const SINGLE = `queries: { book: { args: { title: Text! }, matches: { title: title } } }\n${FIELDS}`;
/** Nothing but the template keeps a wrong page from being its answer. */
export const UNCHECKED = `queries: { book: { args: { title: Text! } } }\n${FIELDS}`;

export const html = (text) => String(text).replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');
export const find = (words) =>
  BOOKS.filter(({ title, code }) => words && `${title} ${code}`.toLowerCase().includes(words.toLowerCase()));

export const SEARCH_FORM =
  '<form action="/search"><input type="hidden" name="in" value="all books"><input name="q" placeholder="Search"><button>Go</button></form>';
export const OTHER_FORMS = `<form method="post" action="/login"><input name="user" placeholder="User name"><input type="password" name="pass"><button>Log in</button></form>
  <form method="post" action="/news"><label>Our newsletter <input name="address" placeholder="Your email"></label><button>Subscribe</button></form>
  <form method="post" action="/order"><label>Quick order <input name="item" placeholder="Item number"></label><button>Buy now</button></form>
  <form method="post" action="/contact"><input name="name" placeholder="Your name"><textarea name="message"></textarea><button>Send</button></form>`;

export const frame = (title, body, form = SEARCH_FORM) =>
  `<!doctype html><html lang="en"><title>${html(title)} | Quay Books</title>
  <header><a href="/">Quay Books</a> <a href="/about">About</a> <a href="/cart">Cart</a>${form}</header>
  <main>${body}</main>
  <aside><h2>Popular</h2><ul><li><a href="/book/winter-orchard">Winter Orchard</a><li><a href="/book/salt-roads">Salt Roads</a></ul></aside>
  <footer>${OTHER_FORMS}</footer></html>`;

export const cards = (books) =>
  `<ul class="found">${books
    .map(
      ({ title, author, price, slug, id }) => `<li class="hit"><h3><a href="/book/${slug}">${html(title)}</a></h3>
      <p class="author">by ${author}</p><p class="price">£${price.toFixed(2)}</p><a href="/cart?add=${id}">Add to cart</a></li>`,
    )
    .join('')}</ul>`;

export const table = (books, heads = ['Title', 'Author', 'Price', 'Pages']) =>
  `<table><tr>${heads.map((head) => `<th>${head}`).join('')}${books
    .map(({ title, author, price, pages }) => `<tr><td>${html(title)}<td>${author}<td>£${price.toFixed(2)}<td>${pages}`)
    .join('')}</table>`;

export function bookPage({ title, author, price, pages, code, id }, labels = ['Author', 'Price', 'Pages']) {
  const rows = [author, `£${price.toFixed(2)}`, pages].map((value, at) => `<dt>${labels[at]}<dd>${value}`);
  const others = [1, 2].map((step) => BOOKS[(id - 100 + step) % BOOKS.length]);
  return `<article class="book"><h1>${html(title)}</h1><dl>${rows.join('')}<dt>Code<dd>${code}</dl></article>
    <section class="also"><h2>You may also like</h2>${others.map((other) => `<p><a href="/book/${other.slug}">${html(other.title)}</a>`).join('')}</section>`;
}

/** Three to a page. */
export function results(
  words,
  page = 1,
  { show = cards, none = '<p>Sorry, no books matched.</p>', books = find(words) } = {},
) {
  const next =
    books.length > page * 3 ? `<a href="/search?q=${encodeURIComponent(words)}&amp;page=${page + 1}">Next</a>` : '';
  const found = `${show(books.slice((page - 1) * 3, page * 3))}<div class="pager">${next}</div>`;
  return `<h1>Results for ${html(words)}</h1>${books.length > 0 ? found : none}`;
}

export const asked = ({ url, body }) => new URLSearchParams(body || url.search);

/** A shop with a search box on every page. `routes` replace its own. */
export function shop(
  routes = {},
  { form = SEARCH_FORM, labels = undefined, change = (book) => book, ...listing } = {},
) {
  return loopbackSite({
    '/': frame('Welcome', '<h1>Welcome</h1><p>Books by the sea.</p>', form),
    '/search': (hit) => {
      const words = asked(hit).get('q') ?? '';
      const options = { books: find(words).map(change), ...listing };
      return frame(`Search: ${words}`, results(words, Number(asked(hit).get('page') ?? 1), options), form);
    },
    '*': ({ url }) => {
      const book = BOOKS.find(({ slug }) => url.pathname === `/book/${slug}`);
      return book ? frame(book.title, bookPage(change(book), labels), form) : reply(404);
    },
    ...routes,
  });
}
