import { type AnyNode, type Element, isTag } from 'domhandler';
import { commonAncestor } from '../../lpath/tree.js';
import type { Box, Run } from '../../page/page.js';
import { firstIndex } from '../../support/lists.js';
import { once } from '../context.js';
import type { Span } from './span.js';

/** A range of the page text. */
export interface Range {
  start: number;
  end: number;
}

/** A run, by its place on the page text. */
export interface PlacedRun extends Range {
  run: Run;
  box: Box;
}

const ALPHANUMERIC = /[\p{L}\p{N}]/u;

export const hasAlphanumeric = (text: string): boolean => ALPHANUMERIC.test(text);

/** What is left of a text when case, accents, spacing and punctuation are set aside. */
export const keyOf = (text: string): string =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '');

export const overlap = (a: Range, b: Range): boolean => a.start < b.end && b.start < a.end;

export const covers = (outer: Range, inner: Range): boolean => outer.start <= inner.start && inner.end <= outer.end;

/** All of a page's boxes as one text, a line each, so that what any locator finds can be compared by its range. */
export class PageText {
  readonly text: string;
  /** Those that are more than spaces, in order. */
  readonly placedRuns: PlacedRun[] = [];
  readonly #starts = new Map<Box, number>();
  readonly #ranges = new Map<AnyNode, Range>();

  constructor(shown: Box[]) {
    this.text = shown.map((box) => box.text).join('\n');
    let offset = 0;
    for (const box of shown) {
      this.#starts.set(box, offset);
      for (const run of box.runs) {
        const { start, end } = this.trim({ start: offset + run.start, end: offset + run.end });
        if (start < end) this.placedRuns.push({ start, end, run, box });
      }
      offset += box.text.length + 1;
    }
    this.#measureElements();
  }

  /** Where an element's text is printed; undefined when none of it is. */
  rangeOf(node: AnyNode): Range | undefined {
    return this.#ranges.get(node);
  }

  /** Every element that prints something. */
  *elements(): Generator<Element> {
    for (const node of this.#ranges.keys()) if (isTag(node)) yield node;
  }

  textOf({ start, end }: Range): string {
    return this.text.slice(start, end).replaceAll('\n', ' ');
  }

  /** The run that holds an offset, or the last one before it. */
  placedRunAt(offset: number): PlacedRun {
    return this.placedRuns[this.#indexAt(offset)] as PlacedRun;
  }

  placedRunsIn({ start, end }: Range): PlacedRun[] {
    return this.placedRuns.slice(this.#indexAt(start), this.#indexAt(Math.max(start, end - 1)) + 1);
  }

  has(box: Box): boolean {
    return this.#starts.has(box);
  }

  lineOf(box: Box): Range {
    const start = this.#starts.get(box);
    return start === undefined ? { start: 0, end: 0 } : { start, end: start + box.text.length };
  }

  lineAt(offset: number): Range {
    return this.lineOf(this.placedRunAt(offset).box);
  }

  /** The innermost element that holds a range. */
  nodeOf({ start, end }: Range): Element {
    const [first, last] = [this.placedRunAt(start).run.node, this.placedRunAt(end - 1).run.node];
    const common = first === last ? first : commonAncestor([first, last]);
    return common && isTag(common) ? common : first;
  }

  spansOf(range: Range): Span[] {
    return [...new Set(this.placedRunsIn(range).map((placed) => placed.box))].map((box) => {
      const line = this.lineOf(box);
      return { box, start: Math.max(0, range.start - line.start), end: Math.min(range.end, line.end) - line.start };
    });
  }

  rangeOfSpan({ box, start, end }: Span): Range {
    const offset = this.lineOf(box).start;
    return { start: offset + start, end: offset + end };
  }

  /** From the start of the first to the end of the last. */
  rangeOfSpans(spans: Span[]): Range | undefined {
    const shown = spans.filter(({ box }) => this.has(box));
    const [first, last] = [shown[0], shown.at(-1)];
    return first && last && { start: this.rangeOfSpan(first).start, end: this.rangeOfSpan(last).end };
  }

  /** The offset of the first letter or digit from an offset on; the text's length when there is none. */
  alphanumericFrom(offset: number): number {
    let at = offset;
    while (at < this.text.length && !hasAlphanumeric(this.text.charAt(at))) at += 1;
    return at;
  }

  /** The offset just past the last letter or digit before an offset; 0 when there is none. */
  alphanumericUpTo(offset: number): number {
    let at = offset;
    while (at > 0 && !hasAlphanumeric(this.text.charAt(at - 1))) at -= 1;
    return at;
  }

  /** Drops the characters at both ends that a pattern matches. */
  trim({ start, end }: Range, blank = /\s/): Range {
    while (start < end && blank.test(this.text.charAt(start))) start += 1;
    while (start < end && blank.test(this.text.charAt(end - 1))) end -= 1;
    return { start, end };
  }

  #indexAt(offset: number): number {
    return Math.max(0, firstIndex(this.placedRuns, (placed) => placed.start > offset) - 1);
  }

  /** Each walk up stops at the first ancestor that is done, which keeps both passes linear. */
  #measureElements(): void {
    for (const { run, start } of this.placedRuns) {
      for (let node: AnyNode | null = run.node; node && !this.#ranges.has(node); node = node.parent) {
        this.#ranges.set(node, { start, end: 0 });
      }
    }
    for (const { run, end } of this.placedRuns.toReversed()) {
      for (let node: AnyNode | null = run.node; node; node = node.parent) {
        const range = this.#ranges.get(node);
        if (!range || range.end > 0) break;
        range.end = end;
      }
    }
  }
}

/** The words that stand in for a picture come and go with badges and icons, and are no part of the text beside it. */
export function isDescription({ role, runs, text }: Box): boolean {
  return role === 'image' && Object.values(runs[0]?.node.attribs ?? {}).some((value) => keyOf(value) === keyOf(text));
}

export const pageTextOf = once(({ page }) => new PageText(page.boxes.filter((box) => !isDescription(box))));
