import { resolve } from 'node:path';
import { loadCatalog, type Pending, takeType, templateOf, typeOf } from './catalog/index.js';
import type { CrawlOptions } from './crawl/options.js';
import { isPlainPath, lookUp } from './definition/expression.js';
import { startDemo } from './demo/server.js';
import { Gateway } from './gateway/gateway.js';
import { exampleQueries } from './graphql/examples.js';
import { executeDocument } from './graphql/execute.js';
import { createHttpHandler } from './graphql/http.js';
import { Peers } from './graphql/peers/peers.js';
import { buildSchema } from './graphql/schema.js';
import type { Services } from './graphql/services.js';
import type { Loaded, Parts } from './parts.js';
import { createReader } from './reader/index.js';
import { loadPlugins } from './reader/plugins.js';
import type { ExtractOptions, Semole, SemoleOptions } from './semole.js';
import { extractPage, type GivenPage, navigationOfPage } from './source/extract-page.js';
import { createSourceRunner } from './source/index.js';
import { learnPages } from './source/learn-pages.js';
import { openStore } from './store/index.js';
import { UsageError } from './support/errors.js';
import { Resources } from './support/resources.js';
import { createWeb } from './web/index.js';

/**
 * Reads the definitions and wires the parts together. Nothing runs until it is asked for.
 *
 * @example
 * const semole = await createSemole({ dir: './my-types' });
 * const { data, errors } = await semole.query('{ sources { site } }');
 * await semole.close();
 */
export async function createSemole(options: SemoleOptions = {}): Promise<Semole> {
  const resources = new Resources();
  try {
    return await wire(options, resources);
  } catch (error) {
    await resources.close();
    throw error;
  }
}

async function wire(options: SemoleOptions, resources: Resources): Promise<Semole> {
  const { dir = '.', plugins = [], observer = {}, allowRead = true, maxRequests, record, replay } = options;
  if (options.subgraph && options.peers?.length) {
    throw new UsageError('A subgraph cannot have peers. Make each peer a subgraph of the same router.');
  }
  const subgraphOf = options.subgraph ? (await import('./graphql/subgraph.js')).subgraphOf : undefined;
  const clock = (): Date => options.clock?.() ?? web.recordedAt ?? new Date();
  const { values, renderers } = await loadPlugins(plugins);
  const demo = options.demo ? resources.add(await startDemo(clock)) : undefined;
  const readCatalog = (pending?: Pending) =>
    loadCatalog({ dir, values, renderers: [...renderers.keys()], demo, shipped: options.shipped, pending });
  // Before the store is opened, so that a wrong folder is refused with nothing written to it.
  const firstCatalog = await readCatalog();

  const store = resources.add(await openStore(options.store ?? ':memory:', { onError: observer.onStoreError }));
  // A cached record would keep its requests out of a recording, and a replay must leave no record behind.
  const sourceStore = record || replay ? resources.add(await openStore(':memory:')) : store;
  const reader = options.reader ?? resources.add(createReader({ plugins }));
  const { transport, allowPrivate, contact } = options;
  const unproxied = demo ? [new URL(demo.origin).host] : [];
  const web = resources.add(
    createWeb({ store, clock, transport, allowPrivate, contact, record, replay, unproxied, observe: observer.onWeb }),
  );

  const load = (catalog: Loaded['catalog']): Loaded => {
    const { tables, templates, values } = catalog;
    const runner = createSourceRunner({ web, reader, values, tables, templates, cache: sourceStore.cache });
    const gateway = new Gateway({ catalog, values, runner, store: sourceStore, observer });
    return { catalog, runner, gateway, schema: schemaOf(catalog, gateway) };
  };
  const schemaOf = (catalog: Loaded['catalog'], gateway: Gateway) => {
    const { tables, values } = catalog;
    const evaluateOver: Services['evaluate'] = async (expression, scope, { now, deadline }) =>
      isPlainPath(expression)
        ? lookUp(expression, scope)
        : reader.run('evaluate', { expression, scope, now, tables }, deadline);
    const schema = buildSchema({ catalog, values, gateway, store, clock, allowRead, evaluate: evaluateOver });
    return subgraphOf?.(schema, catalog) ?? schema;
  };
  const loaded = load(firstCatalog);
  resources.add({ close: () => parts.gateway.close() });

  const peers = resources.add(new Peers(options.peers ?? [], observer.onPeer));
  const onError = observer.onError ?? console.error;
  const reloadListeners: (() => void)[] = [];
  const parts: Parts = {
    ...loaded,
    dir: resolve(dir),
    values,
    store,
    reader,
    web,
    clock,
    allowRead,
    maxRequests,
    onError,
    wholeSchema: () => peers.extend(parts.schema),
    http: createHttpHandler({
      schema: ({ headers }) => peers.schemaFor(headers, parts.schema),
      examples: () => exampleQueries(parts.schema, parts.catalog, values, demo !== undefined),
      clock,
      maxRequests,
      onError,
    }),
    execute: (document, variables, settings) =>
      executeDocument(parts.wholeSchema(), clock(), document, variables, { maxRequests, ...settings }),
    async reload(pending) {
      Object.assign(parts, load(await readCatalog(pending)));
      for (const listener of reloadListeners) listener();
    },
    onReload: (listener) => void reloadListeners.push(listener),
    async catalogWith(pending) {
      const catalog = await readCatalog(pending);
      schemaOf(catalog, parts.gateway);
      return catalog;
    },
  };
  await peers.start();

  return {
    parts,
    get schema() {
      return parts.wholeSchema();
    },
    fetch: parts.http.fetch,
    async query(document, variables, { operationName, signal } = {}) {
      const { answers: _, ...result } = await parts.execute(document, variables, { operationName, signal });
      return result as never;
    },
    async extract(type: string | object, page: GivenPage['page'], settings: ExtractOptions<boolean> = {}) {
      const { url, contentType, now = clock(), site } = settings;
      const { catalog } = parts;
      const { fit, ...taken } = takeType(catalog, type);
      const template = templateOf(catalog, taken.type, site ?? {});
      const list = taken.list || settings.list;
      const input = { page, url, contentType, now, list, fit, site: site === undefined ? null : template.site };
      return (await extractPage(template, input, { reader, web, values, tables: catalog.tables })) as never;
    },
    async *crawl(type: string | object, urls: string | string[], settings: CrawlOptions = {}) {
      const { crawlSite } = await import('./crawl/index.js');
      yield* crawlSite(parts, type, urls, settings) as AsyncGenerator<never>;
    },
    async learn(type, examples) {
      return (await learnPages(typeOf(parts.catalog, type), examples, { reader, now: clock() })).template;
    },
    navigation: (page, settings) => navigationOfPage(page, settings ?? {}, reader),
    close: () => resources.close(),
  };
}
