// The fields of a draft's type.
import { dataOf } from '../authoring/rewrite-yaml.js';
import type { Field, ValueField } from '../definition/model.js';
import { type DataRecord, isRecord, type Json } from '../definition/record.js';
import { guessValueType } from '../learn/guess-type.js';
import { UsageError } from '../support/errors.js';
import type { ValueTypes } from '../values/value-type.js';
import type { Draft, FieldEdit } from './protocol.js';

/** The type in the YAML's shape, with the fields that were added, changed and removed. */
export function typeDataOf(draft: Draft, examplesOf: (field: string) => string[], values: ValueTypes): DataRecord {
  const saved = draft.savedType ? dataOf(draft.savedType.text) : {};
  const fields = withFieldNames(isRecord(saved.fields) ? saved.fields : {}, draft);
  for (const edit of draft.fields) {
    if (!edit.was && Object.hasOwn(fields, edit.name))
      throw new UsageError(`${draft.type} has a field "${edit.name}" already. Undo adding it.`);
    const is = edit.is ?? (edit.was ? undefined : guessValueType(examplesOf(edit.name), values));
    fields[edit.name] = edited(Object.hasOwn(fields, edit.name) ? fields[edit.name] : undefined, { ...edit, is });
  }
  return { ...saved, type: draft.type, fields };
}

function edited(field: Json | undefined, { is, list }: FieldEdit): Json {
  const keys: DataRecord = isRecord(field) ? { ...field } : field ? { is: field } : {};
  if (is && is !== (keys.is ?? (field ? 'Text' : ''))) keys.is = is;
  if (list) keys.list = true;
  else if (keys.list) delete keys.list;
  return !isRecord(field) && !list ? (keys.is ?? 'Text') : keys;
}

/** A saved map by dotted field, without the fields that were removed, and with the new names of those that were renamed. */
export function withFieldNames(saved: DataRecord, { fields, removed }: Draft): DataRecord {
  return Object.fromEntries(
    Object.entries(saved).flatMap(([path, value]) => {
      const [name = '', ...rest] = path.split('.');
      const now = fields.find(({ was }) => was === name)?.name ?? name;
      return removed.includes(name) ? [] : [[[now, ...rest].join('.'), value]];
    }),
  );
}

export interface Leaf {
  /** Dotted. */
  path: string;
  field: ValueField;
  /** It is a list, or is in one. */
  many: boolean;
}

/** The fields whose values are printed on the page. */
export function leavesOf(fields: Field[], inList = false, prefix = ''): Leaf[] {
  return fields.flatMap((field) => {
    if (field.kind === 'ask' || field.compute || field.follow) return [];
    const [path, many] = [prefix + field.name, inList || field.list];
    return field.kind === 'record' ? leavesOf(field.fields, many, `${path}.`) : { path, field, many };
  });
}
