// A caption goes beside its value only where it hides nothing: no text, no other cell and no other caption.

export const CAPTION_FONT = '600 11px system-ui, sans-serif';

/** In pixels. */
const [HEIGHT, PADDING, GAP] = [16, 6, 6];

export interface Obstacle {
  place: DOMRect;
  /** A caption may stand in its own value's cell. */
  isCell?: boolean;
}

const pen = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
pen.font = CAPTION_FONT;

export const obstaclesIn = (document: Document): Obstacle[] =>
  [...document.querySelectorAll('semole-text, td, th')].flatMap((element) =>
    [...element.getClientRects()].map((place) => ({ place, isCell: element.localName !== 'semole-text' })),
  );

const overlap = (a: DOMRect, b: DOMRect) =>
  a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;

/** The first text that has room, and its place, which then is an obstacle too. */
export function captionAt(value: DOMRect, texts: string[], obstacles: Obstacle[], pageWidth: number) {
  for (const text of texts) {
    const width = Math.ceil(pen.measureText(text).width) + 2 * PADDING;
    const middle = value.top + (Math.min(value.height, 2 * HEIGHT) - HEIGHT) / 2;
    const corners = [
      [value.right + GAP, middle],
      [value.left, value.top - HEIGHT - 2],
      [value.left, value.bottom + 2],
      [value.left - width - GAP, middle],
    ];
    const isFree = (place: DOMRect) =>
      place.left >= 0 &&
      place.right <= pageWidth &&
      obstacles.every((other) => !overlap(other.place, place) || (other.isCell && overlap(other.place, value)));
    const place = corners.map(([x, y]) => new DOMRect(x, y, width, HEIGHT)).find(isFree);
    if (!place) continue;
    obstacles.push({ place });
    return { text, place };
  }
  return undefined;
}
