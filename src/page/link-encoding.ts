import { isAscii } from 'node:buffer';
import { getEncoding } from 'encoding-sniffer/sniffer';
import { canEncode } from '../support/encode.js';
import { encodingOf } from './decode.js';
import type { PageInput } from './page.js';

const CHARSET = /charset\s*=\s*["']?([^\s"';,]+)/i;
/** How far into a page its `<meta>` is looked for. */
const HEAD_BYTES = 4096;

/** The encoding in which a browser sends the page's queries and forms; undefined for UTF-8. */
export function linkEncodingOf(input: PageInput): string | undefined {
  const { body, contentType = '' } = input;
  const isText = typeof body === 'string';
  const bytes = isText
    ? Buffer.from(body.slice(0, HEAD_BYTES))
    : Buffer.from(body.buffer, body.byteOffset, body.length);
  // ASCII reads the same in any encoding, so only what the page declares can tell.
  if (!isText && !isAscii(bytes)) return unlessUnicode(encodingOf(bytes, input));
  const transportLayerEncodingLabel = CHARSET.exec(contentType)?.[1];
  return unlessUnicode(
    getEncoding(bytes, { transportLayerEncodingLabel, defaultEncoding: 'UTF-8', maxBytes: HEAD_BYTES }),
  );
}

/** The encoding of a form: the first that its `accept-charset` names, or else the page's. */
export function formEncodingOf(acceptCharset: string | undefined, ofPage: string | undefined): string | undefined {
  for (const label of acceptCharset?.split(/[\s,]+/) ?? []) {
    const named = (defaultEncoding: string) =>
      getEncoding(new Uint8Array(), { transportLayerEncodingLabel: label, defaultEncoding });
    // A label that is not known gives whichever default is offered.
    if (named('UTF-8') === named('Big5')) return unlessUnicode(named('UTF-8'));
  }
  return ofPage;
}

const unlessUnicode = (encoding: string): string | undefined =>
  /^utf/i.test(encoding) || !canEncode(encoding) ? undefined : encoding;
