import { identityTerm } from '../../definition/fields.js';
import type { Field, RecordField, ValueField } from '../../definition/model.js';
import { type DataRecord, type Evidence, isRecord, type Json } from '../../definition/record.js';
import type { Answer, Merged } from '../../gateway/answer.js';
import { alone, ownRecordsOf } from '../../gateway/by-site.js';
import { isMissing } from '../../gateway/equality.js';
import type { Identified } from '../../gateway/identity.js';
import { isFullAnswer, whyUninformative } from './doubt.js';
import type { QuerySelection } from './selection.js';
import type { ListSnapshot, RecordSnapshot, Snapshot, ValueSnapshot } from './snapshot.js';

type Path = readonly (string | number)[];

/** A GraphQL response, with the gateway's answers that it was made from. */
export interface Execution {
  data?: unknown;
  errors?: readonly { message: string; path?: Path; extensions?: { code?: unknown } }[];
  answers: readonly { path: Path; answer: Answer }[];
}

export interface Observation {
  snapshot: Snapshot;
  /** What identifies the items of each list. */
  shapes: Map<ListSnapshot, Identified>;
  /** Why the read failed as a whole. */
  failure?: string;
}

/** A part of the response. */
interface Spot {
  shown: Json;
  path: Path;
  selection: QuerySelection;
}

/** The typed record behind a part of the response. */
interface TypedRecord {
  data: DataRecord;
  /** Where it stands in the evidence: empty, or ending in a dot. */
  prefix: string;
  /** Each path's own evidence, and that of all below it. */
  evidence: Map<string, Evidence[]>;
  down: string[];
  merged: Merged;
}

const INCIDENTAL = new Set(['_meta', 'pageInfo']);

const BY_SITE: Identified = { fields: [], identity: [['_site']] };

/** Joins a response with the typed values and the evidence behind it. */
export function observe(execution: Execution, selection: QuerySelection): Observation {
  const observer = new Observer(execution);
  const snapshot = observer.outside({ shown: (execution.data ?? null) as Json, path: [], selection });
  return { snapshot, shapes: observer.shapes, failure: observer.failures[0] };
}

class Observer {
  readonly shapes = new Map<ListSnapshot, Identified>();
  readonly failures: string[] = [];
  readonly #answers: Map<string, Answer>;

  constructor(private readonly execution: Execution) {
    this.#answers = new Map(execution.answers.map(({ path, answer }) => [path.join('.'), answer]));
  }

