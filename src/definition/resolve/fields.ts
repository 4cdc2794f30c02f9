import type { AskField, Field, RecordField, ValueField } from '../model.js';
import type { Reporter } from '../reporter.js';
import type { WrittenField, WrittenFields } from '../shapes/type.js';
import { checkTexts } from './expressions.js';
import { checkSiblings, withKeys } from './field-keys.js';
import { type KnownDefinitions, YIELDING_VALUE_TYPES } from './known-definitions.js';
import { capitalised, checkName, wordsOfName } from './names.js';
import { asOneText, checkPartOfSibling, resolveReadAs } from './read-as.js';
import { checkAsk, namesOf } from './references.js';

/** What the fields of one record are resolved in. */
export interface FieldContext {
  /** The GraphQL name of the record that holds them. */
  owner: string;
  definitions: KnownDefinitions;
}

const ASK_KEYS = ['ask', 'with', 'description'];

export function resolveFields(written: WrittenFields, reporter: Reporter, context: FieldContext): Field[] {
  const entries = Object.entries(written).map(([name, keys]): [string, WrittenField] => [
    name,
    typeof keys === 'string' ? { is: keys } : keys,
  ]);
  const fields = entries.map(([name, keys]) => resolveField(name, keys, reporter.at(name), context));
  const shown = fields.filter((field) => field.kind !== 'ask' && !field.hidden);
  if (shown.length === 0 && reporter.lost.size === 0) {
    reporter.report(`${context.owner} needs at least one field that is neither hidden nor asked for.`, 'key');
  }
  for (const [name, keys] of entries) {
    checkSiblings(name, keys, { name: context.owner, fields }, reporter.at(name), context.definitions);
    checkPartOfSibling(name, fields, reporter.at(name, 'readAs'), context.definitions);
    checkTexts(
      keys.with,
      { names: [...namesOf(shown), 'args'], tables: context.definitions.tables },
      reporter.at(name, 'with'),
    );
  }
  return fields;
}

function resolveField(name: string, written: WrittenField, reporter: Reporter, context: FieldContext): Field {
  if (!context.definitions.anyNames) checkName(name, 'a field', reporter);
  if (written.ask !== undefined) return askField(name, written.ask, written, reporter, context.definitions);
  if (written.with && !reporter.lost.has('ask')) reporter.at('with').report('"with" goes with "ask".', 'key');
  const field = withKeys(bareField(name, written, reporter, context), written, reporter, context.definitions);
  const { merge = 'vote' } = written;
  if (merge === 'vote') return field;
  checkMerge(merge, field, reporter.at('merge'));
  return { ...field, merge };
}

function checkMerge(
  merge: ValueField['merge'],
  { name, kind, list }: ValueField | RecordField,
  reporter: Reporter,
): void {
  if (merge === 'all' && !list)
    reporter.report(`"merge: all" joins the items of a list, so "${name}" needs "list: true".`);
  if ((merge === 'least' || merge === 'greatest') && (list || kind === 'record')) {
    reporter.report(`"merge: ${merge}" chooses among single values, and "${name}" is a ${list ? 'list' : 'record'}.`);
  }
}

function askField(
  name: string,
  ask: string,
  written: WrittenField,
  reporter: Reporter,
  definitions: KnownDefinitions,
): AskField {
  for (const key of Object.keys(written).filter((other) => !ASK_KEYS.includes(other))) {
    reporter
      .at(key)
      .report(`A field with "ask" holds that query's answer as it is, so it cannot have "${key}".`, 'key');
  }
  checkAsk(ask, written.with ?? {}, reporter, definitions);
  return { kind: 'ask', name, description: written.description, ask, with: written.with ?? {} };
}

/** The field's shape, with defaults for all that says where it stands. */
function bareField(
  name: string,
  written: WrittenField,
  reporter: Reporter,
  context: FieldContext,
): ValueField | RecordField {
  const { is = 'Text', list = false, hidden = false } = written;
  const { definitions } = context;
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
    if (written.is !== undefined) reporter.at('is').report('A field has either "is" or "fields", not both.', 'key');
    const fields = resolveFields(written.fields, reporter.at('fields'), { ...context, owner: typeName });
    return {
      ...base,
      kind: 'record',
      typeName,
      fields,
      identity: [],
      ...asOneText(written, fields, reporter.at('readAs')),
    };
  }
  if (!definitions.values.has(is) || (YIELDING_VALUE_TYPES.includes(is) && definitions.typeNames.includes(is))) {
    const other = definitions.type(is);
    if (typeof other === 'object') {
      const { name: typeName, fields, identity } = other;
      return {
        ...base,
        kind: 'record',
        typeName,
        fields,
        identity,
        ...asOneText(written, fields, reporter.at('readAs')),
      };
    }
    reportStrangeType(is, other === 'itself', reporter.at('is'), definitions);
  } else if (written.values && is === 'Boolean') {
    // Its words are looked for as an enum's are, and no other member may join these two.
    return { ...base, kind: 'value', is, heading: false, readAs: { is: 'Text' }, values: { true: [], false: [] } };
  } else if (written.values && is !== 'Text') {
    reporter.at('is').report(`A field with "values" is an enum, so it cannot be ${is} too.`);
  }
  const readAs = resolveReadAs(written, reporter.at('readAs'), definitions);
  return { ...base, kind: 'value', is, heading: false, ...(readAs && { readAs }), ...(written.values && { typeName }) };
}

function reportStrangeType(
  is: string,
  itself: boolean,
  reporter: Reporter,
  { values, typeNames }: KnownDefinitions,
): void {
  const message = `There is no type or value type "${is}".`;
  if (itself) reporter.report(`${is} would contain itself. To link to another ${is}, use "ask" or a Url.`);
  else if (is.endsWith('!')) reporter.report(`${message} Write { is: ${is.slice(0, -1)}, required: true }.`);
  else if (is.endsWith('[]')) reporter.report(`${message} Write { is: ${is.slice(0, -2)}, list: true }.`);
  else if (Object.hasOwn(OTHER_WORDS, is.toLowerCase())) {
    reporter.report(`${message} Did you mean "${OTHER_WORDS[is.toLowerCase()]}"?`);
  } else if (!typeNames.includes(is)) reporter.unknown(message, is, [...values.keys(), ...typeNames]);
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
