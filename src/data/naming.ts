import { fold, words } from '../values/fold.js';
import { holdsWords } from './matches.js';

/** One result of a search: what it is called, and all that is printed of it. */
export interface Hit {
  names: string[];
  text: string;
}

/** Whether a text has the words that were asked for. A code may be printed with or without its dashes and spaces. */
export function mentions(text: string, asked: string): boolean {
  const wanted = words(asked);
  if (wanted.length === 0) return false;
  if (holdsWords([text], wanted)) return true;
  const code = wanted.join('');
  const isCode = /\d/.test(code) && code.length >= 4 && code.length <= 40;
  return isCode && new RegExp(`(?<![^ ])${[...code].join(' ?')}(?![^ ])`, 'u').test(fold(text));
}

/** How well a result answers: 3 if an argument is its name, 2 if it is in its name, 1 if it is elsewhere in it. */
function levelOf({ names, text }: Hit, asked: string): number {
  if (names.some((name) => fold(name) === fold(asked))) return 3;
  return names.some((name) => mentions(name, asked)) ? 2 : Number(mentions(text, asked));
}

/** The result that has the most of the arguments, and then has them best. Among equals the site's own order holds. */
export function bestHit<T extends Hit>(hits: T[], asked: string[]): { hit: T; level: number } | undefined {
  const rated = hits.map((hit) => {
    const levels = asked.map((text) => levelOf(hit, text));
    const sum = levels.reduce((a, b) => a + b, 0);
    return { hit, level: Math.max(0, ...levels), count: levels.filter(Boolean).length, sum };
  });
  return rated.sort((a, b) => b.count - a.count || b.sum - a.sum)[0];
}
