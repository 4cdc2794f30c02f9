// Reads GraphQL SDL as a JSON Schema with a definition for each object type.
import { type DefinitionNode, type FieldDefinitionNode, GraphQLError, Kind, parse, type TypeNode } from 'graphql';
import { type DataRecord, type Json, own } from '../../definition/record.js';
import type { Reporter } from '../../definition/reporter.js';
import { UsageError } from '../../support/errors.js';
import { append } from '../../support/lists.js';
import { tooLarge } from './shape.js';

const MOST_TOKENS = 200_000;
const ROOTS = ['Query', 'Mutation', 'Subscription'];

/** The standard scalars, and those that most servers add. Any other is text. */
const SCALARS: [RegExp, DataRecord][] = [
  [/^(?:Int|Long|BigInt|(?:Non)?(?:Positive|Negative)Int)$/, { type: 'integer' }],
  [/^(?:Float|(?:Big)?Decimal|(?:Non)?(?:Positive|Negative)Float)$/, { type: 'number' }],
  [/^Boolean$/, { type: 'boolean' }],
  [/^(?:String|ID)$/, { type: 'string' }],
  [/^(?:Local|ISO8601|AWS)?Date$/, { type: 'string', format: 'date' }],
  [/^(?:ISO8601|AWS)?(?:DateTime(?:ISO)?|Timestamp)$/, { type: 'string', format: 'date-time' }],
  [/^(?:AWS)?UR[LI]$/i, { type: 'string', format: 'uri' }],
  [/^(?:AWS)?Email(?:Address)?$/, { type: 'string', format: 'email' }],
  [/^(?:AWS)?Phone(?:Number)?$/, { type: 'string', format: 'phone' }],
  [/^JSON(?:Object)?$/i, { type: 'object' }],
];

export const isSdl = (text: string): boolean => /\{/.test(text) && /\b(?:type|interface|input)\s+[_A-Za-z]/.test(text);

export interface Sdl {
  schema: DataRecord;
  /** The fields that lead back to a type which holds them, as `Author.books`. */
  leftOut: string[];
}

/** Types that hold each other are cut where they lead back, starting from the type `first`. */
export function schemaOfSdl(text: string, first: string | undefined, reporter: Reporter): Sdl {
  const nodes = new Map<string, DefinitionNode[]>();
  for (const node of parsed(text)) if ('name' in node && node.name) append(nodes, node.name.value, node);
  const fieldsOf = (name: string) =>
    (nodes.get(name) ?? []).flatMap((node) => ('fields' in node ? ((node.fields ?? []) as FieldDefinitionNode[]) : []));
  const records = [...nodes].flatMap(([name, [node]]) =>
    node?.kind === Kind.OBJECT_TYPE_DEFINITION && !ROOTS.includes(name) ? name : [],
  );
  const $defs = new Map<string, DataRecord>();
  const leftOut: string[] = [];

  function define(name: string, above: string[]): void {
    if ($defs.has(name)) return;
    if (above.length > 100) throw tooLarge('nests types more than 100 deep');
    const [properties, required]: [[string, Json][], string[]] = [[], []];
    $defs.set(name, {});
    for (const {
      name: { value: key },
      type,
      description,
    } of fieldsOf(name)) {
      if ([...above, name].includes(namedIn(type))) leftOut.push(`${name}.${key}`);
      else {
        const schema = schemaOf(type, [...above, name], reporter.at(name, key));
        properties.push([key, { ...schema, ...(description && { description: description.value }) }]);
        if (type.kind === Kind.NON_NULL_TYPE) required.push(key);
      }
    }
    const description = nodes.get(name)?.flatMap((node) => ('description' in node && node.description?.value) || [])[0];
    const queries = fieldsOf('Query')
      .filter(({ type }) => namedIn(type) === name)
      .map(queryOf);
    const keys: DataRecord = queries.length > 0 ? { 'x-semole': { queries: Object.fromEntries(queries) } } : {};
    $defs.set(name, {
      type: 'object',
      description: description ?? '',
      properties: Object.fromEntries(properties),
      required,
      ...keys,
    });
  }

  function schemaOf(type: TypeNode, above: string[], at: Reporter, nullable = true): DataRecord {
    if (type.kind === Kind.NON_NULL_TYPE) return schemaOf(type.type, above, at, false);
    if (type.kind === Kind.LIST_TYPE) return { type: 'array', items: schemaOf(type.type, above, at), nullable };
    const name = type.name.value;
    const members = (nodes.get(name) ?? []).flatMap((node) => ('values' in node && node.values) || []);
    if (members.length > 0)
      return { enum: [...members.map((member) => member.name.value), ...(nullable ? [null] : [])] };
    if (fieldsOf(name).length > 0) {
      define(name, above);
      return { $ref: `#/$defs/${name}`, nullable };
    }
    const kind = nodes.get(name)?.[0]?.kind;
    if (kind === Kind.UNION_TYPE_DEFINITION) return { anyOf: [{ type: 'object' }, { type: 'object' }] };
    const scalar = SCALARS.find(([pattern]) => pattern.test(name))?.[1];
    if (!scalar && !kind)
      at.unknown(`There is no type "${name}".`, name, ['String', 'Int', 'Float', 'Boolean', ...nodes.keys()]);
    return { type: 'string', ...scalar, nullable };
  }

  // The types that are asked for, or that no other holds, come first.
  const held = new Set(records.flatMap(fieldsOf).map(({ type }) => namedIn(type)));
  const asked = fieldsOf('Query').map(({ type }) => namedIn(type));
  const order = [first ?? '', ...records.filter((name) => !held.has(name)), ...asked, ...records];
  const isRecordType = new Set(records);
  for (const name of order.filter((each) => isRecordType.has(each))) define(name, []);
  if ($defs.size === 0) reporter.report('The SDL defines no object type, such as "type Book { title: String }".');
  return { schema: { $defs: Object.fromEntries($defs) }, leftOut };
}

function parsed(text: string): readonly DefinitionNode[] {
  try {
    return parse(text, { maxTokens: MOST_TOKENS }).definitions;
  } catch (error) {
    if (!(error instanceof GraphQLError)) throw tooLarge('is nested too deeply');
    const { line = 1, column = 1 } = error.locations?.[0] ?? {};
    throw new UsageError(
      `The SDL cannot be read at line ${line}, column ${column}. ${error.message}`,
      'BAD_DEFINITION',
    );
  }
}

const namedIn = (type: TypeNode): string => (type.kind === Kind.NAMED_TYPE ? type.name.value : namedIn(type.type));

const ARGUMENTS: Record<string, string> = { Int: 'Int', Float: 'Number', Boolean: 'Boolean', Date: 'Date' };
/** Every list query has these of its own. */
const PAGING = ['first', 'after'];

function queryOf({ name, type, arguments: given = [] }: FieldDefinitionNode): [string, DataRecord] {
  const list = (type.kind === Kind.NON_NULL_TYPE ? type.type : type).kind === Kind.LIST_TYPE;
  const args = given
    .filter((argument) => !list || !PAGING.includes(argument.name.value))
    .map((argument) => {
      const isRequired = argument.type.kind === Kind.NON_NULL_TYPE && !argument.defaultValue;
      return [argument.name.value, (own(ARGUMENTS, namedIn(argument.type)) ?? 'Text') + (isRequired ? '!' : '')];
    });
  return [name.value, { ...(args.length > 0 && { args: Object.fromEntries(args) }), ...(list && { list }) }];
}
