import { messageOf, SemoleError, UsageError } from '../support/errors.js';
import { SourceFailure, type Status } from '../support/status.js';

/** What a task came to. An error loses its class on the way between threads, so it travels as data. */
export type TaskOutcome = { output: unknown; failure?: undefined } | { failure: Failure };

interface Failure {
  kind: 'source' | 'usage' | 'deliberate' | 'unexpected';
  code: string;
  message: string;
  stack: string | undefined;
}

export function failed(error: unknown): TaskOutcome {
  const code = error instanceof SemoleError ? error.code : '';
  const stack = error instanceof Error ? error.stack : undefined;
  return { failure: { kind: kindOf(error), code, message: messageOf(error), stack } };
}

/** The task's output, or else its error thrown again. */
export function outputOf(outcome: TaskOutcome): unknown {
  if (!outcome.failure) return outcome.output;
  const { kind, code, message, stack } = outcome.failure;
  if (kind === 'source') throw new SourceFailure(code as Exclude<Status, 'OK'>, message);
  if (kind === 'usage') throw new UsageError(message, code);
  throw kind === 'deliberate' ? new SemoleError(code, message) : Object.assign(new Error(message), { stack });
}

function kindOf(error: unknown): Failure['kind'] {
  if (error instanceof SourceFailure) return 'source';
  if (error instanceof UsageError) return 'usage';
  return error instanceof SemoleError ? 'deliberate' : 'unexpected';
}
