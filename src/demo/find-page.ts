import { readdir } from 'node:fs/promises';
import { join, parse } from 'node:path';

/**
 * The file that a path names, whatever its case and punctuation. A segment may also be the first words of a name.
 * Only names that the folder lists are ever joined to it, so no path leads outside.
 */
export async function findPage(folder: string, [segment, ...rest]: string[]): Promise<string | undefined> {
  const wanted = wordsOf(segment ?? '').join('');
  const entries = await readdir(folder, { withFileTypes: true });
  const names = entries.filter((entry) => entry.isDirectory() === rest.length > 0).map(({ name }) => name);
  const found =
    names.find((name) => beginningsOf(name).at(-1) === wanted) ??
    names.find((name) => beginningsOf(name).includes(wanted));
  if (!found) return undefined;
  return rest.length > 0 ? findPage(join(folder, found), rest) : join(folder, found);
}

const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

function beginningsOf(file: string): string[] {
  const words = wordsOf(parse(file).name);
  return words.map((_, index) => words.slice(0, index + 1).join(''));
}
