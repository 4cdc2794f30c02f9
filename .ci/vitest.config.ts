import { defineConfig } from 'vitest/config';
import suite from '../vitest.config.js';

// These are no part of `npm test`: the live sources' checks read ../shared, and the guides need the package registry.
export default defineConfig({ ...suite, test: { ...suite.test, include: ['.ci/**/*.test.mjs'] } });
