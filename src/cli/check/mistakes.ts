import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import { parse, validate } from 'graphql';
import { placed } from '../../catalog/index.js';
import type { SiteTemplate } from '../../definition/model.js';
import type { KeyPath } from '../../definition/spot.js';
import type { Parts } from '../../parts.js';

/** What is wrong in definitions that still load: each would fail only its own source, example or watch. */
export async function loadedMistakes({ catalog, schema, dir }: Parts, replayed: SiteTemplate[]): Promise<string[]> {
  const ifMissing = (needed: string | undefined, file: string, path: KeyPath) =>
    needed === undefined || existsSync(needed)
      ? []
      : placed(dir, file, path, `There is no file "${relative(dir, needed)}".`);

  const inExamples = replayed.flatMap(({ examples, file = '' }) =>
    examples.flatMap(({ har, replies }, index) => [
      ifMissing(har, file, ['examples', index, 'har']),
      ...Object.entries(replies).map(([url, reply]) =>
        ifMissing(reply.file, file, ['examples', index, 'replies', url]),
      ),
    ]),
  );
  const inWatches = catalog.watches.flatMap(({ each, query, file }) => [
    ifMissing(each, file, ['each']),
    ...validate(schema, parse(query)).map(({ message, positions }) =>
      placed(dir, file, ['query'], message, positions?.[0]),
    ),
  ]);
  return [...catalog.warnings, ...(await Promise.all([...inExamples, ...inWatches].flat()))];
}
