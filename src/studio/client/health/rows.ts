// The sections of the Health view, drawn anew from each overview.
import type { CrawlRow, Note, Overview, SourceRow, Verdict, WatchRow } from '../../health/protocol.js';
import { make } from '../dom.js';
import { keyed } from './patch.js';

const COLUMNS = ['Runs', 'Success', 'Latency', 'Outvoted', 'Last run'];

export function alertOf({ title, lines }: Overview['alerts'][number]): HTMLElement {
  const details = lines.map((line) => make('p', {}, line));
  return keyed(title, make('div', { className: 'alert', role: 'alert' }, make('b', {}, title), ...details));
}

/** Such as "1 source failing · 2 watches with a warning". */
export function summaryOf({ sources, watches, crawls, alerts }: Overview): string {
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

export function sourcesOf(rows: SourceRow[] | null): HTMLElement {
  const isUnused = (row: SourceRow) => row.level === 'idle' && row.runs === 0 && !row.isOwn;
  const [used, unused] = [rows?.filter((row) => !isUnused(row)), rows?.filter(isUnused) ?? []];
  const section = sectionOf('Sources', used?.map(sourceOf), 'No source has run yet. Ask a query in GraphiQL.');
  const summary = make('summary', {}, `Shipped sources that have not run (${unused.length})`);
  if (unused.length > 0)
    section.append(make('details', { className: 'unused' }, summary, make('ul', {}, ...unused.map(sourceOf))));
  return section;
}

export function watchesOf(rows: WatchRow[] | null, chartOf: (watch: string) => Node): HTMLElement {
  const cards = rows?.map((row) => {
    const facts = [
      row.targets > 1 && `${row.targets.toLocaleString('en-US')} sets of variables`,
      row.lastRun && `last run ${timeOf(row.lastRun)}`,
      row.nextRun && `next ${timeOf(row.nextRun)}`,
    ];
    return cardOf(row.name, row, [row.name, facts.filter(Boolean).join(' · ')], chartOf(row.name));
  });
  return sectionOf('Watches', cards, 'There are no watches. Add one as watches/<name>.yaml.');
}

export function crawlsOf(rows: CrawlRow[] | null): HTMLElement {
  const cards = rows?.map((row) => {
    const [first = '', ...others] = row.starts;
    const where = others.length > 0 ? `${first} and ${others.length} more` : first;
    return cardOf(row.name, row, [row.type, where], make('p', { className: 'counts' }, row.counts));
  });
  return sectionOf('Crawls', cards, 'This store has no crawls. Start one with "semole crawl TYPE URL".');
}

function sectionOf(title: string, cards: HTMLElement[] | undefined, none: string): HTMLElement {
  const body = cards?.length
    ? make('ul', {}, ...cards)
    : make('p', { className: 'soft' }, cards ? none : 'They cannot be read from the store.');
  return keyed(
    title,
    make('section', { ariaLabel: title, className: title.toLowerCase() }, make('h2', {}, title), body),
  );
}

function sourceOf(row: SourceRow): HTMLElement {
  const { runs, successRate, latency, outvotedRate, lastRunAt, fields } = row;
  const figures = [
    runs.toLocaleString('en-US'),
    percent(successRate),
    latency === null ? '–' : `${latency.toLocaleString('en-US')} ms`,
    percent(outvotedRate),
    lastRunAt ? timeOf(lastRunAt) : '–',
  ].map((figure, at) => make('div', {}, make('dt', {}, COLUMNS[at]), make('dd', {}, figure)));
  const found = fields.map(({ path, foundRate }) => `${path} ${percent(foundRate)}`).join(' · ');
  const more = [
    runs > 0 && make('dl', {}, ...figures),
    found !== '' && make('details', {}, make('summary', {}, 'How often each field is found'), make('p', {}, found)),
  ];
  return cardOf(`${row.type}/${row.site}`, row, [row.site, row.type], ...more);
}

function cardOf(
  key: string,
  { level, state, notes }: Verdict,
  [name, aside]: [string, string],
  ...more: (Node | false)[]
) {
  const head = make(
    'div',
    { className: 'head' },
    make('span', { className: 'state' }, state),
    make('h3', {}, name),
    make('span', { className: 'soft' }, aside),
  );
  return keyed(
    key,
    make(
      'li',
      { className: `card is-${level}`, ariaLabel: name },
      head,
      make('div', {}, ...notes.map(noteOf)),
      ...more,
    ),
  );
}

function noteOf({ level, text, time, dismissal }: Note): HTMLElement {
  const when = time && make('span', { className: 'when' }, ` ${time.word} ${timeOf(time.at)}`);
  const button = dismissal && make('button', { type: 'button', value: JSON.stringify(dismissal) }, 'Dismiss');
  return keyed(
    dismissal?.address ?? '',
    make('p', { className: `note is-${level}` }, make('span', {}, text), when, button),
  );
}

/** Only all gives 100%, and only none gives 0%. */
function percent(share: number | null): string {
  if (share === null) return '–';
  return `${share > 0 && share < 1 ? Math.min(99, Math.max(1, Math.round(share * 100))) : share * 100}%`;
}

export function timeOf(at: number | string): string {
  const date = new Date(at);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString([], {
    dateStyle: isToday ? undefined : 'medium',
    timeStyle: isToday ? 'medium' : 'short',
  });
}
