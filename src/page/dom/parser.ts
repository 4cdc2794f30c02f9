import type { Element } from 'domhandler';
import { html, Parser, type Token } from 'parse5';
import type { Htmlparser2TreeAdapterMap } from 'parse5-htmlparser2-tree-adapter';

const { TAG_ID, NS } = html;

/** Two of parse5's insertion modes, which it does not export. */
const IN_BODY = 6;
const IN_CELL = 14;

/** The families of tags that HTML's rules for a page's body treat alike. */
type Family = 'block' | 'heading' | 'item' | 'button' | 'formatting' | 'void' | 'ordinary';

const FAMILIES = Object.keys(TAG_ID).map((): Family | undefined => undefined);
for (const [family, tags] of [
  ['block', 'div p ul ol dl nav main aside figure figcaption footer header article section details summary'],
  ['heading', 'h1 h2 h3 h4 h5 h6'],
  ['item', 'li'],
  ['button', 'button'],
  ['formatting', 'a b i s u em font small strong'],
  ['void', 'br img wbr input source meta link'],
  // The last stands for every tag that the rules do not name.
  ['ordinary', 'span label sub sup unknown'],
] as const) {
  for (const tag of tags.split(' ')) FAMILIES[html.getTagID(tag)] = family;
}

/**
 * parse5's parser, with a short way for well-nested tags and text in a page's body, which is nearly all of a page.
 * Whatever might need a repair is left to parse5.
 */
export class DirectParser extends Parser<Htmlparser2TreeAdapterMap> {
  /** Whether what comes next simply goes at the end of the current element. */
  isDirect(): boolean {
    const mode: number = this.insertionMode;
    if ((mode !== IN_BODY && mode !== IN_CELL) || this.currentNotInHTML || this.framesetOk || this.skipNextNewLine)
      return false;
    const formatting = this.#lastFormatting();
    return !formatting || formatting === this.openElements.current || this.openElements.contains(formatting);
  }

  /** Only while `isDirect`. */
  addText(text: string): void {
    this.treeAdapter.insertText(this.openElements.currentTmplContentOrNode, text);
  }

  /** Only while `isDirect`. Returns false, having done nothing, when the tag is not a simple case. */
  open(token: Token.TagToken): boolean {
    const family = FAMILIES[token.tagID];
    if (!family || this.#closesAnother(family, token.tagID)) return false;
    const element = this.treeAdapter.createElement(token.tagName, NS.HTML, token.attrs);
    this.treeAdapter.appendChild(this.openElements.currentTmplContentOrNode, element);
    if (family !== 'void') this.openElements.push(element, token.tagID);
    if (family === 'formatting') this.activeFormattingElements.pushElement(element, token);
    return true;
  }

  /** As `open`, for an end tag. */
  close({ tagID, tagName }: Token.TagToken): boolean {
    const family = FAMILIES[tagID];
    const current = this.openElements.current as Element;
    if (!family || current.name !== tagName) return false;
    if (family === 'formatting') {
      if (this.#lastFormatting() !== current) return false;
      this.activeFormattingElements.entries.shift();
    }
    this.openElements.pop();
    return true;
  }

  /** Errs towards yes. */
  #closesAnother(family: Family, tag: html.TAG_ID): boolean {
    if (family === 'ordinary' || family === 'void') return false;
    if (family === 'formatting') return tag === TAG_ID.A && this.#lastFormatting() !== undefined;
    const { tagIDs, stackTop, currentTagId = TAG_ID.UNKNOWN } = this.openElements;
    if (family === 'item' && currentTagId !== TAG_ID.UL && currentTagId !== TAG_ID.OL) return true;
    if (family === 'heading' && FAMILIES[currentTagId] === 'heading') return true;
    const closed = family === 'button' ? TAG_ID.BUTTON : TAG_ID.P;
    for (let index = stackTop; index > 0; index--) if (tagIDs[index] === closed) return true;
    return false;
  }

  #lastFormatting(): Element | undefined {
    const { entries } = this.activeFormattingElements;
    return entries.length > 0 ? (entries[0] as { element?: Element }).element : undefined;
  }
}
