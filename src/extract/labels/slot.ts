import type { Span } from '../candidate.js';

/** A place beside a label where its value may stand. */
export interface Slot {
  /** The lines of text, nearest first. None when the place is blank. */
  spans: Span[];
  /** Further lines that run on with no caption of their own, as the rest of an address or a list does. */
  more: Span[];
  side: 'after' | 'before';
  /** The label shares its line with the value. */
  inline: boolean;
  /** From 0 to 1: how surely this place belongs to the label. */
  weight: number;
  /** Its place in the row or column of cells that one header heads. */
  rank?: number;
}
