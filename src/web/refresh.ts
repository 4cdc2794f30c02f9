import { encodeQuery } from '../support/encode.js';
import { asBuffer, isHtml, locationOf, type Reply } from './exchange.js';
import { failureOf } from './failures.js';

/** In seconds. A page that waits longer is meant to be read: it is ending a session, or turning a slide. */
const LONGEST_DELAY = 10;

/** How much of a page is searched, which is done outside the workers. */
const SEARCHED_BYTES = 512 * 1024;
const DEEPEST = 100;

/** What a browser with scripts does not act on. */
const INERT = new Set(['noscript', 'template', 'noframes', 'noembed', 'iframe']);

export interface Refresh {
  target: URL;
  /** In seconds. */
  delay: number;
}

/** Where a page sends its reader on to, by a `Refresh` header or a `<meta>`. An error or a challenge leads nowhere. */
export async function refreshOf(reply: Reply): Promise<Refresh | undefined> {
  const { refresh } = reply.headers;
  const found = (refresh && parse(refresh, (address) => locationOf(address, reply.url))) || (await inPage(reply));
  return found && !failureOf(reply) ? found : undefined;
}

async function inPage(reply: Reply): Promise<Refresh | undefined> {
  if (!isHtml(reply)) return undefined;
  const body = asBuffer(reply.body).subarray(0, SEARCHED_BYTES);
  if (!/http-equiv\s*=\s*["']?refresh/i.test(body.toString('latin1'))) return undefined;
  const [{ Parser }, { decode }, { linkEncodingOf }] = await Promise.all([
    import('htmlparser2'),
    import('../page/decode.js'),
    import('../page/link-encoding.js'),
  ]);
  const page = { body, url: reply.url, contentType: reply.headers['content-type'] };
  const open: string[] = [];
  let base: string | undefined;
  let found: Refresh | undefined;
  const resolve = (address: string) => URL.parse(encodeQuery(address, linkEncodingOf(page)), base ?? reply.url);
  const parser = new Parser({
    onopentag(name, { href, content = '', 'http-equiv': header }) {
      if (open.push(name) > DEEPEST) return parser.pause();
      if ((name !== 'base' && name !== 'meta') || open.some((outer) => INERT.has(outer))) return;
      if (name === 'base' && href) base ??= URL.parse(href, reply.url)?.href;
      if (header?.toLowerCase() !== 'refresh') return;
      found = parse(content, resolve);
      parser.pause();
    },
    onclosetag: () => void open.pop(),
  });
  parser.write(decode(page));
  return found;
}

/** Reads `5; url=/new`, and the looser spellings that browsers take. */
function parse(content: string, resolve: (address: string) => URL | null): Refresh | undefined {
  const [, seconds, written = ''] = /^\s*([\d.]+)[\s;,]+(?:url\s*=\s*)?(.*)/is.exec(content) ?? [];
  const address = (/^(["'])(.*?)(?:\1|$)/s.exec(written)?.[2] ?? written).trim();
  const delay = Number.parseInt(`0${seconds}`, 10);
  const target = address && delay <= LONGEST_DELAY ? resolve(address) : null;
  return target && /^https?:$/.test(target.protocol) ? { target, delay } : undefined;
}
