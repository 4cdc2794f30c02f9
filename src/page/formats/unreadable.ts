import { SourceFailure } from '../../support/status.js';

/** The reply is in a format that cannot be read, or is a broken or locked file of one that can. */
export class Unreadable extends SourceFailure {
  constructor(message: string) {
    super('NO_MATCH', message);
  }
}

/** For `catch`, where a file that cannot be read is a result with a reason, and no error. */
export function noRecords(error: unknown): { readings: []; reason: string } {
  if (error instanceof Unreadable) return { readings: [], reason: error.message };
  throw error;
}
