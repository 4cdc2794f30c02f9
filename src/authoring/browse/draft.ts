import { isDeepStrictEqual } from 'node:util';
import { templateOf } from '../../catalog/index.js';
import type { Query, SemanticType } from '../../definition/model.js';
import type { ExampleValues } from '../../learn/index.js';
import type { PageInput } from '../../page/page.js';
import type { Parts } from '../../parts.js';
import { learnPages } from '../../source/learn-pages.js';
import { SemoleError } from '../../support/errors.js';
import { expectationOf, readWith } from '../expectation.js';
import { tryOut } from '../trial.js';
import type { Recording } from './record.js';
import type { WayIn } from './way-in.js';

export interface BrowseGoal {
  type: SemanticType;
  query: Query;
  args: Record<string, string>;
  values: ExampleValues;
}

/** The simplest template that, when it is run, reads what the person's last page said. */
export async function draftTemplate({ sent, shown }: Recording, wayIn: WayIn, goal: BrowseGoal, parts: Parts) {
  const attempts = [
    ...(sent || shown ? [{ page: sent ?? shown, render: undefined }] : []),
    { page: shown, render: 'browser' },
  ];
  const reasons: string[] = [];
  for (const { page, render } of attempts) {
    try {
      if (page) return await attempt(masked(page, wayIn), render, wayIn, goal, parts);
    } catch (error) {
      if (!(error instanceof SemoleError)) throw error;
      reasons.push(`${render ? 'In' : 'Without'} a browser: ${wayIn.secrets.maskExcerpts(error.message)}`);
    }
  }
  throw new SemoleError('NOT_LEARNED', ['No template was written, as none gave the last page.', ...reasons].join('\n'));
}

async function attempt(page: PageInput, render: string | undefined, wayIn: WayIn, goal: BrowseGoal, parts: Parts) {
  const { type, query, args, values } = goal;
  const { list } = query;
  const now = parts.clock();
  const taught = Object.keys(values);
  const learned =
    taught.length > 0
      ? await learnPages(type, [{ ...page, page: page.body, values }], { reader: parts.reader, now, list })
      : { template: { type: type.name, fields: {} }, list, warnings: [] };
  const fields = taught.length > 0 ? taught : type.fields.map(({ name }) => name);
  const expect = expectationOf(await readWith(learned, type, page, now, parts), fields, list, 'the last page');

  const { type: name, ...located } = learned.template;
  const served = type.queries.length > 1 ? { query: query.name } : {};
  const definition = { type: name, ...served, ...wayIn.keys, ...(render && { render }), ...located };
  const template = templateOf(parts.catalog, type, definition);
  const { answer, har } = await tryOut(template, { query: query.name, args, env: wayIn.env, now }, parts);
  const [source] = answer.sources;
  if (source?.status !== 'OK') throw new SemoleError('NOT_LEARNED', `${source?.status}. ${source?.reason ?? ''}`);
  const records = answer.records.map(({ data }) => data);
  const got = expectationOf(records, fields, list, 'the page that the steps led to');
  if (taught.length > 0 ? !isDeepStrictEqual(got, expect) : !agrees(got, expect))
    throw new SemoleError('NOT_LEARNED', `The steps led to ${JSON.stringify(got)}, not ${JSON.stringify(expect)}.`);
  return { definition, expect: got, har: wayIn.secrets.mask(har), now, warnings: learned.warnings };
}

/** A run leaves out hidden fields, so only what both have is compared. */
function agrees(got: unknown, expected: unknown): boolean {
  if (!got || !expected || typeof got !== 'object' || typeof expected !== 'object') return got === expected;
  return Object.entries(got).every(([key, value]) => !(key in expected) || agrees(value, Reflect.get(expected, key)));
}

function masked(page: PageInput, { secrets }: WayIn): PageInput {
  const body = typeof page.body === 'string' ? secrets.mask(page.body) : secrets.maskBytes(page.body);
  return { ...page, body, url: page.url && secrets.mask(page.url) };
}
