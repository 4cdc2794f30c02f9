import { selectAll } from 'css-select';
import type { AnyNode, Element } from 'domhandler';
import { imageAddressOf } from '../../page/flow/replaced.js';
import { sniff } from '../../page/formats/sniff.js';
import { renderPage } from '../../page/index.js';
import type { Box, ImageLine, PageInput } from '../../page/page.js';
import type { Tools } from '../plugins.js';

/** An image that the page makes smaller than this, in pixels, is a spacer or a bullet. */
const LEAST_SIDE = 8;
const PLACEHOLDER: ImageLine[] = [{ size: 16, columns: [{ x: 0, text: '?' }] }];

/** The images that a page shows, those of its main content first: each address as it is written, and in full. */
export async function images(input: PageInput, { renderers }: Tools): Promise<{ written: string; url: string }[]> {
  // A PDF's pictures are not read, and any other file is named when it is read.
  if (!input.renderer && ['pdf', 'other'].includes(sniff(input.body))) return [];
  const { document } = await renderPage(input, renderers);
  const addresses = selectAll<AnyNode, Element>('img', document)
    .filter(isLargeEnough)
    .flatMap((image) => imageAddressOf(image) ?? []);
  // With some text in every image, the boxes tell which of them are on show, and where.
  const imageTexts = Object.fromEntries(addresses.map((address) => [address, PLACEHOLDER]));
  const { boxes, baseUrl } = await renderPage({ ...input, imageTexts }, renderers);
  const shown = boxes
    .toSorted((a, b) => isAside(a) - isAside(b))
    .flatMap(({ runs }) => runs.flatMap(({ image }) => image ?? []));
  return [...new Set(shown)].flatMap((written) => {
    const url = Object.hasOwn(imageTexts, written) && URL.parse(written.trim(), baseUrl);
    return url && /^(?:https?|data):$/.test(url.protocol) ? [{ written, url: url.href }] : [];
  });
}

const isLargeEnough = ({ attribs }: Element): boolean =>
  ![attribs.width, attribs.height].some((side) => side && Number(side) < LEAST_SIDE);

const isAside = ({ region, folded }: Box): number => Number(region !== 'main' || folded);
