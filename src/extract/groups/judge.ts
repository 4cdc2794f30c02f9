import type { Field, RecordField } from '../../definition/model.js';
import { type Context, oncePer, takesAnyText } from '../context.js';
import { type Choices, choicesIn } from '../reading.js';
import { listing as weights } from '../weights/groups.js';
import { TOTAL } from '../wording.js';
import type { Piece } from './cuts/cut.js';
import { isIntroduced } from './home.js';
import { recordLabels } from './marks.js';
import { boxCountOf, boxIndexAt, byPlace, hullOf, within } from './scope.js';
import { twinsOf } from './twins.js';
import { type Worth, wantsOf, worthOf } from './worth.js';

/** What is sought: the fields of one item, and the field that holds the list, unless the page itself is the list. */
export interface Sought {
  fields: Field[];
  list?: RecordField;
  /** The fields of the single records beside the list, which may have a better claim to the same rows. */
  rivals?: Field[];
}

export interface Rated extends Piece {
  worth: Worth;
}

/** One way to read part of a page as a list. */
export interface Listing {
  items: Rated[];
  score: number;
  /** The score that it would have if every item were another thing. */
  bulk: number;
}

const NONE: Listing = { items: [], score: 0, bulk: 0 };

/** Keeps those of a cut's pieces that are records, and scores them as a list. */
export function judge(pieces: Piece[], sought: Sought, context: Context): Listing {
  const wants = wantsOf(sought.fields, context);
  const rated: Rated[] = [];
  for (const piece of pieces) {
    const worth = worthOf(piece, wants);
    if (hasOwnValue(worth, sought) && !isRivalsAlone(worth, sought) && !isTotal(piece, context))
      rated.push(Object.assign(piece, { worth }));
  }
  if (rated.length === 0) return NONE;
  const items = withoutRivals(belonging(withoutCrowds(inOneRegion(rated, context))), sought, context);
  const [first] = items;
  if (!first || !items.some((item) => isTelling(item, sought, context))) return NONE;
  const mean = items.reduce((sum, item) => sum + meritOf(item, sought, context), 0) / items.length;
  const label = sought.list && isIntroduced(sought.list, first, context) ? weights.introduced : 1;
  const each = mean * label * (first.evident ?? 1);
  return {
    items,
    score: each * countThings(items, sought, context) ** weights.count,
    bulk: each * items.length ** weights.count,
  };
}

/** The square of its worth, so that one whole record counts for more than its two halves. */
function meritOf(item: Rated, sought: Sought, context: Context): number {
  const naming = isNamed(item.worth, sought, context) ? 1 : weights.nameless;
  return (
    item.worth.total ** 2 * compactness(item) * naming * (partsTwins(item, sought, context) ? weights.halfTwins : 1)
  );
}

/** A large part of a page holds some of everything by chance, unless it is large for the list inside it. */
function compactness({ stretches, worth }: Rated): number {
  if (worth.met.some(({ inner }) => inner)) return 1;
  return Math.min(1, (weights.roomy / boxCountOf({ stretches })) ** weights.sprawl);
}

/** Items that the list's `identity` cannot tell apart, such as one service on each of many days, count once. */
function countThings(items: Rated[], sought: Sought, context: Context): number {
  if (!sought.list?.identity.length || items.length < 3) return items.length;
  const names = namingFields(sought, context);
  const keys = items.map((item, index) => {
    const naming = item.worth.met.filter(({ field }) => names.has(field.name) && !takesAnyText(field) && !field.match);
    const values = naming.flatMap(({ named, bare }) => [...within(named, item), ...within(bare, item)].sort(byPlace));
    return [...new Set(values.map(({ value }) => JSON.stringify(value)))].join() || index;
  });
  return new Set(keys).size;
}

/** Whether a piece has the label of one twin record and not of the other, as half of an item would. */
function partsTwins(piece: Piece, sought: Sought, context: Context): boolean {
  const named = twinsIn(sought, context).map((twin) => within(recordLabels(twin, context), piece).length > 0);
  return named.includes(true) && named.includes(false);
}

const twinsIn = oncePer(({ fields }: Sought, context): RecordField[] =>
  fields
    .filter((field) => field.kind === 'record')
    .filter((record) => !record.list && twinsOf(record, fields, context).length > 1),
);

/** The items of an inner list are not those of the list around it. */
function hasOwnValue({ met }: Worth, { fields }: Sought): boolean {
  return met.some(({ inner }) => !inner || fields.every((field) => field.kind === 'record' && field.list));
}

/** A piece whose only values are of fields that a rival has too is the rival's. */
function isRivalsAlone({ met }: Worth, { rivals = [] }: Sought): boolean {
  return met.every(({ field }) => rivals.some(({ name }) => name === field.name));
}

