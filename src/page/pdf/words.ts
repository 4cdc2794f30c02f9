// Glyphs into words, each with its exact place.
import { checkLimit, PAGE_LIMITS } from '../limits.js';
import { type Matrix, type Point, pointAt, times } from './matrix.js';

/** As pdf.js gives them. */
export interface Font {
  name?: string;
  bold?: boolean;
  vertical?: boolean;
  isType3Font?: boolean;
  fontMatrix?: ArrayLike<number>;
  /** Our own note: how large its type is at size 1. */
  em?: number;
}

export interface Glyph {
  unicode: string;
  width: number;
  isSpace: boolean;
}

/** The part of the graphics state that text and rules depend on. */
export interface GraphicsState {
  matrix: Matrix;
  colour: string;
  font: Font;
  size: number;
  charSpacing: number;
  wordSpacing: number;
  /** In percent. */
  stretch: number;
  leading: number;
  rise: number;
  mode: number;
}

export interface Word {
  glyphs: string[];
  /** The ends of its baseline. */
  from: Point;
  to: Point;
  /** Its direction, as a vector of length 1. */
  along: Point;
  size: number;
  font: Font;
  bold: boolean;
  /** A space was printed before it. */
  spaced: boolean;
}

/** A gap this wide ends a word, in type sizes. Kerning is narrower. */
export const SPACE = 0.13;
/** Letters may be spread this far apart for their looks. */
const WIDEST_SPREAD = 0.45;
/** "CMBX10" is TeX's. */
const BOLD = /bold|black|heavy|demi|-medi$|[-,]bd|^(?:\w{6}\+)?(?:cm|sf)bx/i;
/** Text that is filled and outlined too looks bold. */
const OUTLINED = 2;
/** Dots that lead the eye to a value are a word of their own. */
const LEADER = /^[._·…]$/;

export class PdfWords {
  readonly #words: Word[] = [];
  #spaced = false;

  /** Prints glyphs, and moves by the numbers among them. Returns the text matrix after them. */
  show(glyphs: (Glyph | number)[], text: Matrix, graphics: GraphicsState): Matrix {
    const { font, size, rise } = graphics;
    const matrix = times(graphics.matrix, text);
    const [a, b, c, d] = matrix;
    const unit = (font.fontMatrix?.[0] ?? 0.001) * size;
    const stretch = graphics.stretch / 100;
    const scale = Math.hypot(a, b) * Math.sign(size * stretch);
    const along: Point = font.vertical ? [-c / Math.hypot(c, d), -d / Math.hypot(c, d)] : [a / scale, b / scale];
    const height = Math.abs((emOf(font, unit, size, glyphs) * (a * d - b * c)) / scale);
    const bold = font.bold === true || graphics.mode === OUTLINED || BOLD.test(font.name ?? '');
    const placeOf = (offset: number) =>
      font.vertical ? pointAt(matrix, 0, -offset) : pointAt(matrix, offset * stretch, rise);
    let offset = 0;
    for (const glyph of glyphs) {
      if (typeof glyph === 'number') {
        offset -= (glyph * size * (font.vertical ? -1 : 1)) / 1000;
        continue;
      }
      const width = font.vertical ? size : glyph.width * unit;
      if (/^\s+$/.test(glyph.unicode)) this.#spaced = true;
      else if (height > 0) {
        const [from, to] = [placeOf(offset), placeOf(offset + width)];
        this.#add({ glyphs: [glyph.unicode], from, to, along, size: height, font, bold, spaced: this.#spaced });
      }
      offset += width + graphics.charSpacing + (glyph.isSpace ? graphics.wordSpacing : 0);
    }
    return times(text, font.vertical ? [1, 0, 0, 1, 0, -offset] : [1, 0, 0, 1, offset * stretch, 0]);
  }

  /** With the letters of a word that is spread out, such as a title, joined again. */
  all(): Word[] {
    const joined: Word[] = [];
    const words = this.#words;
    const isSpread = (last?: Word, word?: Word) =>
      last?.glyphs.length === 1 && word?.glyphs.length === 1 && !word.spaced && follows(last, word, WIDEST_SPREAD);
    for (let start = 0, end = 1; start < words.length; start = end++) {
      while (isSpread(words[end - 1], words[end])) end++;
      const run = words.slice(start, end);
      const glyphs = run.flatMap((word) => word.glyphs);
      if (run.length > 2 && /\p{L}/u.test(glyphs.join('')))
        joined.push({ ...(run[0] as Word), glyphs, to: (run.at(-1) as Word).to });
      else for (const word of run) joined.push(word);
    }
    return joined;
  }

  #add(word: Word): void {
    const last = this.#words.at(-1);
    const [glyph = ''] = word.glyphs;
    // Some programs print a space and then step back over it.
    const isSame = last?.font === word.font && follows(last, word, this.#spaced ? SPACE / 4 : SPACE);
    // The space at the end of a wrapped line is not before what is printed next.
    word.spaced &&= last !== undefined && follows(last, word, Number.POSITIVE_INFINITY);
    this.#spaced = false;
    if (!last || !isSame || (last.glyphs.length > 3 && isLeader(last.glyphs) && !LEADER.test(glyph))) {
      checkLimit(PAGE_LIMITS.pdfWords, this.#words.push(word));
      return;
    }
    last.glyphs.push(glyph);
    last.to = word.to;
  }
}

const isLeader = (glyphs: string[]): boolean => glyphs.slice(-4).every((glyph) => LEADER.test(glyph));

/** Whether a word stands on the same baseline as the last, within so many type sizes of its end. */
function follows(last: Word, word: Word, gap: number): boolean {
  const [x, y] = [word.from[0] - last.to[0], word.from[1] - last.to[1]];
  const ahead = (x * last.along[0] + y * last.along[1]) / last.size;
  const aside = (x * last.along[1] - y * last.along[0]) / last.size;
  // An accent may be printed by itself, and the letter then under it.
  const back = /^[\p{Sk}\p{M}]$/u.test(last.glyphs.at(-1) ?? '') || /^\p{M}/u.test(word.glyphs[0] ?? '') ? 0.8 : 0.2;
  return ahead < gap && ahead > -back && Math.abs(aside) < 0.1 && Math.abs(word.size - last.size) < last.size * 0.05;
}

/** The type size. A font of drawings may have any scale, which only the width of its glyphs tells. */
function emOf(font: Font, unit: number, size: number, glyphs: (Glyph | number)[]): number {
  if (!font.isType3Font) return size;
  const widths = glyphs.flatMap((glyph) => (typeof glyph === 'number' ? [] : glyph.width * unit));
  const mean = Math.abs(widths.reduce((sum, width) => sum + width, 0) / widths.length);
  if (!font.em && mean > 0)
    font.em = mean / Math.abs(size) > 1.5 || mean / Math.abs(size) < 0.15 ? (mean * 2) / Math.abs(size) : 1;
  return size * (font.em ?? 1);
}
