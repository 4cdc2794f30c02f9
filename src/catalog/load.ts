import { realpath, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { isRecord } from '../definition/record.js';
import { resolveWatch } from '../definition/resolve/watch.js';
import { watchShape } from '../definition/shapes/watch.js';
import { validate } from '../definition/validate.js';
import { UsageError } from '../support/errors.js';
import { PACKAGE_ROOT } from '../support/package.js';
import { isRate, RATES_TABLE, ratesOf, withRates } from '../values/exchange-rates.js';
import type { ValueTypes } from '../values/value-type.js';
import { type Catalog, emptyCatalog, makerOf } from './catalog.js';
import { type DefinitionFile, type Folder, formatMistake, type Pending, readFiles } from './folder.js';
import { glossaryOf } from './glossary.js';
import { addTemplates } from './templates.js';
import { addTypes } from './types.js';

export interface CatalogOptions {
  /** The user's folder. Without it, only what is shipped. */
  dir?: string;
  values: ValueTypes;
  /** The names of the plugins' renderers. */
  renderers?: string[];
  /** The sample sites, served at this origin, stand in for the shipped templates. */
  demo?: { origin: string; samples?: Catalog['samples'] };
  /** False leaves out the shipped templates, and the sample sites' too. */
  shipped?: boolean;
  /** Changes to the user's folder that are not written yet. */
  pending?: Pending;
}

const DEMO_ORIGIN = 'http://demo.invalid';

/** Reads the shipped definitions and the user's. Throws one `UsageError` that lists every mistake. */
export async function loadCatalog(options: CatalogOptions): Promise<Catalog> {
  const { values, renderers, demo } = options;
  const { shipped, own } = await foldersOf(options);
  const samples = demo && {
    root: join(PACKAGE_ROOT, 'fixtures/demo'),
    shipped: true,
    rewrite: (text: string) => text.replaceAll(DEMO_ORIGIN, demo.origin),
  };
  const [types, glossary, tables, templates, watches] = await Promise.all([
    readFiles([shipped, ...own], 'schema'),
    // The shipped glossary is read by the reader, from the one file that the build makes of it.
    readFiles(own, 'schema/glossary'),
    readFiles([shipped, ...(samples ? [samples] : []), ...own], 'site-templates/_tables'),
    // A sample site's template may have been copied into the user's folder, as a repair does.
    readFiles(
      [samples ?? shipped, ...own.map((folder) => ({ ...folder, rewrite: samples?.rewrite }))],
      'site-templates',
      true,
    ),
    readFiles([shipped, ...own], 'watches'),
  ]);

  if (options.shipped === false) templates.files = templates.files.filter((file) => !isShipped(file));

  const catalog = { ...emptyCatalog(values), renderers, glossary: glossaryOf(glossary.files), samples: demo?.samples };
  const anyReplaced = types.replaced.size > 0;
  for (const file of tables.files) addTable(catalog, file);
  catalog.values = withRates(values, ratesOf(catalog.tables));
  const lost = addTypes(catalog, types.files, anyReplaced);
  for (const { yaml } of templates.files) for (const name of lost) yaml.reporter.lost.add(name);
  addTemplates(catalog, templates.files, templates.replaced);
  for (const file of watches.files) addWatch(catalog, file);

  const excused = templates.files.filter((file) => anyReplaced && file.shipped);
  for (const { group, name, yaml } of excused) {
    const mistake = yaml.mistakes.find(({ mild }) => !mild);
    if (mistake) catalog.notes.push(`The shipped template ${group}/${name} is left out. ${mistake.message}`);
  }
  const files = [types, glossary, tables, templates, watches].flatMap((each) => each.files);
  catalog.warnings = reportMistakes(files.filter((file) => !excused.includes(file)));
  return catalog;
}

/** When the user's folder is the package itself, its files are read once, as the user's own. */
async function foldersOf({ dir, pending }: CatalogOptions): Promise<{ shipped: Folder; own: Folder[] }> {
  const shipped = { root: resolve(PACKAGE_ROOT), shipped: true };
  if (dir === undefined) return { shipped, own: [] };
  const found = await stat(dir).catch(() => undefined);
  if (!found?.isDirectory()) throw new UsageError(`There is no folder "${dir}".`);
  const same = (await realpath(dir)) === (await realpath(PACKAGE_ROOT));
  return same
    ? { shipped: { ...shipped, shipped: false, pending }, own: [] }
    : { shipped, own: [{ root: resolve(dir), shipped: false, pending }] };
}

/** By its place too, since the package's files count as the user's own when the package is the user's folder. */
const isShipped = ({ shipped, path }: DefinitionFile): boolean => shipped || makerOf({ file: path }) === 'package';

function addTable({ tables }: Catalog, { name, yaml }: DefinitionFile): void {
  const rows = yaml.written?.data ?? {};
  if (isRecord(rows)) tables[name] = rows;
  else yaml.reporter.report('A table is a map from keys to values.');
  if (name !== RATES_TABLE) return;
  const advice = 'is no rate, so it converts nothing. Write an ISO 4217 code and a number above 0, as in "USD: 1.08".';
  for (const row of Object.entries(tables[name] ?? {}))
    if (!isRate(row)) yaml.reporter.at(row[0]).report(`"${row[0]}" ${advice}`, 'key', true);
}

function addWatch({ watches, tables }: Catalog, { name, path, yaml }: DefinitionFile): void {
  const written = yaml.written && validate(watchShape, yaml.written, yaml.reporter);
  if (written) watches.push(resolveWatch(written, name, path, yaml.reporter, tables));
}

/** Throws unless all mistakes are mild, and otherwise returns them. */
function reportMistakes(files: DefinitionFile[]): string[] {
  const mistakes = files.flatMap(({ shown, yaml }) => yaml.mistakes.map((mistake) => ({ shown, ...mistake })));
  const lines = mistakes.map((mistake) => formatMistake(mistake.shown, mistake));
  if (mistakes.some(({ mild }) => !mild)) throw new UsageError(lines.join('\n'), 'BAD_DEFINITION');
  return lines;
}
