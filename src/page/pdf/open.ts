// Reads a PDF's pages with pdf.js, which runs none of its scripts and is given nothing to fetch with.
import { constants, inflateSync } from 'node:zlib';
import { getResolvedPDFJS } from 'unpdf';
import { messageOf, SemoleError } from '../../support/errors.js';
import { Unreadable } from '../formats/unreadable.js';
import { checkLimit, PAGE_LIMITS } from '../limits.js';
import { readSheet } from './read-sheet.js';
import type { Sheet } from './sheet.js';

export interface Opened {
  sheets: Sheet[];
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
/** How far before a stream its dictionary is looked for, in bytes. */
const DICTIONARY = 600;

export async function openPdf(bytes: Buffer): Promise<Opened> {
  checkUnpackedSize(bytes);
  allowFontsOnNode20();
  const { getDocument, OPS } = await getResolvedPDFJS();
  // pdf.js takes the bytes away from whoever gave them.
  const task = getDocument({ ...OPTIONS, data: new Uint8Array(bytes) });
  try {
    const document = await task.promise;
    checkLimit(PAGE_LIMITS.pdfPages, document.numPages);
    const names = new Map(Object.entries(OPS).map(([name, number]) => [number, name]));
    const sheets: Sheet[] = [];
    let words = 0;
    for (let number = 1; number <= document.numPages; number++) {
      const sheet = await readSheet(await document.getPage(number), names);
      words += sheet.fragments.length + sheet.turned.length;
      checkLimit(PAGE_LIMITS.pdfWords, words);
      sheets.push(sheet);
    }
    const info: { Title?: unknown; Language?: unknown; IsXFAPresent?: boolean } = (await document.getMetadata()).info;
    if (info.IsXFAPresent && sheets.length === 1 && sheets[0]?.fragments.some(({ text }) => text === 'Adobe'))
      throw new Unreadable("It is a PDF with an XFA form, which only Adobe's reader shows. Print it to PDF there.");
    const textOf = (value: unknown) => (typeof value === 'string' ? value : undefined);
    return { sheets, title: textOf(info.Title), language: textOf(info.Language) };
  } catch (error) {
    throw error instanceof SemoleError ? error : new Unreadable(whyNotOpened(error, bytes));
  } finally {
    await task.destroy();
  }
}

export const isCutOff = (bytes: Buffer): boolean => !bytes.includes('%%EOF');

function whyNotOpened(error: unknown, bytes: Buffer): string {
  if (error instanceof Error && error.name === 'PasswordException')
    return 'It is an encrypted PDF, which needs a password. Save a copy without one.';
  if (/encryption/i.test(messageOf(error)))
    return 'It is a PDF that is encrypted with a certificate or another unknown method. Save a copy without that.';
  return isCutOff(bytes)
    ? 'It is a broken PDF: its end is missing. Download it again.'
    : `It is a broken PDF: ${messageOf(error).replace(/\.$/, '')}.`;
}

/** pdf.js unpacks a stream whole, outside the heap that a worker's memory limit covers. So each is tried first. */
function checkUnpackedSize(bytes: Buffer): void {
  const limit = PAGE_LIMITS.pdfBytes;
  let total = 0;
  for (let at = bytes.indexOf('stream'), end = 0; at >= 0; at = bytes.indexOf('stream', end + 'endstream'.length)) {
    const dictionary =
      bytes
        .toString('latin1', Math.max(end, at - DICTIONARY), at)
        .split(/\bobj\b/)
        .at(-1) ?? '';
    const start = at + 'stream'.length + (bytes.toString('latin1', at + 6, at + 8) === '\r\n' ? 2 : 1);
    end = bytes.indexOf('endstream', start);
    if (end < 0) end = bytes.length;
    if (/\/Subtype\s*\/Image|\/EmbeddedFile/.test(dictionary)) continue;
    // A stream may be packed several times over.
    for (let packed: Buffer = bytes.subarray(start, end); ((packed[0] ?? 0) & 0x0f) === 8; ) {
      packed = unpacked(packed, limit.most - total + 1);
      total += Math.max(1024, packed.length);
      checkLimit(limit, total);
    }
  }
}

function unpacked(packed: Buffer, maxOutputLength: number): Buffer {
  try {
    return inflateSync(packed, { maxOutputLength, finishFlush: constants.Z_SYNC_FLUSH });
  } catch (error) {
    if (error instanceof RangeError) checkLimit(PAGE_LIMITS.pdfBytes, Number.POSITIVE_INFINITY);
    return Buffer.alloc(0);
  }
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
