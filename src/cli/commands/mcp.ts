import { existsSync } from 'node:fs';
import { serveStreams, takeStandardOutput } from '../../mcp/stdio.js';
import { type CommonFlags, storeOf } from '../flags.js';
import { withSemole } from '../open.js';
import { runUntilStopped } from '../run-until-stopped.js';

export async function mcp(flags: CommonFlags & { read: boolean }): Promise<void> {
  const output = takeStandardOutput();
  // A client starts this in any folder, perhaps a read-only one, and nothing should be left there unasked.
  const store = flags.dir === '.' && !existsSync(storeOf(flags)) ? ':memory:' : undefined;
  await withSemole(flags, { store, allowRead: flags.read }, ({ parts }) =>
    runUntilStopped(parts, 'semole serves MCP on standard input and output.', () => {
      const { ended, close } = serveStreams(parts, output);
      return { ended, stop: close };
    }),
  );
}
