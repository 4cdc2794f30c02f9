// Sets one run beside what the same argument gave before.
import type { Field } from '../definition/model.js';
import type { SourceJob, SourceResult } from '../source/source.js';
import type { ValueTypes } from '../values/value-type.js';
import type { Diagnosis } from './diagnosis.js';
import type { RunReport } from './health.js';
import type { LastAnswer } from './last-answers.js';
import { areOtherThings, identityTextsOf, printNames } from './naming.js';
import { fieldsFound } from './rank.js';

/** An answer that has not changed is written again after this long, to keep its place among those remembered. */
const RENEW_AFTER = 24 * 3_600_000;

export interface Judgement extends Pick<RunReport, 'outcome' | 'page'> {
  /** What to remember of the argument from now on, if that has changed. */
  keep?: LastAnswer;
  /** What a failure comes to, should it turn out that the rest of the site is up. */
  ifAlone?: RunReport['outcome'];
}

interface Run {
  job: SourceJob;
  result: SourceResult;
  diagnosis: Diagnosis;
  at: number;
}

export function judgeRun(run: Run, before: LastAnswer | undefined, values: ValueTypes): Judgement {
  const { job, result, diagnosis, at } = run;
  const { status, httpStatus } = result;
  if (status === 'OK') return judgeRecords(run, before, values);
  // A list that is empty today has answered.
  if (status === 'NOT_FOUND' && job.query.list && httpStatus === undefined)
    return { outcome: { is: 'answer' }, keep: before ? undefined : { at, size: 0 } };
  const isRefused = status === 'HTTP_ERROR' && diagnosis === 'badRequest';
  const loss = before && { is: 'loss' as const, status, reason: result.reason ?? '' };
  if (diagnosis !== 'answered' && !isRefused) return { outcome: { is: 'failure' }, ifAlone: loss };
  const page = status === 'NO_MATCH' ? { fields: [], unfit: true } : undefined;
  // With no arguments, there can be no typo.
  return { outcome: loss ?? { is: job.query.args.length > 0 ? 'unknown' : 'failure' }, page };
}

function judgeRecords({ job, result, at }: Run, last: LastAnswer | undefined, values: ValueTypes): Judgement {
  const { template, query } = job;
  const { fingerprint } = template;
  const before = last?.fingerprint === fingerprint ? last : undefined;
  const fields = [...new Set(result.readings.flatMap((reading) => [...fieldsFound(reading).keys()]))];
  const isOnDemand = (path: string) => isOnAnotherPage(job, path);
  const size = fields.filter((path) => !isOnDemand(path)).length;
  const unfit = before !== undefined && size < before.size / 2;
  const isWanted = (path: string) => job.wanted.some((wanted) => `${wanted}.`.startsWith(`${path}.`));
  const isUnsought = (path: string) => isOnDemand(path) && (result.partial || !isWanted(path));

  // Where the query has `matches`, that has already said whether this is the thing asked for.
  const isNamed = !query.list && query.args.length > 0 && Object.keys(query.matches).length === 0;
  const [reading] = result.readings;
  const names = reading && isNamed && !result.confidential ? identityTextsOf(reading.data, template.type, values) : [];
  let varies = before?.varies;
  if (before?.names && !varies && areOtherThings(before.names, names)) {
    varies = !unfit && before.other !== undefined && areOtherThings(before.other, names);
    const reason = `It used to show ${printNames(before.names)}, and now shows ${printNames(names)}.`;
    if (!varies) {
      return {
        outcome: { is: 'loss', status: 'MISMATCH', reason },
        page: unfit ? { fields, unfit } : undefined,
        keep: unfit || before.other ? undefined : { ...before, other: names },
      };
    }
  }
  const now = { fingerprint, size, varies, names: varies ? undefined : names };
  const isKnown =
    before && at - before.at < RENEW_AFTER && JSON.stringify(before) === JSON.stringify({ at: before.at, ...now });
  return {
    outcome: { is: 'answer' },
    page: { fields, unfit, isOnDemand, isUnsought },
    keep: unfit || isKnown ? undefined : { at, ...now },
  };
}

/** Such a field is fetched only when it is selected. */
function isOnAnotherPage({ template, query }: SourceJob, path: string): boolean {
  return (query.list && template.details === true) || isFollowed(template.type.fields, path.split('.'));
}

function isFollowed(fields: Field[], [name, ...rest]: string[]): boolean {
  const field = fields.find((candidate) => candidate.name === name);
  if (!field || field.kind === 'ask') return false;
  return field.follow !== undefined || (field.kind === 'record' && isFollowed(field.fields, rest));
}
