import { SourceFailure } from '../../support/status.js';
import { isOnHosts, isPrivateHost, privateAddressFailure } from '../addresses.js';
import type { Step } from '../exchange.js';

/** Refuses what is private on its face. A name is judged by the network, on the addresses that it connects to. */
export const addressRule =
  (allowPrivate: boolean): Step =>
  async (exchange, next) => {
    const url = URL.parse(exchange.url);
    if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
      throw new SourceFailure('DISALLOWED', `"${exchange.url.slice(0, 200)}" is not an http or https address.`);
    }
    const trusted = allowPrivate || isOnHosts(url, exchange.visit.hosts);
    if (!trusted && isPrivateHost(url.hostname)) throw privateAddressFailure(url.host);
    url.hash = '';
    return next({ ...exchange, url: url.href, trusted });
  };
