import type { Field, SemanticType, ValueField } from '../definition/model.js';
import type { DataRecord, Json } from '../definition/record.js';
import { SemoleError } from '../support/errors.js';
import type { GraphqlOutput, ValueType, ValueTypes } from '../values/value-type.js';
import type { Builder } from './builder.js';
import type { UnitConverter } from './units.js';

/** The GraphQL types of values. Each is added to the schema when a field first needs it. */
export class ValueRefs {
  readonly #enums = new Map<string, ReturnType<typeof addEnum>>();
  readonly #objects = new Map<string, ReturnType<typeof addObject>>();

  constructor(
    private readonly builder: Builder,
    private readonly values: ValueTypes,
    private readonly types: ReadonlyMap<string, SemanticType>,
  ) {}

  valueType(name: string): ValueType {
    const type = this.values.get(name);
    if (!type) throw new Error(`There is no value type "${name}".`);
    return type;
  }

  output(field: ValueField) {
    if (field.values && field.typeName) {
      const members = Object.entries(field.values).map(
        ([member, words]) => [member, printedAs(member, words)] as const,
      );
      return this.#enum(field.typeName, field.description ?? `The values of \`${field.name}\`.`, members);
    }
    const type = this.valueType(field.is);
    if (type.output.kind === 'measure') return 'Float';
    if (type.output.kind !== 'object') return this.input(field.is);
    const ref = this.#objects.get(type.name) ?? addObject(this.builder, type, type.output);
    this.#objects.set(type.name, ref);
    return ref;
  }

  /** An argument with parts, or with a unit, is given as text: `"12 km"`. */
  input(is: string) {
    const { name, description, output } = this.valueType(is);
    if (output.kind === 'scalar') return output.scalar;
    if (output.kind !== 'enum') return 'String';
    return this.#enum(
      name,
      description,
      output.members.map((member) => [member, printedAs(member, [])] as const),
    );
  }

  units(name: string, { units }: UnitConverter) {
    const members = units.map((unit) => [unit, `Give the ${name.toLowerCase()} in ${unit}.`] as const);
    const own = `${name}Unit`;
    const isTaken = [...this.types.values()].some((type) => type.name === own || generates(type.fields, own));
    return this.#enum(isTaken ? `Semole${own}` : own, `The units of a ${name}.`, members);
  }

  #enum(name: string, description: string, members: (readonly [string, string])[]) {
    const ref = this.#enums.get(name) ?? addEnum(this.builder, name, description, members);
    this.#enums.set(name, ref);
    return ref;
  }
}

/** Whether some field's enum or record has this name. */
function generates(fields: Field[], name: string): boolean {
  return fields.some(
    (field) =>
      field.kind !== 'ask' && (field.typeName === name || (field.kind === 'record' && generates(field.fields, name))),
  );
}

/** A value or a list of them, unless GraphQL's `Int` cannot hold one. `field` is like `Video.views`. */
export function asInt(value: Json, field: string): Json {
  const large = [value].flat().find((item) => typeof item === 'number' && item !== (item | 0));
  if (large === undefined) return value;
  throw new SemoleError(
    'INT_TOO_LARGE',
    `${field} is ${large}, which does not fit the 32 bits of GraphQL's Int. Use "is: Number" for this field.`,
  );
}

function addEnum(builder: Builder, name: string, description: string, members: (readonly [string, string])[]) {
  const values = Object.fromEntries(members.map(([value, about]) => [value, { value, description: about }]));
  return builder.enumType(name, { description, values });
}

function addObject(
  builder: Builder,
  { name, description }: ValueType,
  { parts }: Extract<GraphqlOutput, { kind: 'object' }>,
) {
  return builder.objectRef<DataRecord>(name).implement({
    description,
    fields: (t) =>
      Object.fromEntries(
        Object.entries(parts).map(([part, { scalar, description }]) => [
          part,
          t.field({ type: scalar, description, resolve: (value) => value[part] as never }),
        ]),
      ),
  });
}

function printedAs(member: string, words: string[]): string {
  const plain = member.charAt(0) + member.slice(1).toLowerCase().replaceAll('_', ' ');
  return `${words.find((word) => !word.startsWith('/')) ?? plain}.`;
}
