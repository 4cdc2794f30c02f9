import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { SourceFailure } from '../../support/status.js';
import { MAX_REPLY_BYTES } from '../limits.js';
import { gunzip, isGzip } from './gzip.js';

/** Gathers a body as it arrives, and throws once it is past the limit. */
export class Body {
  readonly #chunks: Uint8Array[] = [];
  #size = 0;

  add(chunk: Uint8Array): void {
    this.#size += chunk.length;
    if (this.#size > MAX_REPLY_BYTES) throw tooLarge('is');
    this.#chunks.push(chunk);
  }

  get bytes(): Uint8Array {
    return Buffer.concat(this.#chunks);
  }
}

/** Undoes `Content-Encoding`, and unpacks a `.gz` file. A body that only claims to be compressed, as one from `fetch` does, is left as it is. */
export async function decompress(body: Uint8Array, codings: string[]): Promise<Uint8Array> {
  if (codings.length > MAX_CODINGS) {
    throw new SourceFailure('TOO_LARGE', `The reply is compressed more than ${MAX_CODINGS} times over.`);
  }
  let bytes = body;
  for (const coding of codings.toReversed()) bytes = await undo(coding.trim().toLowerCase(), bytes);
  return isGzip(bytes) ? undo('gzip', bytes) : bytes;
}

const MAX_CODINGS = 3;

async function undo(coding: string, bytes: Uint8Array): Promise<Uint8Array> {
  const gzipped = isGzip(bytes);
  const zlibWrapped = bytes[0] === 0x78;
  const decoder = decoderFor(coding, zlibWrapped);
  try {
    if (gzipped) return await gunzip(bytes);
    if (!decoder || bytes.length === 0) return bytes;
    return await promisify<Uint8Array, zlib.ZlibOptions, Buffer>(decoder)(bytes, { maxOutputLength: MAX_REPLY_BYTES });
  } catch (error) {
    if (error instanceof RangeError) throw tooLarge('decompresses to');
    if (gzipped || !isText(bytes)) throw error;
    return bytes;
  }
}

function decoderFor(coding: string, zlibWrapped: boolean): typeof zlib.gunzip | undefined {
  if (coding === 'br') return zlib.brotliDecompress;
  if (coding === 'deflate') return zlibWrapped ? zlib.inflate : zlib.inflateRaw;
  return undefined;
}

/** Compressed bytes are all but sure to hold a control character near their start. */
const isText = (bytes: Uint8Array): boolean =>
  bytes.subarray(0, 256).every((byte) => byte >= 32 || (byte >= 9 && byte <= 13));

const tooLarge = (verb: string): SourceFailure =>
  new SourceFailure('TOO_LARGE', `The reply ${verb} more than the limit of ${MAX_REPLY_BYTES / 1024 / 1024} MiB.`);
