import type { Query, SiteTemplate } from '../definition/model.js';
import type { DataRecord } from '../definition/record.js';
import type { Merged } from '../gateway/answer.js';
import { normaliseArguments } from '../gateway/arguments.js';
import { buildAnswer } from '../gateway/build-answer.js';
import type { SourceResponse } from '../gateway/source-caller.js';
import type { Parts } from '../parts.js';
import type { ReadInput } from '../reader/tasks/read.js';
import { createSourceRunner } from '../source/index.js';
import type { SourceJob } from '../source/source.js';
import { Deadline } from '../support/deadline.js';

/** One query, with its arguments. */
export interface QueryCall {
  query: string;
  args: DataRecord;
}

/** One source's response to a question, with the pages that it read for it. */
export interface TracedRun extends SourceResponse {
  reads: ReadInput[];
}

/** One question, put to every source. */
export interface SourceSurvey {
  query: Query;
  runs: TracedRun[];
  /** The merged records of all sources but one. */
  without(template: SiteTemplate): Merged[];
}

const TIME_LIMIT = 30_000;
/** Enough of a list to learn from, and seldom more than its first page. */
const FIRST = 10;

/** Puts a question to every source anew, a suspended one aside. Their health and the record cache stay as they are. */
export async function askAllSources({ query: name, args: given }: QueryCall, parts: Parts): Promise<SourceSurvey> {
  const { type, query, templates } = parts.gateway.served(name);
  const now = parts.clock();
  const args = normaliseArguments(query, given, parts.values, now);
  const asked = templates.filter(({ enabled }) => enabled);
  const running = asked.map(async (template) => {
    const isSuspended = (await parts.gateway.healthOf(template)).suspendedUntil > now.getTime();
    return isSuspended ? [] : runTraced({ template, query, args, wanted: [] }, now, parts);
  });
  const runs = (await Promise.all(running)).flat();
  const without = (template: SiteTemplate) => {
    const others = runs.filter(({ job }) => job.template !== template && !shareUpstream(job.template, template));
    return buildAnswer(type, query, others, parts.values, now.getTime()).records;
  };
  return { query, runs, without };
}

const shareUpstream = (a: SiteTemplate, b: SiteTemplate) => a.upstream !== undefined && a.upstream === b.upstream;

/** What a template's examples ask, of those that it answers. */
export const questionsOf = ({ examples }: SiteTemplate): QueryCall[] =>
  examples.flatMap(({ query, args, status = 'OK' }) => (query && status === 'OK' ? [{ query, args }] : []));

/** Runs one template, which need not be in the catalog. */
export async function runTraced(asked: SourceJob, now: Date, parts: Parts): Promise<TracedRun> {
  const { web, reader, values, catalog, gateway } = parts;
  const reads: ReadInput[] = [];
  const runner = createSourceRunner({
    web,
    values,
    tables: catalog.tables,
    templates: catalog.templates,
    reader,
    onRead: (input) => reads.push(input),
  });
  const deadline = new Deadline(TIME_LIMIT, true);
  const context = { now, deadline, countRequest() {} };
  const ask = async (name: string, inner: DataRecord) => {
    const { list, records } = await gateway.answer(name, inner, context);
    return list && records.length > 0 ? records.map(({ data }) => data) : (records[0]?.data ?? null);
  };
  const job = { first: FIRST, ...asked };
  const result = await runner.run(job, { ...context, maxAge: 0, ask }).finally(() => deadline.end());
  return { job, result, reads };
}
