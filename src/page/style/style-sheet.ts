import { pixelsOf } from './declarations.js';
import { VIEWPORT_WIDTH } from './style.js';

type Found = (selectors: string, body: string) => void;

/** Selectors and a body with no block in it, as nearly all rules are. */
const PLAIN_RULE = /[\s}]*([^\s{};@<][^{};]*)\{([^{}]*)\}/y;
/** A comment, a string, an address with no quotes, or an escape. A string that is not closed ends with its line. */
const TEXT =
  /\/\*[\s\S]*?(?:\*\/|$)|"[^"\\\n]*(?:\\[\s\S][^"\\\n]*){0,999}"?|'[^'\\\n]*(?:\\[\s\S][^'\\\n]*){0,999}'?|url\((?!\s*["'])[^)]*|\\["'{};\\]/g;

/**
 * Calls `found` with each rule of a style sheet that applies on a desktop's screen, in order.
 * It only finds the braces: most rules match nothing on the page, and a full CSS parser costs more than the page.
 */
export function scanSheet(source: string, found: Found): void {
  const css = withPlainBraces(source);
  for (let at = 0; at < css.length; ) {
    PLAIN_RULE.lastIndex = at;
    const rule = PLAIN_RULE.exec(css);
    at = rule ? PLAIN_RULE.lastIndex : scanBlock(css, at, found);
    if (rule) found((rule[1] as string).trimEnd(), rule[2] as string);
  }
}

/** Reads or enters the next block of any kind, and returns where to go on from. */
function scanBlock(css: string, at: number, found: Found): number {
  const open = css.indexOf('{', at);
  if (open < 0) return css.length;
  const prelude = preludeOf(css.slice(at, open));
  if (prelude.startsWith('@') && isEntered(prelude)) return open + 1;
  const close = closingBrace(css, open);
  if (!prelude.startsWith('@')) found(prelude, withoutNestedRules(css.slice(open + 1, close)));
  return close + 1;
}

/** Whether a media query list holds on a desktop's screen. */
export function mediaApplies(queries: string): boolean {
  return queries
    .toLowerCase()
    .split(',')
    .some((query) => {
      const terms = query.replace(/^\s*(?:not|only)\s/, '').split(/\band\b/);
      return terms.every(termHolds) !== /^\s*not\s/.test(query);
    });
}

function termHolds(term: string): boolean {
  const [, bound, comparison, length] = /\(\s*(min-|max-)?(?:device-)?width\s*(:|[<>]=?)\s*([\w.]+)/.exec(term) ?? [];
  if (length === undefined) return /^\s*(?:screen|all)?\s*$|landscape|hover\s*:\s*hover/.test(term);
  const isLeast = bound === 'min-' || comparison?.startsWith('>');
  return isLeast ? VIEWPORT_WIDTH >= pixelsOf(length) : VIEWPORT_WIDTH <= pixelsOf(length);
}

/** What is left once the end of an entered block, and statements such as `@import`, are passed. */
function preludeOf(text: string): string {
  const prelude = text.slice(Math.max(text.lastIndexOf('}'), text.lastIndexOf(';')) + 1).trim();
  return prelude.startsWith('<!--') ? prelude.slice(4).trim() : prelude;
}

function isEntered(atRule: string): boolean {
  if (/^@media/i.test(atRule)) return mediaApplies(atRule.slice('@media'.length));
  return /^@(?:layer|supports(?!\s+not))/i.test(atRule);
}

function closingBrace(css: string, open: number): number {
  let close = css.indexOf('}', open);
  // Each further brace that opens before the one in hand needs one more to close.
  for (let inner = css.indexOf('{', open + 1); inner >= 0 && inner < close; inner = css.indexOf('{', inner + 1)) {
    close = css.indexOf('}', close + 1);
  }
  return close < 0 ? css.length : close;
}

function withoutNestedRules(body: string): string {
  const open = body.indexOf('{');
  return open < 0 ? body : body.slice(0, body.lastIndexOf(';', open) + 1);
}

/** The sheet without its comments, and with escapes for the braces and semicolons that are only text. */
function withPlainBraces(css: string): string {
  let [plain, copied] = ['', 0];
  TEXT.lastIndex = 0;
  for (let match = TEXT.exec(css); match; match = TEXT.exec(css)) {
    const [text] = match;
    const isComment = text[0] === '/';
    if (!isComment && !/[{};]/.test(text)) continue;
    plain += css.slice(copied, match.index) + (isComment ? ' ' : text.replace(/\\?([{};])/g, escaped));
    copied = TEXT.lastIndex;
  }
  return plain + css.slice(copied);
}

const escaped = (_: string, mark: string): string => `\\${mark.charCodeAt(0).toString(16)} `;
