import { type AnyNode, type Element, isTag, isText, type Text } from 'domhandler';
import type { Page } from '../page/page.js';
import { type Segment, segmentsOf } from './segments.js';

/** They run, load or embed something, or are parsed by rules of their own. They are left out with all that they hold. */
const DROPPED = new Set(
  `script noscript template link meta base title iframe frame frameset object embed applet param audio video source
  track canvas svg math portal fencedframe noembed noframes datalist area`.split(/\s+/),
);
/** Controls and raw text become plain elements, whose text can be pointed at like any other. */
const RENAMED: Record<string, string> = {
  xmp: 'pre',
  plaintext: 'pre',
  textarea: 'pre',
  form: 'div',
  button: 'span',
  select: 'span',
  option: 'span',
  optgroup: 'span',
  img: 'span',
  input: 'span',
};
const VOID = new Set(['br', 'hr', 'col', 'wbr']);
/** Only what gives the page its look. None of these holds an address, and the frame's policy stops those in `style`. */
const KEPT_ATTRIBUTE =
  /^(class|id|style|lang|dir|hidden|open|role|media|start|(col|row)?span|v?align|width|height|(bg)?color|size|face|border|cell(padding|spacing)|nowrap)$/;

/**
 * The page as HTML that can run and load nothing. Each piece of a box's text is in a `<semole-text>`, which says the
 * box and the offset, so that a place on the screen and a place in a box translate into each other.
 */
export function inertCopy(page: Page): string {
  const segments = segmentsOf(page);
  const wrap = ({ box, start, end }: Segment) =>
    `<semole-text data-box="${box.index}" data-start="${start}">${escaped(box.text.slice(start, end))}</semole-text>`;

  function text(node: Text): string {
    let from = 0;
    const pieces = (segments.get(node) ?? []).map((segment) => {
      const before = node.data.slice(from, segment.from);
      from = segment.to;
      return escaped(before) + wrap(segment);
    });
    return pieces.join('') + escaped(node.data.slice(from));
  }

  function element(node: Element): string {
    const own = (segments.get(node) ?? []).map(wrap).join(' ');
    const tag = node.name.toLowerCase();
    if (DROPPED.has(tag)) return own;
    if (tag === 'style') return `<style${attributesOf(node)}>${styleText(node)}</style>`;
    const name = Object.hasOwn(RENAMED, tag)
      ? RENAMED[tag]
      : /^[a-z][a-z\d-]*$/.test(tag) && tag !== 'semole-text'
        ? tag
        : 'div';
    const inside = tag === 'select' && own ? '' : node.children.map(copy).join('');
    const opening = `<${name}${attributesOf(node)}${name === tag ? '' : ` data-was="${escaped(tag)}"`}>`;
    return VOID.has(tag) ? opening : `${opening}${own}${inside}</${name}>`;
  }

  const copy = (node: AnyNode): string => (isText(node) ? text(node) : isTag(node) ? element(node) : '');
  return page.document.children.map(copy).join('');
}

function attributesOf({ attribs }: Element): string {
  const kept = Object.entries(attribs).filter(([name]) => KEPT_ATTRIBUTE.test(name));
  return kept.map(([name, value]) => ` ${name}="${escaped(value)}"`).join('') + ('href' in attribs ? ' data-link' : '');
}

/** In CSS an escaped `<` means the same, and cannot end the element. */
function styleText({ children }: Element): string {
  return children.map((child) => (isText(child) ? child.data.replaceAll('<', '\\3c ') : '')).join('');
}

const escaped = (text: string): string => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
