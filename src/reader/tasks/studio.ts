import type { Field, SemanticType } from '../../definition/model.js';
import { own } from '../../definition/record.js';
import { createContext, extract } from '../../extract/index.js';
import { inertCopy } from '../../inspect/inert-copy.js';
import { iteratedPath, pathOfSimilar } from '../../inspect/iterate.js';
import { elementAt, type Pointed, pointedRowsOf, recordOf } from '../../inspect/rows.js';
import type { Pin } from '../../learn/index.js';
import { spansOf } from '../../locate/text/node-spans.js';
import type { Span } from '../../locate/text/span.js';
import { evaluateOnTree, generate, parsePath, printPath } from '../../lpath/index.js';
import { renderPage } from '../../page/index.js';
import type { PageInput } from '../../page/page.js';
import { SemoleError, UsageError } from '../../support/errors.js';
import { firstCopyOf } from '../first-copy.js';
import type { Tools } from '../plugins.js';
import type { ReadInput } from './read.js';

/** A page as the studio shows it, and the text of its boxes. */
export async function show(input: PageInput, { renderers }: Tools) {
  const page = await renderPage(input, renderers);
  return { title: page.title, html: inertCopy(page), boxes: page.boxes.map(({ text }) => text) };
}

/** Where each value and each of its rivals is printed. A path starts with its record's index. */
export async function inspect(
  { page: input, type: copy, tables: _, ...options }: ReadInput,
  { values, renderers }: Tools,
) {
  const type = firstCopyOf(copy);
  const page = await renderPage(input, renderers);
  const read = (as: SemanticType) => extract(page, as, { ...options, values, spans: true }).readings;
  const strict = read(type);
  // With no record, what was found all the same is still shown.
  const fields = type.fields.map((field) => (field.kind === 'ask' ? field : { ...field, required: false }));
  return (strict.length > 0 ? strict : read({ ...type, fields, needsAny: [] })).flatMap(
    ({ evidence, spans = {}, rivals = {} }, at) =>
      evidence.map(({ path, text }) => ({
        path: `${at}.${path}`,
        text,
        pins: own(spans, path)?.value.map(pinOf) ?? [],
        rivals: (own(rivals, path) ?? []).map(({ leader, chance }) => ({
          text: leader.text,
          confidence: chance,
          pins: leader.spans.map(pinOf),
        })),
      })),
  );
}

/** What was pointed at on a page, as the values of an example. */
export async function valuesOf(
  { page: input, fields, lessons, list }: { page: PageInput; fields: Field[]; lessons: Pointed; list: boolean },
  { renderers }: Tools,
) {
  return (list ? pointedRowsOf : recordOf)(lessons, fields, await renderPage(input, renderers));
}

/** The LPath of one selection, or an iterated one from two. */
export async function pathOf({ page: input, pins }: { page: PageInput; pins: Pin[] }, { renderers }: Tools) {
  const page = await renderPage(input, renderers);
  const [first, second] = pins.map((pin) => elementAt(pin, page));
  if (!first) throw new UsageError('Select something on the page first.');
  return second ? iteratedPath([first, second], page.document).path : printPath(generate(first));
}

/** For each selection, an iterated path to the places like it, if it has any. */
export async function likes({ page: input, pins }: { page: PageInput; pins: Pin[] }, { renderers }: Tools) {
  const page = await renderPage(input, renderers);
  return pins.map((pin) => {
    try {
      return pathOfSimilar(elementAt(pin, page), page.document);
    } catch (error) {
      if (error instanceof SemoleError) return undefined;
      throw error;
    }
  });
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
  return evaluateOnTree(parsePath(path), page.document).map(({ text, flowRange }) => ({
    text,
    pins: spansOf(flowRange, context).map(pinOf),
  }));
}

const pinOf = ({ box, start, end }: Span): Pin => ({ box: box.index, start, end });
