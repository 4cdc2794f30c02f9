import type { Field, RecordField } from '../../definition/model.js';
import type { Group } from '../../page/page.js';
import type { Context } from '../context.js';
import { listing as weights } from '../weights.js';
import { columns } from './cuts/columns.js';
import type { Cutter, Piece } from './cuts/cut.js';
import { inLine, runs } from './cuts/runs.js';
import { lone, lookalikes, siblings } from './cuts/siblings.js';
import { isIntroduced } from './home.js';
import { groupsIn, hullOf, type Scope } from './scope.js';
import { type Want, type Worth, wantsOf, worthOf } from './worth.js';

/** One way to read part of a page as a list. */
export interface Listing {
  items: (Piece & { worth: Worth })[];
  score: number;
}

/** What is sought: the fields of one item, and the field that holds the list, unless the page itself is the list. */
export interface Sought {
  fields: Field[];
  list?: RecordField;
  /** The fields of the single records beside the list, which may have a better claim to the same rows. */
  rivals?: Field[];
}

/** Earlier ones win a tie. */
const cutters: Cutter[] = [siblings, lookalikes, columns, runs, inLine, lone];

/** Finds the items of a list in a scope: tries each way to cut it, and takes the one whose pieces are most like records. */
export function findItems(sought: Sought, scope: Scope, context: Context): Scope[] {
  const wants = wantsOf(sought.fields, context);
  if (wants.length === 0) return [];
  const groups: Group[] = groupsIn(scope, context.page);
  const listings = cutters
    .flatMap((cut) => cut(groups, wants, context))
    .map((pieces) => judge(pieces, wants, sought, context))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || sizeOf(a) - sizeOf(b));
  const [best] = listings;
  return best ? widest(best, listings).items.map(({ stretches }) => ({ stretches })) : [];
}

function judge(pieces: Piece[], wants: Want[], sought: Sought, context: Context): Listing {
  const rated = pieces.map((piece) => ({ ...piece, worth: worthOf(piece, wants) }));
  const items = belonging(rated.filter((piece) => isRecord(piece, sought, context)));
  const [first] = items;
  if (!first) return { items, score: 0 };
  const squares = items.reduce(
    (sum, item) => sum + item.worth.total ** 2 * (isNamed(item.worth, sought) ? 1 : weights.nameless),
    0,
  );
  const label = sought.list && isIntroduced(sought.list, first, context) ? weights.introduced : 1;
  return { items, score: (squares / items.length) * items.length ** weights.count * label };
}

function isRecord(piece: Listing['items'][number], sought: Sought, context: Context): boolean {
  const { worth } = piece;
  if (!worth.met.some(({ inner }) => !inner) && !sought.fields.every((field) => field.kind === 'record' && field.list))
    return false;
  if (worth.total === 0) return false;
  return (
    !sought.rivals ||
    isNamed(worth, sought) ||
    worthOf(piece, wantsOf(sought.rivals, context)).named < worth.named + 0.01
  );
}

/** Whether an item has something that tells it from the others, where its list says what does. */
function isNamed({ met }: Worth, { fields, list }: Sought): boolean {
  const names = (list?.identity.flat() ?? []).map((path) => path.replace(/^.*\.|\?$/g, ''));
  for (const field of fields) if (field.kind === 'value' && (field.heading || field.required)) names.push(field.name);
  return names.length === 0 || met.some(({ field }) => names.includes(field.name));
}

/** The pieces that hold about as much as is usual among them, and those that are built like these. Banners drop out. */
function belonging(pieces: Listing['items']): Listing['items'] {
  if (pieces.length < 2) return pieces;
  const sum = (power: number) => pieces.reduce((total, { worth }) => total + worth.total ** power, 0);
  const usual = sum(2) / sum(1);
  const counts = new Map<string, number>();
  for (const { shape } of pieces) counts.set(shape, (counts.get(shape) ?? 0) + 1);
  const isFull = ({ worth, shape }: Listing['items'][number]) =>
    counts.get(shape) === 1
      ? worth.named >= usual * weights.full || worth.total >= usual * weights.fullWhenOdd
      : worth.total >= usual * weights.full;
  const shapes = new Set(pieces.filter(isFull).map(({ shape }) => shape));
  return pieces.filter(({ shape }) => shapes.has(shape));
}

/** A few rich items may outscore the whole list that they are part of. */
function widest(best: Listing, listings: Listing[]): Listing {
  const keyOf = (item: Scope) => `${hullOf(item).from} ${hullOf(item).to}`;
  const keys = new Set(best.items.map(keyOf));
  let found = best;
  for (const listing of listings) {
    if (listing.score < best.score * weights.wider) break;
    if (
      listing.items.length > found.items.length &&
      listing.items.filter((item) => keys.has(keyOf(item))).length === keys.size
    )
      found = listing;
  }
  return found;
}

function sizeOf({ items }: Listing): number {
  return items.length === 1 && items[0] ? hullOf(items[0]).to - hullOf(items[0]).from : 0;
}
