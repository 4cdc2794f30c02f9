import { readFileSync } from 'node:fs';
import { crc32, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { asMarkup } from '../../src/page/index.js';

const bytes = (text) => Buffer.from(text, 'latin1');
const padded = (start) => Buffer.concat([bytes(start), Buffer.alloc(600)]);
const office = (stream) => Buffer.concat([padded('\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1'), Buffer.from(stream, 'utf16le')]);

/** The entries of a zip file, stored as they are. */
function zip(files: Record<string, string>) {
  const entries = Object.entries(files).map(([name, content]) => {
    const header = Buffer.alloc(30);
    header.write('PK\x03\x04\x14', 'latin1');
    for (const [at, value] of [crc32(content), content.length, content.length].entries())
      header.writeUInt32LE(value, 14 + at * 4);
    header.writeUInt16LE(name.length, 26);
    return Buffer.concat([header, bytes(name + content)]);
  });
  return Buffer.concat([...entries, bytes('PK\x01\x02')]);
}
const openXml = (kind) =>
  zip({
    '[Content_Types].xml': `<Override ContentType="application/vnd.openxmlformats-officedocument.${kind}.main+xml"/>`,
  });

test.each([
  [
    'a Word document (.docx), a format that cannot be read. Save it as PDF or HTML.',
    openXml('wordprocessingml.document'),
  ],
  ['an Excel workbook (.xlsx), a format that cannot be read. Save it as CSV.', openXml('spreadsheetml.sheet')],
  ['a Word document (.doc)', office('WordDocument')],
  ['an Excel workbook (.xls)', office('Workbook')],
  ['an old or password-protected Microsoft Office file', office('EncryptedPackage')],
  ['an OpenDocument text (.odt)', zip({ mimetype: 'application/vnd.oasis.opendocument.text' })],
  ['a zip archive (.zip), a format that cannot be read. Unpack it first.', zip({ 'a.html': '<p>Price: $5' })],
  ['a zip archive', zip({ 'a.html': '<p>Price: $5' }).subarray(0, 24)],
  ['a gzip file (.gz)', gzipSync('<p>Price: $5')],
  ['an RTF document (.rtf)', '{\\rtf1\\ansi Price: $5}'],
  ['a PostScript file', '%!PS-Adobe-3.0\n(Price: $5) show'],
  ['a Safari web archive', bytes('bplist00\xd1\x01\x02_\x10\x0fWebMainResource<html><p>Price: $5')],
  ['a WARC web archive', 'WARC/1.0\r\nWARC-Type: response\r\n\r\n<p>Price: $5'],
  ['audio (.wav)', padded('RIFF\x24\0\0\0WAVEfmt ')],
  ['an SQLite database', padded('SQLite format 3\0')],
  ['an image (.tif), a format that cannot be read.', padded('II*\0\x08\0\0\0')],
  [
    'an image (.png). Its text is read only by a template with "images: true".',
    readFileSync(new URL('../ocr/images/phone.png', import.meta.url)),
  ],
  ['binary data of an unknown format', padded('\x07\x01\x02\x03')],
])('whatever its content type, a file is named as %s', async (name, body) => {
  await expect(asMarkup({ body, contentType: 'text/html' })).rejects.toMatchObject({
    status: 'NO_MATCH',
    message: expect.stringContaining(`It is ${name}`),
  });
});

test.each([
  ['HTML', '<p>Price: $5'],
  ['empty', ''],
  ['UTF-16', Buffer.from('\ufeffname,price\nKettle,5\n', 'utf16le')],
  ['UTF-16 markup with no mark', Buffer.from('<p>Price: $5', 'utf16le')],
  ["text that starts as a format's signature does", 'BMW 320d\nPrice: $5\x1a\x01'],
  ['lines that look like headers', 'Name: Kettle\nPrice: $5\n\nMIME-Version: 1.0'],
  ['a page about PDFs', '<title>Why a file starts with %PDF-1.7</title><p>Price: $5'],
])('a reply that is %s stays as it is, even when it is called a PDF', async (_, body) => {
  const input = { body, contentType: 'application/pdf' };
  expect(await asMarkup(input)).toBe(input);
});

test('any bytes after any signature give markup, or a reason', async () => {
  const starts = [
    '',
    'PK\x03\x04',
    '\x1f\x8b\x08',
    'ID3',
    'II*\0',
    '\x89PNG\r\n\x1a\n',
    'MIME-Version: 1.0\n',
    '%PDF-1.4\n',
  ];
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...starts), fc.uint8Array({ maxLength: 200 }), async (start, rest) => {
      const outcome = await asMarkup({ body: Buffer.concat([bytes(start), rest]) }).catch((error) => error);
      if (outcome instanceof Error) expect(outcome).toMatchObject({ status: 'NO_MATCH' });
      else expect(outcome).toHaveProperty('body');
    }),
    { seed: 5, numRuns: 300 },
  );
});