  /** What no answer stands behind, such as the root or a peer's field. An answer that fails here fails the read. */
  outside(spot: Spot): Snapshot {
    const { shown } = spot;
    const answer = this.#answers.get(spot.path.join('.'));
    let node: Snapshot;
    if (answer) node = this.#answer(answer, spot);
    else if (isRecord(shown)) node = recordOf(spot, (inner) => this.outside(inner));
    else if (Array.isArray(shown) && spot.selection.size > 0) {
      const items = itemsOf(spot).map((item) => recordOf(item, (inner) => this.outside(inner)));
      node = { kind: 'list', sites: [], items };
    } else node = plain(shown, this.#errorAt(spot));
    if (node.doubt) this.failures.push(node.doubt);
    return node;
  }

  #answer(answer: Answer, spot: Spot): Snapshot {
    const down = answer.sources.filter((source) => !isFullAnswer(source)).map(({ site }) => site);
    const heard = answer.sources.filter(isFullAnswer).map(({ site }) => site);
    const doubt = whyUninformative(answer) ?? this.#errorAt(spot);
    if (doubt) return plain(spot.shown, doubt);

    const typedRecords = answer.records.map((record) => typedRecordOf(record, down));
    const list = (items: Spot): ListSnapshot => {
      const open = answer.hasNextPage || typedRecords.length > itemsOf(items).length;
      return Object.assign(this.#list(answer.type, typedRecords, items), { open });
    };
    let node: Snapshot;
    if (!answer.list) node = typedRecords[0] ? this.#record(answer.type.fields, typedRecords[0], spot) : plain(null);
    else if (Array.isArray(spot.shown)) node = list(spot);
    else node = recordOf(spot, (inner, name) => (name === 'items' ? list(inner) : plain(inner.shown)));
    return Object.assign(node, { sources: { down, heard } });
  }

  #list(shape: Identified, typedRecords: TypedRecord[], spot: Spot): ListSnapshot {
    const items = itemsOf(spot).flatMap((item, index) => {
      const typedRecord = typedRecords[index];
      return typedRecord ? { ...this.#record(shape.fields, typedRecord, item), ...identityOf(shape, typedRecord) } : [];
    });
    const node: ListSnapshot = { kind: 'list', sites: [...new Set(items.flatMap(({ sites }) => sites))], items };
    this.shapes.set(node, shape);
    return node;
  }

  #record(fields: Field[], typedRecord: TypedRecord, spot: Spot): RecordSnapshot {
    const node = recordOf(spot, (inner, name) => {
      const field = fields.find((candidate) => candidate.name === name);
      if (name === '_bySite') return this.#bySite(fields, typedRecord, inner);
      if (!field) return plain(inner.shown);
      if (field.kind === 'ask') return this.#ask(inner);
      if (isMissing(inner.shown)) return this.#missing(field, typedRecord, inner);
      return field.kind === 'record'
        ? this.#nested(field, typedRecord, inner)
        : valueNodeOf(field, typedRecord, inner.shown);
    });
    const evidence = typedRecord.evidence.get(typedRecord.prefix.slice(0, -1)) ?? [];
    return { ...node, ...supportOf([...new Set(evidence.flatMap(({ agreedBy }) => agreedBy))], typedRecord) };
  }

  /** A list of the sites, so that their order is no change, and one that is down has not left. */
  #bySite(fields: Field[], { merged, data, prefix, down }: TypedRecord, spot: Spot): ListSnapshot {
    const records = ownRecordsOf(merged, data, prefix);
    const items = itemsOf(spot).flatMap((item, index) => {
      const own = records[index];
      if (!own) return [];
      const typedRecord = { ...typedRecordOf(alone(own), down), data: own.data, prefix: own.prefix };
      const node = recordOf(item, (inner, name) =>
        name === 'record'
          ? this.#record(fields, typedRecord, inner)
          : { ...plain(inner.shown), incidental: name === 'url' },
      );
      return { ...node, ...supportOf([own.site], typedRecord), identity: {} };
    });
    const node: ListSnapshot = { kind: 'list', sites: records.map(({ site }) => site), items };
    this.shapes.set(node, BY_SITE);
    return node;
  }

  #ask(spot: Spot): Snapshot {
    const answer = this.#answers.get(spot.path.join('.'));
    return answer ? this.#answer(answer, spot) : plain(spot.shown, 'its query could not be asked');
  }

  #nested(field: RecordField, typedRecord: TypedRecord, spot: Spot): Snapshot {
    const value = typedRecord.data[field.name];
    const inner = (data: Json | undefined, place: string): TypedRecord => ({
      ...typedRecord,
      data: isRecord(data) ? data : {},
      prefix: `${typedRecord.prefix}${place}.`,
    });
    if (!Array.isArray(value)) return this.#record(field.fields, inner(value, field.name), spot);
    const typedRecords = value.map((item, index) => inner(item, `${field.name}.${index}`));
    return this.#list(field, typedRecords, spot);
  }

  #missing(field: ValueField | RecordField, typedRecord: TypedRecord, spot: Spot): Snapshot {
    // A computed field is null when what it is computed from could not be read.
    const concerned = field.compute ? typedRecord.prefix.slice(0, -1) : typedRecord.prefix + field.name;
    const hidden = isMissing(typedRecord.data[field.name]) ? undefined : 'it cannot be given as selected';
    const doubt = doubtAt(concerned, typedRecord) ?? this.#errorAt(spot) ?? hidden;
    if (doubt || field.kind === 'value' || spot.shown === null) return plain(spot.shown, doubt);
    return this.#list(field, [], spot);
  }

  /** The error that left a null here. */
  #errorAt({ shown, path }: Spot): string | undefined {
    if (shown !== null) return undefined;
    return this.execution.errors?.find((error) => path.every((step, depth) => error.path?.[depth] === step))?.message;
  }
}

