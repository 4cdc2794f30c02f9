import type { OpenPage, Pin } from '../protocol.js';
import { CAPTION_FONT, captionAt, obstaclesIn } from './captions.js';

/** Something to outline on the page. */
export interface Highlight {
  pins: Pin[];
  colour: string;
  /** Its width and style. */
  line?: string;
  /** The first that has room is shown. */
  captions?: string[];
}

/** The frame has no `allow-scripts`, and this keeps its styles from loading anything. */
const HEAD = `<!doctype html>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style id="semole-own">
  :where(html) { font-family: system-ui, sans-serif }
  :where([data-link]) { color: #1a4fc4; text-decoration: underline }
  :where([data-was=button], [data-was=input], [data-was=select]):not(:empty) { border: 1px solid #bbb; border-radius: 4px; padding: 0 6px }
  semole-text { cursor: pointer; user-select: text !important; pointer-events: auto !important }
  semole-text:hover { background: #2456d622 }
  .semole-plain body :not(style, semole-marks) { all: revert !important }
  .semole-plain body [hidden] { display: block !important }
</style>`;

/** The room above a value that is scrolled to, in pixels. */
const MARGIN = 40;

/** The foreign page in its sandbox. It turns clicks and selections into pins, and pins into outlines. */
export class PageFrame {
  #texts = new Map<number, HTMLElement[]>();
  #highlights: Highlight[] = [];
  #layer = make('div');

