import { type AnyNode, Element, type ParentNode, Text } from 'domhandler';
import { serialize } from 'parse5';
import { adapter } from 'parse5-htmlparser2-tree-adapter';
import { assemble } from './assemble.js';
import { surveyOf } from './dom/survey.js';
import { toBytes } from './dom/utf8.js';
import { flow, type Styling } from './flow/flow.js';
import { placeAsMeasured } from './flow/measured-layout.js';
import { checkLimit, PAGE_LIMITS } from './limits.js';
import type { Page, PageInput, Rect } from './page.js';
import { ClassLists } from './style/class-lists.js';
import { parseDeclarations } from './style/declarations.js';
import { PLAIN_STYLE, type Style, withDeclared } from './style/style.js';
import { styleOfRole } from './style/tags.js';

/** Makes a page of a browser's snapshot, with its computed styles and true rectangles. */
export function renderSnapshot(input: PageInput): Page {
  const { document, styles, rects } = rebuild(JSON.parse(Buffer.from(input.body).toString()));
  const survey = surveyOf(document);
  const styling: Styling = {
    styleOf: (element) => styles.get(element) ?? PLAIN_STYLE,
    classLists: new ClassLists(survey.classLists),
    targets: survey.targets,
    imageTexts: input.imageTexts,
    complete: true,
  };
  const built = flow(document, styling);
  placeAsMeasured(built.root, rects);
  return assemble(input, document, survey, built, {
    styling,
    source: () => toBytes(serialize(document, { treeAdapter: adapter })),
  });
}

function rebuild(snapshot: BrowserSnapshot) {
  checkLimit(PAGE_LIMITS.shownNodes, snapshot.nodes.length);
  const computed = snapshot.styles.map((source) => withDeclared(PLAIN_STYLE, parseDeclarations(source)?.normal));
  const document = adapter.createDocument();
  const styles = new Map<Element, Style>();
  const rects = new Map<AnyNode, Rect>();
  const parents: ParentNode[] = [];
  for (const [index, shown] of snapshot.nodes.entries()) {
    const node = 'text' in shown ? new Text(shown.text) : new Element(shown.name, Object.fromEntries(shown.attributes));
    adapter.appendChild(parents[shown.parent] ?? document, node);
    if (shown.rect)
      rects.set(node, { x: shown.rect[0], y: shown.rect[1], width: shown.rect[2], height: shown.rect[3] });
    if ('text' in shown || !(node instanceof Element)) continue;
    node.namespace = shown.namespace;
    parents[index] = node;
    styles.set(node, withRole(computed[shown.style] ?? PLAIN_STYLE, node));
  }
  return { document, styles, rects };
}

/** A table made of flex rows is still a table when its roles say so. */
function withRole(style: Style, { attribs }: Element): Style {
  const display = attribs.role && style.display !== 'none' ? styleOfRole(attribs.role)?.display : undefined;
  return display && display !== 'block' ? { ...style, display } : style;
}

/** A page as a browser showed it. As JSON, it is the body that the `browser` renderer takes. */
export interface BrowserSnapshot {
  /** In document order. */
  nodes: SnapshotNode[];
  /** Computed styles, as declarations. */
  styles: string[];
}

export type SnapshotRect = [x: number, y: number, width: number, height: number];

export type SnapshotNode = {
  /** An index into `nodes`; -1 for the root. */
  parent: number;
  /** Absent for what is not on show. */
  rect?: SnapshotRect;
} & ({ text: string } | { name: string; namespace: string; attributes: [string, string][]; style: number });
