import type { SemanticType } from '../../definition/model.js';
import { isRecord, type Json, type Reading } from '../../definition/record.js';
import { createContext } from '../../extract/index.js';
import { toReading } from '../../extract/records/reading.js';
import { parsePage } from '../../page/index.js';
import { SourceFailure } from '../../support/status.js';
import { localeOf } from '../../values/locale.js';
import { withComputedFields } from '../computed-fields.js';
import { parseReply } from '../data/parse-reply.js';
import { hasValue, itemsOf, typeRecord } from '../data/type-record.js';
import type { Tools } from '../tools.js';
import { type Evaluation, evaluate } from './evaluate.js';

export interface ReshapeInput extends Required<Evaluation> {
  type: SemanticType;
  locale?: string;
  timezone?: string;
}

export interface Reshaped {
  readings: Reading[];
  /** The expression gave nothing, or an empty list. */
  empty?: boolean;
  /** Why there is no record. */
  reason?: string;
  /** The reply is a page, and no data at all. */
  html?: boolean;
}

/** Turns a JSON, XML or CSV reply into typed records, by a template's `data`. */
export async function reshape(input: ReshapeInput, { values }: Tools): Promise<Reshaped> {
  const { response, type, now, tables, timezone } = input;
  const parsed = parseReply(response);
  if ('problem' in parsed) return { readings: [], reason: parsed.problem, html: parsed.format === 'html' };
  const items = itemsOf(await evaluate(input));
  if (items.length === 0) return { readings: [], empty: true, reason: 'The reply holds no record.' };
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
  const typed = items
    .filter(isRecord)
    .map((item) => typeRecord(type.fields, item, context))
    .filter((choices) => choices !== undefined)
    .filter(hasValue)
    .map((choices) => toReading(type.fields, choices, context));
  const readings = await withComputedFields(typed, type.fields, {
    now,
    tables,
    values,
    valueContext: context.valueContext,
  });
  return readings.length > 0 ? { readings } : { readings, reason: unfit(type, items[0]) };
}

function unfit(type: SemanticType, item: unknown): string {
  const required = type.fields.filter((field) => field.kind !== 'ask' && field.required).map(({ name }) => `"${name}"`);
  const need = required.length > 0 ? `a value for ${required.join(' and ')}` : 'any value';
  return `"data" gave no ${type.name} with ${need}. It gave ${JSON.stringify(item).slice(0, 120)}.`;
}

function* textsIn(value: Json): Iterable<string> {
  if (typeof value === 'string') yield value;
  else if (typeof value === 'object' && value !== null) for (const item of Object.values(value)) yield* textsIn(item);
}
