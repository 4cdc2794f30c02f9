import { Writable } from 'node:stream';
import type { Server } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import type { Parts } from '../parts.js';
import { serverFactory } from './tools.js';

/** Gives the only way to standard output. Whatever else is printed there, as by a plugin, goes to standard error. */
export function takeStandardOutput(): Writable {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  return new Writable({ write: (chunk, _encoding, done) => void write(chunk, () => done()) });
}

/** Serves MCP on standard input and `output`. `ended` resolves when the client hangs up. */
export function serveStreams(parts: Parts, output: Writable): { ended: Promise<void>; close(): Promise<void> } {
  const create = serverFactory(parts);
  let server: Server | undefined;
  const transport = new Transport(process.stdin, output);
  const { close } = serveStdio(
    () => {
      server = create();
      return server;
    },
    { transport, onerror: ({ message }) => console.error(message) },
  );
  parts.onReload(() => void server?.sendToolListChanged().catch(() => {}));
  return { ended: transport.ended, close };
}

class Transport extends StdioServerTransport {
  #end = () => {};
  readonly ended = new Promise<void>((resolve) => (this.#end = resolve));

  override close(): Promise<void> {
    this.#end();
    return super.close();
  }
}
