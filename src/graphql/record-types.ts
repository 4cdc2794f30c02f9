import type { ObjectRef } from '@pothos/core';
import type { GraphQLResolveInfo } from 'graphql';
import type { AskField, Field, Query, RecordField, SemanticType, ValueField } from '../definition/model.js';
import { type DataRecord, isRecord, type Json } from '../definition/record.js';
import { fillText } from '../definition/text-template.js';
import {
  bySiteOf,
  type ListNode,
  listMeta,
  nodeOf,
  type RecordNode,
  recordMeta,
  type SiteNode,
  windowOf,
} from './answers.js';
import type { Builder, SchemaTypes } from './builder.js';
import { type CommonTypes, META_DESCRIPTION } from './common-types.js';
import { InputTypes } from './narrowing/input-types.js';
import { costOf } from './selection.js';
import type { Services } from './services.js';
import { TypeNames } from './type-names.js';
import { inUnit } from './units.js';
import { asInt, ValueRefs } from './value-fields.js';

type Fields = PothosSchemaTypes.ObjectFieldBuilder<SchemaTypes, RecordNode>;

/** The GraphQL objects of the catalog's types, of the records inside them, and of their lists. */
export class RecordTypes {
  readonly values: ValueRefs;
  readonly inputs: InputTypes;
  readonly #names: TypeNames;
  readonly #records = new Map<string, ObjectRef<SchemaTypes, RecordNode>>();
  readonly #lists = new Map<string, ObjectRef<SchemaTypes, ListNode>>();

  constructor(
    private readonly builder: Builder,
    private readonly services: Services,
    private readonly common: CommonTypes,
  ) {
    this.values = new ValueRefs(builder, services.values, services.catalog.types);
    this.#names = new TypeNames(services.catalog);
    this.inputs = new InputTypes(builder, this.values, this.#names);
  }

  record(type: SemanticType) {
    return this.#object(
      type.name,
      type.description ?? `A ${type.name}, merged from every site that has it.`,
      type.fields,
    );
  }

  /** What a query returns: its type, or that type's list. */
  answer(type: SemanticType, query: Query) {
    return query.list ? this.#list(type) : this.record(type);
  }

