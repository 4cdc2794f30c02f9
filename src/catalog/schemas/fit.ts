// Makes a record fit the schema that its type came from: its keys, formats, limits and defaults.
import type { SemanticType } from '../../definition/model.js';
import { type DataRecord, type Evidence, isRecord, type Json, own } from '../../definition/record.js';
import { quotedChoices } from '../../definition/reporter.js';
import { fieldNameOf, isNeeded } from './definition.js';
import { isConstant, type Shape } from './shape.js';

/** One record, or why there is none. */
export interface Result {
  data: DataRecord | null;
  evidence: Evidence[];
  reason?: string;
}

/** With `lenient`, a required value that is missing is null, and defaults are left to the schema's own library. */
export function fitted(shape: Shape, { data, evidence, reason }: Result, lenient: boolean): Result {
  if (!data) return { data, evidence, reason };
  const fitting = new Fitting(new Map(evidence.map((entry) => [entry.path, entry])), lenient);
  const record = fitting.record(shape, data, '', '');
  if (record) return { data: record, evidence: fitting.evidence };
  const lacking = `The page does not fit the schema: it has no value that the required "${fitting.lacking}" allows.`;
  return { data: null, evidence: fitting.evidence, reason: lacking };
}

/** Any page has a heading and an address. With nothing else that the schema requires, they are not its record. */
export function unlessBare({ fields }: SemanticType, { properties }: Shape, result: Result): Result {
  const telling = fields.filter(
    (field) => field.kind === 'record' || (field.kind === 'value' && !field.heading && !field.stated && !field.hidden),
  );
  const isTelling = (key: string) => telling.some(({ name }) => name === fieldNameOf(key));
  const needed = [...properties].flatMap(([key, shape]) => (isNeeded(shape) && isTelling(key) ? key : []));
  const { data, evidence } = result;
  if (!data || needed.length === 0 || telling.some(({ name }) => data[name] !== null)) return result;
  return {
    data: null,
    evidence,
    reason: `The page does not fit the schema: it has no value for ${quotedChoices(needed)}.`,
  };
}

export const asUnreadable = (entry: Evidence): Evidence =>
  entry.reason ? entry : { ...entry, confidence: null, reason: 'UNREADABLE' };

class Fitting {
  readonly evidence: Evidence[] = [];
  lacking = '';

  constructor(
    private readonly read: Map<string, Evidence>,
    private readonly lenient: boolean,
  ) {}

  /** `from` is the path in what was read, and `to` that in what is given. Undefined when it lacks what it needs. */
  record({ properties }: Shape, data: DataRecord, from: string, to: string): DataRecord | undefined {
    const entries: [string, Json][] = [];
    let isWhole = true;
    for (const [key, shape] of properties) {
      const name = fieldNameOf(key);
      const value = this.#value(shape, own(data, name) ?? null, from + name, to + key) ?? this.#missing(shape);
      if (value !== undefined) entries.push([key, value]);
      else if (shape.required) [isWhole, this.lacking] = [false, to + key];
    }
    return isWhole ? Object.fromEntries(entries) : undefined;
  }

  #value(shape: Shape, value: Json, from: string, to: string): Json | undefined {
    const { items, keywords } = shape;
    let given: Json | undefined;
    if (shape.kind === 'object') given = this.#nested(shape, value, from, to);
    else if (!items) given = plainValue(shape, value);
    else if (Array.isArray(value)) {
      const kept: Json[] = [];
      for (const [at, item] of value.entries()) {
        if (kept.length >= Number(keywords.maxItems)) break;
        const one =
          items.kind === 'object'
            ? this.#item(items, item, `${from}.${at}`, `${to}.${kept.length}`)
            : plainValue(items, item);
        if (one !== undefined) kept.push(one);
      }
      const all = keywords.uniqueItems ? [...new Map(kept.map((item) => [JSON.stringify(item), item])).values()] : kept;
      given = all.length >= Math.max(1, Number(keywords.minItems) || 0) ? all : undefined;
    }
    const entry = this.read.get(from);
    if (entry) this.evidence.push({ ...(given === undefined ? asUnreadable(entry) : entry), path: to });
    return given;
  }

  #nested(shape: Shape, value: Json, from: string, to: string): Json | undefined {
    const record = this.record(shape, isRecord(value) ? value : {}, `${from}.`, `${to}.`);
    return isRecord(value) ? record : undefined;
  }

  /** An item that is left out takes its evidence with it. */
  #item(shape: Shape, value: Json, from: string, to: string): Json | undefined {
    const { length } = this.evidence;
    const record = this.#nested(shape, value, from, to);
    if (record === undefined) this.evidence.length = length;
    return record;
  }

  #missing(shape: Shape): Json | undefined {
    const { keywords, nullable, required, kind } = shape;
    if ('default' in keywords && !this.lenient) return structuredClone(keywords.default);
    if ('default' in keywords && !required) return undefined;
    if (nullable) return null;
    if (!required) return undefined;
    if (isNeeded(shape)) return this.lenient ? null : undefined;
    if (kind === 'object') return new Fitting(new Map(), this.lenient).record(shape, {}, '', '');
    return kind === 'array' ? [] : null;
  }
}

/** A value in the form that the schema asks for; undefined when it does not allow it. */
function plainValue(shape: Shape, read: Json): Json | undefined {
  const { keywords, members } = shape;
  if (read === null) return isConstant(shape) ? members?.[0] : undefined;
  if (members)
    return (
      members.find((member) => `${member}` === `${read}`) ??
      members.find((member) => `${member}`.toUpperCase() === read)
    );
  const value = typeof read === 'string' ? inFormat(read, String(keywords.format)) : read;
  if (value === undefined) return undefined;
  const limit = (name: string) => (typeof keywords[name] === 'number' ? keywords[name] : Number.NaN);
  if (typeof value === 'string') {
    const { length } = [...value];
    return length < limit('minLength') || length > limit('maxLength') ? undefined : value;
  }
  if (typeof value !== 'number') return value;
  // Draft 4 and OpenAPI 3.0 make a limit exclusive with a flag.
  const above = limit(keywords.exclusiveMinimum === true ? 'minimum' : 'exclusiveMinimum');
  const below = limit(keywords.exclusiveMaximum === true ? 'maximum' : 'exclusiveMaximum');
  const steps = value / limit('multipleOf');
  const isOutside = value < limit('minimum') || value > limit('maximum') || value <= above || value >= below;
  return isOutside || Math.abs(steps - Math.round(steps)) > 1e-6 ? undefined : value;
}

function inFormat(text: string, format: string): string | undefined {
  if (format === 'date') return text.length === 'YYYY-MM-DD'.length ? text : undefined;
  if (format === 'duration') return Number(text) % 1 ? `PT${Math.round(Number(text) * 60)}S` : `PT${text}M`;
  if (format === 'time') return `${text}:00Z`;
  if (format !== 'date-time') return text;
  // RFC 3339 needs a time and an offset. Where the page gives none, they are midnight and UTC.
  const [, date, time = '00:00', rest = ':00Z'] = /^(\d{4}-\d\d-\d\d)(?:T(\d\d:\d\d)(.+)?)?$/.exec(text) ?? [];
  return date && `${date}T${time}${rest}`;
}
