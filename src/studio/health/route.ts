import type { Parts } from '../../parts.js';
import { UsageError } from '../../support/errors.js';

/** Answers a POST to /studio/health/<call>. */
export async function answerHealth(name: string, _input: unknown, parts: Parts): Promise<object> {
  if (name === 'health/overview') return { watches: parts.catalog.watches.map(({ name }) => name) };
  throw new UsageError(`The studio has no call "${name}".`);
}

/** The file behind a GET of /studio/health/<file>. */
export function healthAssetOf(name: string): [file: string, type: string] | undefined {
  if (name === 'health/health.css') return ['src/studio/assets/health.css', 'text/css'];
  return /^health\/[a-z-]+\.js$/.test(name) ? [`dist/studio/client/${name}`, 'text/javascript'] : undefined;
}
