import type { Field } from '../definition/model.js';
import type { Reading } from '../definition/record.js';
import { isOutOfTime, type SourceFailure } from '../support/status.js';
import { Refusal } from '../web/failures.js';
import { recordsWithin } from './nested-records.js';
import type { SourcedReading } from './records.js';
import type { SourceRun } from './run.js';
import type { SourceResult } from './source.js';

/** What a run hands to the gateway, with hidden fields dropped and every secret masked. */
export function resultOf(run: SourceRun, records: SourcedReading[], agreement: number): SourceResult {
  const { shortfall, visit, template } = run;
  const times = records.map(({ asOf }) => asOf).filter((asOf) => asOf !== null);
  const readings = records.map((record) => {
    const { data, evidence } = withoutHidden(record, template.type.fields);
    const reading = {
      data,
      evidence: evidence.map((entry) => (entry.url ? { ...entry, url: shown(entry.url, run) } : entry)),
    };
    return {
      ...(visit.secrets.any ? maskedReading(reading, run) : reading),
      asOf: record.asOf,
      url: shown(record.url, run),
    };
  });
  const { reason, ...rest } = common(run, records[0]?.url ?? run.url, shortfall);
  const advice = shortfall && isOutOfTime(shortfall) && `Raise the query's "timeout".`;
  return {
    ...rest,
    reason: reason && [run.shortAt, reason, advice].filter(Boolean).join(' '),
    status: 'OK',
    readings,
    agreement,
    // A list is as recent as its newest entry.
    asOf: times.length > 0 ? times.reduce((a, b) => Math.max(a, b)) : null,
    partial: shortfall !== undefined,
    more: run.more,
  };
}

export function failedResult(run: SourceRun, failure: SourceFailure): SourceResult {
  const nothing = { readings: [], agreement: 1, asOf: null, partial: false, more: false };
  return { ...common(run, run.url, failure), ...nothing, status: failure.status };
}

function common(run: SourceRun, url: string | null, failure?: SourceFailure) {
  const { template, fetchedAt } = run;
  const { secrets } = run.visit;
  return {
    reason: failure ? secrets.maskExcerpts(failure.message) : null,
    url: url && shown(url, run),
    fetchedAt,
    confidential: secrets.any || template.login !== undefined,
    ...(failure?.httpStatus && { httpStatus: failure.httpStatus }),
    ...(failure?.status === 'OVERLOADED' && { retryAfter: failure.retryAfter }),
    ...(failure instanceof Refusal && { refusal: { retryAfter: failure.retryAfter } }),
  };
}

const shown = (url: string, { visit }: SourceRun): string => visit.secrets.mask(url.replace(/^(\w+:\/\/)[^/]*@/, '$1'));

export function maskedReading({ data, evidence }: Reading, { visit: { secrets } }: SourceRun): Reading {
  return {
    data: secrets.maskAll(data),
    evidence: evidence.map((entry) => {
      const { text, label, rivals } = entry;
      return { ...entry, ...secrets.maskAll({ text, label, rivals }) };
    }),
  };
}

/** Drops `hidden` fields, in place, and their evidence. */
export function withoutHidden({ data, evidence }: Reading, fields: Field[]): Reading {
  const hidden = recordsWithin(fields, data).flatMap((owner) =>
    owner.fields.filter((field) => field.kind !== 'ask' && field.hidden).map(({ name }) => ({ owner, name })),
  );
  for (const { owner, name } of hidden) delete owner.data[name];
  const paths = hidden.map(({ owner, name }) => `${owner.place}${name}.`);
  return { data, evidence: evidence.filter(({ path }) => !paths.some((gone) => `${path}.`.startsWith(gone))) };
}
