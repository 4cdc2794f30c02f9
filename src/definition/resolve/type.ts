import type { Argument, Query, SemanticType } from '../model.js';
import type { Reporter } from '../reporter.js';
import { listOf } from '../shapes/parts.js';
import type { WrittenQuery, WrittenType } from '../shapes/type.js';
import { parseSpan } from '../spans.js';
import { resolveFields } from './fields.js';
import { fingerprintOf, type KnownDefinitions } from './known-definitions.js';
import { checkName } from './names.js';
import { checkValuePath, fieldsAlong, namesOf, type Owner, resolveIdentity, resolveOrder } from './references.js';

const DEFAULT_FRESH_FOR = 3_600_000;

/** Every query takes these, or they are kept for it; then the names that expressions already have. */
const RESERVED_ARGUMENTS = ['locale', 'options', 'sites', 'timeout', 'maxAge', 'reply', 'secrets'];
const RESERVED_IN_LISTS = [...RESERVED_ARGUMENTS, 'first', 'after'];

/** Expands a type's shorthands, fills in its defaults, and reports every reference that leads nowhere. */
export function resolveType(written: WrittenType, reporter: Reporter, definitions: KnownDefinitions): SemanticType {
  const name = written.type;
  checkName(name, 'a type', reporter.at('type'), 'value');
  const queries = Object.entries(written.queries ?? {});
  const fields = resolveFields(written.fields, reporter.at('fields'), { owner: name, definitions });
  const owner = { name, fields };
  if (written.asOf !== undefined) checkTimeStamp(written.asOf, owner, reporter.at('asOf'), definitions);
  const type = {
    name,
    description: written.description,
    schemaOrg: listOf(written.schemaOrg),
    queries: queries.map(([key, query]) => resolveQuery(key, query, owner, reporter.at('queries', key), definitions)),
    identity: resolveIdentity(written.identity ?? [], owner, reporter.at('identity'), definitions),
    needsAny: (written.needsAny ?? []).map((set) => listOf(set)),
    freshFor: parseSpan(written.freshFor ?? '') ?? DEFAULT_FRESH_FOR,
    asOf: written.asOf,
    fields,
    ...(definitions.glossary && { glossary: definitions.glossary }),
  };
  for (const [index, set] of type.needsAny.entries()) {
    for (const [position, path] of set.entries())
      fieldsAlong(path, owner, reporter.at('needsAny', index, position), definitions);
  }
  return { ...type, fingerprint: fingerprintOf(type) };
}

export function argumentsOf(query: WrittenQuery): Argument[] {
  return Object.entries(query.args ?? {}).map(([name, written]) => {
    const { is, description } = typeof written === 'string' ? { is: written, description: undefined } : written;
    return { name, description, is: is.replace(/\s*!$/, ''), required: is.endsWith('!') };
  });
}

function resolveQuery(
  name: string,
  written: WrittenQuery,
  owner: Owner,
  reporter: Reporter,
  definitions: KnownDefinitions,
): Query {
  checkName(name, 'a query', reporter);
  const args = argumentsOf(written);
  const reserved = written.list ? RESERVED_IN_LISTS : RESERVED_ARGUMENTS;
  for (const argument of args) checkArgument(argument, reserved, reporter.at('args', argument.name), definitions);
  const matches = Object.entries(written.matches ?? {}).map(([key, paths]): [string, string[]] => [key, listOf(paths)]);
  for (const [key, paths] of matches) {
    const at = reporter.at('matches', key);
    if (!namesOf(args).includes(key))
      at.unknown(`The query "${name}" has no argument "${key}".`, key, namesOf(args), 'key');
    for (const [index, path] of paths.entries()) checkValuePath(path, owner, at.at(index), definitions);
  }
  return {
    name,
    description: written.description,
    args,
    matches: Object.fromEntries(matches),
    list: written.list ?? false,
    order:
      written.order === undefined ? undefined : resolveOrder(written.order, owner, reporter.at('order'), definitions),
  };
}

function checkArgument(
  { name, is }: Argument,
  reserved: string[],
  reporter: Reporter,
  { values }: KnownDefinitions,
): void {
  if (reserved.includes(name)) reporter.report(`"${name}" is reserved, so it cannot name an argument.`, 'key');
  else checkName(name, 'an argument', reporter);
  if (is === 'String') reporter.at('is').report('There is no value type "String". Did you mean "Text"?');
  else if (!values.has(is)) reporter.at('is').unknown(`There is no value type "${is}".`, is, values.keys());
}

export function checkTimeStamp(path: string, owner: Owner, reporter: Reporter, definitions: KnownDefinitions): void {
  const field = fieldsAlong(path, owner, reporter, definitions)?.at(-1);
  if (
    field &&
    !(field.kind === 'value' && (field.is === 'Moment' || field.is === 'Date' || !definitions.values.has(field.is)))
  ) {
    reporter.report(`"asOf" needs a field that is a Moment or a Date, and "${path}" is not.`);
  }
}
