import type { Field } from '../../definition/model.js';
import type { Context } from '../context.js';
import { withListedThings } from '../embedded/records.js';
import { type Choices, choicesIn } from '../reading.js';
import type { Address } from '../select.js';
import { isEmptyList } from './empty.js';
import { readListings, readScope } from './record.js';
import { type Scope, stretchOf } from './scope.js';

/** Reads the one record that the page is about. */
export function readRecord(fields: Field[], context: Context): Choices {
  return readScope(fields, wholePage(context), context);
}

/** Reads a record from each repeated group. `empty` says that the page is a list with nothing in it. */
export function readList(
  fields: Field[],
  context: Context,
  items: Address = {},
): { records: Choices[]; empty: boolean } {
  const [shown = []] = readListings({ fields }, items, wholePage(context), context);
  const records = withListedThings(
    shown.map(({ choices }) => choices),
    fields,
    context,
  );
  const isBeside = records.every(isBesideMain);
  const empty = (isBeside || records.length < 2) && isEmptyList(fields, context);
  return { records: empty && isBeside ? [] : records, empty };
}

/** Filters and suggestions in a sidebar are not results, where the page says that it has none. */
const isBesideMain = (record: Choices): boolean => {
  const spans = choicesIn(record).flatMap(({ candidate }) => candidate?.spans ?? []);
  return spans.length > 0 && spans.every(({ box }) => box.region !== 'main');
};

const wholePage = ({ page }: Context): Scope => ({ stretches: [stretchOf({ start: 0, end: page.boxes.length })] });
