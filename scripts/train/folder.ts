import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Case } from './case.js';

/** A case as a folder holds it: its page may be a file, and its type a name in one of the folder's `types*.json`. */
type Stored<T> = Omit<T, 'html' | 'teach'> & { html?: string; page?: string; base64?: string };
type StoredCase = Stored<Case> & { teach?: Stored<NonNullable<Case['teach']>> };

/** The sets of cases in a folder, by the name of each one's file in `cases/`. */
export function readFolder(folder: string, skipped: string[] = []): Map<string, Case[]> {
  const cases = join(folder, 'cases');
  if (!existsSync(cases)) throw new Error(`There is no folder "${cases}".`);
  const sets = new Map<string, Case[]>();
  // Cases that are taught alike share one example, and so one template.
  const examples = new Map<string, Case['teach']>();
  function exampleOf(teach: NonNullable<StoredCase['teach']>): Case['teach'] {
    const key = JSON.stringify(teach);
    if (!examples.has(key)) examples.set(key, withPage(teach, folder));
    return examples.get(key);
  }
  for (const file of readdirSync(cases).filter((name) => name.endsWith('.json'))) {
    const name = basename(file, '.json');
    if (skipped.includes(name)) continue;
    const types = typesFor(name, folder);
    const stored = readJson<StoredCase[]>(join(cases, file));
    if (!Array.isArray(stored)) throw new Error(`${join(cases, file)} is not a list of cases.`);
    const own = stored.map(({ teach, ...rest }) => ({
      ...withPage(rest, folder),
      type: (typeof rest.type === 'string' && types[rest.type]) || rest.type,
      teach: teach && exampleOf(teach),
    }));
    if (own.length > 0) sets.set(name, own);
  }
  return sets;
}

/** The set `list-jobs` takes its types from `types-list.json` if there is one, and otherwise from `types.json`. */
function typesFor(set: string, folder: string): Record<string, object> {
  const file = [`types-${set.split('-')[0]}.json`, 'types.json'].map((name) => join(folder, name)).find(existsSync);
  return file ? readJson(file) : {};
}

function withPage<T extends { html?: string; page?: string; base64?: string }>(stored: T, folder: string) {
  const { html, page, base64 } = stored;
  if (html !== undefined) return { ...stored, html };
  if (base64 !== undefined) return { ...stored, html: Buffer.from(base64, 'base64') };
  if (page === undefined) throw new Error(`A case has no "page" or "html": ${JSON.stringify(stored).slice(0, 80)}`);
  const bytes = readFileSync(join(folder, page));
  return { ...stored, html: page.endsWith('.gz') ? gunzipSync(bytes) : bytes };
}

function readJson<T>(file: string): T {
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch (error) {
    throw new Error(`${file} cannot be read: ${(error as Error).message}`);
  }
}
