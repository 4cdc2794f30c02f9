import { decodeHTMLAttribute } from 'entities/lib/decode.js';
import { html, Token, Tokenizer } from 'parse5';
import { checkLimit, PAGE_LIMITS } from '../limits.js';
import { withItem } from '../with-item.js';
import { nameAt } from './names.js';
import { fromBytes, toBytes } from './utf8.js';

const { CHARACTER, WHITESPACE_CHARACTER, START_TAG, END_TAG } = Token.TokenType;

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

/**
 * parse5's tokenizer, which goes a character at a time, taught to take a whole tag, text, script or comment at once.
 * All that is subtle is still left to parse5. The input is UTF-8 bytes in one piece, with no CR in it.
 */
export class BulkTokenizer extends Tokenizer {
  protected override _stateData(cp: number): void {
    const { html: source, pos } = this.preprocessor;
    if (cp === LESS_THAN) {
      if (isLetter(source.charCodeAt(pos + 1))) this.#takeTag(START_TAG, pos + 1);
      else if (source.charCodeAt(pos + 1) === SLASH && isLetter(source.charCodeAt(pos + 2)))
        this.#takeTag(END_TAG, pos + 2);
      else super._stateData(cp);
    } else if (isSpace(cp)) {
      const end = skipSpace(source, pos);
      this.preprocessor.pos = end - 1;
      this._appendCharToCurrentCharacterToken(WHITESPACE_CHARACTER, source.slice(pos, end));
    } else if (cp === AMPERSAND || cp === NUL || cp === EOF) super._stateData(cp);
    else this._appendCharToCurrentCharacterToken(CHARACTER, this.#take(textEnd));
  }

  protected override _stateScriptData(cp: number): void {
    if (cp === LESS_THAN || cp === EOF) super._stateScriptData(cp);
    else this._appendCharToCurrentCharacterToken(CHARACTER, this.#take(rawTextEnd));
  }

  protected override _stateRawtext(cp: number): void {
    if (cp === LESS_THAN || cp === EOF) super._stateRawtext(cp);
    else this._appendCharToCurrentCharacterToken(CHARACTER, this.#take(rawTextEnd));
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
        this.currentToken = token;
        this.emitCurrentTagToken();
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
  if (source.charCodeAt(equals) === EQUALS) {
    const from = skipSpace(source, equals + 1);
    const quote = source.charCodeAt(from);
    if (quote === DOUBLE_QUOTE || quote === SINGLE_QUOTE) {
      end = source.indexOf(quote === DOUBLE_QUOTE ? '"' : "'", from + 1) + 1;
      if (end === 0) return source.length;
      value = fromBytes(source.slice(from + 1, end - 1));
    } else {
      end = from;
      while (end < source.length && source.charCodeAt(end) !== GREATER_THAN && !isSpace(source.charCodeAt(end))) end++;
      value = fromBytes(source.slice(from, end));
    }
  }
  if (Token.getTokenAttr(token, name) === null) {
    token.attrs = withItem(token.attrs, { name, value: value.includes('&') ? decodeHTMLAttribute(value) : value });
    checkLimit(PAGE_LIMITS.attributes, token.attrs.length);
  }
  return end;
}

function textEnd(source: string, start: number): number {
  let at = start;
  for (; at < source.length; at++) {
    const code = source.charCodeAt(at);
    if (code === LESS_THAN || code === AMPERSAND || code === NUL) break;
  }
  return at;
}

/** Only `</` can end a script or a style sheet, and only `<!` can change what does. */
function rawTextEnd(source: string, start: number): number {
  for (let at = source.indexOf('<', start); at >= 0; at = source.indexOf('<', at + 1)) {
    if (source[at + 1] === '!' || source[at + 1] === '/') return at;
  }
  return source.length;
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

const isSpace = (code: number): boolean => code === 0x20 || code === 0x0a || code === 0x09 || code === 0x0c;
const isLetter = (code: number): boolean => (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a;
