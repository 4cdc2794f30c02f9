import { SourceFailure } from '../support/status.js';
import { didYouMean } from '../support/suggest.js';
import type { Page, PageInput, Renderers } from './page.js';

/** Renders a page with the renderer that it names. */
export async function renderPage(input: PageInput, renderers: Renderers): Promise<Page> {
  const name = input.renderer ?? 'default';
  const renderer = renderers.get(name);
  if (renderer) return renderer.render(input);
  throw new SourceFailure(
    'TEMPLATE_ERROR',
    `There is no renderer "${name}".${didYouMean(name, [...renderers.keys()])}`,
  );
}
