import type { Context } from '../context.js';
import { listing as weights } from '../weights/groups.js';
import { columns } from './cuts/columns.js';
import type { Cutter, Piece } from './cuts/cut.js';
import { inLine, runs } from './cuts/runs.js';
import { lone, lookalikes, siblings } from './cuts/siblings.js';
import { judge, type Listing, type Sought } from './judge.js';
import { groupsIn, hullOf, type Scope } from './scope.js';
import { wantsOf } from './worth.js';

/** Earlier ones win a tie. */
const cutters: Cutter[] = [siblings, lookalikes, columns, runs, inLine, lone];

/**
 * Finds the items of a list in a scope: tries each way to cut it, and takes the one whose pieces are most like records.
 * After those come the items of any other listings, elsewhere in the scope, that are nearly as good.
 */
export function findItems(sought: Sought, scope: Scope, context: Context): Scope[][] {
  const wants = wantsOf(sought.fields, context);
  if (wants.length === 0) return [];
  const groups = groupsIn(scope, context.page);
  const cuts = cutters.flatMap((cut) => cut(groups, wants, context));
  let listings = bestFirst(cuts, sought, context);
  const [best] = listings;
  const found: Scope[][] = [];
  const most = sought.list?.identity.length ? weights.mostListings : 1;
  while (best && listings[0] && found.length < most) {
    const { items } = widest(listings[0], listings);
    found.push(items.map(({ stretches, node }) => ({ stretches, node })));
    listings = listings
      .filter(
        (other) =>
          other.bulk >= best.score * weights.otherListing && other.items.length > 1 && isApart(other.items, items),
      )
      .sort((a, b) => b.bulk - a.bulk);
  }
  return found;
}

/** Judges the longest cuts first, so that the many that are too short to come near the best need not be judged at all. */
function bestFirst(cuts: Piece[][], sought: Sought, context: Context): Listing[] {
  const most = wantsOf(sought.fields, context).reduce((sum, { bareRoom }) => sum + bareRoom, 0);
  const listings = new Map<Piece[], Listing>();
  let best = 0;
  for (const pieces of cuts.toSorted((a, b) => b.length - a.length)) {
    if (most ** 2 * pieces.length ** weights.count * weights.introduced < best * weights.wider) break;
    const listing = judge(pieces, sought, context);
    if (listing.score > 0) listings.set(pieces, listing);
    best = Math.max(best, listing.score);
  }
  return cuts
    .flatMap((pieces) => listings.get(pieces) ?? [])
    .sort((a, b) => b.score - a.score || loneSize(a) - loneSize(b));
}

function isApart(a: Scope[], b: Scope[]): boolean {
  const [ours, theirs] = [a, b].map((items) =>
    hullOf({ stretches: [items[0], items.at(-1)].flatMap((item) => item?.stretches ?? []) }),
  );
  return !ours || !theirs || ours.to <= theirs.from || theirs.to <= ours.from;
}

/** A few rich items may outscore the whole list that they are part of. */
function widest(best: Listing, listings: Listing[]): Listing {
  const keyOf = (item: Scope) => `${hullOf(item).from} ${hullOf(item).to} ${item.stretches.length}`;
  const keys = new Set(best.items.map(keyOf));
  const hasAll = ({ items }: Listing) => items.filter((item) => keys.has(keyOf(item))).length === keys.size;
  return listings
    .filter(({ score, items }) => score >= best.score * weights.wider && items.length > keys.size)
    .reduce((found, listing) => (listing.items.length > found.items.length && hasAll(listing) ? listing : found), best);
}

/** Of the groups that hold the same one item, the smallest is the item. */
function loneSize({ items: [only, other] }: Listing): number {
  return only && !other ? hullOf(only).to - hullOf(only).from : 0;
}
