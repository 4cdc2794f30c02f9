import { finished, PassThrough, Writable } from 'node:stream';
import { isJSONRPCRequest, isJSONRPCResponse, type JSONRPCMessage, type Server } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import type { Parts } from '../parts.js';
import { serverFactory } from './tools.js';

/** How long calls in flight may take once the input has ended, in milliseconds. */
const LAST_CALLS = 15_000;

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
  const transport = new Transport(output);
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

/** The library's transport drops the calls in flight when its input ends, so `echo … | semole mcp` would print no answer. */
class Transport extends StdioServerTransport {
  #end = () => {};
  readonly ended = new Promise<void>((resolve) => (this.#end = resolve));
  readonly #unanswered = new Set<unknown>();
  #isLast = false;

  constructor(output: Writable) {
    const input = process.stdin.pipe(new PassThrough(), { end: false });
    super(input, output);
    finished(process.stdin, { writable: false }, () =>
      setImmediate(() => {
        this.#isLast = true;
        if (this.#unanswered.size === 0) this.#end();
        else setTimeout(this.#end, LAST_CALLS).unref();
      }),
    );
  }

  override start(): Promise<void> {
    const { onmessage } = this;
    this.onmessage = (message) => {
      if (isJSONRPCRequest(message) && message.method !== 'subscriptions/listen') this.#unanswered.add(message.id);
      else if ('method' in message && message.method === 'notifications/cancelled')
        this.#unanswered.delete(message.params?.requestId);
      onmessage?.(message);
    };
    return super.start();
  }

  override async send(message: JSONRPCMessage): Promise<void> {
    await super.send(message);
    if (isJSONRPCResponse(message)) this.#unanswered.delete(message.id);
    if (this.#isLast && this.#unanswered.size === 0) this.#end();
  }

  override close(): Promise<void> {
    this.#end();
    process.stdin.destroy();
    return super.close();
  }
}
