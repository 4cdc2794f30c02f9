// Every other way to write a type becomes a definition in the YAML's shape here.
import { type DataRecord, isRecord, own } from '../../definition/record.js';
import type { Reporter } from '../../definition/reporter.js';
import type { WrittenType } from '../../definition/shapes/type.js';
import type { Catalog } from '../catalog.js';
import { definitionOf, keywordTextOf } from './definition.js';
import { Meanings } from './meaning.js';
import { definitionOfSchemaOrg, isSchemaOrgName } from './schema-org.js';
import { isSdl, schemaOfSdl } from './sdl.js';
import { type Shape, schemaShapeOf } from './shape.js';
import type { Conversion } from './value-keys.js';

export interface Converted {
  definition: WrittenType;
  /** What each record must fit. A schema.org type has none. */
  shape?: Shape;
  /** The schema is of an array of records. */
  list: boolean;
}

export interface ConvertOptions extends Pick<Conversion, 'forApi' | 'lenient'> {
  /** Which of a document's types is meant. */
  pick?: string;
  /** The type's name, if the schema has no title. */
  name?: string;
  /** Gives every type of a document that has several. */
  all?: boolean;
  onNote?(note: string): void;
}

const KEYWORDS = [
  'properties',
  '$schema',
  '$ref',
  'items',
  'allOf',
  'anyOf',
  'oneOf',
  '$defs',
  'definitions',
  'components',
];
const OF_A_ROOT = ['properties', '$ref', 'items', 'allOf', 'anyOf', 'oneOf'];
/** Where JSON Schema, its older drafts and OpenAPI keep their definitions. */
const SECTIONS = [['$defs'], ['definitions'], ['components', 'schemas']];

/** Whether it is a JSON Schema, SDL or a schema.org name, and neither a type's name nor a definition of ours. */
export function isSchema(given: unknown): given is string | DataRecord {
  if (typeof given === 'string') return isSchemaOrgName(given) || isSdl(given);
  if (!isRecord(given) || 'fields' in given) return false;
  return KEYWORDS.some((key) => key in given) || given.type === 'object' || given.type === 'array';
}

const knownMeanings = new WeakMap<Catalog, Meanings>();

export function meaningsOf(catalog: Catalog): Meanings {
  const meanings = knownMeanings.get(catalog) ?? new Meanings(catalog.glossary);
  knownMeanings.set(catalog, meanings);
  return meanings;
}

/** The types of a schema. Whatever cannot be mapped is reported at the path of its field. */
export function convertSchema(
  given: string | DataRecord,
  catalog: Catalog,
  reporter: Reporter,
  options: ConvertOptions,
): Converted[] {
  const meanings = meaningsOf(catalog);
  if (typeof given === 'string' && isSchemaOrgName(given))
    return [{ definition: definitionOfSchemaOrg(given, meanings), list: false }];
  const { schema, leftOut } =
    typeof given === 'string' ? schemaOfSdl(given, options.pick, reporter) : { schema: given, leftOut: [] };
  for (const field of leftOut) options.onNote?.(`${field} is left out, since it leads back to a type that holds it.`);
  if (reporter.mistakes.length > 0) return [];
  const roots = rootsOf(schema, reporter, options, (name) => catalog.values.has(name));
  const separate = roots.length > 1 ? roots.map(([name]) => name) : [];
  return roots.flatMap(([name, root]) => {
    const at = roots.length > 1 ? reporter.at(name) : reporter;
    const whole = schemaShapeOf(root, at);
    const shape = whole?.items ?? whole;
    if (!whole || !shape) return [];
    if (shape.kind !== 'object')
      return (
        at.report('A type is an object with "properties", or an array of such objects. Put this value in one.') ?? []
      );
    const title =
      name || (keywordTextOf(shape, 'title') ?? shape.defined ?? keywordTextOf(whole, 'title') ?? options.name ?? '');
    const conversion = { ...options, meanings, values: catalog.values, separate };
    return { definition: definitionOf(shape, title, at, conversion), shape, list: whole !== shape };
  });
}

/** The schemas to convert, each with its name if it is one of the document's definitions. */
function rootsOf(
  schema: DataRecord,
  reporter: Reporter,
  { pick, all }: ConvertOptions,
  isValueType: (name: string) => boolean,
): [string, DataRecord][] {
  const sections = SECTIONS.flatMap((keys) => {
    const section = keys.reduce<unknown>((parent, key) => (isRecord(parent) ? own(parent, key) : undefined), schema);
    return Object.entries(isRecord(section) ? section : {}).map(([name, inner]) => {
      const key = encodeURI(name.replaceAll('~', '~0').replaceAll('/', '~1'));
      return { name, inner, $ref: `#/${keys.join('/')}/${key}` };
    });
  });
  const records = sections.filter(({ inner }) => isRecord(inner) && (inner.properties ?? inner.allOf));
  const { $defs = {}, definitions = {}, components = {} } = schema;
  const rootOf = ({ name, $ref }: (typeof sections)[number]): [string, DataRecord] => [
    name,
    { $defs, definitions, components, $ref },
  ];
  const names = records.map(({ name }) => name);
  if (pick !== undefined) {
    const picked = sections.find(({ name }) => name === pick);
    return picked ? [rootOf(picked)] : (reporter.unknown(`The schema defines no type "${pick}".`, pick, names) ?? []);
  }
  if (records.length === 0 || OF_A_ROOT.some((key) => key in schema)) return [['', schema]];
  const used = new Set(JSON.stringify(records.map(({ inner }) => inner)).match(/(?<="\$ref":")[^"]+/g));
  const outermost = records.filter(({ $ref }) => !used.has($ref));
  // One that has a value type's name, as Address has, is written out inside those that hold it.
  if (all) return records.filter((each) => !isValueType(each.name) || outermost.includes(each)).map(rootOf);
  if (outermost.length === 1) return outermost.map(rootOf);
  const shown = names.slice(0, 20).join(', ');
  return (
    reporter.report(`It has several types: ${shown}. Name one, as in "FILE#${names[0]}", or give that one alone.`) ?? []
  );
}
