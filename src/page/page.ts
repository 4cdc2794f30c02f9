import type { AnyNode, Document, Element } from 'domhandler';
import type { DataRecord, Json } from '../definition/record.js';
import { SourceFailure } from '../support/status.js';
import { didYouMean } from '../support/suggest.js';

/** A page as a reader sees it, whichever renderer made it. */
export interface Page {
  url?: string;
  /** What relative links resolve against. */
  baseUrl?: string;
  /** The encoding of its links' queries, unless that is UTF-8. */
  linkEncoding?: string;
  /** The `lang` attribute, else `Content-Language`. */
  lang?: string;
  title: string;
  /** In reading order. Text that can never be seen is left out. */
  boxes: Box[];
  /** In reading order, parents first; the first is the whole page. */
  groups: Group[];
  embedded: Embedded;
  /** The DOM, for `css`, `path`, forms, and the features that look at tags and classes. */
  document: Document;
  /** For a template's slots. Without it, they are not used. */
  markup?: Markup;
}

/** A page's markup, for reading a few of its elements with no style sheet and no layout. */
export interface Markup {
  /** The elements under a node that a CSS selector matches, in document order. */
  select(selector: string, from: AnyNode): Element[];
  /** What an element prints, by its tags, conventional class names and inline styles. The boxes have no place. */
  boxesOf(element: Element): Box[];
  /** All of the page as it was sent, in UTF-8 with one character for each byte. */
  readonly source: string;
  /** The source's texts that have a figure with a point, comma, slash or dash in it. They tell its locale. */
  figures(): Iterable<string>;
  /** The currency that its JSON-LD, microdata and `<meta>` give its prices, unless they name several. */
  currency(): string | undefined;
}

/** In CSS pixels: true from the browser, estimated by the default renderer. */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export type Role = 'text' | 'heading' | 'item' | 'cell' | 'control' | 'image';
export type Region = 'main' | 'header' | 'navigation' | 'aside' | 'footer';

/** One unbroken stretch of inline text: a block, a cell or a line break ends it. */
export interface Box {
  index: number;
  /** Never empty; trimmed, with spaces collapsed. */
  text: string;
  rect: Rect;
  /** They cover the text without gaps. Every inline element starts a new one. */
  runs: Run[];
  role: Role;
  /** 1 to 6 for a heading, otherwise 0. */
  level: number;
  region: Region;
  /** The innermost group around it. */
  group: Group;
  /** Out of sight until the reader opens it: a closed tab, panel or menu. */
  folded: boolean;
  /** A horizontal rule stands between it and the box before. */
  ruled?: boolean;
}

export interface Run {
  start: number;
  end: number;
  /** In pixels; 16 is plain text. */
  size: number;
  /** 400 is plain, 700 bold. */
  weight: number;
  struck: boolean;
  raised: boolean;
  /** The `href` as written. */
  link?: string;
  /** The address of the image that this text stands for, or was read from, as written. */
  image?: string;
  /** What the author called the inline elements around it: see `Group.hints`. */
  hints: string;
  node: Element;
}

export type GroupKind = 'block' | 'list' | 'item' | 'table' | 'row' | 'cell' | 'term' | 'definition' | 'form';

/** A block that holds the boxes `start` up to `end`. Empty cells and definitions are kept, so that gaps show. */
export interface Group {
  index: number;
  kind: GroupKind;
  parent?: Group;
  children: Group[];
  depth: number;
  start: number;
  end: number;
  rect: Rect;
  /** Its children stand side by side: a table row, or a flex, grid or floated row. */
  horizontal: boolean;
  /** A cell's place in its table, with spans resolved. */
  cell?: { table: Group; row: number; column: number; rowSpan: number; columnSpan: number; header: boolean };
  /** Equal for groups that are styled alike, which is how a reader sees repetition. */
  look: string;
  /** What the author called it (class, id, itemprop, aria-label and the like), as lower-case words with spaces between. */
  hints: string;
  node: Element;
}

/** What the page tells programs. */
export interface Embedded {
  /** JSON-LD, microdata and RDFa things in JSON-LD's shape, with `@type` as bare names and references resolved. */
  things: { syntax: 'json-ld' | 'microdata' | 'rdfa'; data: { [property: string]: Json } }[];
  /** Open Graph and other `<meta>` values, by lower-case name. */
  meta: ReadonlyMap<string, string[]>;
  /**
   * Application state found in scripts, by each one's id or variable. Parsing it is costly, so `holding` limits it to
   * the scripts that hold some text.
   */
  state(holding?: string): DataRecord;
}

/** The bytes of a page, and what came with them. */
export interface PageInput {
  body: Uint8Array | string;
  url?: string;
  contentType?: string;
  contentLanguage?: string;
  /** The name of the renderer to use in place of the default one. */
  renderer?: string;
  /** What was read in the page's images, by each one's address as written. */
  imageTexts?: Record<string, ImageLine[]>;
}

/** An element, by its position among the page's elements with its tag, from 0. */
export interface ElementPosition {
  tag: string;
  index: number;
}

/** One line of text in an image. `size` and `x` are in the image's pixels. */
export interface ImageLine {
  size: number;
  columns: { x: number; text: string }[];
}

/** Turns bytes into boxes. A plugin adds its own by exporting `renderers`. */
export interface Renderer {
  /** What a template's `render` key calls it. */
  name: string;
  render(input: PageInput): Page | Promise<Page>;
}

/** The built-in renderers and those of plugins, by name. */
export type Renderers = ReadonlyMap<string, Renderer>;

/** Renders a page with the renderer that it names. */
export async function renderPage(input: PageInput, renderers: Renderers): Promise<Page> {
  const name = input.renderer ?? 'default';
  const renderer = renderers.get(name);
  if (renderer) return renderer.render(input);
  throw new SourceFailure(
    'TEMPLATE_ERROR',
    `There is no renderer "${name}".${didYouMean(name, [...renderers.keys()])}`,
  );
}
