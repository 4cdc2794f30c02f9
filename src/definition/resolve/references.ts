import { identityTerm } from '../fields.js';
import type { Field, Order, ValueField } from '../model.js';
import type { Reporter } from '../reporter.js';
import { listOf } from '../shapes/parts.js';
import type { KnownDefinitions, ValueShape } from './known-definitions.js';

/** A type or a nested record, as references to its fields see it. */
export interface Owner {
  name: string;
  fields: Field[];
}

/** The fields along a dotted path, which may end in a part of a value. Undefined, and reported, if it leads nowhere. */
export function fieldsAlong(
  path: string,
  owner: Owner,
  reporter: Reporter,
  definitions: KnownDefinitions,
): Field[] | undefined {
  const [name = '', ...rest] = path.split('.');
  const field = owner.fields.find((candidate) => candidate.name === name);
  if (!field) return reporter.unknown(`${owner.name} has no field "${name}".`, name, namesOf(owner.fields));
  if (field.kind === 'ask') return reporter.report(`"${name}" is asked for after merging, so it cannot be used here.`);
  if (rest.length === 0) return [field];
  if (field.kind === 'record') {
    const inner = fieldsAlong(rest.join('.'), { name: field.typeName, fields: field.fields }, reporter, definitions);
    return inner && [field, ...inner];
  }
  const type = definitions.values.get(field.is);
  const part = rest.join('.');
  if (!type || partsOf(type).includes(part)) return [field];
  return reporter.unknown(`${field.is} has no part "${part}".`, part, partsOf(type));
}

/** Checks a path that must end in a value, and returns the fields along it. */
export function checkValuePath(path: string, owner: Owner, reporter: Reporter, definitions: KnownDefinitions): Field[] {
  const along = fieldsAlong(path, owner, reporter, definitions) ?? [];
  const last = along.at(-1);
  if (last?.kind === 'record') {
    reporter.report(`"${path}" is a record. Name one of its fields, such as "${path}.${last.fields[0]?.name}".`);
  }
  return along;
}

/** Records are merged and sorted once their hidden fields are gone. */
function checkComparable(
  path: string,
  owner: Owner,
  reporter: Reporter,
  definitions: KnownDefinitions,
  alike = false,
): void {
  const along = checkValuePath(path, owner, reporter, definitions);
  if (along.some((field) => field.kind !== 'ask' && field.hidden)) {
    reporter.report(`"${path}" is hidden, so it is gone by the time that records are merged.`);
  }
  const last = along.at(-1);
  if (alike && last?.kind === 'value' && !holdsText(last, path.split('.')[along.length], definitions)) {
    const advice = 'Remove the "~". To let numbers or times differ a little, give the field a "within".';
    reporter.report(`Only texts and addresses can be alike, and "${path}" is neither. ${advice}`);
  }
}

function holdsText({ is }: ValueField, part: string | undefined, { values }: KnownDefinitions): boolean {
  const output = values.get(is)?.output;
  const scalar = part === undefined ? output?.scalar : output?.parts?.[part]?.scalar;
  return !output || is === 'Address' || scalar === 'String' || scalar === 'Url';
}

/** A flat list is one set: that way a record is never merged on less than was asked. */
export function resolveIdentity(
  written: (string | string[])[],
  owner: Owner,
  reporter: Reporter,
  definitions: KnownDefinitions,
) {
  const flat = written.every((set) => typeof set === 'string');
  for (const [index, set] of written.entries()) {
    if (set.length === 0) reporter.at(index).report('A set of "identity" needs at least one field.');
    for (const [position, term] of listOf(set).entries()) {
      if (term === '_site') continue;
      const { path, alike } = identityTerm(term);
      const at = reporter.at(index, position);
      if (path === '') at.report('Write "~" against the name of its field, in quotes: \'~name\'.');
      else checkComparable(path, owner, at, definitions, alike);
    }
  }
  return flat && written.length > 0 ? [written.flat()] : written.map((set) => listOf(set));
}

export function resolveOrder(written: string, owner: Owner, reporter: Reporter, definitions: KnownDefinitions): Order {
  const path = written.replace(/^[-+]/, '');
  checkComparable(path, owner, reporter, definitions);
  return { path, descending: written.startsWith('-') };
}

/** Checks an `ask`, at the key that holds it, against the query's arguments. */
export function checkAsk(
  ask: string,
  given: Record<string, string>,
  reporter: Reporter,
  { queries }: KnownDefinitions,
): void {
  const query = queries.get(ask);
  if (!query) {
    reporter.at('ask').unknown(`There is no query "${ask}".`, ask, queries.keys());
    return;
  }
  const strangers = Object.keys(given).filter((name) => !namesOf(query.args).includes(name));
  for (const name of strangers) {
    reporter
      .at('with', name)
      .unknown(`The query "${ask}" has no argument "${name}".`, name, namesOf(query.args), 'key');
  }
  const missing = query.args.filter(({ name, required }) => required && !Object.hasOwn(given, name));
  for (const { name } of strangers.length > 0 || reporter.lost.has('with') ? [] : missing) {
    if (!reporter.lost.has(name)) reporter.at('ask').report(`The query "${ask}" needs "${name}" under "with".`);
  }
}

export const namesOf = (things: { name: string }[]): string[] => things.map(({ name }) => name);

function partsOf({ output }: ValueShape): string[] {
  return output.kind === 'measure' ? ['value', 'unit'] : Object.keys(output.parts ?? {});
}
