import { decodeHTML, decodeHTMLAttribute } from 'entities/lib/decode.js';
import { html, Token, Tokenizer, TokenizerMode } from 'parse5';
import { withItem } from '../../support/lists.js';
import { checkLimit, PAGE_LIMITS } from '../limits.js';
import { nameAt } from './names.js';
import type { DirectParser } from './parser.js';
import { fromBytes, toBytes } from './utf8.js';

const { CHARACTER, WHITESPACE_CHARACTER, START_TAG, END_TAG, COMMENT } = Token.TokenType;

const EOF = -1;
const NUL = 0;
const DOUBLE_QUOTE = 0x22;
const AMPERSAND = 0x26;
const SINGLE_QUOTE = 0x27;
const DASH = 0x2d;
const SLASH = 0x2f;
const LESS_THAN = 0x3c;
const EQUALS = 0x3d;
const GREATER_THAN = 0x3e;

/** What keeps a piece of the source from being used as it is. */
const ENCODED = /[&\x80-\xff]/;
const SCRIPT_MARK = /<[!/s]|--/gi;
const PLAIN_COMMENT = /<!--(?!-?>)/y;

/**
 * parse5's tokenizer, which goes a character at a time, taught to take a whole tag, text, script or comment at once.
 * All that is subtle is still left to parse5. The input is UTF-8 bytes in one piece, with no CR in it.
 */
export class BulkTokenizer extends Tokenizer {
  /** Up to here, parse5 decides where a script ends. */
  #subtleUntil = 0;

  constructor(private readonly parser: DirectParser) {
    super({}, parser);
  }

  /** Stays in this state for as long as it can, since parse5's own loop is slow. */
  protected override _stateData(first: number): void {
    const { preprocessor } = this;
    const source = preprocessor.html;
    for (let cp = first; ; cp = source.charCodeAt(++preprocessor.pos)) {
      this.#takeData(cp);
      if (this.state !== TokenizerMode.DATA || preprocessor.pos + 1 >= source.length) return;
    }
  }

