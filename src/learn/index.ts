import type { SemanticType } from '../definition/model.js';
import { createContext } from '../extract/for-learning.js';
import type { PageContext } from '../locate/context.js';
import { SemoleError, UsageError } from '../support/errors.js';
import { examplesOf } from './examples.js';
import { teachLists } from './site/teach-lists.js';
import { LEAST_PAGES, teachSite } from './site/teach-site.js';
import { secretsOf, teachList, teachRecord } from './teach-record.js';
import type { Learned, LearnedFields, LearnOptions, TaughtPage } from './types.js';

export type { ExampleValues, Pin } from './examples.js';
export type { Learned, LearnedTemplate, LearnOptions, TaughtPage } from './types.js';

/** Learns, from pages of one site and their values as printed, what will identify each value on its other pages. */
export function learn(type: SemanticType, pages: TaughtPage[], options: LearnOptions): Learned {
  if (pages.length > 0 && pages.every(({ values }) => values === undefined)) return learnAlone(type, pages, options);
  const shown = pages.filter(({ values }) => values !== undefined);
  const taught = shown.map(({ page, now, values = {} }) => {
    const { examples, list } = examplesOf(type.name, type.fields, values, options.list ?? false);
    return { rows: examples, list, context: createContext(page, type, { ...options, now }), from: page.document };
  });
  const secrets = taught.flatMap(({ rows, context }) => rows.flatMap((row) => secretsOf(row, context)));
  if (
    secrets.length === 0 &&
    taught.every(({ rows }) =>
      rows.every(({ values }) => [...values.values()].every(({ shown }) => shown.length === 0)),
    )
  ) {
    throw new UsageError(
      'There is nothing to learn from: give at least one page, with the value of at least one field.',
    );
  }
  const learning = { secrets, warnings: [] };
  const list = taught.some((page) => page.list);
  const placedExamples = taught.flatMap(({ rows, context, from }) =>
    rows.map((example) => ({ example, context, from })),
  );
  const { address, fields } = list
    ? teachList(taught, '', learning)
    : { address: undefined, fields: teachRecord(placedExamples, '', learning) };
  if (!list && shown.length < pages.length) Object.assign(fields, untaughtFields(type, pages, fields, options));
  return {
    template: { type: type.name, ...(address && { items: address }), fields },
    list,
    warnings: learning.warnings,
  };
}

function learnAlone(type: SemanticType, pages: TaughtPage[], options: LearnOptions): Learned {
  if (options.list) return teachLists(type, pages, options, (shown) => learn(type, shown, options));
  const contexts = distinctContexts(type, pages, options);
  if (contexts.length < LEAST_PAGES) {
    const cause = pages.length > 1 ? 'These pages are all the same' : 'One page cannot teach itself';
    throw new UsageError(
      `${cause}: give two or more pages about different things, or the value of at least one field.`,
    );
  }
  const warnings: string[] = [];
  return { template: { type: type.name, fields: teachSite(contexts, warnings) }, list: false, warnings };
}

/** What the pages teach themselves of the fields that no example has a value for. It may be nothing. */
function untaughtFields(type: SemanticType, pages: TaughtPage[], taught: LearnedFields, options: LearnOptions) {
  const contexts = distinctContexts(type, pages, options);
  try {
    const fields = contexts.length < LEAST_PAGES ? {} : teachSite(contexts, []);
    return Object.fromEntries(Object.entries(fields).filter(([path]) => !Object.hasOwn(taught, path)));
  } catch (error) {
    if (error instanceof SemoleError && error.code === 'NOT_LEARNED') return {};
    throw error;
  }
}

function distinctContexts(type: SemanticType, pages: TaughtPage[], options: LearnOptions): PageContext[] {
  const distinct = new Map(pages.map((one) => [one.page.boxes.map(({ text }) => text).join('\n'), one]));
  return [...distinct.values()].map(({ page, now }) => createContext(page, type, { ...options, now }));
}
