// What the layouts of a list are given.
import { type Column, pictured } from './columns.js';
import { link, type Skin } from './skin.js';
import { between, filled } from './words.js';

export interface Listing {
  skin: Skin;
  /** The index of each item. */
  items: number[];
  title: Column;
  facts: Column[];
  href?: Column;
  image?: Column;
  summary?: Column;
}

export function linked({ href }: Listing, at: number, html: string): string {
  const address = href?.values[at]?.html;
  return address && html ? link(html, address) : html;
}

export const titleOf = (listing: Listing, at: number) => linked(listing, at, `${listing.title.values[at]?.expected}`);
export const pictureOf = (listing: Listing, at: number) =>
  linked(listing, at, pictured(listing.image, listing.title, at));

/** Cuts the items into runs. In each, all items take the first one's value of `shared`. */
export function runsOf({ skin, items }: Listing, shared?: Column): number[][] {
  const runs: number[][] = [];
  for (let rest = items; rest.length > 0; rest = rest.slice(runs.at(-1)?.length)) {
    runs.push(rest.slice(0, between(skin.random, 2, 6)));
  }
  const value = (at = 0) => shared?.values[at] ?? shared?.values.find(Boolean) ?? null;
  if (shared) shared.values = runs.flatMap((run) => run.map(() => value(run[0])));
  return runs;
}

/** The items in sections: in this share of calls under headings, which may be a date that belongs to their items. */
export function sectionsOf(listing: Listing, share: number) {
  const { skin, items, facts } = listing;
  if (items.length < 5 || !skin.random.chance(share)) return { listing, sections: [{ heading: '', items }] };
  const date = facts.find(({ fact, evident, values }) => fact.maker === 'date' && evident && values[0]);
  const sections = runsOf(listing, date).map((run) => ({
    heading: date?.values[run[0] ?? 0]?.html ?? filled(skin.random, 'Group ^#'),
    items: run,
  }));
  if (date) date.nameless = true;
  return { listing: { ...listing, facts: facts.filter((column) => column !== date) }, sections };
}