  #takeData(cp: number): void {
    const { html: source, pos } = this.preprocessor;
    if (cp === LESS_THAN) {
      const isEnd = codeAt(source, pos + 1) === SLASH;
      const start = pos + (isEnd ? 2 : 1);
      if (isLetter(codeAt(source, start))) this.#takeTag(isEnd ? END_TAG : START_TAG, start);
      else if (!this.#takeComment()) super._stateData(cp);
    } else if (cp > NUL && this.#isDirect()) {
      const text = this.#take(directTextEnd);
      this.parser.addText(ENCODED.test(text) ? decoded(text, decodeHTML) : text);
    } else if (isSpace(cp)) {
      const end = skipSpace(source, pos);
      this.preprocessor.pos = end - 1;
      this._appendCharToCurrentCharacterToken(WHITESPACE_CHARACTER, source.slice(pos, end));
    } else if (cp === AMPERSAND || cp === NUL || cp === EOF) super._stateData(cp);
    else this._appendCharToCurrentCharacterToken(CHARACTER, this.#take(textEnd));
  }

  protected override _stateScriptData(cp: number): void {
    const { html: source, pos } = this.preprocessor;
    if (cp !== EOF && pos >= this.#subtleUntil) {
      const end = endTagAt(source, pos, 'script');
      const text = source.slice(pos, end);
      // In a comment, a script may write another, whose end tag is not its own.
      if (!text.includes('<!--') || !/<script/i.test(text)) {
        this.#endRawText(text);
        return;
      }
      this.#subtleUntil = end;
    }
    if (!this.#takeScriptText(cp)) super._stateScriptData(cp);
  }

  protected override _stateScriptDataEscaped(cp: number): void {
    if (!this.#takeScriptText(cp)) super._stateScriptDataEscaped(cp);
  }

  protected override _stateRawtext(cp: number): void {
    const { html: source, pos } = this.preprocessor;
    if (cp === EOF) super._stateRawtext(cp);
    else this.#endRawText(source.slice(pos, endTagAt(source, pos, this.lastStartTagName)));
  }

  protected override _stateComment(cp: number): void {
    if (cp === DASH || cp === EOF) super._stateComment(cp);
    else (this.currentToken as Token.CommentToken).data += this.#take(commentEnd);
  }

  protected override _flushCodePointConsumedAsCharacterReference(cp: number): void {
    if (cp < 0x80) super._flushCodePointConsumedAsCharacterReference(cp);
    else this._emitChars(toBytes(String.fromCodePoint(cp)));
  }

  protected override _emitCurrentCharacterToken(nextLocation: Token.Location | null): void {
    const token = this.currentCharacterToken;
    if (token?.type === CHARACTER) token.chars = fromBytes(token.chars);
    super._emitCurrentCharacterToken(nextLocation);
  }

  protected override emitCurrentComment(token: Token.CommentToken): void {
    token.data = fromBytes(token.data);
    super.emitCurrentComment(token);
  }

  protected override emitCurrentDoctype(token: Token.DoctypeToken): void {
    for (const part of ['name', 'publicId', 'systemId'] as const) token[part] &&= fromBytes(token[part]);
    super.emitCurrentDoctype(token);
  }

  #isDirect(): boolean {
    return this.currentCharacterToken === null && this.parser.isDirect();
  }

  /** Returns false, having done nothing, at a character that may change how a script ends. */
  #takeScriptText(cp: number): boolean {
    if (cp === LESS_THAN || cp === DASH || cp === EOF) return false;
    this._appendCharToCurrentCharacterToken(CHARACTER, this.#take(scriptTextEnd));
    return true;
  }

  /** Takes all that remains of a script or a style sheet. Its end tag is then read like any other. */
  #endRawText(text: string): void {
    if (text) this._appendCharToCurrentCharacterToken(CHARACTER, text);
    this.preprocessor.pos += text.length - 1;
    this.state = TokenizerMode.DATA;
  }

  /** Returns false, having done nothing, unless a plain comment starts here. */
  #takeComment(): boolean {
    const { html: source, pos } = this.preprocessor;
    PLAIN_COMMENT.lastIndex = pos;
    if (!PLAIN_COMMENT.test(source)) return false;
    const start = PLAIN_COMMENT.lastIndex;
    const end = source.indexOf('--', start);
    if (end < 0 || codeAt(source, end + 2) !== GREATER_THAN) return false;
    this.preprocessor.pos = end + 2;
    this.emitCurrentComment({ type: COMMENT, location: null, data: source.slice(start, end) });
    return true;
  }

  #emitTag(token: Token.TagToken): void {
    if (this.currentCharacterToken) this._emitCurrentCharacterToken(null);
    token.tagID = html.getTagID(token.tagName);
    const { parser } = this;
    if (parser.isDirect() && (token.type === START_TAG ? parser.open(token) : parser.close(token))) return;
    this.currentToken = token;
    this.emitCurrentTagToken();
  }

  /** The text from the current character up to where parse5 must look again. */
  #take(endFrom: (source: string, start: number) => number): string {
    const { html: source, pos } = this.preprocessor;
    const end = endFrom(source, pos + 1);
    this.preprocessor.pos = end - 1;
    return source.slice(pos, end);
  }

  #takeTag(type: Token.TagToken['type'], start: number): void {
    const source = this.preprocessor.html;
    let at = nameEnd(source, start, GREATER_THAN);
    const token: Token.TagToken = {
      type,
      tagName: nameAt(source, start, at),
      tagID: html.TAG_ID.UNKNOWN,
      selfClosing: false,
      ackSelfClosing: false,
      attrs: [],
      location: null,
    };
    while (at < source.length) {
      const code = source.charCodeAt(at);
      if (code === GREATER_THAN) {
        this.preprocessor.pos = at;
        this.#emitTag(token);
        return;
      }
      token.selfClosing = code === SLASH;
      at = code === SLASH || isSpace(code) ? at + 1 : takeAttribute(source, at, token);
    }
    // A tag that the page ends in is dropped.
    this.preprocessor.pos = source.length - 1;
  }
}

