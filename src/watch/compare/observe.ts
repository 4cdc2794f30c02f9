import { identityTerm } from '../../definition/fields.js';
import type { Field, RecordField, ValueField } from '../../definition/model.js';
import { type DataRecord, type Evidence, isRecord, type Json } from '../../definition/record.js';
import type { Answer, Merged } from '../../gateway/answer.js';
import { alone, ownRecordsOf } from '../../gateway/by-site.js';
import { isMissing } from '../../gateway/equality.js';
import type { Identified } from '../../gateway/identity.js';
import type { Selection } from './selection.js';
import type { ListNode, RecordNode, Snapshot, ValueNode } from './snapshot.js';
import { failureOf, isSound } from './soundness.js';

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
  shapes: Map<ListNode, Identified>;
  /** Why the read failed as a whole. */
  failure?: string;
}

/** A part of the response. */
interface Spot {
  shown: Json;
  path: Path;
  selection: Selection;
}

/** The typed record behind a part of the response. */
interface Backing {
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
export function observe(execution: Execution, selection: Selection): Observation {
  const observer = new Observer(execution);
  const snapshot = observer.outside({ shown: (execution.data ?? null) as Json, path: [], selection });
  return { snapshot, shapes: observer.shapes, failure: observer.failures[0] };
}

class Observer {
  readonly shapes = new Map<ListNode, Identified>();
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
    const down = answer.sources.filter((source) => !isSound(source)).map(({ site }) => site);
    const heard = answer.sources.filter(isSound).map(({ site }) => site);
    const doubt = failureOf(answer) ?? this.#errorAt(spot);
    if (doubt) return plain(spot.shown, doubt);

    const backings = answer.records.map((record) => backingOf(record, down));
    const list = (items: Spot): ListNode => {
      const open = answer.hasNextPage || backings.length > itemsOf(items).length;
      return Object.assign(this.#list(answer.type, backings, items), { open });
    };
    let node: Snapshot;
    if (!answer.list) node = backings[0] ? this.#record(answer.type.fields, backings[0], spot) : plain(null);
    else if (Array.isArray(spot.shown)) node = list(spot);
    else node = recordOf(spot, (inner, name) => (name === 'items' ? list(inner) : plain(inner.shown)));
    return Object.assign(node, { sources: { down, heard } });
  }

  #list(shape: Identified, backings: Backing[], spot: Spot): ListNode {
    const items = itemsOf(spot).flatMap((item, index) => {
      const backing = backings[index];
      return backing ? { ...this.#record(shape.fields, backing, item), ...identityOf(shape, backing) } : [];
    });
    const node: ListNode = { kind: 'list', sites: [...new Set(items.flatMap(({ sites }) => sites))], items };
    this.shapes.set(node, shape);
    return node;
  }

  #record(fields: Field[], backing: Backing, spot: Spot): RecordNode {
    const node = recordOf(spot, (inner, name) => {
      const field = fields.find((candidate) => candidate.name === name);
      if (name === '_bySite') return this.#bySite(fields, backing, inner);
      if (!field) return plain(inner.shown);
      if (field.kind === 'ask') return this.#ask(inner);
      if (isMissing(inner.shown)) return this.#missing(field, backing, inner);
      return field.kind === 'record' ? this.#nested(field, backing, inner) : valueNodeOf(field, backing, inner.shown);
    });
    const evidence = backing.evidence.get(backing.prefix.slice(0, -1)) ?? [];
    return { ...node, ...supportOf([...new Set(evidence.flatMap(({ agreedBy }) => agreedBy))], backing) };
  }

