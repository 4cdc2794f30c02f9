import type { Field, SiteTemplate, Tables } from '../definition/model.js';
import { type DataRecord, type Evidence, isRecord, type Json } from '../definition/record.js';
import type { Reader } from '../reader/index.js';
import { UsageError } from '../support/errors.js';

export interface HeldPage {
  page: string | Uint8Array | ArrayBuffer;
  url?: string;
  contentType?: string;
  now: Date;
  /** The name that the evidence gives. */
  site: string | null;
}

/** Reads a page that the caller holds, by a template, with no network. */
export async function extractPage(
  template: SiteTemplate,
  { page, url, contentType, now, site }: HeldPage,
  { reader, tables }: { reader: Reader; tables: Tables },
): Promise<{ data: DataRecord | null; evidence: Evidence[] }> {
  const body = page instanceof ArrayBuffer ? new Uint8Array(page) : page;
  if (typeof body !== 'string' && !ArrayBuffer.isView(body)) throw new UsageError('A page is a string or bytes.');
  if (!(now instanceof Date) || Number.isNaN(now.getTime())) throw new UsageError('"now" must be a valid Date.');
  const { type } = template;
  const [locale, timezone] = [template.locale, template.timezone].map((text) =>
    text?.includes('{{') ? undefined : text,
  );
  const { readings, evidence } = await reader.run('read', {
    page: { body, url, contentType },
    type,
    now,
    tables,
    locale,
    timezone,
  });
  const [reading] = readings;
  return {
    data: reading ? (withoutHidden(reading.data, type.fields) as DataRecord) : null,
    evidence: (reading?.evidence ?? evidence).map((entry) => ({ ...entry, site })),
  };
}

function withoutHidden(value: Json, fields: Field[]): Json {
  if (Array.isArray(value)) return value.map((item) => withoutHidden(item, fields));
  if (!isRecord(value)) return value;
  const shown = fields.filter((field) => field.kind !== 'ask' && !field.hidden);
  return Object.fromEntries(
    shown.map((field) => {
      const inner = value[field.name] ?? null;
      return [field.name, field.kind === 'record' ? withoutHidden(inner, field.fields) : inner];
    }),
  );
}
