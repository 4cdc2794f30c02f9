import { isLoopback } from './host-guard.js';
import type { Guard } from './refusal.js';

/** Refuses a call to `/mcp` from a web page, unless the page is of a listed origin, or of this server on loopback. */
export function originGuard(allowed: string[]): Guard {
  return ({ headers: { origin, host } }, path) => {
    if (origin === undefined || path.split('/')[1] !== 'mcp') return undefined;
    const page = URL.parse(origin);
    if (allowed.includes('*') || allowed.includes(origin) || (page && page.host === host && isLoopback(page.hostname)))
      return undefined;
    const message = `Pages of "${origin}" may not call this server. Allow an origin with --cors.`;
    return { status: 403, code: 'ORIGIN_NOT_ALLOWED', message };
  };
}
