import { type Expected, expectedBy, namesFor } from '../../data/csv/columns.js';
import { type HeadQuery, readHead } from '../../data/head-of-list.js';
import { describePage, pageData, whyNotInPage } from '../../data/page-data.js';
import { type ParsedReply, parseReply } from '../../data/parse-reply.js';
import {
  asList,
  hasTypedValue,
  type TypingContext,
  typedValuesOf,
  typeRecord,
  unreadableRequired,
} from '../../data/type-record.js';
import { usesOf } from '../../definition/expression-uses.js';
import type { Field, SemanticType } from '../../definition/model.js';
import { type DataRecord, isRecord, type Json, type Reading } from '../../definition/record.js';
import { createContext } from '../../extract/index.js';
import { withComputedFields } from '../../extract/records/computed-fields.js';
import { toReading } from '../../extract/records/reading.js';
import { noRecords, sniff } from '../../page/formats/sniff.js';
import { asMarkup, parsePage } from '../../page/index.js';
import { SourceFailure } from '../../support/status.js';
import { localeOf } from '../../values/locale.js';
import { firstCopyOf } from '../first-copy.js';
import type { Tools } from '../plugins.js';
import { type Evaluation, evaluateOver } from './evaluate.js';

export interface ReshapeInput extends Required<Evaluation> {
  type: SemanticType;
  locale?: string;
  timezone?: string;
  /** Given when the head of a long list is enough. */
  asked?: HeadQuery;
  /** An HTML page that lacks what the expression asks for will be read as a page. */
  orPage?: boolean;
}

export interface Reshaped {
  readings: Reading[];
  /** The expression gave nothing, or an empty list. */
  empty?: boolean;
  /** Why there is no record. */
  reason?: string;
  /** The reply is a page, and the expression reads none of its data. */
  html?: boolean;
  /** Only the head of the list was read. */
  more?: boolean;
  /** Why rows of a table are missing from the records. */
  lost?: string;
}

/** Turns a JSON, XML or CSV reply, or a page's own data, into typed records, by a template's `data`. */
export async function reshape(input: ReshapeInput, { values }: Tools): Promise<Reshaped> {
  const { expression, now, tables, timezone } = input;
  if (sniff(input.response.body) === 'pdf')
    return { readings: [], html: true, reason: 'The reply is a PDF, which is read as a page: leave out "data".' };
  const response = await asMarkup(input.response).catch(noRecords);
  if ('readings' in response) return response;
  const type = firstCopyOf(input.type);
  const expected = expectedBy(expression, type.fields);
  const parsed = parseReply(response, expected);
  const page = pageData(response, parsed, expression);
  if ('problem' in parsed && !page) {
    const html = parsed.format === 'html';
    return { readings: [], reason: html && !input.orPage ? describePage(response) : parsed.problem, html };
  }
  const items = asList(await evaluateOver(page ?? parsed.value, input));
  const unmet = page && items.length === 0 ? whyNotInPage(page, expression) : undefined;
  if (unmet) return { readings: [], reason: unmet, html: true };
  const other = page ? undefined : whyAnotherReply(parsed, expected, response.contentType);
  if (items.length === 0) return { readings: [], empty: !other, reason: other ?? 'The reply holds no record.' };
  const stray = items.find((item) => !isRecord(item));
  if (stray !== undefined) {
    const shown = JSON.stringify(stray).slice(0, 60);
    throw new SourceFailure('TEMPLATE_ERROR', `"data" must give a record or a list of records, and gave ${shown}.`);
  }

  // Programs write a decimal point everywhere, though a spreadsheet may not; the reply's own values tell the rest.
  const clues = parsed.format === 'csv' ? {} : { lang: 'en', url: response.url };
  const { locale } = localeOf({ ...clues, locale: input.locale, texts: textsIn(items) });
  const blank = createContext(parsePage({ body: '', url: response.url }), type, {
    values,
    now,
    locale: input.locale,
    timezone,
  });
  const context = { ...blank, valueContext: { ...blank.valueContext, locale } };
  const typing: TypingContext = {
    context,
    units: parsed.format === 'csv' ? unitsByKey(parsed.units, expression) : undefined,
  };
  const lost: string[] = [];

  function read(records: DataRecord[]): Promise<Reading[]> {
    const typed = records.flatMap((record) => {
      const choices = typeRecord(type.fields, record, typing);
      const fault = typing.units && !choices && unreadableRequired(type.fields, record, typing);
      if (fault) lost.push(fault);
      return choices && hasTypedValue(choices) ? toReading(type.fields, choices, context) : [];
    });
    return withComputedFields(typed, type.fields, { now, tables, values, valueContext: context.valueContext });
  }
  const glance = (record: DataRecord, fields: Field[]) => typedValuesOf(fields, record, typing);
  const head = await readHead(items as DataRecord[], input.asked, { type, values, now, read, glance });
  if (head.readings.length === 0) return { readings: [], reason: other ?? lost[0] ?? unfit(type, items[0]) };
  const count = lost.length === 1 ? 'A row was' : `${lost.length} rows were`;
  return lost.length > 0 ? { ...head, lost: `${count} left out. ${lost[0]}` } : head;
}

/** An error that is served in place of a table holds no record either, and must not pass for an empty list. */
function whyAnotherReply(parsed: ParsedReply, { names, texts }: Expected, contentType = ''): string | undefined {
  const start = `It starts: ${parsed.text.trim().slice(0, 80).replace(/\s+/g, ' ')}`;
  if (parsed.format !== 'csv') {
    const isOther = /csv|tab-separated/i.test(contentType) && isRecord(parsed.value);
    const isNamed = isRecord(parsed.value) && names.some(([name]) => Object.hasOwn(parsed.value as object, name));
    return isOther && !isNamed ? `The reply is not the CSV that its content type names. ${start}` : undefined;
  }
  const { header } = parsed;
  if (names.length + texts.length === 0 || namesFor(header, names).size > 0) return undefined;
  if (header.some((name) => name && texts.includes(name))) return undefined;
  return `The reply is not a table with any of the columns that the template reads. ${start}`;
}

/** A column's unit goes with it when the expression gives it another name. */
function unitsByKey(units: Map<string, string>, expression: string): Map<string, string> {
  const { builds, copies } = usesOf(expression);
  return builds
    ? new Map(copies.flatMap(([key, name]) => (units.has(name) ? [[key, units.get(name) ?? '']] : [])))
    : units;
}

function unfit(type: SemanticType, item: unknown): string {
  const required = type.fields.filter((field) => field.kind !== 'ask' && field.required).map(({ name }) => `"${name}"`);
  const need = required.length > 0 ? `a value for ${required.join(' and ')}` : 'any value';
  return `"data" gave no ${type.name} with ${need}. It gave ${JSON.stringify(item).slice(0, 120)}.`;
}

function textsIn(value: Json, texts: string[] = []): string[] {
  if (typeof value === 'string') texts.push(value);
  else if (typeof value === 'object' && value !== null) for (const item of Object.values(value)) textsIn(item, texts);
  return texts;
}
