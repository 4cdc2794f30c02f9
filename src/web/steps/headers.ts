import { unescape as percentDecode } from 'node:querystring';
import { manifest } from '../../support/package.js';
import { type HeaderMap, type Step, without } from '../exchange.js';

/** The name by which robots.txt addresses us. */
export const PRODUCT = 'semole';

export const USER_AGENT = `${PRODUCT}/${manifest.version}`;

const DEFAULTS: HeaderMap = {
  'user-agent': USER_AGENT,
  accept: '*/*',
};

/** Names the program, and moves a user and password out of the address, which is shown and stored. */
export const headers: Step = (exchange, next) => {
  const url = new URL(exchange.url);
  const sent: HeaderMap = {
    ...DEFAULTS,
    ...without(exchange.headers, 'host', 'content-length', 'connection', 'transfer-encoding'),
    'accept-encoding': 'gzip, deflate, br',
  };
  if (url.username || url.password) {
    sent.authorization ??= `Basic ${Buffer.from(percentDecode(`${url.username}:${url.password}`)).toString('base64')}`;
    url.username = '';
    url.password = '';
  }
  return next({ ...exchange, url: url.href, headers: sent });
};
