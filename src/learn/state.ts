// Values that are only in a page's state are taught as a `data` expression.
import { evaluate } from '../definition/expression.js';
import type { Field, SemanticType, ValueField } from '../definition/model.js';
import { type DataRecord, isRecord, type Json } from '../definition/record.js';
import {
  choiceOf,
  createContext,
  currencyNear,
  extract,
  isShell,
  objectsIn,
  rankOf,
  recordAt,
} from '../extract/for-learning.js';
import { isOnPage, type PageContext, takesAnyText, valueTypeOf } from '../locate/context.js';
import { wordsOfKey } from '../locate/json/key-words.js';
import { chainOf, childrenOf, isObject, type JsonNode, jsonPathOf, jsonRootOf } from '../locate/json/tree.js';
import { readData } from '../locate/text/read-value.js';
import { textOfHtml } from '../page/dom/html.js';
import { asTree } from '../page/embedded/references.js';
import { examplesOf, type RecordExample } from './examples.js';
import { objectOf, stepsTo, waysTo } from './state-paths.js';
import type { Learned, LearnOptions, TaughtPage } from './types.js';

/** A place in the state that holds a value, and how an expression makes the value from it. */
interface Match {
  at: JsonNode;
  around(path: string, from: JsonNode): string;
}

/** The object that holds one record, and the expression that builds the record from it. */
interface Built {
  anchor: JsonNode;
  /** What an object must have to be such a record. */
  needs: string[];
  expression: string;
}

const MOST_MATCHES = 40;
const MOST_TRIED = 6;
/** A longer text is not read as a date, an amount or the like. */
const LONGEST_VALUE = 80;

/** Whether pages give their records from their state with no template, so that there is nothing to learn. */
export function areReadFromState(type: SemanticType, pages: TaughtPage[], options: LearnOptions): boolean {
  const readings = pages.flatMap(({ page, now }) =>
    isShell(createContext(page, type, { ...options, now })) && Object.keys(page.embedded.state()).length > 0
      ? extract(page, type, { ...options, now }).readings.slice(0, 1)
      : [],
  );
  const isFromState = ({ evidence }: (typeof readings)[number]) =>
    evidence.filter(({ locator }) => locator === 'state').length * 2 >=
    evidence.filter(({ confidence }) => confidence).length;
  return readings.filter(isFromState).length * 2 > pages.length;
}

/** A template that gives every example's values from the state, or undefined when there is none. */
export async function learnFromState(
  type: SemanticType,
  pages: TaughtPage[],
  options: LearnOptions,
): Promise<Learned | undefined> {
  const taught = pages.flatMap(({ page, now, values }) => {
    if (!values) return [];
    const state = asTree(page.embedded.state());
    const context = createContext(page, type, { ...options, now });
    return { ...examplesOf(type.name, type.fields, values, options.list ?? false), state, context, now };
  });
  const list = taught.some((one) => one.list);
  const [first] = taught;
  if (!first) return undefined;
  const root = jsonRootOf(first.state);
  const usual = new Set(objectsIn(first.state, first.context).map(({ data }) => data));
  const candidates = build(fullest(first.examples), type.fields, root, first.context)
    .sort((a, b) => Number(usual.has(b.anchor.data as DataRecord)) - Number(usual.has(a.anchor.data as DataRecord)))
    .slice(0, MOST_TRIED);
  for (const built of candidates) {
    for (const path of waysTo(built.anchor, built.needs, root, list)) {
      const data = `reply.state.${path}.${built.expression}`;
      let fitsAll = true;
      for (const { examples, state, context, now } of taught) {
        const given = [
          (await evaluate(data, { reply: { state } }, { now, tables: {} }).catch(() => null)) ?? [],
        ].flat();
        fitsAll &&= examples.every((example) =>
          (list ? given : given.slice(0, 1)).some((one) => gives(one, example, context)),
        );
      }
      if (fitsAll) return { template: { type: type.name, data, fields: {} }, list, warnings: [] };
    }
  }
  return undefined;
}

/** The row that shows the most. */
const fullest = (rows: RecordExample[]): RecordExample =>
  rows.toSorted((a, b) => b.values.size - a.values.size)[0] as RecordExample;

const wantedOf = ({ field, shown }: { field: ValueField; shown: unknown[] }, context: PageContext): Json[] =>
  shown.map((text) => (typeof text === 'string' ? readData(field, text, context) : null));

/** Each object under `root` that holds all of an example's values, the smallest first. */
function build(example: RecordExample, fields: Field[], root: JsonNode, context: PageContext): Built[] {
  const leaves = leavesOf(root, []);
  const values = [...example.values]
    .filter(([, { shown }]) => shown.length > 0)
    .map(([path, one]) => ({
      path,
      field: one.field,
      matches: matchesOf(wantedOf(one, context)[0] ?? null, one.field, leaves, context),
    }));
  const lists = [...example.lists]
    .filter(([, { rows }]) => rows.length > 0)
    .map(([path, { field, rows }]) => ({
      path,
      matches: build(fullest(rows), field.fields, root, context).map(asMatch),
    }));
  const all = [...values, ...lists];
  const isUnder = (holder: JsonNode) => (match: Match) =>
    chainOf(match.at)
      .slice(1)
      .some(({ data }) => data === holder.data);
  const anchors = (all[0]?.matches ?? []).flatMap(
    ({ at }) =>
      chainOf(at)
        .slice(1)
        .find((holder) => isObject(holder) && all.every(({ matches }) => matches.some(isUnder(holder)))) ?? [],
  );
  const distinct = [...new Map(anchors.map((anchor) => [anchor.data, anchor])).values()];
  return distinct.slice(0, MOST_MATCHES).map((anchor) => {
    const chosen = all.map((one) => ({ ...one, match: one.matches.find(isUnder(anchor)) as Match }));
    const parts = [...chosen, ...untaught(anchor, fields, example, context)].map(
      ({ path, match, ...rest }): [string, string] => {
        const isMany = !('field' in rest) || rest.field.list;
        return [path, match.around(stepsTo(match.at, anchor, !isMany), anchor)];
      },
    );
    const needs = chosen.slice(0, 1).map(({ match }) => stepsTo(match.at, anchor, false));
    return { anchor, needs, expression: objectOf(parts) };
  });
}

