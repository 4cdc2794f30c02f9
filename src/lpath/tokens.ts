import { builtInValueTypes } from '../values/index.js';
import type { TextName } from './syntax.js';
import { type FlowRange, textIn } from './text.js';

const DIGITS = String.raw`(?:\d{1,3}(?:,\d\d){0,5}(?:[,.'’\u00a0]\d{3}){1,9}(?:[.,]\d+)?(?!\d)|\d+(?:[.,]\d+)?|(?<![\p{L}\d.])\.\d+)`;
/** A dash after a word or a number joins; it is not a sign. */
const SIGN = String.raw`(?:(?<![\p{L}\d])[-+−])?`;
const NUMBER = String.raw`${SIGN}(?<!\d)${DIGITS}`;
const SPACE = '[ \u00a0]?';

const CODES = Intl.supportedValuesOf('currency').join('|');
const CURRENCY = String.raw`(?:(?:(?<!\p{L})[A-Z]{1,3})?\p{Sc}|(?<!\p{L})(?:${CODES}|[kK]r\.?|zł|Kč|Ft|Fr\.|Rs\.?|lei|руб\.?|円|元|[dD]ollars?|[eE]uros?)(?!\p{L}))`;

/** Units that are written with a capital. Any word in lower case may be one too, unless it only joins others. */
const CAPITAL_UNITS = '[kKMGTPm]?(?:i?B|b|bps|bit|Hz|Wh?|V|Ah?|Pa|J|N|L)|[CFK]|Nm|MP[HG]?|KM|KG|LBS?|HP|RPM|PSI|BTU|Ω';
const JOINING_WORDS = 'a|an|and|are|as|at|by|for|from|is|of|on|or|per|the|to|was|with|x|st|nd|rd|th';
const UNIT_WORD = String.raw`(?:${CAPITAL_UNITS}|(?!(?:${JOINING_WORDS})(?!\p{L}))\p{Ll}\p{L}*)[²³]?(?!\p{L})`;
const UNIT = String.raw`(?:[%‰″′]|[°º](?: ?[CF](?!\p{L}))?|[℃℉]|(?!${CURRENCY})${UNIT_WORD}(?:/\p{L}{1,4}[²³]?(?!\p{L}))?)`;

const PATTERNS = {
  LINE: /[^\n]+/gu,
  NUMB: new RegExp(NUMBER, 'gu'),
  MESR: new RegExp(`${NUMBER}${SPACE}${UNIT}`, 'gu'),
  // In "2 $5" the sign belongs to the number that it touches.
  MONEY: new RegExp(String.raw`${SIGN}${CURRENCY}${SPACE}[-−]?${DIGITS}|${NUMBER}${SPACE}${CURRENCY}(?!\d)`, 'gu'),
};
const PREFIX = new RegExp(`(${CURRENCY})${SPACE}[-−]?$`, 'du');
const POSTFIX = new RegExp(`^${SPACE}(${CURRENCY}(?!\\d)|${UNIT})`, 'du');
/** No unit or currency is longer. */
const LONGEST_AFFIX = 30;

/** What one of the language's words lists in a text. */
export function tokensOf(name: TextName, within: FlowRange): Iterable<FlowRange> {
  if (name === 'TEXT') return within.start < within.end ? [within] : [];
  if (name === 'DATE') return dates(within);
  if (name === 'PREFIX' || name === 'POSTFIX') return affixes(name, within);
  return patternMatchesOf(PATTERNS[name], within);
}

/** Each match of a global pattern: its first group when it has one, which takes the flag `d`. */
export function* patternMatchesOf(pattern: RegExp, within: FlowRange): Generator<FlowRange> {
  for (const match of textIn(within).matchAll(pattern)) {
    const [start, end] = match.length > 1 ? (match.indices?.[1] ?? []) : [match.index, match.index + match[0].length];
    if (start !== undefined && end !== undefined && start < end) yield part(within, start, end);
  }
}

function* affixes(name: 'PREFIX' | 'POSTFIX', within: FlowRange): Generator<FlowRange> {
  for (const { flow, start, end } of patternMatchesOf(PATTERNS.NUMB, within)) {
    // A bare number still has the unit that stands beside it; any longer text has only its own.
    const bare = start === within.start && end === within.end;
    const [least, most] = bare ? [0, flow.text.length] : [within.start, within.end];
    const beside =
      name === 'PREFIX'
        ? { flow, start: Math.max(least, start - LONGEST_AFFIX), end: start }
        : { flow, start: end, end: Math.min(most, end + LONGEST_AFFIX) };
    const found = (name === 'PREFIX' ? PREFIX : POSTFIX).exec(textIn(beside))?.indices?.[1];
    if (found) yield part(beside, ...found);
  }
}

/** Dates are given as printed, so neither the day nor the order of day and month changes what is found. */
const ANY_DAY = { locale: 'en-US', now: new Date(Date.UTC(2000, 0, 1)) };

function* dates(within: FlowRange): Generator<FlowRange> {
  const type = builtInValueTypes.find(({ name }) => name === 'Date');
  for (const line of patternMatchesOf(PATTERNS.LINE, within)) {
    for (const { start, end } of type?.find(textIn(line), ANY_DAY) ?? []) {
      const date = part(line, start, end);
      if (/\d/.test(textIn(date)) && /\D/.test(textIn(date))) yield date;
    }
  }
}

const part = ({ flow, start }: FlowRange, from: number, to: number): FlowRange => ({
  flow,
  start: start + from,
  end: start + to,
});
