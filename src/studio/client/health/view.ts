import type { SourceHealth } from '../../../graphql/sources-query.js';
import { post } from '../api.js';
import { make } from '../dom.js';
import { chartOf, type Kept } from './chart.js';

const SOURCES = `{ sources { type site enabled runs successRate latency outvotedRate fields { path foundRate }
  lostFields dissentingFields lastStatus lastReason suspendedUntil } }`;
const HISTORY = 'query ($watch: String!) { history(watch: $watch, first: 1000) { items { variables at data } } }';

const percent = (share: number | null): string => (share === null ? '–' : `${Math.round(share * 100)}%`);
const graphql = async <Data>(query: string, variables = {}) =>
  (await post<{ data: Data }>('/graphql', { query, variables })).data;

/** Each source's health, beside a chart of each watch's history. */
async function showHealth(): Promise<void> {
  if (location.hash !== '#health') return;
  const [{ sources }, { watches }] = await Promise.all([
    graphql<{ sources: SourceHealth[] }>(SOURCES),
    post<{ watches: string[] }>('/studio/health/overview', {}),
  ]);
  const usedFirst = sources.toSorted((a, b) => Math.sign(b.runs) - Math.sign(a.runs));
  const heads = ['Type', 'Site', 'State', 'Runs', 'Success', 'Latency', 'Fields', 'Outvoted'].map((name) =>
    make('th', {}, name),
  );
  const table = make('table', {}, make('tr', {}, ...heads), ...usedFirst.map(rowOf));
  const charts = await Promise.all(
    watches.map(async (watch) => {
      const { history } = await graphql<{ history: { items: Kept[] } }>(HISTORY, { watch });
      return chartOf(watch, history.items.toReversed());
    }),
  );
  const none = make('p', { className: 'soft' }, 'There are no watches. Add one as watches/<name>.yaml.');
  document
    .getElementById('health-view')
    ?.replaceChildren(
      make('section', {}, make('h2', {}, 'Sources'), table),
      make('section', {}, make('h2', {}, 'Watches'), ...(charts.length > 0 ? charts : [none])),
    );
}

function rowOf(source: SourceHealth): HTMLTableRowElement {
  const [className, state] = stateOf(source);
  const found = source.fields.map(({ path, foundRate }) => `${path} ${percent(foundRate)}`).join('\n');
  return make(
    'tr',
    {},
    make('td', {}, source.type),
    make('td', {}, source.site),
    make('td', { className, title: source.lastReason ?? '' }, state),
    make('td', {}, String(source.runs)),
    make('td', {}, percent(source.successRate)),
    make('td', {}, source.latency === null ? '–' : `${source.latency} ms`),
    make('td', { title: found }, String(source.fields.length)),
    make('td', {}, percent(source.outvotedRate)),
  );
}

function stateOf({
  enabled,
  suspendedUntil,
  lostFields,
  dissentingFields,
  lastStatus,
}: SourceHealth): [string, string] {
  if (!enabled) return ['soft', 'Disabled'];
  if (suspendedUntil) return ['bad', `Suspended until ${new Date(suspendedUntil).toLocaleTimeString()}`];
  if (lostFields.length > 0) return ['bad', `Lost ${lostFields.join(', ')}`];
  if (dissentingFields.length > 0) return ['warn', `Outvoted on ${dissentingFields.join(', ')}`];
  if (!lastStatus) return ['soft', 'Not run yet'];
  return ['OK', 'NOT_FOUND', 'MISMATCH'].includes(lastStatus) ? ['good', 'Well'] : ['warn', lastStatus];
}

addEventListener('hashchange', showHealth);
await showHealth();
