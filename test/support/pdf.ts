import { degrees, PDFDocument, StandardFonts } from 'pdf-lib';

/**
 * A PDF with a page for each function, which prints on it in points from the top left. `turn` draws the page on its
 * side, as wide tables are.
 */
export async function pdfOf(pages, { turn = false, font = StandardFonts.Helvetica } = {}) {
  const document = await PDFDocument.create();
  const [plain, strong] = await Promise.all(
    [font, StandardFonts.HelveticaBold].map((name) => document.embedFont(name)),
  );
  for (const draw of [pages].flat()) {
    const page = document.addPage([600, 800]);
    const place = (x, y) => (turn ? { x: y, y: x } : { x, y: 800 - y });
    const text = (words, x, y, { size = 10, bold = false, right = false } = {}) => {
      const face = bold ? strong : plain;
      const left = right ? x - face.widthOfTextAtSize(words, size) : x;
      page.drawText(words, { ...place(left, y), size, font: face, rotate: degrees(turn ? 90 : 0) });
    };
    /** Each row is a line. A negative edge is the right one of its column. */
    const rows = (lines, edges, top, { step = 14, bold = false } = {}) => {
      for (const [row, cells] of lines.entries())
        for (const [at, cell] of cells.entries())
          if (cell) text(cell, Math.abs(edges[at]), top + row * step, { bold, right: edges[at] < 0 });
    };
    const rule = (x1, y1, x2, y2) => page.drawLine({ start: place(x1, y1), end: place(x2, y2), thickness: 0.5 });
    await draw({ text, rows, rule, page, document });
  }
  return Buffer.from(await document.save());
}

export const INVOICE_FIELDS = {
  number: { is: 'Text', label: 'Invoice number' },
  date: { is: 'Date', label: 'Invoice date' },
  total: { is: 'Money', label: 'Total due' },
};

export const invoicePdf = (number = 'A-1041', total = '€1,234.50') =>
  pdfOf(({ text, rows }) => {
    text('Invoice', 50, 70, { size: 22, bold: true });
    rows(
      [
        ['Invoice number:', number],
        ['Invoice date:', '14 March 2024'],
        ['Due date:', '13 April 2024'],
      ],
      [330, 430],
      120,
    );
    rows([['Item', 'Qty', 'Amount']], [50, -400, -550], 200, { bold: true });
    rows(
      [
        ['Rope', '2', '€34.50'],
        ['Anchor', '1', '€1,000.00'],
      ],
      [50, -400, -550],
      216,
    );
    rows(
      [
        ['Tax', '€200.00'],
        ['Total due', total],
      ],
      [430, -550],
      270,
    );
  });
