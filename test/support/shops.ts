import { loopbackSite } from './loopback-site.js';
import { semoleWith } from './semole.js';

export const BOOK = `
type: Book
queries:
  books: { list: true }
  book: { args: { title: Text! }, matches: { title: title } }
identity: [[title]]
fields:
  title: Text
  price: { is: Money, merge: least }
  pages: Int
  weight: Mass
  published: Date
  launch: Moment
  isbn: Gtin
  used: Boolean
  binding: { values: [HARD, SOFT] }
  tags: { is: Text, list: true }
  offers: { list: true, fields: { seller: Text, stock: Int } }
  link: Url
  shelf: { is: Text, follow: link }
`;

/** A user's files for shops that serve their books as JSON, so many to a page. `routes` replace pages, as in `/a/2`. */
export async function shopFiles(
  books: Record<string, object[]>,
  { size = 100, max = 10, routes = {}, files = {} } = {},
) {
  const site = await loopbackSite({
    ...routes,
    '*': ({ url }) => {
      const [, shop, page] = url.pathname.split('/');
      const items = books[shop].slice((page - 1) * size, page * size);
      return { items, next: page * size < books[shop].length ? `/${shop}/${Number(page) + 1}` : null };
    },
  });
  const templates = Object.keys(books).map((shop, at) => [
    `site-templates/book/${shop}.yaml`,
    `url: ${site.origin}/${shop}/1\ndata: reply.items\nnext: { url: '{{ reply.next }}', max: ${max} }\nrate: 1000/s\ntrust: ${1 - at / 10}`,
  ]);
  return { site, files: { 'schema/book.yaml': BOOK, ...Object.fromEntries(templates), ...files } };
}

/** The same, with the library open on them. */
export async function shops(books: Record<string, object[]>, settings = {}, options = {}) {
  const { site, files } = await shopFiles(books, settings);
  const semole = await semoleWith(files, options);
  const ask = async (args = '', fields = 'title') => {
    const timeout = args.includes('timeout') ? '' : 'timeout: 40';
    const result = await semole.query(
      `{ books(${args} ${timeout}) { items { ${fields} } pageInfo { hasNextPage endCursor } } }`,
    );
    const items = result.data?.books?.items;
    return { ...result, items, titles: items?.map(({ title }) => title).join(' '), error: result.errors?.[0].message };
  };
  return { site, semole, ask };
}

export const numbered = (count: number) =>
  Array.from({ length: count }, (_, at) => ({ title: `B${at + 1}`, pages: at + 1 }));