/** Adds the attribute at `start` to the token, and returns where it ends. */
function takeAttribute(source: string, start: number, token: Token.TagToken): number {
  let end = nameEnd(source, start + 1, EQUALS);
  const name = nameAt(source, start, end);
  let value = '';
  const equals = skipSpace(source, end);
  if (codeAt(source, equals) === EQUALS) {
    const from = skipSpace(source, equals + 1);
    const quote = codeAt(source, from);
    if (quote === DOUBLE_QUOTE || quote === SINGLE_QUOTE) {
      end = source.indexOf(quote === DOUBLE_QUOTE ? '"' : "'", from + 1) + 1;
      if (end === 0) return source.length;
      value = source.slice(from + 1, end - 1);
    } else {
      end = from;
      while (end < source.length && source.charCodeAt(end) !== GREATER_THAN && !isSpace(source.charCodeAt(end))) end++;
      value = source.slice(from, end);
    }
  }
  if (Token.getTokenAttr(token, name) === null) {
    token.attrs = withItem(token.attrs, {
      name,
      value: ENCODED.test(value) ? decoded(value, decodeHTMLAttribute) : value,
    });
    checkLimit(PAGE_LIMITS.attributes, token.attrs.length);
  }
  return end;
}

function decoded(bytes: string, withoutReferences: (text: string) => string): string {
  const text = fromBytes(bytes);
  return text.includes('&') ? withoutReferences(text) : text;
}

function directTextEnd(source: string, start: number): number {
  let at = start;
  for (; at < source.length; at++) {
    const code = source.charCodeAt(at);
    if (code === LESS_THAN || code === NUL) break;
  }
  return at;
}

function textEnd(source: string, start: number): number {
  let at = start;
  for (; at < source.length; at++) {
    const code = source.charCodeAt(at);
    if (code === LESS_THAN || code === AMPERSAND || code === NUL) break;
  }
  return at;
}

/** Where the next end tag of that name starts, or else the end of the source. */
function endTagAt(source: string, start: number, tag: string): number {
  for (let at = source.indexOf('</', start); at >= 0; at = source.indexOf('</', at + 2)) {
    const after = codeAt(source, at + 2 + tag.length);
    const isWhole = after === GREATER_THAN || after === SLASH || isSpace(after);
    if (isWhole && source.slice(at + 2, at + 2 + tag.length).toLowerCase() === tag) return at;
  }
  return source.length;
}

function scriptTextEnd(source: string, start: number): number {
  SCRIPT_MARK.lastIndex = start;
  return SCRIPT_MARK.exec(source)?.index ?? source.length;
}

function commentEnd(source: string, start: number): number {
  const at = source.indexOf('--', start);
  return at >= 0 ? at : Math.max(start, source.length - Number(source.endsWith('-')));
}

function nameEnd(source: string, start: number, alsoEndedBy: number): number {
  let at = start;
  for (; at < source.length; at++) {
    const code = source.charCodeAt(at);
    if (code <= GREATER_THAN && (code === GREATER_THAN || code === SLASH || code === alsoEndedBy || isSpace(code)))
      break;
  }
  return at;
}

function skipSpace(source: string, start: number): number {
  let at = start;
  while (at < source.length && isSpace(source.charCodeAt(at))) at++;
  return at;
}

const codeAt = (source: string, at: number): number => (at < source.length ? source.charCodeAt(at) : NUL);
const isSpace = (code: number): boolean => code === 0x20 || code === 0x0a || code === 0x09 || code === 0x0c;
const isLetter = (code: number): boolean => (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a;
