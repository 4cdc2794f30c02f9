import type { SemanticType } from '../../definition/model.js';
import { asRead } from '../../extract/records/plain.js';
import { type Learned, type LearnOptions, learn as learnFrom, type TaughtPage } from '../../learn/index.js';
import { renderPage } from '../../page/index.js';
import type { PageInput } from '../../page/page.js';
import type { Tools } from '../tools.js';

export interface LearnInput extends Omit<LearnOptions, 'values'> {
  type: SemanticType;
  examples: (Omit<TaughtPage, 'page'> & { page: PageInput })[];
}

/** Learns a template from pages' bytes and the values on them. */
export async function learn(
  { type, examples, ...options }: LearnInput,
  { values, renderers }: Tools,
): Promise<Learned> {
  const pages: TaughtPage[] = [];
  for (const example of examples) pages.push({ ...example, page: await renderPage(example.page, renderers) });
  return learnFrom(asRead(type), pages, { ...options, values });
}
