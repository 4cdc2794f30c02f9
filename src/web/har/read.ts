import { readFileSync } from 'node:fs';
import type { Entry, Har, PostData } from 'har-format';
import { messageOf, UsageError } from '../../support/errors.js';
import { type Reply, replyHeaders } from '../exchange.js';
import { PRODUCT } from '../steps/headers.js';

/** One request of a HAR file, and its reply. */
export interface Recorded {
  at: number;
  method: string;
  url: string;
  body: string;
  reply: Pick<Reply, 'status' | 'headers' | 'cookies' | 'body'>;
}

/** Reads a HAR file, ours or a browser's. Requests that got no reply are left out. */
export function readHar(file: string): Recorded[] {
  const unfit = (cause: string) => new UsageError(`The recording "${file}" cannot be replayed: ${cause}`);
  let har: Partial<Har> | null;
  try {
    har = JSON.parse(decodeFile(readFileSync(file)));
  } catch (error) {
    throw unfit(messageOf(error));
  }
  if (!Array.isArray(har?.log?.entries)) throw unfit('it is not a HAR file, since it has no "log.entries".');
  const ours = har.log.creator?.name === PRODUCT;
  return har.log.entries.flatMap((entry, index) => {
    if (typeof entry?.request?.url !== 'string') throw unfit(`entry ${index + 1} has no "request.url".`);
    return hasReply(entry) ? [recordedOf(entry, ours)] : [];
  });
}

const decodeFile = (bytes: Buffer): string => new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes);

/** A browser writes status 0 for a request that it gave up, and 304 with or without the copy that it held. */
const hasReply = ({ response }: Entry): boolean =>
  response?.status >= 200 && (response.status !== 304 || Boolean(response.content?.text));

function recordedOf({ startedDateTime, request, response }: Entry, ours: boolean): Recorded {
  const { headers, cookies } = replyHeaders((response.headers ?? []).map(({ name, value }) => [name, String(value)]));
  const { text = '', encoding, mimeType } = response.content ?? {};
  const type = headers['content-type'] ?? mimeType;
  // A browser saves text already decoded, so the charset that the site declared no longer holds.
  const decoded = !ours && encoding !== 'base64';
  if (type) headers['content-type'] = decoded ? `${type.split(';')[0]}; charset=utf-8` : type;
  if (response.redirectURL) headers.location ??= response.redirectURL;
  return {
    at: Date.parse(startedDateTime),
    method: (request.method ?? 'GET').toUpperCase(),
    url: request.url,
    body: request.postData ? textOf(request.postData) : '',
    reply: {
      status: response.status === 304 ? 200 : response.status,
      headers,
      cookies,
      body: Buffer.from(text ?? '', encoding === 'base64' ? 'base64' : 'utf8'),
    },
  };
}

const textOf = ({ text, params = [] }: PostData): string =>
  text || new URLSearchParams(params.map(({ name, value = '' }) => [name, value])).toString();
