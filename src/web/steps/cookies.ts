import { isOnHosts } from '../addresses.js';
import type { Exchange, WebStep } from '../exchange.js';

/** Sends and keeps the cookies of the run's own jar. */
export const cookies: WebStep = async (exchange, next) => {
  const cookie = [exchange.headers.cookie, ...cookiesFor(exchange)].filter(Boolean).join('; ');
  const reply = await next(cookie ? { ...exchange, headers: { ...exchange.headers, cookie } } : exchange);
  for (const line of reply.cookies) exchange.visit.jar.setCookieSync(line, exchange.url, { ignoreError: true });
  return reply;
};

/** A cookie reaches other ports and sibling hosts, where one that holds a secret must not go. */
function cookiesFor({ url, visit }: Exchange): string[] {
  const all = visit.jar.getCookiesSync(url, { sort: true }).map((cookie) => cookie.cookieString());
  return isOnHosts(new URL(url), visit.hosts) ? all : all.filter((cookie) => !visit.secrets.appearIn(cookie));
}
