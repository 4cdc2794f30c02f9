import { Body } from './body.js';
import type { Wire } from './wire.js';

/** Stands in for the network. It gets each request once robots.txt, the cache and pacing have let it through. */
export type Transport = (request: Request) => Promise<Response> | Response;

export function transportWire(transport: Transport): Wire {
  return {
    async carry({ url, method, headers, body, onSent }, signal) {
      const request = new Request(url, {
        method,
        headers,
        body: body && Buffer.from(body),
        signal,
        redirect: 'manual',
      });
      const answer = transport(request);
      onSent?.();
      const response = await answer;
      const received = new Body();
      await response.body?.pipeTo(new WritableStream({ write: (chunk) => received.add(chunk) }), { signal });
      return { status: response.status, lines: [...response.headers], body: received.bytes };
    },
    async close() {},
  };
}
