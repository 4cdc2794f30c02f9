import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { createInterface } from 'node:readline';
import type { Browser, Page } from 'playwright-core';
import { type BrowseGoal, draftTemplate } from '../../authoring/browse/draft.js';
import { openWindow, record } from '../../authoring/browse/record.js';
import { wayInOf } from '../../authoring/browse/way-in.js';
import { checkSiteName, type Files, siteNameOf, templateFileOf, typeFile } from '../../authoring/files.js';
import { alreadyThere, checkFiles, writeFiles } from '../../authoring/write.js';
import { isNamedAfter } from '../../catalog/catalog.js';
import { editorHint } from '../../catalog/editor-hint.js';
import { typeOf } from '../../catalog/index.js';
import type { Query, SemanticType } from '../../definition/model.js';
import { toYaml } from '../../learn/yaml-text.js';
import type { Parts } from '../../parts.js';
import { UsageError } from '../../support/errors.js';
import { givenValuesOf, isAddress, sortGiven } from '../learn/given.js';
import { withSemole } from '../open.js';
import { isSchemaArgument } from '../type-argument.js';
import { argumentsOfFlags, guessType, type LearnFlags, replayExamples } from './learn.js';

type BrowseFlags = LearnFlags & { browse: string };

/** Whoever does the browsing: the window that they use, and the sign that they have finished. */
interface Person {
  open(): Promise<Browser>;
  finished(tab: Page): Promise<unknown>;
}

export async function browse(typeName: string | undefined, pages: string[], flags: BrowseFlags, person = atTerminal) {
  const url = flags.browse;
  if (!isAddress(url) || !URL.canParse(url)) throw new UsageError('--browse takes an http:// or https:// address.');
  if (pages.length > 0 || flags.url) throw new UsageError('--browse finds its own page: give no other, and no --url.');
  if (!typeName && flags.value) throw new UsageError('--value needs a type: semole learn TYPE --browse URL.');
  const site = checkSiteName(flags.site ?? siteNameOf(url));
  if (typeName)
    await withSemole(flags, { store: ':memory:' }, ({ parts }) => write(typeName, site, flags, person, parts));
  else process.stdout.write(toYaml((await follow(person, site, flags)).wayIn.keys));
}

async function write(typeName: string, site: string, flags: BrowseFlags, person: Person, parts: Parts) {
  const { goal, newType } = goalOf(typeName, flags, parts);
  const twin = parts.catalog.templates.find((other) => other.type.name === goal.type.name && other.site === site);
  const file = twin?.file?.startsWith(parts.dir + sep) ? twin.file : templateFileOf(parts.dir, goal.type.name, site);
  const har = `examples/${site}.har`;
  const files: Files = new Map([
    ...(newType ? typeFile(parts.dir, newType) : []),
    [file, ''],
    [join(dirname(file), har), ''],
  ]);
  const taken = twin ? `The site "${site}" of ${goal.type.name}` : [...files.keys()].find(existsSync);
  if (taken && !flags.force && !flags.dryRun) throw alreadyThere(taken);

  const { recording, wayIn } = await follow(person, site, flags);
  try {
    const unused = Object.keys(goal.args).find((name) => !JSON.stringify(wayIn.keys).includes(`{{ ${name} }}`));
    if (unused) throw new UsageError(`"${goal.args[unused]}" (--arg ${unused}) was never typed, clicked or opened.`);
    console.error('Trying the steps...');
    const draft = await draftTemplate(recording, wayIn, goal, parts);
    for (const warning of draft.warnings) console.error(warning);
    const args = flags.arg && goal.args;
    const examples = [{ args, now: draft.now.toISOString().replace(/\.\d+/, ''), har, expect: draft.expect }];
    files.set(file, editorHint('template', file) + toYaml({ ...draft.definition, examples }));
    files.set(join(dirname(file), har), draft.har);
    await (flags.dryRun ? checkFiles(files, parts) : writeFiles(files, parts, flags.force ?? false));
  } catch (error) {
    // The browsing is not lost.
    process.stdout.write(toYaml(wayIn.keys));
    throw error;
  }
  process.stdout.write(files.get(file) ?? '');
  for (const name of files.keys()) console.error(`${flags.dryRun ? 'Would write' : 'Wrote'} ${relative('.', name)}`);
  if (!flags.dryRun) await replayExamples(goal.type.name, site, parts);
}

/** Settled before the window opens, so that nobody browses in vain. */
function goalOf(name: string, flags: BrowseFlags, parts: Parts) {
  if (isSchemaArgument(name))
    throw new UsageError(`--browse takes a type of your folder. Make it first: semole init --from ${name}`);
  const known = [...parts.catalog.types.values()].find((type) => isNamedAfter(name, type.name));
  if (!known && !flags.value) throw new UsageError(`There is no type "${name}". To make it, add --value field=TEXT.`);
  const [given, other] = sortGiven([flags.browse], flags.value ?? [], () => false);
  if (!given || other) throw new UsageError('With --browse, each --value is field=TEXT.');
  const args = argumentsOfFlags(flags);
  const url = flags.browse + Object.keys(args).map((argument) => `{{ ${argument} }}`);
  const newType = known ? undefined : guessType(name, [{ ...given, page: { body: '' } }], { ...flags, url }, parts);
  const type = known ?? typeOf(parts.catalog, newType ?? {});
  const query = queryFor(type, Object.keys(args), flags.list);
  const goal: BrowseGoal = { type, query, args, values: givenValuesOf(given) };
  return { goal, newType };
}

/** Fixed steps must not answer a query that selects by its arguments. */
function queryFor({ name, queries }: SemanticType, given: string[], list = false): Query {
  const fits = (query: Query) =>
    given.every((argument) => query.args.some((known) => known.name === argument)) &&
    query.args.every((known) => !known.required || given.includes(known.name)) &&
    (query.list || query.args.length === 0 || given.length > 0);
  const query = queries.filter(fits).find((one) => one.list === list) ?? (list ? undefined : queries.find(fits));
  if (query) return query;
  const shown = queries.map((one) => `${one.name}(${one.args.map((known) => known.name).join(', ')})`).join(' or ');
  throw new UsageError(
    shown
      ? `The steps must answer ${shown}. Log what you will type or click for each argument with --arg name=TEXT.`
      : `${name} has no query for the steps to answer. Add one under "queries".`,
  );
}

async function follow(person: Person, site: string, flags: BrowseFlags) {
  const args = argumentsOfFlags(flags);
  const browser = await person.open();
  const recording = await record(browser, flags.browse, person.finished).finally(() => browser.close());
  const wayIn = wayInOf(flags.browse, recording.trail, site, args);
  for (const warning of recording.trail.warnings) console.error(warning);
  for (const name of wayIn.keys.secrets ?? []) console.error(`The password is not kept: set ${name} to it.`);
  return { recording, wayIn };
}

const atTerminal: Person = {
  open: openWindow,
  finished(tab) {
    console.error('Log in and go to the page. Then press Enter here, or close the window.');
    const lines = createInterface({ input: process.stdin, terminal: false });
    tab.context().on('close', () => lines.close());
    return once(lines, 'line');
  },
};
