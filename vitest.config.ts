import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { findChromium } from './src/web/browser/chromium.js';
import { ENGINE_FLAGS } from './test/support/engine-flags.js';

const chromium = findChromium();
const wrapper = fileURLToPath(new URL('test/support/chromium.sh', import.meta.url));

export default defineConfig({
  // Without the alias Vitest loads graphql twice, and deliberate errors are masked as unexpected ones.
  resolve: { alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }] },
  test: {
    include: ['test/**/*.test.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Loading the source anew for each file would take longer than the tests do.
    isolate: false,
    unstubEnvs: true,
    // Many tests wait for a timeout, a server or a browser, so there are more workers than cores.
    maxWorkers: availableParallelism() + 2,
    env: chromium ? { SEMOLE_CHROMIUM: wrapper, WRAPPED_CHROMIUM: chromium } : {},
    execArgv: ENGINE_FLAGS,
  },
});
