import { type ChildNode, type Document, Element, type ParentNode } from 'domhandler';
import { classesOf } from '../dom/element.js';
import { firstChildOf, isElement, isText } from '../dom/nodes.js';
import type { Box, GroupKind, PageInput } from '../page.js';
import type { ClassList, ClassLists } from '../style/class-lists.js';
import { isPinned, PLAIN_STYLE, type Style, withDeclared } from '../style/style.js';
import { isBlockTag, styleOfTag, UNSEEN_TAGS } from '../style/tags.js';
import { arrangementOf, groupKindOf, isBlock, standsBeside, takeRole } from './blocks.js';
import { FlowBuilder } from './builder.js';
import { isClosed, isFolded } from './folding.js';
import { isFootnoteMark } from './footnote.js';
import { isDecoy } from './hidden.js';
import { hintsOf, joinHints, lookOf } from './hints.js';
import { Gap } from './line.js';
import { descriptionOf, type Replacement, replacementOf } from './replaced.js';
import { plainTextStyle, type TextStyle, textStyleInside } from './text-style.js';

/** What a renderer knows of a document's looks. */
export interface Styling {
  styleOf(element: Element, classList: ClassList): Style;
  classLists: ClassLists;
  /** The ids that some link or button opens. */
  targets: ReadonlySet<string>;
  imageTexts: PageInput['imageTexts'];
  /** Every style sheet was seen, so nothing need be guessed. */
  complete: boolean;
}

/** Unclosed inline tags would otherwise pile up their names. */
const LONGEST_HINTS = 300;

/** Walks a document in reading order, and turns what can be seen of it into boxes and groups. */
export function flow(document: Document, styling: Styling): FlowBuilder {
  const html = document.children.find((node): node is Element => isElement(node) && node.name === 'html');
  const body = html?.children.find((node): node is Element => isElement(node) && node.name === 'body');
  const root = body ?? document.children.find(isElement) ?? new Element('body', {});
  const builder = new FlowBuilder(root);
  const textStyle = plainTextStyle(root);
  const sizeOf = (element: Element): number =>
    textStyleInside(textStyle, element, styling.styleOf(element, styling.classLists.get(classesOf(element) ?? '')))
      .size;
  if (html) textStyle.rootSize = sizeOf(html);
  // A page that hides its whole body shows it again once its scripts have run.
  if (body) textStyle.size = sizeOf(body);
  new Walk(builder, styling).children(body ?? document, textStyle, false);
  builder.finish();
  return builder;
}

/** The same for one element, as if it were the whole page. Nothing is seen of one that lies in a hidden element. */
export function flowAlone(element: Element, styling: Styling): Box[] {
  const builder = new FlowBuilder(element);
  const walk = new Walk(builder, styling);
  const textStyle = walk.textStyleAround(element);
  if (textStyle) walk.node(element, textStyle, false);
  builder.finish();
  return builder.boxes;
}

class Walk {
  constructor(
    private readonly builder: FlowBuilder,
    private readonly styling: Styling,
  ) {}

  /** In a row or a grid, every child is a block (`blocks`). */
  children(parent: ParentNode, textStyle: TextStyle, blocks: boolean): void {
    for (let node = firstChildOf(parent); node; node = node.next) this.node(node, textStyle, blocks);
  }

  /** What an element inherits; undefined when one of its ancestors is never seen. */
  textStyleAround({ parent }: Element): TextStyle | undefined {
    if (!parent || !isElement(parent)) return undefined;
    if (parent.name === 'body' || !parent.parent || !isElement(parent.parent)) return plainTextStyle(parent);
    const outer = this.textStyleAround(parent);
    if (!outer || UNSEEN_TAGS.has(parent.name)) return undefined;
    const { classLists, targets } = this.styling;
    const classList = classLists.get(classesOf(parent) ?? '');
    const style = this.styling.styleOf(parent, classList);
    if (style.display !== 'none' && !style.invisible) return textStyleInside(outer, parent, style);
    const outerHints = hintsOf(parent.parent, classLists.get(classesOf(parent.parent) ?? ''));
    const opens = isFolded(parent, hintsOf(parent, classList), outerHints, targets);
    return opens ? textStyleInside(outer, parent, opened(parent, style)) : undefined;
  }

  node(node: ChildNode, textStyle: TextStyle, asBlock: boolean): void {
    if (isText(node)) {
      if (!textStyle.invisible) this.builder.write(node, textStyle);
    } else if (isElement(node)) {
      if (node.namespace === undefined || !UNSEEN_TAGS.has(node.name)) this.#element(node, textStyle, asBlock);
    } else if (node.type === 'cdata') this.children(node, textStyle, asBlock);
  }

