import { APART, BOLD, type Declared, equalColumns } from './style.js';

// Most pages keep their styles in sheets that are never fetched. These class names mean the same nearly everywhere.

/** What one class name does in a desktop's window. Of two that disagree, the higher rank wins. */
export interface Convention {
  style: Declared;
  rank: number;
}

const HIDDEN: Declared = { display: 'none' };
const GRID_COLUMNS = 12;

const NAMES: [names: string, style: Declared][] = [
  [
    `hidden hide d-none is-hidden u-hidden u-hide ng-hide js-hidden uk-hidden display-none displaynone no-display
     nodisplay hidden-lg hidden-xl hidden-desktop hide-desktop hide-on-desktop desktop-hide desktop-hidden mobile-only
     is-hidden-desktop hide-for-large hide-for-medium show-for-small-only visible-phone visible-print print-only
     medium-up--hide large-up--hide hidden-md-up hidden-lg-up hidden-sm-up material-icons material-symbols-outlined`,
    HIDDEN,
  ],
  ['invisible', { invisible: true }],
  // Text for screen readers alone is often the only label that a value has.
  [
    `sr-only visually-hidden visuallyhidden screen-reader-text screen-reader-only show-for-sr u-visually-hidden
     is-sr-only element-invisible offscreen`,
    APART,
  ],
  ['d-block visible-lg visible-desktop', { display: 'block' }],
  ['d-inline', { display: 'inline' }],
  ['inline-block d-inline-block list-inline-item badge', { display: 'inline-block' }],
  ['inline-flex d-inline-flex', { display: 'inline-flex' }],
  ['flex d-flex is-flex uk-flex', { display: 'flex' }],
  ['flex-col flex-column', { stacks: true, reversed: false }],
  ['flex-col-reverse flex-column-reverse', { stacks: true, reversed: true }],
  ['flex-row', { stacks: false, reversed: false }],
  ['flex-row-reverse', { stacks: false, reversed: true }],
  ['order-first', { order: -1 }],
  ['order-last', { order: GRID_COLUMNS + 1 }],
  ['flex-wrap', { wraps: true }],
  ['d-table-row table-row', { display: 'table-row' }],
  ['d-table-cell table-cell', { display: 'table-cell' }],
  ['float-left float-right float-start float-end pull-left pull-right floatleft floatright', { floats: true }],
  ['clear clear-both', { clears: true }],
  ['w-full w-100', { width: 1 }],
  [
    'bold font-bold fw-bold font-weight-bold text-bold font-extrabold font-black has-text-weight-bold',
    { weight: BOLD },
  ],
  ['font-semibold fw-semibold', { weight: 600 }],
  ['font-normal fw-normal font-weight-normal', { weight: 400 }],
  [
    'line-through text-decoration-line-through text-line-through strike strikethrough strike-through strikeout crossed-out',
    { struck: true },
  ],
  ['sup superscript align-super cents', { raised: true }],
  ['whitespace-pre-line whitespace-pre-wrap', { keeps: 'lines' }],
];

const TEXT_SIZES = {
  'text-xs': 12,
  'text-sm': 14,
  'text-base': 16,
  'text-lg': 18,
  'text-xl': 20,
  'text-2xl': 24,
  'text-3xl': 30,
  'text-4xl': 36,
  'text-5xl': 48,
  'text-6xl': 60,
  h1: 32,
  h2: 24,
  h3: 19,
};

const BY_NAME = new Map<string, Declared>([
  ...NAMES.flatMap(([names, style]) => names.split(/\s+/).map((name) => [name, style] as const)),
  ...Object.entries(TEXT_SIZES).map(([name, value]) => [name, { size: { value, unit: 'px' } }] as [string, Declared]),
]);

/** Bare, these are words that authors use for anything; behind a breakpoint they are utilities. */
const BEHIND_BREAKPOINT = new Map<string, Declared>([
  ['block', { display: 'block' }],
  ['inline', { display: 'inline' }],
  ['grid', { display: 'grid' }],
  ['table', { display: 'table' }],
  ['contents', { display: 'contents' }],
]);

const PATTERNS: [RegExp, (first: number, second: number) => Declared][] = [
  [
    /^(?:col-|span|small-|medium-|large-)(1[0-2]|[1-9])$/,
    (columns) => ({ floats: true, width: columns / GRID_COLUMNS }),
  ],
  [/^col(?:-auto)?$/, () => ({ floats: true })],
  [/^(?:w|basis)-(\d)\/([1-9]\d?)$/, (part, whole) => ({ width: Math.min(1, part / whole) })],
  [/^w-(25|50|75)$/, (percent) => ({ width: percent / 100 })],
  [/^grid-cols-([1-9]\d?)$/, (count) => ({ display: 'grid', columns: equalColumns(count) })],
  [/^col-span-([1-9]\d?)$/, (span) => ({ span })],
  [/^order-(\d\d?)$/, (order) => ({ order })],
  [/^col-span-full$/, () => ({ span: GRID_COLUMNS })],
  [/^[mp][ls]-(?:[1-9]|0\.5|auto)/, () => ({ gapBefore: true })],
  [/^[mp][re]-(?:[1-9]|0\.5|auto)/, () => ({ gapAfter: true })],
  [/^[mp]x?-[1-9]/, () => APART],
  [/^visible-(?:xs|sm)(?:-[a-z-]+)?$/, () => HIDDEN],
];

const ANY_PATTERN = new RegExp(PATTERNS.map(([pattern]) => pattern.source).join('|'));

/** Narrowest first. Wider ones than these do not apply. */
const BREAKPOINTS = ['xs', 'sm', 'md', 'lg', 'xl'];
const WITH_BREAKPOINT = /^(?:(sm|md|lg|xl):(.+)|(d|col|flex|float|order)-(xs|sm|md|lg|xl)(-.+)?)$/;

export function conventionOf(className: string): Convention | undefined {
  const name = className.toLowerCase();
  const match = WITH_BREAKPOINT.exec(name);
  if (!match) {
    const style = styleOf(name);
    // Hiding wins over the display that the element has when it is shown.
    return style && { style, rank: style === HIDDEN ? 0.5 : 0 };
  }
  const bare = match[2] ?? `${match[3]}${match[5] ?? ''}`;
  const style = BEHIND_BREAKPOINT.get(bare) ?? styleOf(bare);
  return style && { style, rank: 1 + BREAKPOINTS.indexOf(match[1] ?? match[4] ?? '') };
}

function styleOf(name: string): Declared | undefined {
  const named = BY_NAME.get(name);
  if (named || !ANY_PATTERN.test(name)) return named;
  for (const [pattern, style] of PATTERNS) {
    const match = pattern.exec(name);
    if (match) return style(Number(match[1]), Number(match[2]));
  }
  return undefined;
}
