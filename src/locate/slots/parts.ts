import type { Element } from 'domhandler';
import { attributeOf, classesOf } from '../../page/dom/element.js';
import { firstChildOf, isElement } from '../../page/dom/nodes.js';
import type { Box, Group, Run } from '../../page/page.js';
import { classNamesOf } from '../../page/style/class-names.js';
import { append } from '../../support/lists.js';
import { once, type PageContext } from '../context.js';
import { runIndexAt, type Span, trimmed } from '../text/span.js';

/** An element that shows something, a text between elements (`#text`), or one of an element's lines (`#line`). */
export interface Part {
  id: number;
  node: Element;
  tag: string;
  /** Its classes, without those that mark a state or one item among its like. */
  classes: string[];
  /** Equal for parts with the same tag and classes. */
  look: string;
  parent: Part | undefined;
  children: Part[];
  depth: number;
  /** It holds the page's runs `from` up to `to`. A link or a picture with no words holds none. */
  from: number;
  to: number;
  cell: Group['cell'];
}

const UNSEEN = new Set(['script', 'style', 'head', 'template', 'noscript', 'option']);
const NO_CLASSES = { classes: [], look: '' };

/** The tree of a page's parts, and the way between them and its boxes. */
export class PartTree {
  /** Parents first. Lines are not among them. */
  readonly all: Part[] = [];
  readonly #boxOf: Box[] = [];
  readonly #firstRun: number[] = [];
  /** For each run, how many characters come before it. */
  readonly #offsets = [0];
  /** For each run, the innermost part that holds it. */
  readonly #leafOf: Part[] = [];
  readonly #byNode = new Map<Element, Part>();
  readonly #runsOf = new Map<Element, number[]>();
  readonly #looks = new Map<string, Pick<Part, 'classes' | 'look'>>();
  #count = 0;

