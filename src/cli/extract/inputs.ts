import { open, readdir, stat } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { checkLimit, PAGE_LIMITS } from '../../page/limits.js';
import { UsageError } from '../../support/errors.js';

/** The others are told by their content. */
const CONTENT_TYPES = new Map([
  ['.html', 'text/html'],
  ['.htm', 'text/html'],
  ['.xhtml', 'application/xhtml+xml'],
  ['.xml', 'application/xml'],
  ['.json', 'application/json'],
  ['.csv', 'text/csv'],
]);
const PAGE_FILE = /\.(?:x?html?|mht(?:ml)?|pdf|xml|rss|atom|txt)(?:\.gz)?$/i;
const FILE_PROBLEMS = new Map([
  ['ENOENT', 'There is no such file.'],
  ['EACCES', 'The file may not be read.'],
]);

export const isUrl = (input: string): boolean => /^https?:\/\//i.test(input) && URL.canParse(input);

/** A folder stands for the pages anywhere below it, in order of name. */
export async function expandFolders(inputs: string[]): Promise<string[]> {
  const expanded = await Promise.all(
    inputs.map(async (input) => {
      const isFolder = await stat(input).then(
        (found) => found.isDirectory(),
        () => false,
      );
      if (!isFolder) return input;
      const names = (await readdir(input, { recursive: true })).filter((name) => PAGE_FILE.test(name));
      return names.sort(new Intl.Collator('en', { numeric: true }).compare).map((name) => join(input, name));
    }),
  );
  const files = expanded.flat();
  if (files.length === 0)
    throw new UsageError(`There is no HTML, MHTML, PDF, XML or text file in ${inputs.join(', ')}.`);
  return files;
}

/** A file, or standard input for `-`. One that is gzipped is unpacked. */
export async function readFileInput(file: string): Promise<{ page: Uint8Array; contentType?: string }> {
  const bytes = file === '-' ? await buffer(process.stdin) : await readWithinLimit(file);
  const contentType = CONTENT_TYPES.get(extname(file.toLowerCase().replace(/\.gz$/, '')));
  return { page: bytes[0] === 0x1f && bytes[1] === 0x8b ? await unpack(bytes) : bytes, contentType };
}

async function readWithinLimit(file: string): Promise<Buffer> {
  const handle = await open(file).catch((error) => {
    throw new Error(FILE_PROBLEMS.get(error.code) ?? error.message);
  });
  try {
    checkLimit(PAGE_LIMITS.bytes, (await handle.stat()).size);
    return await handle.readFile();
  } finally {
    await handle.close();
  }
}

function unpack(bytes: Buffer): Promise<Buffer> {
  return promisify(gunzip)(bytes, { maxOutputLength: PAGE_LIMITS.bytes.most }).catch((error) => {
    if (error.code === 'ERR_BUFFER_TOO_LARGE') checkLimit(PAGE_LIMITS.bytes, Number.POSITIVE_INFINITY);
    throw new Error(`The file cannot be unpacked: ${error.message}.`);
  });
}
