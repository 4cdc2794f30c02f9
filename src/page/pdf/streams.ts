// A first look at a PDF's streams. pdf.js unpacks each whole, outside the heap that a worker's memory limit covers.
import { constants, inflateSync } from 'node:zlib';
import { checkLimit, PAGE_LIMITS } from '../limits.js';

export interface Streams {
  /** How many pictures are large enough to be a page's scan. */
  scans: number;
  /** Some stream cannot be unpacked. */
  isDamaged: boolean;
}

/** How far before a stream its dictionary is looked for, in bytes. */
const DICTIONARY = 600;
/** Both sides of a scan have at least so many pixels. */
const SCAN_PIXELS = 700;
/** What unpacking counts as at least, so that a stream which holds itself ends too. In bytes. */
const LEAST_COST = 1024;

/** Throws `TOO_LARGE` when they unpack to more than the limit. Pictures and attachments are never unpacked. */
export function checkStreams(bytes: Buffer): Streams {
  const found = { scans: 0, isDamaged: false };
  const isEncrypted = bytes.includes('/Encrypt');
  let total = 0;
  for (const { dictionary, content } of streamsOf(bytes)) {
    const sides = [/\/Width\s+(\d+)/, /\/Height\s+(\d+)/].map((side) => Number(side.exec(dictionary)?.[1]));
    found.scans += Number(Math.min(...sides) >= SCAN_PIXELS);
    if (/\/Subtype\s*\/Image|\/EmbeddedFile/.test(dictionary)) continue;
    // A stream may be packed several times over.
    for (let packed = content; isDeflated(packed); ) {
      const unpacked = unpack(packed, PAGE_LIMITS.pdfBytes.most - total + 1);
      found.isDamaged ||= !unpacked && !isEncrypted && packed === content;
      if (!unpacked) break;
      packed = unpacked;
      total += Math.max(LEAST_COST, packed.length);
      checkLimit(PAGE_LIMITS.pdfBytes, total);
    }
  }
  return found;
}

function* streamsOf(bytes: Buffer): Generator<{ dictionary: string; content: Buffer }> {
  for (let at = bytes.indexOf('stream'), end = 0; at >= 0; at = bytes.indexOf('stream', end + 'endstream'.length)) {
    const before = bytes.toString('latin1', Math.max(end, at - DICTIONARY), at);
    const start = at + 'stream'.length + (bytes.toString('latin1', at + 6, at + 8) === '\r\n' ? 2 : 1);
    end = bytes.indexOf('endstream', start);
    if (end < 0) end = bytes.length;
    yield { dictionary: before.split(/\bobj\b/).at(-1) ?? '', content: bytes.subarray(start, end) };
  }
}

/** By zlib's header. */
const isDeflated = (bytes: Buffer): boolean =>
  bytes.length > 2 && (bytes.readUInt8(0) & 0x0f) === 8 && bytes.readUInt16BE(0) % 31 === 0;

function unpack(packed: Buffer, maxOutputLength: number): Buffer | undefined {
  try {
    return inflateSync(packed, { maxOutputLength, finishFlush: constants.Z_SYNC_FLUSH });
  } catch (error) {
    if (error instanceof RangeError) checkLimit(PAGE_LIMITS.pdfBytes, Number.POSITIVE_INFINITY);
    return undefined;
  }
}
