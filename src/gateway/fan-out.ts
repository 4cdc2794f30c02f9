import type { SourceJob } from '../source/source.js';
import { SharedDeadline } from '../support/shared-deadline.js';
import type { Consultant, Consultation, Scope } from './consult.js';

/** The share of the time left that stragglers may use, when more work waits for this answer. */
const STRAGGLERS_SHARE = 0.5;

/**
 * Consults every source at once, under one deadline. With `leaveTime`, one hanging source must not use up the time
 * of the work that follows, so it is left behind early if another source has answered.
 */
export async function fanOut(
  consultant: Consultant,
  jobs: SourceJob[],
  scope: Scope,
  leaveTime: boolean,
): Promise<Consultation[]> {
  const recalled = jobs.map((job) => consultant.recall(job, scope));
  if (recalled.every((consultation) => consultation !== undefined)) return recalled;
  if (!leaveTime || scope.deadline.patient || jobs.length === 1) {
    return Promise.all(jobs.map((job, index) => recalled[index] ?? consultant.consult(job, scope)));
  }

  const deadline = new SharedDeadline(scope.deadline);
  let answered = false;
  let late = false;
  const moveOnIfDue = () => {
    if (answered && late) deadline.end('It was left behind, to leave time for the queries that wait for this one.');
  };
  const timer = setTimeout(() => {
    late = true;
    moveOnIfDue();
  }, scope.deadline.remaining * STRAGGLERS_SHARE);
  try {
    return await Promise.all(
      jobs.map(async (job, index) => {
        const consultation = recalled[index] ?? (await consultant.consult(job, { ...scope, deadline }));
        answered ||= consultation.result.status === 'OK';
        moveOnIfDue();
        return consultation;
      }),
    );
  } finally {
    clearTimeout(timer);
    deadline.end();
  }
}