const plain = (shown: Json, doubt?: string): ValueSnapshot => ({ kind: 'value', sites: [], shown, doubt });

function recordOf({ shown, path, selection }: Spot, nodeOf: (spot: Spot, name: string) => Snapshot): RecordSnapshot {
  const fields: RecordSnapshot['fields'] = {};
  for (const [key, { name, selection: inner }] of selection) {
    const value = isRecord(shown) ? shown[key] : undefined;
    if (value === undefined) continue;
    fields[key] = INCIDENTAL.has(name)
      ? { ...plain(value), incidental: true }
      : nodeOf({ shown: value, path: [...path, key], selection: inner }, name);
  }
  return { kind: 'record', sites: [], fields };
}

const itemsOf = ({ shown, path, selection }: Spot): Spot[] =>
  (Array.isArray(shown) ? shown : []).map((item, index) => ({ shown: item, path: [...path, index], selection }));

function valueNodeOf(
  { name, is, within, unit, merge }: ValueField,
  typedRecord: TypedRecord,
  shown: Json,
): ValueSnapshot {
  const [evidence] = typedRecord.evidence.get(typedRecord.prefix + name) ?? [];
  return {
    kind: 'value',
    shown,
    typed: { value: typedRecord.data[name] ?? null, is, within, unit },
    confidence: evidence?.confidence ?? undefined,
    ...(merge && { ruled: true }),
    dissent: evidence && [...evidence.dissent, ...(evidence.partly ?? [])],
    ...supportOf(evidence?.agreedBy ?? [], typedRecord),
  };
}

function supportOf(sites: string[], { down }: TypedRecord): Pick<Snapshot, 'sites' | 'doubt'> {
  const unsupported = sites.length > 0 && sites.every((site) => down.includes(site));
  return { sites, doubt: unsupported ? `${sites.join(', ')} did not answer in full` : undefined };
}

function identityOf(
  { identity: sets }: Identified,
  typedRecord: TypedRecord,
): Pick<RecordSnapshot, 'identity' | 'blurred'> {
  if (sets.length === 0) return {};
  const fieldOf = (term: string) => identityTerm(term).path.replace(/\..*/, '');
  const isDoubted = (term: string) => !term.endsWith('?') && doubtAt(typedRecord.prefix + fieldOf(term), typedRecord);
  return {
    identity: Object.fromEntries(sets.flat().map((term) => [fieldOf(term), typedRecord.data[fieldOf(term)] ?? null])),
    blurred: sets.every((set) => set.some(isDoubted)),
  };
}

/** Something stands on the page at this path or below it, but could not be read, or chosen. */
function doubtAt(path: string, { evidence }: TypedRecord): string | undefined {
  return evidence.get(path)?.find(({ reason }) => reason !== null && reason !== 'ABSENT')?.reason ?? undefined;
}

function typedRecordOf(merged: Merged, down: string[]): TypedRecord {
  const evidence = new Map<string, Evidence[]>();
  for (const entry of merged.evidence) {
    const steps = entry.path.split('.');
    for (let depth = 0; depth <= steps.length; depth++) {
      const path = steps.slice(0, depth).join('.');
      if (!evidence.get(path)?.push(entry)) evidence.set(path, [entry]);
    }
  }
  return { data: merged.data, prefix: '', evidence, down, merged };
}
