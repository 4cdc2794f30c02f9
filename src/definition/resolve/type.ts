import type { Argument, Query, SemanticType } from '../model.js';
import { listOf } from '../shapes/parts.js';
import type { WrittenQuery, WrittenType } from '../shapes/type.js';
import { parseSpan } from '../spans.js';
import type { Spot } from '../spot.js';
import { resolveFields } from './fields.js';
import { checkName } from './names.js';
import { checkValuePath, fieldsAlong, namesOf, type Owner, resolveIdentity, resolveOrder } from './references.js';
import { fingerprintOf, type Surroundings } from './surroundings.js';

const DEFAULT_FRESH_FOR = 3_600_000;

/** Every query takes these, or they are kept for it; then the names that expressions already have. */
const RESERVED_ARGUMENTS = ['locale', 'options', 'sites', 'timeout', 'maxAge', 'reply', 'secrets'];
const RESERVED_IN_LISTS = [...RESERVED_ARGUMENTS, 'first', 'after'];

/** Expands a type's shorthands, fills in its defaults, and reports every reference that leads nowhere. */
export function resolveType(written: WrittenType, spot: Spot, around: Surroundings): SemanticType {
  const name = written.type;
  checkName(name, 'a type', spot.at('type'), 'value');
  const queries = Object.entries(written.queries ?? {});
  const fields = resolveFields(written.fields, spot.at('fields'), { owner: name, around });
  const owner = { name, fields };
  if (written.asOf !== undefined) checkTimeStamp(written.asOf, owner, spot.at('asOf'), around);
  const type = {
    name,
    description: written.description,
    schemaOrg: listOf(written.schemaOrg),
    queries: queries.map(([key, query]) => resolveQuery(key, query, owner, spot.at('queries', key), around)),
    identity: resolveIdentity(written.identity ?? [], owner, spot.at('identity'), around),
    needsAny: (written.needsAny ?? []).map((set) => listOf(set)),
    freshFor: parseSpan(written.freshFor ?? '') ?? DEFAULT_FRESH_FOR,
    asOf: written.asOf,
    fields,
    ...(around.glossary && { glossary: around.glossary }),
  };
  for (const [index, set] of type.needsAny.entries()) {
    for (const [position, path] of set.entries())
      fieldsAlong(path, owner, spot.at('needsAny', index, position), around);
  }
  return { ...type, fingerprint: fingerprintOf(type) };
}

export function argumentsOf(query: WrittenQuery): Argument[] {
  return Object.entries(query.args ?? {}).map(([name, written]) => {
    const { is, description } = typeof written === 'string' ? { is: written, description: undefined } : written;
    return { name, description, is: is.replace(/\s*!$/, ''), required: is.endsWith('!') };
  });
}

function resolveQuery(name: string, written: WrittenQuery, owner: Owner, spot: Spot, around: Surroundings): Query {
  checkName(name, 'a query', spot);
  const args = argumentsOf(written);
  const reserved = written.list ? RESERVED_IN_LISTS : RESERVED_ARGUMENTS;
  for (const argument of args) checkArgument(argument, reserved, spot.at('args', argument.name), around);
  const matches = Object.entries(written.matches ?? {}).map(([key, paths]): [string, string[]] => [key, listOf(paths)]);
  for (const [key, paths] of matches) {
    const at = spot.at('matches', key);
    if (!namesOf(args).includes(key))
      at.unknown(`The query "${name}" has no argument "${key}".`, key, namesOf(args), 'key');
    for (const [index, path] of paths.entries()) checkValuePath(path, owner, at.at(index), around);
  }
  return {
    name,
    description: written.description,
    args,
    matches: Object.fromEntries(matches),
    list: written.list ?? false,
    order: written.order === undefined ? undefined : resolveOrder(written.order, owner, spot.at('order'), around),
  };
}

function checkArgument({ name, is }: Argument, reserved: string[], spot: Spot, { values }: Surroundings): void {
  if (reserved.includes(name)) spot.report(`"${name}" is reserved, so it cannot name an argument.`, 'key');
  else checkName(name, 'an argument', spot);
  if (is === 'String') spot.at('is').report('There is no value type "String". Did you mean "Text"?');
  else if (!values.has(is)) spot.at('is').unknown(`There is no value type "${is}".`, is, values.keys());
}

export function checkTimeStamp(path: string, owner: Owner, spot: Spot, around: Surroundings): void {
  const field = fieldsAlong(path, owner, spot, around)?.at(-1);
  if (
    field &&
    !(field.kind === 'value' && (field.is === 'Moment' || field.is === 'Date' || !around.values.has(field.is)))
  ) {
    spot.report(`"asOf" needs a field that is a Moment or a Date, and "${path}" is not.`);
  }
}
