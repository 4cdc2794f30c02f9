import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Guard } from './refusal.js';

/** Asks for the API key, as `Authorization: Bearer KEY` or `X-API-Key: KEY`. */
export function keyGuard(key: string | undefined): Guard {
  if (!key) return () => undefined;
  const expected = digest(key);
  return (request, path) => {
    const given = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1] ?? request.headers['x-api-key'];
    if (typeof given === 'string' && timingSafeEqual(digest(given), expected)) return undefined;
    if (opensPage(request, path)) return undefined;
    const message = `${given ? 'The API key is wrong' : 'This server needs its API key'}. Send it as "Authorization: Bearer KEY".`;
    return { status: 401, code: 'UNAUTHENTICATED', message, headers: { 'www-authenticate': 'Bearer' } };
  };
}

/** A browser cannot send the key to get GraphiQL or the studio. With no query string, such a request can run nothing. */
function opensPage({ method, url, headers }: IncomingMessage, path: string): boolean {
  if (method !== 'GET' || url !== path) return false;
  return ['/', '/graphql'].includes(path) ? !!headers.accept?.includes('text/html') : path.split('/')[1] === 'studio';
}

/** Digests have one length, which a comparison in constant time needs. */
const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
