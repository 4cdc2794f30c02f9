import { type DataRecord, isRecord, type Json } from '../definition/record.js';
import { recordPath } from '../values/record-path.js';
import type { Reply } from '../web/exchange.js';
import type { LocaleSettings } from './records.js';
import type { SourceRun } from './run.js';

/** No time stamp is longer, and a reply's text is not searched on this thread. */
const LONGEST_STAMP = 100;

/**
 * When each record of a reply was true, in epoch milliseconds: by the template's `asOf`, the type's `asOf` field,
 * the page's own stamp, `Last-Modified` or `Age`. `Date` says only when the reply was sent.
 */
export function asOfOf(
  reply: Reply,
  stated: string | undefined,
  stamp: string | undefined,
  setting: LocaleSettings,
  run: SourceRun,
) {
  const { values } = run.parts;
  const { asOf, fields } = run.template.type;
  const context = { locale: setting.locale ?? 'en-US', timezone: setting.timezone, now: run.context.now };

  function timeOf(value: Json | undefined): number | undefined {
    if (value === undefined) return undefined;
    const given = typeof value === 'string' ? value.slice(0, LONGEST_STAMP) : value;
    const moment = isRecord(given) && given.instant ? given : values.get('Moment')?.from(given, context);
    if (!isRecord(moment)) return undefined;
    return parsed(String(moment.instant ?? `${moment.date}T${moment.time ?? '00:00'}Z`));
  }

  const fromTemplate = timeOf(stated);
  const field = asOf ? recordPath(fields, asOf, values) : undefined;
  const otherwise = parsed(stamp) ?? fromHeaders(reply) ?? null;
  // On a page the reader has already worked the field into its stamp, with what else the page tells of its date.
  const own = (data: DataRecord) => (stamp && !run.query.list ? undefined : timeOf(field?.read(data)[0]));
  return (data: DataRecord): number | null => fromTemplate ?? own(data) ?? otherwise;
}

function fromHeaders({ headers, fetchedAt }: Reply): number | undefined {
  const age = /^\d+$/.test(headers.age ?? '') ? fetchedAt - Number(headers.age) * 1000 : undefined;
  return parsed(headers['last-modified']) ?? age;
}

/** The start of 1970 is what a server says when it does not know. */
const parsed = (text = ''): number | undefined => Date.parse(text) || undefined;
