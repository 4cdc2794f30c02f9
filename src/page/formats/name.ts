// Names a format that cannot be read, and says what to do about it.
import { fileTypeFromBuffer } from 'file-type';
import { asUtf8 } from '../decode.js';
import type { PageInput } from '../page.js';
import { isBinary, SNIFFED_BYTES, startOf, Unreadable } from './sniff.js';

const AS_DOCUMENT = 'Save it as PDF or HTML.';
const AS_TABLE = 'Save it as CSV.';
const UNPACK = 'Unpack it first.';

/** By their usual extensions: what each is called, and what to do. */
const FORMATS: [extensions: string, name: string, advice?: string][] = [
  ['doc docx docm dotx dotm', 'a Word document', AS_DOCUMENT],
  ['xls xlsx xlsm xltx xltm', 'an Excel workbook', AS_TABLE],
  ['ppt pptx pptm ppsx ppsm potx potm', 'a PowerPoint presentation', 'Save it as PDF.'],
  ['odt ott', 'an OpenDocument text', AS_DOCUMENT],
  ['ods ots', 'an OpenDocument spreadsheet', AS_TABLE],
  ['odp otp odg otg', 'an OpenDocument presentation or drawing', 'Save it as PDF.'],
  ['msg', 'an Outlook message', 'Save it as HTML or as an .eml file.'],
  ['cfb', 'an old or password-protected Microsoft Office file', 'Save it as PDF, HTML or CSV.'],
  ['rtf', 'an RTF document', AS_DOCUMENT],
  ['ps eps', 'a PostScript file', 'Convert it to PDF.'],
  ['epub mobi', 'an e-book', 'Convert it to PDF or HTML.'],
  ['webarchive', 'a Safari web archive', 'Save the page with the format "Page Source".'],
  ['plist', 'a binary property list'],
  ['warc', 'a WARC web archive', 'Take the pages out of it first.'],
  ['gz tar.gz', 'a gzip file', UNPACK],
  ['zip', 'a zip archive', UNPACK],
  ['tar 7z rar bz2 xz zst lz lz4 Z cab', 'an archive or a compressed file', UNPACK],
  ['sqlite', 'an SQLite database', 'Export it as CSV or JSON.'],
  ['parquet arrow avro', 'a binary table', 'Export it as CSV or JSON.'],
  ['exe elf macho wasm class', 'a program'],
];
const MEDIA: Record<string, string> = { image: 'an image', audio: 'audio', video: 'a video', font: 'a font' };
/** The images whose text `images: true` reads. */
const READ_BY_OCR = /^(?:a?png|jpg|gif|webp|bmp)$/;
/** The old Office formats share one container, and differ in the names of its streams. */
const OFFICE_STREAMS = { doc: 'WordDocument', xls: 'Workbook', ppt: 'PowerPoint Document', msg: '__substg1.0_' };

/** Throws `Unreadable`, unless the reply is text after all: in UTF-16, or with a stray control character. */
export async function refuseUnlessText(input: PageInput): Promise<void> {
  const { body } = input;
  const start = asUtf8({ ...input, body: body.slice(0, 2 * SNIFFED_BYTES) }).toString('latin1', 0, SNIFFED_BYTES);
  const bytes = typeof body === 'string' ? Buffer.from(body) : Buffer.from(body.buffer, body.byteOffset, body.length);
  // A short signature, such as "BM", starts many a text too. A file that has one also has a zero near its start.
  if (!isBinary(start) && !start.slice(0, 16).includes('\0')) return;
  const type = await typeOf(bytes);
  if (type) throw new Unreadable(describe(type, input));
  if (isBinary(start)) throw new Unreadable('It is binary data of an unknown format, which cannot be read.');
}

async function typeOf(bytes: Buffer): Promise<{ ext: string; mime?: string } | undefined> {
  const start = startOf(bytes, 8);
  if (start.startsWith('WARC/')) return { ext: 'warc' };
  if (start.startsWith('bplist')) return { ext: bytes.includes('WebMainResource') ? 'webarchive' : 'plist' };
  // A zip that is cut off makes the search for its kind fail.
  const type = await fileTypeFromBuffer(bytes).catch(() => (start.startsWith('PK') ? { ext: 'zip' } : undefined));
  if (type?.ext !== 'cfb') return type;
  const [ext = 'cfb'] = Object.entries(OFFICE_STREAMS).findLast(([, name]) => bytes.includes(name, 0, 'utf16le')) ?? [];
  return { ext };
}

function describe({ ext, mime = '' }: { ext: string; mime?: string }, { imageTexts }: PageInput): string {
  const [, known, advice] = FORMATS.find(([extensions]) => extensions.split(' ').includes(ext)) ?? [];
  const name = `${known ?? MEDIA[mime.split('/')[0] ?? ''] ?? 'a binary file'}${ext === 'cfb' ? '' : ` (.${ext})`}`;
  if (!READ_BY_OCR.test(ext)) return `It is ${name}, a format that cannot be read. ${advice ?? ''}`.trim();
  return imageTexts
    ? `It is ${name}, and no text was found in it.`
    : `It is ${name}. Its text is read only by a template with "images: true".`;
}
