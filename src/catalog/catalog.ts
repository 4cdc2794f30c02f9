import { join, sep } from 'node:path';
import { Document, Element } from 'domhandler';
import type { Glossary, LookupTables, SemanticType, SiteTemplate, Watch } from '../definition/model.js';
import type { DataRecord } from '../definition/record.js';
import type { Reporter } from '../definition/reporter.js';
import type { KnownDefinitions } from '../definition/resolve/known-definitions.js';
import { selectAll } from '../locate/text/select.js';
import { PathSyntaxError, parsePath } from '../lpath/index.js';
import { messageOf } from '../support/errors.js';
import { PACKAGE_ROOT } from '../support/package.js';
import type { ValueTypes } from '../values/value-type.js';

/** Every definition in use. */
export interface Catalog {
  types: Map<string, SemanticType>;
  /** Disabled ones too. */
  templates: SiteTemplate[];
  tables: LookupTables;
  /** What the user's folder adds to the shipped glossary. */
  glossary?: Glossary;
  watches: Watch[];
  values: ValueTypes;
  renderers?: string[];
  /** In the demo: by each query's name, the arguments that the sample sites can answer. */
  samples?: Record<string, DataRecord[]>;
  /** Mistakes that can fail only their own source or field when it runs, each with its file, line and column. */
  warnings: string[];
  /** What was shipped but left out, because it does not fit a type that the user has replaced. */
  notes: string[];
}

/** A catalog with no definitions, for types and templates that are given as objects. */
export function emptyCatalog(values: ValueTypes): Catalog {
  return { types: new Map(), templates: [], tables: {}, watches: [], values, warnings: [], notes: [] };
}

/** What a further definition may refer to. */
export function surroundingsOf({ types, tables, glossary, values, renderers }: Catalog): KnownDefinitions {
  return {
    values,
    tables,
    glossary,
    renderers,
    checkSelector,
    typeNames: [...types.keys()],
    type: (name) => types.get(name),
    queries: new Map(
      [...types.values()].reverse().flatMap(({ queries }) => queries.map((query) => [query.name, query])),
    ),
  };
}

/** Checks a selector with the very engine that will run it. */
function checkSelector(language: 'css' | 'path', selector: string, reporter: Reporter): void {
  try {
    if (language === 'path') parsePath(selector);
    else if (selector.trim() === '') reporter.report('The CSS selector is empty.');
    else selectAll(selector, new Document([new Element('p', {})]));
  } catch (error) {
    if (error instanceof PathSyntaxError) reporter.report(`The path is not valid: ${error.problem}.`, error.position);
    else reporter.report(`${messageOf(error).trim().replace(/\.$/, '')}.`);
  }
}

/** Whether a file or folder is named after a type: `flight-stop` and `FlightStop` agree. */
export const isNamedAfter = (fileName: string, typeName: string): boolean =>
  fileName.replace(/[-_ ]/g, '').toLowerCase() === typeName.replaceAll('_', '').toLowerCase();

/** Whose a template is, by where its file lies: a live source of the package, a sample site, or the user's. */
export function makerOf({ file = '' }: Pick<SiteTemplate, 'file'>): 'package' | 'demo' | 'user' {
  if (file.startsWith(join(PACKAGE_ROOT, 'site-templates', sep))) return 'package';
  return file.startsWith(join(PACKAGE_ROOT, 'fixtures', 'demo', sep)) ? 'demo' : 'user';
}
