import jsonata from 'jsonata';
import type { Temporal } from 'temporal-polyfill';
import { fold } from '../support/fold.js';
import { didYouMean } from '../support/suggest.js';
import { temporal } from '../support/temporal.js';
import type { LookupTables } from './model.js';
import { isRecord, type Json } from './record.js';

export interface Environment {
  /** The query's clock. */
  now: Date;
  tables?: LookupTables;
}

/** JSONata's own functions that would make an answer unrepeatable, or run a reply's text as code. */
export const REMOVED_FUNCTIONS = ['eval', 'random', 'shuffle'];

/** Every function that an expression may call. JSONata does not list its own. */
export const FUNCTIONS = `moment spreadsheetDate quote fold table now millis
  abs append assert average base64decode base64encode boolean ceil clone contains count decodeUrl decodeUrlComponent
  distinct each encodeUrl encodeUrlComponent error exists filter floor formatBase formatInteger formatNumber fromMillis
  join keys length lookup lowercase map match max merge min not number pad parseInteger power reduce replace reverse
  round sift single sort split spread sqrt string substring substringAfter substringBefore sum toMillis trim type
  uppercase zip`.split(/\s+/);

const removed = Object.fromEntries(
  REMOVED_FUNCTIONS.map((name) => [
    name,
    () => {
      throw new Error(`$${name} is not available`);
    },
  ]),
);

const formatTime = jsonata('$fromMillis($millis, $picture, $offset)');

/** What is bound beside JSONata's own functions, or in their place. */
export function addedFunctions({ now, tables = {} }: Environment): Record<string, unknown> {
  return {
    ...removed,
    moment,
    spreadsheetDate,
    quote,
    fold: (text?: Json) => (text === undefined || text === null ? undefined : fold(String(text))),
    table: (name: Json, key?: Json) => table(tables, String(name), key),
    millis: () => now.getTime(),
    now: (picture?: string, offset?: string) =>
      picture === undefined && offset === undefined
        ? now.toISOString()
        : formatTime.evaluate(undefined, { millis: now.getTime(), picture, offset }),
  };
}

/** As seconds since 1970 this is the year 5138, and as milliseconds 1973. */
const SECONDS_BELOW = 1e11;

/** From ISO 8601 text, epoch seconds or milliseconds, or another Moment. What is not a time gives nothing. */
function moment(value?: Json, zone?: Json): Json | undefined {
  const timeZone = typeof zone === 'string' ? knownZone(zone) : undefined;
  const given = isRecord(value) ? (value.instant ?? [value.date, value.time].filter(Boolean).join('T')) : value;
  if (typeof given !== 'string' && typeof given !== 'number') return undefined;
  try {
    if (typeof given === 'number') {
      const milliseconds = Math.round(Math.abs(given) < SECONDS_BELOW ? given * 1000 : given);
      return zoned(
        temporal()
          .Instant.fromEpochMilliseconds(milliseconds)
          .toZonedDateTimeISO(timeZone ?? 'UTC'),
      );
    }
    return momentOfText(given.trim(), timeZone);
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function momentOfText(text: string, timeZone: string | undefined): Json {
  if (!/[T ]\d/i.test(text)) return { date: temporal().PlainDate.from(text).toString(), time: null, instant: null };
  const offset = /[T ].*?(Z|[+-]\d\d(?::?\d\d)?)$/i.exec(text)?.[1];
  if (offset) {
    return zoned(
      temporal()
        .Instant.from(text)
        .toZonedDateTimeISO(timeZone ?? (/z/i.test(offset) ? 'UTC' : offset)),
    );
  }
  const local = temporal().PlainDateTime.from(text);
  return timeZone ? zoned(local.toZonedDateTime(timeZone)) : { ...dateAndTime(local), instant: null };
}

function zoned(time: Temporal.ZonedDateTime): Json {
  const instant = time.toString({ timeZoneName: 'never', smallestUnit: 'second' }).replace('+00:00', 'Z');
  return { ...dateAndTime(time.toPlainDateTime()), instant };
}

function dateAndTime(local: Temporal.PlainDateTime): { date: string; time: string } {
  return { date: local.toPlainDate().toString(), time: local.toPlainTime().toString({ smallestUnit: 'minute' }) };
}

function knownZone(zone: string): string {
  try {
    return temporal().Instant.fromEpochMilliseconds(0).toZonedDateTimeISO(zone).timeZoneId;
  } catch {
    throw new Error(`"${zone}" is not a time zone`);
  }
}

/** Day 0 in each of the spreadsheets' calendars. That of 1900 makes up for a 29 February that it wrongly has. */
const SERIAL_STARTS: Record<string, string> = { 1900: '1899-12-30', 1904: '1904-01-01' };

/** A spreadsheet's count of days as ISO 8601 text, with a time if it has a fraction. Anything else is given back. */
export function spreadsheetDate(serial?: Json, since: Json = 1900): Json | undefined {
  const start = SERIAL_STARTS[Number(since)];
  if (!start) throw new Error(`A spreadsheet's dates count from 1900 or 1904, not from ${JSON.stringify(since)}`);
  if (!/^\d{1,6}(?:[.,]\d+)?$/.test(String(serial))) return serial;
  const seconds = Math.round(Number(String(serial).replace(',', '.')) * 86_400);
  const time = temporal().PlainDateTime.from(start).add({ seconds });
  return (/[.,]/.test(String(serial)) ? time : time.toPlainDate()).toString();
}

/** Only the escapes that JSON, GraphQL, SPARQL and most other languages with double quotes have in common. */
function quote(text?: Json): string | undefined {
  if (text === undefined || text === null) return undefined;
  const escaped = (typeof text === 'object' ? JSON.stringify(text) : String(text))
    .replace(/["\\]/g, '\\$&')
    .replaceAll('\n', '\\n')
    .replaceAll('\t', '\\t')
    .replace(/\p{Cc}/gu, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return `"${escaped}"`;
}

function table(tables: LookupTables, name: string, key?: Json): Json | undefined {
  const rows = Object.hasOwn(tables, name) ? tables[name] : undefined;
  if (!rows) throw new Error(`There is no table "${name}".${didYouMean(name, Object.keys(tables))}`);
  if (key === undefined || typeof key === 'object' || !Object.hasOwn(rows, String(key))) return undefined;
  return rows[String(key)] ?? undefined;
}
