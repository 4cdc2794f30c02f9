// The object in a page's state that the page is about.
import type { DataRecord, Json } from '../../definition/record.js';
import { once, oncePer, type PageContext } from '../../locate/context.js';
import { likenessToSubject, subjectOf } from '../../locate/text/subject.js';
import type { Choices } from '../records/choose.js';
import { choiceOf, choicesIn } from '../records/reading.js';
import { objectNameOf } from './names.js';
import { fits, objectsIn, type StateObject, sortOf } from './objects.js';
import { hasValue, type Origin, recordAt } from './record.js';

/** A page of no more lines than this, or with no more characters in its main text, is a shell that its scripts fill. */
const SHELL = { lines: 80, characters: 400 };
/** How like the page's heading or title an object's name must be. */
const ALIKE = 0.7;
const MOST_READ = 60;
const MOST_JOINED = 3;

export const isShell = once(({ page: { boxes } }): boolean => {
  if (boxes.length <= SHELL.lines) return true;
  let characters = 0;
  for (const { region, folded, text } of boxes) {
    if (region === 'main' && !folded) characters += text.length;
    if (characters > SHELL.characters) return false;
  }
  return true;
});

/** The longest word that a script about something of this name must hold. Scripts may escape any other character. */
export const wordOf = (name = ''): string | undefined =>
  name.match(/[A-Za-z\d]{3,}/g)?.sort((a, b) => b.length - a.length)[0];

/** The record that the state has for the page. On a page with text of its own, it must bear the page's heading. */
export const subjectInState = once((context): Choices | undefined => {
  const holding = isShell(context) ? undefined : wordOf(subjectOf(context)?.text);
  return subjectIn(context.page.embedded.state(holding), 'state', context);
});

export function subjectIn(state: Json, origin: Origin, context: PageContext): Choices | undefined {
  const { fields } = context.type;
  const objects = objectsIn(state, context).map((object) => {
    const name = objectNameOf(object.data);
    const isListed = [object, ...holdersOf(object)].some(({ peers }) => peers.length > 1);
    const isAddressed = name !== undefined && hasAddress(object.data, context);
    const isNamed = isAddressed || (name !== undefined && likenessToSubject(name, context) >= ALIKE);
    return { object, name, isListed, isNamed, isAddressed, sort: sortOf(object, context) };
  });
  const named = new Set(objects.filter(({ isNamed }) => isNamed).map(({ object }) => object));
  // The name may be one level down, as in `info.title`.
  const around = new Set([...named].flatMap(({ holder }) => (holder && !objectNameOf(holder.data) ? holder : [])));
  const things = objects.filter(
    ({ name, sort, isListed, isNamed, isAddressed }) =>
      name && (isAddressed || ((sort === 'thing' || sort === 'sought') && (isNamed || !isListed))),
  );
  const likelihood = ({ object, isNamed, isAddressed, isListed, sort, name }: (typeof objects)[number]) =>
    4 * Number(isNamed || around.has(object)) +
    Number(isAddressed) +
    2 * Number(sort === 'sought') +
    Number(!isListed) +
    Number(name !== undefined) / 2;

  const read = objects
    .filter(({ object, isNamed, isListed }) => isNamed || around.has(object) || (isShell(context) && !isListed))
    .sort((a, b) => likelihood(b) - likelihood(a))
    .slice(0, MOST_READ)
    .map((one) => ({ ...one, record: recordAt(one.object, fields, origin, context) }))
    .filter(({ record, sort, isNamed }) => (isNamed || sort !== 'part') && fits(record, fields, sort, context))
    // A shop's own details, or a product's seller, are not what a page about something else is about.
    .filter(
      (one) =>
        things.length === 0 ||
        things.some((thing) => isSameThing(one, thing)) ||
        (one.sort === 'sought' &&
          !things.some(({ isNamed }) => isNamed) &&
          !holdersOf(one.object).some((holder) => things.some(({ object }) => object === holder))),
    )
    .map((one) => ({
      ...one,
      score: likelihood(one) + fields.filter(({ name }) => hasValue(one.record.get(name))).length,
    }))
    .sort(
      (a, b) => Number(b.isNamed && b.sort !== 'part') - Number(a.isNamed && a.sort !== 'part') || b.score - a.score,
    );
  const [best, ...rest] = read;
  if (!best) return undefined;
  if (!best.isNamed && rest.some((one) => one.score === best.score && !isSameThing(one, best))) return undefined;
  const same = rest.filter((one) => isSameThing(one, best));
  const record = new Map(best.record);
  for (const other of same.filter(({ isListed }) => !isListed).slice(0, MOST_JOINED))
    for (const [name, chosen] of other.record) if (!record.has(name)) record.set(name, chosen);
  const variants = same.filter(({ object, score }) => object.peers === best.object.peers && score === best.score);
  return withoutDisputed(
    record,
    variants.map((one) => one.record),
  );
}

function holdersOf(object: StateObject): StateObject[] {
  const holders: StateObject[] = [];
  for (let holder = object.holder; holder; holder = holder.holder) holders.push(holder);
  return holders;
}

type Named = { object: StateObject; name?: string };

const isSameThing = (a: Named, b: Named): boolean =>
  a.object === b.object ||
  (a.name !== undefined && a.name === b.name) ||
  (a.name === undefined && b.object.holder === a.object) ||
  (b.name === undefined && a.object.holder === b.object);

/** Variants of one name may differ, and nothing says which of them the page would show. */
function withoutDisputed(record: Choices, variants: Choices[]): Choices {
  for (const name of variants.length > 0 ? record.keys() : []) {
    const given = [record, ...variants]
      .flatMap((one) => choicesIn(choiceOf(one, name)))
      .flatMap(({ candidate }) => candidate ?? []);
    const distinct = [...new Map(given.map((leader) => [JSON.stringify(leader.value), leader])).values()];
    const rivals = distinct.slice(0, MOST_JOINED).map((leader) => ({ leader, chance: 1 / distinct.length }));
    if (distinct.length > 1) record.set(name, { reason: 'AMBIGUOUS', closest: distinct[0], rivals });
  }
  return record;
}

const ADDRESSING = ['slug', 'handle', 'id', 'url', 'path', 'href', 'permalink'];
/** A shorter end of an address may be a page's number. */
const SHORTEST_KEY = 4;

/** Whether the page's address ends in the object's own slug, id or path. */
function hasAddress(object: DataRecord, context: PageContext): boolean {
  const own = endOf(context.page.url ?? '', context);
  if (own.length < SHORTEST_KEY) return false;
  return ADDRESSING.some((key) => {
    const given = object[key];
    return (
      (typeof given === 'number' || typeof given === 'string') &&
      String(given).includes(own) &&
      endOf(String(given), context) === own
    );
  });
}

const endOf = oncePer((address: string): string => address.split(/[?#]/)[0]?.split('/').findLast(Boolean) ?? '');
