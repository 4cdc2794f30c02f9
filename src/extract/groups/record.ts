import type { Field, RecordField, ValueField } from '../../definition/model.js';
import { type Choice, choose } from '../choose.js';
import { type Context, isOnPage } from '../context.js';
import { withOwnThings } from '../embedded/records.js';
import { type Choices, choicesIn } from '../reading.js';
import type { Address } from '../select.js';
import { beside, type Item } from './fence.js';
import { findItems } from './find-items.js';
import { gatheredScope } from './home.js';
import { type Sought, tellsSomething } from './judge.js';
import { nearOffers } from './near.js';
import { type Owner, offersFor } from './offers.js';
import { joinHalves, listsTheSame, withOtherListings } from './same-thing.js';
import type { Scope } from './scope.js';
import { selectedItems } from './selected.js';
import { twinScope, twinsOf } from './twins.js';
import { addWeekday } from './weekday.js';

/** Reads one record from a scope: its lists, then from what they leave, its nested records and its values. */
export function readScope(fields: Field[], scope: Scope, context: Context, record?: RecordField): Choices {
  const onPage = fields.filter(isOnPage);
  const records = onPage.filter((field) => field.kind === 'record');
  const singles = records.filter(({ list }) => !list);
  const choices: Choices = new Map();

  const listings = records
    .filter(({ list }) => list)
    .flatMap((list) => readList(list, singles, scope, choices, context));
  const forRecords = listings.reduce((rest, items) => beside(items, rest), scope);
  for (const single of singles) {
    choices.set(single.name, readScope(single.fields, scopeOf(single, fields, forRecords, context), context, single));
  }
  const forValues = listings.reduce((rest, items) => beside(items, rest, true), scope);
  const owner = { fields: onPage.filter((field) => field.kind === 'value'), record };
  for (const field of owner.fields) readValue(field, owner, forValues, choices, context);
  if (scope.peers) addWeekday(owner.fields, choices, context);
  return choices;
}

/** Reads a list's items, and then its other listings: at an address if that selects any, or else as a reader sees them. */
export function readListings(sought: Sought, address: Address, scope: Scope, context: Context): Item[][] {
  const read = (peers: Scope[]) =>
    peers
      .map((peer) => ({ ...peer, peers, narrow: scope.narrow }))
      .map((item) => ({ scope: item, choices: readScope(sought.fields, item, context) }))
      .filter(({ choices }) => isComplete(sought.fields, choices));
  const selected = selectedItems(address, scope, context);
  if (selected.length > 0) return [read(selected)];
  return findItems(sought, scope, context)
    .map(read)
    .filter(
      (items, index) =>
        items.filter(({ choices }) => tellsSomething(choices, sought, context)).length > Math.min(index, 1),
    );
}

/** Chooses a list's items, and returns every listing of them on the page. */
function readList(
  list: RecordField,
  singles: RecordField[],
  scope: Scope,
  choices: Choices,
  context: Context,
): Item[][] {
  const rivals = singles.flatMap((single) => single.fields);
  const listings = readListings({ fields: list.fields, list, rivals }, list, scope, context);
  const recordsOf = (items: Item[]) =>
    joinHalves(
      items.map((item) => item.choices),
      list,
      context,
    );
  const [shown = [], ...others] = listings.map(recordsOf);
  const repeats = listings.filter(
    (_, index) => index === 0 || listsTheSame(shown, others[index - 1] ?? [], list, context),
  );
  choices.set(list.name, withOwnThings(withOtherListings(shown, others.flat(), list, context), list, context));
  return repeats;
}

function scopeOf(record: RecordField, siblings: Field[], scope: Scope, context: Context): Scope {
  const [selected] = selectedItems(record, scope, context);
  if (selected) return { ...selected, peers: scope.peers };
  const twins = twinsOf(record, siblings, context);
  return twins.length > 1 ? twinScope(record, twins, scope, context) : gatheredScope(record, scope, context);
}

function isComplete(fields: Field[], choices: Choices): boolean {
  const has = (name: string) => choicesIn(choices.get(name)).some(({ candidate }) => candidate);
  const onPage = fields.filter(isOnPage);
  return onPage.some(({ name }) => has(name)) && onPage.every(({ name, required }) => !required || has(name));
}

/** Chooses a field's value, after that of the sibling which it is `near`. */
function readValue(field: ValueField, owner: Owner, scope: Scope, choices: Choices, context: Context): Choice {
  const known = choices.get(field.name);
  if (known) return known as Choice;
  // Two fields that are near each other must not wait on each other.
  choices.set(field.name, { reason: 'ABSENT' });
  const offers = offersFor(field, owner, scope, context);
  const sibling = owner.fields.find(({ name }) => name === field.near);
  const anchor = sibling && readValue(sibling, owner, scope, choices, context).candidate;
  const choice = choose(field, anchor ? [...offers, ...nearOffers(field, anchor, scope, context)] : offers, context);
  choices.set(field.name, choice);
  return choice;
}
