import type { Field, RecordField, ValueField } from '../../definition/model.js';
import { type Choice, choose } from '../choose.js';
import { type Context, isOnPage } from '../context.js';
import { type Choices, choicesIn } from '../reading.js';
import { fencing as weights } from '../weights.js';
import { findItems, type Sought } from './find-items.js';
import { gatheredScope } from './home.js';
import { nearOffers } from './near.js';
import { type Owner, pageOffers, scopeOffers } from './offers.js';
import { byPlace, firstFrom, type Mark, narrowedBy, placeOf, type Scope, scaled } from './scope.js';
import { twinScope, twinsOf } from './twins.js';

/** One item of a list, and where it was read. */
export interface Item {
  scope: Scope;
  choices: Choices;
}

/** Reads one record from a scope: its lists, then from what they leave, its nested records and its values. */
export function readScope(fields: Field[], scope: Scope, context: Context, record?: RecordField): Choices {
  const onPage = fields.filter(isOnPage);
  const records = onPage.filter((field) => field.kind === 'record');
  const singles = records.filter(({ list }) => !list);
  const choices: Choices = new Map();

  let rest = scope;
  for (const list of records.filter(({ list }) => list)) {
    const rivals = singles.length > 0 ? singles.flatMap((single) => single.fields) : undefined;
    const items = readItems({ fields: list.fields, list, rivals }, scope, context);
    choices.set(
      list.name,
      items.map((item) => item.choices),
    );
    if (items.length > 1) rest = narrowedBy(rest, fenceOff(items));
  }
  for (const single of singles) {
    const twins = twinsOf(single, fields);
    const own = twins.length > 1 ? twinScope(single, twins, rest, context) : gatheredScope(single, rest, context);
    choices.set(single.name, readScope(single.fields, own, context, single));
  }
  const owner = { fields: onPage.filter((field) => field.kind === 'value'), record };
  for (const field of owner.fields) readValue(field, owner, rest, choices, context);
  return choices;
}

/** Reads every item of a list in a scope. */
export function readItems(sought: Sought, scope: Scope, context: Context): Item[] {
  const peers = findItems(sought, scope, context);
  return peers
    .map((peer) => ({ ...peer, peers, narrow: scope.narrow }))
    .map((item) => ({ scope: item, choices: readScope(sought.fields, item, context) }))
    .filter(({ choices }) => isComplete(sought.fields, choices));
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
  choices.set(field.name, { reason: 'ABSENT' });
  const offers =
    owner.record || scope.peers ? scopeOffers(field, owner, scope, context) : pageOffers(field, scope, context);
  const sibling = owner.fields.find(({ name }) => name === field.near);
  const anchor = sibling && readValue(sibling, owner, scope, choices, context).candidate;
  const choice = choose(field, anchor ? [...offers, ...nearOffers(field, anchor, scope, context)] : offers, context);
  choices.set(field.name, choice);
  return choice;
}

/** What a list's items have is not their owner's: neither their own values, nor a fact that several of them state. */
function fenceOff(items: Item[]): (marks: Mark[]) => Mark[] {
  const taken = new Set(
    items.flatMap(({ choices }) => choicesIn(choices).flatMap(({ candidate }) => candidate?.spans.map(placeOf) ?? [])),
  );
  const parts = items
    .flatMap((item) => item.scope.stretches.map(({ from, to }) => ({ place: from, to, item })))
    .sort(byPlace);
  const itemAt = ({ place }: Mark) => {
    const part = parts[firstFrom(parts, place + 1) - 1];
    return part && place < part.to ? part.item : undefined;
  };
  return (marks) => {
    const holders = marks.map(itemAt);
    const isColumn = new Set(holders.filter(Boolean)).size > 1;
    const isSame = new Set(marks.filter((_, index) => holders[index]).map(({ text }) => text)).size === 1;
    return marks.flatMap((mark, index) => {
      if (!holders[index]) return mark;
      if (taken.has(mark.place) || !mark.label) return isColumn && isSame ? scaled(mark, weights.sameInAll) : [];
      return !isColumn ? mark : isSame ? scaled(mark, weights.sameInAll) : [];
    });
  };
}
