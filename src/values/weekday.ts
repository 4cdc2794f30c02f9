import { weekdayOf } from './calendar-words.js';
import { date } from './date.js';
import { defineValueType, foundAt, readAsText, scalarOf } from './define.js';
import { allMatches } from './patterns.js';
import type { FoundValue, ValueContext } from './value-type.js';

const DAYS = ['MONDAY', 'TUESDAY', 'WEDNESDAY', 'THURSDAY', 'FRIDAY', 'SATURDAY', 'SUNDAY'];
const WORD = /\p{L}+(?:-feira)?/gu;
const TODAY_OR_TOMORROW = /^\p{L}{3,12}$/u;

export const weekday = defineValueType<string>({
  name: 'Weekday',
  description: 'A day of the week.',
  example: 'Monday',
  output: { kind: 'enum', members: DAYS },
  distinctness: 0.7,
  find,
  from(data, context) {
    const text = String(scalarOf(data) ?? '').replace(/^https?:\/\/\S*[/#]/, '');
    // ISO 8601 numbers the days from Monday.
    if (/^[1-7]$/.test(text)) return DAYS[Number(text) - 1] ?? null;
    return readAsText(find, text, context) ?? dayOf(date.from(data, context));
  },
  compare: (a, b) => DAYS.indexOf(a) - DAYS.indexOf(b),
});

function find(text: string, context: ValueContext): FoundValue<string>[] {
  const found = allMatches(WORD, text).flatMap((match) => {
    const [word] = match;
    const day = word.length <= 14 ? DAYS[weekdayOf(word, context.locale) ?? -1] : undefined;
    if (!day) return [];
    if (word.length > 4) return foundAt(match, day, 1);
    // Short forms are also words, such as "sun", "sat" and the German "so".
    const standsOut =
      text.length <= word.length + 1 ||
      /^\.?,? ?\d/.test(text.slice(match.index + word.length, match.index + word.length + 4));
    if (standsOut) return foundAt(match, day, 0.9);
    return word.length > 2 && word !== word.toLowerCase() ? foundAt(match, day, 0.7) : [];
  });
  const relative =
    found.length === 0 && TODAY_OR_TOMORROW.test(text) ? dayOf(date.find(text, context)[0]?.value) : null;
  return relative ? [{ value: relative, start: 0, end: text.length, fit: 0.7 }] : found;
}

function dayOf(day: string | null | undefined): string | null {
  return day?.length === 10 ? (DAYS[(new Date(day).getUTCDay() + 6) % 7] ?? null) : null;
}
