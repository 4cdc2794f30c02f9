import dns from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import type { Dispatcher } from 'undici';
import { isInternalName, isPublicAddress, literalOf, privateAddressFailure } from '../addresses.js';
import type { Exchange } from '../exchange.js';
import { Body } from './body.js';
import type { RawReply, Wire } from './wire.js';

/** Gives every IP address of a name. */
export type Lookup = (hostname: string) => Promise<string[]>;

export interface NetworkOptions {
  lookup?: Lookup;
  /** Where `HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY` are read. By default the process's. */
  env?: Record<string, string | undefined>;
  /** Hosts, with their ports, that are reached without a proxy whatever the environment says. */
  unproxied?: string[];
}

/** How long each of a host's several addresses has to connect. Node's own 250 ms is too little for a far or busy host. */
const HANDSHAKE_TIME = 2500;

/** Real HTTP. A host that is not trusted is connected to only at addresses that were checked to be public. */
export function networkWire({ lookup = systemLookup, env = process.env, unproxied = [] }: NetworkOptions): Wire {
  const proxies = {
    httpProxy: withScheme(env.http_proxy || env.HTTP_PROXY),
    httpsProxy: withScheme(env.https_proxy || env.HTTPS_PROXY),
    noProxy: noProxyOf(env.no_proxy || env.NO_PROXY, unproxied),
  };
  const lookupPublic: Lookup = async (hostname) => {
    const addresses = await lookup(hostname);
    if (!addresses.every(isPublicAddress)) throw privateAddressFailure(hostname);
    return addresses;
  };
  // One pool for each kind of trust, or a connection opened for a template could carry a stranger's request.
  const agents = new Map<Lookup, Promise<Dispatcher>>();

  async function createAgent(resolve: Lookup): Promise<Dispatcher> {
    const { EnvHttpProxyAgent, buildConnector } = (await import('undici')).default;
    const connect = buildConnector({ lookup: forSockets(resolve), autoSelectFamilyAttemptTimeout: HANDSHAKE_TIME });
    return new EnvHttpProxyAgent({ ...proxies, proxyTunnel: false, connect });
  }

  /** A proxy looks the name up by itself, so it is checked here first. Some networks have no DNS but the proxy's. */
  async function checkForProxy(hostname: string): Promise<void> {
    const addresses = await lookup(hostname).catch(() => undefined);
    if (addresses ? !addresses.every(isPublicAddress) : isInternalName(hostname)) throw privateAddressFailure(hostname);
  }

  return {
    async carry(exchange, signal) {
      const { hostname } = new URL(exchange.url);
      const mayBeProxied = proxies.httpProxy || proxies.httpsProxy;
      if (mayBeProxied && !exchange.trusted && !literalOf(hostname)) await checkForProxy(hostname);
      const resolve = exchange.trusted ? lookup : lookupPublic;
      const agent = agents.get(resolve) ?? createAgent(resolve);
      agents.set(resolve, agent);
      return dispatch(await agent, exchange, signal);
    },
    async close() {
      await Promise.allSettled([...agents.values()].map(async (agent) => (await agent).destroy()));
    },
  };
}

function dispatch(agent: Dispatcher, { url, method, headers, body, onSent }: Exchange, signal: AbortSignal) {
  const { origin, pathname, search } = new URL(url);
  return new Promise<RawReply>((resolve, reject) => {
    const received = new Body();
    let head: Omit<RawReply, 'body'>;
    agent.dispatch(
      { origin, path: pathname + search, method, headers: { ...headers }, body },
      {
        onRequestStart(controller) {
          if (signal.aborted) return controller.abort(signal.reason);
          signal.addEventListener('abort', () => controller.abort(signal.reason));
          onSent?.();
        },
        onResponseStart(_, status, fields) {
          const lines = Object.entries(fields).flatMap(([name, values = []]) =>
            [values].flat().map((value): [string, string] => [name, value]),
          );
          head = { status, lines };
        },
        onResponseData(_, chunk) {
          try {
            received.add(chunk);
          } catch (error) {
            reject(error);
          }
        },
        onResponseEnd: () => resolve({ ...head, body: received.bytes }),
        onResponseError: (_, error) => reject(error),
      },
    );
  });
}

const systemLookup: Lookup = (hostname) =>
  new Promise((resolve, reject) => {
    dns.lookup(hostname, { all: true }, (error, found) =>
      error ? reject(error) : resolve(found.map((one) => one.address)),
    );
  });

const forSockets =
  (lookup: Lookup): LookupFunction =>
  (hostname, options, done) => {
    lookup(hostname).then(
      (addresses) => {
        const all = addresses.map((address) => ({ address, family: isIP(address) }));
        if (!all[0]) done(Object.assign(new Error(`${hostname} has no address.`), { code: 'ENOTFOUND' }), []);
        else if (options.all) done(null, all);
        else done(null, all[0].address, all[0].family);
      },
      (error) => done(error, []),
    );
  };

/** An empty string means none: left undefined, undici would read the process's environment. */
const withScheme = (proxy = ''): string => (!proxy || proxy.includes('://') ? proxy : `http://${proxy}`);

const noProxyOf = (written = '', more: string[]): string =>
  written.split(/[,\s]/).includes('*') ? '*' : [written, ...more].join(',');
