/** The root of RSS or Atom, after any declarations and comments. */
export const FEED_START =
  /^[\s\ufeff]*(?:(?:<\?[^>]*>|<!--(?:(?!-->)[\s\S])*-->|<!DOCTYPE[^[>]*(?:\[[^\]]*\]\s*)?>)\s*){0,20}<(?:\w+:)?(?:rss|feed|RDF)[\s>]/i;

const SNIFFED_BYTES = 16_384;

/** Whether some bytes may be a feed, whatever their content type says. It decodes nothing, so any thread may ask. */
export function mayBeFeed(body: Uint8Array | string): boolean {
  const bytes = typeof body === 'string' ? body : Buffer.from(body.buffer, body.byteOffset, body.byteLength);
  const sniffed =
    typeof bytes === 'string' ? bytes.slice(0, SNIFFED_BYTES) : bytes.toString('latin1', 0, SNIFFED_BYTES);
  // Without its byte-order mark and its zeros, UTF-16 reads as ASCII.
  const start = sniffed.replace(/^[\xef\xbb\xbf\xfe\xff\ufeff]+/, '').replaceAll('\0', '');
  if (!/^\s*\{/.test(start)) return FEED_START.test(start);
  return start.includes('jsonfeed.org') || bytes.includes('jsonfeed.org');
}
