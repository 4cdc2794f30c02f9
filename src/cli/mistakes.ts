import { existsSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { parse, validate } from 'graphql';
import { placed } from '../catalog/index.js';
import type { SiteTemplate, Watch } from '../definition/model.js';
import type { KeyPath } from '../definition/reporter.js';
import type { Parts } from '../parts.js';
import { UsageError } from '../support/errors.js';
import { watchTargetsOf } from '../watch/targets/targets.js';

/** What is wrong in definitions that still load: each would fail only its own source, example or watch. */
export async function loadedMistakes(parts: Parts, replayed: SiteTemplate[]): Promise<string[]> {
  const { catalog, schema, dir } = parts;
  const ifMissing = (needed: string | undefined, file: string, path: KeyPath) =>
    needed === undefined || existsSync(needed)
      ? []
      : placed(dir, file, path, `There is no file "${relative(dir, needed)}".`);

  const inExamples = replayed.flatMap(({ examples, file = '' }) =>
    examples.flatMap(({ har, page, replies }, index) => [
      ifMissing(page?.file, file, ['examples', index, 'page']),
      ifMissing(har, file, ['examples', index, 'har']),
      ...Object.entries(replies).map(([url, reply]) =>
        ifMissing(reply.file, file, ['examples', index, 'replies', url]),
      ),
    ]),
  );
  const inWatches = catalog.watches.map(async (watch) => {
    const { each, query, file } = watch;
    const inQuery = validate(schema, parse(query)).map(({ message, positions }) =>
      placed(dir, file, ['query'], message, positions?.[0]),
    );
    const written = (await Promise.all([ifMissing(each, file, ['each']), ...inQuery])).flat();
    return written.length > 0 || !each ? written : inEachFile(watch, parts);
  });
  return [...catalog.warnings, ...(await Promise.all([...inExamples.flat(), ...inWatches])).flat()];
}

/** Only what stops the whole watch: it runs in spite of a bad row. */
async function inEachFile(watch: Watch, parts: Parts): Promise<string[]> {
  try {
    await watchTargetsOf(watch, parts);
    return [];
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return [error.message.replace(parts.dir + sep, '')];
  }
}
