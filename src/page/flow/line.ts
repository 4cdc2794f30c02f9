import { withItem } from '../../support/lists.js';
import type { Run } from '../page.js';
import type { TextStyle } from './text-style.js';

/** How surely a reader sees a gap before the next text. The higher of two wins. */
export const Gap = {
  none: 0,
  /** One element ends where the next begins. */
  abutting: 1,
  /** So it does, and the author named both, so a sheet that is out of reach probably parts them. */
  named: 2,
  styled: 3,
  space: 4,
} as const;
export type Gap = (typeof Gap)[keyof typeof Gap];

/** Controls, soft hyphens, marks of no width or of direction, and the private characters of icon fonts. */
const UNPRINTED =
  '\\0-\\x08\\x0e-\\x1f\\x7f-\\x9f\\xad\\u200b\\u200e\\u200f\\u202a-\\u202e\\u2060-\\u2069\\ue000-\\uf8ff';
const ALL_UNPRINTED = new RegExp(`[${UNPRINTED}]`, 'g');
const UNTIDY = new RegExp(`[^\\S ]| {2}|[${UNPRINTED}]`);

// Each is tested on the last two characters before a gap, a line break, and the first after it.
const NEW_WORD = /\p{Ll}\n[\p{Lu}\d]/u;
const TWO_WORDS = /(?:[\p{L}\d][\p{L}\d%°)]|\d|\D[:.,])\n[\p{L}\d(]|[\p{L}\d]\n[$£€¥₹]/u;
const ONE_WORD = /\n[.,:;!?)\]%°’']|[([]\n|\p{Sc}\n\d|\d[.,]\n\d/u;

/** Gathers one box's text and runs, with white space collapsed. */
export class LineBuilder {
  text = '';
  runs: Run[] = [];
  /** The text style that wrote its first text. */
  first: TextStyle | undefined;
  #last: TextStyle | undefined;
  #run: Run | undefined;
  #lastText = '';
  #gap: Gap = Gap.none;

  /** Returns whether anything was printed. */
  write(source: string, textStyle: TextStyle): boolean {
    let text = source.trim();
    if (text.length !== source.length && (text === '' || source.charCodeAt(0) !== text.charCodeAt(0)))
      this.#gap = Gap.space;
    if (text === '') return false;
    let padded = source;
    if (UNTIDY.test(text)) {
      padded = source.replace(ALL_UNPRINTED, '').replace(/\s+/g, ' ');
      text = padded.trim();
      if (padded.startsWith(' ')) this.#gap = Gap.space;
      if (text === '') return false;
    }
    this.#append(text, textStyle);
    this.#gap = padded.charCodeAt(padded.length - 1) === text.charCodeAt(text.length - 1) ? Gap.none : Gap.space;
    return true;
  }

  part(gap: Gap): void {
    if (gap > this.#gap) this.#gap = gap;
  }

  endsWith(character: string): boolean {
    return this.#lastText.endsWith(character);
  }

  clear(): void {
    this.text = '';
    this.runs = [];
    this.first = undefined;
    this.#last = undefined;
    this.#run = undefined;
    this.#lastText = '';
  }

  #append(text: string, textStyle: TextStyle): void {
    const previous = this.#run;
    if (previous && this.#isParted(text, textStyle)) {
      this.text += ' ';
      previous.end += 1;
    }
    const start = this.text.length;
    const end = start + text.length;
    this.text += text;
    if (previous && textStyle === this.#last) previous.end = end;
    else {
      const { size, weight, struck, raised, link, image, hints, node } = textStyle;
      this.#run = { start, end, size, weight, struck, raised, link, image, hints, node };
      this.runs = withItem(this.runs, this.#run);
    }
    this.first ??= textStyle;
    this.#last = textStyle;
    this.#lastText = text;
  }

  #isParted(next: string, textStyle: TextStyle): boolean {
    if (this.#gap === Gap.space) return true;
    if (textStyle.struck !== this.#last?.struck && /^\d/.test(next) && /\d$/.test(this.#lastText)) return true;
    if (this.#gap === Gap.none || (textStyle.raised && !this.#last?.raised && /^\d/.test(next))) return false;
    const joint = `${this.#lastText.slice(-2)}\n${next[0]}`;
    if (this.#gap === Gap.styled) return !ONE_WORD.test(joint);
    return (this.#gap === Gap.named ? TWO_WORDS : NEW_WORD).test(joint);
  }
}
