import type { AskField, Field, RecordField, ValueField } from '../model.js';
import type { WrittenField, WrittenFields } from '../shapes/type.js';
import type { Spot } from '../spot.js';
import { checkTexts } from './expressions.js';
import { checkSiblings, withKeys } from './field-keys.js';
import { capitalised, checkName, wordsOfName } from './names.js';
import { asOneText, checkPartOfSibling, resolveReadAs } from './read-as.js';
import { checkAsk, namesOf } from './references.js';
import { type Surroundings, YIELDING_VALUE_TYPES } from './surroundings.js';

/** What the fields of one record are resolved in. */
export interface FieldContext {
  /** The GraphQL name of the record that holds them. */
  owner: string;
  around: Surroundings;
}

const ASK_KEYS = ['ask', 'with', 'description'];

export function resolveFields(written: WrittenFields, spot: Spot, context: FieldContext): Field[] {
  const entries = Object.entries(written).map(([name, keys]): [string, WrittenField] => [
    name,
    typeof keys === 'string' ? { is: keys } : keys,
  ]);
  const fields = entries.map(([name, keys]) => resolveField(name, keys, spot.at(name), context));
  const shown = fields.filter((field) => field.kind !== 'ask' && !field.hidden);
  if (shown.length === 0 && spot.lost.size === 0) {
    spot.report(`${context.owner} needs at least one field that is neither hidden nor asked for.`, 'key');
  }
  for (const [name, keys] of entries) {
    checkSiblings(name, keys, { name: context.owner, fields }, spot.at(name), context.around);
    checkPartOfSibling(name, fields, spot.at(name, 'readAs'), context.around);
    checkTexts(keys.with, { names: [...namesOf(shown), 'args'], tables: context.around.tables }, spot.at(name, 'with'));
  }
  return fields;
}

function resolveField(name: string, written: WrittenField, spot: Spot, context: FieldContext): Field {
  if (!context.around.anyNames) checkName(name, 'a field', spot);
  if (written.ask !== undefined) return askField(name, written.ask, written, spot, context.around);
  if (written.with && !spot.lost.has('ask')) spot.at('with').report('"with" goes with "ask".', 'key');
  const field = withKeys(bareField(name, written, spot, context), written, spot, context.around);
  const { merge = 'vote' } = written;
  if (merge === 'vote') return field;
  checkMerge(merge, field, spot.at('merge'));
  return { ...field, merge };
}

function checkMerge(merge: ValueField['merge'], { name, kind, list }: ValueField | RecordField, spot: Spot): void {
  if (merge === 'all' && !list) spot.report(`"merge: all" joins the items of a list, so "${name}" needs "list: true".`);
  if ((merge === 'least' || merge === 'greatest') && (list || kind === 'record')) {
    spot.report(`"merge: ${merge}" chooses among single values, and "${name}" is a ${list ? 'list' : 'record'}.`);
  }
}

function askField(name: string, ask: string, written: WrittenField, spot: Spot, around: Surroundings): AskField {
  for (const key of Object.keys(written).filter((other) => !ASK_KEYS.includes(other))) {
    spot.at(key).report(`A field with "ask" holds that query's answer as it is, so it cannot have "${key}".`, 'key');
  }
  checkAsk(ask, written.with ?? {}, spot, around);
  return { kind: 'ask', name, description: written.description, ask, with: written.with ?? {} };
}

/** The field's shape, with defaults for all that says where it stands. */
function bareField(name: string, written: WrittenField, spot: Spot, context: FieldContext): ValueField | RecordField {
  const { is = 'Text', list = false, hidden = false } = written;
  const { around } = context;
  const base = {
    name,
    list,
    hidden,
    required: false,
    labels: [wordsOfName(name)],
    schemaOrg: [name],
    path: [],
    css: [],
  };
  const typeName = context.owner + capitalised(name);
  if (written.fields) {
    if (written.is !== undefined) spot.at('is').report('A field has either "is" or "fields", not both.', 'key');
    const fields = resolveFields(written.fields, spot.at('fields'), { ...context, owner: typeName });
    return {
      ...base,
      kind: 'record',
      typeName,
      fields,
      identity: [],
      ...asOneText(written, fields, spot.at('readAs')),
    };
  }
  if (!around.values.has(is) || (YIELDING_VALUE_TYPES.includes(is) && around.typeNames.includes(is))) {
    const other = around.type(is);
    if (typeof other === 'object') {
      const { name: typeName, fields, identity } = other;
      return { ...base, kind: 'record', typeName, fields, identity, ...asOneText(written, fields, spot.at('readAs')) };
    }
    reportStrangeType(is, other === 'itself', spot.at('is'), around);
  } else if (written.values && is === 'Boolean') {
    // Its words are looked for as an enum's are, and no other member may join these two.
    return { ...base, kind: 'value', is, heading: false, readAs: { is: 'Text' }, values: { true: [], false: [] } };
  } else if (written.values && is !== 'Text') {
    spot.at('is').report(`A field with "values" is an enum, so it cannot be ${is} too.`);
  }
  const readAs = resolveReadAs(written, spot.at('readAs'), around);
  return { ...base, kind: 'value', is, heading: false, ...(readAs && { readAs }), ...(written.values && { typeName }) };
}

function reportStrangeType(is: string, itself: boolean, spot: Spot, { values, typeNames }: Surroundings): void {
  const message = `There is no type or value type "${is}".`;
  if (itself) spot.report(`${is} would contain itself. To link to another ${is}, use "ask" or a Url.`);
  else if (is.endsWith('!')) spot.report(`${message} Write { is: ${is.slice(0, -1)}, required: true }.`);
  else if (is.endsWith('[]')) spot.report(`${message} Write { is: ${is.slice(0, -2)}, list: true }.`);
  else if (Object.hasOwn(OTHER_WORDS, is.toLowerCase())) {
    spot.report(`${message} Did you mean "${OTHER_WORDS[is.toLowerCase()]}"?`);
  } else if (!typeNames.includes(is)) spot.unknown(message, is, [...values.keys(), ...typeNames]);
}

/** What other languages call the value types. */
export const OTHER_WORDS: Record<string, string> = {
  string: 'Text',
  str: 'Text',
  id: 'Text',
  integer: 'Int',
  float: 'Number',
  decimal: 'Number',
  bool: 'Boolean',
  datetime: 'Moment',
  time: 'Moment',
  price: 'Money',
  link: 'Url',
};
