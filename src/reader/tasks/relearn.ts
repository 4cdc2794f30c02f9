import type { SemanticType } from '../../definition/model.js';
import { type BrokenPage, type Relearned, relearn as relearnFrom } from '../../learn/relearn.js';
import { renderPage } from '../../page/index.js';
import type { Tools } from '../plugins.js';
import type { ReadInput } from './read.js';

export interface RelearnInput {
  type: SemanticType;
  /** Each page as its source read it. */
  pages: ({ read: ReadInput } & Pick<BrokenPage, 'agreed' | 'broken'>)[];
}

/** Learns where, on a broken source's pages, the values now stand that other sources agree on. */
export async function relearn({ type, pages }: RelearnInput, { values, renderers }: Tools): Promise<Relearned> {
  const disputed: BrokenPage[] = [];
  for (const { read, agreed, broken } of pages) {
    const { page, now, locale, timezone, list } = read;
    disputed.push({
      page: await renderPage(page, renderers),
      options: { values, now, locale, timezone, list },
      agreed,
      broken,
    });
  }
  return relearnFrom(type, disputed);
}
