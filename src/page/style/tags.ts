import type { Element } from 'domhandler';
import { attributeOf } from '../dom/element.js';
import { widthOf } from './declarations.js';
import { APART, BOLD, type Declared } from './style.js';

const heading = (value: number): Declared => ({ display: 'block', weight: BOLD, size: { value, unit: 'em' } });
const SMALLER = { value: 0.83, unit: 'em' } as const;

const DEFAULTS: [tags: string, style: Declared][] = [
  [
    `html body address article aside blockquote caption center dd details dialog dir div dl dt fieldset figcaption
     figure footer form header hgroup hr legend li main marquee menu nav ol p search section summary ul`,
    { display: 'block' },
  ],
  ['pre listing plaintext xmp', { display: 'block', keeps: 'columns' }],
  ['table', { display: 'table' }],
  ['thead tbody tfoot', { display: 'contents' }],
  ['tr', { display: 'table-row' }],
  ['td', { display: 'table-cell' }],
  ['th', { display: 'table-cell', weight: BOLD }],
  ['h1', heading(2)],
  ['h2', heading(1.5)],
  ['h3', heading(1.17)],
  ['h4', heading(1)],
  ['h5', heading(0.83)],
  ['h6', heading(0.67)],
  ['b strong', { weight: BOLD }],
  ['del s strike', { struck: true }],
  ['sup', { raised: true, size: SMALLER }],
  ['small sub', { size: SMALLER }],
  ['big', { size: { value: 1.2, unit: 'em' } }],
  ['label', APART],
  ['button', { display: 'inline-block' }],
];

const BY_TAG = new Map(DEFAULTS.flatMap(([tags, style]) => tags.split(/\s+/).map((tag) => [tag, style] as const)));

/** No style can bring what is inside these into view. */
export const UNSEEN_TAGS: ReadonlySet<string> = new Set(
  `head script style template noscript noembed noframes title meta link base iframe object audio video canvas map
   datalist colgroup rp rt annotation source track param wbr`.split(/\s+/),
);

const BY_ROLE = new Map<string, Declared>([
  ['table', { display: 'table' }],
  ['grid', { display: 'table' }],
  ['rowgroup', { display: 'contents' }],
  ['row', { display: 'table-row' }],
  ['cell', { display: 'table-cell' }],
  ['gridcell', { display: 'table-cell' }],
  ['columnheader', { display: 'table-cell' }],
  ['rowheader', { display: 'table-cell' }],
  ['heading', { display: 'block', weight: BOLD }],
  ['list', { display: 'block' }],
  ['listitem', { display: 'block' }],
  ['deletion', { struck: true }],
]);

/** For `<font size>` 1 to 7. */
const FONT_SIZES = [10, 13, 16, 18, 24, 32, 48].map((value): Declared => ({ size: { value, unit: 'px' } }));

/** How a browser shows the tag before any style sheet has its say. */
export const styleOfTag = (tag: string): Declared | undefined => BY_TAG.get(tag);

/** How an ARIA role is nearly always styled, by a sheet that may be out of reach. */
export const styleOfRole = (role: string): Declared | undefined => BY_ROLE.get(role);

export const isBlockTag = (tag: string): boolean => {
  const display = BY_TAG.get(tag)?.display;
  return display !== undefined && display !== 'inline-block';
};

/** What the attributes of the days before CSS say. */
export function styleOfAttributes(element: Element): Declared | undefined {
  switch (element.name) {
    case 'font':
      return fontOf(attributeOf(element, 'size')?.trim() ?? '');
    case 'table':
      return /^(?:left|right)$/i.test(attributeOf(element, 'align') ?? '')
        ? { floats: true, width: widthOf(element.attribs.width ?? '') }
        : undefined;
    case 'dialog':
      return element.attribs.open === undefined ? { display: 'none' } : undefined;
    default:
      return undefined;
  }
}

function fontOf(size: string): Declared | undefined {
  const step = Number.parseInt(size, 10) + (/^[+-]/.test(size) ? 3 : 0);
  return FONT_SIZES[Math.min(7, Math.max(1, step)) - 1];
}
