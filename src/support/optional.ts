import { UsageError } from './errors.js';
import { manifest } from './package.js';

/**
 * Loads a dependency that only some users need, or says how to install it.
 *
 * @example
 * const { chromium } = await loadOptional('render: browser', ['playwright-core'], () => import('playwright-core'));
 */
export async function loadOptional<T>(feature: string, packages: string[], load: () => Promise<T> | T): Promise<T> {
  try {
    return await load();
  } catch (error) {
    if (!(error instanceof Error && 'code' in error && String(error.code).endsWith('MODULE_NOT_FOUND'))) throw error;
    const wanted = packages.map((name) => `${name}@${manifest.peerDependencies[name]?.replace('^', '')}`).join(' ');
    throw new UsageError(`${feature} needs more packages. Install them with: npm install ${wanted}`, 'MISSING_PACKAGE');
  }
}
