import { html, nameOf, slugOf, times } from '../crawl/support.js';
import { loopbackSite } from '../support/loopback-site.js';

/** A small site to crawl: one page that links to each of `size` books. */
export async function shelf(size) {
  const paths = times(size, (at) => `/books/${slugOf(at)}`);
  const pageOf = (at) =>
    html(
      nameOf(at),
      `<h1>${nameOf(at)}</h1><table><tr><th>Author<td>${nameOf(at + 40)}<tr><th>Price<td>£${5 + at}.50<tr><th>Pages<td>${100 + at}</table>`,
    );
  const site = await loopbackSite({
    '/': html('Books', paths.map((path, at) => `<p><a href="${path}">${nameOf(at)}</a>`).join('')),
    ...Object.fromEntries(paths.map((path, at) => [path, pageOf(at)])),
  });
  return { url: `${site.origin}/`, routes: site.routes, paths };
}
