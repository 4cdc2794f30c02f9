import { availableParallelism } from 'node:os';
import { type ResolvedType, templateOf } from '../../catalog/index.js';
import type { SemanticType } from '../../definition/model.js';
import { templateOfHost } from '../../gateway/template-of-host.js';
import type { Parts } from '../../parts.js';
import type { Extracted } from '../../semole.js';
import { extractRecords } from '../../source/extract-page.js';
import { ledToLogin } from '../../source/login.js';
import { limitsOf } from '../../source/run.js';
import { Deadline } from '../../support/deadline.js';
import { messageOf, SemoleError, UsageError } from '../../support/errors.js';
import { get } from '../../web/exchange.js';
import { accepted } from '../../web/failures.js';
import { pageOf } from '../../web/index.js';
import { expandFolders, isUrl, readFileInput } from '../extract/inputs.js';
import { createPrinter, type OutputFlags } from '../extract/printer.js';
import { fillRatesOf } from '../extract/stats.js';
import type { CommonFlags } from '../flags.js';
import { withSemole } from '../open.js';
import { ProgressLine } from '../progress.js';
import { takeArgument } from '../type-argument.js';

interface ExtractFlags extends CommonFlags, OutputFlags {
  site?: string;
  url?: string;
  list?: boolean;
  stats?: boolean;
}

/** How far reading may run ahead of printing: enough to keep every core busy while one page is slow. */
const PAGES_AHEAD = availableParallelism() * 16;
/** For one URL, not counting the wait for its host's rate. */
const URL_TIME_LIMIT = 60_000;

export async function extract(typeName: string, pages: string[], given: ExtractFlags): Promise<void> {
  if (given.url !== undefined && !isUrl(given.url)) throw new UsageError('--url takes an http or https address.');
  await withSemole(given, { store: ':memory:' }, async ({ parts }) => {
    const taken = await takeArgument(typeName, parts.catalog);
    const { type } = taken;
    const flags = { ...given, list: taken.list || given.list };
    // A wrong name is wrong use, and not a failure of each page.
    templateOf(parts.catalog, type, flags.site ?? {});
    parts.reader.warm();
    const inputs = await expandFolders(pages);
    const progress = await ProgressLine.open();
    let done = 0;
    const print = createPrinter(type, parts.values, flags);
    const rates = flags.stats ? fillRatesOf(type) : undefined;
    const read = (input: string) => (isUrl(input) ? readUrl : readFile)(input, taken, flags, parts).catch(messageOf);

    progress.showBar(done, inputs.length, 'pages');
    for await (const [input, result] of inOrder(inputs, read)) {
      progress.clear();
      for (const record of typeof result === 'string' ? [] : result) {
        await print(input, record);
        if (record.data) rates?.add(record.data);
      }
      const problem = typeof result === 'string' ? result : whyNone(type, result, flags);
      if (problem !== undefined) {
        console.error(`${input}: ${problem}`);
        process.exitCode = 1;
      }
      progress.showBar(++done, inputs.length, 'pages');
    }
    progress.clear();
    if (rates) console.error(rates.lines().join('\n'));
  });
}

async function readFile(
  file: string,
  { type, fit }: ResolvedType,
  { site, url, list }: ExtractFlags,
  parts: Parts,
): Promise<Extracted[]> {
  const template = templateOf(parts.catalog, type, site ?? {});
  const held = { ...(await readFileInput(file)), url, list, fit, now: parts.clock(), site: site ?? null };
  return extractRecords(template, held, { ...parts, tables: parts.catalog.tables });
}

async function readUrl(
  address: string,
  { type, fit }: ResolvedType,
  { site, list }: ExtractFlags,
  parts: Parts,
): Promise<Extracted[]> {
  const { catalog, web } = parts;
  // A schema may have the name of a type in the folder, whose templates are not for it.
  const templates = catalog.types.get(type.name) === type ? catalog.templates : [];
  const ofType = templates.filter((each) => each.enabled && each.type.name === type.name);
  const named = site === undefined ? templateOfHost(ofType, address) : templateOf(catalog, type, site);
  const template = named ?? templateOf(catalog, type, {});
  const { host } = new URL(address);
  const robots = template.robots || !template.hosts.includes(host);
  const deadline = new Deadline(URL_TIME_LIMIT, true);
  const session = web.session({ deadline, hosts: [host], robots, ...limitsOf(template) });
  try {
    const reply = accepted(await session.fetch(get(address)));
    const { body: page, ...about } = pageOf(reply);
    const held = { ...about, page, list, fit, now: session.visit.now, site: named?.site ?? null, session };
    const records = await extractRecords(template, held, { ...parts, tables: catalog.tables });
    if (records[0]?.data || !ledToLogin(reply, address)) return records;
    throw new SemoleError(
      'BLOCKED',
      'It leads to a login page. Only a query logs in: save the page, and name the file.',
    );
  } finally {
    deadline.end();
  }
}

/** Works on many inputs at once, and gives the results in the inputs' order. */
async function* inOrder<T>(inputs: string[], work: (input: string) => Promise<T>): AsyncGenerator<[string, T]> {
  const begun: Promise<[string, T]>[] = [];
  for (const input of inputs) {
    begun.push(work(input).then((result) => [input, result]));
    if (begun.length >= PAGES_AHEAD) yield* begun.splice(0, 1);
  }
  yield* begun;
}

/** The reason why a page gave no record, with the flags that may help. */
function whyNone(type: SemanticType, [first]: Extracted[], { list, explain }: ExtractFlags): string | undefined {
  if (!first?.reason) return undefined;
  // Evidence for single fields means that it was read as a page, and not as JSON, XML or CSV.
  if (!first.evidence.some(({ path }) => path !== '')) return first.reason;
  const orExplain = explain ? '' : ' --explain shows what was found.';
  const orList = !list && type.queries.some((query) => query.list) ? ' For a page of many, add --list.' : '';
  return first.reason + orExplain + orList;
}
