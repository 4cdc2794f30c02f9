import { readFile } from 'node:fs/promises';
import { basename, extname, relative, sep } from 'node:path';
import { isNamedAfter } from '../../catalog/catalog.js';
import { templateOf, typeOf } from '../../catalog/index.js';
import type { Field, SemanticType } from '../../definition/model.js';
import { type DataRecord, isRecord, type Json } from '../../definition/record.js';
import { guessFields } from '../../learn/guess-type.js';
import type { Learned } from '../../learn/index.js';
import type { PageInput } from '../../page/page.js';
import type { Parts } from '../../parts.js';
import { learnPages } from '../../source/learn-pages.js';
import { messageOf, SemoleError, UsageError } from '../../support/errors.js';
import { didYouMean } from '../../support/suggest.js';
import { failuresOf } from '../check/examples.js';
import type { CommonFlags } from '../flags.js';
import { alreadyThere, type Draft, templateFileOf, templateFiles, typeFile, writeFiles } from '../learn/files.js';
import { type Given, isAddress, rowsOf, sortGiven, valuesOf } from '../learn/given.js';
import { argumentsIn, askingOf } from '../learn/request.js';
import { withSemole } from '../open.js';

interface LearnFlags extends CommonFlags {
  value?: string[];
  arg?: string[];
  site?: string;
  url?: string;
  list?: boolean;
  force?: boolean;
  dryRun?: boolean;
}

type Taught = Given & { page: PageInput };

export async function learn(typeName: string, sources: string[], flags: LearnFlags): Promise<void> {
  if (!flags.value) throw new UsageError('Give at least one value as the page prints it: --value field=TEXT.');
  if (flags.url !== undefined && !isAddress(flags.url)) throw new UsageError('--url starts with http:// or https://.');
  await withSemole(flags, { store: ':memory:' }, async ({ parts }) => {
    const known = [...parts.catalog.types.values()].find(({ name }) => isNamedAfter(typeName, name));
    const given = sortGiven(sources, flags.value ?? [], (path) => isList(known?.fields ?? [], path.split('.')));
    const site = siteOf(flags, given[0]?.source ?? '');
    const twin = parts.catalog.templates.find(
      (template) => template.type.name === known?.name && template.site === site,
    );
    if (twin && !flags.force && !flags.dryRun) throw alreadyThere(`The site "${site}" of ${twin.type.name}`);

    const pages: Taught[] = [];
    for (const one of given) pages.push({ ...one, page: await load(one.source, parts) });
    const taught = pages.filter(({ texts }) => texts.size > 0);
    const definition = known ? undefined : newType(typeName, taught, flags, parts);
    const type = known ?? typeOf(parts.catalog, definition ?? {});
    const now = parts.clock();
    const wantsList = flags.list || (type.queries.length > 0 && type.queries.every(({ list }) => list));
    const examples = taught.map((one) => ({ ...one.page, page: one.page.body, values: valuesOf(one) }));
    const learned = await learnPages(type, examples, { reader: parts.reader, now, list: wantsList });
    for (const warning of learned.warnings) console.error(warning);

    const saved: Draft['examples'] = [];
    for (const [at, one] of pages.entries()) {
      const asking =
        one.texts.size > 0 ? askingFor(one, `${site}.invalid/${at + 1}`, type, learned.list, flags) : undefined;
      const records = await readWith(learned, type, { ...one.page, url: asking?.address ?? one.page.url }, now, parts);
      if (asking) saved.push({ page: one.page, asking, expect: expectationOf(records, one, learned.list) });
      else console.error(`${one.source} gives ${JSON.stringify(learned.list ? records : (records[0] ?? null))}`);
    }
    const own = twin?.file?.startsWith(parts.dir + sep) ? twin.file : undefined;
    const file = own ?? templateFileOf(parts.dir, type.name, site);
    const alike = saved.filter(({ asking }) => asking.url === saved[0]?.asking.url);
    const files = new Map([
      ...(definition ? typeFile(parts.dir, definition) : []),
      ...templateFiles(file, { type, site, template: learned.template, examples: alike, now }),
    ]);
    if (!flags.dryRun) await writeFiles(files, parts.dir, flags.force ?? false);
    process.stdout.write(files.get(file) ?? '');
    for (const written of files.keys())
      console.error(`${flags.dryRun ? 'Would write' : 'Wrote'} ${relative('.', written)}`);
    if (!flags.dryRun) await replayExamples(type.name, site, parts);
  });
}

function isList(fields: Field[], [name, ...rest]: string[]): boolean {
  const field = fields.find((candidate) => candidate.name === name);
  return (
    field !== undefined &&
    field.kind !== 'ask' &&
    (field.list || (field.kind === 'record' && isList(field.fields, rest)))
  );
}

function siteOf({ site, url }: LearnFlags, source: string): string {
  if (site !== undefined && !/^[\p{L}\p{N}][\p{L}\p{N}_.-]*$/u.test(site)) {
    throw new UsageError(`"${site}" cannot name a site: use letters, digits, "-", "_" and ".".`);
  }
  const host = URL.parse(url ?? source)?.hostname.replace(/^www\./, '');
  const name = (host || basename(source, extname(source))).toLowerCase();
  return site ?? (name.replace(/[^a-z\d]+/g, '-').replace(/^-|-$/g, '') || 'site');
}

