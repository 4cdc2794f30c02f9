import type { Watch } from '../definition/model.js';
import type { DataRecord } from '../definition/record.js';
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

export const nameTarget = (watch: string, variables: DataRecord): string =>
  Object.keys(variables).length > 0 ? `${watch} ${JSON.stringify(variables)}` : watch;
