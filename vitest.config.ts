import { defineConfig } from 'vitest/config';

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
    // Many tests wait for a server or a child, so no core is left to the runner.
    maxWorkers: '100%',
  },
});
