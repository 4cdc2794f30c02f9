import { fold } from '../support/fold.js';

export { fold };

/** The folded words of a text. */
export function words(text: string): string[] {
  const folded = fold(text);
  return folded === '' ? [] : folded.split(' ');
}

/** Trimmed, with each stretch of white space as one space. */
export function tidy(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}
