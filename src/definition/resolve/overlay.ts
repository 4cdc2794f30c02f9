import type { Field } from '../model.js';
import type { Reporter } from '../reporter.js';
import { shapingKeys, type WrittenField, type WrittenFields } from '../shapes/type.js';
import { checkSiblings, withKeys } from './field-keys.js';
import type { FieldContext } from './fields.js';
import { namesOf } from './references.js';

/** The type's fields with a template's `fields` laid over them, key by key. A dotted name reaches into a record. */
export function overlay(fields: Field[], written: WrittenFields, reporter: Reporter, context: FieldContext): Field[] {
  return Object.entries(written).reduce(
    (laid, [path, keys]) => layAt(laid, path.split('.'), keys, reporter.at(path), context),
    fields,
  );
}

function layAt(
  fields: Field[],
  path: string[],
  keys: WrittenField | string,
  reporter: Reporter,
  context: FieldContext,
): Field[] {
  const [name = '', ...rest] = path;
  const { owner, definitions } = context;
  const field = fields.find((candidate) => candidate.name === name);
  const replaced = (laid: Field) => fields.map((other) => (other === field ? laid : other));
  if (!field) reporter.unknown(`${owner} has no field "${name}".`, name, namesOf(fields), 'key');
  else if (field.kind === 'ask')
    reporter.report(`"${name}" is the answer to another query, which no template can change.`, 'key');
  else if (typeof keys === 'string') {
    if (rest.length > 0 || keys !== isOf(field))
      reporter.report(`A template cannot change what a field is. Did you mean { label: ${keys} }?`);
  } else if (field.kind === 'value' && (rest.length > 0 || keys.fields)) {
    reporter.at('fields').report(`"${name}" is ${field.is}, which has no fields.`, 'key');
  } else if (field.kind === 'record' && rest.length > 0) {
    return replaced({
      ...field,
      fields: layAt(field.fields, rest, keys, reporter, { ...context, owner: field.typeName }),
    });
  } else {
    checkShapeKept(field, keys, reporter);
    const laid = withKeys(field, keys, reporter, definitions);
    if (laid.kind === 'record' && keys.fields) {
      laid.fields = overlay(laid.fields, keys.fields, reporter.at('fields'), { ...context, owner: laid.typeName });
    }
    const all = replaced(laid);
    checkSiblings(name, keys, { name: owner, fields: all }, reporter, definitions);
    return all;
  }
  return fields;
}

function checkShapeKept(field: Exclude<Field, { kind: 'ask' }>, keys: WrittenField, reporter: Reporter): void {
  const shape: Record<string, unknown> = { is: isOf(field), list: field.list, hidden: field.hidden };
  const changed = Object.entries(keys)
    .filter(([key, value]) => Object.hasOwn(shapingKeys, key) && value !== shape[key])
    .map(([key]) => key);
  if (field.required && keys.required === false) changed.push('required');
  if (field.kind === 'value' && !field.values && keys.values) changed.push('values');
  for (const key of changed) {
    reporter
      .at(key)
      .report(`A template cannot change "${key}" of "${field.name}": the type alone sets the shape.`, 'key');
  }
}

const isOf = (field: Exclude<Field, { kind: 'ask' }>): string => (field.kind === 'value' ? field.is : field.typeName);
