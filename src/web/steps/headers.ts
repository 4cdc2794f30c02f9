import { unescape as percentDecode } from 'node:querystring';
import { UsageError } from '../../support/errors.js';
import { manifest } from '../../support/package.js';
import { type HeaderMap, type WebStep, without } from '../exchange.js';

/** The name by which robots.txt addresses us. */
export const PRODUCT = 'semole';

export const USER_AGENT = `${PRODUCT}/${manifest.version}`;

const LONGEST_CONTACT = 200;

/** The operator's address, or undefined for a blank one. */
export function contactOf(written = ''): string | undefined {
  const contact = written.trim();
  if (/\p{Cc}/u.test(contact) || contact.length > LONGEST_CONTACT) {
    throw new UsageError(
      `The contact must be one line of at most ${LONGEST_CONTACT} characters, such as an email or web address.`,
    );
  }
  return contact || undefined;
}

const asComment = (text: string): string =>
  `(${text
    .toWellFormed()
    .replace(/[()\\]/g, '\\$&')
    .replace(/[^\x20-\x7e]+/g, encodeURIComponent)})`;

/** Names the program and its operator, and moves a user and password out of the address, which is shown and stored. */
export const headers =
  (contact: string | undefined): WebStep =>
  (exchange, next) => {
    const url = new URL(exchange.url);
    const sent: HeaderMap = {
      'user-agent': contact ? `${USER_AGENT} ${asComment(contact)}` : USER_AGENT,
      accept: '*/*',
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
