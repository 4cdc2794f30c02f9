import { type Navigation, navigationOf } from '../../extract/navigation/index.js';
import { barePage, parseMarkup } from '../../page/markup-renderer.js';
import type { PageInput } from '../../page/page.js';

/** A page's next page and its search form. */
export const navigation = ({ page }: { page: PageInput }): Navigation => navigationOf(barePage(parseMarkup(page)));
