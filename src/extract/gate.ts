import { type Context, isOnPage } from './context.js';
import { type Choices, choicesIn } from './reading.js';

/** Whether a record has what its type asks of every page: each `required` field, and all of one `needsAny` set. */
export function isOfType(choices: Choices, { type }: Context): boolean {
  const fields = type.fields.filter(isOnPage);
  const has = (path: string) => valuesAt(choices, path.split('.')).length > 0;
  const sets = type.needsAny.length > 0 ? type.needsAny : fields.map(({ name }) => [name]);
  return fields.every(({ name, required }) => !required || has(name)) && sets.some((set) => set.every(has));
}

function valuesAt(choices: Choices, [name = '', ...rest]: string[]): unknown[] {
  const chosen = choices.get(name);
  if (rest.length === 0) return choicesIn(chosen).filter((choice) => choice.candidate);
  return [chosen].flat().flatMap((record) => (record instanceof Map ? valuesAt(record, rest) : []));
}
