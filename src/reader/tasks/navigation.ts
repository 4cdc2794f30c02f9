import { type Navigation, navigationOf } from '../../extract/navigation/index.js';
import { asMarkup } from '../../page/index.js';
import { barePage, parseMarkup } from '../../page/markup-renderer.js';
import type { PageInput } from '../../page/page.js';

/** A page's next page and its search form. */
export const navigation = async ({ page }: { page: PageInput }): Promise<Navigation> =>
  navigationOf(barePage(parseMarkup(await asMarkup(page))));
