import { SourceFailure } from '../support/status.js';
import { didYouMean } from '../support/suggest.js';
import { parsePage } from './markup-renderer.js';
import type { Page, PageInput, Renderer, Renderers } from './page.js';

const DEFAULT_RENDERER = 'default';

const BUILT_IN: Renderer[] = [{ name: DEFAULT_RENDERER, render: parsePage }];

/** The built-in renderers with those of plugins. One of the same name replaces the built-in one. */
export function createRenderers(extra: Renderer[] = []): Renderers {
  return new Map([...BUILT_IN, ...extra].map((renderer) => [renderer.name, renderer]));
}

/** Renders a page with the renderer that it names. */
export async function renderPage(input: PageInput, renderers: Renderers): Promise<Page> {
  const name = input.renderer ?? DEFAULT_RENDERER;
  const renderer = renderers.get(name);
  if (renderer) return renderer.render(input);
  throw new SourceFailure(
    'TEMPLATE_ERROR',
    `There is no renderer "${name}".${didYouMean(name, [...renderers.keys()])}`,
  );
}
