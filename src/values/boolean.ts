import { defineValueType, foundAt, readAsText, scalarOf } from './define.js';
import { allMatches } from './patterns.js';
import type { FoundValue } from './value-type.js';

const YES = 'yes|true|ja|oui|sí|sì|sim|tak|ano|igen|kyllä|evet|да|так|ναι|はい|是';
const NO = 'no|false|none|nein|nee|nej|nei|non|não|nie|ne|nem|ei|hayır|нет|ні|όχι|いいえ|否';
const ANSWER = new RegExp(`(?<![\\p{L}\\d])(?:(${YES})|${NO})(?![\\p{L}\\d-]|\\.\\s?\\d)|([✓✔☑✅])|[✗✘✕✖❌☐]`, 'giu');
/** Too short or too common to count inside a longer text. */
const ALONE =
  /^(?:(y|1|on|si|da|available|included|allowed|enabled)|n|0|off|nu|not (?:included|allowed)|unavailable|disabled)$/i;

export const boolean = defineValueType<boolean>({
  name: 'Boolean',
  description: 'Yes or no.',
  example: 'yes',
  output: { kind: 'scalar', scalar: 'Boolean' },
  distinctness: 0.1,
  find,
  from(data, context) {
    const word = String(scalarOf(data) ?? '').replace(/^https?:\/\/schema\.org\//, '');
    return readAsText((text) => find(text).filter(({ start }) => start === 0), word, context);
  },
});

function find(text: string): FoundValue<boolean>[] {
  const alone = ALONE.exec(text);
  if (alone) return [foundAt(alone, alone[1] !== undefined, 0.6)];
  return allMatches(ANSWER, text).map((match) => {
    const fit = match[0].length === text.length ? 1 : 0.5;
    return foundAt(match, (match[1] ?? match[2]) !== undefined, fit);
  });
}
