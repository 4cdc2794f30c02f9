import type { Element, Text } from 'domhandler';
import { withItem } from '../../support/lists.js';
import type { Box, Group, GroupKind, ImageLine } from '../page.js';
import { PLAIN_STYLE, type Style } from '../style/style.js';
import { type Arrangement, CHARACTER_WIDTH, type GroupItem, widthOfContent, widthOfText } from './layout-item.js';
import { LineBuilder } from './line.js';
import { placeCells } from './table.js';
import type { TextStyle } from './text-style.js';
import { tabulate } from './text-table.js';

/** A group as its element describes it. */
export interface FlowBlock {
  node: Element;
  kind: GroupKind;
  style: Style;
  arrangement: Arrangement;
  beside: boolean;
  look: string;
  hints: string;
}

const PLAIN_BLOCK = {
  kind: 'block',
  style: PLAIN_STYLE,
  arrangement: 'flow',
  beside: false,
  look: '',
  hints: '',
} as const;

/** An image takes less room than the words that describe it. */
const WIDEST_IMAGE = 160;
const TAB_WIDTH = 8;
/** A column of preformatted text runs on over single spaces, and over two after a sentence. */
const COLUMN = /\S(?:\S| (?=\S)|(?<=[.!?]) {2}(?=\p{Lu}))*/gu;

/** Collects boxes and groups in reading order, as text is written and blocks open and close. */
export class FlowBuilder {
  readonly boxes: Box[] = [];
  readonly groups: Group[] = [];
  readonly line = new LineBuilder();
  readonly root: GroupItem;
  current: GroupItem;
  #nodes: (Element | Text)[] = [];
  #startsLine = false;
  #indent = 0;
  /** How far along its line preformatted text has come, in characters. */
  #column = 0;
  /** The index of the box that follows the last horizontal rule. */
  #ruledAt = -1;
  #spanned = 0;
  /** The block that preformatted text was last written in. */
  #preformatted: GroupItem | undefined;
  /** Images met in the middle of a sentence, which follow it rather than cut it. */
  #waiting: { text: string; textStyle: TextStyle }[] = [];

  constructor(node: Element) {
    this.root = this.#add({ ...PLAIN_BLOCK, node });
    this.current = this.root;
  }

  write(node: Text, textStyle: TextStyle): void {
    if (textStyle.keeps === 'nothing') {
      this.#print(node.data, node, textStyle);
      return;
    }
    for (const [index, text] of node.data.split('\n').entries()) {
      if (index > 0) this.breakLine();
      if (textStyle.keeps === 'columns') this.#printColumns(text, node, textStyle);
      else this.#print(text, node, textStyle);
    }
  }

  /** Gives a control's value or an image's description a box of its own. */
  writeApart(text: string, textStyle: TextStyle): void {
    if (textStyle.role === 'image' && this.line.first && !this.line.endsWith(':')) {
      this.#waiting.push({ text, textStyle });
      return;
    }
    this.endBox();
    this.#print(text, textStyle.node, textStyle);
    this.endBox();
  }

  /** Text that was read in an image stands where the image does: a few words in their sentence, and more as a block. */
  writeImageText(lines: ImageLine[], textStyle: TextStyle): void {
    const [first, ...more] = lines.flatMap(({ columns }) => columns);
    if (first && more.length === 0) {
      this.#print(` ${first.text} `, textStyle.node, textStyle);
      return;
    }
    const parent = this.open({ ...PLAIN_BLOCK, node: textStyle.node, look: 'img', hints: textStyle.hints });
    const usual = lines.map(({ size }) => size).sort((a, b) => a - b)[(lines.length - 1) >> 1] ?? 1;
    for (const { size, columns } of lines) {
      // Letters that rise and drop make lines of one size differ by a third.
      const lineStyle = {
        ...textStyle,
        role: 'text' as const,
        size: size > usual * 1.4 ? Math.round(textStyle.size * 1.5) : textStyle.size,
      };
      for (const { x, text } of columns) {
        this.#indent = 1 + Math.round((x * textStyle.size) / Math.max(1, usual));
        this.#print(text, textStyle.node, lineStyle);
        this.endBox();
      }
      this.breakLine();
    }
    this.close(parent, false);
  }

  breakLine(): void {
    this.endBox();
    this.#startsLine = true;
    this.#column = 0;
  }

