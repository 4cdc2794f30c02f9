// The one place where a reply's format decides how it is read. A format's code is loaded when it is first met.
import { checkLimit, PAGE_LIMITS } from '../limits.js';
import type { PageInput } from '../page.js';
import { sniff } from './sniff.js';

/**
 * A reply as the default renderer takes it: a PDF or a page saved as a single file becomes HTML, and any text stays as
 * it is. Throws `Unreadable`, which names the format, for all else.
 */
export async function asMarkup<Input extends PageInput>(input: Input): Promise<Input> {
  const format = sniff(input.body);
  if (format === 'text') return input;
  checkLimit(PAGE_LIMITS.bytes, input.body.length);
  if (format === 'pdf') return { ...input, ...(await (await import('../pdf/index.js')).pdfAsHtml(input)) };
  if (format === 'mime') return { ...input, ...(await (await import('./mhtml.js')).unpack(input)) };
  await (await import('./name.js')).refuseUnlessText(input);
  return input;
}