  constructor(
    private readonly frame: HTMLIFrameElement,
    private readonly listener: {
      onClick(run: Pin, isLink: boolean): void;
      onSelect(pin: Pin): void;
      onKey(event: KeyboardEvent): void;
    },
  ) {
    new ResizeObserver(() => this.#draw()).observe(frame);
  }

  async show(page: OpenPage): Promise<void> {
    // A new frame first loads an empty page.
    const loaded = new Promise((resolve) =>
      this.frame.addEventListener('load', () => this.#document.URL === 'about:srcdoc' && resolve(undefined)),
    );
    this.frame.srcdoc = HEAD + page.html;
    await loaded;
    const document = this.#document;
    unpin(document);
    this.#texts = new Map();
    for (const text of document.querySelectorAll<HTMLElement>('semole-text')) {
      const box = Number(text.dataset.box);
      this.#texts.set(box, [...(this.#texts.get(box) ?? []), text]);
    }
    // In a shadow root, the outlines are out of reach of the page's own styles.
    const host = document.documentElement.appendChild(document.createElement('semole-marks'));
    host.style.cssText = 'all: initial; position: absolute; top: 0; left: 0; z-index: 2147483647; pointer-events: none';
    this.#layer = host.attachShadow({ mode: 'open' }).appendChild(make('div'));
    document.addEventListener('mouseup', (event) => this.#pick(event));
    // A part of the page may scroll by itself, away from under its outlines.
    document.addEventListener('scroll', ({ target }) => target !== document && this.#draw(), true);
    document.addEventListener('keydown', this.listener.onKey);
    // With the focus inside it, a frame itself matches no `:focus`.
    for (const name of ['focus', 'blur'])
      document.defaultView?.addEventListener(name, () => this.frame.classList.toggle('focused', name === 'focus'));
  }

  /** Without the page's styles, what it keeps in closed tabs and menus can be seen. */
  setPlain(plain: boolean): void {
    const { classList } = this.#document.documentElement;
    if (classList.contains('semole-plain') === plain) return;
    classList.toggle('semole-plain', plain);
    for (const sheet of this.#document.styleSheets)
      sheet.disabled = plain && (sheet.ownerNode as Element).id !== 'semole-own';
    this.#draw();
  }

  highlight(highlights: Highlight[]): void {
    if (JSON.stringify(highlights) === JSON.stringify(this.#highlights)) return;
    this.#highlights = highlights;
    this.#draw();
  }

  isVisible(box: number): boolean {
    return this.#texts.get(box)?.some((text) => text.getClientRects().length > 0) ?? false;
  }

  /** What a value's place calls it: a heading is a name, and a cell has its column's header. */
  labelOf({ box }: Pin): string | undefined {
    const text = this.#texts.get(box)?.[0];
    if (text?.closest('h1, h2, h3')) return 'name';
    const cell = text?.closest('td');
    const headers = cell?.closest('table')?.rows[0]?.cells ?? [];
    const isHeaded = headers.length > 1 && [...headers].every(({ tagName }) => tagName === 'TH');
    return cell && isHeaded ? (headers[cell.cellIndex]?.textContent ?? undefined) : undefined;
  }

  reveal({ box }: Pin): void {
    const text = this.#texts.get(box)?.[0];
    const { top = 0, bottom = 0 } = text?.getBoundingClientRect() ?? {};
    text?.scrollIntoView({
      block: top < 0 || bottom > this.frame.clientHeight ? 'center' : 'nearest',
      inline: 'nearest',
    });
  }

  /** Scrolls to where the most of some places can be seen at once. */
  revealMost(pins: Pin[]): void {
    const height = this.frame.clientHeight - 2 * MARGIN;
    const tops = pins.flatMap((pin) => this.#rectangleOf(pin)?.y ?? []).sort((a, b) => a - b);
    const seenFrom = (from: number) => tops.filter((top) => top >= from && top <= from + height).length;
    const [best = 0] = [0, ...tops].sort((a, b) => seenFrom(b) - seenFrom(a));
    if (best !== 0) this.frame.contentWindow?.scrollBy({ top: best - MARGIN, behavior: 'instant' });
  }

  get #document(): Document {
    return this.frame.contentDocument as Document;
  }

  #pick({ target }: MouseEvent): void {
    const selection = this.#document.getSelection();
    if (selection && !selection.isCollapsed) {
      const pin = this.#pinOf(selection.getRangeAt(0));
      selection.removeAllRanges();
      if (pin) this.listener.onSelect(pin);
      return;
    }
    const texts = (target as Element).querySelectorAll<HTMLElement>('semole-text');
    // A click beside the text of a cell or a line means that text, when there is no other.
    const onlyBox = new Set([...texts].map(({ dataset }) => dataset.box)).size === 1;
    const text =
      (target as Element).closest<HTMLElement>('semole-text') ?? (onlyBox ? texts[texts.length - 1] : undefined);
    if (text) this.listener.onClick(extentOf(text), text.closest('[data-link]') !== null);
  }

  #pinOf(range: Range): Pin | undefined {
    const touched = [...this.#document.querySelectorAll<HTMLElement>('semole-text')].flatMap((text) => {
      const extent = extentOf(text);
      const start = extent.start + (range.startContainer.parentNode === text ? range.startOffset : 0);
      const end = range.endContainer.parentNode === text ? extent.start + range.endOffset : extent.end;
      return text.firstChild && range.intersectsNode(text.firstChild) && start < end
        ? { box: extent.box, start, end }
        : [];
    });
    const [first, last] = [touched[0], touched.at(-1)];
    return first && last && { ...first, end: last.end, endBox: last.box };
  }

  #draw(): void {
    if (!this.#layer.isConnected || !this.frame.contentDocument) return;
    const origin = this.#layer.getBoundingClientRect();
    const obstacles = this.#highlights.some(({ captions }) => captions?.length) ? obstaclesIn(this.#document) : [];
    const drawn = this.#highlights.flatMap(({ pins, colour, line = '2px solid', captions = [] }) => {
      const rectangles = pins.flatMap((pin) => this.#rectangleOf(pin) ?? []);
      const outlines = rectangles.map(({ x, y, width, height }) => {
        const outline = make('div');
        outline.style.cssText = `position: absolute; left: ${x - origin.x - 1}px; top: ${y - origin.y}px; width: ${width + 2}px;
          height: ${height}px; outline: ${line} ${colour}; border-radius: 3px; background: ${colour}14`;
        return outline;
      });
      const caption =
        rectangles[0] && captionAt(rectangles[0], captions, obstacles, this.#document.documentElement.clientWidth);
      if (!caption) return outlines;
      const tag = make('span', {}, caption.text);
      const { x, y, width, height } = caption.place;
      tag.style.cssText = `position: absolute; left: ${x - origin.x}px; top: ${y - origin.y}px; width: ${width}px; border-radius: 4px;
        font: ${CAPTION_FONT}; line-height: ${height}px; text-align: center; white-space: nowrap; color: #fff; background: ${colour}`;
      return [...outlines, tag];
    });
    this.#layer.replaceChildren(...drawn);
  }

  #rectangleOf({ box, start, end, endBox = box }: Pin): DOMRect | undefined {
    const first = this.#texts.get(box)?.find((text) => extentOf(text).end > start);
    const last = this.#texts.get(endBox)?.findLast((text) => extentOf(text).start < end);
    if (!first?.firstChild || !last?.firstChild) return undefined;
    const range = this.#document.createRange();
    range.setStart(first.firstChild, Math.max(0, start - extentOf(first).start));
    range.setEnd(last.firstChild, Math.min(end, extentOf(last).end) - extentOf(last).start);
    const rectangle = range.getBoundingClientRect();
    return rectangle.width > 0 ? rectangle : undefined;
  }
}

/** With no scripts, a banner cannot be dismissed, nor the scrolling that it has locked. So it takes its place in the flow. */
function unpin(document: Document): void {
  const pinned = [...document.querySelectorAll<HTMLElement>('body *')].filter((element) =>
    ['fixed', 'sticky'].includes(getComputedStyle(element).position),
  );
  for (const { style } of pinned) style.setProperty('position', 'static', 'important');
  for (const { style } of [document.documentElement, document.body])
    style.setProperty('overflow', 'visible', 'important');
}

function extentOf({ dataset, textContent }: HTMLElement): Pin {
  const start = Number(dataset.start);
  return { box: Number(dataset.box), start, end: start + (textContent?.length ?? 0) };
}

type Child = Node | string | false | null | undefined;

/** Makes an element. Text is always set as text, since it comes from foreign pages. */
function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => typeof child === 'string' || child instanceof Node));
  return element;
}
