// A file of its own, so that the public types do not reach the reader's, which need packages that users may lack.
import type { ExampleValues } from '../learn/index.js';

/** A page that you hold, and what should be read from it. */
export interface LearnExample {
  page: string | Uint8Array | ArrayBuffer;
  /** The page's address, against which links resolve. It is never fetched. */
  url?: string;
  contentType?: string;
  /** Relative dates count from here. */
  now?: Date;
  /**
   * Each field's text as it is printed: an array for a list, and an object or dotted names for a nested record.
   * For a page that lists many records, an array of one or two of them.
   * When no example has values, the pages teach themselves.
   */
  values?: ExampleValues | ExampleValues[];
}
