// Reads a JSON Schema into a tree of shapes, with its references followed and its alternatives joined.
import { type DataRecord, isRecord, type Json, own } from '../../definition/record.js';
import type { Reporter } from '../../definition/reporter.js';
import { UsageError } from '../../support/errors.js';

export interface Shape {
  kind: 'object' | 'array' | 'string' | 'number' | 'integer' | 'boolean';
  /** The schema's own keywords, such as `title`, `format` and `minimum`. */
  keywords: DataRecord;
  nullable: boolean;
  required: boolean;
  /** The name under which the schema defines it, when it was reached by a reference. */
  defined?: string;
  /** The only values that it may have. */
  members?: Json[];
  properties: Map<string, Shape>;
  items?: Shape;
}

/** Each field is a search of the page, so these bound the work of reading too. */
export const MOST_FIELDS = 500;
export const DEEPEST = 8;
/** References may multiply: ten definitions that each use the next one twice are a thousand. */
const MOST_STEPS = 20_000;
const LONGEST_CHAIN = 50;

const KINDS = ['object', 'array', 'string', 'number', 'integer', 'boolean'];
const UNMAPPED = ['not', 'if', 'patternProperties', 'dependentSchemas', '$dynamicRef', '$recursiveRef'];
const NULL = { type: 'null' };

/** The shape of a schema. What cannot be mapped is reported at its path; a schema that is too large throws. */
export function schemaShapeOf(schema: DataRecord, reporter: Reporter): Shape | undefined {
  return new Walk(schema).shape(schema, reporter, [], 0);
}

/** It has one possible value, which no page need print. A lone currency is still read, since a page may have another. */
export const isConstant = ({ members }: Shape): boolean => members?.length === 1 && !/^[A-Z]{3}$/.test(`${members[0]}`);

/** A schema with no `$ref`, `allOf`, `anyOf` or `oneOf` at its top, and the references that led to it. */
interface Flat {
  keywords: DataRecord;
  refs: string[];
}

class Walk {
  #fields = 0;
  #steps = 0;

  constructor(private readonly root: DataRecord) {}

  shape(schema: Json, reporter: Reporter, above: string[], depth: number): Shape | undefined {
    const flat = this.#flatten(schema, reporter, above, 0);
    if (!flat) return undefined;
    const { keywords } = flat;
    const unmapped = UNMAPPED.find((key) => key in keywords);
    if (unmapped) return reporter.report(`"${unmapped}" cannot be mapped to fields. Leave it out.`);
    const listed = 'const' in keywords ? [keywords.const ?? null] : keywords.enum;
    const members = Array.isArray(listed) ? listed.filter((member) => member !== null) : undefined;
    const kind = kindOf(keywords, members, reporter);
    if (!kind) return undefined;
    const shape: Shape = {
      kind,
      keywords,
      nullable: isNullable(keywords),
      required: false,
      defined: flat.refs.at(-1)?.split('/').at(-1),
      members,
      properties: new Map(),
    };
    const refs = [...above, ...flat.refs];
    if (kind === 'array') return this.#withItems(shape, reporter, refs, depth);
    return kind === 'object' ? this.#withProperties(shape, reporter, refs, depth + 1) : shape;
  }

