import type { Query, SemanticType } from '../definition/model.js';
import { isFailure } from '../support/status.js';
import type { ValueTypes } from '../values/value-type.js';
import type { TrackRecord } from './accuracy/tally.js';
import { accuracyScaler } from './accuracy/weights.js';
import type { Answer, Merged, SourceReport } from './answer.js';
import { type Contribution, merge, unlessMerged } from './merge.js';
import { isRuled } from './merge-rules.js';
import { byRank, scoreSource, withoutIndexes } from './rank.js';
import type { SourceResponse } from './source-caller.js';

/** Ranks and merges what the sources gave, as of `now`. A list comes back whole. */
export function buildAnswer(
  type: SemanticType,
  query: Query,
  responses: SourceResponse[],
  values: ValueTypes,
  now: number,
  trackRecord?: TrackRecord,
): Answer {
  const earned = accuracyScaler(
    responses.map(({ job }) => job.template),
    trackRecord,
  );
  const contributions: Contribution[] = [];
  const sources = responses.map((response) => {
    const { job, result } = response;
    const report = reportOf(response);
    if (result.status !== 'OK') return report;
    const { score: baseScore, match, freshness, fresh, asOf } = scoreSource(job.template, result, now);
    const { score, accuracy, scoreOn, copies } = earned(job.template, baseScore);
    const { upstream, fallback } = job.template;
    const voter = { site: report.site, score, baseScore, fresh, upstream, fallback, asOf, scoreOn, copies };
    contributions.push({ voter, readings: result.readings });
    return Object.assign(report, { score, accuracy, match, freshness });
  });
  const records = unlessMerged(contributions, trackRecord?.version, () => merge(type, query, contributions, values));
  const [record] = records;
  if (record && !query.list) markStrangers(sources, record, type);
  return {
    type,
    list: query.list,
    records,
    sources: sources.sort(byRank),
    failed: hasFailed(sources),
    hasNextPage: responses.some(({ result }) => result.more),
  };
}

/** For each field that a site gave along with others, whether two or more of them agreed on something else. */
export function votesOf(site: string, { type, records }: Answer): Map<string, boolean> {
  const outvoted = new Map<string, boolean>();
  for (const { path, agreedBy, dissent } of records.flatMap((record) => record.evidence)) {
    const won = agreedBy.includes(site);
    if (agreedBy.length < 2 || (!won && !dissent.some((other) => other.site === site))) continue;
    const field = withoutIndexes(path);
    if (isRuled(type.fields, field)) continue;
    // Of a list's items, one agreement shows that the field is read rightly.
    outvoted.set(field, !won && outvoted.get(field) !== false);
  }
  return outvoted;
}

function reportOf({ job: { template, url }, result, stale = false }: SourceResponse): SourceReport {
  return {
    site: template.site,
    url: result.url ?? url ?? null,
    status: result.status,
    reason: result.reason,
    score: null,
    accuracy: null,
    match: null,
    freshness: null,
    asOf: result.asOf === null ? null : new Date(result.asOf).toISOString(),
    partial: result.partial,
    stale,
    credit: template.credit ?? null,
    retryAfter: result.retryAfter,
  };
}

function markStrangers(sources: SourceReport[], record: Merged, type: SemanticType): void {
  for (const source of sources) {
    if (source.status !== 'OK' || record.sites.includes(source.site)) continue;
    const reason = `By the type's identity, its record is not the same ${type.name} as that of "${record.sites[0]}".`;
    Object.assign(source, { status: 'MISMATCH', reason, score: null, accuracy: null, match: null, freshness: null });
  }
}

function hasFailed(sources: SourceReport[]): boolean {
  if (sources.some(({ status }) => status === 'OK')) return false;
  return sources.some(({ status }) => isFailure(status));
}
