import { createRequire } from 'node:module';
import type { Parts } from '../../parts.js';

/** Answers a POST to /studio/health/<call>. */
export async function answerHealth(name: string, input: unknown, parts: Parts): Promise<object> {
  return (await import('./calls.js')).answer(name.replace('health/', ''), input, parts);
}

const FROM_PACKAGES = new Map([
  ['health/uplot.js', 'uplot/dist/uPlot.esm.js'],
  ['health/uplot.css', 'uplot/dist/uPlot.min.css'],
]);

/** The file behind a GET of /studio/health/<file>. */
export function healthAssetOf(name: string): [file: string, type: string] | undefined {
  const type = name.endsWith('.css') ? 'text/css' : 'text/javascript';
  const packaged = FROM_PACKAGES.get(name);
  if (packaged) return [createRequire(import.meta.url).resolve(packaged), type];
  if (name === 'health/health.css') return ['src/studio/assets/health.css', type];
  return /^health\/[a-z-]+\.js$/.test(name) ? [`dist/studio/client/${name}`, type] : undefined;
}
