// What the studio's page and its server send each other. Each call is a POST of JSON to /studio/api/<name>.
import type { Pin } from '../learn/index.js';

export type { Pin };

export interface Calls {
  catalog(input: object): CatalogView;
  open(input: { url: string } | PageSource): OpenPage;
  /** A type's file, to start a draft from. */
  openType(input: { type: string }): NonNullable<Draft['savedType']>;
  /** A saved template as a draft, with the pages of its examples. */
  openTemplate(input: { type: string; site: string }): { draft: Draft; pages: OpenPage[] };
  preview(input: DraftState & { page?: string }): Preview;
  pathOf(input: { page: string; pins: Pin[] }): { path: string };
  selectedBy(input: { page: string; path: string }): { items: { text: string; pins: Pin[] }[] };
  /** With `questions` nothing was written. Call again with the `id` of each in `agreed`. */
  save(input: DraftState & { agreed: string[] }): { questions: StudioQuestion[] } | Saved;
  startJob(input: DraftState & JobRequest): StudioJob;
  /** The last job, if there is one. */
  job(input: { stop?: boolean }): StudioJob | null;
  /** Writes the template that a finished `add` made. */
  keepJob(input: object): StudioJob;
}

export interface CatalogView {
  /** The user's folder. */
  dir: string;
  types: { name: string; fields: string[]; args: string[]; onlyLists: boolean }[];
  valueTypes: string[];
  /** The user's own templates that read pages. */
  templates: { type: string; site: string }[];
}

/** All that the server needs to hold a page again after a restart. */
export interface PageSource {
  name: string;
  base64: string;
  url?: string;
  contentType?: string;
}

export interface OpenPage {
  id: string;
  source: PageSource;
  /** A name for its site. */
  site: string;
  /** When it was opened. */
  now: string;
  /** A copy that can run and load nothing. */
  html: string;
  /** The text of each box, which pins point into. */
  boxes: string[];
}

/** A draft, and the hash of each file that it has written. The server keeps neither. */
export interface DraftState {
  draft: Draft;
  written: Record<string, string>;
  /** Saving removes the files that it no longer has. */
  removesOld?: boolean;
}

/** The saved files that were opened, and every change to them. The files to save follow from this alone. */
export interface Draft {
  /** As typed. */
  type: string;
  /** Without it the type is new. */
  savedType?: SavedFile;
  /** `opened` has the indexes of the examples that became pages. */
  savedTemplate?: SavedFile & { list: boolean; opened: number[] };
  /** Until they are typed, these two follow the first page. An empty url means none. */
  site: string | null;
  url: string | null;
  /** The pages list many records. */
  list: boolean;
  /** The type may gain a query, when none of its own fits the url. */
  addsQuery: boolean;
  /** The first is the example of the query. */
  pages: DraftPage[];
  /** The fields that were added or changed. */
  fields: FieldEdit[];
  /** Fields of the saved type that go, by their saved names. */
  removed: string[];
  /** Dotted fields whose saved rules go. */
  reset: string[];
  /** LPaths that were set by hand, by dotted field. The empty name stands for a list's rows. */
  paths: Record<string, string>;
}

/** A file as it was when it was opened. */
export interface SavedFile {
  /** The type's or the site's. */
  name: string;
  /** From the user's folder. */
  file: string;
  text: string;
  /** Null for a shipped file, which is copied there if it changes. */
  hash: string | null;
}

export interface FieldEdit {
  name: string;
  /** Its name in the saved type. */
  was?: string;
  /** Without it, a new field's value type is guessed. */
  is?: string;
  list: boolean;
}

/** A place on the page or, for a value that it does not print, the text. */
export type ExampleValue = Pin | string;

/** By dotted field. An empty list says that the page lacks the field. */
export type Lessons = Record<string, ExampleValue[]>;

export interface DraftPage {
  id: string;
  site: string;
  now: string;
  /** The example arguments that were typed. */
  args: Record<string, string>;
  lessons: Lessons;
  /** Which of the saved template's examples it is. */
  example?: number;
  /** What that example expects. A field that is taught anew must still give it. */
  recalled: Lessons;
}

export interface Preview {
  fields: FieldPreview[];
  /** What the page gives. */
  records: PreviewTable;
  /** The page has `count` places like the one that was taught of a field, and only so many are `read`. The paths read all. */
  missed?: { field: string; read: number; count: number; rows: string; paths: Draft['paths'] };
  /** The url that would be saved, and the arguments of its example. */
  url: string;
  args: { name: string; value: string }[];
  /** The files that saving would write; a page's copy has no text. */
  files: { name: string; text?: string }[];
  /** Files that the draft opened or wrote, and no longer has. */
  old: string[];
  /** While there is one, nothing can be saved. */
  problems: string[];
  notes: string[];
  /** None of the type's queries fits, and `addsQuery` would give it this one. */
  missingQuery?: string;
}

export interface FieldPreview {
  /** Dotted, without list indexes. */
  path: string;
  is: string;
  list: boolean;
  /** It takes several examples: it is a list, or is in one. */
  many: boolean;
  /** The saved template has a rule for it. */
  isSaved: boolean;
  /** The template says that the site lacks it. */
  isAbsent: boolean;
  /** Why what was taught of it was not learned. */
  problem?: string;
  found: { text: string; label: string | null; confidence: number; pins: Pin[] }[];
  /** Why nothing was found. */
  reason: string | null;
  /** The other values that could be right. */
  rivals: { text: string; confidence: number; pins: Pin[] }[];
}

export interface PreviewTable {
  columns: string[];
  /** Of a very long list, only the first. */
  rows: (string | null)[][];
  count: number;
}

export interface StudioQuestion {
  id: string;
  text: string;
  /** It is about a file that was opened, which the draft can take again from the disk. */
  isStale?: boolean;
}

export interface Saved {
  written: DraftState['written'];
  /** Those that changed. */
  files: string[];
  removed: string[];
  /** What the first example gives, replayed from the saved files. */
  records: PreviewTable;
  /** A query that the server can answer, or else what is needed for one. */
  query?: string;
  advice?: string;
}

export type JobRequest =
  | { kind: 'add'; url: string; site?: string; args: Record<string, string> }
  | { kind: 'crawl'; url: string; maxPages: number };

export interface StudioJob {
  state: 'running' | 'done' | 'stopped' | 'failed';
  /** What it is doing, or how it ended. */
  text: string;
  /** From 0 to 1. */
  progress: number;
  records: PreviewTable;
  notes: string[];
  /** The template that `add` made. */
  file?: { name: string; text: string };
}
