import type { SemanticType } from '../../definition/model.js';
import { asRead } from '../../extract/records/plain.js';
import { type Learned, type LearnOptions, learn as learnFrom, type TaughtPage } from '../../learn/index.js';
import { areReadFromState, learnFromState } from '../../learn/state.js';
import { mayBeFeed } from '../../page/formats/sniff.js';
import { renderPage } from '../../page/index.js';
import type { PageInput } from '../../page/page.js';
import { SemoleError } from '../../support/errors.js';
import type { Tools } from '../plugins.js';

export interface LearnInput extends Omit<LearnOptions, 'values'> {
  type: SemanticType;
  examples: (Omit<TaughtPage, 'page'> & { page: PageInput })[];
}

/** Learns a template from pages' bytes and the values on them. */
export async function learn(
  { type: given, examples, ...options }: LearnInput,
  { values, renderers }: Tools,
): Promise<Learned> {
  const pages: TaughtPage[] = [];
  for (const example of examples) pages.push({ ...example, page: await renderPage(example.page, renderers) });
  const type = asRead(given);
  const setting = { ...options, values };
  const isAlone = pages.length > 0 && pages.every((page) => page.values === undefined);
  if (isAlone && (examples.every(({ page }) => mayBeFeed(page.body)) || areReadFromState(type, pages, setting))) {
    const warning = 'These pages are read by the names of the keys in their own data, so the template needs no rules.';
    return { template: { type: type.name, fields: {} }, list: options.list ?? false, warnings: [warning] };
  }
  try {
    return learnFrom(type, pages, setting);
  } catch (error) {
    const isMissed = error instanceof SemoleError && (error.code === 'VALUE_NOT_FOUND' || error.code === 'NOT_LEARNED');
    if (!isMissed || isAlone) throw error;
    const learned = await learnFromState(type, pages, setting);
    if (learned) return learned;
    const names = [...new Set(pages.flatMap(({ page }) => Object.keys(page.embedded.state())))].slice(0, MOST_NAMED);
    if (names.length === 0 || error.code !== 'VALUE_NOT_FOUND') throw error;
    throw new SemoleError(
      error.code,
      `${error.message} Nor does one object of its state (${names.join(', ')}) hold all of the values.`,
    );
  }
}

const MOST_NAMED = 5;
