// The sections of the Health view.
import type { ComponentChildren } from 'preact';
import type { CrawlRow, Dismissal, HealthOverview, SourceRow, Verdict, WatchRow } from '../../health/protocol.js';
import { h } from '../preact.js';
import { formatNumber, formatPercent, formatTime } from './format.js';

type OnDismiss = (dismissal: Dismissal) => void;

export function Alert({ title, lines, kind = '' }: HealthOverview['alerts'][number] & { kind?: string }) {
  return (
    <div class={`alert ${kind}`} role="alert">
      <b>{title}</b>
      <p>{lines.join('\n')}</p>
    </div>
  );
}

/** Such as "1 source broken · 2 watches with a warning". */
export function healthSummaryOf({ sources, watches, crawls, alerts }: HealthOverview): string {
  const lists = [
    [sources, 'source', 'sources'],
    [watches, 'watch', 'watches'],
    [crawls, 'crawl', 'crawls'],
  ] as const;
  const troubles = (['bad', 'warn'] as const).flatMap((level) =>
    lists.flatMap(([rows, one, many]) => {
      const number = rows?.filter((row) => row.level === level).length;
      return number ? `${number} ${number === 1 ? one : many} ${level === 'bad' ? 'broken' : 'with a warning'}` : [];
    }),
  );
  if (troubles.length > 0 || alerts.length > 0) return troubles.join(' · ');
  return lists.some(([rows]) => rows?.some(({ level }) => level !== 'idle'))
    ? 'Nothing is wrong.'
    : 'Nothing has answered yet.';
}

export function SourcesSection({ rows, onDismiss }: { rows: SourceRow[] | null; onDismiss: OnDismiss }) {
  const isUnused = (row: SourceRow) => row.level === 'idle' && row.runs === 0 && !row.isOwn;
  const cardOf = (row: SourceRow) => <Source key={`${row.type}/${row.site}`} row={row} onDismiss={onDismiss} />;
  const unused = rows?.filter(isUnused) ?? [];
  return (
    <Section
      title="Sources"
      cards={rows?.filter((row) => !isUnused(row)).map(cardOf)}
      none="No source has run yet. Ask a query in GraphiQL."
    >
      {unused.length > 0 && (
        <details class="unused">
          <summary>Shipped sources that have not run ({unused.length})</summary>
          <ul>{unused.map(cardOf)}</ul>
        </details>
      )}
    </Section>
  );
}

export function WatchesSection({
  rows,
  chartOf,
}: {
  rows: WatchRow[] | null;
  chartOf(watch: string): ComponentChildren;
}) {
  const cards = rows?.map((row) => {
    const facts = [
      row.targets > 1 && `${formatNumber(row.targets)} sets of variables`,
      row.lastRun && `last run ${formatTime(row.lastRun)}`,
      row.nextRun && `next ${formatTime(row.nextRun)}`,
    ];
    return (
      <Card key={row.name} verdict={row} name={row.name} aside={facts.filter(Boolean).join(' · ')}>
        {chartOf(row.name)}
      </Card>
    );
  });
  return <Section title="Watches" cards={cards} none="There are no watches. Add one as watches/<name>.yaml." />;
}

export function CrawlsSection({ rows }: { rows: CrawlRow[] | null }) {
  const cards = rows?.map((row) => {
    const [first = '', ...others] = row.starts;
    return (
      <Card
        key={row.name}
        verdict={row}
        name={row.type}
        aside={others.length > 0 ? `${first} and ${others.length} more` : first}
      >
        <p class="counts">{row.counts}</p>
      </Card>
    );
  });
  return (
    <Section title="Crawls" cards={cards} none='This store has no crawls. Start one with "semole crawl TYPE URL".' />
  );
}

function Section({
  title,
  cards,
  none,
  children,
}: {
  title: string;
  cards?: ComponentChildren[];
  none: string;
  children?: ComponentChildren;
}) {
  return (
    <section aria-label={title} class={title.toLowerCase()}>
      <h2>{title}</h2>
      {cards?.length ? <ul>{cards}</ul> : <p class="soft">{cards ? none : 'They cannot be read from the store.'}</p>}
      {children}
    </section>
  );
}

function Source({ row, onDismiss }: { row: SourceRow; onDismiss: OnDismiss }) {
  const { runs, latency, lastRunAt, fields } = row;
  const figures = {
    Runs: formatNumber(runs),
    Success: formatPercent(row.successRate),
    Latency: latency === null ? '–' : `${formatNumber(latency)} ms`,
    Outvoted: formatPercent(row.outvotedRate),
    'Last run': lastRunAt ? formatTime(lastRunAt) : '–',
  };
  return (
    <Card verdict={row} name={row.site} aside={row.type} onDismiss={onDismiss}>
      {runs > 0 && (
        <dl>
          {Object.entries(figures).map(([name, figure]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{figure}</dd>
            </div>
          ))}
        </dl>
      )}
      {fields.length > 0 && (
        <details>
          <summary>How often each field is found</summary>
          <p>{fields.map(({ path, foundRate }) => `${path} ${formatPercent(foundRate)}`).join(' · ')}</p>
        </details>
      )}
    </Card>
  );
}

interface CardProps {
  verdict: Verdict;
  name: string;
  aside: string;
  onDismiss?: OnDismiss;
  children?: ComponentChildren;
}

function Card({ verdict, name, aside, onDismiss, children }: CardProps) {
  return (
    <li class={`card is-${verdict.level}`} aria-label={name}>
      <div class="head">
        <span class="state">{verdict.state}</span>
        <h3>{name}</h3>
        <span class="soft">{aside}</span>
      </div>
      {verdict.notes.map(({ level, text, time, dismissal }, at) => (
        <p key={dismissal?.address ?? at} class={`note is-${level}`}>
          {text}
          {time && <span class="when">{` ${time.word} ${formatTime(time.at)}`}</span>}
          {dismissal && (
            <button type="button" onClick={() => onDismiss?.(dismissal)}>
              Dismiss
            </button>
          )}
        </p>
      ))}
      {children}
    </li>
  );
}
