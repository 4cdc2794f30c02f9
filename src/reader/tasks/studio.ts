import { type Element, isTag } from 'domhandler';
import type { Reading } from '../../definition/record.js';
import { createContext, extract } from '../../extract/index.js';
import { spansOf } from '../../extract/text/node-spans.js';
import type { Span } from '../../extract/text/span.js';
import type { Pin } from '../../learn/index.js';
import { evaluate, generalizeElements, generate, parsePath, printPath } from '../../lpath/index.js';
import { commonAncestor } from '../../lpath/tree.js';
import { renderPage } from '../../page/index.js';
import type { Page, PageInput } from '../../page/page.js';
import { UsageError } from '../../support/errors.js';
import { firstCopyOf } from '../first-copy.js';
import { inertCopy } from '../studio/inert-copy.js';
import type { Tools } from '../tools.js';
import type { ReadInput } from './read.js';

export interface PinnedReading extends Reading {
  /** Where each value is printed, by its dotted path. */
  pins: Record<string, Pin[]>;
}

/** A page as the studio shows it, and the text of its boxes. */
export async function show(input: PageInput, { renderers }: Tools) {
  const page = await renderPage(input, renderers);
  return { title: page.title, html: inertCopy(page), boxes: page.boxes.map(({ text }) => text) };
}

/** Reads a page, and tells where each value stands. With no record, `evidence` says what was found all the same. */
export async function inspect(
  { page: input, type: copy, tables: _, ...options }: ReadInput,
  { values, renderers }: Tools,
) {
  const type = firstCopyOf(copy);
  const page = await renderPage(input, renderers);
  const read = (lenient: boolean) => {
    const fields = type.fields.map((field) =>
      lenient && field.kind !== 'ask' ? { ...field, required: false } : field,
    );
    return extract(page, lenient ? { ...type, fields, needsAny: [] } : type, { ...options, values, spans: true })
      .readings;
  };
  const strict = read(false);
  const readings = (strict.length > 0 ? strict : read(true)).map(({ data, evidence, spans = {} }): PinnedReading => {
    const pins = Object.entries(spans).map(([path, { value }]) => [path, value.map(pinOf)]);
    return { data, evidence, pins: Object.fromEntries(pins) };
  });
  return { readings, fits: strict.length > 0 };
}

/** The LPath of one selection, or an iterated one from several. */
export async function pathOf({ page: input, pins }: { page: PageInput; pins: Pin[] }, { renderers }: Tools) {
  const page = await renderPage(input, renderers);
  const [first, ...others] = pins.map((pin) => elementAt(pin, page));
  if (!first) throw new UsageError('Select something on the page first.');
  return printPath(others.length === 0 ? generate(first) : generalizeElements([first, ...others], page.document));
}

/** What an LPath selects: each item's text, and where it is printed, if it is. */
export async function selectedBy(
  { page: input, path, now }: { page: PageInput; path: string; now: Date },
  tools: Tools,
) {
  const page = await renderPage(input, tools.renderers);
  const nothing = {
    name: '',
    schemaOrg: [],
    queries: [],
    identity: [],
    needsAny: [],
    freshFor: 0,
    fields: [],
    fingerprint: '',
  };
  const context = createContext(page, nothing, { values: tools.values, now });
  return evaluate(parsePath(path), page.document).map(({ text, stretch }) => ({
    text,
    pins: spansOf(stretch, context).map(pinOf),
  }));
}

const pinOf = ({ box, start, end }: Span): Pin => ({ box: box.index, start, end });

/** The innermost element that holds all of a selection. */
function elementAt({ box, start, end, endBox = box }: Pin, { boxes }: Page): Element {
  const first = boxes[box]?.runs.find((run) => run.end > start)?.node;
  const last = boxes[endBox]?.runs.findLast((run) => run.start < end)?.node;
  const holder = first && last && (first === last ? first : commonAncestor([first, last]));
  if (holder && isTag(holder)) return holder;
  throw new UsageError('The selection is not on this page.');
}
