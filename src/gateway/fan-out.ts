import type { SourceJob } from '../source/source.js';
import { SharedDeadline } from '../support/shared-deadline.js';
import type { QueryContext, SourceCaller, SourceResponse } from './source-caller.js';

/** The share of the time left that stragglers may use, when more work waits for this answer. */
const STRAGGLERS_SHARE = 0.5;

/**
 * Asks every source at once, under one deadline. With `leaveTime`, one hanging source must not use up the time
 * of the work that follows, so it is left behind early if another source has answered.
 */
export async function fanOut(
  caller: SourceCaller,
  jobs: SourceJob[],
  context: QueryContext,
  leaveTime: boolean,
): Promise<SourceResponse[]> {
  const recalled = jobs.map((job) => caller.recall(job, context));
  if (recalled.every((response) => response !== undefined)) return recalled;
  if (!leaveTime || context.deadline.patient || jobs.length === 1) {
    return Promise.all(jobs.map((job, index) => recalled[index] ?? caller.ask(job, context)));
  }

  const deadline = new SharedDeadline(context.deadline);
  let answered = false;
  let late = false;
  const moveOnIfDue = () => {
    if (answered && late) deadline.end('It was left behind, to leave time for the queries that wait for this one.');
  };
  const timer = setTimeout(() => {
    late = true;
    moveOnIfDue();
  }, context.deadline.remaining * STRAGGLERS_SHARE);
  try {
    return await Promise.all(
      jobs.map(async (job, index) => {
        const response = recalled[index] ?? (await caller.ask(job, { ...context, deadline }));
        answered ||= response.result.status === 'OK';
        moveOnIfDue();
        return response;
      }),
    );
  } finally {
    clearTimeout(timer);
    deadline.end();
  }
}
