import type { Query, SiteTemplate } from '../../definition/model.js';
import type { DataRecord } from '../../definition/record.js';
import type { Merged } from '../../gateway/answer.js';
import { normaliseArguments } from '../../gateway/arguments.js';
import { conclude } from '../../gateway/conclude.js';
import type { Consultation } from '../../gateway/consult.js';
import type { Parts } from '../../parts.js';
import type { ReadInput } from '../../reader/tasks/read.js';
import { createSourceRunner } from '../../source/index.js';
import type { SourceJob } from '../../source/source.js';
import { Deadline } from '../../support/deadline.js';

/** One query, with its arguments. */
export interface Question {
  query: string;
  args: DataRecord;
}

/** What one source said to a question, and the pages that it read to say so. */
export interface Testimony extends Consultation {
  reads: ReadInput[];
}

/** One question, put to every source. */
export interface Hearing {
  query: Query;
  testimonies: Testimony[];
  /** The merged records of all sources but one. */
  without(template: SiteTemplate): Merged[];
}

const TIME_LIMIT = 30_000;
/** Enough of a list to learn from, and seldom more than its first page. */
const FIRST = 10;

/** Puts a question to every source anew, a suspended one aside. Their health and the record cache stay as they are. */
export async function hear({ query: name, args: given }: Question, parts: Parts): Promise<Hearing> {
  const { type, query, templates } = parts.gateway.served(name);
  const now = parts.clock();
  const args = normaliseArguments(query, given, parts.values, now);
  const asked = templates.filter(({ enabled }) => enabled);
  const heard = asked.map(async (template) => {
    const isSuspended = (await parts.gateway.healthOf(template)).suspendedUntil > now.getTime();
    return isSuspended ? [] : testify({ template, query, args, wanted: [] }, now, parts);
  });
  const testimonies = (await Promise.all(heard)).flat();
  const without = (template: SiteTemplate) => {
    const others = testimonies.filter(({ job }) => job.template !== template && !shareUpstream(job.template, template));
    return conclude(type, query, others, parts.values, now.getTime()).records;
  };
  return { query, testimonies, without };
}

const shareUpstream = (a: SiteTemplate, b: SiteTemplate) => a.upstream !== undefined && a.upstream === b.upstream;

/** What a template's examples ask, of those that it answers. */
export const questionsOf = ({ examples }: SiteTemplate): Question[] =>
  examples.flatMap(({ query, args, status = 'OK' }) => (query && status === 'OK' ? [{ query, args }] : []));

/** Runs one template, which need not be in the catalog. */
export async function testify(asked: SourceJob, now: Date, parts: Parts): Promise<Testimony> {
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
  const scope = { now, deadline, countRequest() {} };
  const ask = async (name: string, inner: DataRecord) => {
    const { list, records } = await gateway.answer(name, inner, scope);
    return list && records.length > 0 ? records.map(({ data }) => data) : (records[0]?.data ?? null);
  };
  const job = { first: FIRST, ...asked };
  const result = await runner.run(job, { ...scope, maxAge: 0, ask }).finally(() => deadline.end());
  return { job, result, reads };
}
