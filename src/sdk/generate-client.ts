import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type GraphQLSchema, printSchema } from 'graphql';
import { loadOptional } from '../support/optional.js';

const SCALAR_TYPES = { Url: 'string', Date: 'string', JSON: 'unknown' };

/** TypeScript lets an inferred type hold keys that its constraint lacks, so a misspelt field beside a right one would pass. */
const ONLY_KNOWN = `
/** Rejects any field or argument that the schema does not have. */
type OnlyKnown<Given, Known> = {
  [Key in keyof Given]: Key extends keyof Known
    ? Given[Key] extends string | number | boolean | null | undefined
      ? unknown
      : Given[Key] extends readonly (infer Item)[]
        ? readonly OnlyKnownItem<Item, Extract<Known[Key], readonly unknown[]>[number]>[]
        : OnlyKnown<Given[Key], Extract<Known[Key], object>>
    : Key extends '__name'
      ? unknown
      : never
}
type OnlyKnownItem<Item, Known> = Item extends object ? OnlyKnown<Item, Extract<Known, object>> : unknown
`;

/** The files of a typed client that needs no package at run time, by relative path. */
export async function generateClient(schema: GraphQLSchema): Promise<Map<string, string>> {
  const { generate } = await loadOptional('semole sdk', ['@genql/cli'], () => import('@genql/cli'));
  // genql empties the folder that it writes to, so it is never given the user's.
  const output = await mkdtemp(join(tmpdir(), 'semole-sdk-'));
  try {
    await withoutOutput(() => generate({ schema: printSchema(schema), output, scalarTypes: SCALAR_TYPES }));
    const files = new Map<string, string>();
    for (const name of await readdir(output, { recursive: true })) {
      if (!/\.\w+$/.test(name)) continue;
      const text = await readFile(join(output, name), 'utf8');
      files.set(
        name,
        name.endsWith('.ts') ? withExtensions(name === 'index.ts' ? withExactRequests(text) : text) : text,
      );
    }
    return files;
  } finally {
    await rm(output, { recursive: true, force: true });
  }
}

/** genql's imports have no extensions. Under `nodenext` they resolve to nothing, and every check silently vanishes. */
function withExtensions(source: string): string {
  return source.replace(/(from\s+['"])(\.\/[\w/]+)(['"])/g, (_, from, path, quote) => {
    return `${from}${path}${path === './runtime' ? '/index' : ''}.js${quote}`;
  });
}

function withExactRequests(source: string): string {
  return source.replace(/query<R extends (\w+)>\(\s*request: R &/, '$& OnlyKnown<R, $1> &') + ONLY_KNOWN;
}

/** genql draws its progress on standard output, which is for data, and has no switch to stop it. */
async function withoutOutput(work: () => Promise<unknown>): Promise<void> {
  const { write } = process.stdout;
  process.stdout.write = () => true;
  try {
    await work();
  } finally {
    process.stdout.write = write;
  }
}
