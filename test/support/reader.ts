import { createReader } from '../../src/reader/index.js';

/** One pool for all the tests of a process, since starting a worker costs more than most of them. */
export const reader = createReader();
