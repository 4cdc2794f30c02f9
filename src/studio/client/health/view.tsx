// The Health view. It asks the server for an overview again and again, while it is on show.
import type { Chart, ChartChoice, Dismissal, HealthCalls, HealthOverview } from '../../health/protocol.js';
import { CallError, post } from '../api.js';
import { Fragment, h, render } from '../preact.js';
import { WatchChart } from './chart.js';
import { formatTime } from './format.js';
import { Alert, CrawlsSection, healthSummaryOf, SourcesSection, WatchesSection } from './sections.js';

/** In milliseconds. A server that is slow to answer is asked less often. */
const TIMES = { pause: 2000, longestPause: 15_000, patience: 15_000 };

const view = document.getElementById('health-view') as HTMLElement;
/** By watch. The server sends a chart only when it has changed. */
const charts = new Map<string, { chart: Chart; choice: ChartChoice }>();
let shown: { overview: HealthOverview; at: number } | undefined;
let lastError: unknown;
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
    take(overview);
    draw();
  } catch (error) {
    if (turn !== turns) return;
    draw(error);
    // Each call would ask for the key again.
    if (isKeyWanted(error)) return;
  }
  timer = setTimeout(refresh, Math.min(TIMES.pause + 3 * (performance.now() - started), TIMES.longestPause));
}

const isKeyWanted = (error: unknown): boolean => error instanceof CallError && error.code === 'UNAUTHENTICATED';

function take(overview: HealthOverview): void {
  shown = { overview, at: Date.now() };
  for (const { name: watch, chart } of overview.watches ?? []) {
    if (chart === null) charts.delete(watch);
    else if (chart)
      charts.set(watch, {
        chart,
        choice: { watch, target: chart.target, series: chart.series, version: chart.version },
      });
  }
}

function draw(error?: unknown): void {
  lastError = error;
  const focused = document.activeElement;
  view.classList.toggle('stale', error !== undefined);
  render(
    <>
      {error !== undefined && <LostContact error={error} />}
      {shown && <Report {...shown} />}
    </>,
    view,
  );
  // A card that moves up or down its list loses the focus.
  if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
}

function Report({ overview, at }: { overview: HealthOverview; at: number }) {
  const dismiss = (dismissal: Dismissal) => call('dismiss', dismissal).then(refresh, draw);
  return (
    <>
      {overview.alerts.map((alert) => (
        <Alert key={alert.title} {...alert} />
      ))}
      <p class="summary">
        <b role="status">{healthSummaryOf(overview)}</b>
        <span class="soft">Updated {formatTime(at)}</span>
      </p>
      <div class="columns">
        <SourcesSection rows={overview.sources} onDismiss={dismiss} />
        <WatchesSection rows={overview.watches} chartOf={chartOf} />
        <CrawlsSection rows={overview.crawls} />
      </div>
    </>
  );
}

function chartOf(watch: string) {
  const held = charts.get(watch);
  if (!held) return <p class="soft">No answer has been kept yet.</p>;
  const choose = (choice: ChartChoice) => {
    charts.set(watch, { ...held, choice });
    draw(lastError);
    void refresh();
  };
  return <WatchChart {...held} onChoose={choose} />;
}

function LostContact({ error }: { error: unknown }) {
  const sentences = [
    error instanceof CallError && error.message,
    shown && `What is shown is from ${formatTime(shown.at)}.`,
    isKeyWanted(error) ? 'Reload the page to give the key.' : 'Trying again…',
  ];
  const title = error instanceof CallError ? 'The server refused to answer' : 'The server cannot be reached';
  return <Alert kind="contact" title={title} lines={[sentences.filter(Boolean).join(' ')]} />;
}

addEventListener('hashchange', refresh);
document.addEventListener('visibilitychange', refresh);
void refresh();
