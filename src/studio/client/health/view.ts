// The Health view. It asks the server for an overview again and again, while it is on show.
import type { HealthCalls, Overview } from '../../health/protocol.js';
import { CallError, post } from '../api.js';
import { make } from '../dom.js';
import { WatchChart } from './chart.js';
import { keyed, patch, standInFor } from './patch.js';
import { alertOf, crawlsOf, sourcesOf, summaryOf, timeOf, watchesOf } from './rows.js';

/** In milliseconds. A server that is slow to answer is asked less often. */
const TIMES = { pause: 2000, longestPause: 15_000, patience: 15_000 };

const view = document.getElementById('health-view') as HTMLElement;
const charts = new Map<string, WatchChart>();
let shown: { overview: Overview; at: number } | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
/** Only the latest call's reply is drawn, or an older one could undo a choice. */
let turns = 0;

const call = <Name extends keyof HealthCalls>(name: Name, input: Parameters<HealthCalls[Name]>[0]) =>
  post<ReturnType<HealthCalls[Name]>>(`/studio/health/${name}`, input, AbortSignal.timeout(TIMES.patience));

async function refresh(): Promise<void> {
  clearTimeout(timer);
  if (location.hash !== '#health' || document.hidden) return;
  const [turn, started] = [++turns, performance.now()];
  try {
    const overview = await call('overview', { charts: [...charts.values()].map(({ choice }) => choice) });
    if (turn !== turns) return;
    shown = { overview, at: Date.now() };
    draw();
    await drawCharts(overview);
  } catch (error) {
    if (turn !== turns) return;
    draw(error);
    // Each call would ask for the key again.
    if (isKeyWanted(error)) return;
  }
  const pause = Math.min(TIMES.pause + 3 * (performance.now() - started), TIMES.longestPause);
  if (turn === turns) timer = setTimeout(refresh, pause);
}

const isKeyWanted = (error: unknown): boolean => error instanceof CallError && error.code === 'UNAUTHENTICATED';

function draw(error?: unknown): void {
  view.classList.toggle('stale', error !== undefined);
  const nodes = error === undefined ? [] : [lostContact(error)];
  if (shown) {
    const { overview, at } = shown;
    const summary = make(
      'p',
      { className: 'summary' },
      make('b', { role: 'status' }, summaryOf(overview)),
      make('span', { className: 'soft' }, `Updated ${timeOf(at)}`),
    );
    const watches = watchesOf(overview.watches, (watch) => standInFor(chartFor(watch).element));
    const columns = make(
      'div',
      { className: 'columns' },
      sourcesOf(overview.sources),
      watches,
      crawlsOf(overview.crawls),
    );
    nodes.push(...overview.alerts.map(alertOf), summary, keyed('columns', columns));
  }
  patch(view, nodes);
}

function lostContact(error: unknown): HTMLElement {
  const lines = [
    error instanceof CallError && error.message,
    shown && `What is shown is from ${timeOf(shown.at)}.`,
    isKeyWanted(error) ? 'Reload the page to give the key.' : 'Trying again…',
  ];
  const title = error instanceof CallError ? 'The server refused to answer' : 'The server cannot be reached';
  const alert = alertOf({ title, lines: [lines.filter(Boolean).join(' ')] });
  alert.classList.add('contact');
  return alert;
}

function chartFor(watch: string): WatchChart {
  const chart = charts.get(watch) ?? new WatchChart(watch, refresh);
  charts.set(watch, chart);
  return chart;
}

async function drawCharts({ watches }: Overview): Promise<void> {
  if (!watches) return;
  for (const watch of charts.keys()) if (!watches.some(({ name }) => name === watch)) charts.delete(watch);
  await Promise.all(watches.map(({ name, chart }) => chart !== undefined && chartFor(name).show(chart)));
}

view.addEventListener('click', ({ target }) => {
  if (target instanceof HTMLButtonElement) call('dismiss', JSON.parse(target.value)).then(refresh, draw);
});
addEventListener('hashchange', refresh);
document.addEventListener('visibilitychange', refresh);
void refresh();
