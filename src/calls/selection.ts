import { type GraphQLField, type GraphQLObjectType, getNamedType, isObjectType } from 'graphql';
import type { Catalog } from '../catalog/index.js';
import type { Field } from '../definition/model.js';
import { badInput } from '../gateway/arguments.js';
import { LIMITS } from '../graphql/limits.js';
import { didYouMean } from '../support/suggest.js';

type AnyField = GraphQLField<unknown, unknown>;

export interface Selected {
  field: AnyField;
  /** For an object. */
  inner?: Selected[];
}

/** The most paths that a caller may name. */
const MOST_PATHS = 500;

/** Chooses the fields of one answer, for a caller who writes no GraphQL. */
export class FieldSelector {
  /** The unit of each selected measure, by its dotted path. */
  readonly units: Record<string, string> = {};
  /** The fields that `*` left out, because they cost further requests. */
  readonly omitted: string[] = [];
  /** Whether a field costs requests, by `Type.field`. A peer's fields are not known. */
  readonly #costs = new Map([['Image.data', true]]);

  constructor({ types }: Catalog) {
    for (const { name, fields } of types.values()) this.#note(name, fields);
  }

  /** `paths` are dotted. `*` stands for the fields that cost no further request, and so does the name of an object. */
  select(type: GraphQLObjectType, paths: string[] = []): Selected[] {
    const steps = (paths.length > 0 ? paths : ['*']).map((path) => path.split('.'));
    if (steps.length > MOST_PATHS || steps.some(({ length }) => length > LIMITS.depth)) {
      throw badInput(`"fields" is past the limit of ${MOST_PATHS} names, or of ${LIMITS.depth} levels.`);
    }
    const selected = this.#select(type, steps, '');
    return selected.length > 0 ? selected : this.select(type, this.omitted.splice(0));
  }

  #select(type: GraphQLObjectType, paths: string[][], prefix: string): Selected[] {
    const fields = Object.values(type.getFields()).filter(({ name }) => name !== '_meta');
    const names = fields.map(({ name }) => name);
    const [unknown] = paths.find(([name = '']) => name !== '*' && !names.includes(name)) ?? [];
    if (unknown !== undefined) {
      const hint = `${didYouMean(unknown, names)} Its fields are: ${names.join(', ')}.`;
      throw badInput(`${type.name} has no field "${unknown}".${hint}`);
    }
    const all = paths.some(([name]) => name === '*');
    return fields.flatMap((field): Selected[] => {
      const path = prefix + field.name;
      const named = paths.filter(([name]) => name === field.name).map(([, ...rest]) => rest);
      const implied = all && field.name !== '_bySite';
      if (implied && !this.#isCostly(type, field)) named.push([]);
      else if (implied && named.length === 0) this.omitted.push(path);
      if (named.length === 0) return [];

      const unit = field.args.find(({ name }) => name === 'unit')?.defaultValue;
      if (typeof unit === 'string') this.units[path] = unit;
      const inside = getNamedType(field.type);
      if (!isObjectType(inside)) {
        if (named.some(({ length }) => length > 0)) throw badInput(`The field "${path}" has no fields inside it.`);
        return [{ field }];
      }
      const inner = this.#select(
        inside,
        named.map((rest) => (rest.length > 0 ? rest : ['*'])),
        `${path}.`,
      );
      return inner.length > 0 ? [{ field, inner }] : [];
    });
  }

  #isCostly(type: GraphQLObjectType, field: AnyField): boolean {
    const inside = getNamedType(field.type);
    // Of a peer's fields, one that holds another type may be an `ask`, and may lead back to its own.
    const isWrapper = 'pageInfo' in type.getFields() || type.name.endsWith('BySite');
    const mayAsk = !isWrapper && isObjectType(inside) && '_meta' in inside.getFields();
    return this.#costs.get(`${type.name}.${field.name}`) ?? mayAsk;
  }

  #note(owner: string, fields: Field[]): void {
    for (const field of fields) {
      const key = `${owner}.${field.name}`;
      if (this.#costs.has(key)) continue;
      this.#costs.set(key, field.kind === 'ask' || field.follow !== undefined);
      if (field.kind === 'record') this.#note(field.typeName, field.fields);
    }
  }
}
