// Lists in which each thing is printed as two items, such as a day and its night.

import { type PageContext, valueKindOf } from '../../locate/context.js';
import { partsOf } from '../../locate/slots/parts.js';
import { cellsOf } from '../candidates/columns.js';
import { rowsAround } from '../candidates/rows.js';
import type { Target } from '../candidates/target.js';
import { type Listing, type Ranked, supportOf } from '../features/listing.js';
import { LEAST_CONFIDENCE } from './choose.js';
import { lineUp, withSecondLook } from './listings.js';

/** The share of the halves that must have a heading of their own. */
const HEADED = 0.6;

/**
 * Where two fields of one kind take turns in items that each have a heading, rows made from one of them would pair it
 * with the wrong neighbour. This makes a row of every item, and the list's `identity` joins those that belong together.
 */
export function inHalves(listing: Listing, columns: Map<Target, Ranked[]>, context: PageContext): Listing | undefined {
  const { anchor } = listing;
  if (!anchor?.target.list?.identity.length || anchor.target.record) return undefined;
  const other = supportOf(listing).find(
    ({ target, best }) =>
      valueKindOf(target.field) === valueKindOf(anchor.target.field) &&
      best &&
      best.chance >= LEAST_CONFIDENCE &&
      (best.how === 'after' || best.how === 'before'),
  )?.best;
  if (!other) return undefined;
  const cells = [anchor, other].flatMap(({ column }) => cellsOf(column, context));
  const rows = rowsAround(
    cells.sort((a, b) => a.position - b.position),
    partsOf(context),
  );
  if (rows.some(({ wrapper }) => !wrapper || wrapper.parent !== rows[0]?.wrapper?.parent)) return undefined;
  const halves = withSecondLook(lineUp(anchor, rows, columns, context), context);
  const isHeaded = supportOf(halves).some(
    ({ target, best }) => target.field.heading && best?.how === 'inside' && best.coverage >= HEADED,
  );
  return isHeaded ? halves : undefined;
}
