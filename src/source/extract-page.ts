import type { ResolvedType } from '../catalog/index.js';
import type { LookupTables, SiteTemplate } from '../definition/model.js';
import type { DataRecord, Evidence, Reading } from '../definition/record.js';
import type { Navigation } from '../extract/navigation/result.js';
import type { PageInput } from '../page/page.js';
import type { Reader } from '../reader/index.js';
import { UsageError } from '../support/errors.js';
import { STATUSES } from '../support/status.js';
import type { ValueTypes } from '../values/value-type.js';
import type { WebSession } from '../web/exchange.js';
import { accepted } from '../web/failures.js';
import type { Web } from '../web/index.js';
import { nullAt } from './evidence.js';
import { showHeldPage } from './held-in-browser.js';
import { withImageTexts } from './image-texts.js';
import { sortLists } from './nested-records.js';
import { findRecords, rendererOf, settingOf } from './records.js';
import { withoutHidden } from './result.js';
import { type ReadContext, responseOf, Scope } from './scope.js';

export interface GivenPage {
  page: string | Uint8Array | ArrayBuffer;
  url?: string;
  contentType?: string;
  contentLanguage?: string;
  now: Date;
  /** For a page that was just fetched: lets the browser and `images` get what it links to. */
  session?: WebSession;
  /** The name that the evidence gives. */
  site: string | null;
  /** Reads a record from every repeated group, as a list query does. */
  list?: boolean;
  /** For a type that came from a schema. */
  fit?: ResolvedType['fit'];
}

interface Tools {
  reader: Reader;
  web: Web;
  tables: LookupTables;
  values: ValueTypes;
}

interface Result<Data = DataRecord> {
  data: Data | null;
  evidence: Evidence[];
  reason?: string;
}

/**
 * Reads a page that the caller holds, by a template, with no network unless a session is given. A list's records come
 * as an array, and each path of its evidence starts with an index.
 */
export async function extractPage(
  template: SiteTemplate,
  held: GivenPage,
  tools: Tools,
): Promise<Result<DataRecord | DataRecord[]>> {
  const records = await extractRecords(template, held, tools);
  const [first] = records;
  if (first && (!held.list || first.data === null)) return first;
  return {
    data: records.map(({ data }) => data).filter((data) => data !== null),
    evidence: records.flatMap(({ evidence }, index) =>
      evidence.map((entry) => ({ ...entry, path: `${index}.${entry.path}` })),
    ),
  };
}

/** Every record of such a page. An empty list gives none, and a page that does not fit gives one whose `data` is null. */
export async function extractRecords(
  template: SiteTemplate,
  { page, url, contentType, contentLanguage, now, site, session, list, fit = (result) => result }: GivenPage,
  { reader, web, tables, values }: Tools,
): Promise<Result[]> {
  const body = bodyOf(page);
  if (!(now instanceof Date) || Number.isNaN(now.getTime())) throw new UsageError('"now" must be a valid Date.');
  const { type, data, items } = template;
  const readContext: ReadContext = { now, tables, task: reader.run };
  const held = { body, url, contentType, contentLanguage, status: 200, headers: {} };
  // Without a session the page can ask for nothing, so it is read as it is.
  const shown =
    template.render === 'browser'
      ? await showHeldPage(held, now, web, session, session && template.capture)
      : undefined;
  const response = shown?.captured ? responseOf(accepted(shown.captured)) : held;
  const scope = new Scope({}, readContext, response);
  const rendering = shown ? (shown.captured ? {} : shown.rendered) : rendererOf(template);
  const withImages = template.images ? (input: PageInput) => withImageTexts(input, reader, session) : undefined;
  const readRequest = {
    type,
    data,
    orPage: true,
    isCaptured: shown?.captured !== undefined,
    ...(list && { list, items }),
    rendering,
    withImages,
    ...(await settingOf(template, scope)),
  };
  const {
    readings,
    evidence,
    reason = STATUSES.NO_MATCH,
    empty,
  } = await findRecords(response, readRequest, scope, readContext);
  const show = (reading: Reading): Result => {
    const shown = withoutHidden(reading, type.fields);
    sortLists(shown, type.fields, values);
    return { data: shown.data, evidence: shown.evidence.map((entry) => ({ ...entry, site })) };
  };
  if (readings.length > 0 || (list && empty)) {
    const all = await Promise.all((list ? readings : readings.slice(0, 1)).map(show).map(fit));
    const kept = all.filter(({ data }) => data !== null);
    return kept.length > 0 ? kept : all.slice(0, 1);
  }
  if (!evidence) return [{ data: null, evidence: empty ? [] : [unread(reason, site)], reason }];
  return [{ ...show({ data: {}, evidence }), data: null, reason }];
}

/** The next page and the search form of a page that the caller holds. */
export async function navigationOfPage(
  page: GivenPage['page'],
  { url, contentType }: Pick<GivenPage, 'url' | 'contentType'>,
  reader: Reader,
): Promise<Navigation> {
  if (url !== undefined && !URL.canParse(url)) throw new UsageError(`"url" must be an absolute address, not "${url}".`);
  return reader.run('navigation', { page: { body: bodyOf(page), url: url && String(url), contentType } });
}

function bodyOf(page: GivenPage['page']): string | Uint8Array {
  const body = page instanceof ArrayBuffer ? new Uint8Array(page) : page;
  if (typeof body !== 'string' && !ArrayBuffer.isView(body)) throw new UsageError('A page is a string or bytes.');
  return body;
}

/** Says, for the record as a whole, why a reply's data could not be used. */
const unread = (reason: string, site: string | null): Evidence => ({
  ...nullAt('', 'UNREADABLE'),
  site,
  locator: 'data',
  text: reason,
});
