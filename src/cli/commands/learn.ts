import { relative, sep } from 'node:path';
import { failuresOf } from '../../authoring/check/examples.js';
import { expectationOf, readWith } from '../../authoring/expectation.js';
import {
  checkSiteName,
  contentTypeOf,
  siteNameOf,
  type TemplateToWrite,
  templateFileOf,
  templateFiles,
  typeFile,
} from '../../authoring/files.js';
import { newType } from '../../authoring/new-type.js';
import { argumentsIn, checkUrl, learnedRequestOf } from '../../authoring/request.js';
import { alreadyThere, checkFiles, writeFiles } from '../../authoring/write.js';
import { isNamedAfter } from '../../catalog/catalog.js';
import { typeOf } from '../../catalog/index.js';
import type { Field, SemanticType } from '../../definition/model.js';
import type { DataRecord } from '../../definition/record.js';
import { guessFields } from '../../learn/guess-type.js';
import type { Learned } from '../../learn/index.js';
import type { PageInput } from '../../page/page.js';
import type { Parts } from '../../parts.js';
import { learnPages, samplePages } from '../../source/learn-pages.js';
import { messageOf, SemoleError, UsageError } from '../../support/errors.js';
import { didYouMean } from '../../support/suggest.js';
import { expandFolders, readFileInput } from '../extract/inputs.js';
import { fillRatesOf } from '../extract/stats.js';
import type { CommonFlags } from '../flags.js';
import { type Given, givenRowsOf, givenValuesOf, isAddress, sortGiven } from '../learn/given.js';
import { withSemole } from '../open.js';
import { isSchemaArgument, typeForTemplate } from '../type-argument.js';

export interface LearnFlags extends CommonFlags {
  value?: string[];
  arg?: string[];
  site?: string;
  url?: string;
  list?: boolean;
  force?: boolean;
  dryRun?: boolean;
}

type Taught = Given & { page: PageInput };

export async function learn(typeName: string | undefined, sources: string[], flags: LearnFlags): Promise<void> {
  if (!typeName) throw new UsageError('Name a type and a page, or record a way in with --browse URL.');
  if (flags.url !== undefined && !isAddress(flags.url)) throw new UsageError('--url starts with http:// or https://.');
  if (flags.url !== undefined) checkUrl(flags.url);
  await withSemole(flags, { store: ':memory:' }, async ({ parts }) => {
    const names = [...new Set([...Object.keys(argumentsOfFlags(flags)), ...argumentsIn(flags.url ?? '')])];
    const made = isSchemaArgument(typeName) ? await typeForTemplate(typeName, parts, names) : undefined;
    const known = made?.type ?? [...parts.catalog.types.values()].find(({ name }) => isNamedAfter(typeName, name));
    const inputs = flags.value || sources.length === 0 ? sources : samplePages(await expandFolders(sources));
    const given = sortGiven(inputs, flags.value ?? [], (path) => isList(known?.fields ?? [], path.split('.')));
    if (!flags.value) checkTeachable(typeName, known, given, flags, parts);
    const site = checkSiteName(flags.site ?? siteNameOf(flags.url ?? sources[0] ?? given[0]?.source ?? ''));
    const twin = parts.catalog.templates.find(
      (template) => template.type.name === known?.name && template.site === site,
    );
    if (twin && !flags.force && !flags.dryRun) throw alreadyThere(`The site "${site}" of ${twin.type.name}`);

    const pages: Taught[] = [];
    for (const one of given) pages.push({ ...one, page: await load(one.source, parts) });
    const taught = pages.filter(({ texts }) => texts.size > 0);
    const definition = known ? undefined : guessType(typeName, taught, flags, parts);
    const type = known ?? typeOf(parts.catalog, definition ?? {});
    const now = parts.clock();
    const examples = pages.map((one) => ({
      ...one.page,
      page: one.page.body,
      values: one.texts.size > 0 ? givenValuesOf(one) : undefined,
    }));
    const learned = await learnPages(type, examples, { reader: parts.reader, now, list: wantsList(type, flags) });
    for (const warning of learned.warnings) console.error(warning);

    const saved: TemplateToWrite['examples'] = [];
    const shown = flags.value ? pages : [await firstWithRecord(learned, type, pages, parts)];
    for (const one of shown) {
      const asking = one.texts.size > 0 ? askingFor(one, type, learned.list, flags) : undefined;
      const records = await readWith(learned, type, { ...one.page, url: asking?.address ?? one.page.url }, now, parts);
      if (asking)
        saved.push({
          page: one.page,
          asking,
          expect: expectationOf(records, [...one.texts.keys()], learned.list, one.source),
        });
      else console.error(`${one.source} gives ${JSON.stringify(learned.list ? records : (records[0] ?? null))}`);
    }
    const own = twin?.file?.startsWith(parts.dir + sep) ? twin.file : undefined;
    const file = own ?? templateFileOf(parts.dir, type.name, site);
    const alike = saved.filter(({ asking }) => asking.url === saved[0]?.asking.url);
    const files = new Map([
      ...(definition ? typeFile(parts.dir, definition) : (made?.files ?? [])),
      ...templateFiles(file, { type, site, template: learned.template, examples: alike, now }),
    ]);
    await (flags.dryRun ? checkFiles(files, parts) : writeFiles(files, parts, flags.force ?? false));
    process.stdout.write(files.get(file) ?? '');
    for (const written of files.keys())
      console.error(`${flags.dryRun ? 'Would write' : 'Wrote'} ${relative('.', written)}`);
    if (!flags.dryRun) await replayExamples(type.name, site, parts);
  });
}

