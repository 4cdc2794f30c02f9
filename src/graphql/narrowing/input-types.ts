import type { InputObjectRef, InputType } from '@pothos/core';
import type { Field, ValueField } from '../../definition/model.js';
import { isMoney } from '../../values/exchange-rates.js';
import type { GraphqlOutput, Scalar, ValueType } from '../../values/value-type.js';
import type { Builder, SchemaTypes } from '../builder.js';
import type { TypeNames } from '../type-names.js';
import type { ValueRefs } from '../value-fields.js';
import { mergedFields } from './filter.js';

type Input = InputType<SchemaTypes>;
type Ref = InputObjectRef<SchemaTypes, object>;
type InputFields = Record<string, { type: Input | [Input]; description: string; defaultValue?: string }>;

const OPERATORS = {
  eq: 'Equal to this.',
  ne: 'Known, and not equal to this.',
  in: 'Equal to one of these.',
  lt: 'Less than this, or earlier.',
  lte: 'At most this, or no later.',
  gt: 'Greater than this, or later.',
  gte: 'At least this, or no earlier.',
  contains: 'Holds this text, whatever its case and accents.',
};

type Operator = keyof typeof OPERATORS;

const EQUALITY: Operator[] = ['eq', 'ne', 'in'];
const ORDERED: Operator[] = [...EQUALITY, 'lt', 'lte', 'gt', 'gte'];
const OPERATORS_OF: Record<Scalar, Operator[]> = {
  String: [...ORDERED, 'contains'],
  Url: [...EQUALITY, 'contains'],
  Int: ORDERED,
  Float: ORDERED,
  Date: ORDERED,
  Boolean: ['eq', 'ne'],
};

const IS_NULL: InputFields = { isNull: { type: 'Boolean', description: 'Whether it is null, or an empty list.' } };

/** The types that `filter` and `orderBy` take. Each is added to the schema when a list first needs it. */
export class InputTypes {
  readonly #made = new Map<string, Ref | undefined>();
  #direction: Input | undefined;

  constructor(
    private readonly builder: Builder,
    private readonly values: ValueRefs,
    private readonly names: TypeNames,
  ) {}

  filter(name: string, fields: Field[]): Ref | undefined {
    return this.#input('record', `${name}Filter`, `Conditions on a ${name}, which must all hold.`, () => {
      const conditions = mergedFields(fields).map((field) => {
        const type = field.kind === 'record' ? this.filter(field.typeName, field.fields) : this.#valueFilter(field);
        const description = field.list
          ? `What one of the \`${field.name}\` must be.`
          : `What \`${field.name}\` must be.`;
        return [field.name, { type, description }];
      });
      return { ...IS_NULL, ...Object.fromEntries(conditions) };
    });
  }

  /** Undefined for a record that holds only lists. */
  order(name: string, fields: Field[]): Ref | undefined {
    return this.#input('record', `${name}Order`, `One field of a ${name} to sort by. Nulls come last.`, () => {
      const keys = mergedFields(fields).flatMap((field) => {
        if (field.list) return [];
        const type = field.kind === 'record' ? this.order(field.typeName, field.fields) : this.#valueOrder(field);
        return type ? [[field.name, { type, description: `Sort by \`${field.name}\`.` }]] : [];
      });
      return Object.fromEntries(keys);
    });
  }

  #valueFilter(field: ValueField): Ref | undefined {
    const type = this.values.valueType(field.is);
    const { name, output } = type;
    const about = (what: string) => `Conditions on a ${what}, which must all hold.`;
    if (field.typeName || output.kind === 'enum') {
      const members = field.typeName ?? name;
      const item = this.values.output(field) as Input;
      return this.#input('value', `${members}Filter`, about(members), () => operators(item, EQUALITY));
    }
    if (output.kind === 'scalar') return this.#scalarFilter(output.scalar);
    return this.#input('value', `${name}Filter`, about(name), () => {
      if (output.kind === 'measure') {
        const unit = { type: this.values.units(name, output), description: 'The unit of these numbers.' };
        return { ...operators('Float', ORDERED), unit: { ...unit, defaultValue: output.defaultUnit } };
      }
      const parts = partsOf(type, output).map(([part, { scalar, description }]) => [
        part,
        { type: this.#scalarFilter(scalar), description },
      ]);
      const description = 'The currency that the numbers under `amount` are in. Others are converted by your rates.';
      return {
        ...IS_NULL,
        ...(isMoney(type) && { unit: { type: 'String', description } }),
        ...Object.fromEntries(parts),
      };
    });
  }

  #scalarFilter(scalar: Scalar): Ref | undefined {
    const description = `Conditions on a ${scalar}, which must all hold.`;
    return this.#input('value', `${scalar}Filter`, description, () => operators(scalar, OPERATORS_OF[scalar]));
  }

  #valueOrder(field: ValueField): Input | undefined {
    this.#direction ??= this.builder.enumType(this.names.claim('SortDirection'), {
      description: 'Which end of a list comes first.',
      values: {
        ASC: { value: 'ASC', description: 'The least, or earliest, first.' },
        DESC: { value: 'DESC', description: 'The greatest, or latest, first.' },
      },
    });
    const direction = this.#direction;
    const type = this.values.valueType(field.is);
    const { name, output } = type;
    if (output.kind !== 'object') return direction;
    return this.#input('value', `${name}Order`, `One part of a ${name} to sort by.`, () =>
      Object.fromEntries(
        partsOf(type, output).map(([part, { description }]) => [part, { type: direction, description }]),
      ),
    );
  }

  /** A user's type may have the name of a value type, so `kind` tells their inputs apart. */
  #input(kind: 'record' | 'value', name: string, description: string, make: () => InputFields): Ref | undefined {
    const key = `${kind} ${name}`;
    if (this.#made.has(key)) return this.#made.get(key);
    const fields = Object.entries(make());
    const ref =
      fields.length === 0
        ? undefined
        : this.builder.inputRef<object>(this.names.claim(name)).implement({
            description,
            fields: (t) => Object.fromEntries(fields.map(([field, options]) => [field, t.field(options as never)])),
          });
    this.#made.set(key, ref);
    return ref;
  }
}

function operators(type: Input, names: Operator[]): InputFields {
  const fields = names.map((name) => [name, { type: name === 'in' ? [type] : type, description: OPERATORS[name] }]);
  return { ...Object.fromEntries(fields), ...IS_NULL };
}

/** A picture's content is fetched only to be given. */
const partsOf = ({ name }: ValueType, { parts }: Extract<GraphqlOutput, { kind: 'object' }>) =>
  Object.entries(parts).filter(([part]) => name !== 'Image' || part !== 'data');
