// Parsing is most of the time that a known site's page takes, and its template looks at only a few of its elements.
// These are found by searching the source, and only they are parsed.
import { parse, SelectorType } from 'css-what';
import { escapeRegExp } from '../../support/regexp.js';

/** The elements in which all of a selector's matches lie: those of its first step. */
interface Anchor {
  tag?: string;
  /** A class, an id or another attribute's value. */
  name?: string;
}

/** Elements whose content is not the page's markup. */
const OPAQUE = 'script|style|template|noscript|textarea|iframe|title';
/** An attribute's value that holds markup, which is not the page's either. */
const QUOTED_MARKUP = `="[^"<]*<[^"]*"|='[^'<]*<[^']*'`;
/** Elements that the parser drops outside a table. */
const IN_TABLE = /^(?:t[dhr]|tbody|thead|tfoot|caption)$/;
const VOID = /^(?:img|input|meta|link|br|hr|source)$/;
/** It keeps one piece's last words from being the next one's label. */
const BETWEEN = '<p>0</p>';

/** Cuts a page's source down to the elements that some selectors could match, with its title and its language. */
export class Excerpter {
  readonly #scan: RegExp;

  /** Undefined when one of the selectors depends on more than its first step's elements. */
  static of(selectors: string[], withData: boolean): Excerpter | undefined {
    const anchors = selectors.map(anchorOf);
    return anchors.every((anchor) => anchor !== undefined) ? new Excerpter(anchors, withData) : undefined;
  }

  /** `withData` keeps the `<meta>` values and the JSON-LD. */
  private constructor(
    private readonly anchors: Anchor[],
    private readonly withData: boolean,
  ) {
    const tags = ['html', 'body', 'base', 'meta', ...anchors.flatMap(({ tag = '', name }) => (name ? [] : tag))];
    const names = [...new Set(anchors.flatMap(({ name }) => (name ? escapeRegExp(name) : [])))];
    const named = names.length > 0 ? `|(?:${names.join('|')})(?![\\w-])` : '';
    const own = `<(?:!--|(?:${OPAQUE}|!doctype|${[...new Set(tags)].join('|')})(?=[\\s/>]))`;
    this.#scan = new RegExp(`${own}|${QUOTED_MARKUP}${named}`, 'gi');
  }

  /** Both are UTF-8, as one character for each byte. */
  cut(source: string): string {
    const scan = this.#scan;
    let excerpt = '';
    scan.lastIndex = 0;
    for (let match = scan.exec(source); match; match = scan.exec(source)) {
      const start = source.lastIndexOf('<', match.index);
      const opened = start < 0 ? undefined : tagAt(source, start);
      const end = start + (opened?.text.length ?? 0);
      if (match[0] === '<!--') scan.lastIndex = after('-->', source, start + 2);
      // It was found in a text, and not in a tag.
      else if (!opened || end <= match.index)
        scan.lastIndex = Math.max(match.index + 1, after('<', source, match.index + 1) - 1);
      else if (this.anchors.some((anchor) => opens(anchor, opened))) {
        scan.lastIndex = endOf(opened, source, start);
        const piece = source.slice(start, scan.lastIndex);
        excerpt += BETWEEN + (IN_TABLE.test(opened.tag) ? `<table>${piece}</table>` : piece);
      } else {
        scan.lastIndex = IS_OPAQUE.test(opened.tag) ? endOf(opened, source, start) : end;
        if (this.#keeps(opened)) excerpt += source.slice(start, scan.lastIndex);
      }
    }
    return excerpt;
  }

  #keeps({ tag, text }: Opened): boolean {
    if (tag === 'meta') return this.withData || /http-equiv/i.test(text);
    return tag === 'script'
      ? this.withData && /ld.{1,6}json/i.test(text)
      : /^(?:!doctype|html|body|base|title)$/.test(tag);
  }
}

const IS_OPAQUE = new RegExp(`^(?:${OPAQUE})$`);

function anchorOf(selector: string): Anchor | undefined {
  const [tokens = [], ...others] = parse(selector);
  const anchor: Anchor = {};
  for (const token of tokens) {
    if (token.type === SelectorType.Descendant || token.type === SelectorType.Child) break;
    if (token.type === SelectorType.Tag) anchor.tag = token.name.toLowerCase();
    else if (token.type === SelectorType.Attribute && /^(?:equals|element)$/.test(token.action))
      anchor.name ??= token.value;
    else return undefined;
  }
  // Other characters may be written as references.
  const isPlain = /^[\w:-]+$/.test(anchor.name ?? anchor.tag ?? '') && !/^(?:html|body)$/.test(anchor.tag ?? '');
  // The parser adds these where a page leaves them out.
  const isImplied = !anchor.name && /^(?:tbody|tr|p)$/.test(anchor.tag ?? '');
  return others.length === 0 && isPlain && !isImplied ? anchor : undefined;
}

/** A start tag. */
interface Opened {
  tag: string;
  text: string;
}

/** A tag that the page ends in runs to that end. */
const START_TAG = /<(!?[a-z][^\s/<>]*)[^>=]*(?:=\s*(?:"[^"]*"?|'[^']*'?)?[^>=]*)*>?/iy;

function tagAt(source: string, start: number): Opened | undefined {
  START_TAG.lastIndex = start;
  const [text, tag] = START_TAG.exec(source) ?? [];
  return text && tag ? { tag: tag.toLowerCase(), text } : undefined;
}

function opens({ tag, name }: Anchor, opened: Opened): boolean {
  if (tag && tag !== opened.tag) return false;
  return !name || opened.text.split(/[\s"'=>]+/).includes(name);
}

function after(mark: string, source: string, from: number): number {
  const at = source.indexOf(mark, from);
  return at < 0 ? source.length : at + mark.length;
}

const scans = new Map<string, RegExp>();
const MOST_SCANS = 200;

/** Where an element ends, by counting its tag's starts and ends. One that is never closed takes the rest of the page. */
function endOf({ tag, text }: Opened, source: string, start: number): number {
  if (VOID.test(tag)) return start + text.length;
  const isRaw = IS_OPAQUE.test(tag) && tag !== 'template';
  if (scans.size >= MOST_SCANS) scans.clear();
  const scan =
    scans.get(tag) ??
    new RegExp(
      isRaw ? `</${tag}(?=[\\s/>])` : `<(?:!--|(?:script|/?${escapeRegExp(tag)})(?=[\\s/>]))|${QUOTED_MARKUP}`,
      'gi',
    );
  scans.set(tag, scan);
  scan.lastIndex = start + text.length;
  let depth = 1;
  for (let match = scan.exec(source); match; match = scan.exec(source)) {
    const [found] = match;
    if (found === '<!--') scan.lastIndex = after('-->', source, match.index + 2);
    else if (found.toLowerCase() === '<script')
      scan.lastIndex = endOf({ tag: 'script', text: found }, source, match.index);
    else if (found[0] === '<') depth += found[1] === '/' ? -1 : 1;
    if (depth === 0) return after('>', source, match.index);
  }
  return source.length;
}