  #object(name: string, description: string, fields: Field[]): ObjectRef<SchemaTypes, RecordNode> {
    const known = this.#records.get(name);
    if (known) return known;
    const ref = this.builder.objectRef<RecordNode>(name);
    this.#records.set(name, ref);
    const shown = fields.filter((field) => field.kind === 'ask' || !field.hidden);
    // Types that these fields need must be added before Pothos starts to build, and it calls `fields` only then.
    const makers = shown.map((field) => [field.name, this.#field(field, name)] as const);
    const bySite = this.services.catalog.types.has(name) && this.#bySite(name, ref);
    return ref.implement({
      description,
      fields: (t) => ({
        ...Object.fromEntries(makers.map(([key, make]) => [key, make(t)])),
        ...(bySite && {
          _bySite: t.field({
            type: [bySite],
            nullable: false,
            description: "Each source's own record, before merging, best first.",
            resolve: bySiteOf,
          }),
          _meta: t.field({
            type: this.common.meta,
            nullable: false,
            description: META_DESCRIPTION,
            resolve: recordMeta,
          }),
        }),
      }),
    });
  }

  #bySite(name: string, record: ObjectRef<SchemaTypes, RecordNode>) {
    return this.builder.objectRef<SiteNode>(this.#names.claim(`${name}BySite`)).implement({
      description: `A ${name} as one site gives it.`,
      fields: (t) => ({
        site: t.exposeString('site', { nullable: false, description: "The template's name." }),
        url: t.exposeString('url', { description: 'The page that the record was read from, with secrets masked.' }),
        record: t.expose('record', { type: record, nullable: false, description: "The site's own values." }),
      }),
    });
  }

  #field(field: Field, parent: string) {
    const words = field.name.replace(/(?<=[a-z\d])(?=[A-Z])|_/g, ' ').toLowerCase();
    const description = field.description ?? `The ${words} of this ${parent}.`;
    if (field.kind === 'ask') return this.#askField(field, description);
    // A followed page may fail, and that nulls only its own fields.
    const nullable = !field.required || field.follow !== undefined;
    const options = { description, nullable: (field.list ? { list: nullable, items: false } : nullable) as boolean };
    return field.kind === 'record' ? this.#recordField(field, options) : this.#valueField(field, parent, options);
  }

  #recordField(field: RecordField, options: FieldOptions) {
    const own = this.services.catalog.types.get(field.typeName);
    const ref = own ? this.record(own) : this.#object(field.typeName, options.description, field.fields);
    const resolve = (node: RecordNode) => {
      const inner = (data: Json | undefined, path: string) =>
        isRecord(data) ? { ...node, data, prefix: `${node.prefix}${path}.` } : null;
      const value = node.data[field.name];
      return Array.isArray(value)
        ? value.map((item, at) => inner(item, `${field.name}.${at}`))
        : inner(value, field.name);
    };
    return (t: Fields) => t.field({ ...options, type: field.list ? [ref] : ref, resolve: resolve as never });
  }

  #valueField(field: ValueField, parent: string, options: FieldOptions) {
    const item = this.values.output(field);
    const type = field.list ? ([item] as [typeof item]) : item;
    const { output } = this.values.valueType(field.is);
    if (item === 'Int') {
      const resolve = ({ data }: RecordNode) => asInt(data[field.name] ?? null, `${parent}.${field.name}`) as never;
      return (t: Fields) => t.field({ ...options, type, resolve });
    }
    if (output.kind !== 'measure') {
      return (t: Fields) => t.field({ ...options, type, resolve: ({ data }) => data[field.name] as never });
    }
    const units = this.values.units(field.is, output);
    return (t: Fields) =>
      t.field({
        description: options.description,
        type,
        args: {
          unit: t.arg({ type: units, defaultValue: output.defaultUnit, description: 'The unit to give it in.' }),
        },
        resolve: ({ data }, { unit }) => inUnit(data[field.name] ?? null, output, unit ?? output.defaultUnit) as never,
      });
  }

  #askField(field: AskField, description: string) {
    const { type, query } = this.services.gateway.served(field.ask);
    const ref = this.answer(type, query);
    const resolve = async (node: RecordNode, _args: unknown, _context: unknown, info: GraphQLResolveInfo) => {
      const args = await this.#argumentsOf(field, node);
      if (query.args.some(({ name, required }) => required && args[name] === undefined)) return null;
      const window = query.list ? windowOf({}) : undefined;
      const answerOptions = { ...costOf(type, query.list, info), first: window?.end };
      const pending = this.services.gateway.answer(query.name, args, node.queryContext, answerOptions);
      return nodeOf(await node.queryContext.settle(pending, info), node.queryContext, window, args);
    };
    return (t: Fields) => t.field({ type: ref, description, resolve: resolve as never });
  }

  async #argumentsOf(field: AskField, { data, args: asked, queryContext }: RecordNode): Promise<DataRecord> {
    const names = { args: asked, ...data };
    const args: DataRecord = {};
    for (const [name, text] of Object.entries(field.with)) {
      const value = await fillText(text, (expression) => this.services.evaluate(expression, names, queryContext));
      if (value !== undefined) args[name] = value;
    }
    return args;
  }

  #list(type: SemanticType): ObjectRef<SchemaTypes, ListNode> {
    const known = this.#lists.get(type.name);
    if (known) return known;
    const ref = this.builder.objectRef<ListNode>(`${type.name}List`);
    this.#lists.set(type.name, ref);
    const item = this.record(type);
    return ref.implement({
      description: `One page of a list of ${type.name} records.`,
      fields: (t) => ({
        items: t.expose('items', { type: [item], nullable: false, description: 'The records, each thing once.' }),
        pageInfo: t.field({
          type: this.common.pageInfo,
          nullable: false,
          description: 'How to go on.',
          resolve: (list) => list,
        }),
        _meta: t.field({ type: this.common.meta, nullable: false, description: META_DESCRIPTION, resolve: listMeta }),
      }),
    });
  }
}

interface FieldOptions {
  description: string;
  nullable: boolean;
}
