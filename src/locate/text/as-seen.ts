import type { ValueField } from '../../definition/model.js';
import type { Run } from '../../page/page.js';
import { oncePer, type PageContext, takesAnyText } from '../context.js';
import type { Span } from './span.js';
import { runsOf, textOf } from './span.js';

/** A text in which characters say what only the style did, and the way back to its box's offsets. */
interface Seen {
  text: string;
  offsetOf(index: number): number;
}

const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';
const decimalMark = oncePer((locale: string) => (1.5).toLocaleString(locale).replace(/\p{N}/gu, ''));

/** A span's text with the decimal mark that small cents leave out, and with other raised figures as superscripts. */
export function asSeen(span: Span, field: ValueField, context: PageContext): Seen {
  const text = textOf(span);
  const isPlain =
    span.box.runs.length === 1 ||
    takesAnyText(field) ||
    !(/\d/.test(text) || runsOf(span).some(({ raised }) => raised));
  return isPlain ? { text, offsetOf: (index) => span.start + index } : restyled(span, field, context);
}

function restyled(span: Span, field: ValueField, context: PageContext): Seen {
  let text = textOf(span);
  const added: number[] = [];
  const runs = runsOf(span);
  for (const [index, run] of runs.entries()) {
    const previous = runs[index - 1];
    if (!previous) continue;
    const at = run.start - span.start + added.length;
    const isRaised = run.raised && !previous.raised;
    const [before, after] = [text.slice(Math.max(0, at - 4), at), text.slice(at, at + 5)];
    if (isRaised && /\d$/.test(before) && /^\d[/⁄]\d/.test(after)) {
      text = `${text.slice(0, at)} ${text.slice(at)}`;
      added.push(at);
    } else if (areCents(field, run, previous, before, after)) {
      const isSpaced = before.endsWith(' ');
      text = text.slice(0, at - Number(isSpaced)) + decimalMark(context.valueContext.locale, context) + text.slice(at);
      if (!isSpaced) added.push(at);
    } else if (isRaised && /[\p{L}\d]$/u.test(before)) {
      const own = text.slice(at, at + run.end - run.start);
      text = text.slice(0, at) + asRaised(own) + text.slice(at + own.length);
    }
  }
  return { text, offsetOf: (index) => span.start + index - added.filter((at) => at < index).length };
}

/** In an amount, two digits in an element of their own are cents even where the style that shrinks them is out of reach. */
function areCents({ is }: ValueField, run: Run, whole: Run, before: string, after: string): boolean {
  if (is === 'Int' || !/^\d\d(?!\d)/.test(after) || /[.,]\d{0,2} ?$/.test(before)) return false;
  const isRaised = run.raised && !whole.raised;
  if (/\d $/.test(before)) return is === 'Money' && isRaised;
  return /\d$/.test(before) && (is === 'Money' || isRaised || run.size < whole.size);
}

/** Of the same length. A raised `o` is a degree sign. */
function asRaised(text: string): string {
  if (text.trim() === 'o') return text.replace('o', '°');
  if (!/^[-−]?\d{1,3}\s?$/.test(text)) return text;
  return text.replace(/\d/g, (digit) => SUPERSCRIPTS.charAt(Number(digit))).replace(/[-−]/, '⁻');
}
