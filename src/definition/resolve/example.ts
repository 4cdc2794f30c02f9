import { resolve } from 'node:path';
import type { Example, Query } from '../model.js';
import type { DataRecord, Json } from '../record.js';
import type { Reporter } from '../reporter.js';
import type { WrittenExample } from '../shapes/template.js';
import { namesOf } from './references.js';

/** `queries` are those that the template serves, and `folder` is where its file lies. */
export function resolveExample(written: WrittenExample, queries: Query[], folder: string, reporter: Reporter): Example {
  const { args = {}, replies = {}, har, secrets = {}, expect, status } = written;
  if (written.replies && har !== undefined)
    reporter.at('har').report('An example has "replies" or "har", not both.', 'key');
  const page = typeof written.page === 'string' ? { file: written.page } : written.page;
  for (const key of page ? (['query', 'args', 'replies', 'har'] as const) : [])
    if (written[key] !== undefined)
      reporter.at(key).report(`An example with "page" runs no query, so it has no "${key}".`, 'key');
  if (page?.url !== undefined && !URL.canParse(page.url))
    reporter.at('page', 'url').report(`"${page.url}" is not an address.`);
  for (const address of Object.keys(replies).filter((key) => !URL.canParse(key))) {
    reporter
      .at('replies', address)
      .report(`"${address}" is not an address. Each key of "replies" is a whole URL.`, 'key');
  }
  const served = Object.entries(replies).map(([address, reply]) => {
    const { file, ...how } = typeof reply === 'string' ? { file: reply } : reply;
    return [address, { status: 200, ...how, file: resolve(folder, file) }];
  });
  return {
    query: page ? undefined : queryOf(written, queries, reporter)?.name,
    ...(page && { page: { ...page, file: resolve(folder, page.file) } }),
    args: args as DataRecord,
    now: written.now === undefined ? undefined : instantOf(written.now, reporter.at('now')),
    replies: Object.fromEntries(served),
    har: har === undefined ? undefined : resolve(folder, har),
    secrets,
    expect: expect as Json | undefined,
    status,
  };
}

/** The one that is named, or else the one whose arguments fit best. */
function queryOf({ query: name, args = {} }: WrittenExample, queries: Query[], reporter: Reporter): Query | undefined {
  const strangers = (query: Query) => Object.keys(args).filter((key) => !namesOf(query.args).includes(key));
  const missing = (query: Query) =>
    namesOf(query.args.filter(({ name, required }) => required && !Object.hasOwn(args, name)));
  const misfit = (query: Query) => strangers(query).length + missing(query).length;
  const [query] = queries
    .filter((one) => name === undefined || one.name === name)
    .sort((a, b) => misfit(a) - misfit(b));
  if (!query) {
    return name === undefined
      ? undefined
      : reporter.at('query').unknown(`The template serves no query "${name}".`, name, namesOf(queries));
  }
  for (const key of strangers(query)) {
    reporter
      .at('args', key)
      .unknown(`The query "${query.name}" has no argument "${key}".`, key, namesOf(query.args), 'key');
  }
  for (const key of strangers(query).length > 0 ? [] : missing(query)) {
    reporter.at('args').report(`The query "${query.name}" needs "${key}" under "args".`, 'key', true);
  }
  return query;
}

/** A time with no offset is UTC, so that an example gives the same on every machine. */
function instantOf(text: string, reporter: Reporter): string | undefined {
  const [, date, time = '00:00', offset = 'Z'] =
    /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+) ?(Z|[+-]\d\d:?\d\d)?)?$/i.exec(text) ?? [];
  const instant = new Date(`${date}T${time}${offset}`);
  if (!Number.isNaN(instant.getTime())) return instant.toISOString();
  return reporter.report(`"now" must be a time such as 2026-05-04T09:00:00Z, not "${text}".`);
}