async function load(source: string, { web }: Parts): Promise<PageInput> {
  if (isAddress(source)) return web.fetchPage(source, { trusted: true });
  const body = await readFile(source).catch((error) => {
    throw new UsageError(`The file "${source}" cannot be read: ${messageOf(error)}`);
  });
  return { body, contentType: /^\.(?:xml|rss|atom)$/i.test(extname(source)) ? 'application/xml' : undefined };
}

/** A type for what was shown, with a query when there is an address to ask. */
function newType(name: string, pages: Taught[], flags: LearnFlags, { catalog, values }: Parts) {
  const type = name.replace(/(?:^|[-_ ])(\w)/g, (_, letter) => letter.toUpperCase());
  console.error(`There is no type "${name}" yet, so ${type} is new.${didYouMean(name, catalog.types.keys())}`);
  const counts = pages.flatMap(({ texts }) => [...texts].map(([path, all]) => (path.includes('.') ? 0 : all.length)));
  const list =
    flags.list || (counts.length > pages.length && counts.every((count) => count > 1 && count === counts[0]));
  const fields = guessFields(list ? pages.flatMap(rowsOf) : pages.map(valuesOf), values);
  const args = Object.fromEntries(argumentsIn(flags.url ?? '').map((argument) => [argument, 'Text!']));
  const single = type.replace(/^\w/, (letter) => letter.toLowerCase());
  const query = list
    ? single
        .replace(/(?<=[^aeiou])y$/, 'ie')
        .replace(/(?<=[sx]|[cs]h)$/, 'e')
        .concat('s')
    : single;
  const isTaken = [...catalog.types.values()].some(({ queries }) => queries.some((other) => other.name === query));
  const canAsk = list || flags.url !== undefined || (pages.length === 1 && pages[0]?.page.url !== undefined);
  const shape = { ...(Object.keys(args).length > 0 && { args }), ...(list && { list }) };
  return { type, ...(canAsk && { queries: { [isTaken ? `${query}Query` : query]: shape } }), fields };
}

function askingFor({ source, texts }: Taught, standIn: string, type: SemanticType, list: boolean, flags: LearnFlags) {
  const pairs = (flags.arg ?? []).map((pair) => /^(\w+)=(.*)$/s.exec(pair)?.slice(1) ?? badArgument(pair));
  const address = isAddress(source) ? source : undefined;
  const args = Object.fromEntries(pairs);
  return askingOf(type.queries, { pattern: flags.url, address, standIn: `https://${standIn}`, args, texts, list });
}

function badArgument(pair: string): never {
  throw new UsageError(`--arg takes name=TEXT, not "${pair}".`);
}

async function readWith({ template, list }: Learned, base: SemanticType, page: PageInput, now: Date, parts: Parts) {
  const { catalog, reader } = parts;
  const { type, items } = templateOf(catalog, base, template);
  const { readings } = await reader.run('read', { page, type, now, tables: catalog.tables, list, items });
  return readings.map(({ data }) => data);
}

/** An example need show only the start of a list. */
const ITEMS_SHOWN = 3;

/** What the template reads of the fields that were taught. */
function expectationOf(records: DataRecord[], { source, texts }: Taught, list: boolean): Json {
  if (records.length === 0) {
    const advice = 'Give a value for each of its required fields, and for one set of its "needsAny".';
    throw new SemoleError('NOT_LEARNED', `With these values ${source} is still not a page of this type. ${advice}`);
  }
  const taught = (value: Json, paths: string[][]): Json => {
    if (Array.isArray(value)) return value.slice(0, ITEMS_SHOWN).map((item) => taught(item, paths));
    if (!isRecord(value)) return value;
    const isLeaf = paths.some((path) => path.length === 0);
    const kept = Object.entries(value).filter(
      ([key, inner]) => inner !== null && (isLeaf || paths.some(([name]) => name === key)),
    );
    const below = (key: string) =>
      isLeaf ? [[]] : paths.filter(([name]) => name === key).map((path) => path.slice(1));
    return Object.fromEntries(kept.map(([key, inner]) => [key, taught(inner, below(key))]));
  };
  const paths = [...texts.keys()].map((path) => path.split('.').filter((name) => !/^\d+$/.test(name)));
  return taught(list ? records : (records[0] ?? null), paths);
}

/** What was written must pass `semole check`; if it does not, that is said now. */
async function replayExamples(type: string, site: string, parts: Parts): Promise<void> {
  await parts.reload();
  const template = parts.catalog.templates.find((other) => other.type.name === type && other.site === site);
  for (const example of template?.examples ?? []) {
    const failures = template ? await failuresOf(template, example, parts) : [];
    if (failures.length > 0)
      throw new SemoleError('NOT_LEARNED', `The template's example fails: ${failures.join(' ')}`);
  }
}