/** Pages teach themselves only a type that is already written, and one page does so only if it lists many records. */
function checkTeachable(name: string, type: SemanticType | undefined, given: Given[], flags: LearnFlags, parts: Parts) {
  const advice = 'at least one value as the page prints it: --value field=TEXT.';
  if (!type) {
    const hint = didYouMean(name, parts.catalog.types.keys());
    throw new UsageError(`There is no type "${name}".${hint} To make it from a page, give ${advice}`);
  }
  if (given.length < 2 && !wantsList(type, flags))
    throw new UsageError(`One page cannot teach itself. Name more pages of the site, or give ${advice}`);
}

const wantsList = ({ queries }: SemanticType, flags: LearnFlags) =>
  flags.list || (queries.length > 0 && queries.every(({ list }) => list));

function isList(fields: Field[], [name, ...rest]: string[]): boolean {
  const field = fields.find((candidate) => candidate.name === name);
  return (
    field !== undefined &&
    field.kind !== 'ask' &&
    (field.list || (field.kind === 'record' && isList(field.fields, rest)))
  );
}

async function load(source: string, { web }: Parts): Promise<PageInput> {
  if (isAddress(source)) return web.fetchPage(source, { trusted: true });
  const { page: body } = await readFileInput(source).catch((error) => {
    throw new UsageError(`The file "${source}" cannot be read: ${messageOf(error)}`);
  });
  return { body, contentType: contentTypeOf(source) };
}

/** A type for what was shown. */
export function guessType(name: string, pages: Taught[], flags: LearnFlags, { catalog, values }: Parts) {
  const type = name.replace(/(?:^|[-_ ])(\w)/g, (_, letter) => letter.toUpperCase());
  console.error(`There is no type "${name}" yet, so ${type} is new.${didYouMean(name, catalog.types.keys())}`);
  const counts = pages.flatMap(({ texts }) => [...texts].map(([path, all]) => (path.includes('.') ? 0 : all.length)));
  const list =
    flags.list || (counts.length > pages.length && counts.every((count) => count > 1 && count === counts[0]));
  const fields = guessFields(list ? pages.flatMap(givenRowsOf) : pages.map(givenValuesOf), values);
  const url = flags.url ?? (pages.length === 1 ? pages[0]?.page.url : undefined);
  return newType(type, fields, { list, url }, catalog);
}

function askingFor({ source, texts }: Taught, type: SemanticType, list: boolean, flags: LearnFlags) {
  const address = isAddress(source) ? source : undefined;
  const args = argumentsOfFlags(flags);
  return learnedRequestOf(type.queries, { pattern: flags.url, address, args, texts, list });
}

export const argumentsOfFlags = ({ arg = [] }: Pick<LearnFlags, 'arg'>): Record<string, string> =>
  Object.fromEntries(arg.map((pair) => /^(\w+)=(.*)$/s.exec(pair)?.slice(1) ?? badArgument(pair)));

function badArgument(pair: string): never {
  throw new UsageError(`--arg takes name=TEXT, not "${pair}".`);
}

/** What was written must pass `semole check`; if it does not, that is said now. */
export async function replayExamples(type: string, site: string, parts: Parts): Promise<void> {
  await parts.reload();
  const template = parts.catalog.templates.find((other) => other.type.name === type && other.site === site);
  for (const example of template?.examples ?? []) {
    const failures = template ? await failuresOf(template, example, parts) : [];
    if (failures.length > 0)
      throw new SemoleError('NOT_LEARNED', `The template's example fails: ${failures.join(' ')}`);
  }
}

type Page = Given & { page: PageInput };

/**
 * Reads the pages with the template that they taught themselves, and shows how often each field is filled. It gives
 * the first page with a record, and that record's texts in place of values that nobody typed.
 */
async function firstWithRecord(learned: Learned, type: SemanticType, pages: Page[], parts: Parts) {
  const rates = fillRatesOf(type);
  let first: { page: Page; record: DataRecord } | undefined;
  for (const page of pages) {
    const records = await readWith(learned, type, page.page, parts.clock(), parts);
    for (const record of records) rates.add(record);
    if (records[0]) first ??= { page, record: records[0] };
  }
  console.error(rates.lines().join('\n'));
  const filled = Object.entries(first?.record ?? {}).filter(([, value]) => value !== null);
  const texts = new Map(filled.map(([name, value]) => [name, typeof value === 'object' ? [] : [String(value)]]));
  return { ...(first?.page ?? (pages[0] as Page)), texts };
}
