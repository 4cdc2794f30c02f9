import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** The folder that holds `package.json`, the shipped types and templates, and the fixtures. */
export const PACKAGE_ROOT = fileURLToPath(new URL('../../', import.meta.url));

interface Manifest {
  version: string;
  peerDependencies: Record<string, string>;
}

export const manifest: Manifest = JSON.parse(readFileSync(`${PACKAGE_ROOT}package.json`, 'utf8'));
