import { SourceFailure } from '../../support/status.js';
import { isOnHosts } from '../addresses.js';
import { asBuffer, type Step } from '../exchange.js';

/** Keeps secrets on the template's own hosts, wherever a link, a form or a script points. */
export const secretRule: Step = async (exchange, next) => {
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
