// What `semole add` needs to know of a site's search form and of its results.
import type { Element } from 'domhandler';
import { ACTION_ADDRESS } from '../../extract/navigation/own-links.js';
import { NAMED, SEARCH } from '../../extract/navigation/words.js';
import { Controls } from '../../forms/controls.js';
import { printedBy, textsIn } from '../../forms/hits.js';
import { ancestors, descendants } from '../../lpath/tree.js';
import type { PageInput } from '../../page/page.js';
import { fold, tidy } from '../../values/fold.js';

export { resultLinks } from '../../forms/result-links.js';
export { searchForm } from '../../forms/search-form.js';

/** What a page is made of, for comparing it with the site's others. */
export interface PageOverview {
  /** Its title and its first heading. */
  title: string;
  texts: { text: string; isLink: boolean }[];
  /** Each kind of element, by its tag and class and those of its parent. */
  layout: string[];
  links: { url: string; saysSearch: boolean }[];
}

export function overview({ page }: { page: PageInput & { url: string } }): PageOverview {
  const controls = new Controls(page);
  const { $, document } = controls;
  const kindOf = ({ name, attribs }: Element) => `${name}.${attribs.class?.trim().split(/\s/)[0]?.replace(/\d/g, '')}`;
  const layout = [...descendants(document)].map((element) => {
    const [parent] = ancestors(element);
    return `${parent && kindOf(parent)} ${kindOf(element)}`;
  });
  const links = $('a[href]')
    .toArray()
    .flatMap((link) => {
      const url = controls.resolve(link.attribs.href ?? '');
      if (!url || ACTION_ADDRESS.test(url)) return [];
      const name = fold(controls.namesOf(link)[0] ?? '');
      const last = new URL(url).pathname.split('/').findLast(Boolean)?.toLowerCase() ?? '';
      const isNamed = name.length <= 30 && SEARCH.test(name);
      return { url, saysSearch: isNamed || (last.length <= 20 && NAMED.search.test(last)) };
    });
  const [heading] = $('h1').toArray();
  return {
    title: tidy(`${$('title').first().text()} ${heading ? printedBy(heading) : ''}`),
    texts: textsIn(document).map((node) => ({ text: tidy(node.data), isLink: $(node).closest('a').length > 0 })),
    layout: [...new Set(layout)],
    links,
  };
}
