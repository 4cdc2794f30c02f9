import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile } from 'node:fs/promises';
import { extname, join, resolve } from 'node:path';
import type { Files } from '../../authoring/files.js';
import { writeFiles } from '../../authoring/write.js';
import { editorHint } from '../../catalog/editor-hint.js';
import { UsageError } from '../../support/errors.js';
import { PACKAGE_ROOT } from '../../support/package.js';
import type { CommonFlags } from '../flags.js';
import { withSemole } from '../open.js';

const STARTER = join(PACKAGE_ROOT, 'fixtures', 'starter');

export async function init(flags: CommonFlags): Promise<void> {
  const { dir } = flags;
  const names = (await readdir(STARTER, { recursive: true })).filter(extname).sort();
  // The files belong together: a template beside someone's own type of that name would not fit it.
  const taken = names
    .flatMap((name) => [name, name.replace(/\.yaml$/, '.yml')])
    .find((name) => existsSync(join(dir, name)));
  if (taken) throw new UsageError(`${taken} is already there, so nothing was written.`);

  const files: Files = new Map();
  for (const name of names) {
    const file = resolve(dir, name);
    const hint = name.endsWith('.yaml') ? editorHint(name.startsWith('schema') ? 'type' : 'template', file) : '';
    files.set(file, hint + (await readFile(join(STARTER, name), 'utf8')));
  }
  await mkdir(dir, { recursive: true });
  await withSemole({ ...flags, store: ':memory:' }, {}, ({ parts }) => writeFiles(files, parts, false));
  for (const name of names) console.log(join(dir, name));
  console.error(`Next: semole check${dir === '.' ? '' : ` --dir ${dir}`}`);
}
