import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { PDFOperator } from 'pdf-lib';
import { expect, test } from 'vitest';
import { asMarkup } from '../../src/page/index.js';
import { startCli } from '../support/cli.js';
import { folderWith } from '../support/folder.js';
import { loopbackSite, reply } from '../support/loopback-site.js';
import { INVOICE_FIELDS, invoicePdf, pdfOf } from '../support/pdf.js';
import { semoleWith } from '../support/semole.js';

// These two are `invoicePdf()`, encrypted by qpdf with AES-256.
const [LOCKED, OWNER_ONLY] = ['locked', 'owner-only'].map((name) =>
  readFileSync(new URL(`pdfs/${name}.pdf`, import.meta.url)),
);
const INVOICE = await invoicePdf();
const READ = { number: 'A-1041', date: '2024-03-14', total: { amount: 1234.5, currency: 'EUR' } };
const TYPE = {
  'schema/invoice.yaml': JSON.stringify({ type: 'Invoice', queries: { invoice: {} }, fields: INVOICE_FIELDS }),
};
const RTF = '{\\rtf1 Invoice number: A-1}';
const served = (body, type) => reply(200, body, { 'content-type': type });

const scanned = () =>
  pdfOf(async ({ page, document }) =>
    page.drawImage(
      await document.embedPng(new Uint8Array(readFileSync(new URL('../ocr/images/table.png', import.meta.url)))),
    ),
  );
const stamped = () =>
  pdfOf(({ text, page, document: { context } }) => {
    const scan = context.flateStream(new Uint8Array(100 * 1000), { Subtype: 'Image', Width: 800, Height: 1000 });
    page.node.newXObject('Scan', context.register(scan));
    text('Scanned by a phone', 400, 780);
  });
const withContent = (packed, Filter) =>
  pdfOf(({ page, document: { context } }) =>
    page.node.addContentStream(context.register(context.stream(packed, { Filter }))),
  );
const SPACES = Buffer.alloc(101 * 1024 * 1024, ' ');

test.each([
  ['scanned', 'NO_MATCH', /PDF with no text layer: its pages are scanned/, scanned],
  ['scanned and stamped', 'NO_MATCH', /no text layer/, stamped],
  ['damaged inside', 'NO_MATCH', /broken PDF: its content/, () => withContent('x\x9c\xff\xff\xff', 'FlateDecode')],
  ['locked', 'NO_MATCH', /encrypted PDF, which needs a password/, () => LOCKED],
  ['cut off', 'NO_MATCH', /broken PDF: its end is missing/, () => INVOICE.subarray(0, 500)],
  ['garbled', 'NO_MATCH', /broken PDF: Invalid PDF structure/, () => '%PDF-1.7\nTotal: 5\n%%EOF'],
  ['read as UTF-8', 'NO_MATCH', /turned into a string.*Give its bytes/, () => INVOICE.toString()],
  ['too long', 'TOO_LARGE', /200 pages/, () => pdfOf(Array(201).fill(() => {}))],
  ['huge when unpacked', 'TOO_LARGE', /when it is unpacked/, () => withContent(deflateSync(SPACES), 'FlateDecode')],
  [
    'huge when unpacked twice',
    'TOO_LARGE',
    /when it is unpacked/,
    () => withContent(deflateSync(deflateSync(SPACES)), ['FlateDecode', 'FlateDecode']),
  ],
])('a PDF that is %s says so', async (_, status, message, body) => {
  await expect(asMarkup({ body: await body() })).rejects.toMatchObject({
    status,
    message: expect.stringMatching(message),
  });
});

test('a PDF with any bytes changed gives a page or a reason', async () => {
  const changes = fc.array(fc.tuple(fc.integer({ min: 5, max: INVOICE.length - 1 }), fc.nat(255)), {
    minLength: 1,
    maxLength: 4,
  });
  await fc.assert(
    fc.asyncProperty(changes, async (changed) => {
      const body = Buffer.from(INVOICE);
      for (const [at, byte] of changed) body[at] = byte;
      const outcome = await asMarkup({ body }).catch((error) => error);
      expect(outcome.body ?? `${outcome.status} ${outcome.message}`).toMatch(
        /^<!doctype html>|^NO_MATCH It is an? .*PDF/,
      );
    }),
    { seed: 6, numRuns: 60 },
  );
});

