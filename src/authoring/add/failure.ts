import { SemoleError } from '../../support/errors.js';

/** In the order in which they are taken. */
export const STEPS = [
  'choose the arguments',
  'open the page',
  'find the search form',
  'run the search',
  'find the results',
  'read the records',
  'compare with the other sources',
  'try the template',
] as const;

export type AddStep = (typeof STEPS)[number];

export class StepFailure extends SemoleError {
  constructor(
    readonly step: AddStep,
    readonly reason: string,
    /** No other way into the site is to be tried. */
    readonly isFinal = false,
  ) {
    // The reason may quote a page, which must not steer a terminal.
    super('NOT_ADDED', `The step "${step}" failed. ${reason.replace(/\p{Cc}+/gu, ' ')} Nothing was written.`);
  }
}

/** Of several attempts, the first that got furthest says the most. */
export const furthest = (failures: StepFailure[]): StepFailure | undefined =>
  failures.toSorted((a, b) => STEPS.indexOf(b.step) - STEPS.indexOf(a.step))[0];