  endBox(): void {
    const { text, runs, first } = this.line;
    if (!first) return;
    const box: Box = {
      index: this.boxes.length,
      text,
      rect: { x: 0, y: 0, width: 0, height: 0 },
      runs,
      role: first.role,
      level: first.role === 'heading' ? first.level : 0,
      region: 'main',
      group: this.current.group,
      folded: first.folded,
      ruled: this.#ruledAt === this.boxes.length,
    };
    this.boxes.push(box);
    const natural = box.role === 'image' ? Math.min(WIDEST_IMAGE, widthOfText(box)) : widthOfText(box);
    this.current.items = withItem(this.current.items, {
      natural,
      beside: true,
      startsLine: this.#startsLine,
      box,
      indent: this.#indent,
      nodes: this.#nodes,
    });
    this.line.clear();
    this.#nodes = [];
    this.#startsLine = false;
    this.#indent = 0;
    if (this.#waiting.length > 0)
      for (const image of this.#waiting.splice(0)) this.writeApart(image.text, image.textStyle);
  }

  /** Returns the group that was open, to be handed back to `close`. */
  open(block: FlowBlock): GroupItem {
    this.endBox();
    const parent = this.current;
    this.current = this.#add(block, parent.group);
    this.#startsLine = false;
    this.#column = 0;
    return parent;
  }

  /** An empty group is dropped, unless it marks a gap. */
  close(parent: GroupItem, marksGap: boolean): void {
    this.endBox();
    const item = this.current;
    const { group } = item;
    group.end = this.boxes.length;
    this.current = parent;
    if (group.node.name === 'hr') this.#ruledAt = group.end;
    if (group.end === group.start && !marksGap) {
      this.groups.length = group.index;
      this.#startsLine = item.startsLine || !item.beside;
      return;
    }
    if (item === this.#preformatted) tabulate(item, this.#addPart);
    if (group.kind === 'table') this.#spanned = placeCells(group, this.#spanned);
    item.natural = widthOfContent(item);
    parent.items = withItem(parent.items, item);
    parent.group.children = withItem(parent.group.children, group);
    this.#startsLine = false;
  }

  finish(): void {
    this.endBox();
    this.root.group.end = this.boxes.length;
  }

  #add({ node, kind, style, arrangement, beside, look, hints }: FlowBlock, parent?: Group): GroupItem {
    const group: Group = {
      index: this.groups.length,
      kind,
      parent,
      children: [],
      depth: parent ? parent.depth + 1 : 0,
      start: this.boxes.length,
      end: this.boxes.length,
      rect: { x: 0, y: 0, width: 0, height: 0 },
      horizontal: false,
      cell: undefined,
      look,
      hints,
      node,
    };
    this.groups.push(group);
    const startsLine = this.#startsLine || style.clears || kind === 'term';
    return { natural: 0, beside, startsLine, box: undefined, group, style, arrangement, items: [] };
  }

  /** A table, row or cell that no element stands for. */
  readonly #addPart = (kind: GroupKind, { group }: GroupItem): GroupItem =>
    this.#add(
      { ...PLAIN_BLOCK, node: group.node, kind, look: kind, arrangement: kind === 'row' ? 'row' : 'flow' },
      group,
    );

  #print(text: string, node: Element | Text, textStyle: TextStyle): void {
    if (this.line.write(text, textStyle)) this.#nodes = withItem(this.#nodes, node);
  }

  #printColumns(source: string, node: Text, textStyle: TextStyle): void {
    const text = source.includes('\t') ? withoutTabs(source, this.#column) : source;
    let end = 0;
    this.#preformatted = this.current;
    for (const { 0: words, index } of text.matchAll(COLUMN)) {
      if (index - end > 1) this.endBox();
      if (!this.line.first) this.#indent = Math.round((this.#column + index) * textStyle.size * CHARACTER_WIDTH);
      this.#print(text.slice(end, index + words.length), node, textStyle);
      end = index + words.length;
    }
    if (text.length - end > 1) this.endBox();
    else this.line.write(text.slice(end), textStyle);
    this.#column += text.length;
  }
}

/** A tab becomes at least two spaces, so that it always parts columns. */
function withoutTabs(text: string, column: number): string {
  let added = 0;
  return text.replace(/\t/g, (_, index: number) => {
    const width = TAB_WIDTH + 1 - ((column + index + added + 1) % TAB_WIDTH);
    added += width - 1;
    return ' '.repeat(width);
  });
}
