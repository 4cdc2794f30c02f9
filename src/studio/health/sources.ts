// Each source's health, put into words.
import { realpathSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { SiteTemplate } from '../../definition/model.js';
import { type HealthReport, reportOf, type StoredHealth } from '../../gateway/health.js';
import type { Parts } from '../../parts.js';
import { isFailure, STATUSES, type Status } from '../../support/status.js';
import { firstOf, printArguments } from './notes.js';
import type { Note, SourceRow, Verdict } from './protocol.js';

/** So many pages in a row that do not fit are worth a look, even if they may be typos. */
const SUSPICIOUS = 3;

export function sourceRows({ catalog, gateway, clock, dir }: Parts): Promise<SourceRow[]> {
  const own = [dir, realpathSync(dir)].map((root) => join(root, 'site-templates') + sep);
  return Promise.all(
    catalog.templates.map(async (template) => {
      const now = clock().getTime();
      const health = await gateway.healthOf(template);
      const report = reportOf(health, now);
      const { runs, lastRunAt, successRate, latency, outvotedRate, fields } = report;
      return {
        type: template.type.name,
        site: template.site,
        isOwn: own.some((folder) => template.file?.startsWith(folder)),
        ...{ runs, lastRunAt, successRate, latency, outvotedRate, fields },
        ...verdictOf(template, health, report, now),
      };
    }),
  );
}

function verdictOf(template: SiteTemplate, health: StoredHealth, report: HealthReport, now: number): Verdict {
  if (!template.enabled) return { level: 'idle', state: 'Disabled', notes: [] };
  const unset = template.secrets.find((name) => !process.env[name]);
  if (unset) {
    const text = `It is skipped, as the secret "${unset}" is not set in the environment.`;
    return {
      level: health.last ? 'bad' : 'idle',
      state: 'Skipped',
      notes: [{ level: health.last ? 'bad' : 'idle', text }],
    };
  }
  if (!health.last) {
    const notes: Note[] =
      template.request && template.queries.length > 0 ? [] : [{ level: 'idle', text: 'It serves no query.' }];
    return { level: 'idle', state: 'Not run yet', notes };
  }
  const notes = [...presentNotes(health, health.last, now), ...flagNotes(template, report)];
  if (report.suspendedUntil) return { level: 'bad', state: 'Suspended', notes };
  if (notes.some(({ level }) => level === 'bad')) return { level: 'bad', state: 'Failing', notes };
  if (notes.some(({ level }) => level === 'warn')) return { level: 'warn', state: 'Warning', notes };
  return hasAnswered(health)
    ? { level: 'good', state: 'Well', notes }
    : { level: 'idle', state: 'No answer yet', notes };
}

/** A document of an earlier version tells it only by its fields. */
const hasAnswered = (health: StoredHealth): boolean => health.hasAnswered || Object.keys(health.fields).length > 0;

function presentNotes(health: StoredHealth, last: NonNullable<StoredHealth['last']>, now: number): Note[] {
  if (health.suspendedUntil > now) {
    const text = `It rests after failing. ${health.cause || causeOf(last)}`;
    return [{ level: 'bad', text, time: { word: 'Until', at: health.suspendedUntil } }];
  }
  const resting = health.addresses
    .filter(({ until }) => until > now)
    .reverse()
    .map(
      ({ cause, until }): Note => ({
        level: 'warn',
        text: `One address rests. ${cause}`,
        time: { word: 'Until', at: until },
      }),
    );
  return [...lastRunNotes(health, last), ...firstOf(resting)];
}

function lastRunNotes(health: StoredHealth, last: NonNullable<StoredHealth['last']>): Note[] {
  const { status, outcome = isFailure(status) ? 'failure' : status === 'OK' ? 'answer' : 'unknown' } = last;
  const note = (level: Note['level'], text: string) => [{ level, text, time: { word: 'At', at: last.at } }];
  const cause = causeOf(last);
  if (outcome === 'failure' || (outcome === 'unknown' && isFailure(status) && !hasAnswered(health)))
    return note('bad', `Its last run failed. ${cause}`);
  if (status === 'NO_MATCH' && health.unfit.length >= SUSPICIOUS)
    return note(outcome === 'loss' ? 'bad' : 'warn', `Its latest pages all gave no record. ${cause}`);
  if (outcome === 'unknown')
    return note('idle', `Its last run was for an argument that has never answered, perhaps a typo. ${cause}`);
  // A loss is told among the lost arguments.
  return outcome === 'answer' && status === 'OK' && last.reason
    ? note('warn', `Its last answer was not whole. ${last.reason}`)
    : [];
}

function flagNotes({ type, site }: SiteTemplate, report: HealthReport): Note[] {
  const { lostArguments, lostFields, dissentingFields, fields } = report;
  const lost = lostArguments
    .toSorted((a, b) => b.since - a.since || a.address.localeCompare(b.address))
    .map(
      ({ query, args, address, since, ...failure }): Note => ({
        level: 'warn',
        text: `${query}(${args ? printArguments(args) : '…'}) used to answer, and no longer does. ${causeOf(failure)}`.replace(
          '()',
          '',
        ),
        time: { word: 'Since', at: since },
        dismissal: { type: type.name, site, address },
      }),
    );
  const notes = firstOf(lost);
  const which =
    lostFields.length > 1 && lostFields.length === fields.length ? 'any of its fields' : lostFields.join(', ');
  if (lostFields.length > 0) notes.push({ level: 'warn', text: `It no longer finds ${which}.` });
  if (dissentingFields.length > 0)
    notes.push({ level: 'warn', text: `Other sources keep outvoting it on ${dissentingFields.join(', ')}.` });
  return notes;
}

const causeOf = ({ status, reason }: { status: Status; reason: string | null }): string => reason || STATUSES[status];
