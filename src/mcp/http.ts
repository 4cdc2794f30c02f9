import type { IncomingMessage, ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { LIMITS } from '../graphql/limits.js';
import type { Parts } from '../parts.js';
import { serverFactory } from './tools.js';

/** Serves MCP's Streamable HTTP, with no sessions. It checks neither key nor Origin: the server's guards do. */
export function mcpListener(parts: Parts) {
  const handler = createMcpHandler(serverFactory(parts), { maxRequestBodySize: LIMITS.bodyBytes });
  parts.onReload(() => handler.notify.toolsChanged());
  return async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const gone = new AbortController();
    response.on('close', () => gone.abort());
    const { status, headers, body } = await handler.fetch(requestOf(request, gone.signal));
    // Headers wait for the first byte, so that a call in flight is not taken for an endless stream when the server stops.
    response.statusCode = status;
    response.setHeaders(headers);
    if (!body) return void response.end();
    // A client that hangs up is no fault.
    await pipeline(body, response).catch(() => {});
  };
}

function requestOf(request: IncomingMessage, signal: AbortSignal): Request {
  const { method, headersDistinct } = request;
  const headers = Object.entries(headersDistinct).map(([name, values]): [string, string] => [name, String(values)]);
  const sent = method === 'POST' && { body: Readable.toWeb(request) as ReadableStream, duplex: 'half' };
  return new Request('http://localhost/mcp', { method, headers, signal, ...sent });
}
