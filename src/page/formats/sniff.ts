import { SourceFailure } from '../../support/status.js';
// What a reply is, by its first bytes. Content types and file names are too often wrong to be asked.

/** `text` is markup, data or plain text. `other` needs a closer look, and may yet be text in UTF-16. */
export type Format = 'text' | 'pdf' | 'mime' | 'other';

/** How much of a reply's start tells what it is. */
export const SNIFFED_BYTES = 1024;
/** An email's content type comes after all of its signatures and relays. */
const MIME_HEADER_BYTES = 64 * 1024;
/** Compressed or random bytes are about a tenth control characters. */
const BINARY_SHARE = 0.04;

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what marks binary data
const CONTROLS = /[\0-\x08\x0e-\x1a\x1c-\x1f]/g;
const SIGNATURE = /^(?:%PDF-|%!PS|GIF8[79]a|.{1,3}PNG\r\n|\{\\rtf|WARC\/\d|bplist0)/;
const MARKUP = /^[\s\0]*<[!?a-z]\w*[\s>]/i;
const LEAD = /^(?:\xef\xbb\xbf|\ufeff)?\s*/;
/** Servers print warnings before a PDF, and viewers pass over them. A page that only mentions one has no objects. */
const LATE_PDF = /%PDF-\d\.\d\s*(?:%[^\r\n]*\s+)*\d+ \d+ obj/;
const HEADER = /^(?:[\w-]+:|From )/;
const MIME_HEADER = /^(?:mime-version:|content-type:\s*multipart\/|content-transfer-encoding:)/im;

export function sniff(body: Uint8Array | string): Format {
  const start = startOf(body, SNIFFED_BYTES).replace(LEAD, '');
  if (start.startsWith('%PDF-')) return 'pdf';
  if (start.includes('%PDF-') && !isBinary(start.split('%PDF-')[0] ?? '') && LATE_PDF.test(start)) return 'pdf';
  if (MARKUP.test(start)) return 'text';
  if (HEADER.test(start)) {
    const [headers = ''] = startOf(body, MIME_HEADER_BYTES)
      .trimStart()
      .split(/\r?\n\r*\n/, 1);
    if (MIME_HEADER.test(headers)) return 'mime';
  }
  return SIGNATURE.test(start) || start.search(CONTROLS) >= 0 ? 'other' : 'text';
}

/** Whether the start of a reply, with one character for each byte, is not that of a text. */
export function isBinary(start: string): boolean {
  if (SIGNATURE.test(start)) return true;
  const controls = start.match(CONTROLS)?.length ?? 0;
  return controls > Math.max(2, start.length * BINARY_SHARE) && !MARKUP.test(start);
}

/** With one character for each byte. */
export const startOf = (body: Uint8Array | string, length: number): string =>
  typeof body === 'string'
    ? body.slice(0, length)
    : Buffer.from(body.buffer, body.byteOffset, body.byteLength).toString('latin1', 0, length);

/** The root of RSS or Atom, after any declarations and comments. */
export const FEED_START =
  /^[\s\ufeff]*(?:(?:<\?[^>]*>|<!--(?:(?!-->)[\s\S])*-->|<!DOCTYPE[^[>]*(?:\[[^\]]*\]\s*)?>)\s*){0,20}<(?:\w+:)?(?:rss|feed|RDF)[\s>]/i;

const FEED_START_BYTES = 16_384;

/** Whether some bytes may be a feed, whatever their content type says. It decodes nothing, so any thread may ask. */
export function mayBeFeed(body: Uint8Array | string): boolean {
  // Without its byte-order mark and its zeros, UTF-16 reads as ASCII.
  const start = startOf(body, FEED_START_BYTES)
    .replace(/^[\xef\xbb\xbf\xfe\xff\ufeff]+/, '')
    .replaceAll('\0', '');
  if (!/^\s*\{/.test(start)) return FEED_START.test(start);
  return (
    start.includes('jsonfeed.org') ||
    (typeof body === 'string' ? body : Buffer.from(body.buffer, body.byteOffset, body.byteLength)).includes(
      'jsonfeed.org',
    )
  );
}

/** The reply is in a format that cannot be read, or is a broken or locked file of one that can. */
export class Unreadable extends SourceFailure {
  constructor(message: string) {
    super('NO_MATCH', message);
  }
}

/** For `catch`, where a file that cannot be read is a result with a reason, and no error. */
export function noRecords(error: unknown): { readings: []; reason: string } {
  if (error instanceof Unreadable) return { readings: [], reason: error.message };
  throw error;
}
