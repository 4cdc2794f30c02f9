import { existsSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { editorHint } from '../../catalog/editor-hint.js';
import { typeOf } from '../../catalog/index.js';
import type { Query } from '../../definition/model.js';
import type { DataRecord } from '../../definition/record.js';
import { toYaml } from '../../learn/yaml-text.js';
import type { Parts } from '../../parts.js';
import { UsageError } from '../../support/errors.js';
import { SourceFailure } from '../../support/status.js';
import { checkSiteName, type Files, siteNameOf, templateFileOf } from '../files.js';
import { alreadyThere } from '../write.js';
import { attempt } from './attempt.js';
import { furthest, StepFailure } from './failure.js';
import { goalsFor, queriesFor } from './goals.js';
import type { PeerComparison } from './peers.js';
import { prove } from './prove.js';
import { NewSite, type OnProgress } from './site.js';
import { waysInto } from './ways.js';

export interface AddOptions {
  /** What to search for. By default, what the query's other templates have as examples. */
  args?: DataRecord;
  query?: string;
  site?: string;
  /** A template of that name may be there already. */
  replace?: boolean;
  onProgress?: OnProgress;
}

export interface Added {
  site: string;
  /** The template's path, and its text. */
  file: string;
  text: string;
  /** It and its example's recording, for `writeFiles`. */
  files: Files;
  query: Query;
  args: DataRecord;
  /** The first records that it gave for those arguments. */
  records: DataRecord[];
  comparison?: PeerComparison;
  warnings: string[];
}

/**
 * Works out a template that makes a site one more source of a type. It writes nothing. It throws a `UsageError` before
 * any request, or a `StepFailure` that names the step which failed. `url` must come from the operator: its host may be private.
 *
 * @example
 * const { files } = await addSource('Book', 'https://books.example/', { args: { title: 'tide' } }, parts);
 * await writeFiles(files, parts, false);
 */
export async function addSource(typeName: string, url: string, options: AddOptions, parts: Parts): Promise<Added> {
  const { args = {}, onProgress = () => {} } = options;
  const type = typeOf(parts.catalog, typeName);
  const site = new NewSite(checkAddress(url), checkSiteName(options.site ?? siteNameOf(url)), type, parts, onProgress);
  const queries = queriesFor(type, options.query, args);
  const { file, har } = placeFor(site, options.replace ?? false);

  const failures: StepFailure[] = [];
  for (const goal of await goalsFor(queries, args, site)) {
    for await (const way of waysInto(site, goal, failures)) {
      try {
        const { draft, comparison, warnings } = await attempt(site, way, goal);
        const proof = await prove(site, goal, draft);
        const example = { ...proof.example, har };
        const served = type.queries.length > 1 ? goal.query.name : undefined;
        const text =
          editorHint('template', file) +
          toYaml({ type: type.name, query: served, ...proof.draft, examples: [example] });
        const files: Files = new Map([
          [join(dirname(file), har), proof.recording],
          [file, text],
        ]);
        const { query, args: asked } = goal;
        const found = { query, args: asked, records: proof.records, comparison };
        return { site: site.name, file, text, files, ...found, warnings: [...warnings, ...proof.warnings] };
      } catch (error) {
        if (error instanceof SourceFailure) failures.push(new StepFailure('read the records', error.message));
        else if (error instanceof StepFailure && !error.isFinal) failures.push(error);
        else throw error;
      }
    }
  }
  throw furthest(failures);
}

function checkAddress(url: string): string {
  const parsed = /^https?:\/\//i.test(url) ? URL.parse(url) : null;
  if (!parsed) throw new UsageError(`"${url}" is not an address that starts with http:// or https://.`);
  if (parsed.username || parsed.password)
    throw new UsageError('The address holds a user name or a password, which would be written into the template.');
  return url.replace(/#.*/, '');
}

/** Settled first, so that no site is asked in vain. */
function placeFor({ name, type, parts: { catalog, dir } }: NewSite, replace: boolean) {
  const twin = catalog.templates.find((other) => other.type.name === type.name && other.site === name);
  const file = twin?.file?.startsWith(dir + sep) ? twin.file : templateFileOf(dir, type.name, name);
  const har = `examples/${name}.har`;
  const taken = [file, join(dirname(file), har)].find(existsSync);
  if (!replace && (twin || taken))
    throw alreadyThere(twin ? `The site "${name}" of ${type.name}` : relative(dir, taken ?? ''));
  return { file, har };
}
