// What the studio's page and its server send each other. Each call is a POST of JSON to /studio/api/<name>.
import type { Pin } from '../learn/index.js';

export type { Pin };

export interface Calls {
  catalog(input: object): { types: string[]; valueTypes: string[] };
  open(input: { url: string } | { name: string; base64: string }): OpenPage;
  preview(input: { draft: Draft; page: string }): Preview;
  pathOf(input: { page: string; pins: Pin[] }): { path: string };
  selectedBy(input: { page: string; path: string }): { items: { text: string; pins: Pin[] }[] };
  save(input: { draft: Draft; replace: boolean }): { written: string[]; query: string };
}

export interface OpenPage {
  id: string;
  name: string;
  url?: string;
  /** A name for its site. */
  site: string;
  /** A copy that can run and load nothing. */
  html: string;
  /** The text of each box, which pins point into. */
  boxes: string[];
}

/** All that the user has taught so far. The server keeps only the pages. */
export interface Draft {
  /** A type that exists, or the name of a new one. */
  type: string;
  site: string;
  /** The template's `url`; empty for one that serves only `extract`. */
  url: string;
  /** The pages list many records. */
  list: boolean;
  /** Fields that the type does not have yet. Without `is`, the value type is guessed. */
  added: { name: string; is?: string; list: boolean }[];
  /** By page, then by dotted field. No pin means that the page lacks the field. */
  lessons: Record<string, Record<string, Pin[]>>;
  /** LPaths that were set by hand, by dotted field. */
  paths: Record<string, string>;
}

export interface Preview {
  fields: FieldPreview[];
  /** The files that saving would write. */
  files: { name: string; text: string }[];
  warnings: string[];
}

export interface FieldPreview {
  /** Dotted, without list indexes. */
  path: string;
  is: string;
  /** It takes several examples: it is a list, or is in one. */
  many: boolean;
  found: { text: string; label: string | null; confidence: number; pins: Pin[] }[];
  /** Why nothing was found. */
  reason: string | null;
}