  constructor(
    private readonly boxes: Box[],
    groups: Group[],
  ) {
    for (const box of boxes) {
      this.#firstRun.push(this.#boxOf.length);
      for (const { node, start, end } of box.runs) {
        this.#offsets.push((this.#offsets[this.#boxOf.length] as number) + end - start);
        append(this.#runsOf, node, this.#boxOf.push(box) - 1);
      }
    }
    const top = groups[0]?.node;
    const root = top && (this.#build(top) ?? this.#part(top, top.name));
    if (root) this.#place(root, 0);
    for (const { node, cell } of groups) {
      const part = cell && this.#byNode.get(node);
      if (part && node.name !== 'pre') part.cell = cell;
    }
  }

  of(node: Element): Part | undefined {
    return this.#byNode.get(node);
  }

  /** A number that orders places as they are read: the run's index, and a fraction for the offset in it. */
  positionOf({ box, start }: Span): number {
    const at = runIndexAt(box, start);
    const run = box.runs[at] as Run;
    return (this.#firstRun[box.index] as number) + at + (start - run.start) / (run.end - run.start + 1) / 2;
  }

  /** The same for a part. One with no words counts as just inside the nearest part around it that has some. */
  positionOfPart(part: Part): number {
    let holder = part;
    while (holder.parent && holder.from === holder.to) holder = holder.parent;
    return Math.min(part.from, holder.to - 0.25);
  }

  boxAt(position: number): Box {
    return this.#boxOf[Math.max(0, Math.min(Math.floor(position), this.#boxOf.length - 1))] as Box;
  }

  runAt(position: number): Run {
    const box = this.boxAt(position);
    return box.runs[position - (this.#firstRun[box.index] as number)] ?? (box.runs[0] as Run);
  }

  /** In characters. */
  lengthOf({ from, to }: Part): number {
    return (this.#offsets[to] as number) - (this.#offsets[from] as number);
  }

  /** The positions that a box covers. */
  extentOf(box: Box): [from: number, to: number] {
    const from = this.#firstRun[box.index] as number;
    return [from, from + box.runs.length];
  }

  /** The innermost part that holds some spans. */
  holderOf(spans: Span[]): Part {
    const [first, last] = [spans[0], spans.at(-1)] as [Span, Span];
    const leafAt = (span: Span) => this.#leafOf[Math.floor(this.positionOf(span))] ?? (this.all[0] as Part);
    return commonPart(
      leafAt(first),
      leafAt({ box: last.box, start: Math.max(last.start, last.end - 1), end: last.end }),
    );
  }

  /** What a part prints: one span for each of its first `most` boxes. */
  spansOf({ from, to }: Pick<Part, 'from' | 'to'>, most = Number.POSITIVE_INFINITY): Span[] {
    const spans: Span[] = [];
    for (let at = from; at < to && spans.length < most; ) {
      const box = this.#boxOf[at] as Box;
      const first = this.#firstRun[box.index] as number;
      const end = Math.min(to, first + box.runs.length);
      const [start, stop] = [(box.runs[at - first] as Run).start, (box.runs[end - first - 1] as Run).end];
      const span =
        start === 0 && stop === box.text.length ? { box, start, end: stop } : trimmed({ box, start, end: stop });
      if (span.end > span.start) spans.push(span);
      at = end;
    }
    return spans;
  }

  /** The lines that breaks part an element's own text into. */
  linesOf(part: Part): Part[] {
    const [first, last] = [this.#boxOf[part.from], this.#boxOf[part.to - 1]];
    const isBroken =
      part.tag === 'pre' ||
      (part.tag[0] !== '#' && part.node.children.some((child) => isElement(child) && child.name === 'br'));
    if (!first || !last || first === last || part.from === part.to || !isBroken) return [];
    const own = this.boxes
      .slice(first.index, last.index + 1)
      .filter(({ group, role }) => role !== 'image' && (group.node === first.group.node || group.node === part.node));
    return own.map((box) => {
      const [from, to] = this.extentOf(box);
      const line = Object.assign(this.#part(part.node, '#line'), {
        from: Math.max(from, part.from),
        to: Math.min(to, part.to),
      });
      return Object.assign(line, {
        parent: part,
        depth: part.depth + 1,
        cell: part.tag === 'pre' ? box.group.cell : undefined,
      });
    });
  }

  #part(node: Element, tag: string): Part {
    const { classes, look } = tag[0] === '#' ? NO_CLASSES : this.#lookOf(classesOf(node));
    return {
      id: this.#count++,
      node,
      tag,
      classes,
      look: tag + look,
      parent: undefined,
      children: [],
      depth: 0,
      from: -1,
      to: -1,
      cell: undefined,
    };
  }

  #lookOf(attribute: string | undefined): Pick<Part, 'classes' | 'look'> {
    if (!attribute) return NO_CLASSES;
    let known = this.#looks.get(attribute);
    if (!known) {
      const classes = classNamesOf(attribute)
        .map(({ look }) => look)
        .filter(Boolean)
        .sort();
      known = { classes, look: classes.length > 0 ? `.${classes.join('.')}` : '' };
      this.#looks.set(attribute, known);
    }
    return known;
  }

  #build(node: Element): Part | undefined {
    let children: Part[] = [];
    for (let child = firstChildOf(node); child; child = child.next) {
      const part = isElement(child) && !UNSEEN.has(child.name) ? this.#build(child) : undefined;
      if (part) children.push(part);
    }
    const runs = this.#runsOf.get(node);
    const isWordless = node.name === 'img' || (node.name === 'a' && attributeOf(node, 'href') !== undefined);
    if (!runs && children.length === 0 && !isWordless) return undefined;
    const part = this.#part(node, node.name);
    if (runs?.length === 1 && children.length === 0) this.#hold(part, runs[0] as number);
    else if (runs)
      children = interleaved(
        children,
        runs.map((run) => this.#hold(this.#part(node, '#text'), run)),
      );
    for (const { from, to } of children) {
      if (from >= 0 && (part.from < 0 || from < part.from)) part.from = from;
      if (to > part.to) part.to = to;
    }
    part.children = children;
    this.#byNode.set(node, part);
    return part;
  }

  #hold(part: Part, run: number): Part {
    part.from = run;
    part.to = run + 1;
    this.#leafOf[run] = part;
    return part;
  }

  /** A part with no words stands where the text before it ends. */
  #place(part: Part, cursor: number): void {
    this.all.push(part);
    if (part.from < 0) part.from = part.to = cursor;
    let at = part.from;
    for (const child of part.children) {
      child.parent = part;
      child.depth = part.depth + 1;
      this.#place(child, at);
      at = child.to;
    }
  }
}

function interleaved(elements: Part[], texts: Part[]): Part[] {
  const all: Part[] = [];
  let next = 0;
  for (const element of elements) {
    while (next < texts.length && (texts[next] as Part).from < element.from) all.push(texts[next++] as Part);
    all.push(element);
  }
  return all.concat(texts.slice(next));
}

export function commonPart(a: Part, b: Part): Part {
  let [ours, theirs] = [a, b];
  while (ours !== theirs && (ours.parent || theirs.parent)) {
    if (ours.depth >= theirs.depth) ours = ours.parent ?? ours;
    else theirs = theirs.parent ?? theirs;
  }
  return ours;
}

export function partAbove(part: Part, depth: number): Part {
  let above = part;
  while (above.parent && above.depth > depth) above = above.parent;
  return above;
}

export const partsOf = once(({ page }: PageContext) => new PartTree(page.boxes, page.groups));
