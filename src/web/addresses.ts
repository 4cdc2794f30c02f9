import ipaddr from 'ipaddr.js';
import { SourceFailure } from '../support/status.js';

/** Whether an IP address is on the public Internet. An IPv6 address that wraps an IPv4 one is judged by that. */
export function isPublicAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const parsed = ipaddr.parse(address);
  const bytes = parsed.toByteArray();
  if (parsed.kind() === 'ipv4') return parsed.range() === 'unicast';
  const wrapper = IPV4_WRAPPERS.find(({ range }) => parsed.match(range));
  if (wrapper) return isPublicAddress(bytes.slice(wrapper.at, wrapper.at + 4).join('.'));
  return parsed.range() === 'unicast' && parsed.match(GLOBAL_UNICAST);
}

/** Whether a URL's `hostname` is private on its face. The URL parser has already turned every spelling of an IP into one. */
export function isPrivateHost(hostname: string): boolean {
  const literal = literalOf(hostname);
  return literal ? !isPublicAddress(literal) : LOCALHOST.test(hostname);
}

export function isLoopbackHost(hostname: string): boolean {
  const literal = literalOf(hostname);
  return literal ? ipaddr.process(literal).range() === 'loopback' : LOCALHOST.test(hostname);
}

/** Whether a name can only mean something inside a private network. */
export const isInternalName = (hostname: string): boolean =>
  /^[^.]+\.?$|\.(internal|local|localdomain|lan|home|corp|intranet|home\.arpa)\.?$/.test(hostname);

export function literalOf(hostname: string): string | undefined {
  const bare = hostname.replace(/^\[|\]$/g, '');
  return ipaddr.isValid(bare) ? bare : undefined;
}

/** Whether an address is on one of these hosts, as a template writes them: `host` or `host:port`. */
export function isOnHosts(url: URL, hosts: readonly string[]): boolean {
  const withPort = `${url.hostname}:${url.port || (url.protocol === 'https:' ? 443 : 80)}`;
  return hosts.some((host) => host === url.host || host === withPort);
}

export const privateAddressFailure = (host: string): SourceFailure =>
  new SourceFailure(
    'DISALLOWED',
    `"${host}" is a private address. Allow those with --allow-private or, for a template's own requests, write the host and port in it.`,
  );

const LOCALHOST = /(^|\.)localhost\.*$/;
const GLOBAL_UNICAST = ipaddr.parseCIDR('2000::/3');

/** Mapped, NAT64 and 6to4 addresses, with the byte at which the IPv4 address starts. */
const IPV4_WRAPPERS = [
  { range: ipaddr.parseCIDR('::ffff:0:0/96'), at: 12 },
  { range: ipaddr.parseCIDR('64:ff9b::/96'), at: 12 },
  { range: ipaddr.parseCIDR('2002::/16'), at: 2 },
];
