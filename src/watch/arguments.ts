// Reads the arguments by which a caller asks for a watch and its history.
import type { Watch } from '../definition/model.js';
import { parseSpan } from '../definition/spans.js';
import { UsageError } from '../support/errors.js';
import { didYouMean } from '../support/suggest.js';

/** The watch of that name, or a `UsageError`. */
export function watchNamed(name: string, watches: Watch[]): Watch {
  const watch = watches.find((candidate) => candidate.name === name);
  if (watch) return watch;
  const known = watches.map((candidate) => candidate.name);
  const hint = known.length > 0 ? ` The watches are: ${known.join(', ')}.` : ' Watches are files in watches/.';
  throw new UsageError(`There is no watch "${name}".${didYouMean(name, known) || hint}`, 'BAD_USER_INPUT');
}

const MOMENT = /^\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d))?$/;

/** The moment, in epoch milliseconds, that a span back from now, a date in UTC or an RFC 3339 moment names. */
export function sinceOf(text: string, now: Date): number {
  const span = parseSpan(text);
  const since = span === undefined ? Date.parse(MOMENT.test(text) ? text : '') : now.getTime() - span;
  if (Number.isFinite(since)) return since;
  throw new UsageError(
    `"since" takes a span such as 30d, a date such as 2026-01-31, or a moment in RFC 3339, and "${text}" is none of them.`,
    'BAD_USER_INPUT',
  );
}
