import { HEAD, type HeadQuery } from '../data/head-of-list.js';
import { namingFieldOf } from '../definition/fields.js';
import type { PageInput } from '../page/page.js';
import { SourceFailure, STATUSES } from '../support/status.js';
import { RATES_TABLE } from '../values/exchange-rates.js';
import type { LoadedPage } from '../web/driver.js';
import type { WebRequest } from '../web/exchange.js';
import { asOfOf } from './as-of.js';
import { bestRow } from './best.js';
import { withImageTexts } from './image-texts.js';
import { ledToLogin } from './login.js';
import {
  findRecords,
  type ReadRequest,
  type RecordsFound,
  rendererOf,
  type SourcedReading,
  settingOf,
} from './records.js';
import type { SourceRun } from './run.js';
import { responseOf, type Scope } from './scope.js';
import type { Tabs } from './tabs.js';

/** The records of one of the template's own pages. Throws `NOT_FOUND` or `NO_MATCH` when it has none. */
export async function readSourcePage(
  shown: LoadedPage,
  request: WebRequest,
  outer: Scope,
  run: SourceRun,
  tabs: Tabs,
): Promise<SourcedReading[]> {
  const { template, query } = run;
  const isRow = template.best === 'row' && !query.list;
  const list = query.list || isRow;
  const { type, data, items } = template;
  const scope = outer.seeing(responseOf(shown));
  const setting = await settingOf(template, scope);
  // A site whose template reads its API has pages too, and `read` may be given one.
  const links = list && template.details;
  const isCaptured = template.capture !== undefined;
  const readRequest = {
    type,
    data,
    links,
    isCaptured,
    orPage: run.job.url !== undefined,
    list,
    items,
    asked: askedOf(run),
    ...setting,
  };
  const found = shown.status === 204 ? undefined : await readOwn(shown, readRequest, scope, run);
  if (!found || found.empty)
    throw new SourceFailure('NOT_FOUND', list ? 'The list is empty.' : 'The reply holds no record.');
  if (found.readings.length === 0) {
    await tabs.forget(shown);
    throw new SourceFailure('NO_MATCH', loginWanted(shown, request, run) ?? found.reason ?? STATUSES.NO_MATCH);
  }
  run.used(shown);
  run.more ||= query.list && found.more === true;
  if (found.lost) run.fallShort(new SourceFailure('NO_MATCH', found.lost));
  const asOf = asOfOf(shown, await scope.text(template.asOf), found.asOf, setting, run);
  const readings = isRow ? bestRow(found.readings, run) : found.readings;
  return readings.map((reading) => ({ ...reading, url: shown.url, request, setting, asOf: asOf(reading.data) }));
}

/**
 * With `details`, a list may leave nearly everything to its items' pages. If it does not fit the type, it is read with
 * nothing required but the items' names, and then for those alone. A row with no link is then no item.
 */
async function readOwn(
  shown: LoadedPage,
  readRequest: ReadRequest,
  scope: Scope,
  run: SourceRun,
): Promise<RecordsFound> {
  const found = await readShown(shown, readRequest, scope, run);
  if (!readRequest.links || found.readings.length > 0 || found.empty) return found;
  const { fields, fingerprint } = readRequest.type;
  const naming = namingFieldOf(fields);
  const eased = fields.map((field) => (field.kind === 'ask' ? field : { ...field, required: field === naming }));
  const blank = Object.fromEntries(fields.flatMap(({ kind, name }) => (kind === 'ask' ? [] : [[name, null]])));
  for (const fewer of naming ? [eased, [naming]] : [eased]) {
    const type = {
      ...readRequest.type,
      fields: fewer,
      needsAny: [],
      fingerprint: `${fingerprint} eased ${fewer.length}`,
    };
    const again = await readShown(shown, { ...readRequest, type }, scope, run);
    const linked = again.readings.filter(({ link }) => link !== null);
    if (linked.length > 0)
      return { ...again, readings: linked.map((one) => ({ ...one, data: { ...blank, ...one.data } })) };
  }
  return found;
}

/** The query, if the head of a reply's list answers it. Not where a record far down may fill in another source's. */
function askedOf({ job: { first, args }, query, template, parts }: SourceRun): HeadQuery | undefined {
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
export function readShown(
  shown: LoadedPage,
  readRequest: ReadRequest,
  scope: Scope,
  run: SourceRun,
): Promise<RecordsFound> {
  const rendering = { ...rendererOf(run.template), ...shown.rendered };
  const { reader, web } = run.parts;
  const withImages = run.template.images
    ? (page: PageInput) => withImageTexts(page, reader, web.session(run.visit))
    : undefined;
  return findRecords(responseOf(shown), { ...readRequest, rendering, withImages }, scope, run, run.parts.readCache);
}

function loginWanted(shown: LoadedPage, request: WebRequest, { template: { login } }: SourceRun): string | undefined {
  if (!ledToLogin(shown, request.url)) return undefined;
  const cause = login
    ? 'the "when" of the template\'s "login" does not hold there'
    : 'no template has a "login" for it';
  return `The request led to a login page, at ${new URL(shown.url).pathname}, and ${cause}.`;
}
