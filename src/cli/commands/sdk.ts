import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { generateClient } from '../../sdk/generate-client.js';
import { UsageError } from '../../support/errors.js';
import { loadSchema, type SchemaFlags } from '../open.js';

/** Starts every file that this command writes, which is how it knows the ones that it may replace. */
const MARK = 'Written by "semole sdk". Run it again in place of editing this file.';

export async function sdk(flags: SchemaFlags & { out: string }): Promise<void> {
  const files = await generateClient(await loadSchema(flags));
  for (const name of files.keys()) {
    const file = join(flags.out, name);
    const existing = await readFile(file, 'utf8').catch(() => MARK);
    if (!existing.includes(MARK)) {
      throw new UsageError(
        `${file} was not written by "semole sdk", so it is left alone. Give --out a folder of its own.`,
      );
    }
  }
  for (const [name, text] of files) {
    const file = join(flags.out, name);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, `${name.endsWith('.ts') ? '//' : '#'} ${MARK}\n${text}`);
  }
  console.error(`Wrote a client to ${flags.out}. Import { createClient } from its index.`);
}
