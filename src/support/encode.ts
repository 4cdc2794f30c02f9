import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';

/** Text in a page's encoding, as a browser sends it: a character that the encoding lacks becomes `&#1046;`. */
export function encodeText(text: string, encoding?: string): Buffer {
  if (!encoding) return Buffer.from(text);
  const lacks = (character: string) => iconv.encode(character, encoding).toString('latin1') === '?';
  const known = text.toWellFormed().replace(/[^\0-\x7f]/gu, (one) => (lacks(one) ? `&#${one.codePointAt(0)};` : one));
  return iconv.encode(known, encoding);
}

export const canEncode = (encoding: string): boolean => iconv.encodingExists(encoding);

/** Pairs as `application/x-www-form-urlencoded`. */
export function encodeForm(pairs: [string, string][], encoding?: string): string {
  const encoded = (text: string) => escapeBytes(encodeText(text, encoding), /[^\w*. -]/g).replaceAll(' ', '+');
  return pairs.map((pair) => pair.map(encoded).join('=')).join('&');
}

/** An address as written on a page, with its query escaped in the page's encoding. A path is UTF-8 on any page. */
export function encodeQuery(address: string, encoding?: string): string {
  if (!encoding) return address;
  const escaped = (text: string) => escapeBytes(encodeText(text, encoding), /\W/g);
  return address.replace(/^([^?#]*\?)([^#]*)/, (_, path, query) => path + query.replace(/[^\0-\x7f]+/g, escaped));
}

/** The pairs of a query, for comparing. Escapes that are not UTF-8 stay as written, or all would read as one character. */
export function queryPairs(query: string): URLSearchParams {
  const kept = (escapes: string) =>
    isUtf8(Buffer.from(escapes.replaceAll('%', ''), 'hex')) ? escapes : encodeURI(escapes.toUpperCase());
  return new URLSearchParams(query.replace(/(?:%[89a-f][\da-f])+/gi, kept));
}

const escapeBytes = (bytes: Buffer, unsafe: RegExp): string =>
  bytes
    .toString('latin1')
    .replace(unsafe, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`);
