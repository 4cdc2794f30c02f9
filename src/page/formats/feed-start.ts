import { startOf } from './sniff.js';

/** The root of RSS or Atom, after any declarations and comments. */
export const FEED_START =
  /^[\s\ufeff]*(?:(?:<\?[^>]*>|<!--(?:(?!-->)[\s\S])*-->|<!DOCTYPE[^[>]*(?:\[[^\]]*\]\s*)?>)\s*){0,20}<(?:\w+:)?(?:rss|feed|RDF)[\s>]/i;

const SNIFFED_BYTES = 16_384;

/** Whether some bytes may be a feed, whatever their content type says. It decodes nothing, so any thread may ask. */
export function mayBeFeed(body: Uint8Array | string): boolean {
  // Without its byte-order mark and its zeros, UTF-16 reads as ASCII.
  const start = startOf(body, SNIFFED_BYTES)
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
