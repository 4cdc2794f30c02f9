import { loadCatalog, templateOf, typeOf } from '../../dist/catalog/index.js';
import type { SemanticType } from '../../dist/definition/model.js';
import type { Evidence } from '../../dist/definition/record.js';
import { extract } from '../../dist/extract/index.js';
import { navigationOf } from '../../dist/extract/navigation/index.js';
import { type ExampleValues, learn } from '../../dist/learn/index.js';
import type { Model } from '../../dist/locate/ranker.js';
import type { Page } from '../../dist/page/index.js';
import { barePage, parseMarkup, render } from '../../dist/page/markup-renderer.js';
import { createValueTypes } from '../../dist/values/index.js';
import type { Case } from './case.js';

const values = createValueTypes([]);
export const catalog = await loadCatalog({ values });

/** A case that gives no time is read at this one, so that every run is the same. */
const USUAL_TIME = '2026-06-01T12:00:00Z';

export const typeOfCase = ({ type }: Pick<Case, 'type'>): SemanticType => typeOf(catalog, type);

export const pageOf = ({ html, url, contentType, ask }: Pick<Case, 'html' | 'url' | 'contentType' | 'ask'>): Page =>
  (ask ? barePage : render)(parseMarkup({ body: html, url, contentType }));

/** Reads a case in this thread, by the shipped model or another. A taught case's template is learned with `learner`. */
export function readCase(
  one: Case,
  model?: Model,
  learner = model,
  page = pageOf(one),
): { data: unknown; evidence: Evidence[] } {
  if (one.ask) return { data: navigationOf(page, model), evidence: [] };
  const now = new Date(one.now ?? USUAL_TIME);
  const { type, items } = one.teach
    ? taught(one, one.teach, now, learner)
    : { type: typeOfCase(one), items: undefined };
  const { readings, evidence } = extract(page, type, { values, now, list: one.list, items, model });
  const [first] = readings;
  if (!first) return { data: null, evidence };
  if (!one.list) return first;
  return {
    data: readings.map(({ data }) => data),
    evidence: readings.flatMap((reading, at) =>
      reading.evidence.map((entry) => ({ ...entry, path: `${at}.${entry.path}` })),
    ),
  };
}

const templates = new WeakMap<object, Map<Model | undefined, object>>();

function taught(one: Case, teach: NonNullable<Case['teach']>, now: Date, model: Model | undefined) {
  const type = typeOfCase(one);
  const known = templates.get(teach) ?? new Map();
  const example = () => [{ page: pageOf(teach), now, values: teach.values as ExampleValues }];
  if (!known.has(model))
    known.set(model, JSON.parse(JSON.stringify(learn(type, example(), { values, model }).template)));
  templates.set(teach, known);
  return templateOf(catalog, type, known.get(model));
}
