import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { PACKAGE_ROOT } from '../support/package.js';

/** The first line for a new YAML file, which names its JSON Schema so that editors complete and explain the keys. */
export function editorHint(kind: 'type' | 'template' | 'watch', file: string): string {
  const folder = dirname(resolve(file));
  const schema = join(packageSeenFrom(folder), 'schema', 'json', `${kind}.json`);
  return `# yaml-language-server: $schema=${relative(folder, schema).replaceAll(sep, '/')}\n`;
}

/** The way through `node_modules` holds on other machines, and after an update. */
function packageSeenFrom(folder: string): string {
  const installed = join(folder, 'node_modules', 'semole');
  if (existsSync(installed)) return installed;
  return dirname(folder) === folder ? PACKAGE_ROOT : packageSeenFrom(dirname(folder));
}