test('the library reads a PDF whatever it is called, learns from one, and names what it cannot read', async () => {
  const semole = await semoleWith(TYPE);
  const late = Buffer.concat([Buffer.from('<br><b>Warning</b>: headers already sent\n'), INVOICE]);
  for (const [page, contentType] of [[INVOICE], [INVOICE, 'text/html'], [INVOICE, 'text/csv'], [OWNER_ONLY], [late]])
    expect((await semole.extract('Invoice', page, { contentType })).data).toEqual(READ);
  for (const contentType of [undefined, 'application/json'])
    expect(await semole.extract('Invoice', RTF, { contentType })).toMatchObject({
      data: null,
      reason: expect.stringMatching(/^It is an RTF/),
    });

  const type = { type: 'Bill', fields: { a: 'Text', b: 'Money' } };
  const site = await semole.learn(type, [{ page: INVOICE, values: { a: 'A-1041', b: '€1,234.50' } }]);
  const { data } = await semole.extract(type, await invoicePdf('B-7', '€99.00'), { site });
  expect(data).toEqual({ a: 'B-7', b: { amount: 99, currency: 'EUR' } });
  await expect(semole.learn(type, [{ page: LOCKED, values: { a: 'A-1041' } }])).rejects.toThrow(/encrypted PDF/);
});

test("a template's reply and `read` may be a PDF, of which no script runs and nothing is fetched", async () => {
  const site = await loopbackSite({ '/': '<a href=/get>Download</a>', '/letter': served(RTF, 'text/html') });
  const active = await pdfOf(({ text, document }) => {
    text('Invoice number: C-3', 50, 100);
    document.addJavaScript('open', `app.launchURL('${site.origin}/script'); this.submitForm('${site.origin}/form');`);
  });
  Object.assign(site.routes, {
    '/get': served(INVOICE, 'application/octet-stream'),
    '/active': served(active, 'text/html'),
  });
  const template = `type: Invoice\nurl: ${site.origin}/\nsteps: [{ click: Download }, { wait: Total due }]`;
  const semole = await semoleWith({ ...TYPE, 'site-templates/invoice/port.yaml': template }, { allowPrivate: true });
  const read = (path) => semole.query(`{ read(url: "${site.origin}${path}") { invoice { number } } }`);

  expect((await semole.query('{ invoice { number date total { amount currency } } }')).data.invoice).toEqual(READ);
  expect(await read('/active')).toEqual({ data: { read: { invoice: { number: 'C-3' } } } });
  const answer = JSON.stringify(await read('/letter'));
  expect(answer).toContain('It is an RTF document');
  expect(answer).not.toContain('does not fit');
  expect(site.paths).toEqual(['/', '/get', '/active', '/letter']);
});

test('the command finds PDFs and saved pages in a folder, carries on past the others, and prints nothing of its own', async () => {
  const cwd = folderWith({
    ...TYPE,
    'in/a.pdf': INVOICE,
    'in/b.PDF': LOCKED,
    'in/c.mht':
      'MIME-Version: 1.0\nContent-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n<p>Total due: =E2=82=AC5',
    'in/d.html': RTF,
    // pdf.js warns of an operator that it does not know.
    'in/e.txt': await pdfOf(({ text, page }) => {
      text('Total due: $7', 50, 100);
      page.pushOperators(PDFOperator.of('zz'));
    }),
  });
  const { status, stdout, stderr } = await startCli(['extract', 'Invoice', 'in'], { cwd }).ended;
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).total.amount),
  ).toEqual([1234.5, 5, 7]);
  expect(stderr.trim().split('\n')).toEqual([
    expect.stringMatching(/b\.PDF: It is an encrypted PDF/),
    expect.stringMatching(/d\.html: It is an RTF/),
  ]);
  expect(status).toBe(1);
});

test('a crawl passes over files that are served as pages', async () => {
  const page = (number) =>
    `<h1>Invoice</h1><p>Invoice number: N-${number}<p>Invoice date: ${number} March 2024<p>Total due: €${number}.00`;
  const paths = ['/files/a', '/files/b', '/c.pdf', ...[1, 2, 3, 4].map((number) => `/invoices/${number}`)];
  const site = await loopbackSite({
    '/': paths.map((path) => `<li><a href=${path}>See ${path}</a>`).join(''),
    '/files/a': served(LOCKED, 'text/html'),
    '/files/b': served(RTF, 'text/html'),
    ...Object.fromEntries([1, 2, 3, 4].map((number) => [`/invoices/${number}`, page(number)])),
  });
  const numbers = [];
  for await (const { data } of (await semoleWith(TYPE)).crawl('Invoice', site.origin, { rate: '100/s' }))
    numbers.push(data.number);
  expect(numbers.sort()).toEqual(['N-1', 'N-2', 'N-3', 'N-4']);
  expect(site.paths).toEqual(expect.arrayContaining(['/files/a', '/files/b']));
  expect(site.paths).not.toContain('/c.pdf');
});
