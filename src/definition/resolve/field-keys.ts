import { messageOf } from '../../support/errors.js';
import type { Field, RecordField, TemplateSlot, ValueField } from '../model.js';
import type { Reporter } from '../reporter.js';
import { listOf } from '../shapes/parts.js';
import type { LocatingKeys } from '../shapes/type.js';
import { parseSpan } from '../spans.js';
import { checkExpression } from './expressions.js';
import type { KnownDefinitions } from './known-definitions.js';
import { checkName, wordsOfName } from './names.js';
import { namesOf, type Owner, resolveIdentity, resolveOrder } from './references.js';

type PageField = ValueField | RecordField;

const VALUE_KEYS = [
  'match',
  'looksLike',
  'suchAs',
  'values',
  'heading',
  'stated',
  'unit',
  'within',
  'clues',
  'never',
  'absent',
] as const;
const RECORD_KEYS = ['identity', 'order'] as const;

/** Lays the keys that say where a value stands over a field: a type's over the defaults, a template's over those. */
export function withKeys(
  field: PageField,
  written: LocatingKeys,
  reporter: Reporter,
  definitions: KnownDefinitions,
): PageField {
  for (const [index, label] of listOf(written.label).entries()) {
    const pattern = /^\/(.+)\/$/s.exec(label)?.[1];
    if (pattern !== undefined) checkPattern(pattern, reporter.at('label', index));
  }
  for (const language of ['css', 'path'] as const) {
    for (const [index, selector] of listOf(written[language]).entries()) {
      definitions.checkSelector(language, selector, reporter.at(language, index));
    }
  }
  for (const key of field.kind === 'value' ? RECORD_KEYS : VALUE_KEYS) {
    const use = field.kind === 'value' ? 'a list of records' : 'a value, not to a record';
    if (written[key] !== undefined) reporter.at(key).report(`"${key}" applies only to ${use}.`, 'key');
  }
  if (written.slot) checkSlot(field, written.slot, reporter.at('slot'), definitions);
  const { description, required, near, side, compute, follow } = written;
  // Whoever adds a selector, or repairs the field, means that to be used.
  const slot = (written.css ?? written.path ?? written.clues) ? undefined : written.slot;
  const lists = { labels: written.label, schemaOrg: written.schemaOrg, path: written.path, css: written.css };
  const common = {
    ...defined({ description, required, near, side, compute, follow, slot }),
    ...Object.fromEntries(Object.entries(defined(lists)).map(([key, value]) => [key, listOf(value)])),
  };
  if (field.kind === 'value') return { ...field, ...common, ...valueKeys(field, written, reporter, definitions) };
  return { ...field, ...common, ...recordKeys(field, written, reporter, definitions) };
}

/** Checks the keys that name other fields of the same record, once those are all known. */
export function checkSiblings(
  name: string,
  written: LocatingKeys,
  owner: Owner,
  reporter: Reporter,
  { tables }: KnownDefinitions,
): void {
  const siblings = owner.fields.filter((field) => field.name !== name && field.kind !== 'ask');
  checkExpression(written.compute, { names: [name, ...namesOf(siblings)], tables }, reporter.at('compute'));
  for (const key of ['near', 'follow'] as const) {
    const other = written[key];
    if (other === undefined) continue;
    const sibling = siblings.find((field) => field.name === other);
    if (leadsBack(name, key, owner.fields)) reporter.at(key).report(`"${key}" leads from "${name}" back to itself.`);
    else if (!sibling) reporter.at(key).unknown(`${owner.name} has no field "${other}".`, other, namesOf(siblings));
    else if (key === 'follow' && (sibling.kind !== 'value' || sibling.is !== 'Url' || sibling.list)) {
      reporter.at(key).report(`"follow" needs a field that holds one Url, and "${other}" does not.`);
    }
  }
}

function leadsBack(name: string, key: 'near' | 'follow', fields: Field[]): boolean {
  let current: string | undefined = name;
  for (let steps = 0; steps < fields.length && current !== undefined; steps += 1) {
    const field = fields.find((candidate) => candidate.name === current);
    current = field?.kind === 'ask' ? undefined : field?.[key];
    if (current === name) return true;
  }
  return false;
}

function valueKeys(
  field: ValueField,
  written: LocatingKeys,
  reporter: Reporter,
  definitions: KnownDefinitions,
): Partial<ValueField> {
  const { match, looksLike, suchAs, heading, stated, unit, clues, absent } = written;
  if (absent && (written.required ?? field.required))
    reporter.at('absent').report(`"${field.name}" is required, so without it no page would give a record.`, 'key');
  const within = toleranceOf(written.within, field.is, unit ?? field.unit, reporter.at('within'));
  if (clues?.part !== undefined) checkPattern(clues.part, reporter.at('clues', 'part'));
  if (match !== undefined) checkPattern(match, reporter.at('match'));
  if (looksLike !== undefined) checkPattern(looksLike, reporter.at('looksLike'));
  if (unit !== undefined) checkUnit(unit, field.readAs?.is ?? field.is, reporter.at('unit'), definitions);
  const values = written.values && resolveMembers(written.values, field.values, reporter.at('values'), definitions);
  return defined({
    match,
    looksLike,
    suchAs: suchAs === undefined ? undefined : [suchAs].flat(),
    heading,
    stated,
    unit,
    within,
    values,
    clues,
    absent,
    never: written.never === undefined ? undefined : [written.never].flat(),
  });
}

