// The lists in a program's data.

import { namingFieldOf } from '../../definition/fields.js';
import type { Field, RecordField, ValueField } from '../../definition/model.js';
import { type DataRecord, isRecord, type Json } from '../../definition/record.js';
import type { PageContext } from '../../locate/context.js';
import { WRAPPERS, wordsOfKey } from '../../locate/json/key-words.js';
import type { JsonNode } from '../../locate/json/tree.js';
import type { Choices } from '../records/choose.js';
import { choiceOf } from '../records/reading.js';
import { objectNameOf, typeWordsOf } from './names.js';
import { fits, objectsIn, type StateObject, sortOf } from './objects.js';
import { DOUBTFUL, hasValue, isComplete, type Origin, recordAt } from './record.js';

/** A list is judged by so many of its items, and at most so many lists are. */
const SAMPLED = 5;
const MOST_JUDGED = 400;
/** A list that is called after the type counts as having so many more fields. */
const CALLED = 1.5;

/** The lists of objects that are records with these fields, the likeliest first. Each is read when it is asked for. */
export function listsInState(
  state: Json,
  fields: Field[],
  origin: Origin,
  context: PageContext,
  { list, least = 1 }: { list?: RecordField; least?: number } = {},
): (() => Choices[])[] {
  const names = new Set([
    ...(list ? wordsOfKey(list.name).slice(-1) : []),
    ...(list && fields !== context.type.fields && context.type.fields.length > 1 ? [] : typeWordsOf(context)),
  ]);
  const judged = [...new Set(objectsIn(state, context).map(({ peers }) => peers))]
    .filter((peers) => peers.length >= least)
    .filter(([first, second]) => second || (first && isOnlyItem(first, names, context)))
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_JUDGED)
    .flatMap((peers) => {
      const sort = sortOf(peers[0] as StateObject, context, names);
      const sample = peers.slice(0, SAMPLED).map((object) => recordAt(object, fields, origin, context));
      const fitting = sample.filter((record) => fits(record, fields, sort, context));
      if (fitting.length * 2 <= sample.length) return [];
      const filled =
        fitting.flatMap((record) => fields.filter(({ name }) => hasValue(record.get(name)))).length / fitting.length;
      return {
        peers,
        filled,
        sort,
        score: filled + (sort === 'sought' ? CALLED : sort ? -CALLED : 0) + Math.log10(peers.length),
      };
    });
  // A product's variants are no list of products, though there are more of them.
  const outer = new Map(judged.map((one) => [one.peers, one]));
  const isPart = ({ peers: [first], filled, sort }: (typeof judged)[number]) => {
    for (let holder = first?.holder; holder; holder = holder.holder) {
      const around = outer.get(holder.peers);
      if (around && around.filled >= filled && (sort !== 'sought' || around.sort === 'sought')) return true;
    }
    return false;
  };
  return judged
    .filter((one) => !isPart(one))
    .sort((a, b) => b.score - a.score)
    .map(
      ({ peers }) =>
        () =>
          rowsAt(withoutCopies(peers), fields, origin, context),
    );
}

/** A search may have one result. */
function isOnlyItem(object: StateObject, names: Set<string>, context: PageContext): boolean {
  const key = String(object.parent?.key);
  const isResults = WRAPPERS.has(wordsOfKey(key).at(-1) ?? '') && key !== 'children' && !key.startsWith('__');
  const isItem = typeof object.key === 'number' && (objectNameOf(object.data) !== undefined || 'node' in object.data);
  return isItem && (isResults || sortOf(object, context, names) === 'sought');
}

/** The same item may be handed to two parts of a page. */
function withoutCopies(objects: StateObject[]): StateObject[] {
  const firsts = new Map<string, StateObject>();
  return objects.filter((object) => {
    const { id, url, slug } = object.data;
    const key = JSON.stringify(
      id === undefined
        ? object.data
        : [id, url, slug, Object.values(object.data).filter((one) => typeof one !== 'object')],
    );
    const first = firsts.get(key) ?? object;
    firsts.set(key, first);
    return first === object || (id === undefined && first.parent === object.parent);
  });
}

/** The objects that the rows of a list were read from. */
const objectOfRow = new WeakMap<Choices, JsonNode<DataRecord>>();

const LINK: ValueField = {
  ...{ kind: 'value', name: 'url', is: 'Url', labels: ['url'], schemaOrg: [], path: [], css: [] },
  ...{ list: false, required: false, hidden: false, heading: false },
};

/** The address of the page of a row that was read from data, though its type may have no field for that. */
export function linkOfRow(row: Choices, context: PageContext): string | undefined {
  const object = objectOfRow.get(row);
  const link = object && choiceOf(recordAt(object, [LINK], 'state', context), LINK.name)?.candidate?.value;
  return typeof link === 'string' ? link : undefined;
}

/** A record for each object that has the required fields. */
export function rowsAt(
  objects: JsonNode<DataRecord>[],
  fields: Field[],
  origin: Origin,
  context: PageContext,
): Choices[] {
  const naming = origin === 'feed' ? undefined : namingFieldOf(fields);
  const rows = objects.flatMap((object) => {
    const row = recordAt(object, fields, origin, context);
    objectOfRow.set(row, object);
    return isComplete(row, fields) && (!naming || row.has(naming.name)) ? [row] : [];
  });
  for (const field of fields) if (field.kind === 'value' && field.is === 'Money') settleScale(rows, field);
  return rows;
}

/** A column is in cents or it is not. One amount with a fraction shows that, and so do two that the page prints. */
function settleScale(rows: Choices[], { name }: ValueField): void {
  const given = rows.flatMap((row) => {
    const choice = choiceOf(row, name);
    const money = choice?.candidate?.value;
    return choice?.candidate && isRecord(money) ? { choice, money, figure: choice.candidate.text } : [];
  });
  const doubtful = given.filter(({ choice }) => choice.confidence === DOUBTFUL);
  const inCents = given.filter(({ money, figure }) => /^\d+$/.test(figure) && money.amount === Number(figure) / 100);
  const isInUnits = given.some(({ figure }) => !/^\d{3,}$/.test(figure));
  const usual = Math.max(...new Set(given.map(({ choice }) => choice.confidence)));
  for (const { choice, money, figure } of doubtful.length > 0 ? [...doubtful, ...inCents] : []) {
    const isCents = inCents.length >= 2 && !isInUnits;
    money.amount = Number(figure) / (isCents ? 100 : 1);
    choice.confidence = isCents || isInUnits ? usual : DOUBTFUL;
  }
}
