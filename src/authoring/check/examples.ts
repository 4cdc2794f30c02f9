import { readFile } from 'node:fs/promises';
import type { Example, Field, SiteTemplate } from '../../definition/model.js';
import { isRecord, type Json, type Reading } from '../../definition/record.js';
import { Gateway } from '../../gateway/gateway.js';
import type { Parts } from '../../parts.js';
import { extractRecords } from '../../source/extract-page.js';
import { createSourceRunner } from '../../source/index.js';
import { openStore } from '../../store/index.js';
import type { Pacing } from '../../store/store.js';
import { Deadline } from '../../support/deadline.js';
import { SemoleError } from '../../support/errors.js';
import { Resources } from '../../support/resources.js';
import { createWeb, type Transport } from '../../web/index.js';
import { differences } from './differences.js';
import { contentTypeOfReply, savedReplies } from './saved-replies.js';

/** Nothing is waited for but our own work, which may have to start a browser. */
const TIME_LIMIT = 60_000;

/** No host is asked, so none is kept waiting for. */
const NO_PACING: Pacing = { take: async () => 0, hold: async () => {} };

/** What an example gave. */
interface Outcome {
  sources: { status: string; reason?: string | null }[];
  records: Pick<Reading, 'data' | 'evidence'>[];
  list: boolean;
}

/** Replays an example with no network. Gives its records, and says in what ways it fails. */
export async function replayExample(template: SiteTemplate, example: Example, parts: Parts) {
  const { transport, unanswered } = savedReplies(example.replies);
  try {
    const outcome = await replay(template, example, transport, parts);
    const failures = judge(example, outcome, template.type.fields);
    // A reply that was never saved is a 404 too, but proves nothing.
    const saved404 = Object.values(example.replies).some(({ status }) => status === 404);
    const unproven = unanswered.size > 0 && !saved404 && /\b404\b/.test(outcome.sources[0]?.reason ?? '');
    if (failures.length > 0 || unproven)
      failures.push(...[...unanswered].map((url) => `"replies" has nothing for ${url}`));
    return { failures, records: outcome.records.map(({ data }) => data) };
  } catch (error) {
    if (error instanceof SemoleError) return { failures: [error.message], records: [] };
    throw error;
  }
}

export const failuresOf = async (template: SiteTemplate, example: Example, parts: Parts): Promise<string[]> =>
  (await replayExample(template, example, parts)).failures;

/** With a store and a web of its own, so that no example sees another's replies. */
async function replay(template: SiteTemplate, example: Example, transport: Transport, parts: Parts): Promise<Outcome> {
  const { reader, values } = parts;
  const templates = parts.catalog.templates.map((other) => (other === template ? { ...other, enabled: true } : other));
  const catalog = { ...parts.catalog, templates };
  const resources = new Resources();
  const deadline = new Deadline(TIME_LIMIT);
  try {
    const store = resources.add(await openStore(':memory:'));
    const clock = (): Date => (example.now ? new Date(example.now) : (web.recordedAt ?? new Date()));
    const unpaced = { cache: store.cache, pacing: NO_PACING };
    const web = resources.add(createWeb({ store: unpaced, clock, transport, replay: example.har, allowPrivate: true }));
    if (example.page) {
      const { file, url, contentType = contentTypeOfReply(file) } = example.page;
      const list = Array.isArray(expectationOf(example, template.type.fields));
      const held = { page: await readFile(file), url, contentType, now: clock(), site: template.site, list };
      const results = await extractRecords(template, held, { reader, web, values, tables: catalog.tables });
      const records = results.flatMap(({ data, evidence }) => (data ? { data, evidence } : []));
      return {
        sources: [{ status: records.length > 0 ? 'OK' : 'NO_MATCH', reason: results[0]?.reason }],
        records,
        list,
      };
    }
    const env = { ...(example.har ? {} : standIns(templates)), ...example.secrets };
    const runner = createSourceRunner({ web, reader, values, tables: catalog.tables, templates, env });
    const gateway = resources.add(new Gateway({ catalog, values, runner, store, observer: {} }));

    const queryContext = { now: clock(), deadline, countRequest() {} };
    const wanted = pathsIn(expectationOf(example, template.type.fields));
    const answerOptions = { sites: [template.site], wanted };
    if (example.query !== undefined)
      return await gateway.answer(example.query, example.args, queryContext, answerOptions);
    const url = Object.keys(example.replies)[0] ?? template.request?.url;
    if (url === undefined)
      throw new SemoleError('BAD_EXAMPLE', 'With no query to run, the example needs "page" or "replies".');
    return await gateway.read(template.type, url, queryContext, answerOptions);
  } finally {
    deadline.end();
    await resources.close();
  }
}

/** A real secret is never needed, and never used. */
const standIns = (templates: SiteTemplate[]): Record<string, string> =>
  Object.fromEntries(templates.flatMap(({ secrets }) => secrets.map((name) => [name, `example-${name}`])));

function judge(example: Example, { sources: [source], records, list }: Outcome, fields: Field[]): string[] {
  const expected = expectationOf(example, fields);
  const nothing = expected === null || (Array.isArray(expected) && expected.length === 0);
  const statuses = example.status ? [example.status] : nothing ? ['NOT_FOUND', 'MISMATCH', 'NO_MATCH'] : ['OK'];
  if (!source || !statuses.includes(source.status)) {
    return [`Expected the status ${statuses[0]}, but got ${source?.status}. ${source?.reason ?? ''}`.trim()];
  }
  if (expected === undefined || nothing) return [];
  const many = list && Array.isArray(expected);
  const actual = many ? records.map(({ data }) => data) : (records[0]?.data ?? null);
  const evidence = records.flatMap(({ evidence }, index) =>
    evidence.map((entry) => ({ ...entry, path: many ? `${index}.${entry.path}` : entry.path })),
  );
  return differences(expected, actual).map(({ path, message }) => {
    const { reason, text, label } = evidence.findLast((entry) => `${path}.`.startsWith(`${entry.path}.`)) ?? {};
    const why = [reason, text && `read from "${text}"`, label && `beside "${label}"`].filter(Boolean).join(', ');
    return `${path || 'The answer'}: ${message}${why && ` (${why})`}`;
  });
}

/** A list may be written as GraphQL gives it, under `items`. */
function expectationOf({ expect }: Example, fields: Field[]): Json | undefined {
  const wrapped = isRecord(expect) && Array.isArray(expect.items) && !fields.some(({ name }) => name === 'items');
  return wrapped ? expect.items : expect;
}

/** What is expected counts as selected, so that `follow` fields, details and images are fetched. */
function pathsIn(expected: Json | undefined, prefix = ''): string[] {
  if (Array.isArray(expected)) return [...new Set(expected.flatMap((item) => pathsIn(item, prefix)))];
  if (!isRecord(expected)) return [];
  return Object.entries(expected).flatMap(([key, value]) => [prefix + key, ...pathsIn(value, `${prefix}${key}.`)]);
}
