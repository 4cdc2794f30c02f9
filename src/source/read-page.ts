import type { Field, SemanticType } from '../definition/model.js';
import { namingFieldOf } from '../definition/naming-field.js';
import type { Reading } from '../definition/record.js';
import type { PageInput } from '../page/page.js';
import { type Asked, HEAD } from '../reader/data/head-of-list.js';
import { SourceFailure, STATUSES } from '../support/status.js';
import { RATES_TABLE } from '../values/exchange-rates.js';
import type { Shown } from '../web/driver.js';
import type { WebRequest } from '../web/exchange.js';
import { asOfOf } from './as-of.js';
import { withImageTexts } from './image-texts.js';
import { ledToLogin } from './login.js';
import { type Found, findRecords, rendererOf, type Setting, type Sought, settingOf } from './records.js';
import type { Run } from './run.js';
import { responseOf, type Scope } from './scope.js';
import type { Tabs } from './tabs.js';

/** A record, with where it came from. */
export interface Sourced extends Reading {
  url: string;
  /** The template's request, whose headers go along when a link is followed. */
  request: WebRequest;
  setting: Setting;
  asOf: number | null;
  /** The places of the `follow` fields that have been read. */
  followed?: string[];
}

/** The records of one of the template's own pages. Throws `NOT_FOUND` or `NO_MATCH` when it has none. */
export async function readPage(
  shown: Shown,
  request: WebRequest,
  outer: Scope,
  run: Run,
  tabs: Tabs,
): Promise<Sourced[]> {
  const {
    template,
    query: { list },
  } = run;
  const { type, data, items } = template;
  const scope = outer.seeing(responseOf(shown));
  const setting = await settingOf(template, scope);
  // A site whose template reads its API has pages too, and `read` may be given one.
  const links = list && template.details;
  const sought = { type, data, links, orPage: run.job.url !== undefined, list, items, asked: askedOf(run), ...setting };
  const found = shown.status === 204 ? undefined : await readOwn(shown, sought, scope, run);
  if (!found || found.empty)
    throw new SourceFailure('NOT_FOUND', list ? 'The list is empty.' : 'The reply holds no record.');
  if (found.readings.length === 0) {
    await tabs.forget(shown);
    throw new SourceFailure('NO_MATCH', loginWanted(shown, request, run) ?? found.reason ?? STATUSES.NO_MATCH);
  }
  run.used(shown);
  run.more ||= list && found.more === true;
  if (found.lost) run.fallShort(new SourceFailure('NO_MATCH', found.lost));
  const asOf = asOfOf(shown, await scope.text(template.asOf), found.asOf, setting, run);
  return found.readings.map((reading) => ({ ...reading, url: shown.url, request, setting, asOf: asOf(reading.data) }));
}

/** With `details`, a list that lacks a `required` field is read again, for the rows whose own pages may have it. */
async function readOwn(shown: Shown, sought: Sought, scope: Scope, run: Run): Promise<Found> {
  const found = await readShown(shown, sought, scope, run);
  const type = sought.links && found.readings.length === 0 && !found.empty && typeOfBareList(sought.type);
  const bare = type ? await readShown(shown, { ...sought, type }, scope, run) : undefined;
  const readings = bare?.readings.filter(({ link }) => link !== null) ?? [];
  return readings.length > 0 ? { ...bare, readings } : found;
}

/** The type with nothing required but a record's name; undefined if it asks for no more as it is. */
function typeOfBareList(type: SemanticType): SemanticType | undefined {
  const naming = namingFieldOf(type.fields);
  const isEased = (field: Field) => field.kind !== 'ask' && field.required && field !== naming;
  if (type.needsAny.length === 0 && !type.fields.some(isEased)) return undefined;
  const fields = type.fields.map((field) => (isEased(field) ? { ...field, required: false } : field));
  return { ...type, fields, needsAny: [], fingerprint: `${type.fingerprint} bare` };
}

/** The query, if the head of a reply's list answers it. Not where a record far down may fill in another source's. */
function askedOf({ job: { first, args }, query, template, parts }: Run): Asked | undefined {
  const sources = parts.templates.filter(({ enabled, queries }) => enabled && queries.includes(query.name));
  // The worker that picks the head knows no exchange rates.
  if (query.list && query.order && parts.tables[RATES_TABLE]) return undefined;
  const isJoined =
    template.each !== undefined ||
    template.next !== undefined ||
    (template.type.identity.length > 0 && sources.length > 1);
  return !query.list || (!isJoined && first !== undefined && first <= HEAD) ? { query, args } : undefined;
}

/** Reads any page of a run, with the template's renderer. */
export function readShown(shown: Shown, sought: Sought, scope: Scope, run: Run): Promise<Found> {
  const rendering = { ...rendererOf(run.template), ...shown.rendered };
  const { reader, web } = run.parts;
  const withImages = run.template.images
    ? (page: PageInput) => withImageTexts(page, reader, web.session(run.visit))
    : undefined;
  return findRecords(responseOf(shown), { ...sought, rendering, withImages }, scope, run, run.parts.rereading);
}

function loginWanted(shown: Shown, request: WebRequest, { template: { login } }: Run): string | undefined {
  if (!ledToLogin(shown, request.url)) return undefined;
  const cause = login
    ? 'the "when" of the template\'s "login" does not hold there'
    : 'no template has a "login" for it';
  return `The request led to a login page, at ${new URL(shown.url).pathname}, and ${cause}.`;
}
