// Reads a PDF's pages with pdf.js, which runs none of its scripts and is given nothing to fetch with.
import { getResolvedPDFJS } from 'unpdf';
import { messageOf, SemoleError } from '../../support/errors.js';
import { Unreadable } from '../formats/sniff.js';
import { checkLimit, PAGE_LIMITS } from '../limits.js';
import type { PrintedPage } from './printed-page.js';
import { readPrintedPage } from './read-page.js';
import { checkStreams, type Streams } from './streams.js';

export interface OpenedPdf {
  printedPages: PrintedPage[];
  title?: string;
  language?: string;
}

const OPTIONS = {
  verbosity: 0,
  isEvalSupported: false,
  disableFontFace: true,
  useSystemFonts: false,
  useWorkerFetch: false,
  useWasm: false,
  /** No picture is decoded. */
  maxImageSize: 0,
};
/** A scanner may stamp its name or a number on each page, in so many words. */
const STAMP_WORDS = 6;
/** The share of its characters that may have no known meaning. */
const MOST_UNKNOWN = 0.3;
const CUT_OFF = 'It is a broken PDF: its end is missing. Download it again.';

/** Throws `Unreadable`, with the reason, unless it has text. */
export async function openPdf(bytes: Buffer): Promise<OpenedPdf> {
  const streams = checkStreams(bytes);
  allowFontsOnNode20();
  const { getDocument, OPS } = await getResolvedPDFJS();
  // pdf.js takes the bytes away from whoever gave them.
  const task = getDocument({ ...OPTIONS, data: new Uint8Array(bytes) });
  try {
    const document = await task.promise;
    checkLimit(PAGE_LIMITS.pdfPages, document.numPages);
    const names = new Map(Object.entries(OPS).map(([name, number]) => [number, name]));
    const printedPages: PrintedPage[] = [];
    let words = 0;
    for (let number = 1; number <= document.numPages; number++) {
      const printedPage = await readPrintedPage(await document.getPage(number), names);
      words += printedPage.fragments.length + printedPage.turned.length;
      checkLimit(PAGE_LIMITS.pdfWords, words);
      printedPages.push(printedPage);
    }
    const info: { Title?: unknown; Language?: unknown; IsXFAPresent?: boolean } = (await document.getMetadata()).info;
    if (
      info.IsXFAPresent &&
      printedPages.length === 1 &&
      printedPages[0]?.fragments.some(({ text }) => text === 'Adobe')
    )
      throw new Unreadable("It is a PDF with an XFA form, which only Adobe's reader shows. Print it to PDF there.");
    checkText(printedPages, bytes, streams);
    const textOf = (value: unknown) => (typeof value === 'string' ? value : undefined);
    return { printedPages, title: textOf(info.Title), language: textOf(info.Language) };
  } catch (error) {
    throw error instanceof SemoleError ? error : new Unreadable(whyNotOpened(error, bytes));
  } finally {
    await task.destroy();
  }
}

const isCutOff = (bytes: Buffer): boolean => !bytes.includes('%%EOF');

function whyNotOpened(error: unknown, bytes: Buffer): string {
  if (error instanceof Error && error.name === 'PasswordException')
    return 'It is an encrypted PDF, which needs a password. Save a copy without one.';
  if (/encryption/i.test(messageOf(error)))
    return 'It is a PDF that is encrypted with a certificate or another unknown method. Save a copy without that.';
  return isCutOff(bytes) ? CUT_OFF : `It is a broken PDF: ${messageOf(error).replace(/\.$/, '')}.`;
}

function checkText(printedPages: PrintedPage[], bytes: Buffer, { scans, isDamaged }: Streams): void {
  const words = printedPages.flatMap(({ fragments, turned }) => [...fragments.map(({ text }) => text), ...turned]);
  const text = words.join('');
  const unknown = text.match(/[\ufffd\p{Co}]/gu)?.length ?? 0;
  const advice = 'Give it a text layer first, with an OCR program such as OCRmyPDF.';
  if (text === '' && isCutOff(bytes)) throw new Unreadable(CUT_OFF);
  if (text === '' && isDamaged) throw new Unreadable('It is a broken PDF: its content cannot be unpacked.');
  if (unknown > text.length * MOST_UNKNOWN || (text === '' && printedPages.some(({ lostFont }) => lostFont)))
    throw new Unreadable(`It is a PDF whose fonts do not say which letters they draw. ${advice}`);
  if (text === '' || (scans >= printedPages.length && words.length <= printedPages.length * STAMP_WORDS))
    throw new Unreadable(`It is a PDF with no text layer: its pages are scanned, drawn or blank. ${advice}`);
}

/** Without this method, which came with Node 21, pdf.js gives up on a page's drawing at its first font. */
function allowFontsOnNode20(): void {
  if ('transferToFixedLength' in ArrayBuffer.prototype) return;
  Object.defineProperty(ArrayBuffer.prototype, 'transferToFixedLength', {
    configurable: true,
    writable: true,
    value(this: ArrayBuffer, length = this.byteLength) {
      const copy = new Uint8Array(length);
      copy.set(new Uint8Array(this, 0, Math.min(length, this.byteLength)));
      return copy.buffer;
    },
  });
}
