import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, extname, join } from 'node:path';
import { editorHint } from '../../catalog/editor-hint.js';
import { UsageError } from '../../support/errors.js';
import { PACKAGE_ROOT } from '../../support/package.js';
import type { CommonFlags } from '../flags.js';

const STARTER = join(PACKAGE_ROOT, 'fixtures', 'starter');

export async function init({ dir }: CommonFlags): Promise<void> {
  const names = (await readdir(STARTER, { recursive: true })).filter(extname).sort();
  // The files belong together: a template beside someone's own type of that name would not fit it.
  const taken = names
    .flatMap((name) => [name, name.replace(/\.yaml$/, '.yml')])
    .find((name) => existsSync(join(dir, name)));
  if (taken) throw new UsageError(`${taken} is already there, so nothing was written.`);

  for (const name of names) {
    const file = join(dir, name);
    const hint = name.endsWith('.yaml') ? editorHint(name.startsWith('schema') ? 'type' : 'template', file) : '';
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, hint + (await readFile(join(STARTER, name), 'utf8')), { flag: 'wx' });
    console.log(file);
  }
  console.error(`Next: semole check${dir === '.' ? '' : ` --dir ${dir}`}`);
}
