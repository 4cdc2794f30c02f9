import { createReader } from '../../src/reader/index.js';

/** One worker for all the tests of a process, since starting one costs more than most of them. */
export const reader = createReader({ threads: 1 });
