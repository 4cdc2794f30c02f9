import type { Element } from 'domhandler';
import type { Json } from '../../definition/record.js';
import { attributeOf } from '../dom/element.js';
import { ownText } from '../dom/nodes.js';
import { endOfString, endOfValue, parseStrictly } from './loose-json.js';

/** An object or array of objects that is assigned, passed or named, or a string handed to a parser or a stream. */
const OPENING =
  /[=(,:]\s{0,20}(?:(?=(?:\[\s{0,80})?\{\s{0,80}["']?[\w$@-]{1,60}["']?\s?:)|JSON\.parse\(\s?(?=["']))|\.push\(\[\d,\s?(?=")/g;
const UNDEFINED = /([:,[])undefined\b/g;
/** A string, a bare key, a bare word, a minified boolean, a last comma or a comment. */
const LITERAL_TOKEN =
  /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?<![\w$.])(?:([\w$]+)\s*:|[a-z_$][\w$.]*)|![01]|,(?=\s*[}\]])|\/\/.*/gi;
const CODE = /\bfunction\b|=>|\w\(/;
/** Smaller objects are settings, and longer ones that are not JSON are programs. */
const SHORTEST = 20;
const LONGEST_LITERAL = 20_000;
/** How many times its own length may be scanned in a script, since objects that are not data are entered. */
const EFFORT = 4;

/** The data that a page's scripts were given: JSON scripts, and literals in the others. Nothing is run. */
export function stateIn(scripts: Element[]): Json[] {
  return scripts.flatMap((script) => {
    const type = attributeOf(script, 'type')?.toLowerCase() ?? '';
    if (type.includes('ld+json') || /html|template/.test(type)) return [];
    const source = ownText(script);
    const whole = /^\s*(?:<!--\s*)?[{[]/.test(source) && parseStrictly(source.replace(/^\s*<!--|-->\s*$/g, ''));
    return whole ? [whole] : literalsIn(source, true);
  });
}

function literalsIn(source: string, withStrings: boolean): Json[] {
  const values: Json[] = [];
  const opening = new RegExp(OPENING);
  let effort = source.length * EFFORT;
  while (effort > 0 && opening.test(source)) {
    const start = opening.lastIndex;
    const isString = source[start] === '"' || source[start] === "'";
    const end = isString ? endOfString(source, start) : endOfValue(source, start);
    effort -= (end < 0 ? source.length : end) - start;
    if (end - start < SHORTEST || (isString && !withStrings)) continue;
    const text = source.slice(start, end);
    const found = isString ? valuesInString(text) : literalOf(text);
    for (const value of found) values.push(value);
    if (found.length > 0) opening.lastIndex = end;
  }
  return values;
}

function literalOf(text: string): Json[] {
  const value =
    (/^[[\s]*\{\s*"/.test(text) &&
      parseStrictly(text.includes('undefined') ? text.replace(UNDEFINED, '$1null') : text)) ||
    (text.length <= LONGEST_LITERAL && !CODE.test(text) && parseStrictly(text.replace(LITERAL_TOKEN, asJson)));
  return value ? [value] : [];
}

/** One token of a JavaScript literal as JSON. What only running it would tell, such as a variable, is null. */
function asJson(token: string, key: string | undefined): string {
  if (key !== undefined) return `"${key}":`;
  if (token[0] === '"' || token[0] === "'") return asJsonString(token);
  if (token[0] === ',' || token[0] === '/') return '';
  if (token[0] === '!') return String(token === '!0');
  return token === 'true' || token === 'false' ? token : 'null';
}

function asJsonString(literal: string): string {
  const respelt = (found: string, hex: string | undefined): string =>
    hex ? `\\u00${hex}` : found === "\\'" ? "'" : found === '"' ? '\\"' : found;
  return `"${literal.slice(1, -1).replace(/\\x([\da-f]{2})|\\[\s\S]|"/gi, respelt)}"`;
}

function valuesInString(literal: string): Json[] {
  const text = parseStrictly(asJsonString(literal));
  if (typeof text !== 'string') return [];
  const whole = /^\s*[{[]/.test(text) && parseStrictly(text);
  return whole ? [whole] : literalsIn(text, false);
}
