import { SourceFailure } from '../support/status.js';

/** What one page may hold. Each is far above what real pages bring, and keeps a hostile one cheap to refuse. */
export const PAGE_LIMITS = {
  bytes: { most: 20 * 1024 * 1024, of: 'bytes' },
  /** Everything that walks a page may recurse because of this one. */
  depth: { most: 1000, of: 'levels of nesting depth' },
  elements: { most: 500_000, of: 'elements' },
  shownNodes: { most: 200_000, of: 'elements and texts in a browser' },
  attributes: { most: 512, of: 'attributes on one element' },
  spans: { most: 1_000_000, of: 'table cells covered by spans (colspan and rowspan)' },
  pdfPages: { most: 200, of: 'pages in a PDF' },
  pdfWords: { most: 300_000, of: 'words in a PDF' },
  pdfBytes: { most: 100 * 1024 * 1024, of: 'bytes in a PDF when it is unpacked' },
} as const;

/** Refuses the page, naming the limit, when `count` is past it. */
export function checkLimit(limit: (typeof PAGE_LIMITS)[keyof typeof PAGE_LIMITS], count: number): void {
  if (count <= limit.most) return;
  throw new SourceFailure(
    'TOO_LARGE',
    `The page is past the limit of ${limit.most.toLocaleString('en-US')} ${limit.of}.`,
  );
}
