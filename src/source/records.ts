import type { HeadQuery } from '../data/head-of-list.js';
import { pointsAtPage } from '../definition/fields.js';
import type { Selector, SemanticType, SiteTemplate } from '../definition/model.js';
import type { Evidence, Reading } from '../definition/record.js';
import { mayBeFeed } from '../page/formats/sniff.js';
import type { PageInput } from '../page/page.js';
import { SourceFailure } from '../support/status.js';
import { temporal } from '../support/temporal.js';
import type { WebRequest } from '../web/exchange.js';
import { asBuffer } from '../web/exchange.js';
import { type ReadCache, timeResolutionOf } from './read-cache.js';
import type { ReadContext, Response, Scope } from './scope.js';

/** A record, with where it came from. */
export interface SourcedReading extends Reading {
  url: string;
  /** The template's request, whose headers go along when a link is followed. */
  request: WebRequest;
  setting: LocaleSettings;
  asOf: number | null;
  /** The places of the `follow` fields that have been read. */
  followed?: string[];
}

/** How a template says that its values are to be read. */
export interface LocaleSettings {
  locale?: string;
  timezone?: string;
}

/** What to read from a page, and how. */
export interface ReadRequest extends LocaleSettings {
  type: SemanticType;
  data?: string;
  /** An HTML page is read as one, even though there is a `data`. */
  orPage?: boolean;
  /** It is a page's own request, whose keys were not written for the type. */
  isCaptured?: boolean;
  list?: boolean;
  items?: Selector;
  /** Each of a list's records gets its own `link`. */
  links?: boolean;
  /** Given when the head of a long list of data is enough. */
  asked?: HeadQuery;
  /** What the reader gets in place of the response's body, and how it is rendered. */
  rendering?: Partial<PageInput>;
  /** Adds the text of the page's images, for `images: true`. */
  withImages?(page: PageInput): Promise<PageInput>;
}

export interface RecordsFound {
  readings: Reading[];
  /** Why there is no record. */
  reason?: string;
  /** What a page with no record held all the same. A reply with data has none. */
  evidence?: Evidence[];
  asOf?: string;
  empty?: boolean;
  html?: boolean;
  /** Only the head of the list was read. */
  more?: boolean;
  /** Why rows of a table are missing from the records. */
  lost?: string;
}

/** A shorter reply is read whole, and what was read then serves every query. In bytes. */
const LONG_REPLY = 100_000;

/** Reads records from a response: by `data`; a feed or JSON by its keys; and anything else as a page. */
export async function findRecords(
  response: Response,
  readRequest: ReadRequest,
  scope: Scope,
  readContext: ReadContext,
  readCache?: ReadCache,
): Promise<RecordsFound> {
  const { type, data, locale, timezone, list, items, links } = readRequest;
  const { now, tables } = readContext;
  const shared = { type, now, tables, locale, timezone };
  const once = ({ body, ...about }: PageInput, terms: unknown, read: () => Promise<RecordsFound>) => {
    if (!readCache) return read();
    const all = [type.fingerprint, locale, timezone, about, terms];
    return readCache.once({ body, terms: all, now, grain: timeResolutionOf(type.fields, data) }, read);
  };

  const { body, url, contentType, contentLanguage } = response;
  const plain = { body, url, contentType, contentLanguage };
  const byKeys = () => readContext.task('byKeys', { ...shared, page: plain, list, links });

  const isFeed = !data && !readRequest.rendering?.renderer && mayBeFeed(body) && !pointsAtPage(type.fields, items);
  const keyed = (isFeed || (!data && readRequest.isCaptured)) && (await byKeys());
  if (keyed) return keyed;
  if (data || isData(response)) {
    const { expression, scope: names } = scope.evaluationOf(data ?? 'reply');
    const seen = { ...response, headers: expression.includes('headers') ? response.headers : {} };
    const asked = response.body.length > LONG_REPLY ? readRequest.asked : undefined;
    const input = { ...shared, expression, scope: names, response: seen, asked, orPage: !data || readRequest.orPage };
    const found = await once(seen, [expression, names, asked, input.orPage], () => readContext.task('reshape', input));
    if (!data && !found.html && !found.empty && found.readings.length === 0) return (await byKeys()) ?? found;
    if (!found.html || (data && !readRequest.orPage)) return found;
  }
  const shown = { ...plain, ...readRequest.rendering };
  const page = readRequest.withImages ? await readRequest.withImages(shown) : shown;
  return once(page, [list, items, links], () => {
    const input = { ...shared, page, list, items, links };
    readContext.onRead?.(input);
    return readContext.task('read', input);
  });
}

/** The template's `locale` and `timezone`. One whose value is missing is not set. */
export async function settingOf(template: SiteTemplate, scope: Scope): Promise<LocaleSettings> {
  const locale = (await scope.text(template.locale))?.replaceAll('_', '-') || undefined;
  const timezone = (await scope.text(template.timezone)) || undefined;
  if (locale) check('locale', locale, () => Intl.getCanonicalLocales(locale));
  if (timezone) check('time zone', timezone, () => new (temporal().ZonedDateTime)(0n, timezone));
  return { locale, timezone };
}

/** A plugin's renderer, which runs in the worker. The browser does not: it gives a snapshot. */
export const rendererOf = ({ render }: SiteTemplate): Partial<PageInput> =>
  render && render !== 'browser' ? { renderer: render } : {};

/** JSON and CSV need no `data` when their keys are the type's own. */
export function isData({ body, contentType = '' }: Response): boolean {
  const start = typeof body === 'string' ? body.slice(0, 200) : asBuffer(body).toString('utf8', 0, 200);
  return /^\s*(\{\s*["}]|\[\s*[{\]])/.test(start) || (/json|csv/.test(contentType) && !/^\s*</.test(start));
}

function check(kind: string, value: string, use: () => unknown): void {
  try {
    use();
  } catch {
    throw new SourceFailure('TEMPLATE_ERROR', `"${value}" is not a ${kind}.`);
  }
}
