// Whether a page shows one thing of a type, lists such things, or does neither.
import type { Field, SemanticType } from '../definition/model.js';
import type { Evidence, Reading } from '../definition/record.js';
import { isSiteWide } from '../extract/features/place.js';
import { createContext, extract, type ReadingOptions } from '../extract/index.js';
import type { PlacedReading } from '../extract/records/reading.js';
import { thingsOn } from '../locate/text/things.js';
import type { Box, Group, Page } from '../page/page.js';
import { distinctiveFields, nameIn } from './fill.js';

/** What one page says for being a thing's own. */
export interface Signs {
  /** It gives a record, which any page with a heading may do. */
  isRecord: boolean;
  name: string;
  /** For each field but the heading: how sure its value is, and its text. Only values that are the page's own. */
  values: Record<string, [confidence: number, text: string]>;
  /** The sum of the confidences of its other values, which belong to things that it lists. */
  borrowed: number;
  /** Its data for programs says that it is about a thing of the type. */
  isDeclared: boolean;
  /** The share of its main text that is in links. */
  linkShare: number;
}

export interface Assessment {
  signs: Signs;
  /** Each with the link to its own page. */
  rows: Reading[];
  /** It says that its list has nothing in it. */
  isEmptyList: boolean;
}

const KEPT_TEXT = 60;

/** Reads a page both as one thing and as a list. A value that both readings take from one place is the list's. */
export function assess(page: Page, type: SemanticType, options: ReadingOptions): Assessment {
  const [one] = extract(page, type, { ...options, spans: true }).readings;
  const list = extract(page, type, { ...options, spans: true, list: true, links: true });
  const context = createContext(page, type, options);
  const name = one ? nameIn(one.data, type) : '';
  const rows = list.readings.filter((row) => !(headingOf(row, type)?.level === 1 && hasPagesName(row, name, type)));
  const others = rows.filter((row) => rows.length > 1 || !hasPagesName(row, name, type));
  const signs: Signs = { isRecord: one !== undefined, name, values: {}, borrowed: 0, isDeclared: false, linkShare: 0 };

  for (const field of one ? distinctiveFields(type) : []) {
    const found = surestOf(one?.evidence ?? [], field);
    const boxes = boxesOf(one, field);
    if (!found?.confidence || (boxes[0] && isSiteWide(boxes[0], context))) continue;
    const holders = others.filter((row) => boxesOf(row, field).length > 0);
    const holder = holders.find((row) => boxesOf(row, field).some((box) => boxes.includes(box)));
    const isRows =
      holder && (holders.length > 1 || holder.link) && isNearer(boxes, headingOf(holder, type), headingOf(one, type));
    if (isRows) signs.borrowed += found.confidence;
    else signs.values[field.name] = [found.confidence, (found.text ?? '').slice(0, KEPT_TEXT)];
  }
  signs.isDeclared = thingsOn(context).some(
    ({ ofType, isIncidental, isHere, likeness = 0, peers }) =>
      ofType && !isIncidental && (isHere || likeness > 0.7 || (likeness > 0.4 && peers.length === 1)),
  );
  signs.linkShare = linkShareOf(page);
  return { signs, rows: rows.map(({ spans: _, ...row }) => row), isEmptyList: list.empty === true };
}

const isOf = (path: string, { name }: Field): boolean => path === name || path.startsWith(`${name}.`);

const surestOf = (evidence: Evidence[], field: Field): Evidence | undefined =>
  evidence.filter(({ path }) => isOf(path, field)).sort((a, b) => (b.confidence ?? 0) - (a.confidence ?? 0))[0];

const boxesOf = (reading: PlacedReading | undefined, field: Field): Box[] =>
  Object.entries(reading?.spans ?? {}).flatMap(([path, { value }]) =>
    isOf(path, field) ? value.map(({ box }) => box) : [],
  );

function headingOf(reading: PlacedReading | undefined, { fields }: SemanticType): Box | undefined {
  const heading = fields.find((field) => field.kind === 'value' && field.heading);
  return heading && boxesOf(reading, heading)[0];
}

/** Whether a value goes with a row's heading, and not with the page's: it comes under it, or in one block with it. */
function isNearer([value]: Box[], row: Box | undefined, page: Box | undefined): boolean {
  if (!value || !row || !page || row === page) return true;
  const isBetween = (box: Box, from: Box, to: Box) => from.index <= box.index && box.index <= to.index;
  if (row.index <= value.index && !isBetween(page, row, value)) return true;
  const holds = ({ start, end }: Group, { index }: Box) => start <= index && index < end;
  let group: Group | undefined = value.group;
  while (group && !holds(group, row)) group = group.parent;
  return group !== undefined && !holds(group, page);
}

/** Asked for a list, the reader may take a thing's own page for a list of one, or for the first of its neighbours. */
function hasPagesName(row: PlacedReading, name: string, type: SemanticType): boolean {
  return headingOf(row, type)?.runs[0]?.link === undefined && nameIn(row.data, type) === name;
}

function linkShareOf({ boxes }: Page): number {
  let [linked, all] = [0, 0];
  for (const { region, folded, text, runs } of boxes) {
    if (region !== 'main' || folded) continue;
    all += text.length;
    for (const { link, start, end } of runs) if (link !== undefined) linked += end - start;
  }
  return linked / (all || 1);
}
