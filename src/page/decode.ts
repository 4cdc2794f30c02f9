import { isAscii, isUtf8 } from 'node:buffer';
import { decodeBuffer } from 'encoding-sniffer';
import { ResultType, Sniffer } from 'encoding-sniffer/sniffer';
import { guessEncoding } from './guess-encoding.js';
import { checkLimit, PAGE_LIMITS } from './limits.js';
import type { PageInput } from './page.js';

/** A browser looks this far for a `<meta>` before it parses, and starts again if it meets one later. */
const PRESCAN_BYTES = 1024;
const LATE_META_BYTES = 256 * 1024;

/** A character or two of these can be valid UTF-8 by chance; this many bytes cannot. */
const MULTI_BYTE = /^(?:gb|big5|euc|shift)/i;
const CONVINCING_BYTES = 12;

/** The sniffer, which reads all the others, does not know these. Node's own decoder misreads windows-1252. */
const READ_BY_NODE = /^(?:iso-2022-jp|csiso2022jp|iso-8859-8-i|csiso88598i|logical|x-mac-(?:cyrillic|ukrainian))$/i;
const CHARSET = /charset\s*=\s*["']?([^\s"';,>/]+)/i;

/**
 * The page's text. Its encoding is taken from a byte-order mark, the `Content-Type`, then a `<meta>` or XML
 * declaration, as a browser does, except that a declaration which the bytes contradict is passed over.
 */
export function decode(input: PageInput): string {
  const { body } = input;
  checkLimit(PAGE_LIMITS.bytes, body.length);
  if (typeof body === 'string') return withoutMark(body);
  const bytes = bufferOf(body);
  const encoding = encodingOf(bytes, input);
  if (encoding === 'UTF-8') return withoutMark(bytes.toString());
  if (READ_BY_NODE.test(encoding)) return new TextDecoder(encoding).decode(bytes);
  // Browsers read GBK as its superset.
  return decodeBuffer(bytes, { userEncoding: encoding === 'GBK' ? 'gb18030' : encoding, maxBytes: 0 });
}

/** The page in UTF-8, without a byte-order mark. One that is UTF-8 already is not decoded at all. */
export function asUtf8(input: PageInput): Buffer {
  checkLimit(PAGE_LIMITS.bytes, input.body.length);
  const bytes = typeof input.body === 'string' ? undefined : bufferOf(input.body);
  if (!bytes || encodingOf(bytes, input) !== 'UTF-8') return Buffer.from(decode(input));
  return markedEncoding(bytes) ? bytes.subarray(3) : bytes;
}

const bufferOf = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

export function encodingOf(bytes: Buffer, input: PageInput): string {
  const marked = markedEncoding(bytes);
  if (marked) return marked;
  const inPage = declaredIn(bytes, PRESCAN_BYTES);
  const declared = encodingNamed(CHARSET.exec(input.contentType ?? '')?.[1], bytes) ?? inPage;
  if (declared && /2022|UTF-16/.test(declared)) return declared;

  if (isUtf8(bytes) || isCutOffUtf8(bytes)) {
    const byChance = declared && MULTI_BYTE.test(declared) && inPage !== 'UTF-8' && isNearlyAscii(bytes);
    return byChance ? declared : 'UTF-8';
  }
  if (declared && declared !== 'UTF-8') return declared;
  if (isMostlyUtf8(bytes)) return 'UTF-8';
  const late = inPage ?? declaredIn(bytes, LATE_META_BYTES);
  return late && late !== 'UTF-8' ? late : guessEncoding(bytes, input);
}

/** By a byte-order mark, or by the zeros around a first tag in UTF-16. */
function markedEncoding(bytes: Buffer): string | undefined {
  const start = bytes.toString('hex', 0, 4);
  if (start.startsWith('efbbbf')) return 'UTF-8';
  if (/^(?:fffe|3c00..00)/.test(start)) return 'UTF-16LE';
  return /^(?:feff|003c00)/.test(start) ? 'UTF-16BE' : undefined;
}

function declaredIn(bytes: Buffer, maxBytes: number): string | undefined {
  const label = CHARSET.exec(bytes.toString('latin1', 0, maxBytes))?.[1];
  if (label && READ_BY_NODE.test(label)) return label;
  const sniffer = new Sniffer({ maxBytes });
  sniffer.write(bytes);
  return sniffer.resultType === ResultType.DEFAULT ? undefined : sniffer.encoding;
}

function encodingNamed(label: string | undefined, bytes: Buffer): string | undefined {
  if (label === undefined || READ_BY_NODE.test(label)) return label;
  const { encoding, resultType } = new Sniffer({ transportLayerEncodingLabel: label });
  if (resultType === ResultType.DEFAULT || encoding === 'x-user-defined') return undefined;
  // Markup in UTF-16 is full of zero bytes.
  return encoding.startsWith('UTF-16') && !bytes.includes(0) ? undefined : encoding;
}

/** A page that was cut off may end in the middle of a character. */
function isCutOffUtf8(bytes: Buffer): boolean {
  const start = bytes.subarray(-3).findLastIndex((byte) => byte >= 0xc2);
  const whole = bytes.subarray(0, Math.max(0, bytes.length - 3) + start);
  return start >= 0 && !isAscii(whole) && isUtf8(whole);
}

function isNearlyAscii(bytes: Buffer): boolean {
  let high = 0;
  return !bytes.some((byte) => byte > 0x7f && ++high >= CONVINCING_BYTES);
}

/** A stray legacy byte does not make a UTF-8 page a legacy one. */
function isMostlyUtf8(bytes: Buffer): boolean {
  const beyondAscii = bytes.toString('utf8').replace(/[^\u0080-\uffff]+/g, '');
  const good = beyondAscii.replaceAll('\ufffd', '').length;
  return good >= beyondAscii.length - good;
}

const withoutMark = (text: string): string => (text.charCodeAt(0) === 0xfeff ? text.slice(1) : text);
