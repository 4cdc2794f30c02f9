import { LONGEST_CUT, pick } from '../locate/clues/extent.js';
import { keyOf, type Range } from '../locate/text/page-text.js';
import { escapeRegExp } from '../support/regexp.js';
import { type ExampleArea, revealsValue } from './rule.js';

/** Marks that part one fact from the next in a line. */
const MARKS = /[|•·;,:()[\]/@]| [-–—] |[–—-]/g;

/** So many ways to cut one value are offered. */
const MOST_PATTERNS = 6;

/**
 * Patterns that cut a value out of the longer text around it, likeliest to last first. They hold on to the marks and
 * the small words beside the value, or to its form, and never to what it says.
 */
export function partPatterns(text: string, value: Range, area: Pick<ExampleArea, 'secrets'>): string[] {
  const [before, own, after] = [text.slice(0, value.start), text.slice(value.start, value.end), text.slice(value.end)];
  if (text.length > LONGEST_CUT) return [];
  const form = formOf(own);
  const bodies = form
    ? [
        { source: form, cost: 0 },
        { source: '.+?', cost: 0.5 },
      ]
    : [{ source: '.+?', cost: 0 }, wordsLike(own)];
  const patterns = openings(before, area).flatMap((left) =>
    closings(after, area).flatMap((right) =>
      bodies.map((body) => ({
        source: `${left.source}(${body.source})${right.source}`,
        cost: left.cost + body.cost + right.cost,
      })),
    ),
  );
  const cuts = ({ source }: Fragment) => {
    const found = pick(source, text);
    return (
      found && Math.abs(found.start - value.start) <= 1 && keyOf(text.slice(found.start, found.end)) === keyOf(own)
    );
  };
  const found: string[] = [];
  for (const pattern of patterns.sort((a, b) => a.cost - b.cost)) {
    if (cuts(pattern) && found.push(pattern.source) === MOST_PATTERNS) break;
  }
  return found;
}

/** A piece of a pattern, with how likely it is to fail on another page. */
interface Fragment {
  source: string;
  cost: number;
}

function openings(before: string, area: Pick<ExampleArea, 'secrets'>): Fragment[] {
  if (before.trim() === '') return [{ source: '^', cost: 0 }];
  const fragments = [{ source: '', cost: 1.2 }];
  const [, word = '', signs = ''] = /(\p{L}+)([^\p{L}\p{N}]*)$/u.exec(before) ?? [];
  if (word && !revealsValue(word, area)) {
    const cost = signs.includes(':')
      ? 0
      : (/^\p{Ll}/u.test(word) && signs.trim() === '') || (before.trim() === word && signs.trim() === '')
        ? 0.4
        : 1.6;
    fragments.push({ source: `${/^\w/.test(word) ? '\\b' : ''}${word}${spaced(signs)}`, cost });
  }
  const mark = [...before.matchAll(MARKS)].find(
    (match) => before.slice(match.index + match[0].length).trim() === '',
  )?.[0];
  if (mark) {
    const count = before.split(mark).length - 1;
    // Each skip must stop at the first mark, or a text that does not fit takes exponential time.
    const skip = `${mark.length === 1 ? `[^${escapeRegExp(mark)}]` : `(?:(?!${mark}).)`}*${escapeRegExp(mark)}`;
    const source = `^${count > 1 ? `(?:${skip}){${count}}` : skip}\\s*`;
    fragments.push({ source, cost: 0.5 + count * 0.15 });
    fragments.push({ source: `^.*${escapeRegExp(mark)}\\s*`, cost: 0.7 });
  }
  const form = formOf(before.trim());
  if (form) fragments.push({ source: `^${form}\\s*`, cost: 0.9 });
  return [...fragments, { source: `^(?:\\S+\\s+){${before.trim().split(/\s+/).length}}`, cost: 2 }];
}

function closings(after: string, area: Pick<ExampleArea, 'secrets'>): Fragment[] {
  if (!/[\p{L}\p{N}]/u.test(after))
    return [
      { source: `${spaced(after) || '\\.?'}$`, cost: 0 },
      { source: '', cost: 0.3 },
    ];
  const fragments = [{ source: '', cost: 1 }];
  const [, signs = '', word = ''] = /^([^\p{L}\p{N}]*)(\p{L}*)/u.exec(after) ?? [];
  const mark = /^\s*(?:\s[-–—]\s|\S)/.exec(signs)?.[0];
  // What follows the value may be missing on the next page.
  if (mark)
    fragments.push({ source: `(?:${/^ . $/.test(mark) ? mark : `\\s*${escapeRegExp(mark.trim())}`}|$)`, cost: 0.5 });
  if (word && !revealsValue(word, area)) {
    fragments.push({
      source: `${spaced(signs)}${word}${/\w$/.test(word) ? '\\b' : ''}`,
      cost: /^\p{Ll}/u.test(word) ? (mark ? 0.6 : 0.3) : 1.5,
    });
  }
  if (!word) fragments.push({ source: `${spaced(signs)}\\d`, cost: 0.8 });
  return [...fragments, { source: `(?:\\s+\\S+){${after.trim().split(/\s+/).length}}$`, cost: 2 }];
}

const spaced = (signs: string) => signs.split(/\s+/).map(escapeRegExp).join('\\s*');

/** A pattern for values of the same form, if this one has digits and few words. */
function formOf(text: string): string | undefined {
  const tokens = text.match(/\d+(?:[.,]\d+)*|\p{L}+|\s+|./gu) ?? [];
  if (!/\d/.test(text) || tokens.filter((token) => /\p{L}/u.test(token)).length > 2) return undefined;
  const source = (token: string) =>
    /\d/.test(token)
      ? '\\d+(?:[.,]\\d+)*'
      : /\p{L}/u.test(token)
        ? '\\p{L}+'
        : /\s/.test(token)
          ? '\\s*'
          : escapeRegExp(token);
  return tokens.map(source).join('');
}

function wordsLike(text: string): Fragment {
  const count = text.split(/\s+/).length;
  return { source: count === 1 ? '\\S+' : `\\S+(?: \\S+){${count - 1}}`, cost: 1.5 };
}
