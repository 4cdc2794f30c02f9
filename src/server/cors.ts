import type { IncomingMessage, ServerResponse } from 'node:http';

/** Lets pages of the listed origins read answers. Returns true when it has answered a preflight. */
export function applyCors(origins: string[], request: IncomingMessage, response: ServerResponse): boolean {
  if (origins.length === 0) return false;
  const { origin, 'access-control-request-headers': wanted } = request.headers;
  response.setHeader('vary', 'Origin');
  if (origin === undefined || !(origins.includes('*') || origins.includes(origin))) return false;
  response.setHeader('access-control-allow-origin', origins.includes('*') ? '*' : origin);
  if (request.method !== 'OPTIONS') return false;
  response.writeHead(204, {
    'access-control-allow-methods': 'GET, POST',
    'access-control-allow-headers': wanted ?? '',
    'access-control-max-age': '600',
  });
  response.end();
  return true;
}
