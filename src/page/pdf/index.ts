// A PDF says only where each piece of text is printed. This works out its paragraphs, columns and tables, and writes
// them as HTML, from which the default renderer makes the boxes.
import { escapeAttribute, escapeText } from 'entities';
import { Unreadable } from '../formats/sniff.js';
import type { PageInput } from '../page.js';
import { split } from './columns.js';
import { Writer } from './html.js';
import { linesOf } from './lines.js';
import { withoutMargins } from './margins.js';
import { commonestByWeight } from './measure.js';
import { type OpenedPdf, openPdf } from './open.js';
import type { PdfBlock, PdfLine } from './printed-page.js';
import { areBlocks, areTextColumns } from './sides.js';
import { blocksOf } from './tables.js';

/** Columns within columns within columns. */
const DEEPEST = 4;
/** What programs write as the title when the author gave none. */
const NO_TITLE = /^(?:untitled|microsoft|about:|document\d*$)|\.\w{2,5}$|[\\_]/i;

export async function pdfAsHtml({ body }: PageInput): Promise<Pick<PageInput, 'body' | 'contentType'>> {
  if (typeof body === 'string' && /[^\0-\xff]/.test(body))
    throw new Unreadable('It is a PDF that was turned into a string, which breaks it. Give its bytes.');
  const bytes =
    typeof body === 'string' ? Buffer.from(body, 'latin1') : Buffer.from(body.buffer, body.byteOffset, body.length);
  const opened = await openPdf(bytes);

  const { pages, footers } = withoutMargins(opened.printedPages.map(linesOf));
  const phrases = pages.flat().flatMap((line) => line.phrases);
  const bodySize = commonestByWeight(
    phrases,
    ({ size }) => Math.round(size * 2) / 2,
    ({ text }) => text.length,
  );
  const titleSize = phrases.reduce((most, { size, text }) => (/\p{L}{2}/u.test(text) ? Math.max(most, size) : most), 0);
  const writer = new Writer(bodySize || 10, titleSize);
  const content = writer.blocks([...arrange(pages.flat()), ...arrange(footers)]);
  const turned = [...new Set(opened.printedPages.flatMap((printedPage) => printedPage.turned))].map(
    (text) => `<p>${escapeText(text)}</p>`,
  );
  return {
    body: `<!doctype html>${headOf(opened)}<body>\n${content}\n${turned.length > 0 ? `<aside>${turned.join('')}</aside>` : ''}</body></html>`,
    contentType: 'text/html; charset=utf-8',
  };
}

/** Columns of text are parted first, then plain tables taken whole, and then the blocks that only stand side by side. */
function arrange(lines: PdfLine[], depth = 0): PdfBlock[] {
  if (depth === DEEPEST) return blocksOf(lines);
  const inner = (side: PdfLine[]) => arrange(side, depth + 1);
  return split(lines, areTextColumns, inner, (rest) =>
    blocksOf(rest, { onlyPlain: true }).flatMap((block) =>
      block.kind === 'text' ? split(block.lines, areBlocks, inner, blocksOf) : block,
    ),
  );
}

/** Most programs write English as the language unasked, and that would overrule how the dates and numbers look. */
function headOf({ title = '', language = '' }: OpenedPdf): string {
  const lang = /^(?!en|x-)[a-z]{2}/i.test(language) ? ` lang="${escapeAttribute(language)}"` : '';
  return `<html${lang}><head><title>${NO_TITLE.test(title) ? '' : escapeText(title)}</title></head>`;
}
