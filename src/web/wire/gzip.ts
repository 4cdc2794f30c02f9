import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { asBuffer, type HeaderMap } from '../exchange.js';
import { MAX_REPLY_BYTES } from '../limits.js';

const LIMITED = { maxOutputLength: MAX_REPLY_BYTES };
const decode = promisify(zlib.gunzip);
// With `info`, the result also tells how much of the input was used.
const inflate = promisify(zlib.inflateRaw) as unknown as (
  bytes: Uint8Array,
  options: zlib.ZlibOptions,
) => Promise<{ engine: zlib.Zlib }>;

/** A gzip stream is a series of members, nearly always one. Junk is looked for after so many at most. */
const MOST_MEMBERS = 1000;
const TRAILER_BYTES = 8;

export const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

/** Like a browser, ignores what a server appends to a whole stream. One that is cut off or corrupt still fails. */
export async function gunzip(bytes: Uint8Array): Promise<Uint8Array> {
  try {
    return await decode(bytes, LIMITED);
  } catch (error) {
    if (error instanceof RangeError) throw error;
    let end = 0;
    for (let members = 0; isGzip(bytes.subarray(end)); members++) {
      if (members === MOST_MEMBERS) throw error;
      end += headerLength(asBuffer(bytes.subarray(end)));
      end += (await inflate(bytes.subarray(end), { ...LIMITED, info: true })).engine.bytesWritten + TRAILER_BYTES;
    }
    return decode(bytes.subarray(0, end), LIMITED);
  }
}

/** By RFC 1952: ten bytes, and then the extra field, name, comment and checksum that the flags announce. */
function headerLength(member: Buffer): number {
  const flags = member[3] ?? 0;
  let length = 10;
  if (flags & 4) length += 2 + (member[10] ?? 0) + 256 * (member[11] ?? 0);
  for (const text of [8, 16]) if (flags & text) length = member.indexOf(0, length) + 1 || member.length;
  return flags & 2 ? length + 2 : length;
}

const TYPES = new Map([
  ['csv', 'text/csv'],
  ['tsv', 'text/csv'],
  ['json', 'application/json'],
  ['xml', 'application/xml'],
  ['htm', 'text/html'],
  ['html', 'text/html'],
]);

/** The headers of what a `.gz` file holds. Its type is told by the file's name, or else left to its content. */
export function unpackedHeaders(headers: HeaderMap, url: string): HeaderMap {
  const { 'content-type': served = '', ...others } = headers;
  if (!/gzip|gunzip|octet-stream|^$/i.test(served)) return headers;
  const extension = /\.(\w+)\.gz\b/i.exec(`${headers['content-disposition']} ${url}`)?.[1] ?? '';
  const type = TYPES.get(extension.toLowerCase());
  if (type) return { ...others, 'content-type': type };
  return /zip/i.test(served) ? others : headers;
}