const asMatch = (inner: Built): Match => ({ at: inner.anchor, around: (path) => `[${path}.${inner.expression}]` });

/** What the keys' names give of the other fields, since `data` stands in for all other reading. */
function untaught(anchor: JsonNode, fields: Field[], example: RecordExample, context: PageContext) {
  const record = isObject(anchor) ? recordAt(anchor, fields, 'state', context) : new Map();
  const leaves = leavesOf(anchor, []);
  return fields.filter(isOnPage).flatMap((field) => {
    const found = field.kind === 'value' && !example.values.has(field.name) && choiceOf(record, field.name)?.candidate;
    if (field.kind !== 'value' || !found) return [];
    const under = leaves.filter((leaf) => `${jsonPathOf(leaf)}.`.startsWith(`${found.label?.text}.`));
    const [match] = matchesOf([found.value].flat()[0] ?? null, field, under, context);
    return match ? { path: field.name, field, match } : [];
  });
}

function leavesOf(at: JsonNode, leaves: JsonNode[]): JsonNode[] {
  if (typeof at.data !== 'object') leaves.push(at);
  for (const child of childrenOf(at)) leavesOf(child, leaves);
  return leaves;
}

/** The places that hold a value. Those whose key names the field come first. */
function matchesOf(wanted: Json, field: ValueField, leaves: JsonNode[], context: PageContext): Match[] {
  const rankAt = ({ key }: JsonNode) =>
    Math.min(
      99,
      rankOf({ at: jsonRootOf(null), names: [wordsOfKey(String(key)).join(' ')], depth: 0 }, field, context),
    );
  const matches = leaves.flatMap((at) => {
    const around = wanted === null ? undefined : wayToMake(wanted, at, field, context);
    return around ? { at, around, rank: rankAt(at) } : [];
  });
  return matches.sort((a, b) => a.rank - b.rank).slice(0, MOST_MATCHES * 10);
}

function wayToMake(wanted: Json, at: JsonNode, field: ValueField, context: PageContext): Match['around'] | undefined {
  const { data } = at;
  if (typeof data === 'boolean' && field.values) {
    const named = readData(field, wordsOfKey(String(at.key)).join(' '), context);
    const other = Object.keys(field.values).find((member) => member !== named);
    const isMeant = named !== null && (data ? named : other) === wanted;
    return isMeant ? (path) => `$exists(${path}) ? (${path} ? "${named}" : "${other}")` : undefined;
  }
  if (field.is === 'Money' && isRecord(wanted)) {
    const divisor = [1, 100].find((by) => /^[\d.]+$/.test(String(data)) && Number(data) / by === wanted.amount);
    if (divisor) return (path, from) => moneyOf(divisor > 1 ? `$number(${path}) / ${divisor}` : path, at, from, wanted);
    if (typeof data !== 'string' || data.length > LONGEST_VALUE) return undefined;
  }
  if (takesAnyText(field)) {
    const text = typeof data === 'string' ? textOfHtml(data) : data;
    if (!isSame(wanted, text, field, context)) return undefined;
    return (path) => (text !== data && String(data).includes('<') ? `${path}.$replace(/<[^>]*>/, " ")` : path);
  }
  if (String(data).length > (field.is === 'Url' || field.is === 'Image' ? 2000 : LONGEST_VALUE)) return undefined;
  if (isSame(wanted, data, field, context)) return (path) => path;
  // An address is often put together from a slug.
  const address = field.is === 'Url' ? String(wanted) : '';
  const start = address.slice(0, address.lastIndexOf(`/${data}`) + 1);
  const end = address.slice(start.length + String(data).length);
  if (start.length <= 'https://'.length || !/^(?:\/|\.html?)?$/.test(end)) return undefined;
  return (path) => `${path}.(${JSON.stringify(start)} & $${end && ` & "${end}"`})`;
}

function moneyOf(amount: string, at: JsonNode, from: JsonNode, { currency = null }: DataRecord): string {
  const stated = currencyNear(at);
  const isOwn = stated && chainOf(stated).some(({ data }) => data === from.data);
  const code = isOwn ? stepsTo(stated, from, true) : JSON.stringify(currency ?? stated?.data ?? null);
  return code === 'null' ? amount : `{ "amount": ${amount}, "currency": ${code} }`;
}

function isSame(wanted: Json, data: Json, field: ValueField, context: PageContext): boolean {
  const value = readData(field, data, context);
  if (value === null || wanted === null) return false;
  if (field.is === 'Money' && isRecord(value) && isRecord(wanted)) return value.amount === wanted.amount;
  return valueTypeOf(field, context).equal(value, wanted);
}

function gives(record: Json, { values, lists }: RecordExample, context: PageContext): boolean {
  const at = (path: string) =>
    [path.split('.').reduce<Json>((data, key) => (isRecord(data) ? (data[key] ?? null) : null), record)].flat();
  return (
    [...values].every(([path, one]) =>
      wantedOf(one, context).every((wanted) => at(path).some((data) => isSame(wanted, data, one.field, context))),
    ) && [...lists].every(([path, { rows }]) => rows.every((row) => at(path).some((item) => gives(item, row, context))))
  );
}
