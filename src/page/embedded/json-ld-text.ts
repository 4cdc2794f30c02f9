import { decodeHTMLStrict } from 'entities';
import type { Json } from '../../definition/record.js';
import { endOfValue, parseLoosely, parseStrictly } from './loose-json.js';

const WRAPPERS = /(?:\/\*\s{0,9}|\/\/\s{0,9})?(?:<!\[CDATA\[|\]\]>|<!--|-->)(?:\s{0,9}\*\/)?/g;
/** After a string's true end comes the end of a name, a value or the text. */
const AFTER_STRING =
  /\s*(?:[:}\]]|,\s*(?:["'{[\]},\d-]|\/[/*]|true|false|null|\w+\s*:|$)|"[^"\n]{1,80}"\s*:|\/[/*]|$)/y;
const MOST_VALUES = 100;

/** Every value in a JSON-LD script, however it is broken; none when nothing can be saved. */
export function parseJsonLd(source: string): Json[] {
  const strict = parseStrictly(source);
  if (strict !== undefined) return typeof strict === 'string' ? parseJsonLd(strict) : [strict];
  const bare = source.replace(WRAPPERS, '');
  const text = mendStrings(/[{[]\s*&(?:quot|#0?34|#x22);/.test(bare) ? decodeHTMLStrict(bare) : bare);
  const values: Json[] = [];
  const opening = /[{[]/g;
  for (let count = 0, open = opening.exec(text); open && count < MOST_VALUES; count++, open = opening.exec(text)) {
    const end = endOfValue(text, open.index);
    const value = parseLoosely(text.slice(open.index, end < 0 ? undefined : end));
    if (value !== undefined) values.push(value);
    if (end < 0) break;
    opening.lastIndex = end;
  }
  return values;
}

/** Escapes what templates leave raw inside strings (line breaks, quotes, lone backslashes), and fills in lost values. */
function mendStrings(text: string): string {
  let inString = false;
  return text.replace(/\\u[\da-f]{4}|\\[\s\S]|"|[^ -\uffff]|:(?=\s*[,}])|,(?=\s*,)/gi, (found, at: number) => {
    if (found === '"') {
      AFTER_STRING.lastIndex = at + 1;
      if (inString && !AFTER_STRING.test(text)) return '\\"';
      inString = !inString;
      return found;
    }
    if (!inString) return found === ':' ? ':null' : found === ',' ? '' : found;
    if (found[0] !== '\\') return found < ' ' ? ' ' : found;
    if (found === "\\'") return "'";
    return found.length > 2 || /["\\/bfnrt]/.test(found[1] ?? '') ? found : JSON.stringify(found).slice(1, -1);
  });
}
