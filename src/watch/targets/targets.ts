import {
  coerceInputValue,
  type GraphQLInputType,
  type GraphQLSchema,
  getOperationAST,
  isInputType,
  isNonNullType,
  parse,
  print,
  typeFromAST,
  validate,
} from 'graphql';
import type { Watch } from '../../definition/model.js';
import type { DataRecord } from '../../definition/record.js';
import { UsageError } from '../../support/errors.js';
import type { WatchParts } from '../parts.js';
import { fromCell } from './cells.js';
import { readEachFile } from './each-file.js';
import { digest, targetKey } from './target-key.js';

export interface Targets {
  /** Each distinct set of variables, by its key. */
  targets: Map<string, DataRecord>;
  /** The rows that cannot run, each with its file, line and cause. */
  faults: string[];
  /** It changes when the query does, but not with its spacing or comments. */
  fingerprint: string;
}

interface Variable {
  type: GraphQLInputType;
  required: boolean;
}

/** What a watch has to run. Throws a `UsageError` when its query or its `each` file is of no use at all. */
export async function watchTargetsOf(watch: Watch, { schema, values, clock }: WatchParts): Promise<Targets> {
  const declared = variablesOf(watch, schema);
  const found: Targets = { targets: new Map(), faults: [], fingerprint: digest(print(parse(watch.query))) };
  const add = (variables: DataRecord, place: string, fault = faultOf(variables, declared)) => {
    if (fault) found.faults.push(`${place}  ${fault}`);
    else found.targets.set(targetKey(variables), variables);
  };
  if (!watch.each) {
    for (const variables of watch.variables) add(variables, watch.file);
    return found;
  }

  const [shared = {}] = watch.variables;
  const required = [...declared].filter(([name, { required }]) => required && !(name in shared)).map(([name]) => name);
  for (const { line, cells, fault } of await readEachFile(watch.each, [...declared.keys()], required)) {
    const variables = { ...shared };
    for (const [name, { type }] of declared) {
      const cell = cells.get(name);
      if (cell !== undefined) variables[name] = fromCell(cell, type, values, clock());
    }
    add(variables, `${watch.each}:${line}`, fault);
  }
  return found;
}

/** The variables of a watch's query. Throws a `UsageError` unless the schema can answer it. */
function variablesOf({ query, file }: Watch, schema: GraphQLSchema): Map<string, Variable> {
  const document = parse(query);
  const mistakes = validate(schema, document).map(({ message }) => message);
  const operation = getOperationAST(document);
  if (operation?.operation !== 'query') mistakes.push('A watch takes exactly one query.');
  if (mistakes.length > 0) throw new UsageError(mistakes.map((it) => `${file}  ${it}`).join('\n'), 'BAD_DEFINITION');
  return new Map(
    operation?.variableDefinitions?.flatMap(({ variable, type: written, defaultValue }) => {
      const type = typeFromAST(schema, written);
      return isInputType(type)
        ? [[variable.name.value, { type, required: isNonNullType(type) && !defaultValue }] as const]
        : [];
    }),
  );
}

function faultOf(variables: DataRecord, declared: Map<string, Variable>): string | undefined {
  let fault: string | undefined;
  for (const [name, { type, required }] of declared) {
    const value = variables[name];
    if (value === undefined && required) return `There is no value for "${name}".`;
    if (value === undefined) continue;
    coerceInputValue(value, type, (_path, _value, { message }) => {
      fault ??= `The value for "${name}" cannot be used: ${message}`;
    });
  }
  return fault;
}
