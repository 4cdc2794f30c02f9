import ipaddr from 'ipaddr.js';
import type { Guard } from './refusal.js';

/**
 * Refuses a `Host` that is not ours, so that a web page cannot reach a loopback server by pointing its own name at it.
 * A server that listens elsewhere has names that we cannot know, and takes any unless some are listed.
 */
export function hostGuard(listensOn: string, allowed: string[]): Guard {
  if (!isLoopback(listensOn) && allowed.length === 0) return () => undefined;
  const names = new Set([listensOn, ...allowed].map(nameIn));
  let lastAccepted: string | undefined;
  return ({ headers: { host = '' } }) => {
    if (host === lastAccepted) return undefined;
    const name = nameIn(host);
    if (name === '' || !(isLoopback(name) || names.has(name))) {
      const message = `The host "${host}" is not this server's. Allow a name with --allow-host.`;
      return { status: 403, code: 'HOST_NOT_ALLOWED', message };
    }
    lastAccepted = host;
    return undefined;
  };
}

export function isLoopback(host: string): boolean {
  const address = host.replace(/^\[|\]$/g, '');
  return address === 'localhost' || (ipaddr.isValid(address) && ipaddr.process(address).range() === 'loopback');
}

const nameIn = (host: string): string => (/[@/]/.test(host) ? '' : (URL.parse(`http://${host}`)?.hostname ?? ''));