  #withItems(shape: Shape, reporter: Reporter, refs: string[], depth: number): Shape | undefined {
    const { items = {}, prefixItems } = shape.keywords;
    if (prefixItems || Array.isArray(items))
      return reporter.report('A tuple cannot be mapped, since its places have no names. Use an object.');
    // Checked first, so that lists in lists are never followed down.
    const inner = this.#flatten(items, reporter, refs, 0)?.keywords;
    if (inner && (typesIn(inner).includes('array') || inner.items))
      return reporter.report('A list of lists cannot be mapped. Use a list of objects.');
    const item = inner && this.shape(items, reporter, refs, depth);
    return item && { ...shape, items: item };
  }

  #withProperties(shape: Shape, reporter: Reporter, refs: string[], depth: number): Shape | undefined {
    const { properties, required } = shape.keywords;
    const entries = isRecord(properties) ? Object.entries(properties) : [];
    if (entries.length === 0)
      return reporter.report('An object with no "properties" cannot be mapped. Name each field that you want.');
    if (depth > DEEPEST) throw tooLarge(`nests objects more than ${DEEPEST} deep, at "${reporter.path.join('.')}"`);
    this.#fields += entries.length;
    if (this.#fields > MOST_FIELDS) throw tooLarge(`has more than ${MOST_FIELDS} fields`);
    const names = Array.isArray(required) ? required : [];
    for (const [key, schema] of entries) {
      if (schema === false) continue;
      const inner = this.shape(schema, reporter.at(key), refs, depth);
      // Draft 3 marks the property itself, as many people still do.
      if (inner)
        shape.properties.set(key, { ...inner, required: names.includes(key) || inner.keywords.required === true });
    }
    for (const name of names.map(String).filter((key) => !own(properties as DataRecord, key)))
      reporter.unknown(
        `"required" names "${name}", which is not among the "properties".`,
        name,
        shape.properties.keys(),
      );
    return shape;
  }

  #flatten(schema: Json, reporter: Reporter, above: string[], chain: number): Flat | undefined {
    if (++this.#steps > MOST_STEPS || chain > LONGEST_CHAIN) throw tooLarge('has too many references and alternatives');
    if (schema === true) return { keywords: {}, refs: [] };
    if (!isRecord(schema))
      return reporter.report(
        `A schema is an object such as { "type": "string" }, and this is ${JSON.stringify(schema)}.`,
      );
    const { $ref, allOf, anyOf, oneOf, ...rest } = schema;
    const flatten = (part: Json, refs = above) => this.#flatten(part, reporter, refs, chain + 1);
    const odd = Object.keys(rest)
      .concat($ref === undefined ? [] : '$ref')
      .find((key) => !isOfKind(key, schema[key]));
    if (odd) return reporter.report(`"${odd}" cannot be ${JSON.stringify(schema[odd]).slice(0, 60)}.`);
    const bases = [allOf ?? []].flat();
    // A type may hold another that extends the same base.
    const isExtended = bases.length > 1 || 'properties' in rest;
    const parts = bases.map((part) => flatten(part)).map((flat) => flat && (isExtended ? { ...flat, refs: [] } : flat));
    if ($ref !== undefined) {
      const ref = String($ref);
      const target = this.#target(ref, reporter, above);
      const flat = target === undefined ? undefined : flatten(target, [...above, ref]);
      parts.push(flat && { ...flat, refs: [...flat.refs, ref] });
    }
    const choices = [anyOf ?? oneOf ?? []].flat().map((choice) => flatten(choice));
    if (!parts.every(isThere) || !choices.every(isThere)) return undefined;
    const chosen = choices.length > 0 ? oneFor(choices, reporter) : { keywords: {}, refs: [] };
    return chosen && [...parts, chosen, { keywords: rest, refs: [] }].reduce(joined);
  }

  #target(ref: string, reporter: Reporter, above: string[]): Json | undefined {
    if (ref === '#' || above.includes(ref))
      return reporter.report(`It contains itself, by "${ref}". Write out as many levels as you want to read.`);
    if (!ref.startsWith('#/'))
      return reporter.report(`"${ref}" is outside the schema, and is not fetched. Copy it into "$defs".`);
    const keys = ref.slice(2).split('/').map(unescaped);
    const found = keys.reduce<Json | undefined>(
      (parent, key) => (typeof parent === 'object' && parent ? own(parent as DataRecord, key) : undefined),
      this.root,
    );
    return found ?? reporter.report(`"${ref}" leads nowhere in the schema.`);
  }
}

function isOfKind(keyword: string, value: Json | undefined): boolean {
  if (value === undefined || (keyword === 'required' && typeof value === 'boolean')) return true;
  if (/^(?:type|required)$/.test(keyword))
    return [value].flat().every((each) => typeof each === 'string' || each === null);
  if (/^(?:format|pattern|\$ref)$/.test(keyword)) return typeof value === 'string';
  return !/^(?:min|max)Items$/.test(keyword) || typeof value === 'number';
}

function unescaped(key: string): string {
  const decoded = new URLSearchParams(`k=${key.replace(/[+&]/g, encodeURIComponent)}`).get('k') ?? key;
  return decoded.replaceAll('~1', '/').replaceAll('~0', '~');
}