function checkSlot(field: PageField, slot: TemplateSlot, reporter: Reporter, definitions: KnownDefinitions): void {
  for (const key of ['css', 'each', 'path'] as const) {
    const selector = slot[key];
    if (selector !== undefined) definitions.checkSelector(key === 'path' ? key : 'css', selector, reporter.at(key));
  }
  if (slot.part !== undefined) checkPattern(slot.part, reporter.at('part'));
  const places = [slot.css, slot.path, slot.stated].filter((place) => place !== undefined).length;
  if (places > 1) reporter.report('A slot has only one of "css", "path" and "stated".', 'key');
  else if (places === 0 && !slot.optional)
    reporter.report(
      'A slot needs "css", "path" or "stated"; or "optional: true" for a field that the site lacks.',
      'key',
    );
  else if (places > 0 && field.kind === 'record')
    reporter.report('A record has no place of its own: give each of its fields a "slot".', 'key');
}

function recordKeys(
  field: RecordField,
  written: LocatingKeys,
  reporter: Reporter,
  definitions: KnownDefinitions,
): Partial<RecordField> {
  const owner = { name: field.typeName, fields: field.fields };
  return defined({
    identity: written.identity && resolveIdentity(written.identity, owner, reporter.at('identity'), definitions),
    order:
      written.order === undefined ? undefined : resolveOrder(written.order, owner, reporter.at('order'), definitions),
  });
}

/** The time that a `within` of 1 stands for, by value type and unit. */
const TIME_UNITS: Record<string, number> = { Moment: 60_000, Date: 86_400_000, S: 1000, MIN: 60_000, H: 3_600_000 };

function toleranceOf(written: LocatingKeys['within'], is: string, unit: string | undefined, reporter: Reporter) {
  if (typeof written !== 'string') return written;
  const one = TIME_UNITS[is === 'Duration' ? (unit ?? 'MIN') : is];
  return one ? (parseSpan(written) ?? 0) / one : reporter.report(`${is} is no time, so "within" must be a number.`);
}

function checkPattern(pattern: string, reporter: Reporter): void {
  try {
    new RegExp(pattern, 'iu');
  } catch (error) {
    reporter.report(
      `The pattern "${pattern}" is not valid with the flags "iu": ${messageOf(error).split(': ').at(-1)}.`,
    );
  }
}

function checkUnit(unit: string, is: string, reporter: Reporter, { values }: KnownDefinitions): void {
  const output = values.get(is)?.output;
  if (output?.units) {
    if (!output.units.includes(unit)) reporter.unknown(`${is} has no unit "${unit}".`, unit, output.units);
  } else if (output?.parts?.currency) {
    if (!/^[A-Z]{3}$/.test(unit))
      reporter.report(`The unit of ${is} is an ISO 4217 code, such as "EUR", not "${unit}".`);
  } else if (output?.kind === 'scalar') reporter.report(`${is} has no unit.`, 'key', true);
}

/** A template may give members other words, but may not add one. Those that it leaves out keep the type's words. */
function resolveMembers(
  written: NonNullable<LocatingKeys['values']>,
  known: ValueField['values'],
  reporter: Reporter,
  { anyNames }: KnownDefinitions,
) {
  const members = Array.isArray(written)
    ? written.map((name, index) => ({ name, words: [], at: reporter.at(index) }))
    : Object.entries(written).map(([name, words]) => ({ name, words: listOf(words), at: reporter.at(name) }));
  if (members.length === 0) reporter.report('"values" needs at least one member.');
  for (const { name, at } of members) {
    if (known && !Object.hasOwn(known, name)) at.unknown(`The enum has no "${name}".`, name, Object.keys(known), 'key');
    else if (known || anyNames) continue;
    else if (/^(true|false|null)$/.test(name)) at.report(`GraphQL forbids "${name}" as a member of an enum.`, 'key');
    else checkName(name, 'a member of an enum', at);
  }
  const taken = new Set(members.flatMap(({ words }) => words.map((word) => word.toLowerCase())));
  const untaken = (words: string[]) => words.filter((word) => !taken.has(word.toLowerCase()));
  return Object.fromEntries([
    ...Object.entries(known ?? {}).map(([name, words]) => [name, untaken(words)]),
    ...members.map(({ name, words }) => [name, words.length > 0 ? words : [wordsOfName(name)]]),
  ]) as Record<string, string[]>;
}

function defined<T extends object>(keys: T): Partial<T> {
  return Object.fromEntries(Object.entries(keys).filter(([, value]) => value !== undefined)) as Partial<T>;
}
