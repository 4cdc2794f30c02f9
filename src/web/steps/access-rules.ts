import { SourceFailure } from '../../support/status.js';
import { isOnHosts, isPrivateHost, privateAddressFailure } from '../addresses.js';
import { asBuffer, type WebStep } from '../exchange.js';

/** Refuses what is private on its face. A name is judged by the network, on the addresses that it connects to. */
export const addressRule =
  (allowPrivate: boolean): WebStep =>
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

/** Keeps secrets on the template's own hosts, wherever a link, a form or a script points. */
export const secretRule: WebStep = async (exchange, next) => {
  const { secrets, hosts } = exchange.visit;
  const url = new URL(exchange.url);
  if (!secrets.any || isOnHosts(url, hosts)) return next(exchange);
  const body = exchange.body ? asBuffer(exchange.body).toString('latin1') : '';
  if ([url.username, url.password, url.pathname, url.search, body].some((part) => secrets.appearIn(part))) {
    throw new SourceFailure('DISALLOWED', `A secret would be sent to "${url.host}", which the template does not name.`);
  }
  const headers = Object.entries(exchange.headers).filter(([, value]) => !secrets.appearIn(value));
  return next({ ...exchange, headers: Object.fromEntries(headers) });
};