const isThere = <T>(value: T | undefined): value is T => value !== undefined;
const typesIn = ({ type = [] }: DataRecord): string[] => [type].flat().map((each) => String(each).toLowerCase());
const isNull = (keywords: DataRecord) => `${typesIn(keywords)}` === NULL.type || keywords.const === null;

/** OpenAPI 3.0 says `nullable`, and Swagger `x-nullable`. */
function isNullable(keywords: DataRecord): boolean {
  const { nullable, 'x-nullable': swagger, enum: members } = keywords;
  if (nullable === true || swagger === true || typesIn(keywords).includes(NULL.type)) return true;
  return Array.isArray(members)
    ? members.includes(null)
    : !keywords.type && !keywords.properties && !('const' in keywords);
}

/** Both schemas at once. Where they differ, the later one holds. */
function joined(a: Flat, b: Flat): Flat {
  const [first, second] = [a.keywords, b.keywords];
  const keywords = { ...first, ...second };
  if (isRecord(first.properties) && isRecord(second.properties)) {
    const both = (key: string, schema: Json) => {
      const earlier = own(first.properties as DataRecord, key);
      return [key, earlier === undefined ? schema : { allOf: [earlier, schema] }];
    };
    const later = Object.entries(second.properties).map(([key, schema]) => both(key, schema));
    keywords.properties = { ...first.properties, ...Object.fromEntries(later) };
  }
  if (Array.isArray(first.required) && Array.isArray(second.required))
    keywords.required = [...first.required, ...second.required];
  return { keywords, refs: [...a.refs, ...b.refs] };
}

/** The alternative to read. A value that fits any one of them fits the schema. */
function oneFor(choices: Flat[], reporter: Reporter): Flat | undefined {
  const real = choices.filter(({ keywords }) => !isNull(keywords));
  const nullable = real.length < choices.length || real.some(({ keywords }) => keywords.nullable === true);
  const marked = (flat: Flat) => (nullable ? { ...flat, keywords: { ...flat.keywords, nullable } } : flat);
  const membersOf = ({ keywords }: Flat) => ('const' in keywords ? [keywords.const ?? null] : keywords.enum);
  if (real.length <= 1) return marked(real[0] ?? { keywords: NULL, refs: [] });
  if (real.every((flat) => Array.isArray(membersOf(flat))))
    return marked({ keywords: { enum: real.flatMap((flat) => membersOf(flat) ?? []) }, refs: [] });
  const open = real.filter((flat) => !membersOf(flat));
  const of = (...kinds: string[]) =>
    open.find(({ keywords }) => typesIn(keywords).some((type) => kinds.includes(type)));
  const objects = open.filter(({ keywords }) => keywords.properties);
  // A list holds one value as well as many, and a number says more than its text, as in Pydantic's Decimal.
  const best = of('array') ?? of('number') ?? of('integer') ?? of('string') ?? of('boolean');
  if (best ?? objects.length === 1) return marked((best ?? objects[0]) as Flat);
  return reporter.report('A choice between several shapes cannot be mapped. Use one object, with optional fields.');
}

function kindOf(keywords: DataRecord, members: Json[] | undefined, reporter: Reporter): Shape['kind'] | undefined {
  const types = typesIn(keywords).filter((type) => type !== NULL.type);
  const strange = types.find((type) => !KINDS.includes(type));
  if (strange) return reporter.unknown(`The type "${strange}" cannot be mapped.`, strange, KINDS);
  if (isNull(keywords) || members?.length === 0)
    return reporter.report('It can hold no value, so there is nothing to read.');
  if (members?.some((member) => typeof member === 'object'))
    return reporter.report('An enum of objects or lists cannot be mapped.');
  if (members)
    return members.every((each) => typeof each === typeof members[0]) ? (typeof members[0] as 'string') : 'string';
  const kind = ['array', 'number', 'integer', 'string', 'boolean', 'object'].find((each) => types.includes(each));
  return (kind as Shape['kind']) ?? (keywords.properties ? 'object' : keywords.items ? 'array' : 'string');
}

export const tooLarge = (why: string): UsageError =>
  new UsageError(`The schema ${why}. Keep only the fields that you want to read.`, 'BAD_DEFINITION');
