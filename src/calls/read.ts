import type { DataRecord } from '../definition/record.js';
import { badInput } from '../gateway/arguments.js';
import { Operation } from '../graphql/operation.js';
import { readDisabled } from '../graphql/queries.js';
import type { Parts } from '../parts.js';
import { SemoleError } from '../support/errors.js';
import { SourceFailure } from '../support/status.js';
import { checkArguments, OPTIONS, option, type Parameter } from './arguments.js';
import { CallFailure, metaOf, nothingFound } from './outcome.js';
import { requestedTypeOf } from './sought.js';

export const READ_DESCRIPTION =
  'Fetches a web address and reads typed values from it, by a known type or by fields that you name. What it is not sure of is null.';

export const READ_PARAMETERS: Parameter[] = [
  { ...option('url', { type: 'string' }, 'An http or https address.'), required: true },
  option(
    'type',
    { anyOf: [{ type: 'string' }, { type: 'object' }] },
    'The name of a type, such as "schema.org/JobPosting", or a JSON Schema. Give this or "fields".',
  ),
  option(
    'fields',
    { anyOf: [{ type: 'object' }, { type: 'array', items: { type: 'string' } }] },
    'What to read: {"title":"Text","price":"Money","tags":"[Text]","posted":{"is":"Date","label":"Listed on"}}, or just names. Name a field by the words beside its value.',
  ),
  option('list', { type: 'boolean' }, 'The page lists many records: give them all.'),
  OPTIONS.evidence,
  option('timeout', { type: 'number' }, 'Seconds to wait.'),
  option('maxAge', { type: 'number' }, 'Use no copy older than so many seconds.'),
];

/**
 * Reads any address as GraphQL's `read` does, under the same rules and limits, but also as a list, and as a type that is
 * in no schema. Values are as `extract` gives them.
 */
export async function readAddress(parts: Parts, given: DataRecord, signal?: AbortSignal): Promise<DataRecord> {
  if (!parts.allowRead) throw readDisabled();
  const { options } = checkArguments('read', READ_PARAMETERS, given);
  const url = URL.parse(String(options.url))?.href;
  if (!url) throw badInput(`"url" takes an address such as "https://shop.example/kettle", not "${options.url}".`);
  const { type, fit, wanted, omitted, ...sought } = requestedTypeOf(parts.catalog, options);
  const list = sought.list || options.list === true;

  const operation = new Operation(parts.clock(), { maxRequests: parts.maxRequests, signal });
  const queryContext = operation.contextFor(options as object, parts.values);
  const info = { path: { key: 'read', prev: undefined, typename: undefined } };
  const answer = await queryContext
    .settle(parts.gateway.read(type, url, queryContext, { list, wanted }), info)
    .catch((error) => {
      const sources = operation.finish()?.sources ?? [];
      if (!(error instanceof SemoleError)) throw error;
      const wait = error instanceof SourceFailure ? Math.ceil((error.retryAfter ?? 0) / 1000) || 1 : undefined;
      throw new CallFailure(error.code, error.message, sources, wait);
    });
  const extensions = operation.finish();
  const results = await Promise.all(answer.records.map(fit));
  const records = results.filter(({ data }) => data !== null);
  const sources = answer.sources.map(({ site, url, status, reason, asOf, partial, stale, credit }) => {
    return { site, url, status, reason, asOf, partial, stale, credit };
  });
  if (records.length === 0) {
    const [{ reason } = {}] = results;
    if (!reason) throw nothingFound(type.name, extensions);
    const misfits = sources.map(({ site, url }) => ({ path: [], site, url, status: 'NO_MATCH', reason }));
    throw new CallFailure('SOURCES_FAILED', reason, misfits);
  }
  const evidence = (options.evidence ? records : []).flatMap((record, at) =>
    record.evidence.map(({ agreedBy: _, ...entry }) => ({
      ...entry,
      path: list ? `items.${at}.${entry.path}` : entry.path,
    })),
  );
  const _meta = metaOf({ sources, omitted, evidence }, { extensions }, parts);
  return { ...(list ? { items: records.map(({ data }) => data) } : records[0]?.data), _meta };
}