  /** A list of the sites, so that their order is no change, and one that is down has not left. */
  #bySite(fields: Field[], { merged, data, prefix, down }: Backing, spot: Spot): ListNode {
    const records = ownRecordsOf(merged, data, prefix);
    const items = itemsOf(spot).flatMap((item, index) => {
      const own = records[index];
      if (!own) return [];
      const backing = { ...backingOf(alone(own), down), data: own.data, prefix: own.prefix };
      const node = recordOf(item, (inner, name) =>
        name === 'record'
          ? this.#record(fields, backing, inner)
          : { ...plain(inner.shown), incidental: name === 'url' },
      );
      return { ...node, ...supportOf([own.site], backing), identity: {} };
    });
    const node: ListNode = { kind: 'list', sites: records.map(({ site }) => site), items };
    this.shapes.set(node, BY_SITE);
    return node;
  }

  #ask(spot: Spot): Snapshot {
    const answer = this.#answers.get(spot.path.join('.'));
    return answer ? this.#answer(answer, spot) : plain(spot.shown, 'its query could not be asked');
  }

  #nested(field: RecordField, backing: Backing, spot: Spot): Snapshot {
    const value = backing.data[field.name];
    const inner = (data: Json | undefined, place: string): Backing => ({
      ...backing,
      data: isRecord(data) ? data : {},
      prefix: `${backing.prefix}${place}.`,
    });
    if (!Array.isArray(value)) return this.#record(field.fields, inner(value, field.name), spot);
    const backings = value.map((item, index) => inner(item, `${field.name}.${index}`));
    return this.#list(field, backings, spot);
  }

  #missing(field: ValueField | RecordField, backing: Backing, spot: Spot): Snapshot {
    // A computed field is null when what it is computed from could not be read.
    const concerned = field.compute ? backing.prefix.slice(0, -1) : backing.prefix + field.name;
    const hidden = isMissing(backing.data[field.name]) ? undefined : 'it cannot be given as selected';
    const doubt = doubtAt(concerned, backing) ?? this.#errorAt(spot) ?? hidden;
    if (doubt || field.kind === 'value' || spot.shown === null) return plain(spot.shown, doubt);
    return this.#list(field, [], spot);
  }

  /** The error that left a null here. */
  #errorAt({ shown, path }: Spot): string | undefined {
    if (shown !== null) return undefined;
    return this.execution.errors?.find((error) => path.every((step, depth) => error.path?.[depth] === step))?.message;
  }
}

const plain = (shown: Json, doubt?: string): ValueNode => ({ kind: 'value', sites: [], shown, doubt });

function recordOf({ shown, path, selection }: Spot, nodeOf: (spot: Spot, name: string) => Snapshot): RecordNode {
  const fields: RecordNode['fields'] = {};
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

function valueNodeOf({ name, is, within, unit, merge }: ValueField, backing: Backing, shown: Json): ValueNode {
  const [evidence] = backing.evidence.get(backing.prefix + name) ?? [];
  return {
    kind: 'value',
    shown,
    typed: { value: backing.data[name] ?? null, is, within, unit },
    confidence: evidence?.confidence ?? undefined,
    ...(merge && { ruled: true }),
    dissent: evidence && [...evidence.dissent, ...(evidence.partly ?? [])],
    ...supportOf(evidence?.agreedBy ?? [], backing),
  };
}

function supportOf(sites: string[], { down }: Backing): Pick<Snapshot, 'sites' | 'doubt'> {
  const unsupported = sites.length > 0 && sites.every((site) => down.includes(site));
  return { sites, doubt: unsupported ? `${sites.join(', ')} did not answer in full` : undefined };
}

function identityOf({ identity: sets }: Identified, backing: Backing): Pick<RecordNode, 'identity' | 'blurred'> {
  if (sets.length === 0) return {};
  const fieldOf = (term: string) => identityTerm(term).path.replace(/\..*/, '');
  const isDoubted = (term: string) => !term.endsWith('?') && doubtAt(backing.prefix + fieldOf(term), backing);
  return {
    identity: Object.fromEntries(sets.flat().map((term) => [fieldOf(term), backing.data[fieldOf(term)] ?? null])),
    blurred: sets.every((set) => set.some(isDoubted)),
  };
}

/** Something stands on the page at this path or below it, but could not be read, or chosen. */
function doubtAt(path: string, { evidence }: Backing): string | undefined {
  return evidence.get(path)?.find(({ reason }) => reason !== null && reason !== 'ABSENT')?.reason ?? undefined;
}

function backingOf(merged: Merged, down: string[]): Backing {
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