/** The line that sums a list up is no part of it. */
function isTotal({ stretches: [first] }: Piece, { page }: Context): boolean {
  return first !== undefined && TOTAL.test(page.boxes[boxIndexAt(first.from)]?.text ?? '');
}

/** Headings alone are a menu, and a field that a rival has too may be the rival's. With no name, one value tells little. */
function isTelling({ worth }: Rated, sought: Sought, context: Context): boolean {
  if (sought.list?.identity.length && worth.met.length < 2 && !isNamed(worth, sought, context)) return false;
  const telling = tellingFields(sought, context);
  return telling.size === 0 || worth.met.some(({ field, inner }) => inner || telling.has(field.name));
}

/** The same of a record that has been read. */
export function tellsSomething(choices: Choices, sought: Sought, context: Context): boolean {
  const telling = tellingFields(sought, context);
  const isGiven = (name: string) => choicesIn(choices.get(name)).some(({ candidate }) => candidate);
  return (
    telling.size === 0 ||
    sought.fields.some(({ name, kind }) => (kind === 'record' || telling.has(name)) && isGiven(name))
  );
}

const tellingFields = oncePer(({ fields, rivals = [] }: Sought): Set<string> => {
  const isShared = (name: string) => rivals.some((rival) => rival.name === name);
  const own = fields.filter((field) => field.kind === 'value' && !field.heading && !field.compute && !field.follow);
  const inner = fields.flatMap((field) => (field.kind === 'record' ? field.fields : []));
  const isTitled = own.every((field) => field.kind === 'value' && (field.is === 'Url' || field.is === 'Image'));
  return new Set([...(isTitled ? [] : own), ...inner].map(({ name }) => name).filter((name) => !isShared(name)));
});

/** Whether an item has something that tells it from the others, where its list says what does. */
function isNamed({ met }: Worth, sought: Sought, context: Context): boolean {
  const names = namingFields(sought, context);
  return names.size === 0 || met.some(({ field }) => names.has(field.name));
}

const namingFields = oncePer(({ fields, list }: Sought): Set<string> => {
  const identifying = (list?.identity.flat() ?? []).map((path) => path.replace(/^.*\.|\?$/g, ''));
  const own = fields.filter((field) => field.kind === 'value' && (field.heading || field.required));
  return new Set([...identifying, ...own.map(({ name }) => name)]);
});

/** A list does not go on in the page's sidebar or footer. */
function inOneRegion(pieces: Rated[], { page }: Context): Rated[] {
  const regionOf = (piece: Rated) => page.boxes[boxIndexAt(hullOf(piece).from)]?.region;
  const totals = new Map<unknown, number>();
  for (const piece of pieces) totals.set(regionOf(piece), (totals.get(regionOf(piece)) ?? 0) + piece.worth.total);
  if (totals.size < 2) return pieces;
  const [[region] = []] = [...totals].sort((a, b) => b[1] - a[1]);
  return pieces.filter((piece) => regionOf(piece) === region);
}

/** A piece that is a whole list by itself is no item among single records. */
function withoutCrowds(pieces: Rated[]): Rated[] {
  const single = pieces.filter(({ worth }) => !worth.isCrowded);
  return single.length > pieces.length * weights.mostlySingle ? single : pieces;
}

/** The pieces that hold about as much as is usual among them, and their neighbours that are built alike. Banners drop out. */
function belonging(pieces: Rated[]): Rated[] {
  if (pieces.length < 2) return pieces;
  const sum = (power: number) => pieces.reduce((total, { worth }) => total + worth.total ** power, 0);
  const usual = sum(2) / sum(1);
  const counts = new Map<string, number>();
  for (const { shape } of pieces) counts.set(shape, (counts.get(shape) ?? 0) + 1);
  const isFull = ({ worth, shape }: Rated) =>
    counts.get(shape) === 1
      ? worth.named >= usual * weights.full || worth.total >= usual * weights.fullWhenOdd
      : worth.total >= usual * weights.full;
  const kindOf = ({ shape, parent }: Rated) => `${parent?.index} ${shape}`;
  const kinds = new Set(pieces.filter(isFull).map(kindOf));
  return pieces.filter((piece) => kinds.has(kindOf(piece)));
}

/** A piece with more of a rival's labels than of its own is the rival's, unless it is named and the whole list is like that. */
function withoutRivals(pieces: Rated[], sought: Sought, context: Context): Rated[] {
  const rivals = sought.rivals?.length ? wantsOf(sought.rivals, context) : [];
  if (rivals.length === 0) return pieces;
  const isRivals = pieces.map((piece) => worthOf(piece, rivals).labels > piece.worth.labels);
  const isUsual = pieces.length > 1 && isRivals.filter(Boolean).length * 2 > pieces.length;
  return pieces.filter(({ worth }, index) => !isRivals[index] || (isUsual && isNamed(worth, sought, context)));
}
