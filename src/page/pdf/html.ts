// Blocks as the HTML that a site would have written for them, which is what the reader knows best.
import { escapeAttribute, escapeText } from 'entities';
import {
  endsAsLabel,
  extentOf,
  gapBetween,
  isFigurePhrase,
  startsSmall,
  startsWithLabel,
  textOfLine,
  wraps,
} from './measure.js';
import type { Fragment, PdfBlock, PdfCell, PdfLine, Phrase } from './printed-page.js';

/** A paragraph ends at a gap this wide, in type sizes, or twice that where its sentence goes on. */
const PARAGRAPH_GAP = 0.85;
/** Type this much larger than the body's is a heading. */
const HEADING = 1.2;
const LONGEST_HEADING = 200;
/** A shorter line, such as an address's, was ended on purpose. In characters. */
const SHORTEST_WRAPPED = 40;
const PLAIN_PIXELS = 16;
/** Scripts that put no space between words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}、。]$/u;

export class Writer {
  /** The sizes of the body's type and of the largest heading's, in points. */
  constructor(
    private readonly bodySize: number,
    private readonly titleSize: number,
  ) {}

  blocks(blocks: PdfBlock[]): string {
    return blocks.map((block) => this.#block(block)).join('\n');
  }

  #block(block: PdfBlock): string {
    if (block.kind === 'text') return this.#text(block.lines);
    if (block.kind === 'columns') return sideBySide(block.columns.map((blocks) => this.blocks(blocks)));
    const rows = (tag: string, all: PdfCell[][]) =>
      all.map((cells) => `<tr>${cells.map((cell) => this.#cell(tag, cell)).join('')}</tr>\n`).join('');
    const head = block.head.length > 0 ? `<thead>${rows('th', block.head)}</thead>` : '';
    return `<table>${head}<tbody>${rows('td', block.body)}</tbody></table>`;
  }

  #cell(tag: string, { lines, span, width }: PdfCell): string {
    const isWrapped = (line: Phrase, next: Phrase) =>
      tag === 'th' ||
      (wraps(line, next, width) && !(isFigurePhrase(line) && isFigurePhrase(next) && !/[-–/]$/.test(line.text)));
    return `<${tag}${span > 1 ? ` colspan="${span}"` : ''}>${this.#lines(lines, isWrapped)}</${tag}>`;
  }

  #text(lines: PdfLine[]): string {
    const paragraphs: PdfLine[][] = [];
    for (const line of lines) {
      const last = paragraphs.at(-1);
      if (last && isSameParagraph(last.at(-1) as PdfLine, line)) last.push(line);
      else paragraphs.push([line]);
    }
    return paragraphs
      .map((paragraph) => this.#paragraph(paragraph))
      .join('\n')
      .replaceAll('</ul>\n<ul>', '\n');
  }

  #paragraph(lines: PdfLine[]): string {
    const first = lines[0] as PdfLine;
    if (first.phrases.length > 1) return sideBySide(first.phrases.map((phrase) => this.#lines([phrase], () => true)));
    const phrases = lines.flatMap((line) => line.phrases);
    const { left, right } = extentOf(lines);
    const isWrapped = (line: Phrase, next: Phrase) =>
      (line.text.length >= SHORTEST_WRAPPED ||
        (startsSmall(next) && line.text.split(' ').length > 3) ||
        (UNSPACED.test(line.text) && line.text.length > 20)) &&
      wraps(line, next, right - Math.max(left, line.left));
    const text = lines.map(textOfLine).join(' ');
    if (text.startsWith('•')) return `<ul><li>${this.#lines(phrases, isWrapped).replace(/• ?/, '')}</li></ul>`;
    const level = text.length > LONGEST_HEADING ? 0 : this.#levelOf(lines);
    if (level === 0) return `<p>${this.#lines(phrases, isWrapped)}</p>`;
    const wrapped = (line: Phrase, next: Phrase) => line.text.length > 20 && wraps(line, next, right - left);
    return `<h${level}>${this.#lines(phrases, wrapped, true)}</h${level}>`;
  }

  #levelOf([first, ...more]: PdfLine[]): number {
    const { size, phrases } = first as PdfLine;
    const phrase = phrases[0] as Phrase;
    if (size >= this.bodySize * HEADING) return size >= this.titleSize * 0.95 ? 1 : 2;
    return phrase.bold && more.length === 0 && !/\d/.test(phrase.text) && !startsWithLabel(phrase) ? 3 : 0;
  }

  #lines(lines: Phrase[], isWrapped: (line: Phrase, next: Phrase) => boolean, isHeading = false): string {
    const fragments: (Fragment | undefined)[] = [];
    for (const [at, line] of lines.entries()) {
      const [above, last] = [lines[at - 1], fragments.at(-1)];
      if (above && last && isWrapped(above, line))
        fragments[fragments.length - 1] = { ...last, text: runOn(last.text, above, line) };
      else if (above) fragments.push(undefined);
      for (const fragment of line.fragments) fragments.push(fragment);
    }
    let html = '';
    let open = ['', ''];
    for (const fragment of fragments) {
      const tags = fragment ? this.#tagsOf(fragment, isHeading) : ['', ''];
      const space = fragment?.spaced ? ' ' : '';
      html += tags[0] === open[0] ? space : open[1] + space + tags[0];
      html += fragment ? escapeText(fragment.text) : '<br>';
      open = tags;
    }
    return html + open[1];
  }

  /** What opens a fragment's text, and what closes it. */
  #tagsOf({ link, bold, struck, raised, size }: Fragment, isHeading: boolean): string[] {
    const pixels = Math.round((size / this.bodySize) * PLAIN_PIXELS);
    const isSized = !raised && !isHeading && Math.abs(pixels - PLAIN_PIXELS) > 1;
    const tags = [
      link !== undefined && `a href="${escapeAttribute(link)}"`,
      isSized && `span style="font-size:${pixels}px"`,
      bold && !isHeading && 'b',
      struck && 's',
      raised && 'sup',
    ].filter((tag) => typeof tag === 'string');
    const closing = tags.map((tag) => `</${tag.split(' ')[0]}>`).reverse();
    return [tags.map((tag) => `<${tag}>`).join(''), closing.join('')];
  }
}

const sideBySide = (parts: string[]): string =>
  `<div style="display:flex">${parts.map((part) => `<div style="flex:1">${part}</div>`).join('')}</div>`;

function isSameParagraph(above: PdfLine, line: PdfLine): boolean {
  const [last, next] = [above.phrases[0] as Phrase, line.phrases[0] as Phrase];
  if (above.phrases.length > 1 || line.phrases.length > 1 || next.text.startsWith('•')) return false;
  if (Math.abs(above.size - line.size) > above.size * 0.1 || next.left > last.right || next.right < last.left)
    return false;
  const gap = gapBetween(above, line);
  // A bold line is a heading over a paragraph, and a label over a few short lines.
  const isLabel = last.bold && (endsAsLabel(last) || next.text.length < SHORTEST_WRAPPED);
  if (last.bold !== next.bold && !startsSmall(next) && !isLabel) return false;
  return gap > -1 && gap < PARAGRAPH_GAP * (startsSmall(next) ? 2 : 1);
}

/** The end of a line that runs on. A hyphen that only broke a word goes. */
function runOn(end: string, line: Phrase, next: Phrase): string {
  if (/(?:^| )\p{L}*\p{Ll}-$/u.test(line.text) && /^\p{Ll}+(?![-\p{L}])/u.test(next.text)) return end.slice(0, -1);
  return /\S[-/]$/.test(line.text) || UNSPACED.test(line.text) ? end : `${end} `;
}
