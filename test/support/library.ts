import { loopbackSite, reply } from './loopback-site.js';
import { semoleWith } from './semole.js';

const BOOK = `
type: Book
queries:
  book: { args: { isbn: Text! } }
  books: { args: { shelf: Text! }, list: true }
identity: [[isbn]]
fields:
  title: { is: Text, heading: true }
  isbn: Text
  price: Money
  weight: Mass
  about: { is: Url, label: About }
  blurb: { is: Text, follow: about }
`;

export const bookPage = (isbn: string) =>
  `<h1>Low Tide</h1><table><tr><th>ISBN<td>${isbn}<tr><th>Price<td>€12.50<tr><th>Weight<td>400 g
   <tr><th>Year printed<td>1998<tr><th>About<td><a href="/about">More</a></table>`;

export const shelfOf = (count: number) =>
  Array.from({ length: count }, (_, at) => ({ title: `Volume ${at}`, isbn: `n${at}`, price: `€${at + 1}` }));

/** A site of books, and the files of a user's folder for it. */
export async function library() {
  const site = await loopbackSite({
    '/book': ({ url }) => {
      const isbn = url.searchParams.get('isbn');
      return isbn === 'slow' ? undefined : ({ gone: reply(404), broken: reply(400) }[isbn] ?? bookPage(isbn));
    },
    '/about': '<p>Blurb: A walk on the flats</p>',
    '/shelf': ({ url }) => shelfOf(Number(url.searchParams.get('shelf'))),
    '/table': `<h1>Stock</h1><table><tr><th>Title<th>Price${shelfOf(6)
      .map(({ title, price }) => `<tr><td>${title}<td>${price}`)
      .join('')}</table>`,
  });
  const template = (keys: string) => `type: Book\nrate: 1000/s\n${keys}`;
  const files = {
    'schema/book.yaml': BOOK,
    'site-templates/book/desk.yaml': template(`query: book\nurl: ${site.origin}/book?isbn={{ isbn }}`),
    'site-templates/book/stacks.yaml': template(
      `query: books\nurl: ${site.origin}/shelf?shelf={{ shelf }}\ndata: reply`,
    ),
  };
  const open = (options = {}, more = {}) => semoleWith({ ...files, ...more }, { shipped: false, ...options });
  return { site, files, open };
}
