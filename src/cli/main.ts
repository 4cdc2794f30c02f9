#!/usr/bin/env node
import { run } from './program.js';
import { exitIfStopped } from './stop-signal.js';

// A program that has seen enough of the output, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

await run(process.argv.slice(2));
exitIfStopped();