  #element(element: Element, outer: TextStyle, asBlock: boolean): void {
    const classList = this.styling.classLists.get(classesOf(element) ?? '');
    let style = this.styling.styleOf(element, classList);
    const hints = hintsOf(element, classList);
    let folded =
      (element.name === 'summary' ? outer.summaryFolded : outer.folded) ||
      isClosed(element, this.styling.complete ? undefined : classList);
    const isHidden = style.display === 'none' || isDecoy(element, style, hints);
    if (isHidden || (style.invisible && !outer.invisible)) {
      if (isFolded(element, hints, this.builder.current.group.hints, this.styling.targets)) {
        style = opened(element, style);
        folded = true;
      } else if (isHidden) return;
    }
    if (element.name === 'sup' && isFootnoteMark(element)) return;
    if (element.name === 'br') {
      if (wrapsHeader(element)) this.builder.line.part(Gap.space);
      else this.builder.breakLine();
      return;
    }
    const textStyle = textStyleInside(outer, element, style);
    textStyle.folded = folded;
    textStyle.summaryFolded = element.name === 'details' ? outer.folded : folded;
    const replacement = replacementOf(element);
    if (replacement) this.#replace(replacement, textStyle, hints);
    else if (style.display === 'contents') this.children(element, textStyle, asBlock);
    else if (asBlock || isBlock(element, style) || (isPinned(style) && this.#isAmongPinned(element)))
      this.#block(element, style, textStyle, hints, classList);
    else this.#inline(element, style, textStyle, hints);
  }

  #block(element: Element, style: Style, textStyle: TextStyle, hints: string, classList: ClassList): void {
    const { builder } = this;
    const kind = groupKindOf(element, style);
    const arrangement = arrangementOf(element, style, kind, classList);
    const beside = standsBeside(style, element);
    const look = lookOf(element, classList, style);
    const parent = builder.open({ node: element, kind, style, arrangement, beside, look, hints });
    // An inline element that its place has made a block still names its runs.
    textStyle.hints = isBlockTag(element.name) ? '' : hints;
    takeRole(textStyle, element, kind);
    this.children(element, textStyle, arrangement !== 'flow');
    if (!builder.line.first && builder.boxes.length === builder.current.group.start)
      this.#describe(element, textStyle, hints);
    builder.close(parent, marksGap(element, kind, parent.arrangement !== 'flow' || beside));
  }

  #inline(element: Element, style: Style, textStyle: TextStyle, hints: string): void {
    const { line, boxes } = this.builder;
    if (hints && textStyle.hints.length < LONGEST_HINTS) textStyle.hints = joinHints(textStyle.hints, hints);
    const isApart = style.display !== 'inline' || isBlockTag(element.name);
    if (isApart || style.gapBefore) line.part(Gap.styled);
    else if (line.first && !this.styling.complete) line.part(guessGap(element));
    const printed = line.text.length;
    const count = boxes.length;
    if (style.display === 'inline-flex') this.#partedChildren(element, textStyle);
    else this.children(element, textStyle, false);
    if (line.text.length === printed && boxes.length === count) this.#describe(element, textStyle, hints);
    if (isApart || style.gapAfter) line.part(Gap.styled);
  }

  /** Raised cents are often pinned too, but follow other text. */
  #isAmongPinned({ parent }: Element): boolean {
    return !this.builder.line.first && parent === this.builder.current.group.node;
  }

  #partedChildren({ children }: Element, textStyle: TextStyle): void {
    for (const child of children) {
      this.builder.line.part(Gap.styled);
      this.node(child, textStyle, false);
    }
  }

  #replace({ role, text, image }: Replacement, textStyle: TextStyle, hints: string): void {
    this.builder.line.part(Gap.styled);
    if (textStyle.invisible) return;
    const lines = image === undefined ? undefined : this.styling.imageTexts?.[image];
    textStyle.image = image;
    textStyle.hints = joinHints(textStyle.hints, hints);
    if (Array.isArray(lines) && lines.length > 0) this.builder.writeImageText(lines, textStyle);
    else if (text.trim()) {
      textStyle.role = role;
      this.builder.writeApart(text, textStyle);
    }
  }

  #describe(element: Element, textStyle: TextStyle, hints: string): void {
    const text = descriptionOf(element);
    if (text)
      this.#replace(
        { role: textStyle.role === 'control' ? 'control' : 'image', text },
        textStyle,
        textStyle.hints ? '' : hints,
      );
  }
}

/** The style that a folded element has once it is open. */
function opened(element: Element, style: Style): Style {
  const display = style.display === 'none' ? (styleOfTag(element.name)?.display ?? PLAIN_STYLE.display) : style.display;
  return withDeclared(style, { display, invisible: false });
}

/** An empty cell, definition or column shows that a value is missing; an empty icon does not. */
function marksGap({ name, children }: Element, kind: GroupKind, isColumn: boolean): boolean {
  if (kind === 'cell' || kind === 'row' || kind === 'definition') return true;
  return isColumn && (name === 'div' || name === 'span') && !children.some(isElement);
}

/** A break between the words of a table's header only keeps its column narrow. */
function wrapsHeader({ parent, prev, next }: Element): boolean {
  if (!parent || !isElement(parent) || parent.name !== 'th' || !prev || !next) return false;
  return [prev, next].every((node) => isText(node) && /^[^\d:]+$/.test(node.data));
}

function guessGap(element: Element): Gap {
  const { prev } = element;
  if (!prev || !isElement(prev)) return Gap.none;
  if (element.name === 'a' && prev.name === 'a') return Gap.named;
  const before = classesOf(prev);
  const after = classesOf(element);
  return before && after && before !== after ? Gap.named : Gap.abutting;
}
