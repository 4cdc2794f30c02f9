import { defineConfig } from 'vitest/config';
import suite from '../vitest.config.js';

// The checks of the live sources read ../shared, so they are no part of `npm test`.
export default defineConfig({ ...suite, test: { ...suite.test, include: ['.ci/sources/*.test.mjs'] } });
