// A page saved as a single file (MHTML), or an email, as one HTML page with its style sheets and frames in place.
import { escapeAttribute } from 'entities';
import { Parser } from 'htmlparser2';
import PostalMime from 'postal-mime';
import { messageOf } from '../../support/errors.js';
import { decode } from '../decode.js';
import { checkLimit, PAGE_LIMITS } from '../limits.js';
import type { PageInput } from '../page.js';
import { Unreadable } from './sniff.js';

/** A node of postal-mime's tree. Its public result joins all HTML parts into one, and drops each part's address. */
interface MimeNode {
  childNodes: MimeNode[];
  contentType: { value: string; parsed: { value: string; params: Record<string, string> } };
  contentId?: string;
  headers: { key: string; value: string }[];
  content: ArrayBuffer | null;
}

interface Part extends PageInput {
  mediaType: string;
  id: string | undefined;
}

const SINGLE_FILE = /\.mht(?:ml)?(?:$|[?#])|^(?:multipart|message)\/|mimearchive/i;
const IMPORT = /@import\s+(?:url\(\s*)?["']?([^"')\s;]{1,2000})["']?\s*\)?([^;{}]{0,200});/g;
/** What a frame's head says is not about the page around it. */
const ONLY_OF_THE_PAGE = new Set(['base', 'meta', 'title']);
/** A frameset would make the parser drop all that is put into it. */
const FRAMESET = /<(\/?)frameset\b/gi;
const DEEPEST_FRAME = 10;

export async function unpack(input: PageInput): Promise<PageInput> {
  const root = await parse(input.body);
  const parts = leavesOf(root).map(partOf);
  const start = bare(root.contentType.parsed.params.start);
  const main =
    parts.find(({ id }) => id && id === start) ??
    parts.find(({ mediaType }) => /html/.test(mediaType)) ??
    parts.find(({ mediaType }) => /^text\/plain|[/+]xml$/.test(mediaType));
  if (!main?.body.length)
    throw new Unreadable('It is an MHTML file or an email with no page in it. It may be cut off.');
  // A line that is no header ends them, and the rest would pass for a text that is still encoded.
  if (!/html/.test(main.mediaType) && /^content-transfer-encoding:/im.test(decode(main)))
    throw new Unreadable('It is an MHTML file or an email whose headers are broken.');

  const own = [main.url, headerOf(root, 'snapshot-content-location')].find((url) => /^https?:\/\//i.test(url ?? ''));
  // The address of the saved file itself says nothing of where its links lead.
  const isOfFile = [input.url, input.contentType].some((text) => SINGLE_FILE.test(text ?? ''));
  const url = isOfFile ? (own ?? input.url) : (input.url ?? own);
  if (!/html/.test(main.mediaType)) return { body: main.body, contentType: main.contentType, url };
  return { body: new Archive(parts).page(main), contentType: `${main.mediaType}; charset=utf-8`, url };
}

async function parse(body: PageInput['body']): Promise<MimeNode> {
  const bytes = Buffer.from(body);
  const parser = new PostalMime();
  // A byte-order mark or a blank line before the headers would end them.
  await parser.parse(bytes.subarray(bytes.findIndex((byte) => byte > 0x20 && byte < 0x7f))).catch((error) => {
    throw new Unreadable(`It is an MHTML file or an email that is broken: ${messageOf(error)}.`);
  });
  return (parser as unknown as { root: MimeNode }).root;
}

const leavesOf = (node: MimeNode): MimeNode[] =>
  node.childNodes.length > 0 ? node.childNodes.flatMap(leavesOf) : [node];
const headerOf = ({ headers }: MimeNode, name: string) => headers.find(({ key }) => key === name)?.value;
const bare = (id: string | undefined) => id?.replace(/^<|>$/g, '');

const partOf = (node: MimeNode): Part => ({
  body: new Uint8Array(node.content ?? new ArrayBuffer(0)),
  url: headerOf(node, 'content-location')?.replace(/\s/g, ''),
  contentType: node.contentType.value,
  mediaType: node.contentType.parsed.value,
  id: bare(node.contentId),
});

class Archive {
  readonly #byAddress = new Map<string, Part>();
  /** Each part is put in once, so the page is no larger than its file, whatever refers to what. */
  readonly #used = new Set<Part>();

  constructor(parts: Part[]) {
    for (const part of parts.toReversed()) {
      if (part.url) this.#byAddress.set(URL.parse(part.url)?.href ?? part.url, part);
      if (part.id) this.#byAddress.set(`cid:${part.id}`, part);
    }
  }

  /** A part's HTML, with each sheet and frame in place of the tag that names it. */
  page(part: Part, outer: Part[] = []): string {
    this.#used.add(part);
    const source = decode(part);
    const pieces: string[] = [];
    const open: { start: number; replacement: string | undefined }[] = [];
    let copied = 0;
    let base = part.url;
    const parser = new Parser({
      onopentag: (name, attributes) => {
        if (name === 'base') base = URL.parse(attributes.href ?? '', base)?.href ?? base;
        const replacement = this.#replacementOf(name, attributes, base, [...outer, part]);
        checkLimit(PAGE_LIMITS.depth, open.push({ start: parser.startIndex, replacement }));
      },
      onclosetag: () => {
        const { start = 0, replacement } = open.pop() ?? {};
        if (replacement === undefined || start < copied) return;
        pieces.push(source.slice(copied, start), replacement);
        copied = parser.endIndex + 1;
      },
    });
    parser.end(source);
    return (pieces.join('') + source.slice(copied)).replace(FRAMESET, '<$1div');
  }

  #replacementOf(name: string, attributes: Record<string, string>, base: string | undefined, pages: Part[]) {
    const { rel = '', href, src, media = '' } = attributes;
    if (pages.length > 1 && ONLY_OF_THE_PAGE.has(name)) return '';
    if (name === 'link' && /^\s*stylesheet\s*$/i.test(rel) && !('disabled' in attributes)) {
      const sheet = this.#sheet(href, base, 0).replace(/<\/(?=style)/gi, '<\\/');
      return sheet && `<style media="${escapeAttribute(media)}">${sheet}</style>`;
    }
    if ((name !== 'iframe' && name !== 'frame') || pages.length > DEEPEST_FRAME) return undefined;
    const frame = this.#unused(src, base);
    if (!frame || !/html/.test(frame.mediaType) || isForeign(frame, pages[0])) return undefined;
    // The frame's own tag may hide it. A shadow tree keeps its sheets to itself.
    const looks = ['class', 'id', 'style', 'hidden'].filter((key) => key in attributes);
    const written = looks.map((key) => ` ${key}="${escapeAttribute(attributes[key] ?? '')}"`).join('');
    return `<div${written}><template shadowrootmode="open">${this.page(frame, pages)}</template></div>`;
  }

  #sheet(address: string | undefined, base: string | undefined, depth: number): string {
    const part = depth > DEEPEST_FRAME ? undefined : this.#unused(address, base);
    if (!part) return '';
    this.#used.add(part);
    return decode(part).replace(IMPORT, (_, imported: string, media: string) => {
      const sheet = this.#sheet(imported, /^cid:/.test(part.url ?? '') ? base : part.url, depth + 1);
      return media.trim() ? `@media ${media}{${sheet}}` : sheet;
    });
  }

  #unused(address = '', base?: string): Part | undefined {
    const part = this.#byAddress.get(URL.parse(address, base)?.href ?? address) ?? this.#byAddress.get(address);
    return part && !this.#used.has(part) ? part : undefined;
  }
}

/** As in the browser, a frame of another origin is left out: it is nearly always an advertisement or a widget. */
function isForeign(frame: Part, page: Part | undefined): boolean {
  return /^https?:/.test(frame.url ?? '') && URL.parse(frame.url ?? '')?.origin !== URL.parse(page?.url ?? '')?.origin;
}
